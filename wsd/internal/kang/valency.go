package kang

import (
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/fillers"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Valency is the first stage: the selectional restrictions of predicates' senses.
type Valency struct {
	Restrictions flat.Lists[dict.SenseNo, restriction]
}

// A restriction admits the concepts under one concept to a slot.
type restriction struct {
	Slot    passage.Slot
	Concept dict.ConceptNo
}

// LearnValency takes the restrictions that the lexicon states, and generalises
// from its fillers for each predicate's sense that has none.
func LearnValency(r *classify.Resources, seen *fillers.Table) Valency {
	d := r.Dict
	return Valency{flat.Join[dict.SenseNo](parallel.Map(len(d.Senses), func(s int) []restriction {
		if stated := d.Valency.At(dict.SenseNo(s)); len(stated) > 0 {
			return lists.Map(stated, func(r dict.Restriction) restriction {
				return restriction{passage.CaseSlot(text.Case(d.Strings.At(r.Case))), r.Concept}
			})
		}
		if pos := text.POSSet(d.Senses[s].POS); !pos.Has(text.Verb) && !pos.Has(text.Adj) {
			return nil
		}
		return generalise(r, seen.BySense.At(dict.SenseNo(s)))
	}))}
}

// generalise admits to each case the concepts of its fillers, with a parent in
// place of several of its children.
func generalise(r *classify.Resources, seen []fillers.Filler) (learned []restriction) {
	const several = 3 // of the ten children that a division of Kadokawa's has
	for inSlot := range seq.Runs(seen, func(f fillers.Filler) passage.Slot { return f.Slot }) {
		slot := inSlot[0].Slot
		if slot.Role() != passage.Dependent || slot == passage.CaseSlot(text.Modifier) {
			continue
		}
		var pairs [][]dict.ConceptNo // a parent and a child
		for _, f := range inSlot {
			if lineage := r.Lineage(f.Word); len(lineage) > 0 {
				pairs = append(pairs, []dict.ConceptNo{lineage[min(1, len(lineage)-1)], lineage[0]})
			}
		}
		slices.SortFunc(pairs, slices.Compare)
		for family := range seq.Runs(slices.CompactFunc(pairs, slices.Equal), func(p []dict.ConceptNo) dict.ConceptNo { return p[0] }) {
			if len(family) >= several {
				learned = append(learned, restriction{slot, family[0][0]})
				continue
			}
			for _, pair := range family {
				learned = append(learned, restriction{slot, pair[1]})
			}
		}
	}
	return learned
}

// Judge scores a noun's sense by Vsim against its verb's restrictions, and a
// verb's sense by the mean Vsim of its arguments against its own.
func (val *Valency) Judge(in *classify.Instance, v *classify.Verdict) bool {
	d := in.Dict
	var slots float32
	for _, l := range in.Links {
		word := in.Linked(l).Word
		if !l.Slot.Syntactic() || word == dict.None {
			continue
		}
		restricted := false
		for i, c := range in.Candidates {
			var fit dict.Match
			if l.Slot.Role() == passage.Dependent {
				fit = val.vsim(d, in.LinkedConcepts(l), []dict.SenseNo{c.Sense}, l.Slot)
			} else {
				fit = val.vsim(d, d.Concepts.At(c.Sense), d.WordSenses.At(word), l.Slot.Opposite())
			}
			v.Scores[i] += fit.Value
			restricted = restricted || fit.Value > 0
			if in.Explain && fit.Value > 0 {
				v.Note(i, classify.Evidence{
					Text:  fmt.Sprintf("with %s, %s fits the restriction %s (Csim %.2f)", in.DescribeLink(l), in.ConceptName(fit.A), in.ConceptName(fit.B), fit.Value),
					Score: fit.Value, Concepts: []graph.ID{fit.A, fit.B},
				})
			}
		}
		if restricted {
			slots++
		}
	}
	for i := range v.Scores {
		v.Scores[i] /= max(slots, 1)
	}
	return v.Discriminates()
}

// vsim is equation 3: the greatest Csim between the concepts and what any of
// the verb's senses admits to the slot.
func (val *Valency) vsim(d *dict.Dictionary, concepts []dict.ConceptNo, verb []dict.SenseNo, slot passage.Slot) (best dict.Match) {
	csim := func(sense, restriction graph.ID) float32 { return float32(d.Ontology.Csim(sense, restriction)) }
	for _, s := range verb {
		for _, r := range val.Restrictions.At(s) {
			if r.Slot == slot {
				if fit := d.BestMatch(concepts, []dict.ConceptNo{r.Concept}, best.Value, csim); fit.A != dict.None {
					best = fit
				}
			}
		}
	}
	return best
}
