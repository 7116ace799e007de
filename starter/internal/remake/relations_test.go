package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
)

func TestOnlyVariedAndSignificantRelationsStand(t *testing.T) {
	concepts := []graph.Concept{{Code: "eat"}, {Code: "use"}, {Code: "thing"}, {Code: "food", Parents: []graph.Code{"thing"}}, {Code: "gear", Parents: []graph.Code{"thing"}}}
	for leaf, division := range map[graph.Code]graph.Code{"rice": "food", "pie": "food", "stone": "gear", "tool": "gear"} {
		concepts = append(concepts, graph.Concept{Code: leaf, Parents: []graph.Code{division}})
	}
	o := must.Get(graph.New(concepts, nil, nil))
	counts := learn.NewCounts(learn.BuiltInRules(o))
	word := func(code graph.Code, n int) learn.Word {
		id, _ := o.Lookup(code)
		return learn.Word{Lemma: text.Lemma{Spelling: fmt.Sprint(code, n), POS: text.Verb}, Shares: []learn.Share{{Concept: id, Part: 1}}}
	}
	see := func(verb, noun graph.Code, pairs, times int) {
		for i := range pairs * times {
			counts.Add(learn.Triple{Lang: "en", Case: "object", Governor: word(verb, i%pairs), Dependent: word(noun, i%pairs)})
		}
	}
	see("eat", "rice", 20, 1)
	see("eat", "pie", 1, 50)   // an idiom: frequent, but one pair
	see("eat", "stone", 10, 1) // varied, but rarer than chance
	see("use", "stone", 50, 1)
	see("use", "tool", 50, 1)
	see("use", "use", 30, 1)
	candidates := join(map[text.Lang]*learn.Counts{"en": counts})
	require.Equal(t, []graph.Relation{
		{Source: "eat", Type: "theme", Target: "food", Count: 50, Pooled: true},
		{Source: "eat", Type: "theme", Target: "rice", Count: 20, Evidence: "en:eat0 rice0=1"},
		{Source: "eat", Type: "theme", Target: "thing", Count: 10, Pooled: true},
		{Source: "use", Type: "theme", Target: "gear", Count: 50, Pooled: true},
		{Source: "use", Type: "theme", Target: "tool", Count: 50, Evidence: "en:use0 tool0=1"},
	}, choose(o, candidates, nil))

	reviewed := choose(o, candidates, map[graph.Relation]bool{{Source: "use", Type: "theme", Target: "tool"}: true})
	require.Equal(t, []graph.Relation{{Source: "use", Type: "theme", Target: "gear", Count: 100, Pooled: true}}, reviewed[3:])
}

func TestNoRejectedRelationIsInTheStarter(t *testing.T) {
	o, rejected := must.Get(table.Ontology(starter.FS)), rejectedInReview()
	require.NotEmpty(t, rejected)
	for r := range rejected {
		source, knownSource := o.Lookup(r.Source)
		target, knownTarget := o.Lookup(r.Target)
		require.True(t, knownSource && knownTarget && slices.Contains(graph.RelationTypes(), r.Type), r)
		_, stands := o.Edge(source, r.Type, target)
		require.False(t, stands, r)
	}
}

func TestLogLikelihoodRatio(t *testing.T) {
	m, r := margins{}, graph.Relation{Source: "a", Target: "x", Type: "theme"}
	for cell, n := range map[[2]graph.Code]float64{{"a", "x"}: 10, {"a", "y"}: 0, {"b", "x"}: 0, {"b", "y"}: 10} {
		m.add(graph.Relation{Source: cell[0], Type: "theme", Target: cell[1]}, n)
	}
	require.InDelta(t, 27.726, m.logLikelihoodRatio(r, 10), 0.001) // 2 · 20 · ln 2
	require.Zero(t, m.logLikelihoodRatio(r, 5))
}

func TestAStrongClaimNeedsMorePairs(t *testing.T) {
	c := candidate{Relation: graph.Relation{Type: "theme"}}
	for i := range 6 {
		c.pairs = append(c.pairs, learn.Pair{Lang: "en", Governor: fmt.Sprint(i), Dependent: fmt.Sprint(i)})
	}
	require.False(t, c.variedEnough(usualMI), "in one language")
	c.pairs[5].Lang = "ko"
	require.True(t, c.variedEnough(usualMI))
	require.False(t, c.variedEnough(usualMI+bitsPerDoubling))
}
