package graph

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sync"
)

// An Edge is a counted relation with its weights. Is-a links are not edges:
// see [Ontology.Parents].
type Edge struct {
	From, To ID
	Type     RelationType
	Count    float64
	MI       float64 // in bits
	Penalty  float64 // at least 1
	Pooled   bool    // see [Relation]
}

// A link is an edge as its source stores it.
type link struct {
	to     ID
	kind   kind
	pooled bool
	count  float64
	mi     float64
}

func (l link) compare(m link) int {
	if l.to != m.to {
		return cmp.Compare(l.to, m.to)
	}
	return cmp.Compare(l.kind, m.kind)
}

// A backlink is an edge as its target stores it.
type backlink struct {
	from  ID
	index int32 // into content.links.items
}

// weights is what the counts imply.
type weights struct {
	maxMI     float64
	perKind   []int // how many edges
	numPooled int
	backlinks func() *lists[backlink]
}

// mutualInformation is Kang's MI(s,r,t), from n(s,r,t), N, n(s,r,·) and n(·,·,t).
func mutualInformation(n, total, ofSourceAndType, ofTarget float64) float64 {
	return math.Log2(n*total/(ofSourceAndType*ofTarget) + 1)
}

// penalty is Kang's c − MI, with c the largest MI + 1. The order of the terms
// makes the least penalty exactly 1.
func (w *weights) penalty(mi float64) float64 { return w.maxMI - mi + 1 }

// Ceiling returns Kang's c, the penalty of a relation that tells nothing.
func (o *Ontology) Ceiling() float64 { return o.penalty(0) }

func (o *Ontology) weigh() error {
	var total float64
	ofTarget := make([]float64, o.Len())
	o.perKind = make([]int, len(o.types))
	for _, l := range o.links.items {
		total += l.count
		ofTarget[l.to] += l.count
		o.perKind[l.kind]++
		if l.pooled {
			o.numPooled++
		}
	}
	ofKind := make([]float64, len(o.types))
	for from := range ID(o.Len()) {
		links := o.links.of(from)
		for _, l := range links {
			ofKind[l.kind] += l.count
		}
		for i, l := range links {
			mi := mutualInformation(l.count, total, ofKind[l.kind], ofTarget[l.to])
			if math.IsNaN(mi) || math.IsInf(mi, 0) {
				return &RelationError{o.relation(o.edge(from, l)), "the counts are too large or too small to weigh"}
			}
			links[i].mi = mi
			o.maxMI = max(o.maxMI, mi)
		}
		for _, l := range links {
			ofKind[l.kind] = 0
		}
	}
	o.backlinks = sync.OnceValue(func() *lists[backlink] {
		return new(invert(&o.links, func(from ID, i int32) (ID, backlink) {
			return o.links.items[i].to, backlink{from, i}
		}))
	})
	return nil
}

func (o *Ontology) edge(from ID, l link) Edge {
	return Edge{from, l.to, o.types[l.kind], l.count, l.mi, o.penalty(l.mi), l.pooled}
}

func (o *Ontology) relation(e Edge) Relation {
	return Relation{Source: o.codes[e.From], Type: e.Type, Target: o.codes[e.To], Count: e.Count, Pooled: e.Pooled}
}

// Out returns a new list of the edges from a concept: lightest first, then by
// the other concept's code, then by type.
func (o *Ontology) Out(id ID) []Edge {
	links := o.links.of(id)
	edges := make([]Edge, len(links))
	for i, l := range links {
		edges[i] = o.edge(id, l)
	}
	return lightestFirst(edges)
}

// In returns a new list of the edges to a concept, in the order of [Ontology.Out].
func (o *Ontology) In(id ID) []Edge {
	backlinks := o.backlinks().of(id)
	edges := make([]Edge, len(backlinks))
	for i, b := range backlinks {
		edges[i] = o.edge(b.from, o.links.items[b.index])
	}
	return lightestFirst(edges)
}

func lightestFirst(edges []Edge) []Edge {
	slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Compare(a.Penalty, b.Penalty) })
	return edges
}

// Degree returns the number of edges from and to a concept.
func (o *Ontology) Degree(id ID) (out, in int) {
	return len(o.links.of(id)), len(o.backlinks().of(id))
}

// Edge returns the edge of one type from one concept to another, if there is one.
func (o *Ontology) Edge(from ID, t RelationType, to ID) (Edge, bool) {
	k, known := o.kindOf(t)
	if i, ok := o.findLink(from, link{to: to, kind: k}); ok && known {
		return o.edge(from, o.links.items[i]), true
	}
	return Edge{}, false
}

// EdgeOf is [Ontology.Edge] for a relation's source, type and target. A code that is unknown has no edge.
func (o *Ontology) EdgeOf(r Relation) (Edge, bool) {
	from, hasSource := o.Lookup(r.Source)
	to, hasTarget := o.Lookup(r.Target)
	if !hasSource || !hasTarget {
		return Edge{}, false
	}
	return o.Edge(from, r.Type, to)
}

// Edges yields every edge, by source, target and type.
func (o *Ontology) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for from := range ID(o.Len()) {
			for _, l := range o.links.of(from) {
				if !yield(o.edge(from, l)) {
					return
				}
			}
		}
	}
}

// Relations returns every edge in the form that [New] takes.
func (o *Ontology) Relations() []Relation {
	relations := make([]Relation, 0, len(o.links.items))
	for e := range o.Edges() {
		relations = append(relations, o.relation(e))
	}
	for i, e := range o.evidence {
		relations[i].Evidence = e
	}
	return relations
}

// NumRelations returns the number of edges and is-a links together.
func (o *Ontology) NumRelations() int { return len(o.links.items) + len(o.parents.items) }

// NumPooled returns how many of the edges are pooled remainders.
func (o *Ontology) NumPooled() int { return o.numPooled }

// TypeCounts splits [Ontology.NumRelations] by type. Unused types have 0.
func (o *Ontology) TypeCounts() map[RelationType]int {
	counts := make(map[RelationType]int, len(o.types))
	for k, t := range o.types {
		counts[t] = o.perKind[k]
	}
	counts[IsA] = len(o.parents.items)
	return counts
}

// RelationOf gives the relation that has a [Relation.Key], if there is one, and else the key.
func (o *Ontology) RelationOf(key Relation) (Relation, bool) {
	e, ok := o.EdgeOf(key)
	if ok {
		key.Count, key.Pooled, key.Evidence = e.Count, e.Pooled, o.Evidence(e)
	}
	return key, ok
}

// findLink gives the index in links.items of the link with the same target and kind.
func (c *content) findLink(from ID, l link) (int32, bool) {
	i, ok := slices.BinarySearchFunc(c.links.of(from), l, link.compare)
	return c.links.start[from] + int32(i), ok
}
