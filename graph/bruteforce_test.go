package graph

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

// bruteForce lists, by target, every loop-free path that keeps the rules.
func bruteForce(o *Ontology, from ID, q Query) map[Code][]Path {
	found := map[Code][]Path{}
	var walk func(at ID, p Path)
	walk = func(at ID, p Path) {
		found[o.Code(at)] = append(found[o.Code(at)], p)
		for _, step := range allSteps(o, at, q) {
			next := Path{p.Cost + step.Penalty, append(slices.Clone(p.Steps), step)}
			if q.Score == Product {
				next.Cost = p.Cost * step.Penalty
			}
			loops := slices.ContainsFunc(next.Steps, func(s Step) bool { return s.From == step.To })
			if !loops && keepsRules(next.Steps, q) {
				walk(o.id(step.To), next)
			}
		}
	}
	walk(from, Path{map[Score]float64{Sum: 0, Product: 1}[q.Score], []Step{}})
	for _, paths := range found {
		slices.SortFunc(paths, func(a, b Path) int {
			return comparePaths(WeightedPath{Path: a}, WeightedPath{Path: b}, q, func(WeightedPath) []float64 { return nil })
		})
	}
	return found
}

func allSteps(o *Ontology, at ID, q Query) (steps []Step) {
	for _, id := range o.Parents(at) {
		steps = append(steps, Step{o.Code(at), o.Code(id), IsA, Up, 0, 0, q.IsAWeight, false})
	}
	for _, id := range o.Children(at) {
		steps = append(steps, Step{o.Code(at), o.Code(id), IsA, Down, 0, 0, q.IsAWeight, false})
	}
	for e := range o.Edges() {
		if e.From == at {
			steps = append(steps, Step{o.Code(at), o.Code(e.To), e.Type, Forward, e.Count, e.MI, e.Penalty, e.Pooled})
		}
		if e.To == at && q.Direction == Both {
			steps = append(steps, Step{o.Code(at), o.Code(e.From), e.Type, Backward, e.Count, e.MI, e.Penalty, e.Pooled})
		}
	}
	return steps
}

func keepsRules(steps []Step, q Query) bool {
	within := func(n, limit int) bool { return limit == Unlimited || n <= limit }
	uses := map[RelationType]int{}
	var slopes []Direction
	for _, s := range steps {
		if len(q.Relations) > 0 && !slices.Contains(q.Relations, s.Relation) {
			return false
		}
		if s.Relation == IsA {
			slopes = append(slopes, s.Direction)
		} else if uses[s.Relation]++; !within(uses[s.Relation], q.MaxRepeat) {
			return false
		}
	}
	return within(len(steps), q.MaxHops) && within(len(slices.Compact(slopes))-1, q.MaxTurns)
}

// comparePaths is the documented order, in integers. Ends gives the penalties of a path's ends.
func comparePaths(a, b WeightedPath, q Query, ends func(WeightedPath) []float64) int {
	rounded := func(p WeightedPath) (sum int64) {
		terms := ends(p)
		for _, s := range p.Steps {
			if q.Score == Product {
				s.Penalty = math.Log2(s.Penalty)
			}
			terms = append(terms, s.Penalty)
		}
		for _, term := range terms {
			sum += int64(math.Round(term * (1 << 32)))
		}
		return sum
	}
	if q.PreferDirect && (len(a.Steps) <= 1) != (len(b.Steps) <= 1) {
		return len(a.Steps) - len(b.Steps)
	}
	return cmp.Or(cmp.Compare(rounded(a), rounded(b)), len(a.Steps)-len(b.Steps), cmp.Compare(a.From, b.From),
		slices.CompareFunc(a.Steps, b.Steps, func(s, t Step) int {
			forwardFirst := cmp.Compare(t.Direction, s.Direction)
			return cmp.Or(cmp.Compare(s.To, t.To), cmp.Compare(s.Relation, t.Relation), forwardFirst)
		}))
}

