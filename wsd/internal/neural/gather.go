package neural

import (
	"context"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// An Encode encodes texts, perhaps from a cache.
type Encode func(context.Context, *bert.Encoder, []bert.Query) ([]bert.Encoding, error)

// MostUses bounds the uses of a sense that are encoded, in running text and again in other
// text. Each costs time in training, and a vector's room in the model.
const MostUses = 16

// mostLessons bounds the uses of a sense that the classifier learns from.
const mostLessons = 200

// encoded is the material with the encoder's vectors. It has those of the trials that are
// doubted, of contested senses' glosses and uses, and of their relatives' glosses.
// Another sense's use is taken only from a text that is encoded anyway.
type encoded struct {
	*Material
	trials []Trial
	// These are by sense: the uses that the tables keep, and those that the classifier learns from.
	uses, taught, taughtInEnglish [][]Place

	queries   []bert.Query
	encodings []bert.Encoding
	byText    map[corpus.TextNo]int // index of queries
	glosses   map[dict.SenseNo]int  // likewise
	english   []encodedEnglish
}

func (m *Material) encode(ctx context.Context, encoder *bert.Encoder, encode Encode) (_ *encoded, err error) {
	e := &encoded{Material: m, uses: make([][]Place, len(m.Senses)), byText: map[corpus.TextNo]int{}, glosses: map[dict.SenseNo]int{}}
	for _, t := range m.Trials {
		if t.doubtsSense() || t.doubtsSpan() {
			e.trials = append(e.trials, t)
			e.ask(t.Place)
		}
	}
	for _, contested := range []bool{true, false} {
		for s := range m.Senses {
			if m.Senses[s].Contested == contested {
				e.askForUses(dict.SenseNo(s))
			}
		}
	}
	for s, sense := range m.Senses {
		if sense.Contested {
			e.askForGloss(dict.SenseNo(s))
			for _, r := range sense.Relatives {
				e.askForGloss(e.standIn(r.Sense))
			}
		}
	}
	e.askForEnglish()
	e.taught = lists.Map(m.Senses, func(s Sense) []Place { return e.askForLessons(&s, s.Uses, mostLessons) })
	e.taughtInEnglish = lists.Map(m.Senses, func(s Sense) []Place { return e.askForLessons(&s, m.English[s.Synset].Uses, MostUses) })
	e.encodings, err = encode(ctx, encoder, e.queries)
	return e, err
}

func (e *encoded) ask(p Place) {
	if !e.has(p.Text) {
		e.byText[p.Text], e.queries = len(e.queries), append(e.queries, bert.Query{Text: e.Texts[p.Text]})
	}
	if q := &e.queries[e.byText[p.Text]]; !slices.Contains(q.Spans, p.Span) {
		q.Spans = append(q.Spans, p.Span)
	}
}

func (e *encoded) askForUses(s dict.SenseNo) {
	for _, running := range []bool{true, false} {
		uses := slices.DeleteFunc(slices.Clone(e.Senses[s].Uses), func(p Place) bool {
			return (p.Fold >= FirstRunning) != running || !e.has(p.Text) && !e.Senses[s].Contested
		})
		for _, p := range seq.Sample(uses, MostUses) {
			e.uses[s] = append(e.uses[s], p)
			e.ask(p)
		}
	}
}

// askForLessons takes up to so many of a contested sense's uses, from the texts that are encoded anyway.
func (e *encoded) askForLessons(s *Sense, uses []Place, most int) []Place {
	if !s.Contested {
		return nil
	}
	uses = seq.Sample(lists.Filter(uses, func(p Place) bool { return e.has(p.Text) }), most)
	for _, p := range uses {
		e.ask(p)
	}
	return uses
}

func (e *encoded) has(t corpus.TextNo) bool {
	_, ok := e.byText[t]
	return ok
}

// standIn gives the sense whose gloss is encoded for a relative: one for a whole synset.
func (e *encoded) standIn(s dict.SenseNo) dict.SenseNo {
	if e.Senses[s].Contested {
		return s
	}
	return e.Senses[s].Synset
}

func (e *encoded) askForGloss(s dict.SenseNo) {
	if _, ok := e.glosses[s]; !ok && e.Senses[s].Gloss != "" {
		e.glosses[s], e.queries = len(e.queries), append(e.queries, Definition(e.Senses[s].Lemma, e.Senses[s].Gloss))
	}
}

// Definition asks for the vectors of a gloss, and of the headword before it.
func Definition(lemma, gloss string) bert.Query {
	return bert.Query{Text: lemma + ": " + gloss, Spans: []text.Span{{End: len(lemma)}}}
}

// at gives the encoder's vectors for a place that was asked for.
func (e *encoded) at(p Place) (word, sentence bert.Vector) {
	i := e.byText[p.Text]
	return e.encodings[i].Spans[slices.Index(e.queries[i].Spans, p.Span)], e.encodings[i].Whole
}

// definition gives the encoder's vectors for a sense's headword and gloss, or zero vectors.
func (e *encoded) definition(s dict.SenseNo) (headword, gloss bert.Vector) {
	if i, ok := e.glosses[s]; ok {
		return e.encodings[i].Spans[0], e.encodings[i].Whole
	}
	return headword, gloss
}
