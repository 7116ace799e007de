package correct

import (
	"slices"
	"sort"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A document is an analysed text: a request's, or a correction's.
type document struct {
	*Set
	*text.Analysis
	dict      *dict.Table
	passage   *passage.Passage
	compact   compacted
	sentences []text.Span
	findings  []finder.Finding // as if there were no corrections
	repeated  map[placed]bool  // where the corrections' own sentences stand
}

func (s *Set) newDocument(a *text.Analysis, p *passage.Passage) *document {
	return &document{s, a, &s.model.Dictionary, p, compact(a.Text), a.Sentences(), s.model.Find(a, p), nil}
}

// overlapping gives those of some items, in text order, that overlap a span.
func overlapping[T any](items []T, span text.Span, spanOf func(*T) text.Span) []T {
	first := sort.Search(len(items), func(i int) bool { return spanOf(&items[i]).End > span.Start })
	end := sort.Search(len(items), func(i int) bool { return spanOf(&items[i]).Start >= span.End })
	return items[first:max(first, end)]
}

func (doc *document) tokensAt(span text.Span) []text.Token {
	return overlapping(doc.Tokens, span, func(t *text.Token) text.Span { return t.Span })
}

func (doc *document) findingsAt(span text.Span) []finder.Finding {
	return overlapping(doc.findings, span, func(f *finder.Finding) text.Span { return f.Span })
}

// A reading stands for what the finder makes of a span.
type reading passage.Key

func (doc *document) readingOf(span text.Span) reading {
	var key passage.Key
	for _, f := range doc.findingsAt(span) {
		key = key.With(passage.KeyOf(f.Lemma.Spelling)).With(passage.Key(f.Lemma.POS)).With(passage.Key(f.Kind))
	}
	return reading(key)
}

// wordsAt gives the lexicon's words that the analyser offers for a span: those of the
// best reading that has a sense, or else the sense's headword. The first has the sense.
func (doc *document) wordsAt(span text.Span, sense dict.SenseNo) []dict.WordNo {
	d := doc.dict
	has := func(w dict.WordNo) bool { return slices.Contains(d.WordSenses.At(w), sense) }
	var words []dict.WordNo
	if w := passage.BestReading(doc.Analysis, span, func(w *text.Word) bool { return slices.ContainsFunc(d.AppendWords(nil, w.Lemmas), has) }); w != nil {
		words = d.AppendWords(nil, w.Lemmas)
	} else {
		words = append(words, d.Word(text.Lemma{Spelling: text.Fold(d.Lemma(sense)), POS: text.POSSet(d.Senses[sense].POS).List()[0]}))
	}
	first := slices.IndexFunc(words, has)
	words[0], words[first] = words[first], words[0]
	return words
}

// senseOf gives a correction's sense, or None. Where words share its id, that is
// the sense of the word which the analyser reads there.
func (doc *document) senseOf(c *lexicon.Correction) dict.SenseNo {
	senses := doc.dict.SensesWithID(c.Sense)
	if c.Kind != lexicon.Word || len(senses) == 0 { // a lexicon of labels lists none
		return dict.None
	}
	if w := passage.WordAt(doc.Analysis, c.Span); w != nil {
		for _, word := range doc.dict.AppendWords(nil, w.Lemmas) {
			if i := slices.IndexFunc(senses, func(s dict.SenseNo) bool { return slices.Contains(doc.dict.WordSenses.At(word), s) }); i >= 0 {
				return senses[i]
			}
		}
	}
	return senses[c.Closest(lists.Map(senses, doc.dict.Lemma))]
}

// locate gives the tokens of a span that has a sense, or None. If the analyser left
// the span out, as it does furigana, the nearest token stands for it.
func (doc *document) locate(span text.Span, sense dict.SenseNo) passage.Place {
	var spellings []string
	if sense != dict.None {
		spellings = []string{doc.dict.Spelling(doc.wordsAt(span, sense)[0])}
	}
	at := passage.Locate(doc.Analysis, span, spellings)
	if at == passage.Nowhere && len(doc.Tokens) > 0 {
		next := sort.Search(len(doc.Tokens), func(i int) bool { return doc.Tokens[i].Start >= span.Start })
		at.First = int32(max(next-1, 0))
		at.Last = at.First
	}
	return at
}
