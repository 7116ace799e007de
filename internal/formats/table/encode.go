package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Table is the content of one table, ready to be written.
type Table struct {
	Name   string
	Header []string
	Rows   [][]string
}

func newTable(s *schema, langs ...string) *Table {
	return &Table{Name: s.name, Header: s.headings(langs...)}
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// filled gives the tables that have rows.
func filled(tables ...*Table) []*Table {
	return slices.DeleteFunc(tables, func(t *Table) bool { return len(t.Rows) == 0 })
}

// formatNumber gives the shortest digits that read back as n.
func formatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// FromOntology gives the tables that [Read] turns into the same ontology.
func FromOntology(o *graph.Ontology) []*Table {
	concepts, types, relations := newTable(conceptsTable, o.Languages()...), newTable(typesTable), FromRelations(o.Relations())
	top := graph.Code("")
	if len(o.Roots()) == o.Len() {
		top = noParent // or the codes' prefixes would be taken for a hierarchy
	}
	details := detailColumnsOf(o)
	for _, column := range details {
		concepts.Header = append(concepts.Header, column.Heading())
	}
	for _, c := range o.Concepts() {
		cells := detailCells(details, c.Details)
		if len(c.Parents) == 0 {
			c.Parents = []graph.Code{top}
		}
		for _, parent := range c.Parents {
			row := []string{string(c.Code), string(parent)}
			for _, lang := range o.Languages() {
				row = append(row, c.Labels[lang])
			}
			concepts.add(append(row, cells...)...)
			clear(cells) // they stand in the concept's first row only
		}
	}
	for _, name := range o.ExtraTypes() {
		types.add(string(name), "")
	}
	if r, needed := source.ProofOfZeros(o); needed {
		relations.add([]string{string(r.Source), string(r.Type), string(r.Target), "", "", ""}[:len(relations.Header)]...)
	}
	return filled(concepts, groupsOf(o), types, relations)
}

// FromRelations gives a table of counted relations. It has no more of the last two
// columns, evidence and pooled, than the rows need.
func FromRelations(relations []graph.Relation) *Table {
	t := newTable(relationsTable)
	width := slices.Index(t.Header, "evidence")
	for _, r := range relations {
		row := []string{string(r.Source), string(r.Type), string(r.Target), formatNumber(r.Count), string(r.Evidence), ""}
		if r.Pooled {
			row[len(row)-1], width = "yes", len(row)
		} else if r.Evidence != "" {
			width = max(width, len(row)-1)
		}
		t.add(row...)
	}
	t.Header = t.Header[:width]
	for i, row := range t.Rows {
		t.Rows[i] = row[:width]
	}
	return t
}

// FromLexicon gives the tables that [Read] turns into the same lexicon, beside the ontology o.
func FromLexicon(lex *lexicon.Lexicon, o *graph.Ontology, isDefault bool) ([]*Table, error) {
	about, credits, tagged, raw := newTable(lexiconTable), newTable(creditsTable), newTable(taggedTable), newTable(rawTable)
	flag := map[bool]string{true: "yes", false: "no"}
	about.add(lex.Name, string(lex.Lang), lex.Title, "", flag[isDefault], flag[source.PassesStrictly(lex, o)])
	for _, c := range lex.Credits {
		credits.add(c.Source, c.Holder, c.Licence, c.URL, c.SHA256)
	}
	lemmas := make(map[lexicon.SenseID]int, len(lex.Senses))
	for _, s := range lex.Senses {
		lemmas[s.ID]++
	}
	shared := func(id lexicon.SenseID) bool { return lemmas[id] > 1 }
	for _, p := range lex.Tagged {
		line, err := formatTagged(p, shared)
		if err != nil {
			return nil, fmt.Errorf("lexicon %s: %w", lex.Name, err)
		}
		tagged.add(line, p.Doc, string(p.Coverage), string(p.Sample))
	}
	for _, line := range lex.Raw {
		raw.add(line)
	}
	return filled(slices.Concat([]*Table{about, credits}, fromSenses(lex.Senses), []*Table{tagged, raw})...), nil
}

func formatUnlessZero(x float64) string {
	if x == 0 {
		return ""
	}
	return formatNumber(x)
}

func fromSenses(list []lexicon.Sense) []*Table {
	senses, examples, conditions := newTable(sensesTable), newTable(examplesTable), newTable(conditionsTable)
	valency, links := newTable(valencyTable), newTable(linksTable)
	for _, s := range list {
		id := string(s.ID)
		pos := lists.Map(s.POS.List(), text.POS.String)
		senses.add(id, s.Lemma, cmp.Or(joinList(pos), noPOS), s.Gloss, joinList(s.Concepts), joinList(s.Variants), s.Reading,
			joinList(s.Translations), s.Entry, s.Synset, formatUnlessZero(s.Frequency), s.Coding, "", joinList(s.Notes),
			joinList(s.Marks), joinList(s.RareSpellings), s.Origin)
		for _, example := range s.Examples {
			examples.add(id, s.Lemma, example)
		}
		for _, c := range s.Conditions {
			conditions.add(id, s.Lemma, string(c.Kind), c.Value, formatUnlessZero(c.Weight), c.Note)
		}
		for _, r := range s.Valency {
			valency.add(id, s.Lemma, string(r.Case), joinList(r.Concepts))
		}
		for _, l := range s.Links {
			links.add(id, s.Lemma, string(l.Kind), string(l.Target))
		}
	}
	return []*Table{senses, examples, conditions, valency, links}
}
