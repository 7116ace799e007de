package browse

import (
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// MaxRoutes is the most routes to the top that a [ConceptDetail] lists. Where
// concepts have several parents, the routes can multiply at every level.
const MaxRoutes = 20

// A Node is a concept as a tree shows it.
type Node struct {
	wsd.ConceptRef
	Children   int  `json:"children" doc:"How many it has, but for deprecated ones."`
	Deprecated bool `json:"deprecated,omitzero"`
}

// A ConceptDetail is a concept with its place in the hierarchy, and the
// lengths of its lists.
type ConceptDetail struct {
	Version wsd.Version `json:"version"`
	wsd.ConceptRef
	Children int               `json:"children" doc:"How many it has, but for deprecated ones."`
	Labels   map[string]string `json:"labels" doc:"By language."`
	graph.Details
	Replaces   []graph.Code               `json:"replaces,omitempty" doc:"The deprecated concepts that it replaces."`
	Level      int                        `json:"level" doc:"1 at the top."`
	Parents    []wsd.ConceptRef           `json:"parents" nullable:"false"`
	Routes     [][]wsd.ConceptRef         `json:"routes" nullable:"false" doc:"Each leads from the top to this concept."`
	MoreRoutes bool                       `json:"more_routes" doc:"Whether routes were left out."`
	Outgoing   map[graph.RelationType]int `json:"outgoing" doc:"How many relations lead from it, by type. Pooled remainders are left out."`
	Incoming   map[graph.RelationType]int `json:"incoming" doc:"How many lead to it."`
	Words      []WordCount                `json:"words" nullable:"false"`
}

// A WordCount says how many of a lexicon's senses are filed under a concept.
type WordCount struct {
	Lexicon string    `json:"lexicon"`
	Lang    text.Lang `json:"lang"`
	Total   int       `json:"total"`
}

// Concept describes the concept with a code.
func Concept(knowledge *kb.KnowledgeBase, code graph.Code, lang string) (*ConceptDetail, error) {
	o := knowledge.Ontology
	id, err := lookup(o, code)
	if err != nil {
		return nil, err
	}
	lexicons, err := models(knowledge, Scope{})
	if err != nil {
		return nil, err
	}
	c := o.Concept(id)
	routes, more := o.Routes(id, MaxRoutes)
	return &ConceptDetail{
		Version: knowledge.Version, ConceptRef: ref(o, id, lang), Children: len(inTree(o, o.Children(id))),
		Labels: c.Labels, Details: c.Details, Replaces: lists.Map(o.Replaces(id), o.Code), Level: o.Level(id),
		Parents: refs(o, o.Parents(id), lang), MoreRoutes: more,
		Routes:   lists.Map(routes, func(route []graph.ID) []wsd.ConceptRef { return refs(o, route, lang) }),
		Outgoing: RelationQuery{Side: Outgoing}.countTypes(o, id), Incoming: RelationQuery{Side: Incoming}.countTypes(o, id),
		Words: lists.Map(lexicons, func(m *wsd.Model) WordCount {
			_, total := m.Members(code, 0, 0)
			return WordCount{m.Name, m.Lang, total}
		}),
	}, nil
}

func node(o *graph.Ontology, id graph.ID, lang string) Node {
	return Node{ref(o, id, lang), len(inTree(o, o.Children(id))), o.Deprecated(id)}
}

// Roots lists the concepts at the top, in the order of [Siblings].
func Roots(knowledge *kb.KnowledgeBase, lang string, w Window) (*Page[Node], error) {
	return nodesUnder(knowledge, "", lang, w)
}

// Children lists a concept's children, in the order of [Siblings].
func Children(knowledge *kb.KnowledgeBase, code graph.Code, lang string, w Window) (*Page[Node], error) {
	if _, err := lookup(knowledge.Ontology, code); err != nil {
		return nil, err
	}
	return nodesUnder(knowledge, code, lang, w)
}

func nodesUnder(knowledge *kb.KnowledgeBase, parent graph.Code, lang string, w Window) (*Page[Node], error) {
	ids, err := Siblings(knowledge, parent, lang)
	if err != nil {
		return nil, err
	}
	return nodePage(knowledge, ids, lang, w)
}

func nodePage(knowledge *kb.KnowledgeBase, ids []graph.ID, lang string, w Window) (*Page[Node], error) {
	page, err := newPage[Node](knowledge, w)
	if err == nil {
		extend(page, ids, func(id graph.ID) Node { return node(knowledge.Ontology, id, lang) })
	}
	return page, err
}
