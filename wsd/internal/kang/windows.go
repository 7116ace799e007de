package kang

import (
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// windowTotals sums up the concepts that training saw in the windows of ambiguous words.
type windowTotals struct {
	bySense map[inventoryClass]float32
	// byConcept joins all the senses that are filed under each concept.
	byConcept []conceptCounts
	all       conceptCounts
}

// An inventoryClass is a sense as [Cooccurrences] knows it.
type inventoryClass struct {
	inventory usage.InventoryNo
	class     int32
}

type conceptCounts struct {
	of    map[dict.ConceptNo]float32
	total float32
}

func (c *conceptCounts) add(concept dict.ConceptNo, n float32) {
	if c.of == nil {
		c.of = map[dict.ConceptNo]float32{}
	}
	c.of[concept] += n
	c.total += n
}

// sumWindows passes once over all the counts.
func sumWindows(r *classify.Resources, co *Cooccurrences) *windowTotals {
	w := &windowTotals{bySense: map[inventoryClass]float32{}, byConcept: make([]conceptCounts, r.Dict.Codes.Len())}
	concepts := map[passage.Key]dict.ConceptNo{}
	for concept := range dict.ConceptNo(len(w.byConcept)) {
		concepts[classify.WindowConcept(concept).Key] = concept
	}
	done := map[usage.InventoryNo]bool{dict.None: true}
	for word, inventory := range r.Counts.Inventories {
		if done[inventory] {
			continue
		}
		done[inventory] = true
		filed := map[int32][]dict.ConceptNo{} // by class
		for _, sense := range r.Counts.ByWord.At(dict.WordNo(word)) {
			filed[sense.Class] = r.Dict.Concepts.At(sense.Sense)
		}
		for _, n := range co.Counts.At(inventory) {
			near, ok := concepts[n.Key]
			if !ok {
				continue
			}
			w.bySense[inventoryClass{inventory, int32(n.Class)}] += float32(n.Count)
			w.all.add(near, float32(n.Count))
			if own := filed[int32(n.Class)]; len(own) > 0 {
				w.byConcept[own[0]].add(near, float32(n.Count))
			}
		}
	}
	return w
}

// usual gives a concept's share of all that were seen, counting each once more than it was.
func (w *windowTotals) usual(concept dict.ConceptNo) float32 {
	return (w.all.of[concept] + 1) / (w.all.total + float32(len(w.byConcept)))
}

// seenWith gives how many concepts were seen in the windows of a candidate.
func (w *windowTotals) seenWith(in *classify.Instance, c classify.Candidate) float32 {
	if c.Word != in.Words[0] {
		return 0 // only the likeliest reading's counts are read
	}
	return w.bySense[inventoryClass{in.Inventory(), c.Class}]
}
