package browse

import (
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// MaxClasses is the most classes that a [ClassMap] shows: a larger grid does not fit a page.
const MaxClasses = 24

// A Summary counts what an ontology holds.
type Summary struct {
	Version       wsd.Version                `json:"version"`
	Concepts      int                        `json:"concepts"`
	Deprecated    int                        `json:"deprecated,omitzero" doc:"How many of the concepts are."`
	Relations     int                        `json:"relations" doc:"With is-a links, and with pooled remainders."`
	Pooled        int                        `json:"pooled" doc:"How many of them are pooled remainders."`
	RelationTypes map[graph.RelationType]int `json:"relation_types" doc:"How many relations each type has."`
	Languages     []string                   `json:"languages" nullable:"false" doc:"Those that have labels."`
}

// Ontology sums up a version's ontology.
func Ontology(knowledge *kb.KnowledgeBase) *Summary {
	o := knowledge.Ontology
	return &Summary{knowledge.Version, o.Len(), len(deprecated(o)), o.NumRelations(), o.NumPooled(), o.TypeCounts(), append([]string{}, o.Languages()...)}
}

// A Panorama is the answer of [Overview]: a version's counts, lexicons and class map.
type Panorama struct {
	Summary
	Lexicons []Lexicon `json:"lexicons" nullable:"false"`
	Map      ClassMap  `json:"map"`
}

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

// Overview gives the counts, the credits and the class map. It reads every relation once.
func Overview(knowledge *kb.KnowledgeBase, lang string) *Panorama {
	return &Panorama{*Ontology(knowledge), Lexicons(knowledge).Lexicons, classMap(knowledge.Ontology, lang)}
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
