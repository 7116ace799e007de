package bert

import (
	"math"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/simd"
	"github.com/imichi-dev/imichi/wsd/internal/subword"
)

// A window is the tokens that attend to one another, with the marks at both ends.
type window []subword.Token

// A workspace is the memory of one pass. Its rows are by token.
type workspace struct {
	simd.Multiplier
	states, attention, mixed, inner, change []float32
	keys, shares                            []float32 // of one head
}

// forward gives each token's state after so many layers, window after window. The result
// is valid until the next call. A window's states do not depend on the others.
func (s *workspace) forward(w *weights, layers int, windows []window) []float32 {
	width := int(w.Width)
	s.embed(w, windows)
	s.normalise(w, 0)
	for l := range layers {
		apply := func(out []float32, all *simd.Matrix, x []float32) []float32 {
			layer := all.Part(l, int(w.Layers))
			return s.Apply(out, &layer, x)
		}
		// A window's attention may run a few rows past its end. The next window, or nothing, takes their place.
		spare := simd.Together * width
		s.attention = append(apply(s.attention, &w.Attend, s.states), make([]float32, 3*spare)...)
		s.mixed = simd.Resize(s.mixed, len(s.states)+spare)
		first := 0
		for _, tokens := range windows {
			for head := 0; head < width; head += width / int(w.Heads) {
				s.attend(w, s.mixed[first*width+head:], s.attention[3*first*width+head:], len(tokens))
			}
			first += len(tokens)
		}
		s.change = apply(s.change, &w.Merge, s.mixed[:len(s.states)])
		s.normalise(w, 2*l+1)
		s.inner = apply(s.inner, &w.Expand, s.states)
		simd.GELU(s.inner)
		s.change = apply(s.change, &w.Shrink, s.inner)
		s.normalise(w, 2*l+2)
	}
	return s.states
}

// embed starts the states at the tokens' positions, with their pieces as the first change.
func (s *workspace) embed(w *weights, windows []window) {
	width := int(w.Width)
	s.states, s.change = s.states[:0], s.change[:0]
	for _, tokens := range windows {
		s.states = append(s.states, w.Positions[:len(tokens)*width]...)
		for _, t := range tokens {
			s.change = append(s.change, make([]float32, width)...)
			w.Pieces.At(t.ID).AddTo(s.change[len(s.change)-width:], 1)
		}
	}
}

// normalise adds the change to the states, and applies the model's i-th normalisation.
func (s *workspace) normalise(w *weights, i int) {
	width := int(w.Width)
	for row := 0; row < len(s.states); row += width {
		simd.Normalise(s.states[row:][:width], s.change[row:], w.Gains[i*width:], w.Biases[i*width:], w.Epsilon)
	}
}

// attend works out one head for a window of n tokens. Both slices begin at the head's
// place in the first token's row, which in attention is a query, a key and a value.
func (s *workspace) attend(w *weights, out, attention []float32, n int) {
	width, size := int(w.Width), int(w.Width/w.Heads)
	padded, scale := (n+simd.Block-1)/simd.Block*simd.Block, float32(1/math.Sqrt(float64(size)))
	s.keys, s.shares = simd.Resize(s.keys, size*padded), simd.Resize(s.shares, padded*padded)
	clear(s.keys)
	for t := range n { // transposed, so that a query meets many keys at once
		for d, value := range attention[(3*t+1)*width:][:size] {
			s.keys[d*padded+t] = value * scale
		}
	}
	rows := func(values []float32, width, stride int) simd.Rows {
		return simd.Rows{Values: values, Width: width, Stride: stride}
	}
	simd.Product(rows(s.shares, padded, padded), rows(attention, size, 3*width), rows(s.keys, padded, padded), n)
	for t := range n {
		copy(s.shares[t*padded+n:(t+1)*padded], ignored)
	}
	for shares := range slices.Chunk(s.shares[:n*padded], padded) {
		simd.Softmax(shares)
	}
	simd.Product(rows(out, size, width), rows(s.shares, n, padded), rows(attention[2*width:], size, 3*width), n)
}

// ignored are scores that get no share.
var ignored = slices.Repeat([]float32{-math.MaxFloat32}, simd.Block)
