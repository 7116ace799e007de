package en

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

// spell writes tokens as a dictionary would, with head and tail in the place of
// the first and the last. If generic is set, pronouns between them are as in an
// idiom's entry: make up ONE'S mind.
func (s *sheet) spell(head string, first, last int, tail string, generic bool) string {
	s.spelling = append(s.spelling[:0], head...)
	for i := first + 1; i <= last; i++ {
		apart := s.gap(i) != "" && !s.isHyphen(i-1) || s.respelled[i] && s.forms[i][0] != '\'' && s.forms[i-1] != "-"
		if apart && s.tokens[i].Tag != "POS" && s.forms[i] != "n't" {
			s.spelling = append(s.spelling, ' ')
		}
		if i < last && generic {
			s.spelling = append(s.spelling, s.generic(i)...)
		} else if i < last {
			s.spelling = append(s.spelling, s.forms[i]...)
		}
	}
	s.spelling = append(s.spelling, tail...)
	return string(s.spelling)
}

// generic gives token i as an idiom's entry has it.
func (s *sheet) generic(i int) string {
	switch tag, form := s.tokens[i].Tag, s.forms[i]; {
	case tag == "PRP$":
		return "one's"
	case tag == "PRP" && (strings.HasSuffix(form, "self") || strings.HasSuffix(form, "selves")):
		return "oneself"
	}
	return s.forms[i]
}

// hasGeneric reports whether a phrase has a pronoun that an entry would not have.
func (s *sheet) hasGeneric(first, last int) bool {
	for i := first + 1; i <= last; i++ {
		if s.generic(i) != s.forms[i] {
			return true
		}
	}
	return false
}

// stems appends the uninflected spellings that token i may have at an end of a
// noun or verb, and last its form.
func (s *sheet) stems(stems []string, i int) []string {
	form := s.forms[i]
	if lemma := s.tokens[i].Lemma; lemma != form {
		stems = append(stems, lemma)
	}
	for _, l := range s.readings[i] {
		if l.POS <= text.Verb && l.Spelling != form && !slices.Contains(stems, l.Spelling) && !s.isParted(i, l) {
			stems = append(stems, l.Spelling)
		}
	}
	return append(stems, form)
}

// isHyphen reports whether token i joins the tokens on its two sides,
// perhaps at the end of a line.
func (s *sheet) isHyphen(i int) bool {
	return s.forms[i] == "-" && i > 0 && i+1 < len(s.forms) && s.gap(i) == "" && (s.gap(i+1) == "" || strings.Contains(s.gap(i+1), "\n"))
}

// longestPhrase bounds a phrase's tokens, which keeps the search linear.
const longestPhrase = 12

// findReaches finds how far a listed phrase may reach from each token.
func (s *sheet) findReaches() {
	s.reaches, s.unlisted = s.reaches[:0], append(s.unlisted[:0], make([]uint16, len(s.tokens))...)
	for first := range s.tokens {
		last, end := first, min(len(s.tokens), first+longestPhrase)
		for last+1 < end && s.tokens[last+1].Sentence == s.tokens[first].Sentence && s.mayGoOn(first, last) {
			last++
		}
		s.reaches = append(s.reaches, last)
	}
}

// Extends implements [text.Joiner].
func (s *sheet) Extends(first, last int) bool { return last < s.reaches[first] }

// mayGoOn reports whether a listed phrase may begin with some tokens and the next.
func (s *sheet) mayGoOn(first, last int) bool {
	head := &s.tokens[first]
	if head.Opaque || s.tokens[last+1].Opaque || !isAlphanumeric(firstRune(head.Form)) || strings.ContainsAny(s.forms[last+1][:1], `,.;:!?"()`) {
		return false
	}
	var room [4]string
	return slices.ContainsFunc(s.stems(room[:0], first), func(stem string) bool {
		return s.begins(stem, first, last+1, false) || s.hasGeneric(first, last+1) && s.begins(stem, first, last+1, true)
	})
}

// begins reports whether a spelling may begin with some tokens. Of the last it
// takes only the initial, which inflection leaves alone.
func (s *sheet) begins(head string, first, last int, generic bool) bool {
	form := s.forms[last]
	if generic {
		form = s.generic(last)
	}
	_, size := utf8.DecodeRuneInString(form)
	if size == len(form) && form != "-" {
		size = 0 // the spelling may end here
	}
	for prefix := range respellings(s.spell(head, first, last, form[:size], generic)) {
		if s.vocabulary.Extends(prefix) {
			return true
		}
	}
	return false
}

// addPhrase appends the listed readings of several tokens as one word, or only
// those that fit the sentence. A verb or a noun may be inflected at either end:
// took place, double-checked.
func (s *sheet) addPhrase(lemmas []text.Lemma, first, last int, fitting bool) []text.Lemma {
	length := uint16(1) << (last - first)
	if s.forms[last] == "-" || s.unlisted[first]&length != 0 {
		return lemmas
	}
	var room [2][4]string
	heads, tails := s.stems(room[0][:0], first), s.stems(room[1][:0], last)
	type spelling struct {
		text   string
		listed text.POSSet
	}
	spellings := make([]spelling, 0, 8)
	try := func(written string, allowed text.POSSet) {
		for respelled := range respellings(written) {
			if listed := s.vocabulary.Lookup(respelled) & allowed; listed != 0 {
				spellings, allowed = append(spellings, spelling{respelled, listed}), allowed&^listed
			}
		}
	}
	inflecting := text.Noun.Set() | text.Verb.Set()
	headed := inflecting
	if strings.HasSuffix(s.forms[first], "ing") { // no noun is so inflected: washing-up is not washup
		headed = text.Verb.Set()
	}
	for _, head := range heads[:len(heads)-1] {
		try(s.spell(head, first, last, s.forms[last], false), headed)
	}
	for _, tail := range tails[:len(tails)-1] {
		try(s.spell(s.forms[first], first, last, tail, false), inflecting)
	}
	try(s.spell(s.forms[first], first, last, s.forms[last], false), ^text.POSSet(0))
	if s.hasGeneric(first, last) {
		for _, head := range heads {
			try(s.spell(head, first, last, s.generic(last), true), ^text.POSSet(0))
		}
	}
	if len(spellings) == 0 {
		s.unlisted[first] |= length
		return lemmas
	}
	for _, pos := range s.likeliest(first, last) {
		for _, sp := range spellings {
			if l := (text.Lemma{Spelling: sp.text, POS: pos}); sp.listed.Has(pos) && !slices.Contains(lemmas, l) && (!fitting || s.fits(pos, first, last)) {
				lemmas = append(lemmas, l)
			}
		}
	}
	return lemmas
}

// addClosed appends the noun that two tokens make if a dictionary writes it
// closed: girl friend, per cent.
func (s *sheet) addClosed(lemmas []text.Lemma, first int) []text.Lemma {
	const shortest = 3 // shorter words make too many by chance: in come
	head, tail := &s.tokens[first], &s.tokens[first+1]
	opens := head.POS == text.Noun || head.POS == text.Adj || head.Tag == "IN" && s.isWord(first)
	if opens && tail.POS == text.Noun && tail.Sentence == head.Sentence && min(len(head.Form), len(tail.Form)) >= shortest {
		lemmas, _ = s.add(lemmas, s.forms[first]+tail.Lemma, text.Noun)
	}
	return lemmas
}
