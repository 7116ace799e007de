package edit

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// A Conflict is an edit to something that another set has changed since its author looked.
type Conflict struct {
	Index  int    `json:"index" doc:"Of the edit in the draft, from 0."`
	Thing  string `json:"thing"`
	Set    int    `json:"set" doc:"The set that changed it."`
	Author string `json:"author" doc:"That set's."`
	Now    string `json:"now,omitempty" doc:"The value that the set gave it."`
}

func (c Conflict) String() string {
	return fmt.Sprintf("%s changed %s meanwhile, in set %d", c.Author, c.Thing, c.Set)
}

// Conflicts compares checked edits with the sets that came after the one with
// the ID seen, and gives the latest conflict of each. Equal edits have none.
func (h *History) Conflicts(edits []Edit, seen int) (conflicts []Conflict) {
	type change struct {
		by     *Set
		record *Record
		undone bool
	}
	changes := map[any][]change{}
	for id := max(seen, 0) + 1; id <= h.Latest(); id++ {
		subject, undone := h.Subject(h.Set(id))
		for i := range subject.Records {
			for _, key := range subject.Records[i].Edit.keys(false) {
				changes[key] = append(changes[key], change{h.Set(id), &subject.Records[i], undone})
			}
		}
	}
	for i := range edits {
		var latest Conflict
		for _, key := range edits[i].keys(true) {
			for _, c := range slices.Backward(changes[key]) {
				if !edits[i].overlaps(&c.record.Edit) {
					continue
				}
				if agree := !c.undone && reflect.DeepEqual(edits[i], c.record.Edit); !agree && c.by.ID > latest.Set {
					if latest = (Conflict{i, c.record.Edit.Thing(), c.by.ID, c.by.Author, c.record.After}); c.undone {
						latest.Now = c.record.Before
					}
				}
				break
			}
		}
		if latest.Set > 0 {
			conflicts = append(conflicts, latest)
		}
	}
	return conflicts
}

// keys gives what an edit touches: an earlier edit and a later one conflict if they
// have a key in common. Retiring a concept conflicts with whatever names it.
func (e *Edit) keys(later bool) []any {
	type (
		sentence struct{ lexicon, text string }
		label    struct{ thing, text string }
		role     struct {
			code         graph.Code
			laterRetires bool // and the earlier edit names the concept, or else the other way round
		}
	)
	var keys []any
	switch {
	case e.Op == Correct:
		keys = append(keys, sentence{e.Lexicon, e.Text})
	case e.Kind != "": // a concept may have many such labels
		keys = append(keys, label{e.Thing(), e.Text})
	default:
		keys = append(keys, e.Thing())
	}
	if e.retires() {
		keys = append(keys, role{e.Concept, later})
	}
	for _, code := range e.Codes() {
		keys = append(keys, role{code, !later})
	}
	return keys
}

// overlaps is false only for corrections of different words in a sentence.
func (e *Edit) overlaps(other *Edit) bool {
	if e.Op != Correct || other.Op != Correct {
		return true
	}
	a, b := e.Span(), other.Span()
	return a.Start < b.End && b.Start < a.End
}
