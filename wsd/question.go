package wsd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A question is a stretch of text to be answered.
type question struct {
	finder.Finding
	senses     []lexicon.SenseID // limits the choice, unless empty
	givenLemma string            // the caller's, folded

	revised *classify.Verdict // auto's, if the encoder was consulted
	rival   bool              // the finder read the stretch in another way

	phraseEnd  int // of the word with its endings
	inflection []string
	noWord     bool      // it is markup, a mark, an address or a fragment
	sent       text.Span // of what was sent, if the caller gave it
}

// questions gives a request's targets, its tokens, or else the words that it asks for.
func (m *Model) questions(ctx context.Context, r *Request, doc *document) ([]question, error) {
	switch {
	case len(r.Tokens) > 0:
		return m.tokenQuestions(ctx, r, doc)
	case r.Targets != nil:
		return m.targetQuestions(ctx, r, doc)
	case r.Words == AllWords:
		return doc.allWords(), nil
	}
	return m.contentWords(doc), nil
}

func (m *Model) tokenQuestions(ctx context.Context, r *Request, doc *document) (questions []question, _ error) {
	var span text.Span
	for i, t := range r.Tokens {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		field := fmt.Sprintf("tokens[%d]", i)
		gap := strings.Index(doc.Text[span.End:], t.Surface)
		if gap < 0 || t.Surface == "" {
			return nil, Invalid(field+".surface", "it is empty, or the text does not have it after the token before")
		}
		span = text.Span{Start: span.End + gap, End: span.End + gap + len(t.Surface)}
		if t.isEmpty() && !hasContent(doc.Analysis, span) && (r.Words != AllWords || !strings.ContainsFunc(t.Surface, text.IsAlphanumeric)) {
			continue
		}
		q, err := m.question(field, doc, span, t.Reading, r.Words)
		if err != nil {
			return nil, err
		}
		questions = append(questions, q)
	}
	return questions, nil
}

func hasContent(a *text.Analysis, span text.Span) bool {
	at := passage.Locate(a, span, nil)
	return at != passage.Nowhere && a.Tokens[at.Last].POS != text.NoPOS && passage.WordAt(a, span) != nil
}

// question joins what the caller knows of a word to what the analyser found.
func (m *Model) question(field string, doc *document, span text.Span, known Reading, words WordSet) (question, error) {
	a, d := doc.Analysis, m.dict
	pos, err := text.ParsePOS(known.POS)
	if err != nil || pos != text.NoPOS && !pos.IsContent() {
		return question{}, Invalid(field+".pos", "the part of speech must be noun, verb, adj or adv")
	}
	surface, err := foldField(field, a.Text[span.Start:span.End])
	if err != nil {
		return question{}, err
	}
	if known.isEmpty() {
		if found, ok := doc.findingAt(span); ok {
			found.Span = span
			return m.withEndings(doc, question{Finding: found}, len(a.Text)), nil
		}
		if letter := strings.IndexFunc(a.Text[span.Start:span.End], text.IsAlphanumeric); words == AllWords && letter >= 0 && !hasContent(a, span) {
			q := m.otherWord(doc, span, span.Start+letter)
			q.Span, q.phraseEnd = span, span.End
			return q, nil
		}
		if m.isNoWord(doc, span) {
			return doc.nonWord(span), nil
		}
	}
	lemmas := analysedLemmas(a, span, text.Lemma{Spelling: surface})
	if known.Lemma != "" {
		var given text.Lemma
		if given.Spelling, err = foldField(field+".lemma", known.Lemma); err != nil {
			return question{}, err
		}
		lemmas = append(slices.DeleteFunc(lemmas, func(l text.Lemma) bool { return l.Spelling != given.Spelling }), given)
	}
	q := question{Finding: finder.Finding{Span: span, Probability: 1, Lemma: text.Lemma{Spelling: lemmas[0].Spelling, POS: cmp.Or(pos, lemmas[0].POS)}}, senses: known.Senses}
	if known.Lemma != "" {
		q.givenLemma = q.Lemma.Spelling
	}
	for _, l := range lemmas {
		first, end := d.WordsSpelled(l.Spelling)
		for w := first; w < end; w++ {
			// A reading with no part of speech is the last resort.
			wanted := cmp.Or(pos, l.POS) == d.POS(w) || pos == text.NoPOS && l.POS == text.NoPOS && (len(q.Words) == 0 || q.Words[0] >= first)
			if wanted && d.POS(w).IsContent() && !slices.Contains(q.Words, w) {
				q.Words = append(q.Words, w)
			}
		}
	}
	if q.Words, err = m.withSenses(q.Words, known.Senses); err != nil {
		return question{}, Invalid(field+".senses", "%v", err)
	}
	q.At = passage.Locate(a, span, lists.Map(q.Words, d.Spelling))
	return m.withEndings(doc, q, len(a.Text)), nil
}

// analysedLemmas gives the readings of a span, the likeliest first: those of
// the word that it covers, or else of its last content token; then its surface.
func analysedLemmas(a *text.Analysis, span text.Span, surface text.Lemma) []text.Lemma {
	at, w := passage.Locate(a, span, nil), passage.WordAt(a, span)
	if exact := passage.BestReading(a, span, func(w *text.Word) bool { return w.Span == span }); exact != nil {
		return append(slices.Clone(exact.Lemmas), surface)
	}
	if at == passage.Nowhere || w == nil {
		return []text.Lemma{surface}
	}
	if head := &a.Tokens[at.Last]; passage.PlaceOf(w) != at && (w.Start < span.Start || w.End > span.End) {
		return []text.Lemma{{Spelling: head.Lemma, POS: head.POS}, surface} // part of a longer word
	}
	return append(slices.Clone(w.Lemmas), surface)
}

// withSenses keeps the words that have any of the senses. If none has, the
// senses' own headwords take their place.
func (m *Model) withSenses(words []dict.WordNo, ids []lexicon.SenseID) ([]dict.WordNo, error) {
	if len(ids) == 0 {
		return words, nil
	}
	if len(ids) > MaxSenses {
		return nil, fmt.Errorf("there are %d, and the limit is %d", len(ids), MaxSenses)
	}
	if m.labels != nil {
		return nil, m.checkConcepts(ids)
	}
	d := m.dict
	var headwords []dict.WordNo
	for i, id := range ids {
		senses := d.SensesWithID(id)
		if len(senses) == 0 {
			return nil, m.noSuchSense(i)
		}
		for _, pos := range text.POSSet(d.Senses[senses[0]].POS).Content().List() {
			headwords = d.AppendWords(headwords, []text.Lemma{{Spelling: text.Fold(d.Lemma(senses[0])), POS: pos}})
		}
	}
	words = slices.DeleteFunc(words, func(w dict.WordNo) bool {
		return len(m.trained.Resources.AppendCandidates(nil, []dict.WordNo{w}, ids)) == 0
	})
	if len(words) == 0 {
		return headwords, nil
	}
	return words, nil
}

func (m *Model) noSuchSense(item int) error {
	return fmt.Errorf("item %d is not a sense of lexicon %s", item, m.Name)
}

func (m *Model) whyUnknown(l text.Lemma) string {
	if m.labels != nil {
		return "no concept has this label"
	}
	listed := m.dict.Lookup(l.Spelling)
	if listed.Has(l.POS) {
		return "the lexicon has this spelling, but most likely not in the sense that it has here"
	}
	if listed == 0 || l.POS == text.NoPOS {
		return "the lexicon lacks this word"
	}
	return fmt.Sprintf("the lexicon has this word as %s, not as %s", strings.Join(lists.Map(listed.List(), text.POS.String), " and "), l.POS)
}
