package learn

import (
	"cmp"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/table"
)

// unit is the whole number that stands for a count of 1. Whole numbers add up
// to the same sum in any order, on any number of cores or machines.
const unit = 1000

type edge struct {
	source, target graph.ID
	relation       graph.RelationType
}

// Counts sums relations between concepts: the second half of Kang's figure 2.
// It keeps the commonest word pairs of each. Its size is bounded by those of the
// ontology and the lexicons, whatever that of the corpus. It is not safe for concurrent use.
type Counts struct {
	Tally
	rules *Rules
	sums  map[edge]*sum
	words wordTable
}

// A sum is all that was counted for one relation.
type sum struct {
	units int64
	pairs []pairCount
}

// A Tally says what became of the input.
type Tally struct {
	Passages  int `json:"passages"`
	HeldOut   int `json:"held_out"`   // passages
	Counted   int `json:"counted"`    // triples
	NoConcept int `json:"no_concept"` // triples with a word that has no concept
	NoRule    int `json:"no_rule"`    // triples to which no rule gives a relation
}

// NewCounts gives empty counts over the rules' ontology.
func NewCounts(rules *Rules) *Counts {
	return &Counts{rules: rules, sums: map[edge]*sum{}, words: wordTable{numbers: map[string]wordNo{}}}
}

// Add counts a triple once, shared among the pairs of its words' concepts. A
// pair that the ontology relates already gets the more, the more strongly it does.
func (c *Counts) Add(t Triple) {
	if len(t.Governor.Shares) == 0 || len(t.Dependent.Shares) == 0 {
		c.NoConcept++
		return
	}
	type pair struct {
		edge
		weight float64
	}
	rules, pairs, best := c.rules.bySlot[slot{t.Lang, t.Case}], make([]pair, 0, maxShares*maxShares), 0.0
	for _, g := range t.Governor.Shares {
		for _, d := range t.Dependent.Shares {
			if e := decide(rules, t, g.Concept, d.Concept); e.relation != ignored {
				pairs = append(pairs, pair{e, float64(g.Part) * float64(d.Part) * c.affinity(e)})
				best = max(best, pairs[len(pairs)-1].weight)
			}
		}
	}
	if len(pairs) == 0 {
		c.NoRule++
		return
	}
	c.Counted++
	pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.weight < minShare*best })
	total, left := 0.0, int64(unit)
	for _, p := range pairs {
		total += p.weight
	}
	words := c.words.pair(Pair{Lang: t.Lang, Governor: t.Governor.Spelling, Case: t.Case, Dependent: t.Dependent.Spelling})
	for _, p := range pairs[1:] {
		units := int64(math.Round(unit * p.weight / total))
		c.add(p.edge, units, words)
		left -= units
	}
	c.add(pairs[0].edge, left, words)
}

func (c *Counts) add(e edge, units int64, pair pairKey) {
	s := c.sums[e]
	if s == nil {
		s = new(sum)
		c.sums[e] = s
	}
	s.units += units
	s.pairs = addPair(s.pairs, pair)
}

// affinity is how many times more often than by chance the ontology has the
// relation, plus 1; the root of it, since those counts are themselves guesses.
func (c *Counts) affinity(e edge) float64 {
	known, _ := c.rules.ontology.Edge(e.source, e.relation, e.target)
	return math.Exp2(known.MI * 0.8)
}

// shownPairs is how many word pairs of each language a relation has as its evidence.
const shownPairs = 3

// Relations gives those counted at least minCount times, by source, type and target.
func (c *Counts) Relations(minCount float64) []graph.Relation {
	var relations []graph.Relation
	for r, pairs := range c.All() {
		if r.Count >= minCount {
			r.Evidence = Evidence(pairs, shownPairs)
			relations = append(relations, r)
		}
	}
	slices.SortFunc(relations, Compare)
	return relations
}

// All yields each relation, in no order and without evidence, with all the word
// pairs that are kept for it, the commonest first.
func (c *Counts) All() iter.Seq2[graph.Relation, []Pair] {
	return func(yield func(graph.Relation, []Pair) bool) {
		o := c.rules.ontology
		for e, s := range c.sums {
			r := graph.Relation{Source: o.Code(e.source), Type: e.relation, Target: o.Code(e.target), Count: float64(s.units) / unit}
			if !yield(r, c.words.spell(s.pairs)) {
				return
			}
		}
	}
}

// Compare orders relations by source, type and target.
func Compare(a, b graph.Relation) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Target, b.Target))
}

// Write writes relations as a relations.tsv.
func Write(w io.Writer, relations []graph.Relation) error {
	return table.FromRelations(relations).WriteTSV(w)
}
