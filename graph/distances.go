package graph

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

// Distances is a table of the costs of least-weight paths under one query. It
// fills itself as it is asked, within 64 MB, and is safe for concurrent use.
//
// Pairs are searched singly, and the recent ones are kept. Up to 4,096 concepts, a
// row that is often asked for is filled whole, by one search. In a larger ontology few
// of a row's cells are ever read.
type Distances struct {
	rules
	key   func() uint64
	rows  []atomic.Pointer[[]float32] // NaN where the row's sweep left a cell to a search of its own
	asked []atomic.Int32              // by row: how often, before it was filled
	pairs []pairSlot
}

const (
	maxRowConcepts = 4096
	// pairsInASweep is about how many pairs can be searched in the time that a row takes. Waiting for
	// that many keeps the first answers quick after an edit, which leaves no stored row valid.
	pairsInASweep = 128
	// The numbers of pairs that are kept, beside rows and without them.
	fewPairs, manyPairs = 1 << 14, 1 << 20
)

type pairSlot struct {
	sync.Mutex
	from, to ID // equal while the slot is empty
	cost     float32
}

// Distances returns an empty table for q, whose K it ignores. Keep the table
// and share it. The error is a [*QueryError].
func (o *Ontology) Distances(q Query) (*Distances, error) {
	r, err := o.compile(q)
	if err != nil {
		return nil, err
	}
	if o.Len() > maxRowConcepts {
		return &Distances{rules: r, pairs: make([]pairSlot, manyPairs)}, nil
	}
	return &Distances{
		rules: r, key: sync.OnceValue(func() uint64 { return o.pathKey(q) }),
		rows: make([]atomic.Pointer[[]float32], o.Len()), asked: make([]atomic.Int32, o.Len()), pairs: make([]pairSlot, fewPairs),
	}, nil
}

// Cost returns the cost of the first of [Ontology.Paths], or +Inf if that finds
// none within the query's budget.
func (d *Distances) Cost(from, to ID) float32 {
	if d.rows == nil {
		return d.cachedPair(from, to)
	}
	row := d.rows[from].Load()
	if row == nil {
		if d.asked[from].Add(1) <= pairsInASweep {
			return d.cachedPair(from, to)
		}
		row = d.fill(from)
	}
	if cost := (*row)[to]; !math.IsNaN(float64(cost)) {
		return cost
	}
	return d.cachedPair(from, to)
}

func (d *Distances) fill(from ID) *[]float32 {
	row := new(d.searchRow(from))
	d.rows[from].Store(row)
	return row
}

func (d *Distances) cachedPair(from, to ID) float32 {
	if from == to {
		return d.cost(0)
	}
	const golden = 0x9e3779b97f4a7c15 // Fibonacci hashing
	slot := &d.pairs[(uint64(from)<<32|uint64(to))*golden>>32%uint64(len(d.pairs))]
	slot.Lock()
	defer slot.Unlock()
	if slot.from != from || slot.to != to {
		slot.from, slot.to, slot.cost = from, to, d.searchPair(from, to)
	}
	return slot.cost
}

func (d *Distances) searchPair(from, to ID) float32 {
	s := d.begin(context.Background())
	defer s.end()
	routes, err := s.rank(only(from), only(to), 1)
	if err != nil || len(routes) == 0 {
		return d.cost(inf)
	}
	return d.cost(routes[0].cost)
}

func (d *Distances) searchRow(from ID) []float32 {
	s := d.begin(context.Background())
	defer s.end()
	err := s.sweep(from)

	row := make([]float32, d.o.Len())
	for to := range ID(len(row)) {
		if weight, ok := s.swept(to); ok && err == nil {
			row[to] = d.cost(weight)
		} else {
			row[to] = float32(math.NaN())
		}
	}
	if d.preferDirect {
		direct := s.stepsFrom(from)
		slices.SortFunc(direct, func(a, b arc) int { return cmp.Compare(b.weight, a.weight) })
		for _, a := range direct { // the lightest is stored last
			row[a.node] = d.cost(a.weight)
		}
	}
	row[from] = d.cost(0)
	return row
}

// cost turns a sum of weights back into a score.
func (d *Distances) cost(weight float64) float32 {
	if d.score == Product {
		return float32(math.Exp2(weight))
	}
	return float32(weight)
}

// Rows are the filled rows of a [Distances], as flat arrays that can be stored.
type Rows struct {
	Key   uint64 // stands for the query, and for all of the ontology that bears on a cost
	From  []ID
	Costs []float32 // a row for each of From
}

// Rows fills and returns the rows that have been asked for, or adopted.
func (d *Distances) Rows() (filled Rows) {
	for from := range d.rows {
		row := d.rows[from].Load()
		if row == nil && d.asked[from].Load() > 0 {
			row = d.fill(ID(from))
		}
		if row != nil {
			filled = Rows{d.key(), append(filled.From, ID(from)), append(filled.Costs, *row...)}
		}
	}
	return filled
}

// Adopt takes over rows that another table filled, if that had the same query, hierarchy
// and relations. It shares their memory, which must not change.
func (d *Distances) Adopt(filled *Rows) {
	if d.rows == nil || filled.Key != d.key() {
		return
	}
	for i, from := range filled.From {
		d.rows[from].CompareAndSwap(nil, new(filled.Costs[i*len(d.rows):][:len(d.rows)]))
	}
}

// pathKey hashes a query with the steps that a path may take.
func (o *Ontology) pathKey(q Query) uint64 {
	hash, steps := xxhash.New(), fmt.Append(nil, q, o.types)
	for id := range ID(o.Len()) {
		steps = binary.AppendUvarint(binary.AppendUvarint(steps, uint64(len(o.Parents(id)))), uint64(len(o.links.of(id))))
		for _, parent := range o.Parents(id) {
			steps = binary.LittleEndian.AppendUint32(steps, uint32(parent))
		}
		for _, l := range o.links.of(id) {
			steps = binary.LittleEndian.AppendUint64(steps, uint64(l.to)<<32|uint64(l.kind))
			steps = binary.LittleEndian.AppendUint64(steps, math.Float64bits(o.penalty(l.mi)))
		}
		_, _ = hash.Write(steps) // it never fails
		steps = steps[:0]
	}
	return hash.Sum64()
}
