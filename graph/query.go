package graph

import (
	"fmt"
	"math"
)

// A Score says how the penalties of a path's steps make its cost.
type Score string

// The scores of Kang's equation 5.
const (
	Sum     Score = "sum"     // Score⁺: 0 from a concept to itself
	Product Score = "product" // Score*: 1 from a concept to itself
)

// A Direction says which way a step goes, or which ways a query allows.
type Direction string

// A query is Forward or Both. A step is Forward, Backward, Up or Down.
const (
	Forward  Direction = "forward"  // from a relation's source to its target
	Backward Direction = "backward" // from its target to its source
	Both     Direction = "both"     // either of those
	Up       Direction = "up"       // along is-a, to a parent
	Down     Direction = "down"     // along is-a, to a child
)

// Limits and defaults of a [Query].
const (
	MaxK         = 100  // the largest K
	MaxHops      = 32   // the largest MaxHops, short of lifting that cap
	MaxIsAWeight = 1000 // the largest IsAWeight
	Unlimited    = -1   // lifts MaxRepeat, MaxTurns, MaxHops or Budget

	DefaultIsAWeight = 4
	DefaultBudget    = 200_000_000
)

// A Query holds the rules that a path must keep. Start from [DefaultQuery].
type Query struct {
	Score     Score   `json:"score"`
	IsAWeight float64 `json:"isa_weight"` // the penalty of an is-a step, at least 1
	MaxRepeat int     `json:"max_repeat"` // uses of any one type, is-a aside
	MaxTurns  int     `json:"max_turns"`  // changes between up and down among the is-a steps
	MaxHops   int     `json:"max_hops"`   // steps in all

	// PreferDirect puts paths of one step before all others, however light.
	PreferDirect bool `json:"prefer_direct"`

	// Relations lists the types allowed, of which is-a is one. Empty allows all.
	Relations []RelationType `json:"relations,omitempty"`
	Direction Direction      `json:"direction"`
	K         int            `json:"k"` // how many paths

	// Budget bounds the work of one call, in steps examined and partial paths compared.
	Budget int `json:"-"`
}

// DefaultQuery returns the default of every parameter.
func DefaultQuery() Query {
	return Query{
		Score: Sum, IsAWeight: DefaultIsAWeight, MaxRepeat: 2, MaxTurns: 1, MaxHops: 5,
		Direction: Forward, K: 1, Budget: DefaultBudget,
	}
}

// Uncapped returns q with its three caps lifted: a plain shortest-path query.
func (q Query) Uncapped() Query {
	q.MaxRepeat, q.MaxTurns, q.MaxHops = Unlimited, Unlimited, Unlimited
	return q
}

// Validate returns a [*QueryError] for the first parameter that is out of range.
// Relations is checked when the query is run, against the ontology's own types.
func (q Query) Validate() error {
	refuse := func(parameter string, got any, want string, limits ...any) error {
		return &QueryError{parameter, fmt.Sprintf("must be %s, not %#v", fmt.Sprintf(want, limits...), got)}
	}
	switch {
	case q.Score != Sum && q.Score != Product:
		return refuse("score", q.Score, "%q or %q", Sum, Product)
	case !(q.IsAWeight >= 1 && q.IsAWeight <= MaxIsAWeight):
		return refuse("isa_weight", q.IsAWeight, "from 1 to %d", MaxIsAWeight)
	case q.MaxRepeat < Unlimited:
		return refuse("max_repeat", q.MaxRepeat, "0 or more, or %d for no cap", Unlimited)
	case q.MaxTurns < Unlimited:
		return refuse("max_turns", q.MaxTurns, "0 or more, or %d for no cap", Unlimited)
	case q.MaxHops != Unlimited && (q.MaxHops < 1 || q.MaxHops > MaxHops):
		return refuse("max_hops", q.MaxHops, "from 1 to %d, or %d for no cap", MaxHops, Unlimited)
	case q.Direction != Forward && q.Direction != Both:
		return refuse("direction", q.Direction, "%q or %q", Forward, Both)
	case q.K < 1 || q.K > MaxK:
		return refuse("k", q.K, "from 1 to %d", MaxK)
	case q.Budget != Unlimited && q.Budget < 1:
		return refuse("budget", q.Budget, "1 or more, or %d for no limit", Unlimited)
	}
	return nil
}

// rules is a valid query in the terms of one ontology.
type rules struct {
	*network
	ahead, behind *fan // the steps out of a concept, and into it
	isa           kind
	isaWeight     float64
	banned        []bool // by kind; nil allows all

	maxRepeat, maxTurns, maxHops int32
	budget                       int
	preferDirect                 bool
}

// noCap stands for a lifted cap in rules.
const noCap = math.MaxInt32

func (o *Ontology) compile(q Query) (rules, error) {
	if err := q.Validate(); err != nil {
		return rules{}, err
	}
	r := rules{
		network:   o.networks[0](),
		maxRepeat: capOf(q.MaxRepeat), maxTurns: capOf(q.MaxTurns), maxHops: capOf(q.MaxHops),
		budget: q.Budget, preferDirect: q.PreferDirect,
	}
	if q.Budget == Unlimited {
		r.budget = math.MaxInt
	}
	if q.Score == Product {
		r.network = o.networks[1]()
	}
	r.ahead, r.behind = &r.out, &r.in
	if q.Direction == Both {
		r.ahead, r.behind = &r.both, &r.both
	}
	r.isa, _ = o.kindOf(IsA)
	r.isaWeight = q.Score.weight(q.IsAWeight)
	return r, r.allow(q.Relations)
}

func capOf(n int) int32 {
	if n == Unlimited {
		return noCap
	}
	return int32(min(n, noCap))
}

func (r *rules) allow(types []RelationType) error {
	if len(types) == 0 && r.maxRepeat > 0 {
		return nil
	}
	r.banned = make([]bool, len(r.o.types))
	for k := range r.banned {
		r.banned[k] = len(types) > 0 || kind(k) != r.isa
	}
	for _, t := range types {
		k, ok := r.o.kindOf(t)
		if !ok {
			return &QueryError{"relations", fmt.Sprintf("unknown relation type %q", t)}
		}
		r.banned[k] = r.maxRepeat == 0 && k != r.isa
	}
	return nil
}

func (r *rules) allows(k kind) bool { return r.banned == nil || !r.banned[k] }
