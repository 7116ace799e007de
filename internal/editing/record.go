package editing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// notLookedUp stands for the answer that a correction replaces, where that would
// have taken a model from Neo4j: some seconds, for a note in the history.
const notLookedUp = "not looked up"

// record applies the edits over a history, and notes in that the senses that they
// name. With fetch, it looks up each corrected answer even in a remote model.
func record(ctx context.Context, knowledge *kb.KnowledgeBase, h *edit.History, edits []edit.Edit, fetch bool) ([]edit.Record, error) {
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
	}
	var corrected []string // lexicons
	for _, e := range edits {
		if e.Op == edit.Correct {
			corrected = lists.AppendNew(corrected, e.Lexicon)
		}
	}
	// Side by side, since a command spends most of its time on opening each lexicon.
	return records, cmp.Or(parallel.Map(len(corrected), func(n int) error {
		remote := slices.ContainsFunc(knowledge.Volumes, func(v *kb.Volume) bool { return v.Name == corrected[n] && v.Remote })
		for i := range records {
			if e := &records[i].Edit; e.Op != edit.Correct || e.Lexicon != corrected[n] {
				continue
			}
			err := checkFit(ctx, knowledge, records, i)
			if records[i].Before = notLookedUp; err == nil && (fetch || !remote) {
				err = noteAnswer(ctx, knowledge, &records[i])
			}
			if refused, ok := errors.AsType[*wsd.RequestError](err); ok {
				return &edit.Error{Index: i, Field: refused.Field, Message: refused.Message}
			} else if err != nil {
				return err
			}
			if len(records[i].Words) == 0 {
				records[i].Words = []string{records[i].Edit.Surface()}
			}
		}
		return nil
	})...)
}

// noteAnswer gives a correction's record the answer that it replaces, and that answer's word.
func noteAnswer(ctx context.Context, knowledge *kb.KnowledgeBase, r *edit.Record) error {
	answer, err := knowledge.Disambiguate(ctx, wsd.Request{Text: r.Edit.Text, Lexicon: r.Edit.Lexicon, Offsets: text.Byte, MaxCandidates: new(0)})
	if err != nil {
		return err
	}
	span := r.Edit.Span()
	i := slices.IndexFunc(answer.Words, func(w wsd.Word) bool { return w.Start < span.End && span.Start < w.End })
	if i < 0 {
		r.Before = edit.NoWord
		return nil
	}
	w := &answer.Words[i]
	word := w.Lemma
	if r.Before = resultOf(w).String(); w.Sense != nil {
		word = w.Sense.Lemma
	}
	r.Words = lists.AppendNew(r.Words, word)
	return nil
}

// checkFit refuses the ith record if it corrects a span to a sense of another
// word, as offsets that are off do. The analyser may be what is wrong, so a word
// that only begins like the span passes too.
func checkFit(ctx context.Context, knowledge *kb.KnowledgeBase, records []edit.Record, i int) error {
	e, lemmas := &records[i].Edit, records[i].Words
	// Decomposed, since an ending changes the last letters of a Korean syllable.
	initial := func(s string) string { return fmt.Sprintf("%.1s", norm.NFD.String(text.Fold(s))) }
	surface := e.Surface()
	alike := func(s string) bool { return initial(s) == initial(surface) }
	if e.Sense == "" || slices.ContainsFunc(lemmas, alike) || slices.ContainsFunc(records[:i], func(r edit.Record) bool {
		return r.Edit.Op == edit.AddSense && r.Edit.Sense == e.Sense && alike(r.Edit.Reading)
	}) {
		return nil
	}
	m, err := knowledge.Model(e.Lexicon)
	if err != nil {
		return err
	}
	hasSense := func(spelling string) bool {
		return slices.ContainsFunc(m.Lookup(spelling), func(s wsd.SenseDetail) bool { return s.ID == e.Sense })
	}
	// "Best" may be a form of "well", however the analyser reads it here.
	if slices.ContainsFunc(m.SensesWithID(e.Sense), func(s wsd.SenseDetail) bool { return alike(s.Reading) }) ||
		hasSense(surface) || slices.ContainsFunc(m.DictionaryForms(surface), hasSense) {
		return nil
	}
	span := e.Span()
	answer, err := m.Disambiguate(ctx, wsd.Request{Text: e.Text, Offsets: text.Byte, Targets: []wsd.Target{{Start: span.Start, End: span.End}}})
	if err == nil { // a span that is too long for a target fits no word
		w := &answer.Words[0]
		if slices.Contains(lemmas, w.Lemma) || hasSense(w.Lemma) || slices.ContainsFunc(w.Candidates, func(c wsd.Candidate) bool { return c.ID == e.Sense }) {
			return nil
		}
	}
	return cmp.Or(ctx.Err(), wsd.Invalid("sense", "it is a sense of another word than the one from start to end"))
}
