package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/testkit"
)

func normal(random *rand.Rand, n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(random.NormFloat64() * spread)
	}
	return x
}

// with runs do on one set of kernels.
func with(k kernels, do func()) {
	defer func(was kernels) { best = was }(best)
	best = k
	do()
}

func TestEveryPathGivesTheSameBits(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		seed, spread := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]float64{0, 0.01, 1, 30}).Draw(t, "spread")
		rows, depth, width := rapid.IntRange(1, 14).Draw(t, "rows"), 64*rapid.IntRange(1, 3).Draw(t, "depth"), 64*rapid.IntRange(1, 2).Draw(t, "width")
		run := func() (results [][]float32) {
			random := rand.New(rand.NewPCG(seed, 0))
			vector := func(n int) []float32 { return normal(random, n, spread) }
			var m Matrix
			m.Append(vector(depth*width), vector(width))
			normalised, activated, shares, combined := vector(depth), vector(depth), vector(depth), vector(width)
			Normalise(normalised, vector(depth), vector(depth), vector(depth), 1e-12)
			GELU(activated)
			Softmax(shares)
			Combine(combined, vector(rows), vector(rows*(width+3)), width+3)
			product := Rows{make([]float32, 2*Together*(width+1)), width, width + 1}
			Product(product, Rows{vector(2 * Together * (rows + 2)), rows, rows + 2}, Rows{vector(rows * (width + 3)), width, width + 3}, 2*Together)
			dot := Dot(m.Cells[:depth], m.Cells[depth:])
			cells, nibbles, added := make([]int8, depth), make([]uint8, depth/2), vector(depth)
			for i := range nibbles {
				nibbles[i] = uint8(random.Uint32())
			}
			AddScaled(added, Round(cells, vector(depth), 127), cells)
			products := []float32{float32(dot), float32(DotNibbles(cells, nibbles))}
			return [][]float32{new(Multiplier).Apply(nil, &m, vector(rows*depth)), normalised, activated, shares, combined, product.Values, added, products}
		}
		var want [][]float32
		with(portable, func() { want = run() })
		for _, k := range available {
			with(k, func() { require.Equal(t, want, run(), k.name) })
		}
	})
}

func TestProductOfTheLargestValuesDoesNotOverflow(t *testing.T) {
	const depth = 4096
	var m Matrix
	m.Append(slices.Repeat([]float32{-1}, depth*TileColumns), make([]float32, TileColumns))
	x := slices.Repeat([]float32{1}, depth)
	x[0] = 0
	x = slices.Repeat(x, tileRows)
	for _, k := range available {
		with(k, func() {
			require.InDeltaSlice(t, slices.Repeat([]float32{1 - depth}, tileRows*TileColumns), new(Multiplier).Apply(nil, &m, x), 0.01, k.name)
		})
	}
}

func TestProductIsCloseToThatOfFloats(t *testing.T) {
	const rows, depth, width = 7, 128, 64
	random := rand.New(rand.NewPCG(1, 1))
	weights, biases, x := normal(random, depth*width, 0.1), normal(random, width, 1), normal(random, rows*depth, 1)
	var m Matrix
	m.Append(weights, biases)
	for i, got := range new(Multiplier).Apply(nil, &m, x) {
		want := biases[i%width]
		for k := range depth {
			want += x[i/width*depth+k] * weights[i%width*depth+k]
		}
		require.InDelta(t, want, got, 0.07)
	}
}

func TestFunctionsAreCloseToTheirDefinitions(t *testing.T) {
	x := normal(rand.New(rand.NewPCG(2, 2)), 256, 4)
	activated, shares, sum := slices.Clone(x), slices.Clone(x), 0.0
	GELU(activated)
	Softmax(shares)
	for _, v := range x {
		sum += math.Exp(float64(v))
	}
	for i, v := range x {
		require.InDelta(t, float64(v)*(1+math.Erf(float64(v)/math.Sqrt2))/2, activated[i], 1e-3)
		require.InDelta(t, math.Exp(float64(v))/sum, shares[i], 1e-4)
	}
}

func BenchmarkProduct(b *testing.B) {
	const rows, depth, width = 120, 384, 1536
	random := rand.New(rand.NewPCG(3, 3))
	var m Matrix
	m.Append(normal(random, depth*width, 1), normal(random, width, 1))
	x := normal(random, rows*depth, 1)
	for _, k := range available {
		b.Run(k.name, func(b *testing.B) {
			var p Multiplier
			var out []float32
			with(k, func() {
				for b.Loop() {
					out = p.Apply(out, &m, x)
				}
			})
			b.ReportMetric(float64(b.N)*rows*depth*width/float64(b.Elapsed()), "multiplications/ns")
		})
	}
}
