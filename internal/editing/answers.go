package editing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// maxSentences bounds the corrected sentences that a preview answers again. Each takes
// some milliseconds, since a new version has yet to read the corrections that bear on it.
const maxSentences = 200

// An AnswerChange is a span that is answered differently. A side is absent where the span is no word.
type AnswerChange struct {
	Request int         `json:"request" doc:"From 0."`
	Text    string      `json:"text" doc:"The sentence that has the span."`
	Start   int         `json:"start" doc:"In the request's whole text, in its offsets."`
	End     int         `json:"end"`
	Surface string      `json:"surface"`
	Before  *WordResult `json:"before,omitzero"`
	After   *WordResult `json:"after,omitzero"`
}

// A WordResult is the gist of the answer for one word.
type WordResult struct {
	Status wsd.Status    `json:"status"`
	Sense  *wsd.SenseRef `json:"sense,omitzero"`
}

func resultOf(w *wsd.Word) *WordResult { return &WordResult{w.Status, w.Sense} }

// String describes the answer for people, with no concept. It takes a nil receiver.
func (r *WordResult) String() string {
	switch {
	case r == nil:
		return edit.NoWord
	case r.Sense != nil:
		return edit.DescribeSense(r.Sense.ID, r.Sense.Gloss)
	case r.Status == wsd.Name:
		return edit.AName
	case r.Status == wsd.Number:
		return "a number"
	}
	return "no sense"
}

// Concept gives the concept of the sense, or the zero value. It takes a nil receiver.
func (r *WordResult) Concept() wsd.ConceptRef {
	if r == nil || r.Sense == nil || r.Sense.Concept == nil {
		return wsd.ConceptRef{}
	}
	return *r.Sense.Concept
}

func changedAnswers(ctx context.Context, before, after *kb.KnowledgeBase, requests []wsd.Request) ([]AnswerChange, error) {
	changes := make([][]AnswerChange, len(requests))
	err := cmp.Or(parallel.Map(len(requests), func(i int) error {
		request := requests[i]
		request.MaxCandidates, request.Explain = new(0), false
		was, errBefore := before.Disambiguate(ctx, request)
		is, errAfter := after.Disambiguate(ctx, request)
		err := cmp.Or(errBefore, errAfter)
		if refused, ok := errors.AsType[*wsd.RequestError](err); ok {
			return wsd.Invalid(fmt.Sprintf("requests[%d].%s", i, refused.Field), "%s", refused.Message)
		} else if err == nil {
			changes[i] = compareAnswers(i, request, was, is)
		}
		return err
	})...)
	return append([]AnswerChange{}, slices.Concat(changes...)...), err
}

func compareAnswers(index int, request wsd.Request, was, is *wsd.Answer) (changes []AnswerChange) {
	places := map[wsd.Range]int{}
	change := func(w *wsd.Word) *AnswerChange {
		span := wsd.Range{Start: w.Start, End: w.End}
		if _, ok := places[span]; !ok {
			places[span] = len(changes)
			changes = append(changes, AnswerChange{Request: index, Start: w.Start, End: w.End, Surface: w.Surface})
		}
		return &changes[places[span]]
	}
	for i := range was.Words {
		change(&was.Words[i]).Before = resultOf(&was.Words[i])
	}
	for i := range is.Words {
		change(&is.Words[i]).After = resultOf(&is.Words[i])
	}
	changes = slices.DeleteFunc(changes, func(c AnswerChange) bool {
		return c.Before.String() == c.After.String() && c.Before.Concept() == c.After.Concept()
	})
	slices.SortFunc(changes, func(a, b AnswerChange) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	whole := request.WholeText()
	offsets := text.NewOffsets(whole, is.Offsets)
	for i, c := range changes {
		changes[i].Text = c.Surface
		if n, _ := slices.BinarySearchFunc(is.Sentences, c.Start, func(r wsd.Range, at int) int { return r.End - 1 - at }); n < len(is.Sentences) {
			start, _ := offsets.ToByte(is.Sentences[n].Start) // an answer's offsets are sound
			end, _ := offsets.ToByte(is.Sentences[n].End)
			changes[i].Text = whole[start:end]
		}
	}
	return changes
}

// correctedSentences gives requests for the sentences that either version has a
// correction in, and that they answer by different models. Those that have a word of the draft come first, and then the latest.
func correctedSentences(before, after *kb.KnowledgeBase, draft []Change) []wsd.Request {
	var words []string
	for _, c := range draft[:min(len(draft), maxSentences)] {
		words = append(words, c.Words...)
	}
	var related, others []wsd.Request
	seen := map[[2]string]bool{}
	for _, ref := range slices.Backward(slices.Concat(before.Edits.Standing, after.Edits.Standing)) {
		r := after.Edits.History.Record(ref)
		key := [2]string{r.Edit.Lexicon, r.Edit.Text}
		if r.Edit.Op != edit.Correct || seen[key] {
			continue
		}
		seen[key] = true
		was, _ := before.Model(r.Edit.Lexicon)
		if is, err := after.Model(r.Edit.Lexicon); err == nil && is == was { // answering reports a failure
			continue
		}
		request := wsd.Request{Lexicon: r.Edit.Lexicon, Text: r.Edit.Text}
		if slices.ContainsFunc(words, func(w string) bool { return slices.Contains(r.Words, w) || strings.Contains(r.Edit.Text, w) }) {
			related = append(related, request)
		} else {
			others = append(others, request)
		}
	}
	all := slices.Concat(related, others)
	return all[:min(len(all), maxSentences)]
}
