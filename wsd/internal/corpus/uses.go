package corpus

import (
	"slices"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A Use is one occurrence of a sense, in an example or in tagged text.
type Use struct {
	Text     TextNo
	At       passage.Place  // Nowhere if the word was not found in its example
	Span     text.Span      // of that place
	Senses   []dict.SenseNo // any one is right
	Word     dict.WordNo    // by the sense's own lemma
	Read     []dict.WordNo  // the words that the analyser offers there
	Kind     UseKind
	Document passage.Key // as in a [TaggedText]
}

// A UseKind says where a use was found.
type UseKind uint8

// The kinds of use.
const (
	Example UseKind = iota
	Tagged
	// Running is text that is tagged in full, of which there is plenty. It shows how
	// common each sense really is, and what auto's rankers should trust.
	Running
)

// AsWritten gives the word that the text has: the first that the analyser offers
// with the use's sense, or else its headword.
func (u *Use) AsWritten(d *dict.Table) dict.WordNo {
	for _, w := range u.Read {
		if slices.Contains(d.WordSenses.At(w), u.Senses[0]) {
			return w
		}
	}
	return u.Word
}

// A mention is a use before its text is analysed.
type mention struct {
	senses   []dict.SenseNo
	kind     UseKind
	span     text.Span // empty in an example
	document passage.Key
}

// findUses places a text's mentions among its tokens.
func findUses(a *text.Analysis, no TextNo, mentions []mention, lex *lexicon.Lexicon, d *dict.Table) (uses []Use) {
	for _, m := range mentions {
		sense := &lex.Senses[m.senses[0]]
		spellings, kinds := dict.Spellings(sense), sense.POS.Content().List()
		if len(kinds) == 0 {
			continue
		}
		u := Use{Text: no, At: passage.Nowhere, Senses: m.senses, Kind: m.kind, Document: m.document}
		if m.kind == Example {
			m.span = passage.FindHeadword(a, spellings)
		}
		if m.span.End > 0 {
			u.At = passage.Locate(a, m.span, spellings)
		}
		if u.At != passage.Nowhere {
			u.Span = passage.SpanOf(a, u.At)
		}
		// An example that is also tagged text counts once.
		if slices.ContainsFunc(uses, func(v Use) bool { return v.At == u.At && slices.Equal(v.Senses, u.Senses) }) {
			continue
		}
		lemma := text.Lemma{Spelling: spellings[0], POS: kinds[0]}
		if w := passage.BestReading(a, m.span, func(w *text.Word) bool { return passage.PlaceOf(w) == u.At }); w != nil {
			u.Read = d.AppendWords(nil, w.Lemmas)
			if i := slices.IndexFunc(w.Lemmas, func(l text.Lemma) bool { return sense.POS.Has(l.POS) }); i >= 0 {
				lemma.POS = w.Lemmas[i].POS
			}
		}
		u.Word = d.Word(lemma)
		uses = append(uses, u)
	}
	return uses
}
