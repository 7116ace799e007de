package editing

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/lists"
)

// movedPenalties gives the first of the penalties that differ, and counts them all.
func movedPenalties(before, after *graph.Ontology) (first []PenaltyChange, all int) {
	first = []PenaltyChange{}
	if before == after {
		return first, 0
	}
	shift := func(c PenaltyChange) float64 {
		if c.Before == 0 || c.After == 0 {
			return math.Inf(1)
		}
		return math.Abs(c.After - c.Before)
	}
	consider := func(o *graph.Ontology, e graph.Edge, was, is float64) {
		c := PenaltyChange{o.Code(e.From), e.Type, o.Code(e.To), was, is}
		if shift(c) < visible {
			return
		}
		all++
		place := len(first)
		for place > 0 && shift(first[place-1]) < shift(c) {
			place--
		}
		if place < maxPenalties {
			first = slices.Insert(first[:min(len(first), maxPenalties-1)], place, c)
		}
	}
	inBefore, inAfter := penaltiesIn(before, after), penaltiesIn(after, before)
	for e := range after.Edges() {
		consider(after, e, inBefore(e), e.Penalty)
	}
	for e := range before.Edges() {
		if inAfter(e) == 0 {
			consider(before, e, e.Penalty, 0)
		}
	}
	return first, all
}

// penaltiesIn gives a function from an edge of other to its penalty in o, or 0.
func penaltiesIn(o, other *graph.Ontology) func(graph.Edge) float64 {
	ids := make([]graph.ID, other.Len())
	for id := range graph.ID(len(ids)) {
		ids[id], _ = o.Lookup(other.Code(id))
	}
	return func(e graph.Edge) float64 {
		if ids[e.From] < 0 || ids[e.To] < 0 {
			return 0
		}
		same, _ := o.Edge(ids[e.From], e.Type, ids[e.To])
		return same.Penalty
	}
}

// pairsOf gives the first pairs of concepts that the edits join or part.
func pairsOf(changes []Change) (pairs []Pair) {
	for _, c := range changes {
		if e := &c.Edit; e.Source != "" {
			pairs = append(pairs, Pair{e.Source, e.Target})
		} else if e.Op == edit.Move {
			for _, parent := range e.Parents {
				pairs = append(pairs, Pair{e.Concept, parent})
			}
		}
	}
	return pairs[:min(len(pairs), maxPairs)]
}

func movedPaths(ctx context.Context, before, after *graph.Ontology, pairs []Pair) ([]PathChange, error) {
	changes := []PathChange{}
	for _, pair := range lists.Unique(pairs) {
		was, errBefore := lightest(ctx, before, pair)
		is, errAfter := lightest(ctx, after, pair)
		if err := cmp.Or(errBefore, errAfter); errors.Is(err, graph.ErrBudget) { // nothing is known of this pair
			continue
		} else if err != nil {
			return nil, err
		}
		if !samePath(was, is) {
			changes = append(changes, PathChange{pair, was, is})
		}
	}
	return changes, nil
}

func lightest(ctx context.Context, o *graph.Ontology, pair Pair) (*graph.Path, error) {
	from, hasFrom := o.Lookup(pair.From)
	to, hasTo := o.Lookup(pair.To)
	if !hasFrom || !hasTo {
		return nil, nil
	}
	paths, err := o.Paths(ctx, from, to, graph.DefaultQuery())
	if len(paths) == 0 {
		return nil, err
	}
	return &paths[0], nil
}

func samePath(a, b *graph.Path) bool {
	if a == nil || b == nil {
		return a == b
	}
	return math.Abs(a.Cost-b.Cost) < visible && slices.EqualFunc(a.Steps, b.Steps, func(x, y graph.Step) bool { return x.To == y.To && x.Relation == y.Relation })
}
