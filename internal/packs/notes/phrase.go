package notes

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// condition fits a clause to a sense.
func (c clause) condition(sense *lexicon.Sense) grammar.Condition {
	var alternatives []string
	weight := c.weight
	for _, alternative := range c.alternatives {
		if c.quotesWord {
			if alternative = markWord(alternative, spellings(sense)); isLoose(alternative) {
				weight = min(weight, looseWeight)
			}
		}
		alternatives = append(alternatives, alternative)
	}
	return grammar.Condition{Kind: c.kind, Value: c.prefix + strings.Join(lists.Unique(alternatives), "|"), Weight: weight}
}

// spellings gives the ways to write a sense's word, the lemma first.
func spellings(sense *lexicon.Sense) (all []string) {
	for _, s := range append([]string{sense.Lemma, sense.Reading}, sense.Variants...) {
		if s = strings.Trim(text.Fold(s), "-"); s != "" {
			all = append(all, s)
		}
	}
	return all
}

// markWord puts ~ for the word in a quoted phrase, so that it matches in any
// spelling and form. A phrase that is just one spelling or form stays as it is.
func markWord(phrase string, spellings []string) string {
	if len(spellings) == 0 || slices.Contains(spellings, phrase) {
		return phrase
	}
	// Where the word is spelled out, a dictionary's ~ stands for other words.
	gaps := func(s string) string { return strings.ReplaceAll(s, "~", "...") }
	longest := ""
	for _, s := range spellings {
		if len(s) > len(longest) && strings.Contains(phrase, s) {
			longest = s
		}
	}
	if initial := []rune(spellings[0])[0]; longest != "" {
		at := strings.LastIndex(phrase, longest)
		phrase = gaps(phrase[:at]) + "~" + gaps(phrase[at+len(longest):])
	} else if strings.ContainsRune(phrase, initial) {
		phrase = gaps(phrase)
	}
	return strings.Trim(phrase, ". ")
}

// looseWeight is the most that a loose phrase counts for.
const looseWeight = 1

var classes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^>]*>`) })

// isLoose reports whether a phrase is only a form of the word, or the word with
// a class or a particle of one letter, which its other senses take as well.
func isLoose(phrase string) bool {
	letters := 0
	for _, r := range classes().ReplaceAllString(phrase, "") {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters < 2 || !strings.ContainsAny(phrase, "~ ")
}
