// Package vectors learns word vectors from text, and compares them quickly.
package vectors

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// Dim is the number of dimensions.
const Dim = 256

// A Vector is a direction in the space of meanings.
type Vector [Dim]float32

var kernels gonum.Implementation

// Add adds weight times w to v.
func (v *Vector) Add(weight float32, w *Vector) { kernels.Saxpy(Dim, weight, w[:], 1, v[:], 1) }

// Dot is the inner product.
func (v *Vector) Dot(w *Vector) float32 { return kernels.Sdot(Dim, v[:], 1, w[:], 1) }

// Normalise scales v to length 1, and reports false if it has none.
func (v *Vector) Normalise() bool {
	square := v.Dot(v)
	if square > 0 {
		kernels.Sscal(Dim, float32(1/math.Sqrt(float64(square))), v[:], 1)
	}
	return square > 0
}
