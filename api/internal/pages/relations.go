package pages

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/wsd"
)

type typeCount struct {
	Type   graph.RelationType
	Count  int
	Chosen bool
}

// typeCounts lists the relation types that are in use or chosen, for a filter.
func (v *visit) typeCounts(counts map[graph.RelationType]int, chosen []graph.RelationType) (types []typeCount) {
	for _, t := range v.knowledge.Ontology.Types() {
		if isChosen := slices.Contains(chosen, t); isChosen || counts[t] > 0 {
			types = append(types, typeCount{t, counts[t], isChosen})
		}
	}
	return types
}

func (p *conceptPage) addRelations() error {
	p.Query = browse.RelationQuery{
		Side:  cmp.Or(browse.Side(p.Param("direction")), browse.BothSides),
		Order: cmp.Or(browse.Order(p.Param("sort")), browse.ByPenalty),
		Types: p.types(), Class: graph.Code(p.Param("class")), Pooled: p.pooled(), Lang: p.Lang, Window: p.window(relationLimit),
	}
	p.readFloat("min_count", &p.Query.MinCount)
	page, err := browse.Relations(p.knowledge, p.code(), p.Query)
	if err != nil {
		return err
	}
	p.Relations, p.Pager, p.Classes = page.Items, pagerOf(p.visit, page, "#relations"), browse.Classes(p.knowledge, p.Lang)
	if chosen := p.Name(p.Query.Class); chosen.Code != "" && !slices.ContainsFunc(p.Classes, func(c wsd.ConceptRef) bool { return c.Code == chosen.Code }) {
		p.Classes = append(p.Classes, wsd.ConceptRef{Code: chosen.Code, Label: chosen.Label})
	}
	counts, err := browse.CountTypes(p.knowledge, p.code(), p.Query)
	p.Types = p.typeCounts(counts, p.Query.Types)
	return err
}

// Related reports whether the concept has any counted relation, pooled or not.
func (p *conceptPage) Related() bool {
	id, _ := p.knowledge.Ontology.Lookup(p.code())
	out, in := p.knowledge.Ontology.Degree(id)
	return out+in > 0
}

// HasPooled reports whether the ontology has any pooled remainder.
func (v *visit) HasPooled() bool { return v.knowledge.Ontology.NumPooled() > 0 }

// Filter gives the URL of the first page of relations with one parameter changed.
func (p *conceptPage) Filter(name string, value any) string {
	return p.Here(name, value, "offset", 0) + "#relations"
}

// Strength gives a relation's MI as a percentage of the ontology's largest, c − 1.
func (*conceptPage) Strength(r browse.Relation) float64 { return share(r.MI, r.MI+r.Penalty-1) }
