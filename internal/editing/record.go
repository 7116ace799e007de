package editing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// record applies the edits over a history, and notes in that the senses that they name.
func record(ctx context.Context, knowledge *kb.KnowledgeBase, h *edit.History, edits []edit.Edit) ([]edit.Record, error) {
	if err := knowledge.NoteSenses(h, edits); err != nil {
		return nil, err
	}
	state, records := knowledge.Replay(h), make([]edit.Record, len(edits))
	for i, e := range edits {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var fault *edit.Error
		if records[i], fault = state.Apply(e, edit.Ref{Set: h.Latest() + 1, Index: i}); fault != nil {
			return nil, at(i, fault)
		}
		if e.Op == edit.Correct {
			err := noteAnswer(ctx, knowledge, &records[i])
			if refused, ok := errors.AsType[*wsd.RequestError](err); ok {
				return nil, &edit.Error{Index: i, Field: refused.Field, Message: refused.Message}
			} else if err != nil {
				return nil, err
			}
		}
	}
	return records, nil
}

// noteAnswer gives a correction's record the answer that it replaces.
func noteAnswer(ctx context.Context, knowledge *kb.KnowledgeBase, r *edit.Record) error {
	answer, err := knowledge.Disambiguate(ctx, wsd.Request{Text: r.Edit.Text, Lexicon: r.Edit.Lexicon, Offsets: text.Byte, MaxCandidates: new(0)})
	if err != nil {
		return err
	}
	span, word := r.Edit.Span(), r.Edit.Surface()
	r.Before = edit.NoWord
	if i := slices.IndexFunc(answer.Words, func(w wsd.Word) bool { return w.Start < span.End && span.Start < w.End }); i >= 0 {
		w := &answer.Words[i]
		if r.Before, word = resultOf(w).String(), cmp.Or(w.Lemma, word); w.Sense != nil {
			word = w.Sense.Lemma
		}
	}
	if !slices.Contains(r.Words, word) {
		r.Words = append(r.Words, word)
	}
	return nil
}

// checkModels refuses a set with an edit that only its lexicon's model can fault.
func checkModels(ctx context.Context, before, after *kb.KnowledgeBase, set *edit.Set) error {
	for i := range set.Records {
		e := &set.Records[i].Edit
		if e.Op != edit.AddSense && e.Op != edit.Correct {
			continue
		}
		refusals, err := after.Refusals(e.Lexicon)
		if err != nil {
			return err
		}
		if n := slices.IndexFunc(refusals, func(r edit.Refusal) bool { return r.Ref == edit.Ref{Set: set.ID, Index: i} }); n >= 0 {
			return &edit.Error{Index: i, Field: "text", Message: refusals[n].Reason}
		}
		if e.Op == edit.Correct && e.Sense != "" && !fits(ctx, before, after, e) {
			return &edit.Error{Index: i, Field: "sense", Message: "it is a sense of another word than the one from start to end"}
		}
	}
	return nil
}

// fits reports whether a correction's span can be a form of its sense's word, which
// catches offsets that are off. The analyser may be what is wrong, so a word that
// only begins alike passes too.
func fits(ctx context.Context, before, after *kb.KnowledgeBase, e *edit.Edit) bool {
	m, _ := after.Model(e.Lexicon) // it is open
	// Decomposed, since an ending changes the last letters of a Korean syllable.
	initial := func(s string) string { return fmt.Sprintf("%.1s", norm.NFD.String(text.Fold(s))) }
	if slices.ContainsFunc(m.SensesWithID(e.Sense), func(s wsd.SenseDetail) bool {
		return initial(s.Lemma) == initial(e.Surface()) || initial(s.Reading) == initial(e.Surface())
	}) {
		return true
	}
	senses, span := m.Lookup(e.Surface()), e.Span()
	target := wsd.Request{Text: e.Text, Lexicon: e.Lexicon, Offsets: text.Byte, Targets: []wsd.Target{{Start: span.Start, End: span.End}}}
	if answer, err := before.Disambiguate(ctx, target); err == nil { // a span that is too long for a target fits no word
		w := &answer.Words[0]
		if slices.ContainsFunc(w.Candidates, func(c wsd.Candidate) bool { return c.ID == e.Sense }) {
			return true
		}
		senses = append(senses, m.Lookup(w.Lemma)...)
	}
	return slices.ContainsFunc(senses, func(s wsd.SenseDetail) bool { return s.ID == e.Sense })
}
