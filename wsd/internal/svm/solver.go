package svm

import (
	"math"

	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// A solver separates two classes by sequential minimal optimisation of the dual:
//
//	minimise ‖w‖²/2, where w = Σ yᵢαᵢxᵢ, 0 ≤ αᵢ ≤ 1, and each class's αᵢ add up to νl/2
//
// Each step moves weight between two rows of one class, chosen by the
// second-order rule of Fan, Chen and Lin (2005).
//
// Products are converted to float64 before they are added. That forbids fused
// multiply-add, so that every architecture trains the same model.
type solver struct {
	*gram
	sides [2]side
}

// A side is one class of the pair.
type side struct {
	first    int // its first row
	alpha    []float64
	gradient []float64 // yᵢ w·xᵢ

	low      int     // the row of least gradient whose α can rise
	min, max float64 // that gradient, and the greatest of a row whose α can fall
}

const (
	// relaxedTolerance is LIBSVM's default, which suits α of the order of 1.
	relaxedTolerance = 1e-3
	// maxStepsPerRow ends a search that converges too slowly to be worth finishing.
	maxStepsPerRow = 1000
)

// separate solves for classes a and b. It leaves the rows' coefficients in alpha
// and returns the bias, both scaled to a margin of 1.
func (s *solver) separate(a, b int, nu, tolerance float64) (bias float64) {
	sizeA, sizeB := float64(s.first[a+1]-s.first[a]), float64(s.first[b+1]-s.first[b])
	feasible := min(sizeA, sizeB)
	mass := min(nu*(sizeA+sizeB)/2, feasible)
	for !s.optimise(a, b, mass, tolerance) {
		if mass == feasible {
			clear(s.sides[0].alpha)
			clear(s.sides[1].alpha)
			return (sizeA - sizeB + 0.5) / (sizeA + sizeB)
		}
		mass, tolerance = min(2*max(mass, 1), feasible), relaxedTolerance
	}
	levelA, levelB := s.sides[0].level(), s.sides[1].level()
	margin := (levelA + levelB) / 2
	for _, side := range s.sides {
		for i := range side.alpha {
			side.alpha[i] /= margin
		}
	}
	return (levelB - levelA) / 2 / margin
}

// optimise solves with each class's α adding up to mass. It reports false as
// soon as w is so short that the tolerance cannot tell it from zero.
func (s *solver) optimise(a, b int, mass, tolerance float64) bool {
	s.start(a, b, mass)
	norm := s.sides[0].norm() + s.sides[1].norm()
	for range maxStepsPerRow * (len(s.sides[0].alpha) + len(s.sides[1].alpha)) {
		if norm <= 2*mass*tolerance {
			return false
		}
		own, other := &s.sides[0], &s.sides[1]
		if other.max-other.min > own.max-own.min {
			own, other = other, own
		}
		if own.max-own.min < tolerance {
			break
		}
		norm -= s.step(own, other)
	}
	return true
}

// start puts each class's mass on its first rows.
func (s *solver) start(a, b int, mass float64) {
	for i, class := range [2]int{a, b} {
		side, n := &s.sides[i], s.first[class+1]-s.first[class]
		side.first, side.alpha, side.gradient = s.first[class], seq.Zeroed(side.alpha, n), seq.Zeroed(side.gradient, n)
	}
	nothing := make([]float32, len(s.rows))
	for i := range s.sides {
		own, other := &s.sides[i], &s.sides[1-i]
		for row := 0; float64(row) < mass; row++ {
			own.alpha[row] = min(1, mass-float64(row))
			kernel := s.row(own.first + row)
			own.shift(own.alpha[row], kernel, nothing)
			other.shift(own.alpha[row], nothing, kernel)
		}
	}
}

// step moves weight to own.low from the row that gains most by it, and returns
// the fall in ‖w‖².
func (s *solver) step(own, other *side) float64 {
	i := own.low
	kernel := s.row(own.first + i)
	j, slope, curve := own.partner(kernel, s.diagonal)

	delta := min(1-own.alpha[i], own.alpha[j])
	if curve > 0 {
		delta = min(delta, slope/curve)
	}
	own.alpha[i] += delta
	own.alpha[j] -= delta
	partner := s.row(own.first + j)
	own.shift(delta, kernel, partner)
	other.shift(delta, partner, kernel)
	return float64(delta * (2*slope - float64(delta*curve)))
}

// partner returns the row j with the greatest slope²/curve, where slope is its
// gradient above the least and curve its squared distance from that row.
func (s *side) partner(kernel, diagonal []float32) (j int, slope, curve float64) {
	n := len(s.alpha)
	gradient, kernel, diagonal := s.gradient[:n], kernel[s.first:][:n], diagonal[s.first:][:n]
	least, length, gain := s.min, diagonal[s.low], 0.0
	for t, alpha := range s.alpha {
		rise := gradient[t] - least
		distance := float64(length + diagonal[t] - kernel[t] - kernel[t])
		if rise*rise > gain*distance && alpha > 0 && rise > 0 {
			j, slope, curve, gain = t, rise, distance, rise*rise/(distance+1e-12)
		}
	}
	return j, slope, curve
}

// shift adds delta·(plus − minus) to the gradient and finds its new extremes.
func (s *side) shift(delta float64, plus, minus []float32) {
	n := len(s.gradient)
	alpha, plus, minus := s.alpha[:n], plus[s.first:][:n], minus[s.first:][:n]
	low, least, greatest := 0, math.Inf(1), math.Inf(-1)
	gradient := s.gradient
	for t, g := range gradient {
		g += float64(delta * float64(plus[t]-minus[t]))
		gradient[t] = g
		if g < least && alpha[t] < 1 {
			low, least = t, g
		}
		if g > greatest && alpha[t] > 0 {
			greatest = g
		}
	}
	s.low, s.min, s.max = low, least, greatest
}

// norm returns this side's part of ‖w‖².
func (s *side) norm() (sum float64) {
	for i, alpha := range s.alpha {
		sum += float64(alpha * s.gradient[i])
	}
	return sum
}

// level returns the gradient of the rows on the margin, or if there are none,
// a value between those inside it and those outside.
func (s *side) level() float64 {
	var sum, free float64
	for i, alpha := range s.alpha {
		if alpha > 0 && alpha < 1 {
			sum += s.gradient[i]
			free++
		}
	}
	switch {
	case free > 0:
		return sum / free
	case math.IsInf(s.min, 1):
		return s.max
	}
	return (s.min + s.max) / 2
}
