package neural

import (
	"context"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A learner is tables that are being filled.
type learner struct {
	*Tables
	*encoded
	width      int
	trialWords []bert.Vector // in the space
}

// Learn encodes the material, and fills the tables from it.
func Learn(ctx context.Context, m *Material, encoder *bert.Encoder, encode Encode) (*Tables, error) {
	encoder = encoder.StopAfter(m.layersOf(encoder.Layers()))
	e, err := m.encode(ctx, encoder, encode)
	if err != nil {
		return nil, err
	}
	l := &learner{Tables: &Tables{Layers: int32(encoder.Layers())}, encoded: e, width: encoder.Width()}
	l.learnProfiles()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l.fitRankers(l.fitClassifiers(ctx))
	return l.Tables, ctx.Err()
}

// layersOf says how many of an encoder's layers to run. Two thirds tell senses apart as well
// as all, once there are trials to learn from. But the last are those that were trained to
// bring a sentence near its gloss or its translation.
func (m *Material) layersOf(all int) int {
	const plenty = 10_000
	if len(m.Trials) < plenty || len(m.English) > 0 {
		return all
	}
	return all - all/3
}

// enoughTrials is the fewest that the ranker of senses learns from. A handful would pull
// its weights further from the usual ones than they can justify.
const enoughTrials = 200

// fitRankers measures each trial without its fold, and fits the rankers to them.
func (l *learner) fitRankers(byRound []classifier) {
	type measured struct{ senses, span []float32 }
	var senses, spans, random []rank.Sample
	for i, rows := range onAllCores(len(l.trials), func(by *simd.Multiplier, i int) measured {
		t := &l.trials[i]
		word, sentence := l.at(t.Place)
		r := l.read(by, &byRound[t.Fold%rounds], word, sentence, t.Fold)
		rows := r.measure(&t.Question)
		return measured{rows, r.measureSpan(&t.Question, rows)}
	}) {
		t := &l.trials[i]
		sample, isWord := rank.Sample{Signals: rows.senses, Right: t.Right}, slices.Contains(t.Right, true)
		if t.doubtsSense() && auto.Contested(t.Right) {
			senses = append(senses, sample)
		}
		if t.doubtsSense() && isWord && t.Random && !t.Rival {
			random = append(random, sample)
		}
		if t.doubtsSpan() && t.Random {
			spans = append(spans, rank.Sample{Signals: rows.span, Right: []bool{isWord, !isWord}})
		}
	}
	if len(senses) < enoughTrials {
		senses = nil
	}
	l.Ranker = rank.Train(senses, lists.Map(signals, func(s signal) float32 { return s.usual }))
	l.Confidence = rank.Calibrate(lists.Map(random, func(s rank.Sample) rank.Outcome {
		p := probabilities(&l.Ranker, s.Signals)
		return rank.Outcome{Probability: slices.Max(p), Right: s.Right[seq.Highest(p)]}
	}))
	if len(spans) > 0 {
		l.Spans = rank.TrainLinear(spans, spanPrior)
	}
}

// onAllCores is [parallel.Map], with a multiplier for each call.
func onAllCores[T any](n int, do func(by *simd.Multiplier, i int) T) []T {
	return parallel.Map(n, func(i int) T {
		by := multipliers.Get().(*simd.Multiplier)
		defer multipliers.Put(by)
		return do(by, i)
	})
}
