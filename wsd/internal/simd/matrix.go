package simd

import (
	"math"
	"slices"
)

// The product is worked out in tiles, which fill the registers of AVX-512.
const (
	tileRows = 6
	// TileColumns is what both sides of a matrix must be multiples of.
	TileColumns = 64
	// A panel is 16 columns, which hold their weights in turns of four: the
	// bytes that one lane multiplies and adds in one instruction.
	panelColumns, turn = 16, 4
	// largestWeight leaves weights seven bits, so that two products with inputs of
	// eight fit the 16 bits in which AVX2 adds them.
	largestWeight = 63
)

// A Matrix is a linear layer with quantised weights. A column is an output.
type Matrix struct {
	Cells []int8 // in panels
	// These are by column: what 1 in a cell stands for, the sum of the weights, and the bias.
	Scales, Sums, Biases []float32
}

// cellAt gives the place in Cells of a column's weight for one of depth inputs.
func cellAt(column, input, depth int) int {
	return column/panelColumns*panelColumns*depth + input/turn*turn*panelColumns + column%panelColumns*turn + input%turn
}

// Append adds a column for each bias. Weights has those of one column after another.
func (m *Matrix) Append(weights, biases []float32) {
	depth, cells := len(weights)/len(biases), make([]int8, len(weights))
	rounded := make([]int8, depth)
	for c := range biases {
		scale, sum := Round(rounded, weights[c*depth:][:depth], largestWeight), 0
		for i, cell := range rounded {
			cells[cellAt(c, i, depth)] = cell
			sum += int(cell)
		}
		m.Scales, m.Sums = append(m.Scales, scale), append(m.Sums, scale*float32(sum))
	}
	m.Cells, m.Biases = append(m.Cells, cells...), append(m.Biases, biases...)
}

// Part gives the i-th of n equal runs of columns.
func (m *Matrix) Part(i, n int) Matrix {
	return Matrix{Part(m.Cells, i, n), Part(m.Scales, i, n), Part(m.Sums, i, n), Part(m.Biases, i, n)}
}

// Part gives the i-th of n equal runs of a slice.
func Part[T any](all []T, i, n int) []T { return all[i*(len(all)/n):][:len(all)/n] }

// A Multiplier multiplies rows by matrices, and keeps its memory between calls.
type Multiplier struct {
	cells  []uint8
	ranges []float32 // of each row: what 0 stands for, and what 1 adds
}

// Apply gives the layer's outputs for each row of x, in out's memory if they fit.
// Each row is rounded to eight bits by itself, so the others have no bearing on its result.
func (p *Multiplier) Apply(out []float32, m *Matrix, x []float32) []float32 {
	width, depth := len(m.Scales), len(m.Cells)/len(m.Scales)
	rows := len(x) / depth
	padded := rows + rows%2
	out, p.cells, p.ranges = Resize(out, padded*width), Resize(p.cells, padded*depth), Resize(p.ranges, 2*padded)
	for r := range rows {
		row := x[r*depth:][:depth]
		low, high := best.bounds(row)
		step := max((high-low)/math.MaxUint8, 1e-20) // a constant row has no range to divide by
		best.round(p.cells[r*depth:][:depth], row, low, 1/step)
		p.ranges[2*r], p.ranges[2*r+1] = low, step
	}
	for c := 0; c < width; c += TileColumns {
		for r := 0; r < rows; r += tileRows {
			ahead := (TileColumns + r/tileRows%2*TileColumns/2) * depth // each half of the next columns in turn
			best.tile(out[r*width+c:], width, p.cells[r*depth:], p.ranges[2*r:2*min(r+tileRows, padded)], depth, m.Cells[c*depth:], m.Scales[c:], m.Sums[c:], m.Biases[c:], ahead)
		}
	}
	return out[:rows*width]
}

// Resize gives a slice of n items of any value, in the old one's memory if it fits.
func Resize[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }
