package wsd

import (
	"cmp"
	"context"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// Disambiguate answers a request, whatever lexicon it names. A fault in the
// request is a [*RequestError]. If ctx ends, it stops before the next word.
func (m *Model) Disambiguate(ctx context.Context, r Request) (*Answer, error) {
	if err := cmp.Or(r.Check(), ctx.Err()); err != nil {
		return nil, err
	}
	r.Method, r.LabelLang = cmp.Or(r.Method, Auto), cmp.Or(r.LabelLang, string(m.Lang))
	unit, _ := text.ParseUnit(string(r.Offsets)) // checked above
	answer := &Answer{ID: r.ID, Lang: m.Lang, Lexicon: m.Name, Offsets: unit}
	if r.Text == "" {
		r.Text = r.WholeText()
		answer.Text = r.Text
	}

	doc, err := m.read(&r, unit)
	if err != nil {
		return nil, err
	}
	questions, err := m.questions(ctx, &r, doc)
	if err != nil {
		return nil, err
	}
	in := m.instances.Get().(*classify.Instance)
	in.Analysis, in.Explain, in.LabelLang = doc.Analysis, r.Explain, r.LabelLang
	defer func() {
		in.Forget()
		m.instances.Put(in)
	}()
	if questions, err = m.consultEncoder(ctx, in, &r, doc, questions); err != nil {
		return nil, err
	}
	answer.Words = make([]Word, len(questions))
	for i, q := range questions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i%wordsAhead == 0 {
			m.prefetchWords(questions[i:min(i+wordsAhead, len(questions))])
		}
		w, at := &answer.Words[i], doc.rangeOf(&q)
		*w = Word{
			Start: at.Start, End: at.End, Surface: doc.Text[q.Start:q.End],
			Lemma: q.Lemma.Spelling, POS: q.Lemma.POS.String(), Candidates: []Candidate{}, Evidence: []Evidence{},
		}
		correction := m.correctionAt(doc, q.Span)
		switch {
		case m.labels != nil:
			if err := m.answerLabel(ctx, w, &r, doc, &q); err != nil {
				return nil, err
			}
		case len(q.Words) == 0 || q.At == passage.Nowhere:
			if m.answerWithoutSense(w, &q); correction != nil {
				correctSenseless(w, &r, &q, correction)
			}
		default:
			if in.Propose(q.Words, q.Shares, q.senses); len(in.Candidates) > 1 {
				in.MoveTo(&doc.passage, q.At) // a word with one sense needs no context
			}
			in.Revised = q.revised
			if err := m.answer(ctx, in, w, &r, &q.Finding); err != nil {
				return nil, err
			}
			if correction != nil {
				m.correctSense(in, w, &r, &q, correction)
			}
		}
		m.describeForm(w, doc, &q)
		if r.isBrief() {
			w.shorten(r.Method)
		}
	}
	answer.Sentences = lists.Map(doc.Sentences(), doc.sentRange)
	return answer, nil
}

// wordsAhead is how many words' rows of the model are fetched together.
const wordsAhead = 16

func (m *Model) prefetchWords(questions []question) {
	words := make([]dict.WordNo, 0, wordsAhead)
	for i := range questions {
		if readings := questions[i].Words; len(readings) > 0 {
			words = append(words, readings[0])
		}
	}
	m.trained.Auto().PrefetchWords(&m.trained.Resources, words)
}
