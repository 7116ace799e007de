package console

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// Changes prints how two knowledge bases differ, with up to limit rows of each
// kind, or all of them if limit is 0.
func (p *Printer) Changes(c *importer.Changes, before, after *graph.Ontology, lang string, limit int) {
	p.line(bold.f("%s → %s", c.From, c.To))
	if c.None() {
		p.Say("Nothing differs.")
	}
	concept := func(code graph.Code) string {
		for _, o := range []*graph.Ontology{after, before} {
			if id, ok := o.Lookup(code); ok {
				return string(code) + " " + o.Label(id, lang)
			}
		}
		return string(code)
	}
	relation := func(r importer.RelationChange) []span {
		return []span{action(r.Action), cyan.f("%s ─%s→ %s", concept(r.Source), r.Type, concept(r.Target)), transition(r.Change, weight)}
	}
	section(p, "Concepts", c.Concepts, limit, func(c importer.ConceptChange) []span {
		return []span{action(c.Action), cyan.of(string(c.Code)), plain.of(transition(c.Change, conceptState).text + detailChanges(c.Change))}
	})
	section(p, "Relations", c.Relations, limit, relation)
	section(p, "Penalties that shift with other counts", c.Penalties, limit, relation)
	section(p, "Layers", c.Layers, limit, func(l importer.LayerChange) []span {
		return []span{action(l.Action), plain.of(l.Name), transition(l.Change, func(l *kb.LayerInfo) string { return layerSize(l.Rows, l.Unapplied) })}
	})
	section(p, "Lexicons", c.Lexicons, limit, func(l importer.LexiconChange) []span {
		return []span{action(l.Action), plain.of(l.Name), transition(l.Change, lexiconState), dim.of(strings.Join(l.Fields, ", "))}
	})
	for _, l := range c.Lexicons {
		section(p, "Senses of "+l.Name, l.Senses, limit, func(s importer.SenseChange) []span {
			return []span{action(s.Action), bold.of(s.Lemma), dim.of(string(s.ID)), plain.of(cmp.Or(fieldChanges(s.Values), s.Gloss))}
		})
	}
	section(p, "Corrections", c.Corrections, limit, func(c importer.CorrectionChange) []span {
		answers := transition(c.Change, func(answer *string) string { return *answer })
		return []span{action(c.Action), bold.of(c.Surface), plain.f("in “%s”: %s", c.Text, answers.text), dim.of(c.Lexicon)}
	})
	section(p, "Answers", c.Answers, limit, func(a importer.AnswerChange) []span {
		return []span{action(a.Action), bold.of(a.Surface), plain.f("in “%s”: %s", a.Text, transition(a.Change, senseState).text)}
	})
}

// section prints a heading and a row for each item up to the limit, unless there are none.
func section[T any](p *Printer, title string, items []T, limit int, row func(T) []span) {
	if len(items) == 0 {
		return
	}
	p.line()
	p.line(bold.f("%s (%s)", title, count(len(items))))
	rows(p, items, limit, row)
}

func rows[T any](p *Printer, items []T, limit int, row func(T) []span) {
	t := table{indent: 2}
	for i, item := range items {
		if i == limit && limit > 0 {
			t.add(dim.f("and %s more; --limit 0 shows all", count(len(items)-limit)))
			break
		}
		t.add(row(item)...)
	}
	p.table(&t)
}

// transition describes whichever sides a change has, and only once if they read the same.
func transition[T any](c importer.Change[T], describe func(*T) string) span {
	var sides []string
	for _, side := range []*T{c.Before, c.After} {
		if side != nil {
			sides = append(sides, describe(side))
		}
	}
	return plain.of(strings.Join(slices.Compact(sides), becomes))
}

// becomes stands between a value and the one that replaces it.
const becomes = "  ⇒  "

// fieldChanges gives each field with its values, as JSON writes them.
func fieldChanges(changes []importer.FieldChange) string {
	show := func(value any) string {
		var written strings.Builder
		_ = Encoder(&written).Encode(value) // plain data always encodes
		if s := strings.TrimSpace(written.String()); !slices.Contains([]string{"null", "[]", `""`}, s) {
			return s
		}
		return none
	}
	parts := make([]string, len(changes))
	for i, c := range changes {
		parts[i] = c.Field + " " + show(c.Before) + becomes + show(c.After)
	}
	return strings.Join(parts, "; ")
}

func weight(w *importer.Weight) string {
	return fmt.Sprintf("count %s, penalty %.3f", decimal(w.Count), w.Penalty)
}

func conceptState(c *importer.ConceptState) string {
	var labels []string
	for _, lang := range slices.Sorted(maps.Keys(c.Labels)) {
		labels = append(labels, c.Labels[lang])
	}
	if len(c.Parents) == 0 {
		return strings.Join(labels, " / ") + ", at the top"
	}
	return fmt.Sprintf("%s, under %s", strings.Join(labels, " / "), c.Parents)
}

// detailChanges lists the details that a changed concept has lost and gained.
func detailChanges(c importer.Change[importer.ConceptState]) string {
	if c.Action != importer.Changed {
		return ""
	}
	const longest = 100 // characters of a value; JSON has all
	var b strings.Builder
	list := func(sign string, known, all []facts.Fact) {
		for _, f := range facts.Beyond(known, all) {
			value := strings.Join(strings.Fields(f.Value), " ")
			if short := fmt.Sprintf("%.*s", longest, value); short != value {
				value = short + "…"
			}
			fmt.Fprintf(&b, "; %s%s “%s”", sign, f.Heading(), value)
		}
	}
	before, after := facts.OfDetails(c.Before.Details), facts.OfDetails(c.After.Details)
	list("−", after, before)
	list("+", before, after)
	if b.Len() == 0 && !reflect.DeepEqual(c.Before.Details, c.After.Details) {
		return "; a scheme or collection of it has other labels"
	}
	return b.String()
}

func lexiconState(l *importer.LexiconState) string {
	if l.Default {
		return fmt.Sprintf("%s senses, the default for %s", count(l.Senses), l.Lang)
	}
	return count(l.Senses) + " senses"
}

func senseState(s *wsd.SenseRef) string {
	if s.Concept == nil {
		return fmt.Sprintf("%s (%s)", s.Gloss, s.ID)
	}
	return fmt.Sprintf("%s (%s, %s)", s.Gloss, s.ID, s.Concept)
}
