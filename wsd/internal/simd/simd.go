// Package simd has the arithmetic of word vectors and encoders, in vector
// instructions on amd64 and in plain Go elsewhere.
//
// Every path gives the same bits. Products of matrices are exact in integers. Sums
// of floats run in eight lanes that are joined in one order, and no product is fused
// with a sum: that is what the conversions to float32 in this package prevent.
package simd

import (
	"encoding/binary"
	"unsafe"
)

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg simd

// kernels are the loops that have a version for each instruction set.
type kernels struct {
	name string
	// tile works out TileColumns results of a product, for an even number of rows up to tileRows:
	// those that ranges has. Each slice begins at the tile's first row or column.
	// Width and depth are the lengths of a row of out, and of rows.
	// Meanwhile it may fetch half a tile's weights into the cache, from so many cells ahead.
	tile        func(out []float32, width int, rows []uint8, ranges []float32, depth int, cells []int8, scales, sums, biases []float32, ahead int)
	bounds      func(x []float32) (low, high float32)
	round       func(cells []uint8, x []float32, low, perStep float32)
	normalise   func(x, residual, gains, biases []float32, epsilon float32)
	gelu        func(x []float32)
	softmax     func(x []float32)
	combine     func(out, weights, rows []float32, stride int)
	combineRows func(out []float32, outStride, width int, weights []float32, weightStride, count int, rows []float32, stride int)
	dot         func(a, b []int8) int32
	dotNibbles  func(a []int8, nibbles []uint8) int32
	addScaled   func(out []float32, weight float32, cells []int8)
}

// available lists what this processor can run, the fastest first.
var available = append(accelerated(), portable)

var best = available[0]

// Block is what the length of every vector must be a multiple of.
const Block = 32

// Normalise adds residual to x, and applies layer normalisation to the sum, in place.
func Normalise(x, residual, gains, biases []float32, epsilon float32) {
	best.normalise(x, residual[:len(x)], gains[:len(x)], biases[:len(x)], epsilon)
}

// GELU applies that activation in place, by Hendrycks and Gimpel's approximation.
func GELU(x []float32) { best.gelu(x) }

// Softmax turns scores into probabilities, in place.
func Softmax(x []float32) { best.softmax(x) }

// Combine sets out to a weighted sum of rows, which begin stride apart. There must
// be at least one weight.
func Combine(out, weights, rows []float32, stride int) {
	best.combine(out, weights, rows[:(len(weights)-1)*stride+len(out)], stride)
}

// Together is how many rows [Product] works out at once.
const Together = 4

// Rows are the rows of a matrix, which begin Stride apart in Values.
type Rows struct {
	Values        []float32
	Width, Stride int
}

// span gives the values from the start of one row to the end of the n-th from there.
func (r Rows) span(first, n int) []float32 { return r.Values[first*r.Stride:][:(n-1)*r.Stride+r.Width] }

// Product sets the first n rows of out to those of a times b, as [Combine] would one by
// one. N is rounded up to a multiple of [Together], and out and a must have room for that.
func Product(out, a, b Rows, n int) {
	b.Width = out.Width
	for r := 0; r < n; r += Together {
		best.combineRows(out.span(r, Together), out.Stride, out.Width, a.span(r, Together), a.Stride, a.Width, b.span(0, a.Width), b.Stride)
	}
}

// Dot is the inner product.
func Dot(a, b []int8) int32 { return best.dot(a, b[:len(a)]) }

// DotNibbles is the inner product with numbers from 0 to 15, two to a byte. The low
// halves of the bytes go with the first half of a, and the high ones with the second.
func DotNibbles(a []int8, nibbles []uint8) int32 { return best.dotNibbles(a[:2*len(nibbles)], nibbles) }

// AddScaled adds weight times cells to out.
func AddScaled(out []float32, weight float32, cells []int8) {
	best.addScaled(out, weight, cells[:len(out)])
}

// Round rounds x to whole numbers within ±largest, and gives what 1 stands for.
func Round(cells []int8, x []float32, largest float32) (step float32) {
	low, high := best.bounds(x)
	if step = max(high, -low) / largest; step == 0 {
		clear(cells)
		return 0
	}
	// The kernel counts from 0, so 128 is added first, and then taken away by flipping that bit.
	raised := unsafe.Slice((*uint8)(unsafe.Pointer(&cells[0])), len(cells))[:len(x)]
	best.round(raised, x, -128*step, 1/step)
	for ; len(raised) >= 8; raised = raised[8:] {
		binary.LittleEndian.PutUint64(raised, binary.LittleEndian.Uint64(raised)^0x8080808080808080)
	}
	return step
}