func TestPathsAndDistancesEqualBruteForce(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		o := drawOntology(t)
		for range 8 {
			q, from := drawQuery(t), ID(rapid.IntRange(0, o.Len()-1).Draw(t, "from"))
			table, all := must.Get(o.Distances(q)), bruteForce(o, from, q)
			if rapid.Bool().Draw(t, "by a whole row") {
				table.fill(from)
			}
			for to := range ID(o.Len()) {
				want := all[o.Code(to)]
				want = append([]Path{}, want[:min(q.K, len(want))]...)
				if got := must.Get(o.Paths(t.Context(), from, to, q)); !reflect.DeepEqual(got, want) {
					t.Fatalf("%d to %d under %+v:\n got %v\nwant %v", from, to, q, got, want)
				}
				if got := float64(table.Cost(from, to)); !near(got, firstCost(want), 1e-6) {
					t.Fatalf("Cost(%d, %d) under %+v = %v, want %v", from, to, q, got, firstCost(want))
				}
			}
		}
	})
}

func TestAdoptedRowsNeverChangeACost(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		o, q := drawOntology(t), drawQuery(t)
		fill := func(o *Ontology, q Query, adopted Rows) (*Distances, []float32) {
			table, costs := must.Get(o.Distances(q)), []float32{}
			table.Adopt(&adopted)
			for i := range ID(o.Len() * o.Len()) {
				costs = append(costs, table.Cost(i/ID(o.Len()), i%ID(o.Len())))
			}
			return table, costs
		}
		same, want := fill(o, q, Rows{})
		otherQuery, _ := fill(o, drawQuery(t), Rows{})
		otherOntology, _ := fill(drawOntology(t), q, Rows{})
		for _, from := range []*Distances{same, otherQuery, otherOntology} {
			if _, got := fill(o, q, from.Rows()); !slices.Equal(got, want) {
				t.Fatalf("costs are %v, want %v", got, want)
			}
		}
		fresh := must.Get(o.Distances(q))
		if fresh.Adopt(new(same.Rows())); len(fresh.Rows().From) != o.Len() {
			t.Fatal("the rows of the same ontology and query were not adopted")
		}
	})
}

func TestARowIsFilledOnlyOnceItIsOftenAskedFor(t *testing.T) {
	table := must.Get(synthetic(400, 1200).Distances(DefaultQuery()))
	for to := range ID(pairsInASweep + 1) {
		if table.rows[0].Load() != nil {
			t.Fatalf("the row was filled for %d costs", to)
		}
		table.Cost(0, to)
	}
	if table.rows[0].Load() == nil {
		t.Fatal("the row was never filled")
	}
}

func firstCost(paths []Path) float64 {
	if len(paths) == 0 {
		return inf
	}
	return paths[0].Cost
}

// Brute force cannot reach graphs on which the two-ended search prunes much.
// A row of Distances is searched from one end only, so each checks the other.
func TestPathsAgreeWithRowsOnLargerGraphs(t *testing.T) {
	graphs := []*Ontology{synthetic(110, 4000), synthetic(400, 1200)}
	testkit.Property(t, func(t *rapid.T) {
		o, q := rapid.SampledFrom(graphs).Draw(t, "graph"), drawQuery(t)
		q.Relations = slices.DeleteFunc(q.Relations, func(r RelationType) bool { return r == "likes" })
		q.K = 1
		table, from := must.Get(o.Distances(q)), ID(rapid.IntRange(0, o.Len()-1).Draw(t, "from"))
		table.fill(from)
		for to := ID(0); int(to) < o.Len(); to += 3 {
			paths := must.Get(o.Paths(t.Context(), from, to, q))
			if got := float64(table.Cost(from, to)); !near(got, firstCost(paths), 1e-6) {
				t.Fatalf("Cost(%d, %d) = %v, but Paths gives %v", from, to, got, paths)
			}
			if len(paths) > 0 && !keepsRules(paths[0].Steps, q) {
				t.Fatalf("%s breaks %+v", show(paths[0]), q)
			}
		}
	})
}
