package importer

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
)

// editsPlace is what findings call the layer of edits.
var editsPlace = source.Place{File: "layer " + kb.EditsLayer}

func hasUntrainedEdits(knowledge *kb.KnowledgeBase) bool {
	return slices.ContainsFunc(knowledge.Volumes, func(v *kb.Volume) bool { return knowledge.Edits.Untrained(v.Name, v.ModelDigest) })
}

// storedEdits gives the store's history. It outlives even [Options.Replace],
// since no source could bring it back.
func (b *build) storedEdits() *edit.History {
	if b.stored != nil {
		return b.stored.Edits.History
	}
	return cmp.Or(b.Edits, new(edit.History))
}

// applyEdits replays the history over the new ontology and lexicons, has each
// lexicon trained whose edits have changed, and reports what no longer applies.
func (b *build) applyEdits(context.Context) (err error) {
	h, names := b.storedEdits().Clone(), slices.Sorted(maps.Keys(b.plans))
	if slices.Contains(b.Remove, kb.EditsLayer) {
		h.Sets = nil
	} else if err := b.carryEdits(h); err != nil {
		return err
	}
	maps.DeleteFunc(h.Lexicons, func(name string, _ edit.Base) bool { return b.plans[name] == nil })
	state := edit.Replay(h, b.ontology, names)
	for _, name := range names {
		plan := b.plans[name]
		if plan.volume != nil && state.Untrained(name, plan.volume.ModelDigest) {
			plan.volume = nil
			if err := b.merge(name); err != nil {
				return err
			}
		}
		if plan.volume == nil {
			noteRenumberings(h, 0, name, formerLexicon(b.stored, h, name), plan.lexicon)
			h.Lexicons[name] = edit.Base{Senses: edit.BaseSenses(plan.lexicon, namedSenses(h, name), b.ontology)}
		}
	}
	b.edits = edit.Replay(h, b.ontology, names)
	if b.edited, err = b.edits.Ontology(); err != nil {
		return err
	}
	for _, name := range names {
		b.amend(name)
	}
	if b.stored != nil {
		b.warnOfOverruledSources()
	}
	for _, ref := range edit.SortedRefs(b.edits.Unapplied) {
		b.src.Findings.Add(source.NotApplied, editsPlace, "edit %d of set %d, to %s, is kept but does not apply: %s",
			ref.Index+1, ref.Set, h.Record(ref).Edit.Thing(), b.edits.Unapplied[ref])
	}
	return nil
}

// carryEdits fits a history to the new ontology.
func (b *build) carryEdits(h *edit.History) error {
	if b.stored != nil {
		detachSets(h, 0, b.stored, b.ontology)
		return b.keepWhatSourcesHave(h)
	}
	for i := range h.Sets {
		h.Sets[i].Kept = edit.Kept{} // the sources that had them cannot be read
	}
	if b.EditedConcepts == nil {
		return nil
	}
	old, err := kb.New(b.EditedConcepts, nil, nil).WithEdits(h.Clone())
	if err == nil {
		detachSets(h, 0, old, b.ontology)
	}
	return err
}

// namedSenses gives the ids of the senses of a lexicon that any edit names.
func namedSenses(h *edit.History, name string) map[lexicon.SenseID]bool {
	named := map[lexicon.SenseID]bool{}
	for _, e := range h.Edits(0) {
		if e.Lexicon == name {
			named[e.Sense] = true
		}
	}
	return named
}

// amend gives a lexicon that is to be trained its edits.
func (b *build) amend(name string) {
	plan, amendments := b.plans[name], b.edits.TrainingAmendments(name)
	if plan.volume != nil || amendments.IsZero() {
		return
	}
	var refused []lexicon.AmendmentError
	plan.amended, refused = plan.lexicon.Amended(amendments, b.edited)
	for _, err := range refused { // the replay should have left out all that is impossible
		b.src.Findings.Add(source.NotApplied, editsPlace, "an edit is kept, but %s is not trained on it: %s", name, err.Reason)
	}
	b.held.Filter(plan.amended) // a corrected sentence may be held out
	plan.notes = append(plan.notes, "trained on its edits")
}

// keepEditsOutOf gives a volume that was trained on edits the source without them, which a revert goes back to.
func (plan *lexiconPlan) keepEditsOutOf(v *kb.Volume) error {
	if plan.amended == nil {
		return nil
	}
	data, err := plan.lexicon.Pack()
	v.SourceDigest, v.Source = kb.Digest(data), func() ([]byte, error) { return data, nil }
	return err
}

// trainedEdits gives the history, with what each of the new models was trained on.
func (b *build) trainedEdits(volumes []*kb.Volume) *edit.History {
	h := b.edits.History
	for _, v := range volumes {
		base := h.Lexicons[v.Name]
		if training := b.edits.Training(v.Name); b.plans[v.Name].volume == nil && training.Digest != "" {
			training.Model = v.ModelDigest
			base.Trained = training
		}
		h.Lexicons[v.Name] = base
	}
	return h
}
