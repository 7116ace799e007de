package skos

import (
	"cmp"
	"slices"
)

// sortBlanks orders blank nodes by what is said of them, and not by where they
// stood in a file. Numbers holds the final numbers of the other terms.
func (s *statements) sortBlanks(blanks, numbers []node) (sorted []node) {
	if len(blanks) == 0 {
		return nil
	}
	colours, holders := s.colours(numbers), map[node][]node{}
	slices.SortStableFunc(blanks, func(a, b node) int { return cmp.Compare(colours[a], colours[b]) })
	for _, t := range s.list {
		if s.isBlank(t.subject) && s.isBlank(t.object) {
			holders[t.object] = append(holders[t.object], t.subject)
		}
	}
	// Each node is followed by those nested in it, so that twin structures are never interleaved.
	var outermost []node
	nested, placed := map[node][]node{}, make([]bool, len(s.terms))
	for _, n := range blanks {
		if len(holders[n]) == 0 {
			outermost = append(outermost, n)
		}
		for _, holder := range holders[n] {
			nested[holder] = append(nested[holder], n)
		}
	}
	for _, start := range append(outermost, blanks...) { // the rest lie on circles
		for queue := []node{start}; len(queue) > 0; queue = queue[1:] {
			if n := queue[0]; !placed[n] {
				placed[n], sorted, queue = true, append(sorted, n), append(queue, nested[n]...)
			}
		}
	}
	return sorted
}

// colours gives each blank node a hash of what surrounds it, by colour refinement.
func (s *statements) colours(numbers []node) []uint64 {
	const rounds = 6 // enough to see through a restriction in a list in an axiom
	mix := func(a, b uint64) uint64 {
		x := (a*0x9e3779b97f4a7c15 + b + 1) * 0xbf58476d1ce4e5b9
		return x ^ x>>31
	}
	colours := make([]uint64, len(s.terms))
	for n, number := range numbers {
		colours[n] = uint64(number)
	}
	for range rounds {
		next := slices.Clone(colours)
		for _, t := range s.list {
			if s.isBlank(t.subject) {
				next[t.subject] += mix(mix(1, colours[t.predicate]), colours[t.object])
			}
			if s.isBlank(t.object) {
				next[t.object] += mix(mix(2, colours[t.predicate]), colours[t.subject])
			}
		}
		colours = next
	}
	return colours
}
