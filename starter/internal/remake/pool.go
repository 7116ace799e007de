package main

import (
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer/learn"
)

// The least counts of pooled remainders. They keep the table small.
const (
	minInDivision = 9
	minInClass    = 15 // of a source and type with no attested relation; the others need all theirs
)

// maxLift bounds how much more than chance a remainder in a division may be. Where a division
// gets little, its few remainders would have a large MI, and be shortcuts between any of their sources.
const maxLift = 32

// A pool gathers the counts of the relations that are not attested, under broader targets.
// That keeps n(s,r,·) and N true, and with them the MI of those that are.
type pool struct {
	o *graph.Ontology
	// These are keyed by a source, a type and a division.
	all, rest map[graph.Relation]float64
	margins   margins
	attested  map[graph.Relation]bool // by source and type
}

func newPool(o *graph.Ontology) *pool {
	return &pool{o, map[graph.Relation]float64{}, map[graph.Relation]float64{}, margins{}, map[graph.Relation]bool{}}
}

// broader gives the key of a relation with the parent of its target, if that has one.
func (p *pool) broader(r graph.Relation) graph.Relation {
	target, _ := p.o.Lookup(r.Target)
	if parents := p.o.Parents(target); len(parents) > 0 {
		r.Target = p.o.Code(parents[0])
	}
	return r.Key()
}

func (p *pool) add(r graph.Relation, attested bool) {
	key := p.broader(r)
	p.all[key] += r.Count
	p.margins.add(key, r.Count)
	if attested {
		p.attested[graph.Relation{Source: r.Source, Type: r.Type}] = true
	} else {
		p.rest[key] += r.Count
	}
}

// remainders files what was not attested under the target's division, where the source goes with
// that division more often than by chance, and else under its class.
func (p *pool) remainders() (pooled []graph.Relation) {
	keys := slices.SortedFunc(maps.Keys(p.rest), learn.Compare)
	inClass, toDivision := map[graph.Relation]float64{}, map[graph.Code]float64{}
	for _, r := range keys {
		toDivision[r.Target] += p.rest[r]
	}
	for _, r := range keys {
		source, _, all := p.margins.of(r)
		count := p.rest[r]
		if lift := count * all / (source * toDivision[r.Target]); count >= minInDivision && lift <= maxLift && p.all[r] >= p.margins.expected(r) {
			r.Count, r.Pooled = count, true
			pooled = append(pooled, r)
		} else {
			inClass[p.broader(r)] += count
		}
	}
	for r, count := range inClass {
		if count >= minInClass || p.attested[graph.Relation{Source: r.Source, Type: r.Type}] {
			r.Count, r.Pooled = count, true
			pooled = append(pooled, r)
		}
	}
	return pooled
}
