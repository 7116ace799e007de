package auto

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Sample measures all the signals of all the candidates, for [FitRankers].
// Right says which candidates are right.
func (c Classifier) Sample(in *classify.Instance, right []bool) rank.Sample {
	m := c.measurer(in)
	defer m.release()
	m.measureQuickly()
	return rank.Sample{Signals: slices.Clone(m.measureFully(seq.UpTo(len(right)))), Right: right}
}

// Blank sets the named signals to 0 in all the samples, so that they keep their usual weights.
func Blank(samples []rank.Sample, names ...string) {
	for s := range signals {
		if !slices.Contains(names, signals[s].name) {
			continue
		}
		for _, sample := range samples {
			for i := s; i < len(sample.Signals); i += len(signals) {
				sample.Signals[i] = 0
			}
		}
	}
}

// FitRankers fits the screen to the samples, and then the final ranker to the
// screen's finalists. The signals that are named get no weight.
func FitRankers(samples []rank.Sample, without []string) (r Rankers) {
	if len(without) > 0 {
		samples = lists.Map(samples, func(s rank.Sample) rank.Sample { return rank.Sample{Signals: slices.Clone(s.Signals), Right: s.Right} })
		Blank(samples, without...)
	}
	usual := lists.Map(signals, func(s signal) float32 { return s.usual * f32.Indicator(!slices.Contains(without, s.name)) })
	quick := lists.Map(samples, func(s rank.Sample) rank.Sample { return pick(s, seq.UpTo(len(s.Right)), quickSignals) })
	r.Trust = 1
	r.Screen = rank.TrainLinear(quick, usual[:quickSignals])
	var finals []rank.Sample
	for i, sample := range samples {
		p := make([]float32, len(sample.Right))
		r.Screen.Score(p, quick[i].Signals)
		rank.Softmax(p)
		if final := pick(sample, appendFinalists(nil, p), len(signals)); Contested(final.Right) {
			finals = append(finals, final)
		}
	}
	r.Final = rank.Train(finals, usual)
	return r
}

// Fix sets the weight of a signal that was blank in the samples.
func (r *Rankers) Fix(name string, weight float32) {
	s := slices.Index(SignalNames(), name)
	if r.Final.Linear[s] = weight; s < quickSignals {
		r.Screen.Linear[s] = weight
	}
}

// Contested reports whether there are both right and wrong candidates.
func Contested(right []bool) bool {
	return slices.Contains(right, true) && slices.Contains(right, false)
}

// pick gives some of a sample's candidates, with the first so many signals.
func pick(sample rank.Sample, rows []int, width int) (picked rank.Sample) {
	for _, i := range rows {
		picked.Signals = append(picked.Signals, sample.Signals[i*len(signals):][:width]...)
		picked.Right = append(picked.Right, sample.Right[i])
	}
	return picked
}

// Probabilities gives those that answering would give a sample's candidates.
func (r *Rankers) Probabilities(s rank.Sample) []float32 {
	p := make([]float32, len(s.Right))
	r.rank(p, pick(s, seq.UpTo(len(p)), quickSignals).Signals, func(chosen []int) []float32 { return pick(s, chosen, len(signals)).Signals })
	return p
}

// Calibrate fits the confidence to how often the favourite is right in the samples, and
// gives that tally.
func (r *Rankers) Calibrate(samples []rank.Sample) (right classify.Tally) {
	r.Confidence = rank.Calibrate(lists.Map(samples, func(s rank.Sample) rank.Outcome {
		p := r.Probabilities(s)
		best := seq.Highest(p)
		right = right.With(s.Right[best])
		return rank.Outcome{Probability: p[best], Right: s.Right[best]}
	}))
	return right
}
