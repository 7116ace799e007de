package pages

import (
	"cmp"
	"math"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/text"
)

// defaultK is more than the API's, since a page is for comparing.
const defaultK = 3

type pathsPage struct {
	*visit
	From, To       string
	FromPOS, ToPOS string
	Query          graph.Query
	Types          []typeCount

	Found    *browse.PathList // nil until both ends are given
	Likeness *browse.Likeness
	Drawings []drawing
	JSON     string // the URL of the same answer from the API
}

// A drawing is a path, ready to show.
type drawing struct {
	Cost, Total float64
	From, To    browse.End
	Start       name
	Steps       []step
}

// A step comes with the terms of its MI, which are 0 for is-a.
type step struct {
	graph.Step
	End            name
	Source, Target name // of the relation, whichever way the step goes
	Reversed       bool // it goes from Target to Source
	Evidence       []graph.WordPair
	OfSource       float64 // n(s,r,·)
	OfTarget       float64 // n(·,·,t)
	Total, Ceiling float64 // N and c
	X, Width       float64 // its part of the bar, in percent
}

func paths(v *visit) (any, error) {
	p := &pathsPage{visit: v, From: strings.TrimSpace(v.Param("from")), To: strings.TrimSpace(v.Param("to")), Query: v.pathQuery()}
	p.FromPOS, p.ToPOS = v.Param("from_pos"), v.Param("to_pos")
	from, to := browse.Name{Text: p.From, POS: p.FromPOS}, browse.Name{Text: p.To, POS: p.ToPOS}
	q := p.Query
	p.Types = v.typeCounts(v.knowledge.Ontology.TypeCounts(), q.Relations)
	if v.err != nil || p.From == "" || p.To == "" {
		return p, v.err
	}
	var err error
	if p.Found, err = browse.Paths(v.ctx, v.knowledge, from, to, q, v.Lang); err != nil {
		return p, err
	}
	p.draw()
	p.JSON = v.Link("v1/paths", "from", p.From, "to", p.To, "from_pos", p.FromPOS, "to_pos", p.ToPOS, "score", q.Score, "isa_weight", q.IsAWeight,
		"max_repeat", q.MaxRepeat, "max_turns", q.MaxTurns, "max_hops", q.MaxHops, "prefer_direct", q.PreferDirect,
		"relations", strings.Join(v.params["relations"], ","), "direction", q.Direction, "k", q.K)
	p.Likeness, err = browse.Similarity(v.knowledge, from, to, v.Lang)
	return p, err
}

func (v *visit) pathQuery() graph.Query {
	q := graph.DefaultQuery()
	q.Score = cmp.Or(graph.Score(v.Param("score")), q.Score)
	q.Direction = cmp.Or(graph.Direction(v.Param("direction")), q.Direction)
	q.K, q.Relations = defaultK, v.types()
	v.readFloat("isa_weight", &q.IsAWeight)
	v.readBool("prefer_direct", &q.PreferDirect)
	v.readInt("max_repeat", &q.MaxRepeat)
	v.readInt("max_turns", &q.MaxTurns)
	v.readInt("max_hops", &q.MaxHops)
	v.readInt("k", &q.K)
	return q
}

// Operator gives the sign that joins the penalties.
func (p *pathsPage) Operator() string {
	if p.Query.Score == graph.Product {
		return "×"
	}
	return "+"
}

// Swapped gives the page's address with the two ends exchanged.
func (p *pathsPage) Swapped() string {
	return p.Here("from", p.To, "to", p.From, "from_pos", p.ToPOS, "to_pos", p.FromPOS)
}

// PartsOfSpeech gives those that an end may be kept to.
func (*pathsPage) PartsOfSpeech() []text.POS { return text.AllContent.List() }

// length gives how long a cost is drawn, so that a path's steps add up to it.
func (p *pathsPage) length(cost float64) float64 {
	if p.Query.Score == graph.Product {
		return math.Log(cost)
	}
	return cost
}

func (p *pathsPage) draw() {
	var total, longest float64
	for e := range p.knowledge.Ontology.Edges() {
		total += e.Count
	}
	for _, path := range p.Found.Paths {
		longest = max(longest, p.length(path.Cost))
	}
	for _, path := range p.Found.Paths {
		d := drawing{Cost: path.Cost, Total: path.Total, From: p.Found.From.End(path.From), To: p.Found.To.End(path.To), Start: p.Name(path.From)}
		x := 0.0
		for _, s := range path.Steps {
			drawn := p.work(s, total)
			drawn.X, drawn.Width = share(x, longest), share(p.length(s.Penalty), longest)
			d.Steps, x = append(d.Steps, drawn), x+p.length(s.Penalty)
		}
		p.Drawings = append(p.Drawings, d)
	}
}

// work gathers the terms of a step's MI and penalty.
func (p *pathsPage) work(s graph.Step, total float64) step {
	w := step{Step: s, Source: p.Name(s.From), End: p.Name(s.To), Reversed: s.Direction == graph.Backward || s.Direction == graph.Down}
	if w.Target = w.End; w.Reversed {
		w.Source, w.Target = w.Target, w.Source
	}
	if s.Relation == graph.IsA {
		return w
	}
	o := p.knowledge.Ontology
	source, _ := o.Lookup(w.Source.Code)
	target, _ := o.Lookup(w.Target.Code)
	for _, e := range o.Out(source) {
		if e.Type == s.Relation {
			w.OfSource += e.Count
			if e.To == target {
				w.Evidence = o.Evidence(e).Pairs()
			}
		}
	}
	for _, e := range o.In(target) {
		w.OfTarget += e.Count
	}
	w.Total, w.Ceiling = total, o.Ceiling()
	return w
}
