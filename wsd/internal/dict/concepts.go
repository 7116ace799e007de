package dict

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Dictionary is a table whose concept codes are bound to an ontology.
type Dictionary struct {
	*Table
	Lang     text.Lang
	Ontology *graph.Ontology
	// Trained is the table that training saw. Amendments number what they add after all that it has.
	Trained  *Table
	concepts []concept // by ConceptNo
	detached []graph.Code
}

type concept struct {
	id      graph.ID // None if the ontology lacks the code, or uses it for something else
	lineage [Levels]ConceptNo
	levels  int32 // how many of those it has
}

// Levels is the length of a full lineage: a leaf, its division and its class,
// as in Kadokawa's hierarchy.
const Levels = 3

// Bind looks the table's codes up in an ontology, but for the detached ones.
func Bind(t *Table, lang text.Lang, o *graph.Ontology, detached ...graph.Code) *Dictionary {
	d := &Dictionary{Table: t, Lang: lang, Ontology: o, Trained: t, detached: detached}
	d.bind(nil)
	return d
}

// bind gives each concept its node. A merged one keeps its number, and so all that
// was learned of it, and takes the node of the one that remains.
func (d *Dictionary) bind(merges []lexicon.Merge) {
	d.concepts = make([]concept, d.Codes.Len())
	for c := range ConceptNo(len(d.concepts)) {
		d.concepts[c].id = None
		if id, ok := d.Ontology.Lookup(graph.Code(d.Codes.At(c))); ok {
			d.concepts[c].id = id
		}
	}
	for _, m := range merges {
		if c := d.Codes.Find(string(m.From)); c != None {
			d.concepts[c].id, _ = d.Ontology.Lookup(m.Into)
		}
	}
	for _, code := range d.detached {
		if c := d.Trained.Codes.Find(string(code)); c != None {
			d.concepts[c].id = None
		}
	}
	for c := range ConceptNo(len(d.concepts)) {
		own := &d.concepts[c]
		for up := c; up != None && d.concepts[up].id != None && own.levels < Levels; up = d.parent(up) {
			own.lineage[own.levels] = up
			own.levels++
		}
	}
}

// parent gives a bound concept's first parent, or None.
func (d *Dictionary) parent(c ConceptNo) ConceptNo {
	parents := d.Ontology.Parents(d.concepts[c].id)
	if len(parents) == 0 {
		return None
	}
	return d.Codes.Find(string(d.Ontology.Code(parents[0])))
}

// Node gives a concept's node in the ontology, or None.
func (d *Dictionary) Node(c ConceptNo) graph.ID { return d.concepts[c].id }

// Nodes gives the nodes that some concepts have, in order and each once.
func (d *Dictionary) Nodes(concepts []ConceptNo) (nodes []graph.ID) {
	for _, c := range concepts {
		if id := d.Node(c); id != None && !slices.Contains(nodes, id) {
			nodes = append(nodes, id)
		}
	}
	return nodes
}

// Lineage gives the first of the concepts, its parent and its grandparent, or
// as many of those as there are.
func (d *Dictionary) Lineage(concepts ...ConceptNo) []ConceptNo {
	if len(concepts) == 0 {
		return nil
	}
	c := &d.concepts[concepts[0]]
	return c.lineage[:c.levels:c.levels]
}

// A Match is a pair of nodes, and how well they go together.
type Match struct {
	A, B  graph.ID
	Value float32
}

// BestMatch finds the pair, one from each list, that measures highest. If no
// pair beats floor, the match has that value and its A is None.
func (d *Dictionary) BestMatch(as, bs []ConceptNo, floor float32, measure func(a, b graph.ID) float32) Match {
	best := Match{None, None, floor}
	for _, a := range as {
		for _, b := range bs {
			if x, y := d.concepts[a].id, d.concepts[b].id; x != None && y != None {
				if value := measure(x, y); value > best.Value {
					best = Match{x, y, value}
				}
			}
		}
	}
	return best
}
