package wsd

import (
	"context"
	"slices"
	"sort"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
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

// consultEncoder revises the questions that the quick rankers doubt. It encodes each
// sentence that has any, once.
func (m *Model) consultEncoder(ctx context.Context, in *classify.Instance, r *Request, doc *document, questions []question) error {
	if m.trained.Encoder == nil || r.Method != Auto && !r.Explain { // an explanation has every method's verdict
		return nil
	}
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
	if err := batch.Run(ctx, m.trained.Encoder); err != nil {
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
		if d.revised = opinion.Senses; r.Method == Auto {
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
	quick = neural.Question{Senses: in.Senses(), Quick: []float32{1}, Word: q.Probability, Doubt: q.Doubt}
	if len(in.Candidates) > 1 {
		quick.Quick = append(quick.Quick[:0], in.Verdict(classify.Auto).Scores...)
	}
	return quick, m.trained.Neural.Doubts(&quick)
}
