package kang

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/imichi-dev/imichi/graph"
)

// How much one concept counts as another, where it counts 1 as itself. The weights
// were chosen on the Korean development sets.
const (
	siblingWeight = 0.1
	// profileWeight is that of a concept with just the same relations. It falls with
	// the square of the cosine between the two concepts' MIs.
	profileWeight = 0.15
	// mostAlike bounds a concept's siblings, and the concepts that are like it by their relations.
	mostAlike = 30
)

// A likeness says which concepts may stand in for one another: siblings, and those
// that have relations with the same others, as eating and cooking do.
type likeness struct {
	o *graph.Ontology
	// related lists each concept's targets and then its sources, each with the largest MI of their relations.
	related [2][][]weighted
	length  []float32 // of each concept's MIs, as a vector
	usual   []float32 // each concept's share of all counts, smoothed
	rows    []atomic.Pointer[[]standIn]
}

type weighted struct {
	concept graph.ID
	weight  float32
}

// A standIn is a concept that counts as another.
type standIn struct {
	weighted
	// lift is its weight, over the mean weight of a concept drawn from text.
	lift float32
}

func newLikeness(o *graph.Ontology) *likeness {
	const even = 0.1 // the part of the usual shares that is spread evenly, for concepts that have no relation
	n := o.Len()
	l := &likeness{o, [2][][]weighted{make([][]weighted, n), make([][]weighted, n)}, make([]float32, n), make([]float32, n), make([]atomic.Pointer[[]standIn], n)}
	var total float64
	counts := make([]float64, n)
	for e := range o.Edges() {
		counts[e.From], total = counts[e.From]+e.Count, total+e.Count
		if !e.Pooled {
			counts[e.To], total = counts[e.To]+e.Count, total+e.Count
			l.relate(0, e.From, e.To, float32(e.MI))
			l.relate(1, e.To, e.From, float32(e.MI))
		}
	}
	for id := range n {
		var squares float64
		for _, r := range slices.Concat(l.related[0][id], l.related[1][id]) {
			squares += float64(r.weight * r.weight)
		}
		l.length[id], l.usual[id] = float32(math.Sqrt(squares)), 1/float32(n)
		if total > 0 {
			l.usual[id] = float32((1-even)*counts[id]/total + even/float64(n))
		}
	}
	return l
}

// relate notes an edge. Those between two concepts come one after another.
func (l *likeness) relate(side int, id, other graph.ID, mi float32) {
	list := l.related[side][id]
	if last := len(list) - 1; last >= 0 && list[last].concept == other {
		list[last].weight = max(list[last].weight, mi)
	} else {
		l.related[side][id] = append(list, weighted{other, mi})
	}
}

// standIns gives the concepts that count as one, itself included, by id.
func (l *likeness) standIns(id graph.ID) []standIn {
	if row := l.rows[id].Load(); row != nil {
		return *row
	}
	weights := map[graph.ID]float32{}
	for _, w := range l.byProfile(id) {
		weights[w.concept] = w.weight
	}
	for _, parent := range l.o.Parents(id) {
		if siblings := l.o.Children(parent); len(siblings) <= mostAlike {
			for _, sibling := range siblings {
				weights[sibling] += siblingWeight / float32(len(l.o.Parents(id)))
			}
		}
	}
	weights[id] = 1
	var row []standIn
	var mean float32
	for _, concept := range slices.Sorted(maps.Keys(weights)) {
		row, mean = append(row, standIn{weighted: weighted{concept, weights[concept]}}), mean+weights[concept]*l.usual[concept]
	}
	for i := range row {
		row[i].lift = row[i].weight / mean
	}
	l.rows[id].Store(&row)
	return row
}

// byProfile gives the concepts whose relations are most like those of one.
func (l *likeness) byProfile(id graph.ID) (alike []weighted) {
	products := map[graph.ID]float32{}
	for side := range l.related {
		for _, shared := range l.related[side][id] {
			for _, other := range l.related[1-side][shared.concept] {
				products[other.concept] += shared.weight * other.weight
			}
		}
	}
	delete(products, id)
	for other, product := range products {
		if cosine := product / (l.length[id] * l.length[other]); cosine > 0 {
			alike = append(alike, weighted{other, profileWeight * cosine * cosine})
		}
	}
	slices.SortFunc(alike, func(a, b weighted) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.concept, b.concept))
	})
	return alike[:min(len(alike), mostAlike)]
}

// find gives the stand-in for a concept among some, or the zero value.
func find(standIns []standIn, id graph.ID) standIn {
	if i, ok := slices.BinarySearchFunc(standIns, id, func(s standIn, id graph.ID) int { return cmp.Compare(s.concept, id) }); ok {
		return standIns[i]
	}
	return standIn{}
}
