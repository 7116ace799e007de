package neural

import (
	"context"
	"slices"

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
func Learn(ctx context.Context, m *Material, width int, encode Encode) (*Tables, error) {
	e, err := m.encode(ctx, encode)
	if err != nil {
		return nil, err
	}
	l := &learner{Tables: new(Tables), encoded: e, width: width}
	l.learnProfiles()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	l.fitRankers(l.fitRounds(ctx))
	return l.Tables, ctx.Err()
}

// rounds is how many times the shared weights are fitted, each without some of the folds.
const rounds = 4

// fitRounds gives the weights of each round, and keeps their mean for answering.
func (l *learner) fitRounds(ctx context.Context) []fitted {
	l.trialWords = onAllCores(len(l.trials), func(by *simd.Multiplier, i int) bert.Vector {
		word, _ := l.at(l.trials[i].Place)
		return l.Space.place(by, ofWord, word)
	})
	lessons, projections := l.lessons(), make([][]float32, rounds)
	byRound := parallel.Map(rounds, func(round int) fitted {
		if ctx.Err() != nil {
			return fitted{}
		}
		keep := func(f Fold) bool { return int(f)%rounds != round }
		kept := slices.DeleteFunc(slices.Clone(lessons), func(l lesson) bool { return !keep(l.Fold) })
		projections[round] = l.learnProjection(kept)
		return fitted{meanOf(l.width, projections[round]), l.learnWordAxis(keep)}
	})
	l.Fitted = fitted{meanOf(l.width, projections...), l.learnWordAxis(func(Fold) bool { return true })}
	return byRound
}

// enoughTrials is the fewest that the ranker of senses learns from. A handful would pull
// its weights further from the usual ones than they can justify.
const enoughTrials = 200

// fitRankers measures each trial without its fold, and fits the rankers to them.
func (l *learner) fitRankers(byRound []fitted) {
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
	l.Ranker = rank.Train(senses, seq.Map(signals, func(s signal) float32 { return s.usual }))
	l.Confidence = rank.Calibrate(seq.Map(random, func(s rank.Sample) rank.Outcome {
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
