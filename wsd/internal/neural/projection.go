package neural

import (
	"math/rand/v2"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// fitted is the weights that all words share. They remember what they were fitted
// to, so a trial is measured with some that have not seen its fold.
type fitted struct {
	// Projection takes a word's vector towards its sense's gloss, and so serves for senses
	// that have no uses. It is empty if there was too little to learn from.
	Projection simd.Matrix
	WordAxis   bert.Vector
}

func (f *fitted) project(by *simd.Multiplier, word bert.Vector) bert.Vector {
	if len(f.Projection.Cells) == 0 || word.Scale == 0 {
		return bert.Vector{}
	}
	x := make([]float32, len(word.Cells))
	word.AddTo(x, 1)
	return bert.Pack(by.Apply(nil, &f.Projection, x))
}

// meanOf quantises the mean of square matrices that have a row for each input. Some may be nil.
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

// glossesOf gives the vectors that the projection aims at.
func (t *Tables) glossesOf(p *profile) [3]bert.Vector {
	return [...]bert.Vector{t.Vectors.At(p.Gloss), t.Vectors.At(p.RelativesGloss), t.Vectors.At(t.EnglishGlosses[p.English].Whole)}
}

// fit says how well a projected word fits a sense's glosses.
func (t *Tables) fit(projected bert.Vector, p *profile) (sum float32) {
	for _, gloss := range t.glossesOf(p) {
		sum += projected.Dot(gloss)
	}
	return sum
}

// A lesson is a use, and the senses that it had to be told from.
type lesson struct {
	exemplar
	senses []dict.SenseNo
	right  int
}

// lessons has one for each use of a sense whose headword has others.
func (l *learner) lessons() (lessons []lesson) {
	byLemma := map[string][]dict.SenseNo{}
	for s, sense := range l.Senses {
		if sense.Contested {
			byLemma[sense.Lemma] = append(byLemma[sense.Lemma], dict.SenseNo(s))
		}
	}
	for s, sense := range l.Senses {
		if senses := byLemma[sense.Lemma]; sense.Contested && len(senses) > 1 {
			for _, use := range l.Uses.At(dict.SenseNo(s)) {
				lessons = append(lessons, lesson{use, senses, slices.Index(senses, dict.SenseNo(s))})
			}
		}
	}
	return lessons
}

const (
	batchSize = 128
	// enoughLessons is the fewest from which so many weights learn anything.
	enoughLessons = 2000
)

// learnProjection maximises the softmax likelihood of the lessons' senses by gradient descent.
func (l *learner) learnProjection(lessons []lesson) []float32 {
	if len(lessons) < enoughLessons {
		return nil
	}
	const epochs, mostSteps, rate = 2, 1200, 1 // the steps keep a round to a few seconds
	width, random := l.width, rand.New(rand.NewPCG(7, 7))
	matrix, gradient := make([]float32, width*width), make([]float32, width*width)
	words, slopes, projected := make([]float32, batchSize*width), make([]float32, batchSize*width), make([]float32, width)
	steps, order := min(mostSteps, epochs*len(lessons)/batchSize), random.Perm(len(lessons))
	for step := range steps {
		clear(words)
		clear(slopes)
		for b := range batchSize {
			lesson := &lessons[order[(step*batchSize+b)%len(order)]]
			word := simd.Part(words, b, batchSize)
			l.Vectors.At(lesson.Word).AddTo(word, 1)
			simd.Combine(projected, word, matrix, width)
			l.addSlope(simd.Part(slopes, b, batchSize), bert.Pack(projected), lesson)
		}
		sumProducts(gradient, words, slopes, width)
		pace := rate * (1 - float32(step)/float32(steps))
		for i, g := range gradient {
			matrix[i] -= pace * g
		}
	}
	return matrix
}

// addSlope adds the gradient of a lesson's loss by its projected vector. Each sense starts
// with the log of its uses, so that the matrix need not learn which are common.
func (l *learner) addSlope(slope []float32, projected bert.Vector, lesson *lesson) {
	p := seq.Map(lesson.senses, func(s dict.SenseNo) float32 {
		return l.fit(projected, &l.Profiles[s]) + f32.LogCount(float32(len(l.Uses.At(s))))
	})
	rank.Slopes(p, func(i int) bool { return i == lesson.right })
	for i, s := range lesson.senses {
		if p[i]*p[i] > 1e-4 { // or the step is too small to be worth its time
			for _, gloss := range l.glossesOf(&l.Profiles[s]) {
				gloss.AddTo(slope, p[i])
			}
		}
	}
}
