package console

import (
	"cmp"
	"fmt"
	"time"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
)

// none stands for a value that is absent.
const none = "(none)"

func beforeAndAfter(before, after string) string {
	return cmp.Or(before, none) + becomes + cmp.Or(after, none)
}

func editRow(c editing.Change) []span {
	values := beforeAndAfter(c.Before, c.After)
	if c.Unapplied != "" {
		values += " (not applied: " + c.Unapplied + ")"
	}
	return []span{yellow.of(string(c.Edit.Op)), plain.f("%s: %s", c.Thing, values)}
}

// Outcome prints what a set of edits does, with up to limit rows of each kind, or all if limit is 0.
func (p *Printer) Outcome(o editing.Outcome, limit int) {
	section(p, "Edits", o.Changes, limit, editRow)
	section(p, "Other edits that are kept, but no longer apply", o.Unapplied, limit, editRow)
}

// Preview is [Printer.Outcome] with all that follows from the edits.
func (p *Printer) Preview(v *editing.Preview, limit int) {
	p.Outcome(v.Outcome, limit)
	concept := func(code graph.Code) string { return string(code) + " " + v.Labels[code] }
	penalty := func(x float64) string {
		if x == 0 {
			return none
		}
		return fmt.Sprintf("%.3f", x)
	}
	path := func(path *graph.Path) string {
		if path == nil {
			return none
		}
		return fmt.Sprintf("%s, at %.3f", route(*path, func(code graph.Code) string { return v.Labels[code] }), path.Cost)
	}
	answer := func(r *editing.WordResult) string {
		if r != nil && r.Sense != nil {
			return senseState(r.Sense)
		}
		return r.String()
	}
	answerRow := func(c editing.AnswerChange) []span {
		return []span{bold.of(c.Surface), plain.f("in “%s”: %s", c.Text, beforeAndAfter(answer(c.Before), answer(c.After)))}
	}
	section(p, "Conflicts", v.Conflicts, limit, func(c edit.Conflict) []span { return []span{plain.of(c.String())} })
	section(p, fmt.Sprintf("Of %s penalties that move, those that move most", count(v.PenaltiesMoved)), v.Penalties, limit, func(c editing.PenaltyChange) []span {
		return []span{cyan.f("%s ─%s→ %s", concept(c.Source), c.Relation, concept(c.Target)), plain.of(beforeAndAfter(penalty(c.Before), penalty(c.After)))}
	})
	section(p, "Paths", v.Paths, limit, func(c editing.PathChange) []span {
		return []span{cyan.f("%s to %s", c.From, c.To), plain.of(beforeAndAfter(path(c.Before), path(c.After)))}
	})
	section(p, "Answers", v.Answers, limit, answerRow)
	section(p, "Answers in corrected sentences", v.Corrections, limit, answerRow)
}

// History prints up to limit sets, each with up to limit edits, or all if limit is 0.
func (p *Printer) History(sets []editing.EditSet, limit int) {
	for i, s := range sets {
		if i > 0 {
			p.line()
		}
		if i == limit && limit > 0 {
			p.line(dim.f("and %s more sets; --limit 0 shows all", count(len(sets)-limit)))
			return
		}
		head := []span{bold.f("Set %d", s.ID), plain.f("  %s  %s", s.Time.Local().Format(time.DateTime), s.Author)}
		if s.Reverts > 0 {
			head = append(head, yellow.f("  reverts set %d", s.Reverts))
		}
		if s.RevertedBy > 0 {
			head = append(head, yellow.f("  reverted by set %d", s.RevertedBy))
		}
		p.line(head...)
		p.line(plain.of(s.Message))
		rows(p, s.Changes, limit, editRow)
	}
}
