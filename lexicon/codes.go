package lexicon

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// Codes gives the sense's concepts, and then those of its valency.
func (s *Sense) Codes() []graph.Code {
	codes := slices.Clip(s.Concepts)
	for _, r := range s.Valency {
		codes = append(codes, r.Concepts...)
	}
	return codes
}

// Without gives a copy of the sense that lacks the codes which drop picks.
func (s Sense) Without(drop func(graph.Code) bool) Sense {
	s.Concepts, s.Valency = slices.DeleteFunc(slices.Clone(s.Concepts), drop), slices.Clone(s.Valency)
	for i, r := range s.Valency {
		s.Valency[i].Concepts = slices.DeleteFunc(slices.Clone(r.Concepts), drop)
	}
	s.Valency = slices.DeleteFunc(s.Valency, func(r Restriction) bool { return len(r.Concepts) == 0 })
	return s
}

// Without gives a copy of the lexicon whose senses lack the codes which drop picks.
func (lex *Lexicon) Without(drop func(graph.Code) bool) *Lexicon {
	next := *lex
	next.Senses = slices.Clone(lex.Senses)
	for i := range next.Senses {
		if s := &next.Senses[i]; slices.ContainsFunc(s.Codes(), drop) {
			*s = s.Without(drop)
		}
	}
	return &next
}

// merging gives a copy of the sense in which each merged code is replaced.
func (s Sense) merging(merged map[graph.Code]graph.Code) Sense {
	s.Concepts, s.Valency = afterMerges(s.Concepts, merged), slices.Clone(s.Valency)
	for i, r := range s.Valency {
		s.Valency[i].Concepts = afterMerges(r.Concepts, merged)
	}
	return s
}
