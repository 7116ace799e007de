// Package patch brings a graph that Neo4j holds in line with a version's edits,
// by Cypher statements that touch only what the edits do.
//
// Each drawn ontology, lexicon and coding keeps a [Record] of what was patched in
// it, so the next patch needs nothing of the version that was drawn before.
package patch

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packed"
)

// A Row is what a statement is told of one thing in the graph.
type Row = map[string]any

// A Kind is a kind of thing that edits change. The constants say what its rows have.
type Kind string

// The kinds. A row that has only what names its thing says that there is none.
const (
	Concept  Kind = "concept"  // code; properties, parents
	Relation Kind = "relation" // source, type, target; properties
	Sense    Kind = "sense"    // id; properties, and for an added one its lemma
	Filing   Kind = "filing"   // id; concepts
	Merge    Kind = "merge"    // code; into, which is the code itself unless it is merged
)

// A Record says how some part of the graph differs from what was imported.
type Record struct {
	Things map[string]thing `json:"things,omitempty"` // by kind and name
	// Unsure says that a patch was begun, and may not have been finished.
	Unsure bool `json:"unsure,omitempty"`
}

type thing struct {
	Edited   json.RawMessage `json:"edited"`
	Imported json.RawMessage `json:"imported"`
}

// Add notes a thing as it is to be drawn, and as it was imported. Of two with one name the first counts.
func (r *Record) Add(kind Kind, name string, edited, imported Row) {
	if r.Things == nil {
		r.Things = map[string]thing{}
	}
	if key := string(kind) + " " + name; r.Things[key].Edited == nil {
		r.Things[key] = thing{must.Get(json.Marshal(edited)), must.Get(json.Marshal(imported))}
	}
}

var format = packed.Format{Magic: "imid", Number: 1}

// Pack gives the record as a node's property holds it.
func (r *Record) Pack() ([]byte, error) { return format.Pack(r) }

// Unpack reads what [Record.Pack] wrote. Nil is the record of a graph as it was imported.
func Unpack(data []byte) (r Record, err error) {
	if data != nil {
		err = format.Unpack(data, &r)
	}
	return r, err
}

// Changes holds the rows to draw, by kind.
type Changes map[Kind][]Row

// To gives the changes that make a graph with the record r into one with the
// record next. With all, it draws again even the things that they agree on.
// Each row has as "was" the row that r has for its thing, if any.
func (r *Record) To(next *Record, all bool) (Changes, error) {
	changes := Changes{}
	for _, key := range slices.Sorted(maps.Keys(r.Meanwhile(next).Things)) {
		was, is := r.Things[key], next.Things[key].Edited
		if is == nil {
			is = was.Imported
		}
		if bytes.Equal(was.Edited, is) && !all && !r.Unsure {
			continue
		}
		var row, old Row
		err := json.Unmarshal(is, &row)
		if err == nil && was.Edited != nil {
			err = json.Unmarshal(was.Edited, &old)
			row["was"] = old
		}
		if err != nil {
			return nil, err
		}
		kind, _, _ := strings.Cut(key, " ")
		changes[Kind(kind)] = append(changes[Kind(kind)], row)
	}
	return changes, nil
}

// Meanwhile gives the record to keep while the graph is on its way from r to next.
func (r *Record) Meanwhile(next *Record) *Record {
	both := map[string]thing{}
	maps.Copy(both, next.Things)
	maps.Copy(both, r.Things)
	return &Record{Things: both, Unsure: true}
}
