package bert

import (
	"cmp"
	"context"
	"slices"

	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
	"github.com/imichi-dev/imichi/wsd/internal/subword"
)

// An Encoder is an open model. It is safe for concurrent use, and a text's vectors are
// the same whatever it is encoded with, on any processor.
type Encoder struct {
	weights *weights
	layers  int // how many of them it runs
	queue   *queue
}

// Layers is the number of layers that are run.
func (e *Encoder) Layers() int { return e.layers }

// StopAfter gives an encoder that runs only the first so many of e's layers. The two share their weights and cores.
func (e *Encoder) StopAfter(layers int) *Encoder {
	return &Encoder{e.weights, min(layers, e.layers), e.queue}
}

// Width is the number of dimensions.
func (e *Encoder) Width() int { return int(e.weights.Width) }

// A Query asks for the vectors of some spans of a text.
type Query struct {
	Text  string
	Spans []text.Span
}

// An Encoding has the mean of the last states for a whole text, and for the
// tokens that each span overlaps. A span with none has the zero vector.
type Encoding struct {
	Whole Vector
	Spans []Vector
}

// groupBytes is how much text one core takes at a time: enough to fill a few passes.
const groupBytes = 2048

// Encode encodes each text once, on all cores.
func (e *Encoder) Encode(ctx context.Context, queries []Query) ([]Encoding, error) {
	groups := groupBy(queries, groupBytes, func(q Query) int { return len(q.Text) + 1 })
	results := make([][]Encoding, len(groups))
	errs := parallel.Map(len(groups), func(i int) (err error) {
		results[i], err = e.encode(ctx, groups[i])
		return err
	})
	return slices.Concat(results...), cmp.Or(errs...)
}

// groupBy cuts a list into runs whose sizes add up to no more than limit, or that have one item.
func groupBy[T any](items []T, limit int, size func(T) int) (groups [][]T) {
	for len(items) > 0 {
		n := 1
		for sum := size(items[0]); n < len(items) && sum+size(items[n]) <= limit; n++ {
			sum += size(items[n])
		}
		groups, items = append(groups, items[:n]), items[n:]
	}
	return groups
}

func (e *Encoder) encode(ctx context.Context, queries []Query) ([]Encoding, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var windows []window
	var owners []*pool // by window
	pools := make([]pool, len(queries))
	for i, q := range queries {
		pools[i] = pool{q.Spans, make([]float32, (len(q.Spans)+1)*e.Width()), make([]float32, len(q.Spans)+1)}
		for _, w := range e.windows(q.Text) {
			windows, owners = append(windows, w), append(owners, &pools[i])
		}
	}
	for _, batch := range groupBy(windows, batchTokens, func(w window) int { return len(w) }) {
		j := &job{windows: batch, layers: e.layers}
		for _, w := range batch {
			j.tokens += len(w)
		}
		states, err := e.queue.do(ctx, e.weights, j)
		if err != nil {
			return nil, err
		}
		for _, w := range batch {
			owners[0].add(w, states[:len(w)*e.Width()])
			owners, states = owners[1:], states[len(w)*e.Width():]
		}
	}
	encodings := make([]Encoding, len(queries))
	for i := range pools {
		encodings[i] = pools[i].means()
	}
	return encodings, nil
}

// windows cuts a text's tokens into as few equal windows as hold them.
func (e *Encoder) windows(s string) (windows []window) {
	t := &e.weights.Tokenizer
	tokens, room := t.Split(s), len(e.weights.Positions)/e.Width()-2
	n := max(1, (len(tokens)+room-1)/room)
	for i := range n {
		windows = append(windows, slices.Concat([]subword.Token{{ID: t.First}}, tokens[i*len(tokens)/n:(i+1)*len(tokens)/n], []subword.Token{{ID: t.Last}}))
	}
	return windows
}

// A pool sums the states of each span of a text, and last those of the whole.
type pool struct {
	spans        []text.Span
	sums, counts []float32
}

func (p *pool) add(w window, states []float32) {
	width := len(states) / len(w)
	sum, ones := make([]float32, width), slices.Repeat([]float32{1}, len(w))
	add := func(to, first, end int) {
		simd.Combine(sum, ones[first:end], states[first*width:], width)
		for d, value := range sum {
			p.sums[to*width+d] += value
		}
		p.counts[to] += float32(end - first)
	}
	add(len(p.spans), 0, len(w))
	for i, span := range p.spans {
		overlaps := func(t subword.Token) bool { return t.Overlaps(span) }
		if first := slices.IndexFunc(w, overlaps); first >= 0 {
			end := first + 1
			for overlaps(w[end]) { // the last mark overlaps nothing
				end++
			}
			add(i, first, end)
		}
	}
}

func (p *pool) means() Encoding {
	vectors := make([]Vector, len(p.counts))
	for i, count := range p.counts {
		vectors[i] = Pack(simd.Part(p.sums, i, len(p.counts)))
		vectors[i].Scale /= max(count, 1)
	}
	return Encoding{vectors[len(p.spans)], vectors[:len(p.spans)]}
}
