package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

const numberAnswer = "NUM"

// kindAnswers are in capitals, which no headword has.
var kindAnswers = map[string]lexicon.TagKind{"N": lexicon.Name, "G": lexicon.Grammar, "M": lexicon.Missing, numberAnswer: lexicon.Number}

var (
	// An item is 3=VALUE, 3-5=VALUE, "surface"=VALUE or "surface"2=VALUE.
	itemPattern = regexp.MustCompile(`^(?:(\d+)(?:-(\d+))?|"(.+?)"(\d*))=(\S+)`)
	// A key is a headword and sense numbers, parted by # if the headword ends in a digit.
	keyPattern = regexp.MustCompile(`^(.+?)#?(\d+(?:,\d+)*)?$`)
)

func key(head string, number int) string { return head + "#" + strconv.Itoa(number) }

// An item is the answer for one span.
type item struct {
	written string
	text.Span
	value string
	word  *word // if it was addressed by one number
}

// cutItem reads the first item of an answer, and gives the rest.
func (d *draft) cutItem(answer string) (it item, rest string, err error) {
	m := itemPattern.FindStringSubmatch(answer)
	if m == nil {
		it.written, rest, _ = strings.Cut(answer, " ")
		return it, rest, errors.New(`an item looks like 3=word2, 3-5=N or "surface"=word2`)
	}
	it, rest = item{written: m[0], value: m[5]}, answer[len(m[0]):]
	if m[3] != "" {
		it.Span, err = findSurface(d.Text, m[3], m[4])
		return it, rest, err
	}
	first, _ := strconv.Atoi(m[1])
	last := first
	if m[2] != "" {
		last, _ = strconv.Atoi(m[2])
	}
	if first < 1 || last < first || last > len(d.Words) {
		return it, rest, fmt.Errorf("the words run from 1 to %d", len(d.Words))
	}
	it.Span = text.Span{Start: d.Words[first-1].Start, End: max(d.Words[first-1].End, d.Words[last-1].End)}
	if m[2] == "" {
		it.word = &d.Words[first-1]
	}
	return it, rest, nil
}

// findSurface finds the only occurrence of a surface, or the one with the given
// number. Part of a word in Latin letters counts only if there is no whole one.
func findSurface(sentence, surface, number string) (text.Span, error) {
	var all, whole []text.Span
	for start := range sentence {
		if span := (text.Span{Start: start, End: start + len(surface)}); strings.HasPrefix(sentence[start:], surface) {
			before, _ := utf8.DecodeLastRuneInString(sentence[:start])
			after, _ := utf8.DecodeRuneInString(sentence[span.End:])
			if all = append(all, span); surface[0] >= utf8.RuneSelf || !unicode.Is(unicode.Latin, before) && !unicode.Is(unicode.Latin, after) {
				whole = append(whole, span)
			}
		}
	}
	if len(whole) > 0 {
		all = whole
	}
	n, _ := strconv.Atoi(number)
	switch {
	case len(all) == 0:
		return text.Span{}, errors.New("the sentence has no such surface")
	case number == "" && len(all) == 1:
		return all[0], nil
	case n < 1 || n > len(all):
		return text.Span{}, fmt.Errorf(`the surface occurs %d times: say which, as in "%s"1=`, len(all), surface)
	}
	return all[n-1], nil
}

// label reads an item's value: a kind, or keys joined by +.
func (d storedDictionary) label(it item) (l corpus.Label, err error) {
	if kind, ok := kindAnswers[it.value]; ok {
		return corpus.Label{Kind: kind}, nil
	}
	for written := range strings.SplitSeq(it.value, "+") {
		m := keyPattern.FindStringSubmatch(written)
		if m == nil || strings.Trim(written, "0123456789,") == "" {
			return l, errors.New("write the headword before the sense's number, as in word2, or 7#1 if it ends in a digit")
		}
		head := headword(m[1])
		if it.word != nil && !it.word.offers(head) && m[2] != "" {
			return l, fmt.Errorf(`that word does not offer %s. Is its number right? To give it another headword, write "surface"= in place of the number`, head)
		}
		senses, err := d.senses(head)
		if err != nil {
			return l, err
		}
		if len(senses) == 0 {
			return l, fmt.Errorf("the dictionary lacks %s: try another form, or answer M", head)
		}
		for number := range strings.SplitSeq(m[2], ",") {
			n, _ := strconv.Atoi(number)
			if n < 1 || n > len(senses) {
				return l, fmt.Errorf("choose from: %s", describe(head, senses, anyPOS))
			}
			l.Senses = lists.AppendNew(l.Senses, senses[n-1].Ref)
		}
	}
	return l, nil
}
