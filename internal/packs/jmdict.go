package packs

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A jmDictionary finds entries by the way that they are written.
type jmDictionary struct {
	entries   []*jmEntry // by id
	byID      map[int]*jmEntry
	byTerm    map[string][]*jmEntry
	byReading map[string][]*jmEntry
}

func buildJMdict(b *builder) error {
	rows, err := parseLists(b, jmdict, parseTermBank)
	if err != nil {
		return err
	}
	d := newJMDictionary(rows)
	for _, e := range d.entries {
		for _, s := range e.senses {
			if s.POS.Content() == 0 && slices.Contains(s.row.tags, "exp") {
				s.POS = d.expressionPOS(s)
			}
			for _, ref := range s.row.references {
				if target := d.follow(ref); target != nil {
					addLink(&s.Sense, lexicon.Related, target.ID)
				} else {
					b.skip("cross-references that lead nowhere", 1)
				}
			}
		}
	}
	if err := readTanaka(b, d); err != nil {
		return err
	}
	b.Fields = map[lexicon.SenseID][]string{}
	for _, e := range d.entries {
		for i, s := range e.senses {
			// The figures are the entry's, and the editors list its common senses
			// first. In running text the nth has about 1/n² of the first's uses.
			s.Frequency /= float64((i + 1) * (i + 1))
			b.Lexicon.Senses = append(b.Lexicon.Senses, s.Sense)
			for _, tag := range s.row.tags {
				if _, grammatical := jmTags()[tag]; !grammatical {
					b.Fields[s.ID] = append(b.Fields[s.ID], tag)
				}
			}
		}
	}
	b.holdOut()
	return readJaHints(b)
}

// readJaHints lists each word's synsets in Japanese WordNet, for concept coding.
func readJaHints(b *builder) error {
	synsets, err := readJaSynsets(b)
	b.Hints = map[string][]wordnet.ID{}
	for _, s := range b.WordNet.Synsets {
		for _, lemma := range synsets[s.ID].lemmas {
			b.Hints[lemma] = append(b.Hints[lemma], s.ID)
		}
	}
	return err
}

// newJMDictionary gathers rows into entries. A sense has a row for just those
// spellings and readings that it allows.
func newJMDictionary(rows []termRow) *jmDictionary {
	sorted := make([]*termRow, len(rows))
	for i := range rows {
		sorted[i] = &rows[i]
	}
	// Redirections come after the rows of their entry.
	slices.SortStableFunc(sorted, func(x, y *termRow) int {
		return cmp.Or(cmp.Compare(max(x.entry, -x.entry), max(y.entry, -y.entry)), cmp.Compare(y.entry, x.entry), cmp.Compare(y.score, x.score))
	})
	d := &jmDictionary{byID: map[int]*jmEntry{}, byTerm: map[string][]*jmEntry{}, byReading: map[string][]*jmEntry{}}
	index := func(m map[string][]*jmEntry, spelling string, e *jmEntry) {
		if spelling != "" {
			m[spelling] = lists.AppendNew(m[spelling], e)
		}
	}
	for _, row := range sorted {
		id := max(row.entry, -row.entry)
		e := d.byID[id]
		if e == nil {
			e = &jmEntry{score: row.score}
			d.byID[id], d.entries = e, append(d.entries, e)
		}
		e.add(row)
		index(d.byTerm, row.term, e)
		index(d.byReading, row.reading, e)
	}
	common := commonSpellings(rows)
	for _, e := range d.entries {
		for _, s := range e.senses {
			s.spell(common)
		}
	}
	return d
}

// lookup gives the entries that have the term and, if one is given, the reading.
// A term in kana means an entry written that way, if there is one.
func (d *jmDictionary) lookup(term, reading string) []*jmEntry {
	entries := d.byTerm[term]
	if len(entries) == 0 {
		entries = d.byReading[term]
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e *jmEntry) bool {
		return len(e.senses) == 0 || reading != "" && !slices.Contains(e.readings, reading)
	})
}

// follow gives the sense that a reference means, or nil. It quotes that
// sense's glosses, which tells homographs apart.
func (d *jmDictionary) follow(ref reference) *jmSense {
	var first *jmSense
	for _, e := range slices.Concat(d.lookup(ref.term, ref.reading), d.byReading[ref.term]) {
		s := e.sense(ref.number)
		if s != nil && strings.HasPrefix(s.Gloss, ref.glosses) {
			return s
		}
		first = cmp.Or(first, s)
	}
	return first
}

// expressionPOS gives an expression the parts of speech of the longest word that
// ends it. Content words in hiragana alone match too much by chance, so an
// expression that ends in hiragana can only be a compound particle or auxiliary.
func (d *jmDictionary) expressionPOS(s *jmSense) text.POSSet {
	lastWord := func(wanted text.POSSet, begins func(rune) bool) (pos text.POSSet) {
		for i, r := range s.Lemma {
			if i == 0 || !begins(r) {
				continue
			}
			for _, e := range d.lookup(s.Lemma[i:], "") {
				pos |= e.senses[0].row.pos() & wanted
			}
			if pos != 0 {
				break
			}
		}
		return pos
	}
	content := lastWord(text.AllContent, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Katakana) })
	return cmp.Or(s.POS|content, lastWord(jmGrammar, isHiragana))
}

// jmGrammar holds the parts of speech that only join other words.
var jmGrammar = text.Particle.Set() | text.Aux.Set()
