package wsd

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/neural"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A doubt is a question for the encoder.
type doubt struct {
	*question
	quick  neural.Question
	word   *bert.Pair
	edited map[dict.SenseNo]neural.Edited
}

// consultEncoder revises the questions that the quick rankers doubt. Where the words were
// left to the finder, it gives others in place of those that it finds less likely.
func (m *Model) consultEncoder(ctx context.Context, in *classify.Instance, r *Request, doc *document, questions []question) ([]question, error) {
	if m.trained.Encoder == nil || r.Method != Auto && !r.Explain { // an explanation has every method's verdict
		return questions, nil
	}
	all := questions
	if doc.rivals != nil {
		for _, found := range *doc.rivals {
			all = append(all, question{Finding: found, rival: true})
		}
	}
	if err := m.revise(ctx, in, r, doc, all); err != nil || len(all) == len(questions) {
		return all, err
	}
	return m.chooseAgain(r, doc, all[:len(questions)], all[len(questions):]), nil
}

// wantsRivals reports whether the encoder will have a say in which words a request's text has.
func (m *Model) wantsRivals(r *Request) bool {
	return m.trained.Encoder != nil && m.trained.Neural.JudgesSpans() && r.Method == Auto && r.Targets == nil && len(r.Tokens) == 0
}

// chooseAgain gives a text's questions, with the rivals that have become likelier than what they overlap.
func (m *Model) chooseAgain(r *Request, doc *document, questions, rivals []question) []question {
	judged := map[text.Span]*question{}
	for _, list := range [][]question{questions, rivals} { // a rival may have the span of a name
		for i := range list {
			if len(list[i].Words) > 0 {
				judged[list[i].Span] = &list[i]
			}
		}
	}
	findings, changed := finder.ChooseAgain(doc.findings(), *doc.rivals, func(f *finder.Finding) float32 { return judged[f.Span].Probability })
	if !changed {
		return questions
	}
	doc.findings = func() []finder.Finding { return findings }
	again := m.contentWords(doc)
	if r.Words == AllWords {
		again = m.allWords(doc)
	}
	for i := range again {
		if q, was := &again[i], judged[again[i].Span]; was != nil && slices.Equal(q.Words, was.Words) {
			q.Probability, q.Doubt, q.revised = was.Probability, was.Doubt, was.revised
		}
	}
	return again
}

// revise encodes each sentence that has a doubted question, once, and judges those again.
func (m *Model) revise(ctx context.Context, in *classify.Instance, r *Request, doc *document, questions []question) error {
	var doubts []doubt
	var batch bert.Batch
	sentences := doc.Sentences()
	for i := range questions {
		if err := ctx.Err(); err != nil {
			return err
		}
		quick, doubted := m.askQuickly(in, doc, &questions[i])
		if !doubted {
			continue
		}
		at := passage.SpanOf(doc.Analysis, in.At)
		around := sentences[sort.Search(len(sentences), func(s int) bool { return sentences[s].Start > at.Start })-1]
		word := batch.Ask(doc.Text[around.Start:around.End], text.Span{Start: at.Start - around.Start, End: at.End - around.Start}, nil)
		doubts = append(doubts, doubt{&questions[i], quick, word, m.askForEdits(&batch, quick.Senses)})
	}
	if err := batch.Run(ctx, m.trained.Encoder.StopAfter(int(m.trained.Neural.Layers))); err != nil {
		return err
	}
	var quoted *corpus.Library
	if r.Explain {
		quoted = &m.trained.Library
	}
	for _, d := range doubts {
		if err := ctx.Err(); err != nil {
			return err
		}
		opinion := m.trained.Neural.Judge(&d.quick, d.word, d.edited, quoted)
		if d.revised = cmp.Or(opinion.Senses, d.revised); r.Method == Auto {
			d.Probability, d.Doubt = opinion.Word, opinion.Doubt
		}
	}
	return nil
}

// askForEdits asks for what training did not see of some rival senses: their corrections, the
// glosses that were added or reworded, and beside those, any that had no rival until then.
func (m *Model) askForEdits(batch *bert.Batch, senses []dict.SenseNo) map[dict.SenseNo]neural.Edited {
	if m.unamended == nil {
		return nil
	}
	gloss := func(d *dict.Dictionary, s dict.SenseNo) string { return d.Strings.At(d.Senses[s].Gloss) }
	isNew := func(s dict.SenseNo) bool {
		return int(s) >= len(m.unamended.dict.Senses) || gloss(m.dict, s) != gloss(m.unamended.dict, s)
	}
	all, anyNew := map[dict.SenseNo]neural.Edited{}, slices.ContainsFunc(senses, isNew)
	for _, s := range senses {
		var e neural.Edited
		if isNew(s) || anyNew && !m.trained.Neural.Defines(s) {
			definition := neural.Definition(m.dict.Lemma(s), gloss(m.dict, s))
			e.Definition = batch.Ask(definition.Text, definition.Spans[0], &m.encodedEdits)
		}
		for _, c := range m.corrections.Latest(m.dict.Senses[s].ID, neural.MostUses) {
			const longest = 2000 // bytes; a whole document would take a request's time
			if len(c.Text) <= longest && !m.TrainedOn(c.Text) {
				e.Corrections = append(e.Corrections, neural.Correction{Pair: batch.Ask(c.Text, c.Span, &m.encodedEdits), Text: c.Text})
			}
		}
		all[s] = e
	}
	return all
}

// askQuickly gives what is known of a question without the encoder, and whether that leaves a doubt.
func (m *Model) askQuickly(in *classify.Instance, doc *document, q *question) (quick neural.Question, doubted bool) {
	if len(q.Words) == 0 || q.At == passage.Nowhere {
		return quick, false
	}
	in.MoveTo(&doc.passage, q.At)
	in.Propose(q.Words, q.Shares, q.senses)
	if len(in.Candidates) == 0 || !m.dict.POS(q.Words[0]).IsContent() || standsAlone(in) {
		return quick, false
	}
	quick = neural.Question{Senses: in.Senses(), Quick: []float32{1}, Word: q.Probability, Doubt: q.Doubt, Rival: q.rival}
	if len(in.Candidates) > 1 {
		v := *in.Verdict(classify.Auto)
		v.Scores = slices.Clone(v.Scores)
		if quick.Quick = v.Scores; v.Answered && !in.Explain {
			q.revised = &v // so that it is not worked out again, if it stands
		}
	}
	return quick, m.trained.Neural.Doubts(&quick)
}
