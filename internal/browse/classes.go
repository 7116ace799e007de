package browse

import (
	"cmp"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// MaxClasses is the most classes that a [ClassMap] shows: a larger grid does not fit a page.
const MaxClasses = 24

// A ClassMap shows how strongly the classes of an ontology are related.
type ClassMap struct {
	Classes []Class  `json:"classes" nullable:"false" doc:"In code order."`
	LeftOut int      `json:"left_out" doc:"How many smaller classes there are."`
	Cells   [][]Cell `json:"cells" nullable:"false" doc:"By the source's class, then by the target's."`
}

// A Class is a concept at the top of the hierarchy; or, where one concept is
// above all others, at the first level that branches.
type Class struct {
	wsd.ConceptRef
	Concepts int `json:"concepts" doc:"How many it holds, itself included. One with several parents goes with the first."`
}

// A Cell sums up the counted relations from one class to another.
type Cell struct {
	Relations int     `json:"relations"`
	Count     float64 `json:"count" doc:"The sum of their counts."`
	MI        float64 `json:"mi" doc:"log2(count / expected count + 1): 1 if the classes are independent."`
}

func classMap(o *graph.Ontology, lang string) ClassMap {
	classes := classesOf(o)
	classOf, sizes := classify(o, classes)
	shown := largest(classes, sizes)
	places := lists.Map(classOf, func(class graph.ID) int { return slices.Index(shown, class) })
	return ClassMap{
		Classes: lists.Map(shown, func(id graph.ID) Class { return Class{ref(o, id, lang), sizes[id]} }),
		LeftOut: len(classes) - len(shown), Cells: cells(o, places, len(shown)),
	}
}

// largest gives the [MaxClasses] classes with most concepts, in code order.
func largest(classes []graph.ID, sizes map[graph.ID]int) []graph.ID {
	classes = slices.SortedStableFunc(slices.Values(classes), func(a, b graph.ID) int { return sizes[b] - sizes[a] })
	return slices.Sorted(slices.Values(classes[:min(len(classes), MaxClasses)]))
}

// classify gives each concept's class, or -1 above the classes; and the sizes of the classes.
func classify(o *graph.Ontology, classes []graph.ID) (classOf []graph.ID, sizes map[graph.ID]int) {
	classOf, sizes = slices.Repeat([]graph.ID{-1}, o.Len()), map[graph.ID]int{}
	for _, class := range classes {
		classOf[class] = class
	}
	for _, class := range classes {
		members := []graph.ID{class}
		for i := 0; i < len(members); i++ {
			for _, child := range o.Children(members[i]) {
				if classOf[child] < 0 && o.Parents(child)[0] == members[i] {
					classOf[child], members = class, append(members, child)
				}
			}
		}
		sizes[class] = len(members)
	}
	return classOf, sizes
}

// cells sums the relations into an n by n grid. Places gives each concept's row
// and column, or -1 if its class is not shown.
func cells(o *graph.Ontology, places []int, n int) [][]Cell {
	grid := make([][]Cell, n)
	for i := range grid {
		grid[i] = make([]Cell, n)
	}
	ofSource, ofTarget, total := make([]float64, n), make([]float64, n), 0.0
	for e := range o.Edges() {
		if s, t := places[e.From], places[e.To]; s >= 0 && t >= 0 {
			grid[s][t].Relations++
			grid[s][t].Count += e.Count
			ofSource[s], ofTarget[t], total = ofSource[s]+e.Count, ofTarget[t]+e.Count, total+e.Count
		}
	}
	for s, row := range grid {
		for t, cell := range row {
			if cell.Relations > 0 {
				row[t].MI = math.Log2(cell.Count/ofSource[s]*total/ofTarget[t] + 1)
			}
		}
	}
	return grid
}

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
