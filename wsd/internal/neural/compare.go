package neural

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/prefetch"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A reading is the encoder's vectors for a word in its sentence, placed in the space.
type reading struct {
	*Tables
	word, sentence, projected bert.Vector
	wordLikeness              float32     // how much more it is like a word than like no word
	held                      Fold        // whose uses it must not see
	classifier                *classifier // which has not seen them either
	by                        *simd.Multiplier
	// These are set only in answering.
	edited  map[dict.SenseNo]Edited
	library *corpus.Library // for evidence to quote
}

func (t *Tables) read(by *simd.Multiplier, c *classifier, word, sentence bert.Vector, held Fold) *reading {
	r := &reading{Tables: t, word: t.Space.place(by, ofWord, word), sentence: t.Space.place(by, ofSentence, sentence), held: held, classifier: c, by: by}
	r.projected, r.wordLikeness = c.project(by, r.word), r.word.Dot(c.WordAxis)
	return r
}

func (r *reading) cosine(v bert.Vector, with vectorNo) float32 { return v.Dot(r.Vectors.At(with)) }

// A definition is the vectors of a sense's headword and gloss, in the space.
type definition struct{ headword, gloss bert.Vector }

func (s *space) placeDefinition(by *simd.Multiplier, headword, gloss bert.Vector) definition {
	return definition{s.place(by, ofHeadword, headword), s.place(by, ofGloss, gloss)}
}

// A comparison is of a reading with one sense.
type comparison struct {
	*reading
	profile
	definition
	quick                   float32
	firstOfUnused           bool // a dictionary lists it first, and none of the senses has a use
	all, running, sentences likeness
	english                 likeness
	englishGloss            englishGloss
}

// compare has the sense's gloss stand in for its uses if it has none.
func (r *reading) compare(s dict.SenseNo, quick float32) comparison {
	c := comparison{reading: r, quick: quick}
	var uses []exemplar
	if int(s) < len(r.Profiles) { // or it was added after training
		c.profile, uses = r.Profiles[s], r.Uses.At(s)
	}
	for _, use := range uses { // the sentences' vectors are scattered, and each would be waited for
		prefetch.All(r.Vectors.At(use.Sentence).Cells)
	}
	for _, use := range uses {
		if use.Fold != r.held {
			c.addUse(r.Vectors.At(use.Word), r.Vectors.At(use.Sentence), r.quote(use.Text), use.Fold >= FirstRunning)
		}
	}
	c.definition = r.definitionOf(&c.profile)
	if d := r.edited[s].Definition; d != nil {
		c.definition = r.Space.placeDefinition(r.by, d.Span, d.Whole)
	}
	for _, use := range r.edited[s].Corrections {
		c.addUse(r.Space.place(r.by, ofWord, use.Span), r.Space.place(r.by, ofSentence, use.Whole), use.Text, true)
	}
	c.all.orElse(r.word.Dot(c.headword))
	c.sentences.orElse(r.sentence.Dot(c.gloss))
	c.compareEnglish()
	return c
}

func (c *comparison) addUse(word, sentence bert.Vector, text string, running bool) {
	cosine := c.word.Dot(word)
	if c.all.add(cosine, text); running {
		c.running.add(cosine, text)
	}
	c.sentences.add(c.sentence.Dot(sentence), text)
}

func (r *reading) quote(text corpus.TextNo) string {
	if r.library == nil {
		return ""
	}
	return r.library.Texts.At(text)
}

// A likeness sums up the cosines with some uses.
type likeness struct {
	nearest, second, sum, count float32
	text                        string // of the nearest
}

func (l *likeness) add(cosine float32, text string) {
	switch {
	case l.count == 0:
		l.nearest, l.second, l.text = cosine, cosine, text
	case cosine > l.nearest:
		l.nearest, l.second, l.text = cosine, l.nearest, text
	case cosine > l.second || l.count == 1:
		l.second = cosine
	}
	l.sum += cosine
	l.count++
}

// orElse has a cosine stand in for those of uses, if there are none.
func (l *likeness) orElse(cosine float32) {
	if l.count == 0 {
		l.nearest, l.second, l.sum = cosine, cosine, cosine
	}
}

func (l *likeness) mean() float32 { return l.sum / max(l.count, 1) }

// measure gives a row of signals for each of a question's senses.
func (r *reading) measure(q *Question) []float32 {
	rows := make([]float32, 0, len(q.Senses)*len(signals))
	all := make([]comparison, len(q.Senses))
	for i, s := range q.Senses {
		all[i] = r.compare(s, q.Quick[i])
	}
	const dictionary = 10_000 // senses; the order of a small glossary means little
	all[0].firstOfUnused = len(r.Profiles) >= dictionary && !slices.ContainsFunc(all, func(c comparison) bool { return c.all.count+c.english.count > 0 })
	for i := range all {
		for _, s := range signals {
			rows = append(rows, s.measure(&all[i]))
		}
	}
	return rows
}
