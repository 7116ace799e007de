// Package fillers keeps the words that were seen in each slot of each sense.
// Shirai's examples, Kang's restrictions and auto all read them.
package fillers

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// maxPerSlot bounds the words kept for one slot of one sense, since answering
// compares a word with each of them.
const maxPerSlot = 24

// A Filler is a word that was seen in a slot of a sense.
type Filler struct {
	Slot    passage.Slot
	Word    dict.WordNo
	Term    passage.TermNo
	Concept dict.ConceptNo // the word's likeliest, or None
	Example corpus.TextNo  // the dictionary example that has it, or None
}

// A Table has each sense's fillers, sorted by slot. Within a slot, those of its
// examples come first, and then the most frequent.
type Table struct {
	BySense flat.Lists[dict.SenseNo, Filler]
}

// In gives the words seen in one slot of a sense.
func (t *Table) In(s dict.SenseNo, slot passage.Slot) []Filler {
	all := t.BySense.At(s)
	start, _ := slices.BinarySearchFunc(all, slot, func(f Filler, s passage.Slot) int { return cmp.Compare(f.Slot, s) })
	end := start
	for end < len(all) && all[end].Slot == slot {
		end++
	}
	return all[start:end]
}

// Learn collects the fillers of the uses.
func Learn(set *classify.TrainingSet) Table {
	return Table{flat.Join[dict.SenseNo](parallel.Map(len(set.BySense), func(s int) []Filler {
		var seen []Filler
		var links []passage.Link
		for _, u := range set.BySense[s] {
			if u.At == passage.Nowhere {
				continue
			}
			p := &set.Corpus.Passages[u.Text]
			links = p.AppendLinks(links[:0], u.At)
			for _, l := range links {
				f := Filler{l.Slot, p.Tokens[l.To].Word, p.Tokens[l.To].Term, dict.None, dict.None}
				if concepts := set.Counts.ConceptsOf(f.Word); len(concepts) > 0 {
					f.Concept = concepts[0]
				}
				if u.Kind == corpus.Example {
					f.Example = u.Text
				}
				seen = append(seen, f)
			}
		}
		return commonest(seen)
	}))}
}

// commonest keeps each filler once, in the order of a [Table].
func commonest(seen []Filler) (kept []Filler) {
	slices.SortFunc(seen, func(a, b Filler) int {
		return cmp.Or(cmp.Compare(a.Slot, b.Slot), cmp.Compare(a.Word, b.Word), cmp.Compare(a.Term, b.Term), cmp.Compare(b.Example, a.Example))
	})
	for inSlot := range seq.Runs(seen, func(f Filler) passage.Slot { return f.Slot }) {
		words := slices.Collect(seq.Runs(inSlot, func(f Filler) Filler { return Filler{Word: f.Word, Term: f.Term} }))
		slices.SortStableFunc(words, func(a, b []Filler) int {
			return cmp.Or(cmp.Compare(min(b[0].Example, 0), min(a[0].Example, 0)), len(b)-len(a))
		})
		for _, same := range words[:min(len(words), maxPerSlot)] {
			kept = append(kept, same[0])
		}
	}
	return kept
}

// Amended gives the table for a dictionary that has changed: its new senses have no
// fillers, and a word that has moved is named by its new number.
func (t *Table) Amended(d *dict.Table, changes *dict.Changes) Table {
	next := Table{t.BySense.With(len(d.Senses), nil)}
	moved := map[dict.WordNo]dict.WordNo{}
	for w, trained := range changes.Words {
		if trained != w && trained != dict.None {
			moved[trained] = w
		}
	}
	if len(moved) > 0 {
		next.BySense.Items = lists.Map(next.BySense.Items, func(f Filler) Filler {
			if w, ok := moved[f.Word]; ok {
				f.Word = w
			}
			return f
		})
	}
	return next
}
