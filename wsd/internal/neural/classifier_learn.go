package neural

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

const (
	// rounds is how many classifiers are fitted, each without some of the folds.
	rounds    = 4
	batchSize = 128
	// enoughLessons is the fewest from which so many weights learn anything.
	enoughLessons = 2000
	// mostSteps keeps a round to some seconds.
	mostSteps = 4000
	// These were chosen in cross-validation. Dropout is the share of a word's dimensions that a step does not see.
	epochs, projectionRate, meaningRate, dropout = 2, 0.5, 8, 0.15
)

// fitClassifiers gives that of each round, and keeps their mean for answering.
func (l *learner) fitClassifiers(ctx context.Context) []classifier {
	l.trialWords = onAllCores(len(l.trials), func(by *simd.Multiplier, i int) bert.Vector {
		word, _ := l.at(l.trials[i].Place)
		return l.Space.place(by, ofWord, word)
	})
	lessons := l.lessons()
	if len(lessons) < enoughLessons {
		lessons = nil
	}
	aims, meanings := l.describeTaughtSenses(lessons)
	projections := make([][]float32, rounds)
	byRound := parallel.Map(rounds, func(round int) (c classifier) {
		keep := func(f Fold) bool { return int(f)%rounds != round }
		d := descent{learner: l, aims: aims, meanings: make([][]float32, meanings), random: rand.New(rand.NewPCG(7, uint64(round)))}
		d.run(ctx, lessons, slices.DeleteFunc(d.random.Perm(len(lessons)), func(i int) bool { return !keep(lessons[i].fold) }))
		for _, weights := range d.meanings {
			if weights == nil {
				weights = make([]float32, l.width)
			}
			c.Meanings.Add(bert.Pack(weights))
		}
		projections[round], c.Projection, c.WordAxis = d.projection, meanOf(l.width, d.projection), l.learnWordAxis(keep)
		return c
	})
	l.Classifier = classifier{Projection: meanOf(l.width, projections...), WordAxis: l.learnWordAxis(func(Fold) bool { return true })}
	for i := range meanings {
		l.Classifier.Meanings.Add(bert.Pack(sum(l.width, lists.Map(byRound, func(c classifier) bert.Vector { return c.Meanings.At(i) }), 1.0/rounds)))
	}
	return byRound
}

// describeTaughtSenses sums the descriptions of each sense that the lessons have. It numbers their synsets
// from 1 in the profiles, and gives the next number.
func (l *learner) describeTaughtSenses(lessons []lesson) (aims []bert.Vector, meanings int32) {
	aims, numbers := make([]bert.Vector, len(l.Senses)), map[dict.SenseNo]int32{}
	for i := range lessons {
		for _, s := range lessons[i].senses {
			if aims[s].Cells != nil {
				continue
			}
			descriptions := l.descriptions(&l.Profiles[s], l.definitionOf(&l.Profiles[s]))
			aims[s] = bert.Pack(sum(l.width, descriptions[:], 1))
			if synset := l.Senses[s].Synset; numbers[synset] == 0 {
				numbers[synset] = int32(len(numbers) + 1)
			}
		}
	}
	for s := range l.Profiles {
		l.Profiles[s].Meaning = numbers[l.Senses[s].Synset]
	}
	return aims, int32(len(numbers) + 1)
}

// meanOf quantises the mean of square matrices that have a row for each input.
func meanOf(width int, matrices ...[]float32) (m simd.Matrix) {
	columns := make([]float32, width*width)
	for _, matrix := range matrices {
		for i, weight := range matrix {
			columns[i%width*width+i/width] += weight / float32(len(matrices))
		}
	}
	if slices.ContainsFunc(columns, func(weight float32) bool { return weight != 0 }) {
		m.Append(columns, make([]float32, width))
	}
	return m
}

// A descent maximises the softmax likelihood of lessons' senses by stochastic gradient descent.
type descent struct {
	*learner
	aims       []bert.Vector // by sense
	projection []float32     // a row for each dimension of a word
	meanings   [][]float32   // by profile.Meaning; nil for zeros
	random     *rand.Rand
}

// run takes the lessons that order has the indexes of.
func (d *descent) run(ctx context.Context, lessons []lesson, order []int) {
	width, steps := d.width, min(mostSteps, epochs*len(order)/batchSize)
	d.projection = make([]float32, width*width)
	words, projected, slopes := make([]float32, batchSize*width), make([]float32, batchSize*width), make([]float32, batchSize*width)
	var gradient outerProducts
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		pace, batch := 1-float32(step)/float32(steps), func(b int) *lesson { return &lessons[order[(step*batchSize+b)%len(order)]] }
		clear(words)
		clear(slopes)
		for b := range batchSize {
			batch(b).word.AddTo(simd.Part(words, b, batchSize), 1/(1-dropout))
		}
		for range int(dropout * float32(len(words))) {
			words[d.random.IntN(len(words))] = 0
		}
		simd.Product(rowsOf(projected, width), rowsOf(words, width), rowsOf(d.projection, width), batchSize)
		for b := range batchSize {
			d.learn(batch(b), simd.Part(words, b, batchSize), simd.Part(projected, b, batchSize), simd.Part(slopes, b, batchSize), pace)
		}
		for i, g := range gradient.sum(words, slopes, width) {
			d.projection[i] -= float32(projectionRate * pace * g)
		}
	}
}

// learn moves the weights of a lesson's synsets, and adds to slope the gradient of its loss by the projected word.
func (d *descent) learn(taught *lesson, word, projected, slope []float32, pace float32) {
	packed, p := bert.Pack(projected), slices.Clone(taught.known)
	for i, s := range taught.senses {
		p[i] += packed.Dot(d.aims[s]) + dot(d.meanings[d.Profiles[s].Meaning], word)
	}
	rank.Slopes(p, func(i int) bool { return taught.right[i] })
	for i, s := range taught.senses {
		if p[i]*p[i] < 1e-4 { // the step is too small to be worth its time
			continue
		}
		d.aims[s].AddTo(slope, p[i])
		weights := &d.meanings[d.Profiles[s].Meaning]
		if *weights == nil {
			*weights = make([]float32, d.width)
		}
		taught.word.AddTo(*weights, -meaningRate*pace*p[i])
	}
}

// dot is the inner product, in four sums that do not wait for each other. A nil a gives 0.
func dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0, s1, s2, s3 = s0+float32(a[0]*b[0]), s1+float32(a[1]*b[1]), s2+float32(a[2]*b[2]), s3+float32(a[3]*b[3])
	}
	return s0 + s1 + s2 + s3
}
