// Package lattice cuts text into morphemes by a Viterbi search over one of
// kagome's dictionaries, which it first lays out in flat arrays.
//
// It stands in for kagome's own search for four reasons. That search makes a
// token of each space, which hides from every Korean word the ending before it;
// it gives one path, where we need the close rivals too; it cannot be told
// which words a lexicon has; and its dictionary takes most of a second to load.
package lattice

import (
	"unicode"

	"github.com/imichi-dev/imichi/internal/must"
)

// An ID names an entry that is written as usual or, after those, one that is
// written as it is read or, after those, a class of unknown word.
type ID int32

// A Kind is a set of entries that may follow the same things, such as the names
// of places: a left context, by kagome's number.
type Kind int16

// A Dictionary is one of kagome's, prepared for searching. It can be stored by
// package flat, and is safe for concurrent use.
type Dictionary struct {
	Entries                  []Entry // by ID
	FirstSound, FirstUnknown ID
	Spellings, Sounds        trie
	Connections              connections
	AfterSpace               []int16 // by kind; see [Recipe]
	CategoryOf               []uint8 // by character, in the Basic Multilingual Plane
	Categories               []category
}

// An Entry is a morpheme with its costs.
type Entry struct {
	Note        uint32 // what [Recipe.Note] gave
	Kind        Kind
	Weight      int16 // its own cost
	Left, Right int16 // its row and its column of the connections
}

// A category is a script, with the unknown words that may be written in it.
type category struct {
	Unknown run
	Always  bool // they are offered even where an entry begins
	Grouped bool // they take in all the letters of the category that follow
}

// other is the category of marks, and of characters that have none of their own.
const other = 0

// A run is a few consecutive IDs: the first, above a byte that counts them.
type run uint32

func newRun(first ID, count int) run { return run(first)<<8 | run(must.Narrow[uint8](count)) }

func (r run) bounds() (first, end ID) { return ID(r >> 8), ID(r>>8) + ID(uint8(r)) }

func (r run) count() int { return int(uint8(r)) }

// Known reports whether id is an entry, which always has the same surface.
func (d *Dictionary) Known(id ID) bool { return id < d.FirstUnknown }

// BySound reports whether id is an entry that is written as it is read.
func (d *Dictionary) BySound(id ID) bool { return d.FirstSound <= id && id < d.FirstUnknown }

// Find gives the range of the entries that are usually written as surface.
func (d *Dictionary) Find(surface string) (first, end ID) { return d.Spellings.find(surface).bounds() }

// Has reports whether there is an entry with the surface and kind.
func (d *Dictionary) Has(surface string, kind Kind) bool {
	for id, end := d.Find(surface); id < end; id++ {
		if d.Entries[id].Kind == kind {
			return true
		}
	}
	return false
}

func (d *Dictionary) category(r rune) uint8 {
	switch {
	case int(r) < len(d.CategoryOf):
		return d.CategoryOf[r]
	case unicode.Is(unicode.Han, r) && isLetter(r):
		return d.CategoryOf['漢']
	}
	return other
}

func isLetter(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }
