package pages

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/wsd"
)

// A control is a button that begins an edit. The script opens the form of the
// edit's op beside it, or, if the op has no form, puts the edit in the draft.
type control struct {
	Title  string
	Pencil bool   // it stands beside a value, which the edit replaces or removes
	Edit   string // JSON: the fields that are known already
	Names  string // JSON: the labels of the concepts among them, by code
	Then   string // JSON: a correction to the sense that the edit adds
}

// Action gives a button with a title, or nil for a visitor who may not edit.
// The edit's fields are given as names and values in turn.
func (v *visit) Action(title string, op edit.Op, pairs ...any) *control {
	if !v.MayEdit() {
		return nil
	}
	fields, names := map[string]any{"op": op}, map[graph.Code]string{}
	for pair := range slices.Chunk(pairs, 2) {
		name := fmt.Sprint(pair[0])
		switch value := pair[1].(type) {
		case graph.Code:
			fields[name], names[value] = value, v.Name(value).Label
		case []wsd.ConceptRef:
			codes := []graph.Code{}
			for _, c := range value {
				codes, names[c.Code] = append(codes, c.Code), v.Name(c.Code).Label
			}
			fields[name] = codes
		default:
			fields[name] = value
		}
	}
	return &control{Title: title, Edit: jsonOf(fields), Names: jsonOf(names)}
}

// Pencil is [visit.Action] for a value that the page shows.
func (v *visit) Pencil(title string, op edit.Op, pairs ...any) *control {
	c := v.Action(title, op, pairs...)
	if c != nil {
		c.Pencil = true
	}
	return c
}

func jsonOf(value any) string {
	data, _ := json.Marshal(value) // strings, lists and finite numbers cannot fail
	return string(data)
}

// LatestSet gives the id of the last set of edits that this page reflects.
func (v *visit) LatestSet() int { return v.knowledge.Edits.History.Latest() }

// EditableLexicons lists those that have senses of their own, unlike the ontology's labels.
func (v *visit) EditableLexicons() []string {
	return slices.DeleteFunc(v.knowledge.LexiconNames(), v.knowledge.IsLabelLexicon)
}

// AddWord gives a button that adds a sense to the default lexicon for a spelling's script.
func (v *visit) AddWord(lemma string) *control {
	if !v.MayEdit() || len(v.EditableLexicons()) == 0 {
		return nil
	}
	lexicon := v.EditableLexicons()[0]
	if m, err := v.knowledge.ModelFor(wsd.Request{Text: lemma}); err == nil && !v.knowledge.IsLabelLexicon(m.Name) {
		lexicon = m.Name
	}
	return v.Action("Add it as a word", edit.AddSense, "lexicon", lexicon, "lemma", lemma)
}

// CountedTypes lists the types that a relation with a count may have.
func (v *visit) CountedTypes() []graph.RelationType {
	return slices.DeleteFunc(v.knowledge.Ontology.Types(), func(t graph.RelationType) bool { return t == graph.IsA })
}

// LabelLanguages lists the languages to suggest for a label or a definition.
func (v *visit) LabelLanguages() []string {
	langs := v.knowledge.Ontology.Languages()
	for _, l := range switchable {
		langs = append(langs, l.Code)
	}
	return slices.Compact(slices.Sorted(slices.Values(langs)))
}

// ParentOf names a concept's first parent, which tells it from others with its label.
func (v *visit) ParentOf(code graph.Code) *name {
	o := v.knowledge.Ontology
	if id, ok := o.Lookup(code); ok && len(o.Parents(id)) > 0 {
		return new(v.Name(o.Code(o.Parents(id)[0])))
	}
	return nil
}

// Itself gives the concept as a list, for a field that takes several.
func (p *conceptPage) Itself() []wsd.ConceptRef { return []wsd.ConceptRef{p.Detail.ConceptRef} }
