package usage

import (
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// Amended gives the counts for a dictionary that has changed, whose members it
// sorts. A new sense has no uses, and comes last among its word's.
func (c *Counts) Amended(d *dict.Table, changes *dict.Changes) Counts {
	next := *c
	for _, bySense := range []*[]float32{&next.Frequency, &next.Tagged, &next.Examples, &next.Running, &next.SynsetTagged} {
		*bySense = flat.Extended(*bySense, len(d.Senses))
	}
	for s := len(c.Frequency); s < len(d.Senses); s++ {
		next.Frequency[s] = d.Senses[s].Frequency
	}
	next.Inventories = flat.Extended(c.Inventories, len(d.Words))
	counts := map[dict.WordNo][]Count{}
	for w, trained := range changes.Words {
		senses, class, inventory := d.WordSenses.At(w), int32(0), InventoryNo(dict.None)
		if trained != dict.None {
			counts[w] = slices.DeleteFunc(slices.Clone(c.ByWord.At(trained)), func(n Count) bool { return !slices.Contains(senses, n.Sense) })
			class, inventory = int32(len(c.ByWord.At(trained))), c.Inventories[trained]
		}
		if w != trained {
			next.Inventories[w] = inventory
		}
		for i, s := range senses[len(counts[w]):] {
			counts[w] = append(counts[w], Count{Sense: s, Class: class + int32(i)})
		}
	}
	next.ByWord = c.ByWord.With(len(d.Words), counts)
	next.Concepts = c.Concepts.With(len(d.Words), next.conceptsAfter(d, changes))
	if len(changes.Members) > 0 {
		next.sortMembers(d, slices.Collect(maps.Keys(changes.Members)))
	}
	return next
}

// conceptsAfter chooses the concepts again for each word that the changes touch.
func (c *Counts) conceptsAfter(d *dict.Table, changes *dict.Changes) map[dict.WordNo][]dict.ConceptNo {
	if len(changes.Refiled) == 0 {
		return nil
	}
	refiled := make([]bool, len(d.Senses))
	for s := range changes.Refiled {
		refiled[s] = true
	}
	concepts := map[dict.WordNo][]dict.ConceptNo{}
	for w := range changes.Words {
		concepts[w] = c.appendConcepts(nil, d, w)
	}
	for w := range dict.WordNo(len(d.Words)) {
		if slices.ContainsFunc(d.WordSenses.At(w), func(s dict.SenseNo) bool { return refiled[s] }) {
			concepts[w] = c.appendConcepts(nil, d, w)
		}
	}
	return concepts
}
