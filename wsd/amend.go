package wsd

import (
	"cmp"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/correct"
)

// Amend gives the model with those amendments that are possible, and an error for each
// of the others. It trains nothing, and leaves m as it is. Any amendments that m has
// are not kept, so give all of them each time.
//
// The concepts that they name must be in the ontology that the model was opened with,
// but need not have been in training.
func (m *Model) Amend(a lexicon.Amendments) (*Model, []lexicon.AmendmentError) {
	return m.AmendLike(nil, a)
}

// AmendLike is [Model.Amend], and gives the same. It is far quicker if earlier, which may be nil, was
// opened from the same bytes, with any ontology, and its amendments differ from these only in corrections.
func (m *Model) AmendLike(earlier *Model, a lexicon.Amendments) (*Model, []lexicon.AmendmentError) {
	base := cmp.Or(m.unamended, m)
	a, errs := a.Possible(base.lemmasWithID, base.dict.Ontology)
	if a.IsZero() {
		return base, errs
	}
	trained := base.trained
	if base.labels == nil { // which take only corrections
		trained = trained.Amend(a, cmp.Or(earlier, base).trained)
	}
	amended := newModel(m.Name, trained)
	amended.labels, amended.unamended, amended.corrections = base.labels, base, correct.New(trained, a.Corrections)
	return amended, errs
}

// lemmasWithID gives the words that have a sense with an id.
func (m *Model) lemmasWithID(id lexicon.SenseID) []string {
	d := m.dict
	if m.labels == nil {
		return lists.Map(d.SensesWithID(id), d.Lemma)
	}
	if concept, ok := d.Ontology.Lookup(graph.Code(id)); ok && !d.Ontology.Deprecated(concept) {
		return []string{d.Ontology.Label(concept, string(m.Lang))}
	}
	return nil
}
