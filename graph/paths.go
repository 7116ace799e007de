package graph

import (
	"context"
	"math"
)

// A Path leads from one concept to another without visiting any twice.
type Path struct {
	Cost  float64 `json:"cost"`
	Steps []Step  `json:"steps"` // empty from a concept to itself
}

// A Step is one move along a path. From and To are in the order of travel, so
// for a Backward or Down step the relation itself leads from To to From.
type Step struct {
	From      Code         `json:"from"`
	To        Code         `json:"to"`
	Relation  RelationType `json:"relation"`
	Direction Direction    `json:"direction"`
	Count     float64      `json:"count"` // 0 for is-a
	MI        float64      `json:"mi"`    // 0 for is-a
	Penalty   float64      `json:"penalty"`
	Pooled    bool         `json:"pooled,omitzero"` // the relation is a pooled remainder
}

// Paths returns the q.K least-weight paths that keep the rules of q: Kang's
// equation 5, solved exactly. Where there is no path the list is empty, not nil.
//
// Among paths of equal cost the one with fewer steps comes first. After that,
// the first step in which they differ decides: by the code that it leads to,
// then by the name of its relation, then forward before backward.
//
// The error is a [*QueryError], [ErrBudget] or that of ctx.
func (o *Ontology) Paths(ctx context.Context, from, to ID, q Query) ([]Path, error) {
	routes, err := o.routes(ctx, only(from), only(to), q)
	if err != nil {
		return nil, err
	}
	paths := make([]Path, len(routes))
	for i, route := range routes {
		paths[i] = o.describe(from, route.steps, q)
	}
	return paths, nil
}

func (o *Ontology) routes(ctx context.Context, from, to []terminal, q Query) ([]route, error) {
	r, err := o.compile(q)
	if err != nil || len(from) == 0 || len(to) == 0 {
		return nil, err
	}
	s := r.begin(ctx)
	defer s.end()
	return s.rank(from, to, q.K)
}

func (o *Ontology) describe(from ID, arcs []arc, q Query) Path {
	p := Path{Steps: make([]Step, len(arcs))}
	if q.Score == Product {
		p.Cost = 1
	}
	for i, a := range arcs {
		t, e := o.types[a.kind], Edge{Penalty: q.IsAWeight}
		switch a.way {
		case forward:
			e, _ = o.Edge(from, t, a.node)
		case backward:
			e, _ = o.Edge(a.node, t, from)
		}
		direction := [...]Direction{forward: Forward, backward: Backward, up: Up, down: Down}[a.way]
		p.Steps[i] = Step{o.codes[from], o.codes[a.node], t, direction, e.Count, e.MI, e.Penalty, e.Pooled}
		if q.Score == Product {
			p.Cost = min(p.Cost*e.Penalty, math.MaxFloat64) // JSON has no infinity
		} else {
			p.Cost += e.Penalty
		}
		from = a.node
	}
	return p
}
