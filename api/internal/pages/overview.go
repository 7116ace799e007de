package pages

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
)

// shades are the MIs at which a cell of the class map takes the next shade.
// Independent classes have 1.
var shades = []float64{0.6, 0.9, 1.15, 1.5, 2}

type overviewPage struct {
	*visit
	All    *browse.Panorama
	Senses int
	Types  []typeBar // those in use, the commonest first
}

type typeBar struct {
	Type  graph.RelationType
	Count int
	Width float64
}

func overview(v *visit) (any, error) {
	// The starter knows its lexicons' sizes and credits only once they are open.
	if err := cmp.Or(v.err, v.knowledge.Load()); err != nil {
		return nil, err
	}
	p := overviewPage{visit: v, All: browse.Overview(v.knowledge, v.Lang)}
	for _, l := range p.All.Lexicons {
		p.Senses += l.Senses
	}
	for _, t := range v.knowledge.Ontology.Types() {
		if n := p.All.RelationTypes[t]; n > 0 {
			p.Types = append(p.Types, typeBar{Type: t, Count: n})
		}
	}
	slices.SortStableFunc(p.Types, func(a, b typeBar) int { return b.Count - a.Count })
	for i, t := range p.Types {
		p.Types[i].Width = share(float64(t.Count), float64(p.Types[0].Count))
	}
	return p, nil
}

// Shades gives the bounds between the shades.
func (overviewPage) Shades() []float64 { return shades }

// Shade gives a cell's shade, from 0.
func (overviewPage) Shade(mi float64) int {
	shade, _ := slices.BinarySearch(shades, mi)
	return shade
}

// Mapped reports whether any relation joins the classes.
func (p overviewPage) Mapped() bool {
	return slices.ContainsFunc(slices.Concat(p.All.Map.Cells...), func(c browse.Cell) bool { return c.Relations > 0 })
}

// classRelations lists what one cell of the class map sums up.
func classRelations(v *visit) (any, error) {
	from, to := graph.Code(v.Param("from")), graph.Code(v.Param("to"))
	page, err := browse.ClassRelations(v.knowledge, from, to, v.pooled(), v.Lang, v.window(browse.DefaultLimit))
	if err := cmp.Or(v.err, err); err != nil {
		return nil, err
	}
	return struct {
		*visit
		From, To  name
		Pooled    bool
		Relations []browse.Relation
		Pager     pager
	}{v, v.Name(from), v.Name(to), v.pooled(), page.Items, pagerOf(v, page, "")}, nil
}
