// Package headfinal is the analysis that Japanese and Korean share: morphemes
// from a dictionary, words from a vocabulary, and the case frames of a language
// in which every phrase comes before its head.
package headfinal

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// unlistedCost is what a content word costs more when the vocabulary lacks it, in
// the dictionaries' units. More would distort text read with a small vocabulary.
const unlistedCost = 1000

// A Language is what one language brings to the analysis.
type Language interface {
	// Describe gives the morphemes of a dictionary entry, with their Lemma, Tag,
	// Inflection and Reading. For an unknown word the surface is empty, and so
	// is the Lemma.
	Describe(id lattice.ID, surface string) []Morpheme
	// Dictionary gives the dictionary with which to cut a sentence.
	Dictionary(sentence string) *lattice.Dictionary
	// Glosses finds the readings and other spellings that follow words in brackets.
	Glosses(s *Sheet, normal string) []Gloss
	// Respell appends the standard spellings that stretches of a sentence may
	// stand for. The sentence's tokens, as it is written, begin at first.
	Respell(s *Sheet, proposals []Respelling, sentence string, first int) []Respelling
	// Cost gives the extra cost of an entry between two parts of a sentence.
	Cost(entry []Morpheme, before, after string) int
	// Revise corrects the classes of the tokens from their neighbours.
	Revise(*Sheet)
	// Read is that method of [text.Joiner].
	Read(s *Sheet, lemmas []text.Lemma, first, last int) []text.Lemma
	// ReadLoosely appends the listed readings of some tokens that are possible,
	// however unlikely.
	ReadLoosely(s *Sheet, lemmas []text.Lemma, first, last int) []text.Lemma
}

// A Morpheme is all or part of a dictionary entry.
type Morpheme struct {
	Token text.Token // its Span is within the entry's surface
	Class
	Cost int // added to the dictionary's
}

// An Analyser analyses one language. It is safe for concurrent use.
type Analyser struct {
	language     Language
	grammar      *Grammar
	conjugations Conjugations
	dictionary   *lattice.Dictionary
	entries      []atomic.Pointer[[]Morpheme] // by ID, filled as they are met
}

// New joins the parts of an analyser.
func New(l Language, g *Grammar, c Conjugations, d *lattice.Dictionary) *Analyser {
	return &Analyser{l, g, c, d, make([]atomic.Pointer[[]Morpheme], d.Len())}
}

// maxReused is the length in bytes of the longest text whose working memory is kept.
const maxReused = 1 << 14

var sheets = sync.Pool{New: func() any { return new(Sheet) }}

// Analyse implements that method of [text.Analyser].
func (a *Analyser) Analyse(s string, vocabulary text.Vocabulary) *text.Analysis {
	result := a.analyse(s, vocabulary)
	if additions, ok := vocabulary.(text.Additions); ok && additions.HasAdded() {
		return a.withAdded(result, additions)
	}
	return result
}

func (a *Analyser) analyse(s string, vocabulary text.Vocabulary) *text.Analysis {
	sheet := sheets.Get().(*Sheet)
	sheet.reset(a, s, vocabulary)
	sheet.cut()
	a.language.Revise(sheet)
	for i, m := range sheet.Marks {
		t := &sheet.Tokens[i]
		t.POS, t.Name, t.Negation = m.POS, m.Is(Name), m.Is(Negation)
		t.Number, t.Opaque, t.Unknown = m.Is(Numeral), m.Is(Opaque), !m.Is(Opaque) && !a.dictionary.Known(m.Entry)
	}
	result := &text.Analysis{Text: s, Tokens: sheet.Tokens, Words: text.Join(sheet.Tokens, sheet)}
	result.Rivals, result.Nouns = sheet.findRivals(result.Words), sheet.nouns
	result.Arcs = sheet.parser.arcs(sheet, result.Words)
	if len(s) <= maxReused {
		sheet.reset(nil, "", nil)
		sheets.Put(sheet)
	}
	return result
}

// entry gives the morphemes of a dictionary entry, which the caller must not change.
func (a *Analyser) entry(id lattice.ID, surface string) []Morpheme {
	if cached := a.entries[id].Load(); cached != nil {
		return *cached
	}
	if !a.dictionary.Known(id) {
		surface = ""
	}
	entry := a.language.Describe(id, strings.Clone(surface))
	for i := range entry {
		entry[i].Token.Lemma = text.Fold(entry[i].Token.Lemma)
		entry[i].Class = a.grammar.classify(&entry[i].Token)
	}
	a.entries[id].Store(&entry)
	return entry
}
