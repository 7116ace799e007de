package en

import (
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/syntax"
)

// likeliest orders the parts of speech for a phrase by what it is to its head.
func (s *sheet) likeliest(first, last int) [4]text.POS {
	top := s.top(first, last)
	w := &s.words[top]
	attributive := w.Relation == syntax.Modifier || w.Relation == syntax.Compound && s.isHyphenated(first, last)
	switch {
	case s.pos(top) == text.Verb && top == first && !attributive:
		return [...]text.POS{text.Verb, text.Adj, text.Noun, text.Adv}
	case s.pos(top) == text.Adv || s.pos(first) == text.NoPOS && !attributive && !s.has(top, syntax.Copula):
		return [...]text.POS{text.Adv, text.Adj, text.Noun, text.Verb}
	case s.pos(top) == text.Noun && s.pos(first) != text.NoPOS && !attributive:
		return [...]text.POS{text.Noun, text.Adj, text.Adv, text.Verb}
	}
	return [...]text.POS{text.Adj, text.Adv, text.Noun, text.Verb}
}

// top gives the token of a phrase that its last token is or hangs on.
func (s *sheet) top(first, last int) int {
	i := last
	for first <= s.words[i].Head && s.words[i].Head <= last {
		i = s.words[i].Head
	}
	return i
}

// fits reports whether some tokens are used as one word with a part of speech.
// Dictionaries list many phrases whose words more often just happen to meet:
// "would be", "the street", "kind of", "came to".
func (s *sheet) fits(pos text.POS, first, last int) bool {
	if s.isHyphenated(first, last) {
		return true
	}
	head, tail := &s.tokens[first], &s.tokens[last]
	switch pos {
	case text.Noun:
		opens := head.POS != text.NoPOS && head.Tag != "CD" && (head.POS != text.Verb || s.words[first].Head >= last)
		return tail.POS == text.Noun && (opens || tail.Name) || s.isWhole(first, last) && head.POS == text.Noun && tail.POS != text.NoPOS
	case text.Verb:
		if head.POS != text.Verb || s.words[first].Relation == syntax.Copula || tail.Tag == "PRP" && !s.hasGeneric(last-1, last) || tail.Negation {
			return false
		}
		if s.isPrepositional(first, last) {
			return last > first+1 || !s.is(tail.Form, spatial)
		}
		return s.isWhole(first, last) || tail.Tag == "RP"
	}
	if tail.POS == text.Noun && s.hasDependentAfter(last) { // A LOT of rain; AT A TIME when
		return false
	}
	if pos == text.Adj && head.Tag == "IN" && s.forms[first+1] == "the" { // mostly literal: on the road
		return false
	}
	clausal := head.Tag == "MD" || head.Tag == "TO" || head.POS == text.Verb && s.words[first].Relation != syntax.Modifier && head.Tag != "VBN"
	paired := last == first+1 && s.words[first].Head == s.words[last].Head && tail.POS != text.NoPOS // A FEW days
	return !clausal && (paired || s.isWhole(first, last)) && (head.POS == text.NoPOS || tail.POS != text.Noun || s.words[last].Relation == syntax.Compound)
}

// isHyphenated reports whether hyphens join all of some tokens.
func (s *sheet) isHyphenated(first, last int) bool {
	for i := first + 1; i <= last; i += 2 {
		if !s.isHyphen(i) {
			return false
		}
	}
	return true
}

// isWhole reports whether tokens hang together in the tree.
func (s *sheet) isWhole(first, last int) bool {
	outside := 0
	for _, w := range s.words[first : last+1] {
		if w.Head < first || w.Head > last {
			outside++
		}
	}
	return outside == 1
}

// isPrepositional reports whether a verb's phrase ends in a preposition whose
// object lies beyond it: look for, take care of.
func (s *sheet) isPrepositional(first, last int) bool {
	w := &s.words[last]
	return w.Head > last && (w.Relation == syntax.Preposition || w.Relation == syntax.Marker && s.tokens[last].Tag == "IN") && s.isWhole(first, last-1)
}
