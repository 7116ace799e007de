package finder

import (
	"math"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// A field computes the probabilities of edges by the forward-backward algorithm.
// A set of edges that do not overlap has a probability in proportion to the
// exponential of their scores' sum. The sums over sets are scaled at each step, so
// they need no logarithms and never overflow.
type field struct {
	// Given that no edge crosses the end of a byte, bare is the probability that none covers
	// the byte, and an edge's share is the probability that it ends there.
	bare, shares []float64
	open         []int     // the edges that have begun and not ended
	uncrossed    []float64 // by place between bytes: the probability that no edge crosses it
}

// infer sets each edge's probability from the scores. The edges are in the order
// of their starts, in a text of n bytes.
func (f *field) infer(edges []edge, n int) {
	f.forward(edges, n)
	f.uncrossed = seq.Zeroed(f.uncrossed, n+1)
	f.uncrossed[n] = 1
	next := len(edges) - 1
	for i := n - 1; i >= 0; i-- {
		f.uncrossed[i] = f.uncrossed[i+1] * f.bare[i]
		for ; next >= 0 && edges[next].Start == i; next-- {
			probability := f.uncrossed[edges[next].End] * f.shares[next]
			edges[next].probability = float32(probability)
			f.uncrossed[i] += probability
		}
	}
}

// forward fills bare and shares.
func (f *field) forward(edges []edge, n int) {
	f.bare, f.shares, f.open = f.bare[:0], f.shares[:0], f.open[:0]
	for i := range n {
		for next := len(f.shares); next < len(edges) && edges[next].Start == i; next++ {
			f.shares, f.open = append(f.shares, math.Exp(edges[next].score)), append(f.open, next)
		}
		ends := func(e int) bool { return edges[e].End == i+1 }
		bare := 1.0
		if slices.ContainsFunc(f.open, ends) {
			total := 1.0
			for _, e := range f.open {
				if ends(e) {
					total += f.shares[e]
				}
			}
			bare = 1 / total
			for _, e := range f.open {
				f.shares[e] *= bare
			}
			f.open = slices.DeleteFunc(f.open, ends)
		}
		f.bare = append(f.bare, bare)
	}
}
