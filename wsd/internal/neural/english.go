package neural

import (
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// encodedEnglish is what is encoded of a synset's [English].
type encodedEnglish struct {
	synset dict.SenseNo
	gloss  int // index of queries
	uses   []Place
}

// askForEnglish asks for the English of each synset that has a contested sense.
func (e *encoded) askForEnglish() {
	asked := map[dict.SenseNo]bool{}
	for _, sense := range e.Senses {
		english, ok := e.English[sense.Synset]
		if !ok || !sense.Contested || asked[sense.Synset] {
			continue
		}
		own := encodedEnglish{sense.Synset, len(e.queries), seq.Sample(english.Uses, MostUses)}
		asked[sense.Synset], e.english, e.queries = true, append(e.english, own), append(e.queries, Definition(english.Lemma, english.Gloss))
		for _, p := range own.uses {
			e.ask(p)
		}
	}
}

// addEnglishVectors adds those that English has of each kind, so that it gets centres of its own.
func (e *encoded) addEnglishVectors(byKind *[kinds][]bert.Vector) {
	for _, own := range e.english {
		definition := e.encodings[own.gloss]
		byKind[ofEnglishHeadword] = append(byKind[ofEnglishHeadword], definition.Spans[0])
		byKind[ofEnglishGloss] = append(byKind[ofEnglishGloss], definition.Whole)
		for _, use := range own.uses {
			word, _ := e.at(use)
			byKind[ofEnglishWord] = append(byKind[ofEnglishWord], word)
		}
	}
}

// learnEnglish keeps the English vectors in the space, and gives each synset's index of Tables.EnglishGlosses.
func (l *learner) learnEnglish() map[dict.SenseNo]int32 {
	indexes := map[dict.SenseNo]int32{}
	l.EnglishGlosses = []englishGloss{{}}
	l.EnglishUses.Add(nil)
	var by simd.Multiplier
	for _, own := range l.english {
		keep := func(k kind, v bert.Vector) vectorNo { return l.keep(l.Space.place(&by, k, v)) }
		definition := l.encodings[own.gloss]
		indexes[own.synset] = int32(len(l.EnglishGlosses))
		l.EnglishGlosses = append(l.EnglishGlosses, englishGloss{keep(ofEnglishGloss, definition.Whole), keep(ofEnglishHeadword, definition.Spans[0])})
		l.EnglishUses.Add(lists.Map(own.uses, func(use Place) englishUse {
			word, _ := l.at(use)
			return englishUse{keep(ofEnglishWord, word), use.Fold}
		}))
	}
	return indexes
}

// compareEnglish has the English headword stand in for English uses if there are none.
func (c *comparison) compareEnglish() {
	c.englishGloss = c.EnglishGlosses[c.English]
	for _, use := range c.EnglishUses.At(c.English) {
		if use.Fold != c.held {
			c.english.add(c.cosine(c.word, use.Word), "")
		}
	}
	c.english.orElse(c.cosine(c.word, c.englishGloss.Headword))
}
