// Package headfinal is the analysis that Japanese and Korean share: morphemes
// from a dictionary, words from a vocabulary, and the case frames of a language
// in which every phrase comes before its head.
package headfinal

import (
	"sync"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// unlistedCost is what a content word costs more when the vocabulary lacks it, in
// the dictionaries' units. More would distort text read with a small vocabulary.
const unlistedCost = 1000

// A Language is what one language brings to the analysis, besides its [Tables].
type Language interface {
	// Lang is that method of [text.Analyser].
	Lang() text.Lang
	// Source loads the dictionary, to be compiled.
	Source() Source
	// Options says how to search a sentence.
	Options(sentence string) lattice.Options
	// Glosses finds the readings and other spellings that follow words in brackets.
	Glosses(s *Sheet, normal string) []Gloss
	// Respell appends the standard spellings that stretches of a sentence may stand for,
	// besides those of the table. The sentence's tokens, as it is written, begin at first.
	Respell(s *Sheet, proposals []Respelling, sentence string, first int) []Respelling
	// Cost gives the extra cost of an entry between two parts of a sentence.
	Cost(entry Entry, before, after string) int
	// Revise corrects the classes of the tokens from their neighbours.
	Revise(*Sheet)
	// Read is that method of [text.Joiner].
	Read(s *Sheet, lemmas []text.Lemma, first, last int) []text.Lemma
	// ReadLoosely appends the listed readings of some tokens that are possible,
	// however unlikely.
	ReadLoosely(s *Sheet, lemmas []text.Lemma, first, last int) []text.Lemma
}

// Tables holds the files that describe a language. Each is named for its field, and its header says what it holds.
type Tables struct{ Morphology, Morphemes, Cases, Conjugations, Respellings string }

// An Analyser is the [text.Analyser] of one language. It reads each of its parts when that is first needed.
type Analyser struct {
	language   Language
	morphology func() *text.Morphology
	grammar    func() *grammar
	loaded     func() *resources
}

// resources is all that an analysis consults.
type resources struct {
	language     Language
	grammar      *grammar
	conjugations conjugations
	respellings  *respellings
	dictionary   *dictionary
}

// New gives the analyser of a language.
func New(l Language, t Tables) *Analyser {
	rules := sync.OnceValue(func() *grammar { return newGrammar(t.Morphemes, t.Cases) })
	return &Analyser{
		language: l, grammar: rules,
		morphology: sync.OnceValue(func() *text.Morphology { return text.NewMorphology(t.Morphology) }),
		loaded: sync.OnceValue(func() *resources {
			return &resources{l, rules(), newConjugations(t.Conjugations), newRespellings(t.Respellings), openDictionary(l, rules())}
		}),
	}
}

// Lang implements [text.Analyser].
func (a *Analyser) Lang() text.Lang { return a.language.Lang() }

// Morphology implements [text.Analyser].
func (a *Analyser) Morphology() *text.Morphology { return a.morphology() }

// Case implements [text.Analyser]. A marker that the language's data does not list is a case of its own.
func (a *Analyser) Case(marker string) text.Case { return a.grammar().caseOf(text.Fold(marker)) }

// maxReused is the length in bytes of the longest text whose working memory is kept.
const maxReused = 1 << 14

var sheets = sync.Pool{New: func() any { return new(Sheet) }}

// Analyse implements [text.Analyser].
func (a *Analyser) Analyse(s string, vocabulary text.Vocabulary) *text.Analysis {
	r := a.loaded()
	result := r.analyse(s, vocabulary)
	if additions, ok := vocabulary.(text.Additions); ok && additions.HasAdded() {
		return r.withAdded(result, additions)
	}
	return result
}

func (r *resources) analyse(s string, vocabulary text.Vocabulary) *text.Analysis {
	sheet := sheets.Get().(*Sheet)
	sheet.reset(r, s, vocabulary)
	sheet.cut()
	r.language.Revise(sheet)
	for i, m := range sheet.Marks {
		t := &sheet.Tokens[i]
		t.POS, t.Name, t.Negation = m.POS, m.Is(Name), m.Is(Negation)
		t.Number, t.Opaque, t.Unknown = m.Is(Numeral), m.Is(Opaque), !m.Is(Opaque) && !sheet.Known(i)
	}
	result := &text.Analysis{Text: s, Tokens: sheet.Tokens, Words: text.Join(sheet.Tokens, sheet)}
	result.Rivals, result.Nouns = sheet.findRivals(result.Words), append([]text.KnownNoun(nil), sheet.nouns...)
	result.Arcs = sheet.parser.arcs(sheet, result.Words)
	if len(s) <= maxReused {
		sheet.reset(nil, "", nil)
		sheets.Put(sheet)
	}
	return result
}
