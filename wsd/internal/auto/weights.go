package auto

import (
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// featureWeights is one log-linear model for all words, in a hashed table. A
// feature has a weight for each sense. Those close to the word have one for each
// class of senses too, through which a rare sense learns from common ones.
type featureWeights struct{ Table []int8 }

// weightUnit is what 1 in the table stands for. Few weights pass ±1.27.
const weightUnit = 1.0 / 100

var weightSignals = []signal{
	{
		name: "cues", usual: 0.7, quick: true,
		wording: "the weights learned for this form and context favour this sense",
		against: "the weights learned for this form and context count against the runner-up",
		measure: func(m *measurer, c candidate) float32 { return m.weighSense(&m.Weights, c.Sense) },
	},
	{
		name: "class-cues", usual: 0.7,
		wording: "the weights learned for this form and context favour senses of this kind",
		against: "the weights learned for this form and context count against senses of the runner-up's kind",
		measure: func(m *measurer, c candidate) float32 { return m.weighClasses(&m.Weights, &m.classSums, c.Sense) },
	},
	{
		name: "running-cues", quick: true,
		wording: "the weights that running text gave this form and context favour this sense",
		against: "the weights that running text gave this form and context count against the runner-up",
		measure: func(m *measurer, c candidate) float32 { return m.weighSense(&m.Running.Weights, c.Sense) },
	},
	{
		name:    "running-class-cues",
		wording: "the weights that running text gave this form and context favour senses of this kind",
		against: "the weights that running text gave this form and context count against senses of the runner-up's kind",
		measure: func(m *measurer, c candidate) float32 {
			return m.weighClasses(&m.Running.Weights, &m.runningClassSums, c.Sense)
		},
	},
}

func (m *measurer) weighSense(w *featureWeights, s dict.SenseNo) float32 {
	if int(s) >= len(m.Dict.Trained.Senses) { // an amendment added it, and its number is a class's offset
		return 0
	}
	return w.sum(m.keys.all, senseOffset(s))
}

// classSums remembers the classes that have been weighed for a word, since its senses share most of theirs.
type classSums struct {
	classes []passage.Key
	sums    []float32
}

func (c *classSums) forget() { c.classes, c.sums = c.classes[:0], c.sums[:0] }

func (m *measurer) weighClasses(w *featureWeights, known *classSums, s dict.SenseNo) (sum float32) {
	for _, class := range appendClasses(make([]passage.Key, 0, maxClasses), m.Dict, s) {
		i := slices.Index(known.classes, class)
		if i < 0 {
			i, known.classes, known.sums = len(known.sums), append(known.classes, class), append(known.sums, w.sum(m.keys.close(), class))
		}
		sum += known.sums[i]
	}
	return sum
}

// featureKeys are the keys of a context's features.
type featureKeys struct {
	all     []passage.Key
	nearest int // how many, at the front, are close to the word
}

func (k *featureKeys) gather(c *classify.Context) {
	const bias = 0 // always present
	f, own, before := &c.Features, &c.Passage.Tokens[c.At.Last], c.Passage.Beside(c.At, c.At.First-1)
	k.all = append(k.all[:0], bias, own.Tag, own.Tag.With(before.Tag), own.Tag.With(c.Passage.Beside(c.At, c.At.Last+1).Tag).With(1))
	for _, group := range [...][]classify.Feature{f.Surface, f.Frame, f.Patterns, f.Words} {
		k.nearest = len(k.all)
		for _, feature := range group {
			k.all = append(k.all, feature.Key)
		}
	}
}

func (k *featureKeys) close() []passage.Key { return k.all[:k.nearest] }

const maxClasses = 5

// markSets is more than there are sets of marks.
const markSets = 1 << 16

// A weight's place in the table is its feature's key plus the offset of a sense or a class. Memory is
// slow, so the offsets that one word needs are kept close: its senses' alternate with its entries',
// and all the concepts' are together with those of the sets of marks.
func senseOffset(s dict.SenseNo) passage.Key { return 2 * passage.Key(s) }

// appendClasses appends the offsets of the classes that a sense is in: its
// concept, that concept's parent, its hypernym, its entry and its marks.
func appendClasses(classes []passage.Key, d *dict.Dictionary, s dict.SenseNo) []passage.Key {
	senses, codes, lineage := dict.SenseNo(len(d.Trained.Senses)), passage.Key(d.Trained.Codes.Len()), d.Lineage(d.Concepts.At(s)...)
	firstConcept := senseOffset(senses)
	firstMarks := firstConcept + codes
	firstHypernym := firstMarks + markSets
	for _, concept := range lineage[:min(2, len(lineage))] {
		if passage.Key(concept) < codes {
			classes = append(classes, firstConcept+passage.Key(concept))
		}
	}
	if up := d.Hypernyms.At(s); len(up) > 0 {
		classes = append(classes, firstHypernym+passage.Key(d.Senses[up[0]].Synset))
	}
	sense := &d.Senses[s]
	if next := s + 1; sense.Homograph < senses && (sense.Rank > 0 || next < senses && d.Senses[next].Rank > 0) {
		classes = append(classes, senseOffset(sense.Homograph)+1)
	}
	if sense.Marks != 0 {
		classes = append(classes, firstMarks+passage.Key(sense.Marks))
	}
	return classes
}

// sum adds up the weights of the features for a sense or a class.
func (w *featureWeights) sum(keys []passage.Key, offset passage.Key) float32 {
	if len(w.Table) == 0 {
		return 0
	}
	return weightUnit * float32(sumAt[int32](w.Table, keys, offset))
}

func sumAt[Sum int32 | float32, Weight int8 | float32](table []Weight, keys []passage.Key, offset passage.Key) (sum Sum) {
	mask := passage.Key(len(table) - 1)
	for _, k := range keys {
		sum += Sum(table[(k+offset)&mask])
	}
	return sum
}
