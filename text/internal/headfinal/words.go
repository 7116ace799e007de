package headfinal

import (
	"slices"

	"github.com/imichi-dev/imichi/text"
)

// maxWordBytes bounds a word of several tokens. The longest proverbs come near it.
const maxWordBytes = 120

// Extends implements [text.Joiner].
func (s *Sheet) Extends(first, last int) bool {
	if s.vocabulary == nil || s.Marks[last+1].End-s.Marks[first].Start > maxWordBytes || s.Marks[last+1].Is(Opaque) {
		return false
	}
	if m := s.Marks[first]; m.POS == text.NoPOS && (m.Role != Prefix && !m.Spaced || m.Is(Opaque)) {
		return false
	}
	tail, next := s.Marks[last], s.Marks[last+1]
	polite := first < last && (next.Is(Polite) || tail.Is(Polite) && next.Is(Negation))
	idiom := s.Marks[first].Is(Figurative) && last == first+1 && next.Role == Verb   // whatever its particle
	contracted := last == first+1 && tail.Start < s.Marks[first].End && !next.Spaced // 이뤄 of 이루어지다
	return polite || idiom || contracted || next.Role == Light || next.Start < tail.End || s.vocabulary.Extends(s.Surface(first, last))
}

// Read implements [text.Joiner].
func (s *Sheet) Read(lemmas []text.Lemma, first, last int) []text.Lemma {
	m := s.Marks[first]
	if first == last && (m.POS == text.NoPOS || s.isListedFunctionWord(first)) || first < last && s.splitsNumber(first, last) {
		return lemmas
	}
	own := s.language.Read(s, lemmas[len(lemmas):], first, last)
	if len(own) > 0 || first == last && !m.Is(Optional) {
		if own = s.addRivals(own, first, last); len(own) == 0 {
			own = append(own, text.Lemma{Spelling: s.Tokens[first].Lemma, POS: m.POS})
		}
	}
	return append(lemmas, own...)
}

// isListedFunctionWord reports whether the dictionary and the vocabulary agree that
// a token is a conjunction, an interjection or a determiner.
func (s *Sheet) isListedFunctionWord(i int) bool {
	switch s.Marks[i].Role {
	case Conjunction:
		listed := s.Lookup(s.Tokens[i].Lemma)
		adverb := listed.Has(text.Adv) && s.At(i, 1).Role != Comma && !s.Marks[i].Spaced // 彼はまた来る
		return (listed.Has(text.Conj) || listed.Has(text.Intj)) && !adverb
	case Determiner:
		listed := s.Lookup(s.Tokens[i].Lemma)
		return listed.Has(text.Det) && !listed.Has(text.Adj) // 大きな is both
	}
	return false
}

// splitsNumber reports whether joining the tokens would take the end of a number
// (the 만 of 400만원), or its counter (the 월 of 3월초), into another word.
func (s *Sheet) splitsNumber(first, last int) bool {
	return s.At(first, -1).Is(Numeral) && !s.Marks[first].Spaced && s.Marks[first].Is(Number) &&
		(s.Marks[first].Is(Numeral) || s.Marks[last].Role == Noun)
}

// addRivals adds the listed words that close cuts of the text have in the place
// of the given tokens, the closest first.
func (s *Sheet) addRivals(lemmas []text.Lemma, first, last int) []text.Lemma {
	start, tail := s.Marks[first].Start, s.Marks[last]
	if tail.Is(Name) && len(lemmas) == 0 {
		return lemmas
	}
	near := make([]rival, 0, 16)
	for _, r := range s.rivals[s.Marks[first].rivals:] {
		if r.Start > tail.Start || len(near) == cap(near) {
			break
		}
		if r.End == tail.End {
			near = append(near, r)
		}
	}
	slices.SortStableFunc(near, func(a, b rival) int { return a.behind - b.behind })
	for _, r := range near {
		lemmas = s.Add(lemmas, s.folded(start, r.Start)+r.Spelling, r.POS)
	}
	return lemmas
}
