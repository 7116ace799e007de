package pages

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	branchLimit = 40 // children shown at a time
	treeDepth   = 6  // levels shown above a concept
)

// A branch is a run of one concept's children, or of the concepts at the top.
type branch struct {
	Nodes          []treeNode
	Before, After  int    // how many siblings are left out
	Earlier, Later string // where the next of those are
}

type treeNode struct {
	name
	Children int
	More     string  // where its children are
	Open     *branch // nil while it is closed
	Current  bool
}

// children lists those of a concept, or with no code the concepts at the top.
func (v *visit) children(parent graph.Code, w browse.Window) (*browse.Page[browse.Node], error) {
	if parent == "" {
		return browse.Roots(v.knowledge, v.Lang, w)
	}
	return browse.Children(v.knowledge, parent, v.Lang, w)
}

func (v *visit) branch(parent graph.Code, page *browse.Page[browse.Node]) *branch {
	end := page.Offset + len(page.Items)
	b := &branch{
		Before: page.Offset, Earlier: v.Link("tree", "code", parent, "offset", max(page.Offset-page.Limit, 0)),
		After: max(page.Total-end, 0), Later: v.Link("tree", "code", parent, "offset", end),
	}
	for _, n := range page.Items {
		b.Nodes = append(b.Nodes, treeNode{name: v.Name(n.Code), Children: n.Children, More: v.Link("tree", "code", n.Code)})
	}
	return b
}

// treeAlong gives the tree, opened along the end of a route from the top.
// A retired concept is not in it, so it opens as far as that one's live ancestors.
func (v *visit) treeAlong(route []wsd.ConceptRef) (top *branch, err error) {
	o, place := v.knowledge.Ontology, &top
	var parent graph.Code
	for i, step := range route {
		id, _ := o.Lookup(step.Code)
		if o.Retired(id) {
			break
		}
		if len(route)-i <= treeDepth {
			siblings, err := browse.Siblings(v.knowledge, parent, v.Lang)
			if err != nil {
				return nil, err
			}
			at := slices.Index(siblings, id)
			page, err := v.children(parent, browse.Window{Offset: at - at%branchLimit, Limit: branchLimit})
			if err != nil {
				return nil, err
			}
			*place = v.branch(parent, page)
			node := &(*place).Nodes[at%branchLimit]
			node.Current, place = i == len(route)-1, &node.Open
		}
		parent = step.Code
	}
	page, err := v.children(parent, browse.Window{Limit: branchLimit})
	if err == nil && (page.Total > 0 || top == nil) {
		*place = v.branch(parent, page)
	}
	return top, err
}

// tree shows one branch by itself.
func tree(v *visit) (any, error) {
	page, err := v.children(v.code(), v.window(branchLimit))
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return struct {
		*visit
		Parent name
		Branch *branch
		Pager  pager
	}{v, v.Name(v.code()), v.branch(v.code(), page), pagerOf(v, page, "")}, nil
}
