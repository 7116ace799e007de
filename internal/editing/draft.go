// Package editing previews, publishes and lists edits. The API, the pages and
// the command line all call it, so they agree.
package editing

import (
	"context"
	"slices"
	"time"

	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// A Draft is a set that is yet to be published: some edits, or the undoing of an earlier set.
type Draft struct {
	Edits  []edit.Edit `json:"edits,omitempty" doc:"In the order in which they apply."`
	Revert int         `json:"revert,omitzero" minimum:"1" doc:"In place of edits: the id of a set to undo."`
	Seen   *int        `json:"seen,omitzero" minimum:"0" doc:"The id of the latest set when the draft was begun, or 0 if there was none. An edit to something that a later set changed is a conflict. By default the latest."`
}

// An Outcome is what a draft does to a version.
type Outcome struct {
	Changes   []Change `json:"changes" nullable:"false" doc:"One for each edit that is made or undone, in order."`
	Unapplied []Change `json:"unapplied,omitempty" doc:"Edits of other sets that can no longer take effect. They are kept."`
}

// A Change is an edit with the value that it replaces and the one that it gives.
type Change struct {
	edit.Ref
	edit.Record
	Thing     string `json:"thing" doc:"What it changes, for people."`
	Unapplied string `json:"unapplied,omitempty" doc:"Why it is kept but takes no effect."`
}

// A ledger is a version's history, with what of it takes no effect.
type ledger struct {
	*edit.History
	unapplied map[edit.Ref]string
}

func ledgerOf(knowledge *kb.KnowledgeBase) ledger {
	return ledger{knowledge.Edits.History, knowledge.Unapplied()}
}

func (l ledger) changeAt(ref edit.Ref) Change {
	r := l.Record(ref)
	return Change{ref, *r, r.Edit.Thing(), l.unapplied[ref]}
}

// changesOf lists what a set does, as far as the filter keeps it and the window shows it, and counts
// all that the filter keeps. For a revert those are the edits that it undoes, with their values exchanged.
func (l ledger) changesOf(set *edit.Set, f Filter, w browse.Window) (changes []Change, total int) {
	subject, undoes := l.Subject(set)
	changes = []Change{}
	for i := range subject.Records {
		if !f.keeps(&subject.Records[i]) {
			continue
		}
		if total++; !w.Shows(total - 1) {
			continue
		}
		c := l.changeAt(edit.Ref{Set: subject.ID, Index: i})
		if undoes {
			c.Before, c.After = c.After, c.Before
		}
		changes = append(changes, c)
	}
	return changes, total
}

// outcomeOf compares a version with the one that has one more set.
func outcomeOf(before, after *kb.KnowledgeBase) Outcome {
	h := after.Edits.History
	set := h.Set(h.Latest())
	subject, _ := h.Subject(set)
	var outcome Outcome
	outcome.Changes, _ = ledgerOf(after).changesOf(set, Filter{}, everything)
	earlier := before.Unapplied()
	for _, c := range Unapplied(after) {
		if c.Set != subject.ID && earlier[c.Ref] == "" {
			outcome.Unapplied = append(outcome.Unapplied, c)
		}
	}
	return outcome
}

// checked gives the draft with its edits in the form that is kept.
func (d Draft) checked() (Draft, error) {
	switch {
	case (len(d.Edits) == 0) == (d.Revert == 0):
		return d, wsd.Invalid("edits", "give either some edits or a set to revert")
	case len(d.Edits) > edit.MaxSet:
		return d, wsd.Invalid("edits", "there are %d, and the limit is %d", len(d.Edits), edit.MaxSet)
	}
	d.Edits = slices.Clone(d.Edits)
	for i, e := range d.Edits {
		var fault *edit.Error
		if d.Edits[i], fault = e.Checked(); fault != nil {
			return d, at(i, fault)
		}
	}
	return d, nil
}

func at(index int, fault *edit.Error) error {
	fault.Index = index
	return fault
}

// conflicts lists those of a checked draft.
func (d Draft) conflicts(state *edit.State) []edit.Conflict {
	if d.Seen == nil {
		return nil
	}
	h, edits := state.History, make([]edit.Edit, len(d.Edits))
	for i, e := range d.Edits {
		edits[i] = state.Recorded(e)
	}
	if set := h.Set(d.Revert); set != nil {
		subject, _ := h.Subject(set)
		edits = subject.Edits()
	}
	return h.Conflicts(edits, max(*d.Seen, d.Revert))
}

// apply gives the version that a checked draft makes of knowledge. Fetch is as in [record].
func (d Draft) apply(ctx context.Context, knowledge *kb.KnowledgeBase, by Signature, fetch bool) (_ *kb.KnowledgeBase, err error) {
	h := knowledge.Edits.History.Clone()
	set := edit.Set{ID: h.Latest() + 1, Author: by.Author, Message: by.Message, Time: time.Now().UTC().Truncate(time.Second), Reverts: d.Revert}
	if d.Revert != 0 {
		err = checkRevert(h, d.Revert)
	} else {
		set.Records, err = record(ctx, knowledge, h, d.Edits, fetch)
	}
	if err != nil {
		return nil, err
	}
	h.Sets = append(h.Sets, set)
	return knowledge.WithEdits(h)
}

func checkRevert(h *edit.History, id int) error {
	if h.Set(id) == nil {
		return wsd.Invalid("revert", "there is no such set; the history has %d", h.Latest())
	}
	if by := h.Reverted()[id]; by != 0 {
		return wsd.Invalid("revert", "set %d has reverted it already", by)
	}
	return nil
}
