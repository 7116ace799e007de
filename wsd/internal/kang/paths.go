package kang

import (
	"context"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// Paths holds what is worked out from one ontology: the costs of equation 5, and
// which concepts are alike. All the lexicons of a version share it.
type Paths struct {
	Ontology *graph.Ontology
	query    graph.Query
	costs    *graph.Distances
	// farthest is the cost of having no path or no concept, and the most that
	// one link can cost: that of a weak relation and two is-a steps.
	farthest float32
	likeness func() *likeness
}

// NewPaths gives those of an ontology. It finds costs as they are asked for.
func NewPaths(o *graph.Ontology) *Paths {
	query := graph.DefaultQuery()
	query.PreferDirect = true
	costs, _ := o.Distances(query) // the default query is valid
	return &Paths{o, query, costs, float32(o.Ceiling() + 2*query.IsAWeight), sync.OnceValue(func() *likeness { return newLikeness(o) })}
}

// Known gives the costs that have been found so far.
func (p *Paths) Known() graph.Rows { return p.costs.Rows() }

// Adopt takes over costs that were known before, if they hold for this ontology.
func (p *Paths) Adopt(known *graph.Rows) {
	if len(known.From) > 0 {
		p.costs.Adopt(known)
	}
}

// each visits the lightest path from a sense's governor, and to each of its dependents,
// which are taken in their likeliest concepts. A word with neither has paths to the words
// beside it. A match's value is minus the cost.
func (p *Paths) each(in *classify.Instance, sense dict.SenseNo, visit func(passage.Link, dict.Match)) {
	usable := func(l passage.Link) bool { return len(in.LinkedConcepts(l)) > 0 }
	parsed := slices.ContainsFunc(in.Links, func(l passage.Link) bool { return l.Slot.Syntactic() && usable(l) })
	nearness := func(from, to graph.ID) float32 { return -p.costs.Cost(from, to) }
	own := in.Dict.Concepts.At(sense)
	for _, l := range in.Links {
		if l.Slot.Syntactic() != parsed || !usable(l) {
			continue
		}
		other, lightest := in.LinkedConcepts(l)[:1], dict.Match{A: dict.None, Value: -p.farthest}
		if l.Slot.Role() != passage.Governor {
			lightest = in.Dict.BestMatch(own, other, lightest.Value, nearness)
		}
		if l.Slot.Role() != passage.Dependent {
			if inward := in.Dict.BestMatch(other, own, lightest.Value, nearness); inward.A != dict.None {
				lightest = inward
			}
		}
		visit(l, lightest)
	}
}

// MeanCost gives that of the paths between a sense and the words that it is linked to, or 0 if there are none.
func (p *Paths) MeanCost(in *classify.Instance, sense dict.SenseNo) float32 {
	var cost, links float32
	p.each(in, sense, func(_ passage.Link, path dict.Match) { cost, links = cost-path.Value, links+1 })
	return cost / max(links, 1)
}

// Lightest finds the path whose cost the classifiers use, or nil if there is none.
func (p *Paths) Lightest(ctx context.Context, from, to graph.ID) (*graph.Path, error) {
	paths, err := p.Ontology.Paths(ctx, from, to, p.query)
	if len(paths) == 0 {
		return nil, err
	}
	return &paths[0], err
}
