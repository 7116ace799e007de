package neural

import (
	"github.com/imichi-dev/imichi/wsd/internal/f32"
)

// A signal is one number about a candidate. Stored rankers have their weights in
// the order of the list, so a change to it is a change of the tables' format.
type signal struct {
	name string
	// usual is the weight that training starts from, and that a lexicon with little text keeps.
	// It was chosen on the development sets, with lexicons of glosses and at most two examples.
	usual float32
	// wording is true of a winner whose value is above the runner-up's; it may be empty.
	wording string
	measure func(c *comparison) float32
	quote   func(c *comparison) string // the use that it rests on, if there is one
}

var signals = []signal{
	{name: "quick", usual: 1.5, measure: func(c *comparison) float32 { return f32.Log(max(c.quick, 1e-6)) }},
	{
		name: "encoder-nearest-use", usual: 3,
		wording: "the encoder finds the word closer to this use of the sense than to any that was kept of the runner-up",
		measure: func(c *comparison) float32 { return c.all.nearest },
		quote:   func(c *comparison) string { return c.all.text },
	},
	{
		name:    "encoder-uses",
		wording: "the encoder finds the word more like this sense's uses, such as this one, than like the runner-up's",
		measure: func(c *comparison) float32 { return c.all.mean() },
		quote:   func(c *comparison) string { return c.all.text },
	},
	{name: "encoder-second-use", measure: func(c *comparison) float32 { return c.all.second }},
	{name: "encoder-use-count", measure: func(c *comparison) float32 { return f32.LogCount(c.all.count) }},
	{
		name:    "encoder-running-nearest",
		wording: "the encoder finds the word closer to this use in running text than to any of the runner-up",
		measure: func(c *comparison) float32 { return c.running.nearest },
		quote:   func(c *comparison) string { return c.running.text },
	},
	{name: "encoder-running-uses", measure: func(c *comparison) float32 { return c.running.mean() }},
	{name: "encoder-running-count", measure: func(c *comparison) float32 { return f32.LogCount(c.running.count) }},
	{
		name:    "encoder-sentences",
		wording: "the encoder finds the sentence more like those that have this sense than like the runner-up's",
		measure: func(c *comparison) float32 { return c.sentences.mean() },
	},
	{name: "encoder-nearest-sentence", measure: func(c *comparison) float32 { return c.sentences.nearest }},
	{
		name: "encoder-headword", usual: -2,
		wording: "the encoder reads the word here more as it does beside this sense's definition than beside the runner-up's",
		measure: func(c *comparison) float32 { return c.word.Dot(c.headword) },
	},
	{
		name: "encoder-gloss", usual: 8,
		wording: "the encoder finds the word closer to this sense's definition than to the runner-up's",
		measure: func(c *comparison) float32 { return c.word.Dot(c.gloss) },
	},
	{
		name:    "encoder-gloss-topic",
		wording: "the encoder finds the sentence closer to this sense's definition than to the runner-up's",
		measure: func(c *comparison) float32 { return c.sentence.Dot(c.gloss) },
	},
	{
		name: "encoder-relatives", usual: 2,
		wording: "the encoder finds the word more like the senses related to this one than like those related to the runner-up",
		measure: func(c *comparison) float32 { return c.cosine(c.word, c.RelativesUses) },
	},
	{name: "encoder-relatives-gloss", measure: func(c *comparison) float32 { return c.cosine(c.word, c.RelativesGloss) }},
	{name: "encoder-relatives-topic", measure: func(c *comparison) float32 { return c.cosine(c.sentence, c.RelativesGloss) }},
	{
		name:    "encoder-projection",
		wording: "by what tagged text taught of other words too, the encoder's reading fits this sense's definition better than the runner-up's",
		measure: func(c *comparison) (sum float32) {
			for _, description := range c.descriptions(&c.profile, c.definition) {
				sum += c.projected.Dot(description)
			}
			return sum
		},
	},
	{
		name:    "encoder-classifier",
		wording: "the encoder's reading has more of what sets this sense's uses apart than of what sets the runner-up's apart",
		measure: func(c *comparison) float32 { return c.word.Dot(c.classifier.meaning(&c.profile)) },
	},
	{
		name: "encoder-english-nearest", usual: 3,
		wording: "the encoder finds the word closer to a use of this sense in English than to any that was kept of the runner-up",
		measure: func(c *comparison) float32 { return c.english.nearest },
	},
	{
		name:    "encoder-english-uses",
		wording: "the encoder finds the word more like this sense's uses in English than like the runner-up's",
		measure: func(c *comparison) float32 { return c.english.mean() },
	},
	{name: "encoder-english-count", measure: func(c *comparison) float32 { return f32.LogCount(c.english.count) }},
	{name: "encoder-english-headword", measure: func(c *comparison) float32 { return c.cosine(c.word, c.englishGloss.Headword) }},
	{
		name:    "encoder-english-gloss",
		wording: "the encoder finds the word closer to this sense's English definition than to the runner-up's",
		measure: func(c *comparison) float32 { return c.cosine(c.word, c.englishGloss.Whole) },
	},
	{name: "encoder-english-topic", measure: func(c *comparison) float32 { return c.cosine(c.sentence, c.englishGloss.Whole) }},
	// Dictionaries list the commonest sense first, and where a word has no uses nothing else says that it is common.
	{name: "first-listed", usual: 1, measure: func(c *comparison) float32 { return f32.Indicator(c.firstOfUnused) }},
}
