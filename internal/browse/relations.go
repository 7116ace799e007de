package browse

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// A Side says which of a concept's relations are meant.
type Side string

// The sides.
const (
	Outgoing  Side = "out"
	Incoming  Side = "in"
	BothSides Side = "both"
)

// An Order sorts relations, the strongest first.
type Order string

// The orders. The penalty falls as MI rises, so those two agree.
const (
	ByPenalty Order = "penalty"
	ByMI      Order = "mi"
	ByCount   Order = "count"
)

// A RelationQuery chooses among a concept's relations. The zero value takes
// all but the pooled remainders, by penalty.
type RelationQuery struct {
	Side     Side
	Types    []graph.RelationType
	MinCount float64
	Class    graph.Code // the other concept must be this one, or under it
	Pooled   bool       // take pooled remainders too
	Order    Order
	Lang     string
	Window
}

// A Relation is a counted relation, as seen from one of its ends.
type Relation struct {
	Source   wsd.ConceptRef     `json:"source"`
	Type     graph.RelationType `json:"relation"`
	Target   wsd.ConceptRef     `json:"target"`
	Side     Side               `json:"direction" enum:"out,in"`
	Count    float64            `json:"count"`
	MI       float64            `json:"mi"`
	Penalty  float64            `json:"penalty"`
	Pooled   bool               `json:"pooled,omitzero" doc:"It is no relation of its own, but the sum of counts too weak to stand, filed under a broader target."`
	Evidence []graph.WordPair   `json:"evidence,omitempty" doc:"The commonest pairs of words that it was learned from, by language."`
}

// Relations lists a concept's counted relations; for is-a, see [Concept] and
// [Children]. Equals go by penalty, outgoing before incoming, and then by the
// other concept's code and the type.
func Relations(knowledge *kb.KnowledgeBase, code graph.Code, q RelationQuery) (*Page[Relation], error) {
	o := knowledge.Ontology
	id, err := lookup(o, code)
	if err != nil {
		return nil, err
	}
	page, err := newPage[Relation](knowledge, q.Window)
	if err := cmp.Or(err, q.check(o)); err != nil {
		return nil, err
	}
	extend(page, q.edges(o, id), func(e graph.Edge) Relation {
		side := Incoming
		if e.From == id && q.Side != Incoming {
			side = Outgoing
		}
		return relationOf(o, e, side, q.Lang)
	})
	return page, nil
}

func relationOf(o *graph.Ontology, e graph.Edge, side Side, lang string) Relation {
	return Relation{ref(o, e.From, lang), e.Type, ref(o, e.To, lang), side, e.Count, e.MI, e.Penalty, e.Pooled, o.Evidence(e).Pairs()}
}

// CountTypes gives how many of a concept's relations a query would list, if it
// named one type.
func CountTypes(knowledge *kb.KnowledgeBase, code graph.Code, q RelationQuery) (map[graph.RelationType]int, error) {
	o := knowledge.Ontology
	id, err := lookup(o, code)
	if err := cmp.Or(err, q.check(o)); err != nil {
		return nil, err
	}
	q.Types = nil
	return q.countTypes(o, id), nil
}

func (q RelationQuery) countTypes(o *graph.Ontology, id graph.ID) map[graph.RelationType]int {
	counts := map[graph.RelationType]int{}
	for _, e := range q.edges(o, id) {
		counts[e.Type]++
	}
	return counts
}

func (q RelationQuery) check(o *graph.Ontology) error {
	switch _, known := o.Lookup(q.Class); {
	case q.Class != "" && !known:
		return notFound("class", "no concept has this code")
	case !(q.MinCount >= 0):
		return invalid("min_count", "it must be 0 or more")
	case !slices.Contains([]Side{"", Outgoing, Incoming, BothSides}, q.Side):
		return invalid("direction", "it must be %s, %s or %s", Outgoing, Incoming, BothSides)
	case !slices.Contains([]Order{"", ByPenalty, ByMI, ByCount}, q.Order):
		return invalid("sort", "it must be %s, %s or %s", ByPenalty, ByMI, ByCount)
	case slices.Contains(q.Types, graph.IsA):
		return invalid("relations", "is-a links are listed as a concept's parents and children")
	}
	return checkTypes(o, q.Types)
}

func (q RelationQuery) edges(o *graph.Ontology, id graph.ID) (edges []graph.Edge) {
	switch q.Side {
	case Outgoing:
		edges = o.Out(id)
	case Incoming:
		edges = o.In(id)
	default: // a relation with itself is in both lists
		edges = append(o.Out(id), slices.DeleteFunc(o.In(id), func(e graph.Edge) bool { return e.From == id })...)
	}
	types := slices.Compact(slices.Sorted(slices.Values(q.Types)))
	class, hasClass := o.Lookup(q.Class)
	edges = slices.DeleteFunc(edges, func(e graph.Edge) bool {
		other := e.To
		if other == id {
			other = e.From
		}
		return e.Pooled && !q.Pooled || e.Count < q.MinCount || hasClass && !o.Under(other, class) || len(types) > 0 && !slices.Contains(types, e.Type)
	})
	slices.SortStableFunc(edges, func(a, b graph.Edge) int {
		if q.Order == ByCount && a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return cmp.Compare(a.Penalty, b.Penalty)
	})
	return edges
}
