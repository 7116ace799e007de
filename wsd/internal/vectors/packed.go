package vectors

import (
	"math"

	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A Packed is the direction of a vector, at eight bits a dimension.
type Packed struct {
	Cells [Dim]int8
	Sum   int32   // of the cells
	Scale float32 // from cells to a vector of length 1; 0 for the zero vector
}

var ones = func() (cells [Dim]int8) {
	for d := range cells {
		cells[d] = 1
	}
	return cells
}()

// Set makes p the direction of v.
func (p *Packed) Set(v *Vector) {
	p.Scale = v.round(&p.Cells, math.MaxInt8)
	p.Sum = simd.Dot(p.Cells[:], ones[:])
}

// round fills cells with whole numbers within ±largest, and gives their scale.
func (v *Vector) round(cells *[Dim]int8, largest float32) (scale float32) {
	step := simd.Round(cells[:], v[:], largest)
	if step == 0 {
		return 0
	}
	return step / f32.Sqrt(v.Dot(v))
}

// AddPacked adds weight times p to v.
func (v *Vector) AddPacked(weight float32, p *Packed) {
	simd.AddScaled(v[:], weight*p.Scale, p.Cells[:])
}

// Cosine compares two directions; it is 0 if either vector is zero.
func (p *Packed) Cosine(q *Packed) float32 {
	return float32(simd.Dot(p.Cells[:], q.Cells[:])) * p.Scale * q.Scale
}

// A Compact is the direction of a vector, at four bits a dimension. Its cosines are off
// by about 0.01. It is for the vectors that a model has hundreds of thousands of.
type Compact struct {
	Nibbles [Dim / 2]uint8 // as [simd.DotNibbles] takes them
	Scale   float32
}

// nibbleZero is the nibble that stands for 0.
const nibbleZero = 8

// Compact rounds the direction of v.
func (v *Vector) Compact() (c Compact) {
	var cells [Dim]int8
	c.Scale = v.round(&cells, nibbleZero-1)
	for i := range c.Nibbles {
		c.Nibbles[i] = uint8(cells[i]+nibbleZero) | uint8(cells[i+Dim/2]+nibbleZero)<<4
	}
	return c
}

// Cosine compares two directions; it is 0 if either vector is zero.
func (c *Compact) Cosine(p *Packed) float32 {
	return float32(simd.DotNibbles(p.Cells[:], c.Nibbles[:])-nibbleZero*p.Sum) * c.Scale * p.Scale
}
