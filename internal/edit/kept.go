package edit

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// Kept lists what an import found in its sources just as the edits had left it,
// as an export has it, and what making those edits a second time would spoil.
// A count that a merge has added to is an example.
type Kept struct {
	Counts   []graph.Relation `json:"counts,omitempty"`   // each with only a count, or 0 if there is no such relation
	Parents  []graph.Code     `json:"parents,omitempty"`  // the concepts whose parents stay as imported
	Concepts []graph.Code     `json:"concepts,omitempty"` // those of which all else does
}

// keep undoes what the replay has done so far to the things that k lists.
func (s *State) keep(k Kept) {
	for _, kept := range k.Counts {
		rows := s.importedRelation(kept.Key())
		if kept.Count == 0 {
			rows = nil
		} else if total(rows) != kept.Count { // some of it is in a layer, under a merged code
			rows = []graph.Relation{kept}
		}
		s.setRelation(kept.Key(), rows)
	}
	for _, code := range k.Concepts {
		c := s.findImported(code)
		c.Parents = s.find(code).Parents
		s.put(c)
	}
	for _, code := range k.Parents { // first, so that no link that is about to go can close a cycle
		c := s.find(code)
		c.Parents = nil
		s.put(c)
	}
	for _, code := range k.Parents {
		c := s.find(code)
		c.Parents = slices.DeleteFunc(s.findImported(code).Parents, func(parent graph.Code) bool { return s.under(parent, code) })
		s.put(c)
	}
}

// AfterMerges gives the relation that r has become part of, without a count.
func (s *State) AfterMerges(r graph.Relation) graph.Relation {
	return keyOf(s.Survivor(r.Source), r.Type, s.Survivor(r.Target))
}
