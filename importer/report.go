package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
)

// A Report says what an import read, found and did. A failed import's report
// has its files and findings.
type Report struct {
	Files    []source.File    `json:"files"`
	Findings []source.Finding `json:"findings"` // errors and warnings, by file and line
	Ontology OntologyReport   `json:"ontology"`
	Lexicons []LexiconReport  `json:"lexicons"` // by name
	// Layers holds those that add to another layer, or did.
	Layers []LayerReport `json:"layers,omitempty"`
}

// An Action is what became of one part of a knowledge base.
type Action string

// The actions.
const (
	Added    Action = "added"
	Replaced Action = "replaced"
	Kept     Action = "kept"
	Removed  Action = "removed"
	Changed  Action = "changed"
)

// An OntologyReport describes the ontology that an import ends with.
type OntologyReport struct {
	Action    Action `json:"action"` // Added, Replaced or Kept
	Concepts  int    `json:"concepts"`
	IsA       int    `json:"is_a"`
	Relations int    `json:"relations"` // is-a links included
}

// A LexiconReport says what became of a lexicon.
type LexiconReport struct {
	Name   string    `json:"name"`
	Lang   text.Lang `json:"lang"`
	Action Action    `json:"action"` // Added, Replaced, Kept or Removed
	Senses int       `json:"senses"`
	Notes  []string  `json:"notes,omitempty"` // what was built, held out and skipped
}

// A LayerReport says what became of a layer.
type LayerReport struct {
	Name      string       `json:"name"`
	Kind      kb.LayerKind `json:"kind"`
	Action    Action       `json:"action"` // Added, Replaced, Kept or Removed
	Rows      int          `json:"rows"`
	Unapplied int          `json:"unapplied,omitempty"` // rows that name what the version lacks
}

func (b *build) report() Report {
	r := Report{Files: b.src.Files, Findings: b.src.Findings.List()}
	if !b.prepared {
		return r
	}
	o := b.ontology
	r.Ontology = OntologyReport{Added, o.Len(), o.TypeCounts()[graph.IsA], o.NumRelations()}
	stored := cmp.Or(b.stored, &kb.KnowledgeBase{})
	if stored.Ontology != nil {
		r.Ontology.Action = actionOn(true, o == stored.Imported)
	}
	for _, v := range stored.Volumes {
		if b.plans[v.Name] == nil {
			r.Lexicons = append(r.Lexicons, LexiconReport{v.Name, v.Lang, Removed, v.Senses, nil})
		}
	}
	for name, plan := range b.plans {
		if plan.volume != nil {
			r.Lexicons = append(r.Lexicons, LexiconReport{name, plan.lang, Kept, plan.volume.Senses, plan.notes})
			continue
		}
		existed := volumeNamed(stored, name) != nil
		r.Lexicons = append(r.Lexicons, LexiconReport{name, plan.lang, actionOn(existed, false), len(plan.lexicon.Senses), plan.notes})
	}
	slices.SortFunc(r.Lexicons, func(a, b LexiconReport) int { return strings.Compare(a.Name, b.Name) })
	r.Layers = b.reportLayers(stored.Layers)
	return r
}

func (b *build) reportLayers(stored []*kb.Layer) (reports []LayerReport) {
	for _, l := range b.sortedLayers() {
		if onTop(l.LayerInfo) {
			existed := slices.ContainsFunc(stored, func(old *kb.Layer) bool { return old.Name == l.Name })
			reports = append(reports, LayerReport{l.Name, l.Kind, actionOn(existed, !l.fresh), l.Rows, l.Unapplied})
		}
	}
	if b.edits.History.Latest() > 0 {
		reports = append(reports, LayerReport{kb.EditsLayer, kb.Edits, Kept, b.edits.Len(), len(b.edits.Unapplied)})
	}
	for _, old := range stored {
		if onTop(old.LayerInfo) && !slices.ContainsFunc(reports, func(r LayerReport) bool { return r.Name == old.Name }) {
			reports = append(reports, LayerReport{old.Name, old.Kind, Removed, old.Rows, 0})
		}
	}
	return reports
}

// actionOn tells what becomes of a part that the import ends with.
func actionOn(existed, kept bool) Action {
	switch {
	case !existed:
		return Added
	case kept:
		return Kept
	}
	return Replaced
}
