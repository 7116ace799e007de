package bert

import (
	"context"
	"sync"

	"github.com/imichi-dev/imichi/text"
)

// A Pair is the vectors of a span, and of its whole text.
type Pair struct{ Span, Whole Vector }

// A Batch gathers spans to be encoded together, each text once. The zero value is empty.
type Batch struct {
	queries []Query
	byText  map[string]int // index of queries
	asked   map[place]*answer
}

type place struct {
	text string
	span text.Span
}

// An answer waits for a span of a query.
type answer struct {
	Pair
	query, span int
	keepIn      *Memory
}

// A Memory holds pairs that batch after batch asks for. It is safe for concurrent use, and never forgets.
type Memory struct{ pairs sync.Map }

// Ask gives a pair that [Batch.Run] fills. If memory is not nil, the pair is taken from there, or else kept there.
func (b *Batch) Ask(s string, span text.Span, memory *Memory) *Pair {
	at := place{s, span}
	if memory != nil {
		if pair, ok := memory.pairs.Load(at); ok {
			return pair.(*Pair)
		}
	}
	if b.asked == nil {
		b.asked, b.byText = map[place]*answer{}, map[string]int{}
	}
	if b.asked[at] == nil {
		if _, ok := b.byText[s]; !ok {
			b.byText[s], b.queries = len(b.queries), append(b.queries, Query{Text: s})
		}
		q := &b.queries[b.byText[s]]
		b.asked[at], q.Spans = &answer{query: b.byText[s], span: len(q.Spans)}, append(q.Spans, span)
	}
	if memory != nil {
		b.asked[at].keepIn = memory
	}
	return &b.asked[at].Pair
}

// Run encodes what was asked for.
func (b *Batch) Run(ctx context.Context, e *Encoder) error {
	encodings, err := e.Encode(ctx, b.queries)
	if err != nil {
		return err
	}
	for at, a := range b.asked {
		if a.Pair = (Pair{encodings[a.query].Spans[a.span], encodings[a.query].Whole}); a.keepIn != nil {
			a.keepIn.pairs.Store(at, &a.Pair)
		}
	}
	return nil
}
