package bert

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/internal/testkit/tinybert"
	"github.com/imichi-dev/imichi/text"
)

func tiny() *tinybert.Model { return tinybert.New("river water boat", "money loan") }

func open(t testing.TB, m *tinybert.Model) *Encoder {
	return must.Get(Open(must.Get(Read(tinybert.Files(m.Write(t))))))
}

// reference is BERT as its paper has it, in float64.
func reference(m *tinybert.Model, ids []int) (states [][]float64) {
	row := func(name string, i, n int) []float64 {
		return lists.Map(m.Tensors[name].Values[i*n:][:n], func(x float32) float64 { return float64(x) })
	}
	linear := func(name string, x []float64) []float64 {
		out := row(name+".bias", 0, len(m.Tensors[name+".bias"].Values))
		for i := range out {
			out[i] += floats.Dot(x, row(name+".weight", i, len(x)))
		}
		return out
	}
	normalise := func(name string, x, residual []float64) []float64 {
		floats.Add(x, residual)
		mean, deviation := stat.PopMeanStdDev(x, nil)
		floats.AddConst(-mean, x)
		floats.Mul(x, row(name+".LayerNorm.weight", 0, len(x)))
		return floats.AddScaledTo(x, row(name+".LayerNorm.bias", 0, len(x)), 1/deviation, x)
	}
	const width, size = tinybert.Width, tinybert.Width / tinybert.Heads
	for i, id := range ids {
		x := row("embeddings.word_embeddings.weight", id, width)
		floats.Add(x, row("embeddings.token_type_embeddings.weight", 0, width))
		states = append(states, normalise("embeddings", x, row("embeddings.position_embeddings.weight", i, width)))
	}
	for l := range tinybert.Layers {
		layer, before := fmt.Sprintf("encoder.layer.%d.", l), states
		states = lists.Map(before, func(x []float64) []float64 {
			mixed := make([]float64, width)
			for head := 0; head < width; head += size {
				part := func(name string, x []float64) []float64 { return linear(layer+"attention.self."+name, x)[head:][:size] }
				shares := lists.Map(before, func(y []float64) float64 {
					return math.Exp(floats.Dot(part("query", x), part("key", y)) / math.Sqrt(size))
				})
				for i, y := range before {
					floats.AddScaled(mixed[head:][:size], shares[i]/floats.Sum(shares), part("value", y))
				}
			}
			x = normalise(layer+"attention.output", linear(layer+"attention.output.dense", mixed), x)
			inner := lists.Map(linear(layer+"intermediate.dense", x), func(v float64) float64 { return v * (1 + math.Erf(v/math.Sqrt2)) / 2 })
			return normalise(layer+"output", linear(layer+"output.dense", inner), x)
		})
	}
	return states
}

func TestStatesAreThoseOfFloats(t *testing.T) {
	m := tiny()
	ids := lists.Map(strings.Fields("[CLS] river a ##b money . [SEP]"), func(piece string) int { return m.IDs[piece] })
	want := reference(m, ids)
	got := must.Get(open(t, m).Encode(t.Context(), []Query{{"River ab money.", []text.Span{{End: 5}, {Start: 6, End: 8}, {Start: 5, End: 6}}}}))[0]
	near := func(v Vector, states [][]float64) {
		mean, x := make([]float64, tinybert.Width), make([]float32, tinybert.Width)
		for _, state := range states {
			floats.AddScaled(mean, 1/float64(len(states)), state)
		}
		v.AddTo(x, 1)
		require.InDeltaSlice(t, mean, x, 0.08)
	}
	near(got.Whole, want)
	near(got.Spans[0], want[1:2])
	near(got.Spans[1], want[2:4])
	require.Zero(t, got.Spans[2].Scale, "a space has no token")
}

func TestVectorsDoNotDependOnTheBatch(t *testing.T) {
	e := open(t, tiny())
	word := rapid.OneOf(rapid.SampledFrom([]string{"river ", "loan ", ". ", "\xff", "川"}), rapid.StringN(0, 4, -1))
	testkit.Property(t, func(t *rapid.T) {
		queries := lists.Map(rapid.SliceOfN(rapid.SliceOfN(word, 0, 90), 1, 5).Draw(t, "texts"), func(words []string) Query {
			s := strings.Join(words, "")
			return Query{s, []text.Span{{End: len(s) / 2}, {Start: len(s) / 3, End: len(s)}}}
		})
		together, alone := must.Get(e.Encode(t.Context(), queries)), make([]Encoding, len(queries))
		var all sync.WaitGroup
		for i := range queries {
			all.Go(func() { alone[i] = must.Get(e.Encode(t.Context(), queries[i:i+1]))[0] })
		}
		all.Wait()
		require.Equal(t, alone, together)
	})
}

