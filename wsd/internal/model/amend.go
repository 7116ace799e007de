package model

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// An origin is all that amended tables depend on.
type origin struct {
	trained    uintptr            // where one of the trained arrays lies, which stands for them all
	amendments lexicon.Amendments // without corrections, which change no table
	newCodes   []string
	detached   []graph.Code
}

// Amend gives a trained model with amendments to its senses and concepts, which must be
// possible. It shares every array that they leave as it is. Copying the others takes
// tens of megabytes, so if earlier, which may be nil, has the very tables, it takes those.
func (m *Model) Amend(a lexicon.Amendments, earlier *Model) *Model {
	d, amended := m.Resources.Dict, *m
	a.Corrections = nil
	amended.origin = &origin{uintptr(unsafe.Pointer(unsafe.SliceData(d.Codes.Table))), a, d.NewCodes(&a), slices.Sorted(slices.Values(d.Detached()))}
	if earlier != nil && reflect.DeepEqual(earlier.origin, amended.origin) {
		amended.Tables = earlier.Tables
	} else if !a.IsZero() {
		amended.Tables = m.amended(d.Amend(&a, m.Analyser))
	}
	amended.bind(amended.Tables, d.Amended(&amended.Dictionary, a.Merges))
	return &amended
}

// amended gives the tables with an amended dictionary. Each table that
// is numbered by word, sense or concept must follow that here.
func (t Tables) amended(d *dict.Table, changes *dict.Changes) *Tables {
	t.Dictionary = *d
	t.Counts = t.Counts.Amended(d, changes)
	t.Finder = t.Finder.Amended(d, changes)
	t.Library = t.Library.Amended(changes)
	t.Fillers = t.Fillers.Amended(d, changes)
	t.Valency.Restrictions = t.Valency.Restrictions.With(len(d.Senses), nil)
	t.Evidence, t.Running = t.Evidence.Extended(d), t.Running.Extended(d)
	return &t
}
