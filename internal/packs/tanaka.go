package packs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// An indexWord is a word in the Tanaka corpus's index of a sentence, written
// as headword|n(reading or #entry)[sense]{surface}~ with all but the first optional.
type indexWord struct {
	headword string
	checked  bool      // marked with ~ as a good example for the dictionary
	entry    *jmEntry  // nil if the dictionary has none, or several that fit equally
	number   int       // of the sense, when the index was made; 0 if untagged
	span     text.Span // empty if it was not found in the sentence
}

type indexedSentence struct {
	text  string
	words []indexWord
}

// readTanaka adds the indexed sentences as passages and all others as raw text,
// and adds to each sense's frequency the number of times that its entry is indexed.
func readTanaka(b *builder, d *jmDictionary) error {
	sentences, err := b.tatoebaRows()
	if err != nil {
		return err
	}
	index, err := readRows(b, tanaka, 3)
	if err != nil {
		return err
	}
	b.progress("aligning sense tags")
	lines := make(map[string]string, len(index))
	for _, row := range index {
		lines[row[0]] = row[2]
	}
	var indexed, usable []indexedSentence
	for _, row := range sentences {
		s := indexedSentence{row[2], d.align(lines[row[0]], row[2])}
		delete(lines, row[0])
		indexed = append(indexed, s)
		if len(s.words) > 0 && !b.held.HasText(s.text) {
			usable = append(usable, s)
		}
	}
	b.skip("index lines whose sentence is gone", len(lines))
	numbers := newNumbering(usable)
	for e, count := range numbers.counts {
		for _, sense := range e.senses {
			sense.Frequency += float64(count.numbered + count.unnumbered)
		}
	}
	for _, s := range indexed {
		if tags := numbers.tags(b, s); len(tags) > 0 {
			b.Lexicon.Tagged = append(b.Lexicon.Tagged, lexicon.Passage{Text: s.text, Tags: tags, Coverage: lexicon.OnlySenses})
		} else {
			b.Lexicon.Raw = append(b.Lexicon.Raw, s.text)
		}
	}
	return nil
}

// align resolves an index line's words, and finds them in the sentence from
// left to right. If one is missing, the sentence has been edited since it was
// indexed, and no word is given a span.
func (d *jmDictionary) align(line, sentence string) []indexWord {
	var words []indexWord
	at, edited := 0, false
	for token := range strings.FieldsSeq(line) {
		headword := token[:strings.IndexAny(token+"~", "|([{~")]
		marks, _, _ := strings.Cut(token, "{")
		reading, _ := between(marks, "(", ")")
		w := indexWord{headword: headword, checked: strings.HasSuffix(token, "~"), entry: d.resolve(headword, reading)}
		if number, ok := between(marks, "[", "]"); ok {
			w.number, _ = strconv.Atoi(number) // anything but a number is no tag
		}
		surface, ok := between(token, "{", "}")
		if !ok {
			surface = headword
		}
		if i := strings.Index(sentence[at:], surface); i >= 0 {
			w.span = text.Span{Start: at + i, End: at + i + len(surface)}
			at = w.span.End
		} else {
			edited = true
		}
		words = append(words, w)
	}
	if edited {
		for i := range words {
			words[i].span = text.Span{}
		}
	}
	return words
}

// resolve gives the entry that an index means, or nil. Of several, it is the one
// that has the headword as its main spelling, and then the one marked as commoner.
func (d *jmDictionary) resolve(headword, reading string) *jmEntry {
	if id, ok := strings.CutPrefix(reading, "#"); ok {
		n, _ := strconv.Atoi(id) // no entry has the id 0
		return d.byID[n]
	}
	entries := d.lookup(headword, reading)
	other := func(e *jmEntry) int {
		if e.senses[0].Lemma == headword {
			return 0
		}
		return 1
	}
	order := func(x, y *jmEntry) int { return cmp.Or(cmp.Compare(other(x), other(y)), cmp.Compare(y.score, x.score)) }
	slices.SortFunc(entries, order)
	if len(entries) == 0 || len(entries) > 1 && order(entries[0], entries[1]) == 0 {
		return nil
	}
	return entries[0]
}
