package pages

import (
	"cmp"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
)

const (
	setLimit       = 20  // on the history's page
	recentSetLimit = 5   // on a concept's or a word's
	glimpseLimit   = 8   // changes of a set that is listed among others
	changeLimit    = 100 // changes of a set that is shown alone
)

var errNoSet = &browse.Error{Field: "set", Message: "there is no such set", NotFound: true}

// editTitles names what each op changes, in words that also fit its undoing.
var editTitles = map[edit.Op]string{
	edit.AddConcept: "Concept", edit.Label: "Label", edit.Unlabel: "Label", edit.Define: "Definition", edit.Undefine: "Definition",
	edit.Move: "Parents", edit.Merge: "Merge", edit.Deprecate: "Status", edit.Undeprecate: "Status",
	edit.Relate: "Relation", edit.Unrelate: "Relation",
	edit.AddSense: "Sense", edit.Gloss: "Gloss", edit.File: "Filed under", edit.Correct: "Answer",
}

// A history is some sets of edits, the latest first.
type history struct {
	*visit
	Filter editing.Filter
	Sets   []listedSet
	Total  int
}

// A listedSet has only the changes that are shown.
type listedSet struct {
	editing.EditSet
	LeftOut int
}

type historyPage struct {
	history
	Unapplied    []editing.Change // the first of them
	NumUnapplied int
	Pager        pager // of the sets, or of one set's changes
}

var glimpse = browse.Window{Limit: glimpseLimit}

func (v *visit) historyOf(f editing.Filter, shown []editing.EditSet, total int) history {
	h := history{visit: v, Filter: f, Total: total}
	for _, set := range shown {
		h.Sets = append(h.Sets, listedSet{set, set.TotalChanges - len(set.Changes)})
	}
	return h
}

// RecentHistory gives the last sets that concern a concept or a word.
func (v *visit) RecentHistory(concept graph.Code, word string) history {
	f := editing.Filter{Concept: concept, Word: word}
	sets, total := editing.HistoryPage(v.knowledge, f, browse.Window{Limit: recentSetLimit}, glimpse)
	return v.historyOf(f, sets, total)
}

// editHistory lists the sets, or shows one.
func editHistory(v *visit) (any, error) {
	f := editing.Filter{Concept: graph.Code(v.Param("concept")), Word: v.Param("word"), Lexicon: v.Param("lexicon")}
	v.readInt("set", &f.Set)
	if f.Set != 0 {
		return oneSet(v, f)
	}
	window := v.window(setLimit)
	sets, total := editing.HistoryPage(v.knowledge, f, window, glimpse)
	page, err := pageWith(sets, total, window)
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	p := historyPage{history: v.historyOf(f, sets, total), Pager: pagerOf(v, page, "")}
	if f == (editing.Filter{}) {
		unapplied := editing.Unapplied(v.knowledge)
		p.Unapplied, p.NumUnapplied = unapplied[:min(len(unapplied), changeLimit)], len(unapplied)
	}
	return p, nil
}

// oneSet shows the set that the filter names, with a page of its changes.
func oneSet(v *visit, f editing.Filter) (any, error) {
	window := v.window(changeLimit)
	sets, _ := editing.HistoryPage(v.knowledge, f, browse.Window{Limit: 1}, window)
	if len(sets) == 0 {
		return nil, errNoSet
	}
	changes, err := pageWith(sets[0].Changes, sets[0].TotalChanges, window)
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return historyPage{history: history{v, f, []listedSet{{EditSet: sets[0]}}, 1}, Pager: pagerOf(v, changes, "")}, nil
}

// Filtered gives the URL of a page or a route that keeps to the same edits, and perhaps to one set.
func (h history) Filtered(page string, set int) string {
	pairs := []any{"concept", h.Filter.Concept, "word", h.Filter.Word, "lexicon", h.Filter.Lexicon}
	if page != "history" { // the API's routes take no language here
		pairs = append(pairs, "lang", "")
	}
	if set != 0 {
		pairs = append(pairs, "set", set)
	}
	return h.Link(page, pairs...)
}

// A shownChange is a change with what its template needs.
type shownChange struct {
	*visit
	editing.Change
	Title    string
	Word     string  // the lemma that it concerns, if any
	Sentence excerpt // of a correction
}

// Show prepares a change for its template.
func (v *visit) Show(c editing.Change) shownChange {
	shown := shownChange{visit: v, Change: c, Title: editTitles[c.Edit.Op], Word: c.Edit.Lemma}
	if shown.Word == "" && len(c.Words) > 0 {
		shown.Word = c.Words[0]
	}
	if c.Edit.Op == edit.Correct {
		shown.Sentence = excerptOf(&c.Edit)
	}
	return shown
}

// Named is [visit.Name] for a concept that this version may lack, and then cannot lead to.
func (v *visit) Named(code graph.Code) name {
	n := v.Name(code)
	if _, ok := v.knowledge.Ontology.Lookup(code); !ok {
		n.URL, n.Label = "", v.unpublished[code]
		if n.Label == "" {
			n.Label, n.Short = string(code), ""
		}
	}
	return n
}

// HasWord reports whether a lemma has a page, which one that is only drafted, or was reverted, has not.
func (v *visit) HasWord(lexicon, lemma string) bool {
	model, err := v.knowledge.Model(lexicon)
	return err == nil && len(model.Lookup(lemma)) > 0
}
