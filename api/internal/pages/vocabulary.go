package pages

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/lists"
)

const indexLimit = 150 // lines of the alphabetical index, and of other lists of concepts

// index shows the labels that begin with one letter.
func index(v *visit) (any, error) {
	page, err := browse.Index(v.knowledge, v.Param("letter"), v.Lang, v.window(indexLimit))
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return struct {
		*visit
		Index *browse.IndexPage
		Pager pager
	}{v, page, pagerOf(v, &page.Page, "")}, nil
}

type groupsPage struct {
	*visit
	Groups  []browse.GroupSummary // all of them, unless one is chosen
	Chosen  browse.GroupSummary
	Members []browse.Node
	Pager   pager
}

// groups lists the schemes and collections, or the concepts of one.
func groups(v *visit) (any, error) {
	if id := v.Param("group"); id != "" {
		group, page, err := browse.GroupMembers(v.knowledge, id, v.Lang, v.window(indexLimit))
		if err := cmp.Or(v.err, err); err != nil {
			return nil, err
		}
		return groupsPage{visit: v, Chosen: group, Members: page.Items, Pager: pagerOf(v, page, "")}, nil
	}
	page, err := browse.Groups(v.knowledge, v.Lang, v.window(indexLimit))
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return groupsPage{visit: v, Groups: page.Items, Pager: pagerOf(v, page, "")}, nil
}

// deprecated lists the concepts that are no longer to be used.
func deprecated(v *visit) (any, error) {
	page, err := browse.Deprecated(v.knowledge, v.Lang, v.window(browse.DefaultLimit))
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return groupsPage{visit: v, Members: page.Items, Pager: pagerOf(v, page, "")}, nil
}

// HasDetails reports whether the ontology can have groups or deprecated concepts.
func (v *visit) HasDetails() bool { return v.knowledge.Ontology.HasDetails() }

// Successors gives the concepts that replace one.
func (v *visit) Successors(code graph.Code) []graph.Code {
	id, _ := v.knowledge.Ontology.Lookup(code)
	return v.knowledge.Ontology.Details(id).ReplacedBy
}

// GroupLabel gives a scheme's or a collection's label.
func (v *visit) GroupLabel(g graph.Group) string { return browse.GroupLabel(g, v.Lang) }

// A record is a concept's details, arranged for its page.
type record struct {
	Definitions []graph.Text // those in the label's language, or else all
	Rows        []textRow    // what tells a reader what the concept means
	Remarks     []textRow    // what its editors have noted
	NumRemarks  int
}

type textRow struct {
	Title  string
	Inline bool // they are labels, and several go on a line
	Texts  []graph.Text
}

// The titles of the rows that edits can change.
const alternativeRow, hiddenRow, definitionRow = "Also called", "Hidden labels", "Definition"

// noteTitles heads each kind of note.
var noteTitles = map[string]string{
	"scope": "Scope", "example": "Example", "general": "Note", "history": "History", "change": "Change", "editorial": "Editorial",
}

// recordOf puts text in lang before that in other languages.
func recordOf(d graph.Details, lang string) (r record) {
	inLang := func(t graph.Text) bool { return t.Lang == lang }
	split := func(texts []graph.Text) (own, others []graph.Text) {
		return lists.Filter(texts, inLang), slices.DeleteFunc(slices.Clone(texts), inLang)
	}
	add := func(rows *[]textRow, title string, inline bool, texts []graph.Text) {
		if own, others := split(texts); len(texts) > 0 {
			*rows = append(*rows, textRow{title, inline, append(own, others...)})
		}
	}
	own, others := split(d.Definitions)
	if r.Definitions = own; len(own) == 0 {
		r.Definitions, others = others, nil
	}
	add(&r.Rows, alternativeRow, true, d.AltLabels)
	add(&r.Rows, hiddenRow, true, d.HiddenLabels)
	add(&r.Rows, "Reading", true, d.Readings)
	add(&r.Rows, definitionRow, false, others)
	for _, kind := range graph.NoteKinds() {
		var texts []graph.Text
		for _, note := range d.Notes {
			if note.Kind == kind {
				texts = append(texts, graph.Text{Lang: note.Lang, Value: note.Value})
			}
		}
		if kind == "change" || kind == "editorial" {
			add(&r.Remarks, noteTitles[kind], false, texts)
			r.NumRemarks += len(texts)
		} else {
			add(&r.Rows, noteTitles[kind], kind == "example", texts)
		}
	}
	return r
}

// isWeb reports whether an IRI is one that a browser can be sent to.
func isWeb(iri string) bool {
	u, err := url.Parse(iri)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}
