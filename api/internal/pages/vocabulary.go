package pages

import (
	"cmp"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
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
