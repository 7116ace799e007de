package finder

import (
	"math"
	mathbits "math/bits"
	"math/rand/v2"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// New gives a finder that has the built-in weights alone.
func New(d *dict.Table, uses []corpus.Use) Finder {
	facts := gatherFacts(d, uses)
	return Finder{Facts: facts, Nature: natureOf(facts)}
}

const (
	// These were chosen by cross-validation on the labelled text.
	epochs, rate = 6, 0.1
	damping      = 0.1 // added to AdaGrad's squares, which makes the first steps small
	// dropout is the chance that a step leaves a feature out, so that the others
	// learn to do without it, as they must for a word that training never saw.
	dropout = 0.2

	// enoughLessons is how many fully tagged texts make the built-in weights needless.
	enoughLessons = 1000
	// minTableBits keeps the table of a few lessons nearly empty. Every word's features
	// are hashed into it, and in a crowded one would meet the weights of other words.
	minTableBits = 17
	// maxTableBits bounds the weights to 2 MB, which stays in a core's cache.
	maxTableBits = 21
)

// Learn fits the finder's own weights to the lessons.
func (f *Finder) Learn(lessons []Lesson, lang text.Lang) {
	keys := 0
	for i := range lessons {
		keys += len(lessons[i].keys)
	}
	if f.Own = nil; keys == 0 {
		return
	}
	f.Own = Fit(lessons, f.baseWeights(lang), min(max(mathbits.Len(uint(keys)), minTableBits), maxTableBits))
}

// Fit gives the table of 2^tableBits weights that, added to base, make the
// lessons' tags likeliest. It learns by AdaGrad.
func Fit(lessons []Lesson, base Weights, tableBits int) Weights {
	t := trainer{cells: make([]cell, 1<<tableBits), base: base, random: rand.New(rand.NewPCG(5, 5))}
	order := seq.UpTo(len(lessons))
	for range epochs {
		t.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, i := range order {
			t.step(&lessons[i])
		}
	}
	return lists.Map(t.cells, func(c cell) int8 { return f32.Quantise(c.weight, weightUnit) })
}

type cell struct{ weight, squares float32 }

type trainer struct {
	cells  []cell
	base   Weights
	random *rand.Rand
	field  field
	// Scratch space.
	free, tagged []edge
}

// step moves the weights towards one lesson's tags.
func (t *trainer) step(l *Lesson) {
	// The same features are dropped throughout a lesson: those whose salted keys are low.
	salt, dropped := key(t.random.Uint32()), key(math.Round(dropout*math.MaxUint32))
	mask := key(len(t.cells) - 1)
	t.free = append(t.free[:0], l.edges...)
	for i, taught := range l.taught {
		e := &t.free[i]
		var sum float32
		for _, k := range l.keys[taught.general:taught.end] {
			if k+salt >= dropped {
				sum += t.cells[(k+e.class())&mask].weight
			}
		}
		e.score += float64(sum/(1-dropout)) + t.base.sum(l.keys[taught.general:taught.end], e.class())
	}
	t.tagged = append(t.tagged[:0], t.free...)
	for i := range t.tagged {
		t.tagged[i].score += l.taught[i].agreement
	}
	t.field.infer(t.free, l.length)
	t.field.infer(t.tagged, l.length)
	for i, taught := range l.taught {
		slope := t.free[i].probability - t.tagged[i].probability
		if slope*slope < 1e-5 {
			continue // too small a step to be worth its time
		}
		// Where only some words are tagged, the tags say nothing of how often a reading
		// is right in general, so they teach only the features of those words.
		from := taught.general
		if l.Coverage == lexicon.SomeWords {
			from = taught.specific
		}
		for _, k := range l.keys[from:taught.end] {
			if k+salt >= dropped {
				c := &t.cells[(k+t.free[i].class())&mask]
				c.squares += slope * slope
				c.weight -= rate * slope / f32.Sqrt(c.squares+damping)
			}
		}
	}
}
