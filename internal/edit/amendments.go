package edit

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/lexicon"
)

// Amendments gives what the edits change in the named lexicon, as it was imported.
func (s *State) Amendments(name string) lexicon.Amendments { return s.amendments(name, nil) }

// ModelAmendments is [State.Amendments] for the lexicon's model. They also undo
// the edits which that was trained on, and which stand no longer.
func (s *State) ModelAmendments(name string) lexicon.Amendments {
	trained, stale := s.lexicons[name].trained, map[lexicon.SenseID]bool{}
	for _, id := range trained.Changed {
		stale[id] = true
	}
	a := s.amendments(name, stale)
	for _, old := range trained.Added {
		if !slices.ContainsFunc(s.lexicons[name].byID[old.ID], func(now *sense) bool { return now.Lemma == old.Lemma }) {
			a.Withdrawn = append(a.Withdrawn, lexicon.Withdrawal{Sense: old.ID, Lemma: old.Lemma})
		}
	}
	return a
}

// TrainingAmendments is [State.Amendments] without the merges. A model takes those as
// well after training, and could not give back the senses of one that was reverted.
func (s *State) TrainingAmendments(name string) lexicon.Amendments {
	a := s.Amendments(name)
	a.Merges = nil
	return a
}

// Training describes a model that is trained on [State.TrainingAmendments]. The caller sets Model.
func (s *State) Training(name string) (t Training) {
	if a := s.TrainingAmendments(name); !a.IsZero() {
		t.Digest = fmt.Sprintf("%x", sha256.Sum256(must.Get(json.Marshal(a))))
	}
	for _, sense := range s.EditedSenses(name) {
		if t.Changed = append(t.Changed, sense.ID); sense.Imported == nil {
			t.Added = append(t.Added, lexicon.Sense{ID: sense.ID, Lemma: sense.Lemma})
		}
	}
	return t
}

// Untrained reports whether the model with a digest has not been trained on just the edits that stand.
func (s *State) Untrained(name, model string) bool {
	trained := s.lexicons[name].trained
	return s.Training(name).Digest != trained.Digest || trained.Digest != "" && trained.Model != model
}

// amendments states the gloss and the concepts of each sense in restate, edited or not.
func (s *State) amendments(name string, restate map[lexicon.SenseID]bool) lexicon.Amendments {
	l := s.lexicons[name]
	a := lexicon.Amendments{Merges: s.merges, Corrections: slices.Clip(l.corrections)}
	if l.labels {
		a = lexicon.Amendments{Corrections: slices.Clone(l.corrections)}
		for i, c := range a.Corrections {
			a.Corrections[i].Sense = lexicon.SenseID(s.Survivor(graph.Code(c.Sense)))
		}
	}
	for _, sense := range l.senses {
		if sense.added {
			a.Added = append(a.Added, sense.Sense)
		}
		if sense.glossed && !sense.added || restate[sense.ID] {
			a.Glosses = append(a.Glosses, lexicon.GlossChange{Sense: sense.ID, Lemma: sense.Lemma, Gloss: sense.Gloss})
		}
		if sense.filed && !sense.added || restate[sense.ID] {
			a.Filings = append(a.Filings, lexicon.Filing{Sense: sense.ID, Lemma: sense.Lemma, Concepts: sense.Concepts})
		}
	}
	return a
}

// An EditedSense is a sense that edits have added or changed.
type EditedSense struct {
	lexicon.Sense
	Imported *lexicon.Sense // nil if it was added
}

// EditedSenses lists those of the named lexicon. Their concepts are as before any merge.
func (s *State) EditedSenses(name string) (edited []EditedSense) {
	imported := s.History.Lexicons[name].Senses
	for i, sense := range s.lexicons[name].senses {
		if i >= len(imported) {
			edited = append(edited, EditedSense{Sense: sense.Sense})
		} else if sense.glossed || sense.filed {
			edited = append(edited, EditedSense{sense.Sense, &imported[i]})
		}
	}
	return edited
}

// Behind gives the standing edits from which the named lexicon's refused amendments came, each with the reason.
func (s *State) Behind(name string, a lexicon.Amendments, refused []lexicon.AmendmentError) map[Ref]string {
	reasons := map[Ref]string{}
	for _, err := range refused {
		came := func(e *Edit) bool {
			switch i := err.Index; err.List {
			case lexicon.InMerges:
				return e.Op == Merge && e.Concept == a.Merges[i].From
			case lexicon.InAdded:
				return e.Lexicon == name && e.Sense == a.Added[i].ID
			case lexicon.InGlosses:
				return e.Lexicon == name && e.Sense == a.Glosses[i].Sense && (e.Op == Gloss || e.Op == AddSense)
			case lexicon.InFilings:
				return e.Lexicon == name && e.Sense == a.Filings[i].Sense && (e.Op == File || e.Op == AddSense)
			default:
				return e.Lexicon == name && e.Op == Correct && e.Text == a.Corrections[i].Text && e.Span() == a.Corrections[i].Span
			}
		}
		for _, ref := range s.Standing {
			if came(&s.History.Record(ref).Edit) {
				reasons[ref] = "lexicon " + name + " does not take it: " + err.Reason
			}
		}
	}
	return reasons
}
