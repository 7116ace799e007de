package pages

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/lists"
)

// A record is a concept's details, arranged for its page.
type record struct {
	Definitions []graph.Text // those in the label's language, or else all
	Rows        []textRow    // what tells a reader what the concept means
	Remarks     []textRow    // what its editors have noted
	NumRemarks  int
}

type textRow struct {
	Title  string
	Inline bool // they are labels, and several go on a line
	Texts  []graph.Text
}

// The titles of the rows that edits can change.
const alternativeRow, hiddenRow, definitionRow = "Also called", "Hidden labels", "Definition"

// noteTitles heads each kind of note.
var noteTitles = map[string]string{
	"scope": "Scope", "example": "Example", "general": "Note", "history": "History", "change": "Change", "editorial": "Editorial",
}

// recordOf puts text in lang before that in other languages.
func recordOf(d graph.Details, lang string) (r record) {
	inLang := func(t graph.Text) bool { return t.Lang == lang }
	split := func(texts []graph.Text) (own, others []graph.Text) {
		return lists.Filter(texts, inLang), slices.DeleteFunc(slices.Clone(texts), inLang)
	}
	add := func(rows *[]textRow, title string, inline bool, texts []graph.Text) {
		if own, others := split(texts); len(texts) > 0 {
			*rows = append(*rows, textRow{title, inline, append(own, others...)})
		}
	}
	own, others := split(d.Definitions)
	if r.Definitions = own; len(own) == 0 {
		r.Definitions, others = others, nil
	}
	add(&r.Rows, alternativeRow, true, d.AltLabels)
	add(&r.Rows, hiddenRow, true, d.HiddenLabels)
	add(&r.Rows, "Reading", true, d.Readings)
	add(&r.Rows, definitionRow, false, others)
	for _, kind := range graph.NoteKinds() {
		var texts []graph.Text
		for _, note := range d.Notes {
			if note.Kind == kind {
				texts = append(texts, graph.Text{Lang: note.Lang, Value: note.Value})
			}
		}
		if kind == "change" || kind == "editorial" {
			add(&r.Remarks, noteTitles[kind], false, texts)
			r.NumRemarks += len(texts)
		} else {
			add(&r.Rows, noteTitles[kind], kind == "example", texts)
		}
	}
	return r
}

func (p *conceptPage) addRecord() (err error) {
	details := p.Detail.Details
	if !p.MayEdit() {
		details.HiddenLabels = nil
	}
	p.Record = recordOf(details, p.Concept.Lang)
	if p.Detail.Outgoing[graph.Related] > 0 {
		p.Associated, err = browse.Relations(p.knowledge, p.code(), browse.RelationQuery{
			Side: browse.Outgoing, Types: []graph.RelationType{graph.Related}, Lang: p.Lang, Window: browse.Window{Limit: relationLimit},
		})
	}
	return err
}

// TextRows gives rows with their page.
func (p *conceptPage) TextRows(rows []textRow) any {
	return struct {
		*conceptPage
		Rows []textRow
	}{p, rows}
}

// EditText gives the pencil for a text of the record, or nil if edits cannot change its row.
func (p *conceptPage) EditText(row string, t graph.Text) *control {
	switch row {
	case alternativeRow, hiddenRow:
		kind := map[string]edit.LabelKind{alternativeRow: edit.Alternative, hiddenRow: edit.Hidden}[row]
		return p.Pencil("Edit this label", edit.Label, "concept", p.Concept.Code, "lang", t.Lang, "kind", kind, "text", t.Value)
	case definitionRow: // the edit replaces all those in its language, so it starts from all
		var texts []string
		for _, d := range p.Detail.Definitions {
			if d.Lang == t.Lang {
				texts = append(texts, d.Value)
			}
		}
		return p.Pencil("Edit the definition", edit.Define, "concept", p.Concept.Code, "lang", t.Lang, "text", strings.Join(texts, "\n"))
	}
	return nil
}
