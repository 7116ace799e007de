package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
)

// followConcepts detaches from each layer the codes that lose their meaning in
// the new ontology, and gives back those whose concepts return. The layers keep
// their rows, so nothing is lost.
func (b *build) followConcepts(m meanings) error {
	lost := m.lost()
	b.lost = lost
	for _, l := range b.layers {
		if l.Kind == kb.Concepts || l.Kind == kb.Statements || len(lost)+len(l.Detached) == 0 {
			continue
		}
		if err := l.open(); err != nil {
			return err
		}
		rows, detached := l.codes(), kb.Detached{}
		l.close()
		for _, code := range codesOf(rows, func(code graph.Code) bool { return lost.Has(code) || l.Detached.Has(code) }).codes {
			switch labels, was := l.Detached[code]; {
			case !was:
				detached[code] = lost[code]
			case labels.KeptBy(m.next, code):
				b.touch(l) // its model may have been trained without the code
			default:
				detached[code] = labels
			}
		}
		l.Detached, l.warnings = detached, l.detachedWarnings(rows, detached, m)
	}
	return nil
}

// A usage is some codes, sorted, and the number of rows that use any.
type usage struct {
	codes []graph.Code
	rows  int
}

// codesOf gives the usage of the rows' codes that pass a test.
func codesOf(rows [][]graph.Code, test func(graph.Code) bool) (u usage) {
	passed := map[graph.Code]bool{}
	for _, row := range rows {
		if slices.ContainsFunc(row, test) {
			u.rows++
		}
		for _, code := range row {
			if test(code) {
				passed[code] = true
			}
		}
	}
	u.codes = slices.Sorted(maps.Keys(passed))
	return u
}

func (l *layer) detachedWarnings(rows [][]graph.Code, detached kb.Detached, m meanings) (warnings []source.Finding) {
	unit, outcome := "senses", "the senses keep those codes, but answer without them; import the lexicon again with codes of this ontology"
	if l.Kind != kb.Pack && l.Kind != kb.Tables {
		unit, outcome = "rows", "the rows are kept, but those codes play no part; import the layer again with codes of this ontology"
	}
	warn := func(code source.Code, what string, u usage, describe func(graph.Code) string) {
		if len(u.codes) > 0 {
			warnings = append(warnings, source.Finding{Code: code, Message: fmt.Sprintf("the new ontology %s %s that %d of its %d %s use (%s); %s, or say --remove %s",
				what, source.Count(len(u.codes), "code"), u.rows, l.Rows, unit, some(u.codes, describe), outcome, l.Name)})
		}
	}
	repurposed := detached.Repurposed(m.next)
	gone := func(code graph.Code) bool { return detached.Has(code) && !repurposed(code) }
	warn(source.ConceptsGone, "lacks", codesOf(rows, gone), func(code graph.Code) string { return string(code) })
	warn(source.ConceptsChanged, "has other concepts under", codesOf(rows, repurposed), func(code graph.Code) string {
		if l.Detached.Has(code) {
			return fmt.Sprintf("%s is %s", code, labelOf(code, m.next))
		}
		return fmt.Sprintf("%s was %s and is %s", code, labelOf(code, m.old), labelOf(code, m.next))
	})
	return warnings
}

func labelOf(code graph.Code, o *graph.Ontology) string {
	if id, ok := o.Lookup(code); ok {
		return fmt.Sprintf("%q", o.Label(id, "en"))
	}
	return "missing"
}

// some lists the first few codes.
func some(codes []graph.Code, describe func(graph.Code) string) string {
	const shown = 3
	parts := lists.Map(codes[:min(shown, len(codes))], describe)
	if len(codes) > shown {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
