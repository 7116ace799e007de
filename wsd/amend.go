package wsd

import (
	"cmp"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/correct"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Amend gives the model with those amendments that are possible, and an error for each
// of the others. It trains nothing, and leaves m as it is. Any amendments that m has
// are not kept, so give all of them each time.
//
// The concepts that they name must be in the ontology that the model was opened with,
// but need not have been in training.
func (m *Model) Amend(a lexicon.Amendments) (*Model, []lexicon.AmendmentError) {
	base := cmp.Or(m.unamended, m)
	d := base.dict
	a, errs := a.Possible(func(id lexicon.SenseID) []string { return seq.Map(d.SensesWithID(id), d.Lemma) }, d.Ontology)
	if a.IsZero() {
		return base, errs
	}
	amended := newModel(m.Name, base.trained.Amend(&a))
	amended.unamended, amended.corrections = base, correct.New(amended.trained, a.Corrections)
	return amended, errs
}
