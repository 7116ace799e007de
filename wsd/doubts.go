package wsd

import (
	"context"
	"slices"
	"sort"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/neural"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A doubt is a question for the encoder.
type doubt struct {
	*question
	quick          neural.Question
	sentence, span int                  // the query that has the word, and its span there
	edited         map[dict.SenseNo]int // the queries for definitions
}

// queries are the distinct texts that one request has encoded.
type queries struct {
	list   []bert.Query
	byText map[string]int
}

// add gives the index of a text's query, and that of the span in it.
func (qs *queries) add(s string, span text.Span) (query, at int) {
	query, ok := qs.byText[s]
	if !ok {
		query, qs.list = len(qs.list), append(qs.list, bert.Query{Text: s})
		qs.byText[s] = query
	}
	spans := &qs.list[query].Spans
	*spans = append(*spans, span)
	return query, len(*spans) - 1
}

// consultEncoder revises the questions that the quick rankers doubt. It encodes each
// sentence that has any, once.
func (m *Model) consultEncoder(ctx context.Context, in *classify.Instance, r *Request, doc *document, questions []question) error {
	if m.trained.Encoder == nil || r.Method != Auto && !r.Explain { // an explanation has every method's verdict
		return nil
	}
	var doubts []doubt
	sentences, asked := doc.Sentences(), queries{byText: map[string]int{}}
	for i := range questions {
		if err := ctx.Err(); err != nil {
			return err
		}
		quick, doubted := m.askQuickly(in, doc, &questions[i])
		if !doubted {
			continue
		}
		d, word := doubt{question: &questions[i], quick: quick}, passage.SpanOf(doc.Analysis, in.At)
		around := sentences[sort.Search(len(sentences), func(s int) bool { return sentences[s].Start > word.Start })-1]
		d.sentence, d.span = asked.add(doc.Text[around.Start:around.End], text.Span{Start: word.Start - around.Start, End: word.End - around.Start})
		d.edited = m.askForEdited(&asked, quick.Senses)
		doubts = append(doubts, d)
	}
	encodings, err := m.trained.Encoder.Encode(ctx, asked.list)
	if err != nil {
		return err
	}
	for _, d := range doubts {
		if err := ctx.Err(); err != nil {
			return err
		}
		edited := map[dict.SenseNo]bert.Encoding{}
		for s, query := range d.edited {
			edited[s] = encodings[query]
		}
		opinion := m.trained.Neural.Judge(&d.quick, encodings[d.sentence].Spans[d.span], encodings[d.sentence].Whole, edited)
		if d.revised = opinion.Verdict(r.Explain, &m.trained.Library); r.Method == Auto {
			d.Probability, d.Doubt = opinion.Word, opinion.Doubt
		}
	}
	return nil
}

// askForEdited asks for the definitions of the senses that were added or reworded after
// training, and of any others that had no rival until then.
func (m *Model) askForEdited(asked *queries, senses []dict.SenseNo) map[dict.SenseNo]int {
	gloss := func(d *dict.Dictionary, s dict.SenseNo) string { return d.Strings.At(d.Senses[s].Gloss) }
	isEdited := func(s dict.SenseNo) bool {
		return int(s) >= len(m.unamended.dict.Senses) || gloss(m.dict, s) != gloss(m.unamended.dict, s)
	}
	if m.unamended == nil || !slices.ContainsFunc(senses, isEdited) {
		return nil
	}
	edited := map[dict.SenseNo]int{}
	for _, s := range senses {
		if isEdited(s) || !m.trained.Neural.Defines(s) {
			definition := neural.Definition(m.dict.Lemma(s), gloss(m.dict, s))
			edited[s], _ = asked.add(definition.Text, definition.Spans[0])
		}
	}
	return edited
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
