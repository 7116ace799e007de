package main

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/text"
)

// A candidate is a relation as it was counted, in all languages.
type candidate struct {
	graph.Relation // its count is weighted by language
	// damped counts a word pair that was seen n times as 1 + ln n. Uses of one pair are not
	// independent: an idiom, or a word with a wrong code, would pass any test by repetition.
	damped float64
	pairs  []learn.Pair
}

// choose gives the starter's relations: those that are attested and not rejected, with
// their evidence, and the pooled remainders of the rest.
func choose(o *graph.Ontology, candidates []*candidate, rejected map[graph.Relation]bool) []graph.Relation {
	weighted, damped := margins{}, margins{}
	for _, c := range candidates {
		weighted.add(c.Relation, c.Count)
		damped.add(c.Relation, c.damped)
	}
	var kept []graph.Relation
	p := newPool(o)
	for _, c := range candidates {
		lift := c.Count / weighted.expected(c.Relation)
		attested := lift > 1 && damped.logLikelihoodRatio(c.Relation, c.damped) >= minLogLikelihoodRatio && c.variedEnough(math.Log2(lift+1))
		stands := attested && !rejected[c.Key()]
		if p.add(c.Relation, stands); stands {
			c.Evidence = learn.Evidence(c.shown(), shownPairs)
			kept = append(kept, c.Relation)
		}
	}
	kept = append(kept, p.remainders()...)
	for i, r := range kept {
		kept[i].Count = math.Round(r.Count)
	}
	slices.SortFunc(kept, learn.Compare)
	return kept
}

// join adds up the languages' counts, in a fixed order. The ontology belongs to no
// language, so each is scaled to the total of the largest. A concept's relations
// with itself say nothing, and are left out.
func join(counts map[text.Lang]*learn.Counts) []*candidate {
	totals, largest := map[text.Lang]float64{}, 0.0
	for lang, c := range counts {
		for r := range c.All() {
			totals[lang] += math.Round(r.Count) // whole numbers add up alike in any order
		}
		largest = max(largest, totals[lang])
	}
	byKey := map[graph.Relation]*candidate{}
	for _, lang := range slices.Sorted(maps.Keys(counts)) {
		for r, pairs := range counts[lang].All() {
			if r.Source == r.Target {
				continue
			}
			c := cmp.Or(byKey[r.Key()], &candidate{Relation: r.Key()})
			byKey[r.Key()], c.pairs = c, append(c.pairs, pairs...)
			c.Count += r.Count * largest / totals[lang]
			c.damped += r.Count // the pairs that were not kept are rare, and count in full
			for _, p := range pairs {
				c.damped -= float64(p.Count) - 1 - math.Log(float64(p.Count))
			}
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b *candidate) int { return learn.Compare(a.Relation, b.Relation) })
}

// The starter is read at each start, so its evidence is short: each language's commonest
// pair, and the next if that too was seen often.
const shownPairs, minShownCount = 2, 5

func (c *candidate) shown() (pairs []learn.Pair) {
	for i, p := range c.pairs {
		if i == 0 || c.pairs[i-1].Lang != p.Lang || p.Count >= minShownCount {
			pairs = append(pairs, p)
		}
	}
	return pairs
}
