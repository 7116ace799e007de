package auto

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// A schedule says how long and how fast weights are learned, and how many.
type schedule struct {
	epochs          int
	rate, classRate float32
	farRate         float32 // of the features that are not close to the word
	// mostBits bounds the table to so many bits of address. All of it is soon in a
	// server's memory. A bit more gained nothing, and one fewer lost a fifth of a point.
	mostBits int
}

// The schedules were chosen on the development sets.
var (
	backgroundSchedule = schedule{epochs: 3, rate: 0.1, classRate: 0.04, farRate: 0.1, mostBits: 23}
	runningSchedule    = schedule{epochs: 5, rate: 0.1, classRate: 0.04, farRate: 0.05, mostBits: 22}
)

// A lesson is a use with both right and wrong senses to choose from.
type lesson struct {
	keys   featureKeys
	senses []dict.SenseNo
	right  []dict.SenseNo
}

// rivalSenses gives the senses of all the words that a use may be read as.
func rivalSenses(d *dict.Table, u *corpus.Use) []dict.SenseNo {
	senses := d.WordSenses.At(u.AsWritten(d))
	for _, w := range u.Read {
		for _, s := range d.WordSenses.At(w) {
			if !slices.Contains(senses, s) {
				senses = append(senses, s)
			}
		}
	}
	return senses
}

func gatherLessons(set *classify.TrainingSet) []lesson {
	// A tag that names a whole entry teaches little, and the commonest words have
	// very many of them.
	const maxEntryTags = 200
	var uses []corpus.Use
	entryTags := map[dict.WordNo]int{}
	for _, u := range set.Uses {
		if u.At == passage.Nowhere || len(rivalSenses(set.Dict.Table, &u)) <= len(u.Senses) {
			continue
		}
		if u.Kind == corpus.Tagged && len(u.Senses) > 1 {
			if entryTags[u.Word]++; entryTags[u.Word] > maxEntryTags {
				continue
			}
		}
		uses = append(uses, u)
	}
	batches := slices.Collect(slices.Chunk(uses, 256)) // each shares one context's memory
	return slices.Concat(parallel.Map(len(batches), func(i int) (lessons []lesson) {
		var keys featureKeys
		for c, u := range set.Contexts(batches[i]) {
			keys.gather(c)
			lessons = append(lessons, lesson{featureKeys{slices.Clone(keys.all), keys.nearest}, rivalSenses(set.Dict.Table, u), u.Senses})
		}
		return lessons
	})...)
}

// learnWeights fits the table to the uses of ambiguous words, by AdaGrad on the
// likelihood of their right senses together.
func learnWeights(set *classify.TrainingSet, by schedule) featureWeights {
	lessons := gatherLessons(set)
	if len(lessons) == 0 {
		return featureWeights{}
	}
	size := 1 << min(by.mostBits, bits.Len(uint(len(lessons)))+8) // 256 cells a use keep collisions rare
	weights, squares := make([]float32, size), make([]float32, size)
	step := func(keys []passage.Key, offset passage.Key, slope, rate float32) {
		for _, k := range keys {
			i := (k + offset) & passage.Key(size-1)
			squares[i] += slope * slope
			weights[i] -= rate * slope / f32.Sqrt(squares[i]+0.25) // which makes the first steps small
		}
	}
	random := rand.New(rand.NewPCG(3, 3))
	var p []float32
	var classes []passage.Key
	for range by.epochs {
		random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
		for _, l := range lessons {
			p = seq.Zeroed(p, len(l.senses))
			for i, s := range l.senses {
				p[i] = sumAt[float32](weights, l.keys.all, senseOffset(s))
				classes = appendClasses(classes[:0], set.Dict, s)
				for _, class := range classes {
					p[i] += sumAt[float32](weights, l.keys.close(), class)
				}
			}
			rank.Slopes(p, func(i int) bool { return slices.Contains(l.right, l.senses[i]) })
			for i, s := range l.senses {
				if p[i]*p[i] < 1e-4 {
					continue // too small a step to be worth its time
				}
				step(l.keys.close(), senseOffset(s), p[i], by.rate)
				step(l.keys.all[l.keys.nearest:], senseOffset(s), p[i], by.farRate)
				classes = appendClasses(classes[:0], set.Dict, s)
				for _, class := range classes {
					step(l.keys.close(), class, p[i], by.classRate)
				}
			}
		}
	}
	return featureWeights{lists.Map(weights, func(w float32) int8 { return f32.Quantise(w, weightUnit) })}
}
