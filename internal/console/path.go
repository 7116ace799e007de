package console

import (
	"fmt"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/lists"
)

// Paths prints the paths between two names, each with its arithmetic.
func (p *Printer) Paths(from, to string, list *browse.PathList, score graph.Score) {
	p.line(bold.f("%s → %s", from, to))
	p.resolution(from, list.From)
	p.resolution(to, list.To)
	if len(list.Paths) == 0 {
		p.line()
		p.Say("No path keeps the rules. Try --direction both, or a higher --max-hops or --max-turns.")
	}
	concept := func(code graph.Code) span { return cyan.f("%s %s", code, list.Labels[code]) }
	for i, path := range list.Paths {
		p.line()
		p.line(bold.f("%d. ", i+1), plain.of(arithmetic(path.Path, score)))
		p.ends(path, list.From.End(path.From), list.To.End(path.To), score)
		if len(path.Steps) == 0 {
			continue
		}
		t := table{indent: 3, right: []int{3, 4, 5}}
		t.head("from", "relation", "to", "count", "MI", "penalty")
		for _, s := range path.Steps {
			var n, mi span
			if s.Relation != graph.IsA {
				n, mi = plain.of(decimal(s.Count)), plain.f("%.2f", s.MI)
			}
			t.add(concept(s.From), plain.of(arrow(s)), concept(s.To), n, mi, plain.f("%.2f", s.Penalty))
		}
		p.table(&t)
	}
}

// conceptsShown keeps a word of many senses to a line or two.
const conceptsShown = 6

func (p *Printer) resolution(name string, r browse.Resolution) {
	var concepts []string
	for _, c := range r.Concepts[:min(len(r.Concepts), conceptsShown)] {
		if c.Penalty == 0 {
			concepts = append(concepts, c.String())
		} else {
			concepts = append(concepts, fmt.Sprintf("%s (%.1f%%)", c, 100*c.Share))
		}
	}
	if more := len(r.Concepts) - len(concepts); more > 0 {
		concepts = append(concepts, fmt.Sprintf("and %d more", more))
	}
	p.line(dim.f("%s, as a %s: %s", name, r.Matched, strings.Join(concepts, ", ")))
}

// ends shows what a path's ends add to its cost, and the senses that they stand for.
func (p *Printer) ends(path graph.WeightedPath, from, to browse.End, score graph.Score) {
	if path.Total != path.Cost {
		formula := "   total %.2f = cost + %.2f + %.2f for the ends"
		if score == graph.Product {
			formula = "   total %.2f = cost × 2^(%.2f + %.2f) for the ends"
		}
		p.line(plain.f(formula, path.Total, from.Penalty, to.Penalty))
	}
	for _, end := range []browse.End{from, to} {
		if s := end.Sense; s != nil && s.Gloss != "" {
			p.line(dim.f("   %s (%s): %s", s.Lemma, s.ID, s.Gloss))
		}
	}
}

// arrow points the way that the relation does.
func arrow(s graph.Step) string {
	if s.Direction == graph.Backward || s.Direction == graph.Down {
		return "←" + string(s.Relation) + "─"
	}
	return "─" + string(s.Relation) + "→"
}

// route gives a path on one line.
func route(path graph.Path, label func(graph.Code) string) string {
	var b strings.Builder
	for i, s := range path.Steps {
		if i == 0 {
			fmt.Fprintf(&b, "%s %s", s.From, label(s.From))
		}
		fmt.Fprintf(&b, " %s %s %s", arrow(s), s.To, label(s.To))
	}
	return b.String()
}

// arithmetic shows how the penalties make the cost.
func arithmetic(path graph.Path, score graph.Score) string {
	cost := fmt.Sprintf("cost %.2f", path.Cost)
	switch len(path.Steps) {
	case 0:
		return cost + ": the same concept"
	case 1:
		return cost
	}
	penalties, operator := lists.Map(path.Steps, func(s graph.Step) string { return fmt.Sprintf("%.2f", s.Penalty) }), " + "
	if score == graph.Product {
		operator = " × "
	}
	return cost + " = " + strings.Join(penalties, operator)
}
