package auto

import (
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// profiles place each sense in the space of word vectors.
type profiles struct {
	Senses    []profile
	Concepts  []vectorNo // by concept: the mean phrase of its senses' uses
	Exemplars flat.Lists[dict.SenseNo, exemplar]
	Vectors   []vectors.Compact
}

// A vectorNo is an index of profiles.Vectors. The first is the zero vector.
type vectorNo int32

type profile struct {
	Topic, Phrase vectorNo // the means of its uses' surroundings
	Gloss         vectorNo // its definition, and the words that mean the same
	Relatives     vectorNo // the definitions of the senses that are linked to it
	RelativesUses vectorNo // the phrases of those senses' uses
	// The cosines of its word's own vector with Gloss, Relatives and Topic. A word's
	// vector leans to its commonest sense.
	TypicalGloss, TypicalRelatives, TypicalUses float32
	Synonyms                                    float32 // how many senses mean the same
}

// An exemplar is the phrase of one use.
type exemplar struct {
	Phrase vectors.Compact
	Text   corpus.TextNo
}

var profileSignals = []signal{
	{
		name: "synonyms", quick: true, prior: true,
		against: "this sense has fewer synonyms than the runner-up",
		measure: func(m *measurer, c candidate) float32 { return -f32.LogCount(m.profile(c).Synonyms) },
	},
	{
		name: "typical-gloss", quick: true, prior: true,
		wording: "the word's usual context fits this sense's definition better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 { return m.profile(c).TypicalGloss },
	},
	{
		name: "typical-relatives", quick: true, prior: true,
		wording: "the word's usual context fits this sense's related senses better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 { return m.profile(c).TypicalRelatives },
	},
	{
		name: "typical-uses", quick: true, prior: true,
		measure: func(m *measurer, c candidate) float32 { return m.profile(c).TypicalUses },
	},
	{
		name: "topic", usual: 1, quick: true,
		wording: "the topic fits this sense's uses better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 { return m.cosine(&m.topic, m.profile(c).Topic) },
	},
	{
		name: "phrase", usual: 1, quick: true,
		wording: "the phrase fits this sense's uses, such as this one, better than the runner-up's",
		measure: phraseLikeness, quote: quoteNearestUse,
	},
	{
		name: "gloss-phrase", usual: 1, quick: true,
		wording: "the phrase fits this sense's definition better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 { return m.cosine(&m.phrase, m.profile(c).Gloss) },
	},
	{
		name: "relatives", usual: 1, quick: true,
		wording: "the topic fits this sense's related senses better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 { return m.cosine(&m.topic, m.profile(c).Relatives) },
	},
	{
		name: "gloss-topic", usual: 1,
		wording: "the topic fits this sense's definition better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 { return m.cosine(&m.topic, m.profile(c).Gloss) },
	},
	{
		name: "relatives-uses", usual: 0.5,
		wording: "the phrase fits the uses of senses related to this one better than of those related to the runner-up",
		measure: func(m *measurer, c candidate) float32 { return m.cosine(&m.phrase, m.profile(c).RelativesUses) },
	},
	{
		name: "concept-uses", usual: 0.5,
		wording: "the phrase fits the uses of words of this sense's concept better than of the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			if concepts := m.Dict.Concepts.At(c.Sense); len(concepts) > 0 {
				return m.cosine(&m.phrase, m.Profiles.Concepts[concepts[0]])
			}
			return 0
		},
	},
	{
		name: "nearest-use", usual: 1,
		wording: "the phrase is closer to this use of the sense than to any that was kept of the runner-up",
		measure: func(m *measurer, c candidate) float32 {
			if first := m.nearestUses(c.Sense).first; first != 0 {
				return first
			}
			return phraseLikeness(m, c)
		},
		quote: quoteNearestUse,
	},
	{
		name:    "second-use",
		measure: func(m *measurer, c candidate) float32 { return m.nearestUses(c.Sense).second },
	},
}

func (m *measurer) profile(c candidate) *profile { return &m.Profiles.Senses[c.Sense] }

func phraseLikeness(m *measurer, c candidate) float32 {
	return m.cosine(&m.phrase, m.profile(c).Phrase)
}

func (m *measurer) cosine(v *vectors.Packed, with vectorNo) float32 {
	if with == 0 {
		return 0
	}
	return m.Profiles.Vectors[with].Cosine(v)
}

// nearestUses are the two uses of a sense whose phrases are most like an instance's.
type nearestUses struct {
	sense         dict.SenseNo
	first, second float32       // their cosines
	text          corpus.TextNo // of the first, or None
}

var noNearestUses = nearestUses{sense: dict.None, text: dict.None}

func (m *measurer) nearestUses(s dict.SenseNo) *nearestUses {
	return m.nearest.find(&m.phrase, &m.Profiles.Exemplars, s)
}

// find remembers its last answer, which several signals ask for.
func (n *nearestUses) find(phrase *vectors.Packed, all *flat.Lists[dict.SenseNo, exemplar], s dict.SenseNo) *nearestUses {
	if n.sense == s {
		return n
	}
	*n = nearestUses{sense: s, text: dict.None}
	exemplars := all.At(s)
	for e := range exemplars {
		if cosine := exemplars[e].Phrase.Cosine(phrase); cosine > n.first {
			n.first, n.second, n.text = cosine, n.first, exemplars[e].Text
		} else if cosine > n.second {
			n.second = cosine
		}
	}
	return n
}

func (n *nearestUses) quote(library *corpus.Library) string {
	if n.text == dict.None {
		return ""
	}
	return library.Texts.At(n.text)
}

func quoteNearestUse(m *measurer, c candidate) string { return m.nearestUses(c.Sense).quote(m.Library) }
