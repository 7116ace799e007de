package browse

import (
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
)

// A GroupSummary describes a concept scheme or a collection.
type GroupSummary struct {
	ID       string `json:"id" doc:"Its IRI, or its name."`
	Kind     string `json:"kind" enum:"scheme,collection"`
	Label    string `json:"label"`
	Concepts int    `json:"concepts"`
}

// GroupLabel gives a group's label in lang; failing that in English, then in the
// first language that has one, and at last its ID.
func GroupLabel(g graph.Group, lang string) string {
	preferred := graph.LabelLanguages(lang)
	for _, lang := range append(preferred[:], slices.Sorted(maps.Keys(g.Labels))...) {
		if g.Labels[lang] != "" {
			return g.Labels[lang]
		}
	}
	return g.ID
}

func summaryOf(g graph.Grouping, lang string) GroupSummary {
	kind := "collection"
	if g.IsScheme {
		kind = "scheme"
	}
	return GroupSummary{g.ID, kind, GroupLabel(g.Group, lang), len(g.Members)}
}

// Groups lists the schemes and then the collections, each by label.
func Groups(knowledge *kb.KnowledgeBase, lang string, w Window) (*Page[GroupSummary], error) {
	page, err := newPage[GroupSummary](knowledge, w)
	if err != nil {
		return nil, err
	}
	all := lists.Map(knowledge.Ontology.Groups(), func(g graph.Grouping) GroupSummary { return summaryOf(g, lang) })
	all = collated(all, lang, func(g GroupSummary) string { return g.Label })
	slices.SortStableFunc(all, func(a, b GroupSummary) int { return strings.Compare(b.Kind, a.Kind) })
	extend(page, all, func(g GroupSummary) GroupSummary { return g })
	return page, nil
}

// GroupMembers describes a group, and lists its concepts in the order of [Siblings].
func GroupMembers(knowledge *kb.KnowledgeBase, id, lang string, w Window) (GroupSummary, *Page[Node], error) {
	groups := knowledge.Ontology.Groups()
	i, ok := slices.BinarySearchFunc(groups, id, func(g graph.Grouping, id string) int { return strings.Compare(g.ID, id) })
	if !ok {
		return GroupSummary{}, nil, notFound("group", "no scheme or collection has this id")
	}
	page, err := nodePage(knowledge, inOrder(knowledge, "group "+id, groups[i].Members, lang), lang, w)
	return summaryOf(groups[i], lang), page, err
}

// Deprecated lists the concepts that are no longer to be used, in the order of [Siblings].
func Deprecated(knowledge *kb.KnowledgeBase, lang string, w Window) (*Page[Node], error) {
	return nodePage(knowledge, inOrder(knowledge, "deprecated", deprecated(knowledge.Ontology), lang), lang, w)
}

func deprecated(o *graph.Ontology) (ids []graph.ID) {
	for id := range graph.ID(o.Len()) {
		if o.Deprecated(id) {
			ids = append(ids, id)
		}
	}
	return ids
}
