package browse

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// ClassRelations lists the relations that one [Cell] of the class map sums up, the most
// counted first. Pooled says whether to list the pooled remainders too.
func ClassRelations(knowledge *kb.KnowledgeBase, from, to graph.Code, pooled bool, lang string, w Window) (*Page[Relation], error) {
	o := knowledge.Ontology
	classes := classesOf(o)
	class := func(field string, code graph.Code) (graph.ID, error) {
		id, ok := o.Lookup(code)
		if !ok || !slices.Contains(classes, id) {
			return id, notFound(field, "no class of the map has this code")
		}
		return id, nil
	}
	source, sourceErr := class("from", from)
	target, targetErr := class("to", to)
	page, err := newPage[Relation](knowledge, w)
	if err := cmp.Or(sourceErr, targetErr, err); err != nil {
		return nil, err
	}
	classOf, _ := classify(o, classes)
	var edges []graph.Edge
	for e := range o.Edges() {
		if classOf[e.From] == source && classOf[e.To] == target && (pooled || !e.Pooled) {
			edges = append(edges, e)
		}
	}
	slices.SortStableFunc(edges, func(a, b graph.Edge) int { return cmp.Compare(b.Count, a.Count) })
	extend(page, edges, func(e graph.Edge) Relation { return relationOf(o, e, Outgoing, lang) })
	return page, nil
}

// Classes lists those of the class map.
func Classes(knowledge *kb.KnowledgeBase, lang string) []wsd.ConceptRef {
	o := knowledge.Ontology
	classes := classesOf(o)
	_, sizes := classify(o, classes)
	return refs(o, largest(classes, sizes), lang)
}

// classesOf gives the concepts at the top, or at the first level that branches.
func classesOf(o *graph.Ontology) []graph.ID {
	classes := inTree(o, o.Roots())
	for len(classes) == 1 && len(inTree(o, o.Children(classes[0]))) > 0 {
		classes = inTree(o, o.Children(classes[0]))
	}
	return classes
}
