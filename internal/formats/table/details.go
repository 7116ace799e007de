package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/text/languages"
)

// A detailCell is a column of the concepts table that holds one field of the
// details, in one language if it has any. Its fact has no value.
type detailCell struct {
	facts.Fact
	cell int
}

// detailSynonyms gives other headings for fields, without spaces or hyphens.
var detailSynonyms = map[facts.Field][]string{
	facts.Alt: {"altlabel", "alternativelabel", "synonym"}, facts.Hidden: {"hiddenlabel"}, facts.IRI: {"uri"}, facts.Scheme: {"inscheme"},
}

// detailNamed reads a heading like "alt:en", "Scope note (ja)" or "exactMatch".
func detailNamed(heading string) (facts.Fact, bool) {
	parts := nameParts(heading)
	for n := min(len(parts), 2); n > 0; n-- {
		name := singular(strings.Join(parts[:n], ""))
		lang, isTag := languageTag(parts[n:])
		for _, field := range facts.DetailFields() {
			named := strings.ReplaceAll(string(field), "-", "") == name || slices.Contains(detailSynonyms[field], name)
			if named && isTag && (lang == "" || field.HasLanguages()) {
				return facts.Fact{Field: field, Lang: lang}, true
			}
		}
	}
	return facts.Fact{}, false
}

func detailHeadings() (headings []string) {
	for _, field := range facts.DetailFields() {
		column := facts.Fact{Field: field}
		if field.HasLanguages() {
			column.Lang = "LANG"
		}
		headings = append(headings, column.Heading())
	}
	return headings
}

// readLabels gives the row's labels. A column with no language takes each label's from its script.
func (r *rows) readLabels() map[string]string {
	labels := make(map[string]string, len(r.labels))
	for _, column := range r.labels {
		label, lang := r.cell(column.cell), column.lang
		if lang == "" {
			lang = string(languages.Detect(label))
		}
		if label != "" && (column.lang != "" || labels[lang] == "") {
			labels[lang] = label
		}
	}
	return labels
}

func (r *rows) readDetails(c *graph.Concept) {
	for _, column := range r.details {
		f, cell := column.Fact, r.cell(column.cell)
		switch {
		case cell == "":
		case f.Field == facts.Deprecated:
			c.Deprecated = r.yesOrNo(string(f.Field), cell, false)
		case f.Field == facts.IRI:
			c.IRI = cell
		default:
			for _, f.Value = range splitList(cell) {
				if f.Lang = column.Lang; f.Lang == "" && f.Field.HasLanguages() {
					f.Lang = string(languages.Detect(f.Value))
				}
				facts.Add(c, f)
			}
		}
	}
}

func (r *reader) groups(rows *rows) {
	for rows.next() {
		r.src.Groups = append(r.src.Groups, graph.Group{ID: rows.text("group"), Labels: rows.readLabels()})
	}
}

// detailColumnsOf gives the columns that an ontology's details fill, as facts with no value.
func detailColumnsOf(o *graph.Ontology) []facts.Fact {
	columns, fields := map[facts.Fact]bool{}, facts.DetailFields()
	for id := range graph.ID(o.Len()) {
		for _, f := range facts.OfDetails(o.Details(id)) {
			columns[facts.Fact{Field: f.Field, Lang: f.Lang}] = true
		}
	}
	return slices.SortedFunc(maps.Keys(columns), func(a, b facts.Fact) int {
		return cmp.Or(slices.Index(fields, a.Field)-slices.Index(fields, b.Field), strings.Compare(a.Lang, b.Lang))
	})
}

func detailCells(columns []facts.Fact, d graph.Details) []string {
	values := make([][]string, len(columns))
	for _, f := range facts.OfDetails(d) {
		i := slices.Index(columns, facts.Fact{Field: f.Field, Lang: f.Lang})
		values[i] = append(values[i], f.Value)
	}
	cells := make([]string, len(columns))
	for i, list := range values {
		cells[i] = joinList(list) // an IRI holds nothing that needs an escape
	}
	return cells
}

// groupsOf gives the table of the schemes and collections that have labels.
func groupsOf(o *graph.Ontology) *Table {
	labelled := slices.DeleteFunc(slices.Clone(o.Groups()), func(g graph.Grouping) bool { return len(g.Labels) == 0 })
	used := map[string]string{}
	for _, g := range labelled {
		maps.Copy(used, g.Labels)
	}
	langs := slices.Sorted(maps.Keys(used))
	t := newTable(groupsTable, langs...)
	for _, g := range labelled {
		row := []string{g.ID}
		for _, lang := range langs {
			row = append(row, g.Labels[lang])
		}
		t.add(row...)
	}
	return t
}
