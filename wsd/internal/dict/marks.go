package dict

import (
	"slices"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// Marks is a set of [lexicon.Mark], a bit each.
type Marks uint32

// MarksOf gives the set that holds those marks.
func MarksOf(marks ...lexicon.Mark) (set Marks) {
	for bit, mark := range lexicon.Marks() {
		if slices.Contains(marks, mark) {
			set |= 1 << bit
		}
	}
	return set
}

// RarelySpelled reports whether the dictionary marks a word's spelling as rare for a sense.
func (t *Table) RarelySpelled(s SenseNo, w WordNo) bool {
	return slices.Contains(t.RareSpellings.At(s), t.Words[w].Spelling)
}

var addedMark = MarksOf(lexicon.MarkAdded)

// HasAdded implements [text.Additions]. Added senses come after all others.
func (t *Table) HasAdded() bool {
	return len(t.Senses) > 0 && t.Senses[len(t.Senses)-1].Marks&addedMark != 0
}

// ofAdded sets the prefixes of added words apart from the others in [Table.Prefixes].
const ofAdded = "\x00"

// BeginsAdded implements [text.Additions].
func (t *Table) BeginsAdded(prefix string) bool { return t.Prefixes.Has(ofAdded + prefix) }

// noteAdded makes [Table.BeginsAdded] true of the spellings of an added sense.
func (t *Table) noteAdded(s *lexicon.Sense) {
	for _, spelling := range Spellings(s) {
		for end := range spelling {
			t.Prefixes.Add(ofAdded + spelling[:end])
		}
		t.Prefixes.Add(ofAdded + spelling)
	}
}

// Added implements [text.Additions].
func (t *Table) Added(l text.Lemma) bool {
	senses := t.senses(l)
	return len(senses) > 0 && !slices.ContainsFunc(senses, func(s SenseNo) bool { return t.Senses[s].Marks&addedMark == 0 })
}
