package packs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

var (
	jmTags   = table("jmdict-tags.tsv", asPOSSet)
	jmLabels = table("jmdict-labels.tsv", asString[lexicon.Mark])
)

// A jmEntry is an entry of JMdict.
type jmEntry struct {
	senses   []*jmSense // by number
	readings []string
	score    float64 // of its first row
}

type jmSense struct {
	lexicon.Sense
	row  *termRow   // its first
	rows []*termRow // one for each pair of spelling and reading that it allows
}

// add takes the entry's rows from the highest score down, and redirections last.
func (e *jmEntry) add(row *termRow) {
	e.readings = lists.AppendNew(e.readings, row.reading)
	if row.entry < 0 {
		for _, s := range e.senses { // the file does not say which of them a search-only spelling fits
			s.rows = append(s.rows, row)
		}
		return
	}
	i, found := slices.BinarySearchFunc(e.senses, row.number, func(s *jmSense, n int) int { return cmp.Compare(s.row.number, n) })
	if !found {
		e.senses = slices.Insert(e.senses, i, newJMSense(row))
	}
	e.senses[i].rows = append(e.senses[i].rows, row)
}

// sense gives the sense with the number, or nil.
func (e *jmEntry) sense(number int) *jmSense {
	for _, s := range e.senses {
		if s.row.number == number {
			return s
		}
	}
	return nil
}

// newJMSense fills in all that does not depend on the spelling.
func newJMSense(row *termRow) *jmSense {
	s := lexicon.Sense{
		ID:           lexicon.SenseID(fmt.Sprintf("%d.%d", row.entry, row.number)),
		POS:          row.pos(),
		Entry:        strconv.Itoa(row.entry),
		Gloss:        strings.Join(slices.Concat(row.glosses, row.explanations), "; "),
		Translations: row.glosses,
		Examples:     row.examples,
		Notes:        row.notes,
	}
	if len(row.origins) > 0 {
		s.Origin = row.origins[0]
	}
	for _, tag := range row.tags {
		if _, grammatical := jmTags()[tag]; grammatical {
			s.Notes = append(s.Notes, "tag: "+tag)
		}
		s.Marks = lists.AppendNew(s.Marks, jmLabels()[tag])
	}
	// An affix that does not inflect is read as a noun in a compound.
	if s.POS.Has(text.Affix) && !s.POS.Has(text.Verb) && !slices.Contains(row.tags, "adj-i") {
		s.POS |= text.Noun.Set()
	}
	return &jmSense{Sense: s, row: row}
}

// pos gives the parts of speech that the row's tags state.
func (row *termRow) pos() (set text.POSSet) {
	for _, tag := range row.tags {
		set |= jmTags()[tag]
	}
	return set
}
