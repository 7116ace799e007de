package model

import (
	"github.com/imichi-dev/imichi/lexicon"
)

// Amend gives a trained model with amendments to its senses and concepts, which
// must be possible. It shares every array that they leave as it is. Each table
// that is numbered by word, sense or concept must follow the dictionary here.
func (m *Model) Amend(a *lexicon.Amendments) *Model {
	d, changes := m.Resources.Dict.Amend(a, m.Analyser)
	t := *m.Tables
	t.Dictionary, d.Table = *d.Table, &t.Dictionary
	t.Counts = t.Counts.Amended(d.Table, changes)
	t.Finder = t.Finder.Amended(d.Table, changes)
	t.Library = t.Library.Amended(changes)
	t.Fillers = t.Fillers.Amended(d.Table, changes)
	t.Valency.Restrictions = t.Valency.Restrictions.With(len(d.Senses), nil)
	t.Evidence, t.Running = t.Evidence.Extended(d.Table), t.Running.Extended(d.Table)

	amended := *m
	amended.bind(&t, d)
	return &amended
}
