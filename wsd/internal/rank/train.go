package rank

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/f32"
)

// A Sample is one choice whose answer is known.
type Sample struct {
	Signals []float32 // a row for each candidate
	Right   []bool    // by candidate; at least one is true
}

const (
	// These four were chosen on the development sets, which hardly feel them.
	epochs    = 12
	decay     = 1.5e-3 // of the hidden layer's weights
	batchSize = 32
	rate      = 0.004
	// enough is the number of samples from which a hidden layer pays.
	enough = 3000
	// anchor is how many samples' worth of pull keeps a weight at its prior.
	anchor = 60
	// leastSteps lets the weights settle where the samples are few.
	leastSteps = 600
	// Adam's moving averages take in this much of each gradient and of its square, and
	// the rate rises over the first steps, while those averages are still too low.
	momentumGain, varianceGain, warmUpSteps = 0.1, 0.01, 100
	// leastSpread stands in for a smaller standard deviation.
	leastSpread = 0.05
)

// Train fits a ranker by Adam. The linear weights start at prior and are drawn
// towards it, so a few samples give nearly the prior and none give exactly it.
func Train(samples []Sample, prior []float32) Ranker {
	return train(samples, prior, len(samples) >= enough)
}

// TrainLinear is like [Train], but never adds a hidden layer.
func TrainLinear(samples []Sample, prior []float32) Ranker { return train(samples, prior, false) }

func train(samples []Sample, prior []float32, hidden bool) Ranker {
	r := Ranker{Linear: slices.Clone(prior)}
	if len(samples) == 0 {
		return r
	}
	random := rand.New(rand.NewPCG(2, 2))
	samples, means, spreads := standardise(samples, len(prior))
	for s := range prior {
		r.Linear[s] *= spreads[s]
	}
	if hidden {
		r.addHiddenLayer(random, spreads)
	}
	r.descend(samples, random)
	r.unstandardise(means, spreads)
	return r
}

// standardise copies the samples, with each signal at mean 0 and variance 1.
func standardise(samples []Sample, width int) (copies []Sample, means, spreads []float32) {
	sums, squares, rows := make([]float64, width), make([]float64, width), 0.0
	for _, sample := range samples {
		rows += float64(len(sample.Right))
		for i, x := range sample.Signals {
			sums[i%width] += float64(x)
			squares[i%width] += float64(x) * float64(x)
		}
	}
	for s := range width {
		mean := sums[s] / rows
		means = append(means, float32(mean))
		spreads = append(spreads, max(float32(math.Sqrt(max(squares[s]/rows-mean*mean, 0))), leastSpread))
	}
	for _, sample := range samples {
		sample.Signals = slices.Clone(sample.Signals)
		for i, x := range sample.Signals {
			sample.Signals[i] = (x - means[i%width]) / spreads[i%width]
		}
		copies = append(copies, sample)
	}
	return copies, means, spreads
}

// unstandardise makes the weights fit signals as they come.
func (r *Ranker) unstandardise(means, spreads []float32) {
	for s := range r.Linear {
		r.Linear[s] /= spreads[s]
	}
	for _, layers := range [][]layer{r.Own, r.Best} {
		for s := range layers {
			for u := range units {
				layers[s][u] /= spreads[s]
			}
			r.Bias.add(-means[s], &layers[s])
		}
	}
}

// addHiddenLayer starts the layer at random, but blind to the signals that
// hardly vary, of which the samples teach nothing.
func (r *Ranker) addHiddenLayer(random *rand.Rand, spreads []float32) {
	r.Own, r.Best = make([]layer, len(r.Linear)), make([]layer, len(r.Linear))
	for _, part := range r.parts()[1:] {
		for i := range part {
			part[i] = float32(random.NormFloat64()) * 0.08
		}
	}
	for s, spread := range spreads {
		if spread == leastSpread {
			r.Own[s], r.Best[s] = layer{}, layer{}
		}
	}
}

// parts lists all the weights, the linear ones first.
func (r *Ranker) parts() [][]float32 {
	parts := [][]float32{r.Linear, r.Bias[:], r.Output[:]}
	for s := range r.Own {
		parts = append(parts, r.Own[s][:], r.Best[s][:])
	}
	return parts
}

// blank gives a ranker of the same shape, with every weight 0.
func (r *Ranker) blank() *Ranker {
	return &Ranker{Linear: make([]float32, len(r.Linear)), Own: make([]layer, len(r.Own)), Best: make([]layer, len(r.Best))}
}

func (r *Ranker) descend(samples []Sample, random *rand.Rand) {
	gradient, start := r.blank(), slices.Clone(r.Linear)
	weights, slopes := r.parts(), gradient.parts()
	momentum, variance := r.blank().parts(), r.blank().parts()
	steps := max(leastSteps, epochs*len(samples)/batchSize)
	var hidden []layer
	for step := range steps {
		for range batchSize {
			hidden = r.backpropagate(samples[random.IntN(len(samples))], gradient, hidden)
		}
		pace := rate * (1 - float32(step)/float32(steps)) * min(1, float32(step+1)/warmUpSteps)
		for p, part := range weights {
			for i := range part {
				pull := decay * part[i]
				if p == 0 {
					pull = anchor * (part[i] - start[i]) / float32(len(samples))
				}
				g := slopes[p][i]/batchSize + pull
				momentum[p][i] += momentumGain * (g - momentum[p][i])
				variance[p][i] += varianceGain * (g*g - variance[p][i])
				part[i] -= pace * momentum[p][i] / (f32.Sqrt(variance[p][i]) + 1e-6)
				if max(part[i], -part[i]) < 1e-12 {
					part[i], momentum[p][i], variance[p][i] = 0, 0, 0 // denormal numbers are slow
				}
			}
			clear(slopes[p])
		}
	}
}

// backpropagate adds the gradient of the sample's loss to g. It returns its
// scratch space for the next call.
func (r *Ranker) backpropagate(sample Sample, g *Ranker, hidden []layer) []layer {
	common, p := r.commonInput(sample.Signals), make([]float32, len(sample.Right))
	hidden = hidden[:0]
	for i := range p {
		hidden = append(hidden, layer{})
		p[i] = r.score(r.row(sample.Signals, i), common, &hidden[i])
	}
	Slopes(p, func(i int) bool { return sample.Right[i] })
	var shared layer
	for i, slope := range p {
		if max(slope, -slope) < 1e-4 {
			continue
		}
		row := r.row(sample.Signals, i)
		kernels.Saxpy(len(row), slope, row, 1, g.Linear, 1)
		g.Output.add(slope, &hidden[i])
		var back layer
		for u, x := range hidden[i] {
			if x > 0 {
				back[u] = slope * r.Output[u]
			}
		}
		for s := range g.Own {
			g.Own[s].add(row[s], &back)
		}
		shared.add(1, &back)
	}
	g.Bias.add(1, &shared)
	for s := range g.Best {
		g.Best[s].add(r.best(sample.Signals, s), &shared)
	}
	return hidden
}

// Slopes turns scores, in place, into the gradient of their loss: minus the log
// of the probability that one of the right candidates is chosen.
func Slopes(scores []float32, right func(candidate int) bool) {
	Softmax(scores)
	together := float32(1e-20)
	for i, p := range scores {
		if right(i) {
			together += p
		}
	}
	for i, p := range scores {
		if right(i) {
			scores[i] -= p / together
		}
	}
}
