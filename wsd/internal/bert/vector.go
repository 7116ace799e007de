package bert

import (
	"math"

	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A Vector has a byte for each dimension.
type Vector struct {
	Cells []int8
	Scale float32 // what 1 in a cell stands for
}

// Pack rounds x.
func Pack(x []float32) Vector {
	cells := make([]int8, len(x))
	return Vector{cells, simd.Round(cells, x, math.MaxInt8)}
}

// AddTo adds weight times v to sum.
func (v Vector) AddTo(sum []float32, weight float32) {
	if v.Scale == 0 {
		return
	}
	simd.AddScaled(sum[:len(v.Cells)], weight*v.Scale, v.Cells)
}

// Dot is the inner product. The zero Vector gives 0 with any other.
func (v Vector) Dot(w Vector) float32 {
	if v.Scale == 0 || w.Scale == 0 {
		return 0
	}
	return float32(simd.Dot(v.Cells, w.Cells)) * v.Scale * w.Scale
}

// Unit gives the vector of length 1 in v's direction, if it has one.
func (v Vector) Unit() Vector {
	if v.Scale != 0 {
		v.Scale = float32(1 / math.Sqrt(float64(simd.Dot(v.Cells, v.Cells))))
	}
	return v
}

// Vectors is a list of vectors of one width, in a form that can be stored.
type Vectors struct {
	Cells  []int8
	Scales []float32
}

// Add appends a vector and gives its number.
func (l *Vectors) Add(v Vector) int32 {
	l.Cells, l.Scales = append(l.Cells, v.Cells...), append(l.Scales, v.Scale)
	return int32(len(l.Scales) - 1)
}

// At gives vector i.
func (l *Vectors) At(i int32) Vector {
	return Vector{simd.Part(l.Cells, int(i), len(l.Scales)), l.Scales[i]}
}
