package learn

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// ParseRules reads a rules table, with tabs or commas between its cells. An
// error names the line.
func ParseRules(content string, o *graph.Ontology) (*Rules, error) {
	r := csv.NewReader(strings.NewReader(content))
	r.Comment, r.FieldsPerRecord, r.LazyQuotes = '#', -1, true
	if strings.Contains(content, "\t") {
		r.Comma = '\t'
	}
	rules := &Rules{ontology: o, bySlot: map[slot][]*rule{}, starter: importer.DescentOf(o, starterHierarchy())}
	var header []string
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		switch first := source.Clean(cells[0]); {
		case source.Clean(strings.Join(cells, "")) == "" || strings.HasPrefix(first, "#"):
		case header == nil:
			header, err = ruleHeader(cells)
		default:
			err = rules.add(header, cells)
		}
		if err != nil {
			line, _ := r.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	switch {
	case len(rules.bySlot) > 0:
		return rules, nil
	case rules.skipped > 0:
		return nil, errors.New("every rule is for the starter's hierarchy, and this is another")
	}
	return nil, errors.New("there are no rules")
}

func ruleHeader(cells []string) (header []string, err error) {
	for _, cell := range cells {
		name := text.Fold(source.Clean(cell))
		if name != "" && (!slices.Contains(ruleColumns, name) || slices.Contains(header, name)) {
			return nil, fmt.Errorf("the header has %q; the columns are %s, each once", cell, strings.Join(ruleColumns, ", "))
		}
		header = append(header, name)
	}
	if !slices.Contains(header, "case") || !slices.Contains(header, "relation") {
		return nil, errors.New("the header needs the columns case and relation")
	}
	return header, nil
}

func (rs *Rules) add(header, cells []string) (err error) {
	row := map[string][]string{}
	for i, cell := range cells {
		for item := range strings.SplitSeq(cell, "|") {
			if item = source.Clean(item); item == "" {
				continue
			}
			if i >= len(header) || header[i] == "" {
				return fmt.Errorf("%q is under no heading", item)
			}
			row[header[i]] = append(row[header[i]], item)
		}
	}
	if len(row["case"]) == 0 || len(row["relation"]) != 1 {
		return errors.New("a rule needs a case and one relation")
	}
	hierarchy := text.Fold(strings.Join(row["hierarchy"], "|"))
	ofStarter := hierarchy == forStarter
	if !ofStarter && hierarchy != "" {
		return fmt.Errorf("the hierarchy must be %q, or empty for the one in use, not %q", forStarter, hierarchy)
	}
	if ofStarter && !rs.starter.Descends() {
		rs.skipped++
		return nil
	}
	direction := text.Fold(strings.Join(row["direction"], "|"))
	if direction != "" && direction != reverse {
		return fmt.Errorf("the direction must be %q or empty, not %q", reverse, direction)
	}
	r := &rule{outcome: outcome{ignored, direction == reverse}}
	if name := row["relation"][0]; name != string(ignored) {
		if r.relation = source.TypeNamed(name); r.relation == graph.IsA || !slices.Contains(rs.ontology.Types(), r.relation) {
			return fmt.Errorf("the ontology has no counted relation %q", name)
		}
	}
	for _, name := range row["pos"] {
		pos, err := text.ParsePOS(text.Fold(name))
		if err != nil {
			return err
		}
		r.pos |= pos.Set()
	}
	if r.governor, err = rs.under(row["governor"], ofStarter); err != nil {
		return err
	}
	if r.dependent, err = rs.under(row["dependent"], ofStarter); err != nil {
		return err
	}
	return rs.file(r, row["lang"], row["case"])
}

// under marks the concepts at or below any of the codes. A code of the starter
// that an edited copy has dropped, or given to another concept, fits nothing.
func (rs *Rules) under(codes []string, ofStarter bool) ([]bool, error) {
	if len(codes) == 0 {
		return nil, nil
	}
	marks := make([]bool, rs.ontology.Len())
	var mark func(graph.ID)
	mark = func(id graph.ID) {
		if !marks[id] {
			marks[id] = true
			for _, child := range rs.ontology.Children(id) {
				mark(child)
			}
		}
	}
	for _, code := range codes {
		if _, known := starterHierarchy().Lookup(graph.Code(code)); ofStarter && known && !rs.starter.Keeps(graph.Code(code)) {
			continue
		}
		id, ok := rs.ontology.Lookup(graph.Code(code))
		if !ok {
			return nil, fmt.Errorf("the ontology has no concept %q", code)
		}
		mark(id)
	}
	return marks, nil
}

// file lists the rule under each case that the markers name in those languages, or in all.
func (rs *Rules) file(r *rule, names, markers []string) error {
	langs := languages.All()
	if len(names) > 0 {
		langs = nil
	}
	for _, name := range names {
		langs = append(langs, source.LangNamed(name))
	}
	for _, lang := range langs {
		analyser, ok := languages.For(lang)
		if !ok {
			return fmt.Errorf("there is no language %q; there are %q", lang, languages.All())
		}
		for _, marker := range markers {
			s := slot{lang, analyser.Case(marker)}
			rs.bySlot[s] = append(rs.bySlot[s], r)
		}
	}
	return nil
}
