// Package rank turns the signals of a few candidates into the probability that
// each is the right one.
//
// A candidate's score is a weighted sum of its signals, plus one hidden layer
// that sees them beside each signal's best value among the candidates. Training
// maximises the softmax likelihood of the right candidates, so the
// probabilities are calibrated.
package rank

import (
	"math"
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// units is the width of the hidden layer.
const units = 32

var kernels gonum.Implementation

// A layer holds one number for each hidden unit.
type layer [units]float32

func (l *layer) add(weight float32, other *layer) {
	if weight != 0 {
		kernels.Saxpy(units, weight, other[:], 1, l[:], 1)
	}
}

// combine sets l to a weighted sum of layers, if there are any.
func (l *layer) combine(weights []float32, layers []layer) {
	if len(layers) > 0 {
		simd.Combine(l[:], weights, unsafe.Slice(&layers[0][0], units*len(layers)), units)
	}
}

// A Ranker holds the weights. With Linear alone, it is a log-linear model.
type Ranker struct {
	Linear       []float32 // by signal
	Own, Best    []layer   // by signal: from the candidate's value, and from the best
	Bias, Output layer
}

// Score fills scores, which has a place for each candidate, from signals,
// which has a row for each. [Softmax] turns them into probabilities.
func (r *Ranker) Score(scores, signals []float32) {
	var common, hidden *layer
	if len(r.Own) > 0 {
		common, hidden = r.commonInput(signals), new(layer)
	}
	for i := range scores {
		scores[i] = r.score(r.row(signals, i), common, hidden)
	}
}

// Contributions tells, for each signal, how much lower one candidate's score
// would be with its rival's value of that signal.
func (r *Ranker) Contributions(signals []float32, candidate, rival int) []float32 {
	common := r.commonInput(signals)
	score := func(row []float32) float32 { return r.score(row, common, new(layer)) }
	own := r.row(signals, candidate)
	shares := make([]float32, len(own))
	for s := range shares {
		swapped := slices.Clone(own)
		swapped[s] = r.row(signals, rival)[s]
		shares[s] = score(own) - score(swapped)
	}
	return shares
}

func (r *Ranker) row(signals []float32, i int) []float32 {
	return signals[i*len(r.Linear):][:len(r.Linear)]
}

// best is the highest value of signal s among the candidates.
func (r *Ranker) best(signals []float32, s int) float32 {
	top := signals[s]
	for i := s; i < len(signals); i += len(r.Linear) {
		if signals[i] > top {
			top = signals[i]
		}
	}
	return top
}

// commonInput is the part of the hidden layer's input that all candidates share.
func (r *Ranker) commonInput(signals []float32) *layer {
	common, best := new(layer), make([]float32, len(r.Best))
	for s := range best {
		best[s] = r.best(signals, s)
	}
	common.combine(best, r.Best)
	common.add(1, &r.Bias)
	return common
}

// score leaves the units' activations in hidden.
func (r *Ranker) score(row []float32, common, hidden *layer) float32 {
	linear := dot(row, r.Linear)
	if len(r.Own) == 0 {
		return linear
	}
	hidden.combine(row, r.Own)
	for u, x := range hidden {
		hidden[u] = max(x+common[u], 0)
	}
	return linear + dot(hidden[:], r.Output[:])
}

// dot is the inner product. That of gonum adds in an order that depends on where
// the numbers lie in memory, so a score would differ from one call to the next.
func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float32) {
	top, sum := slices.Max(scores), float32(0)
	for i, s := range scores {
		scores[i] = float32(math.Exp(float64(max(s-top, -30)))) // never so small as to be denormal
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
