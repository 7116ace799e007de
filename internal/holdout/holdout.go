// Package holdout keeps evaluation text out of everything that is trained.
//
// A [Set] holds the texts and documents of some benchmark files. Texts are
// compared without regard to spacing, case or Unicode normalisation.
package holdout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// minInside is the length, in characters, from which a held-out text counts in
// the middle of a sentence. Shorter ones, like "No.", are there by chance.
const minInside = 6

// A Set is the held-out texts and documents. The nil Set holds nothing. A Set
// is safe for concurrent use.
type Set struct {
	long  *matcher
	short map[string]bool
	whole map[string]bool // the long texts
	docs  map[string]bool
}

// New holds out the given texts and documents. Blank ones are ignored.
func New(texts, docs []string) *Set {
	s := &Set{short: map[string]bool{}, whole: map[string]bool{}, docs: map[string]bool{}}
	var long [][]rune
	for _, t := range texts {
		if key := []rune(squeeze(t)); len(key) >= minInside {
			long, s.whole[string(key)] = append(long, key), true
		} else if len(key) > 0 {
			s.short[string(key)] = true
		}
	}
	s.long = newMatcher(long)
	for _, doc := range docs {
		if doc != "" {
			s.docs[doc] = true
		}
	}
	return s
}

// HasText reports whether line is or contains a held-out text, in time linear
// in the length of line. A text of under six characters counts only as the
// whole line or one of its sentences.
func (s *Set) HasText(line string) bool {
	if s == nil {
		return false
	}
	key := squeeze(line)
	if s.short[key] || s.long.occursIn(key) {
		return true
	}
	start := 0
	for i, r := range key {
		if unicode.Is(unicode.Sentence_Terminal, r) {
			end := i + len(string(r))
			if s.hasSentence(key[start:end]) {
				return true
			}
			start = end
		}
	}
	return s.hasSentence(key[start:])
}

// IsText reports whether line, as a whole, is a held-out text.
func (s *Set) IsText(line string) bool {
	if s == nil {
		return false
	}
	key := squeeze(line)
	return s.whole[key] || s.short[key]
}

// hasSentence reports whether a part of a line is a short held-out text.
// Punctuation alone, like the bracket that closes a quotation, is no sentence.
func (s *Set) hasSentence(part string) bool {
	return s.short[part] && strings.ContainsFunc(part, unicode.IsLetter)
}

// HasDoc reports whether the named document is held out. Names carry no
// language, so a document is held out together with its translations.
func (s *Set) HasDoc(doc string) bool { return s != nil && s.docs[doc] }

func (s *Set) hasPassage(p lexicon.Passage) bool { return s.HasDoc(p.Doc) || s.HasText(p.Text) }

// Dropped counts what [Set.Filter] took out of a lexicon.
type Dropped struct {
	Examples, Passages, Raw int
}

// Filter takes the held-out examples, passages and raw text out of lex.
func (s *Set) Filter(lex *lexicon.Lexicon) Dropped {
	var d Dropped
	if s == nil {
		return d
	}
	for i := range lex.Senses {
		d.Examples += drop(&lex.Senses[i].Examples, s.HasText)
	}
	d.Passages = drop(&lex.Tagged, s.hasPassage)
	if len(lex.English.Tagged) > 0 {
		d.Passages += drop(&lex.English.Tagged, s.hasPassage)
	}
	d.Raw = drop(&lex.Raw, s.HasText)
	return d
}

// drop replaces the list with a copy that lacks the held-out items, since the
// senses of a synset may share one list, and gives their number.
func drop[T any](list *[]T, held func(T) bool) int {
	before := len(*list)
	*list = slices.DeleteFunc(slices.Clone(*list), held)
	return before - len(*list)
}

// squeeze gives the form in which texts are compared.
func squeeze(s string) string { return strings.Join(strings.Fields(text.Fold(s)), "") }