func TestEncoderThatStopsEarlyIsTheModelWithoutItsLastLayers(t *testing.T) {
	m, queries := tiny(), []Query{{"river boat", []text.Span{{End: 5}}}}
	whole := open(t, m)
	m.Config["num_hidden_layers"] = 1
	want := must.Get(open(t, m).Encode(t.Context(), queries))
	require.Equal(t, want, must.Get(whole.StopAfter(1).Encode(t.Context(), queries)))

	stem, quiet := filepath.Join(t.TempDir(), "weights"), func(int, int) {}
	require.NotEqual(t, want, must.Get(Cache{whole, stem}.Encode(t.Context(), queries, quiet)))
	require.Equal(t, want, must.Get(Cache{whole.StopAfter(1), stem}.Encode(t.Context(), queries, quiet)))
}

func TestPassTakesOnlyJobsOfAsManyLayers(t *testing.T) {
	jobs := []*job{{layers: 2}, {layers: 1}, {layers: 2}}
	q := &queue{waiting: slices.Clone(jobs)}
	require.Equal(t, []*job{jobs[0], jobs[2]}, q.take(jobs[0], batchTokens))
}

func TestLongTextIsEncodedToItsEnd(t *testing.T) {
	s := strings.Repeat("river ", 10*tinybert.Positions) + "money"
	got := must.Get(open(t, tiny()).Encode(t.Context(), []Query{{s, []text.Span{{End: 5}, {Start: len(s) - 5, End: len(s)}}}, {Text: "loan"}}))
	loan := got[1].Whole.Unit()
	require.Greater(t, loan.Dot(got[0].Spans[1].Unit()), loan.Dot(got[0].Spans[0].Unit()))
}

func TestCallersThatWaitShareAPassOrLeave(t *testing.T) {
	w := open(t, tiny()).weights
	synctest.Test(t, func(t *testing.T) {
		q := &queue{idle: make(chan *workspace)}
		impatient, cancel := context.WithCancel(t.Context())
		errs := make([]error, 4)
		var callers sync.WaitGroup
		for i, ctx := range []context.Context{impatient, t.Context(), t.Context(), t.Context()} {
			callers.Go(func() { _, errs[i] = q.do(ctx, w, &job{windows: []window{make(window, 5)}, tokens: 5, layers: 1}) })
		}
		synctest.Wait()
		cancel()
		synctest.Wait()
		q.idle <- new(workspace)
		require.Len(t, (<-q.idle).states, 15*tinybert.Width, "one pass for the three that stayed")
		callers.Wait()
		require.Equal(t, []error{context.Canceled, nil, nil, nil}, errs)
		require.Empty(t, q.waiting)
	})
}

func TestCacheEncodesOnlyWhatItLacks(t *testing.T) {
	c := Cache{open(t, tiny()), filepath.Join(t.TempDir(), "weights")}
	queries := []Query{{"river boat", []text.Span{{End: 5}}}, {Text: "money"}, {Text: "loan"}}
	encoded := func() (n int) {
		got := must.Get(c.Encode(t.Context(), queries, func(_, total int) { n = total }))
		require.Equal(t, must.Get(c.Encoder.Encode(t.Context(), queries)), got)
		return n
	}
	require.Equal(t, []int{3, 0}, []int{encoded(), encoded()})
	queries[0].Spans = append(queries[0].Spans, text.Span{Start: 6, End: 10})
	require.Equal(t, []int{1, 0}, []int{encoded(), encoded()}, "after a new span")

	data := must.Get(os.ReadFile(c.path()))
	require.NoError(t, os.WriteFile(c.path(), data[:len(data)-7], 0o644))
	require.Equal(t, []int{1, 0}, []int{encoded(), encoded()}, "after a write that was cut short")
	data = slices.Clone(data)
	data[30]++
	require.NoError(t, os.WriteFile(c.path(), data, 0o644))
	require.Equal(t, []int{1, 0}, []int{encoded(), encoded()}, "after damage")
}
