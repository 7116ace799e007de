package main

import (
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// minLogLikelihoodRatio is the value of G² that chance passes one time in a hundred.
const minLogLikelihoodRatio = 6.63

// margins holds the totals behind MI. Each key is a relation with the parts that are summed over left empty.
type margins map[graph.Relation]float64

func (m margins) add(r graph.Relation, n float64) {
	m[graph.Relation{}] += n
	m[graph.Relation{Source: r.Source, Type: r.Type}] += n
	m[graph.Relation{Target: r.Target}] += n
}

// of gives n(s,r,·), n(·,·,t) and N.
func (m margins) of(r graph.Relation) (source, target, all float64) {
	return m[graph.Relation{Source: r.Source, Type: r.Type}], m[graph.Relation{Target: r.Target}], m[graph.Relation{}]
}

// expected gives the count that a relation would have by chance.
func (m margins) expected(r graph.Relation) float64 {
	source, target, all := m.of(r)
	return source * target / all
}

// logLikelihoodRatio is Dunning's G² for a relation with count n, or 0 if n is no more than chance would give.
func (m margins) logLikelihoodRatio(r graph.Relation, n float64) (g float64) {
	source, target, all := m.of(r)
	if n <= m.expected(r) {
		return 0
	}
	for _, cell := range [...]struct{ observed, row, column float64 }{
		{n, source, target}, {source - n, source, all - target}, {target - n, all - source, target}, {all - source - target + n, all - source, all - target},
	} {
		if cell.observed > 0 {
			g += 2 * cell.observed * math.Log(cell.observed*all/(cell.row*cell.column))
		}
	}
	return g
}

// A demand is how many different word pairs must attest a relation. Wrong senses, codes and
// parses differ by language, so a relation that only one language shows needs more.
type demand struct{ inSeveral, inOne float64 }

var (
	// openDemand is for the case relations, which a rule gives to nearly any two concepts.
	openDemand = demand{4, 16}
	// narrowDemand is for the types whose rules or pointers already say what the target must be.
	narrowDemand = demand{3, 6}
)

// Above usualMI the demand doubles every bitsPerDoubling. MI overrates rare
// relations, and the largest sets every penalty, so a strong claim needs more proof.
const usualMI, bitsPerDoubling = 7, 2

// caseRelations is how many types after is-a, in [graph.RelationTypes], are marked by case.
const caseRelations = 13

// variedEnough reports whether enough different words attest a relation with that MI.
func (c *candidate) variedEnough(mi float64) bool {
	d, first := openDemand, c.pairs[0]
	narrow := c.Type == "location" || slices.Index(graph.RelationTypes(), c.Type) > caseRelations
	if narrow {
		d = narrowDemand
	}
	var langs, governors, dependents bool // whether there are several
	for _, p := range c.pairs {
		langs, governors, dependents = langs || p.Lang != first.Lang, governors || p.Governor != first.Governor, dependents || p.Dependent != first.Dependent
	}
	least := d.inOne
	if langs {
		least = d.inSeveral
	}
	return governors && (dependents || narrow) && float64(len(c.pairs)) >= least*math.Exp2(max(mi-usualMI, 0)/bitsPerDoubling)
}
