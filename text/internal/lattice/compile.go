package lattice

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ikawaha/kagome-dict/dict"
)

// A Recipe says what to make of one of kagome's dictionaries. Its functions may be
// nil, and must not keep the features that they are given.
type Recipe struct {
	Source *dict.Dict
	// AfterSpace gives the extra cost of an entry that follows a word and a space.
	// It is asked about one entry of each kind.
	AfterSpace func(features []string) int16
	// Sound gives the reading under which an entry may also be found, or "": がっこう for 学校.
	Sound func(features []string) string
	// Note gives a number to keep with an entry.
	Note func(Origin) uint32
}

// An Origin is what an entry is made from.
type Origin struct {
	Number   int      // in kagome's dictionary, or -1 for a class of unknown word
	Features []string // the part of speech first
	Surface  string   // as normal text has it; empty for a class of unknown word
	BySound  bool
}

// Features appends the columns of one of kagome's entries.
func Features(features []string, d *dict.Dict, number int) []string {
	for _, name := range d.POSTable.POSs[number] {
		features = append(features, d.POSTable.NameList[name])
	}
	if d.Contents != nil {
		features = append(features, d.Contents[number]...)
	}
	return features
}

// Compile makes a dictionary. As its source is part of the program, one that does
// not fit the layout is a panic.
func Compile(r Recipe) Dictionary {
	src, surfaces := r.Source, surfaces(r.Source)
	sounds := r.sounds()
	d := Dictionary{
		FirstSound: ID(len(surfaces)), FirstUnknown: ID(len(surfaces) + len(sounds)),
		Entries:   make([]Entry, 0, len(surfaces)+len(sounds)+len(src.UnkDict.Morphs)),
		Spellings: newTrie(surfaces, 0), AfterSpace: r.afterSpace(), CategoryOf: categoryOf(src),
	}
	var rowOf, columnOf []int16
	d.Connections, rowOf, columnOf = newConnections(src, surfaces)
	add := func(m dict.Morph, o Origin) {
		e := Entry{Kind: Kind(m.LeftID), Weight: m.Weight, Left: rowOf[m.LeftID], Right: columnOf[m.RightID]}
		if r.Note != nil {
			e.Note = r.Note(o)
		}
		d.Entries = append(d.Entries, e)
	}
	var features, readings []string
	for number, surface := range surfaces {
		features = Features(features[:0], src, number)
		add(src.Morphs[number], Origin{number, features, halfWidth(surface), false})
	}
	for _, s := range sounds {
		features, readings = Features(features[:0], src, s.number), append(readings, s.reading)
		add(s.Morph, Origin{s.number, features, s.reading, true})
	}
	d.Sounds = newTrie(readings, d.FirstSound)
	for i, m := range src.UnkDict.Morphs {
		add(m, Origin{Number: -1, Features: src.UnkDict.Contents[i]})
	}
	for c := range int32(len(src.CharClass)) {
		unknown := newRun(d.FirstUnknown+ID(src.UnkDict.Index[c]), int(src.UnkDict.IndexDup[c])+1)
		d.Categories = append(d.Categories, category{unknown, src.InvokeList[c], src.GroupList[c]})
	}
	return d
}

// surfaces gives the surface of each entry, which only kagome's double array has.
// Its keys end in a zero byte, whose cell holds the negated number of the first entry.
func surfaces(d *dict.Dict) []string {
	cells, all := d.Index.Da, make([]string, len(d.Morphs))
	var key []byte
	for i, cell := range cells {
		if cell.Check <= 0 || int(cells[cell.Check].Base) != i {
			continue
		}
		key = key[:0]
		for at := cell.Check; at != 0; at = cells[at].Check {
			key = append(key, byte(at-cells[cells[at].Check].Base))
		}
		slices.Reverse(key)
		all[-cell.Base] = string(key)
	}
	for i := 1; i < len(all); i++ {
		all[i] = cmp.Or(all[i], all[i-1]) // a homograph
	}
	return all
}

// toFullWidth is added to a character of ASCII.
const toFullWidth = '！' - '!'

// halfWidth gives the mark of ASCII that a surface stands for, if any; see [scanner.symbol].
func halfWidth(surface string) string {
	if r, size := utf8.DecodeRuneInString(surface); size == len(surface) && '！' <= r && r <= '～' {
		return string(r - toFullWidth)
	}
	return surface
}

// A sound is an entry under its reading.
type sound struct {
	dict.Morph
	reading string
	number  int
}

// sounds gives the entries that may be found by their readings, in the order of those.
func (r Recipe) sounds() (sounds []sound) {
	if r.Sound == nil {
		return nil
	}
	var features []string
	for number, m := range r.Source.Morphs {
		features = Features(features[:0], r.Source, number)
		if reading := r.Sound(features); reading != "" {
			sounds = append(sounds, sound{m, reading, number})
		}
	}
	slices.SortFunc(sounds, func(a, b sound) int {
		if c := strings.Compare(a.reading, b.reading); c != 0 {
			return c
		}
		return cmp.Or(cmp.Compare(a.LeftID, b.LeftID), cmp.Compare(a.Weight, b.Weight), cmp.Compare(a.number, b.number))
	})
	// Of the homophones of one kind, only the cheapest could win.
	return slices.CompactFunc(sounds, func(a, b sound) bool { return a.reading == b.reading && a.LeftID == b.LeftID })
}

func (r Recipe) afterSpace() []int16 {
	costs, asked := make([]int16, r.Source.Connection.Col), make([]bool, r.Source.Connection.Col)
	for number, m := range r.Source.Morphs {
		if r.AfterSpace != nil && !asked[m.LeftID] {
			asked[m.LeftID], costs[m.LeftID] = true, r.AfterSpace(Features(nil, r.Source, number))
		}
	}
	return costs
}

func categoryOf(d *dict.Dict) []uint8 {
	categories := make([]uint8, plane)
	for r := range rune(plane) {
		switch {
		case !isLetter(r):
			categories[r] = other
		case unicode.Is(unicode.Han, r) && (r < '一' || r > '鿿'): // the dictionaries lack the rarer blocks
			categories[r] = d.CharacterCategory('漢')
		default:
			categories[r] = d.CharacterCategory(r)
		}
	}
	return categories
}
