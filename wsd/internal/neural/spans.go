package neural

import (
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
)

// spanPrior has a weight for each signal of a span, with which the finder's probability stands.
var spanPrior = append([]float32{1, 0, 0, 0, 0}, make([]float32, len(signals))...)

// measureSpan gives two rows: for the span as a word, and zeros for no word. The first
// has the finder's view, the encoder's, and the mean of the senses' rows by their probability.
func (r *reading) measureSpan(q *Question, senseRows []float32) []float32 {
	rows := append([]float32{logOdds(q.Word), logOdds(q.Doubt), r.wordLikeness, f32.Indicator(q.Rival), 1}, make([]float32, len(signals)+len(spanPrior))...)
	means := rows[len(spanPrior)-len(signals):]
	for i, value := range senseRows {
		means[i%len(signals)] += q.Quick[i/len(signals)] * value
	}
	return rows
}

func logOdds(p float32) float32 {
	const least = 1e-3 // which keeps 0 and 1 finite
	return f32.Log(max(p, least) / max(1-p, least))
}

// learnWordAxis gives the direction from the doubted spans that were no word to those
// that were. In a whitened space that is Fisher's discriminant.
func (l *learner) learnWordAxis(keep func(Fold) bool) bert.Vector {
	var words, others []bert.Vector
	for i, t := range l.trials {
		switch {
		case !t.doubtsSpan() || !keep(t.Fold):
		case slices.Contains(t.Right, true):
			words = append(words, l.trialWords[i])
		default:
			others = append(others, l.trialWords[i])
		}
	}
	axis := sum(l.width, words, 1/float32(len(words)))
	for _, v := range others {
		v.AddTo(axis, -1/float32(len(others)))
	}
	return bert.Pack(axis).Unit()
}
