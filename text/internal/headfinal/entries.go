package headfinal

import (
	"unsafe"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// A dictionary is a lattice's, with the morphemes of each entry: an entry's
// [note] leads to them. It can be stored by package flat.
type dictionary struct {
	lattice.Dictionary
	Morphemes []morpheme
	Profiles  []profile
	Names     flat.Strings[int32] // of tags and inflections
	Text      []byte
}

// A note is the index of an entry's first morpheme, below two flags that spare most entries a look at it.
type note uint32

const (
	isNoun note = 1 << 31 // the entry is one morpheme, a noun
	isName note = 1 << 30 // that is a proper name
)

func (n note) first() uint32 { return uint32(n &^ (isNoun | isName)) }

// A morpheme is the stored form of a [Morpheme]. Its spellings follow one another in the dictionary's Text.
type morpheme struct {
	Text                  uint32
	Lemma, Reading, Usual uint8 // their lengths
	Start, Trailing       uint8 // the bytes of the entry's surface before it, and after it
	More                  uint8 // how many morphemes of the entry follow
	Profile               uint16
}

// A profile is what many morphemes have in common.
type profile struct {
	Class
	Tag, Inflection int32
	Cost            int8
	AsWritten       bool // the lemma is the entry's surface, and is not stored
}

// An Entry is a dictionary entry with its surface.
type Entry struct {
	dictionary *dictionary
	first      uint32
	surface    string
}

func (d *dictionary) entry(id lattice.ID, surface string) Entry {
	return Entry{d, note(d.Entries[id].Note).first(), surface}
}

// Len counts the entry's morphemes: two in 썼.
func (e Entry) Len() int { return int(e.dictionary.Morphemes[e.first].More) + 1 }

// At gives one of the entry's morphemes.
func (e Entry) At(i int) Morpheme {
	m := &e.dictionary.Morphemes[int(e.first)+i]
	return Morpheme{&e.dictionary.Profiles[m.Profile], m, e.dictionary, e.surface}
}

// A Morpheme is all or part of a dictionary entry. It has the fields of a [Class].
type Morpheme struct {
	*profile
	stored     *morpheme
	dictionary *dictionary
	surface    string // the entry's
}

// span is within the entry's surface.
func (m Morpheme) span() text.Span {
	return text.Span{Start: int(m.stored.Start), End: len(m.surface) - int(m.stored.Trailing)}
}

// Form gives the letters of the entry's surface that the morpheme shows in.
func (m Morpheme) Form() string { return m.surface[m.span().Start:m.span().End] }

// Lemma gives the folded dictionary form, which an unknown word lacks.
func (m Morpheme) Lemma() string {
	if m.AsWritten {
		return m.surface
	}
	return m.spelling(0, m.stored.Lemma)
}

// Reading gives that field of a [text.Token].
func (m Morpheme) Reading() string { return m.spelling(int(m.stored.Lemma), m.stored.Reading) }

// Usual gives that field of a [Description].
func (m Morpheme) Usual() string {
	return m.spelling(int(m.stored.Lemma)+int(m.stored.Reading), m.stored.Usual)
}

// Tag gives that field of a [text.Token].
func (m Morpheme) Tag() string { return m.dictionary.Names.At(m.profile.Tag) }

// Inflection gives that field of a [text.Token].
func (m Morpheme) Inflection() string { return m.dictionary.Names.At(m.profile.Inflection) }

func (m Morpheme) spelling(skip int, length uint8) string {
	if length == 0 {
		return ""
	}
	return unsafe.String(&m.dictionary.Text[int(m.stored.Text)+skip], length)
}
