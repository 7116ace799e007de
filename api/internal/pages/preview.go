package pages

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	previewPart = "preview"
	// answerLimit is the most changed answers that a preview lists, of the text and of the corrections each.
	answerLimit = 50
)

// A previewPage says what a draft or a revert would do.
type previewPage struct {
	*visit
	Set       *edit.Set // the one to revert
	Rows      []previewRow
	LeftOut   int // changes of a revert that have no row
	Conflicts int
	Faulty    bool             // an edit cannot be made
	Preview   *editing.Preview // nil then
	Tried     bool             // on a text
}

// A previewRow is a change with what stands in its way, if anything.
type previewRow struct {
	editing.Change
	Conflict *edit.Conflict
	Fault    string
}

// Previews reports whether a request for a route's page may try edits.
func Previews(route string) bool { return route == draftRoute || route == revertRoute }

// draft is a frame for the script, which posts the browser's draft to it for the preview.
func draft(v *visit) (any, error) {
	p := &previewPage{visit: v}
	if v.part != previewPart {
		return p, v.err
	}
	// Each edit comes with the values that it had when it was drafted, which are shown if it cannot be tried.
	var records []edit.Record
	if json.Unmarshal([]byte(v.Param("edits")), &records) != nil {
		v.refuse("edits", "it must be a JSON list of drafted edits")
	}
	if check := v.Access.CheckPreview; check != nil {
		if err := check(len(records)); err != nil {
			return p, err
		}
	}
	d := editing.Draft{Seen: new(v.LatestSet())}
	v.readInt("seen", d.Seen)
	v.unpublished = map[graph.Code]string{}
	for i, r := range records {
		e, fault := r.Edit.Checked()
		if fault != nil {
			fault.Index = i
			return p, fault
		}
		if e.Op == edit.AddConcept {
			v.unpublished[e.Concept] = cmp.Or(e.Labels[v.Lang], e.Labels[defaultLang], slices.Min(slices.Collect(maps.Values(e.Labels))))
		}
		d.Edits, p.Rows = append(d.Edits, e), append(p.Rows, previewRow{Change: editing.Change{Record: r}})
	}
	if v.err != nil {
		return p, v.err
	}
	return p, p.try(d)
}

// revert previews the undoing of a set. Later sets that changed the same things are shown as its conflicts.
func revert(v *visit) (any, error) {
	var id int
	v.readInt("set", &id)
	p := &previewPage{visit: v, Set: v.knowledge.Edits.History.Set(id)}
	if p.Set == nil {
		return nil, cmp.Or[error](v.err, errNoSet)
	}
	if err := p.try(editing.Draft{Revert: id, Seen: &id}); err != nil {
		return nil, err
	}
	shown := min(len(p.Rows), changeLimit)
	p.Rows, p.LeftOut = p.Rows[:shown], len(p.Rows)-shown
	return p, nil
}

// try previews a draft. What the visitor can mend, it shows in place and does not return.
func (p *previewPage) try(d editing.Draft) (err error) {
	probe := editing.Probe{Lang: p.Lang}
	if sent := p.text(); strings.TrimSpace(sent) != "" {
		probe.Requests = []wsd.Request{{Text: sent, Lexicon: p.Param("lexicon"), LabelLang: p.Lang}}
	}
	p.Preview, err = editing.Try(p.ctx, p.knowledge, d, probe)
	if refused, ok := errors.AsType[*wsd.RequestError](err); ok && strings.HasPrefix(refused.Field, "requests[0].") {
		p.Failure = Failure{http.StatusUnprocessableEntity, strings.TrimPrefix(refused.Field, "requests[0]."), refused.Message}
		probe.Requests = nil
		p.Preview, err = editing.Try(p.ctx, p.knowledge, d, probe)
	}
	if fault, ok := errors.AsType[*edit.Error](err); ok {
		p.Faulty, p.Rows[fault.Index].Fault = true, fault.Cause()
		return nil
	}
	if conflict, ok := errors.AsType[*editing.ConflictError](err); ok {
		p.Faulty = true
		p.mark(conflict.Conflicts)
		return nil
	}
	if err != nil {
		return err
	}
	p.Tried, p.Rows = probe.Requests != nil, nil
	for _, c := range p.Preview.Changes {
		p.Rows = append(p.Rows, previewRow{Change: c})
	}
	p.mark(p.Preview.Conflicts)
	return nil
}

func (p *previewPage) mark(conflicts []edit.Conflict) {
	p.Conflicts = len(conflicts)
	for i, c := range conflicts {
		p.Rows[c.Index].Conflict = &conflicts[i]
	}
}

// changedAnswers are the first of the answers that a draft changes.
type changedAnswers struct {
	*visit
	Changes []editing.AnswerChange
	LeftOut int
}

// Answers bounds a list of changed answers.
func (p *previewPage) Answers(changes []editing.AnswerChange) changedAnswers {
	shown := min(len(changes), answerLimit)
	return changedAnswers{p.visit, changes[:shown], len(changes) - shown}
}

// Along gives a path with the visit, for a template that needs both.
func (p *previewPage) Along(path *graph.Path) any {
	return struct {
		*visit
		Path *graph.Path
	}{p.visit, path}
}

// First bounds a list of changes.
func (*previewPage) First(changes []editing.Change) []editing.Change {
	return changes[:min(len(changes), changeLimit)]
}

// Shift says how a penalty moves.
func (*previewPage) Shift(c editing.PenaltyChange) string {
	switch {
	case c.Before == 0:
		return "new"
	case c.After == 0:
		return "gone"
	}
	return fmt.Sprintf("%+.3f", c.After-c.Before)
}
