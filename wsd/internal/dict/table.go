// Package dict holds a lexicon's words and senses in flat arrays, where all
// things go by number, and binds their concept codes to an ontology.
package dict

import (
	"strings"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

type (
	// SpellingNo numbers a folded spelling.
	SpellingNo int32
	// WordNo numbers a spelling with a part of speech.
	WordNo int32
	// SenseNo numbers one of the lexicon's senses, in its order.
	SenseNo int32
	// IDNo numbers a sense id, which the senses of a synset may share.
	IDNo int32
	// ConceptNo numbers a concept code.
	ConceptNo int32
	// TranslationNo numbers a translation, without its asides.
	TranslationNo int32
	// StringNo numbers any other string.
	StringNo int32
)

// None is the number of a thing that does not exist.
const None = -1

// A Table is the stored form of a dictionary. It names concepts by code, so it
// outlives a change to the ontology's relations. It is the analyser's [text.Vocabulary].
type Table struct {
	Spellings  flat.Index[SpellingNo]
	Prefixes   flat.Filter
	FirstWord  []WordNo // by spelling, and one more to end the last
	Words      []Word
	WordSenses flat.Lists[WordNo, SenseNo] // in dictionary order

	Senses        []Sense
	IDs           flat.Index[IDNo]
	ByID          flat.Lists[IDNo, SenseNo]
	Concepts      flat.Lists[SenseNo, ConceptNo]
	Conditions    flat.Lists[SenseNo, Condition]
	Valency       flat.Lists[SenseNo, Restriction]
	Hypernyms     flat.Lists[SenseNo, SenseNo]
	Links         flat.Lists[SenseNo, Link] // of the other kinds
	RareSpellings flat.Lists[SenseNo, SpellingNo]

	Translations  flat.Index[TranslationNo]
	ByTranslation flat.Lists[TranslationNo, SenseNo]

	Codes   flat.Index[ConceptNo] // those of the senses, and of the ontology at the time of training
	Members flat.Lists[ConceptNo, SenseNo]
	Strings flat.Strings[StringNo]
}

// A Word is a spelling with a part of speech.
type Word struct {
	Spelling SpellingNo
	POS      int32
}

// A Sense holds the plain fields of a [lexicon.Sense].
type Sense struct {
	ID                                   IDNo
	Lemma, Entry, Gloss, Reading, Coding StringNo
	Translations, Notes                  StringNo // for [Table.List]
	POS                                  int32
	Spelling                             SpellingNo // the lemma's
	Synset                               SenseNo    // the first sense that means the same
	Homograph                            SenseNo    // the first sense of its entry
	Rank                                 int32      // how many senses of that entry come before it
	Origin, SynsetName                   StringNo
	Marks                                Marks
	Frequency                            float32
}

// A Link is the stored form of a [lexicon.Link].
type Link struct {
	Kind   StringNo
	Target SenseNo
}

// A Condition is the stored form of a [grammar.Condition].
type Condition struct {
	Kind, Value, Note StringNo
	Weight            float32
}

// A Restriction admits the concepts under one concept to a case.
type Restriction struct {
	Case    StringNo
	Concept ConceptNo
}

// Lookup implements [text.Vocabulary].
func (t *Table) Lookup(spelling string) (set text.POSSet) {
	first, end := t.WordsSpelled(spelling)
	for w := first; w < end; w++ {
		set |= t.POS(w).Set()
	}
	return set
}

// Extends implements [text.Vocabulary].
func (t *Table) Extends(prefix string) bool { return t.Prefixes.Has(prefix) }

// WordsSpelled gives the half-open range of the words with a folded spelling.
func (t *Table) WordsSpelled(spelling string) (first, end WordNo) {
	i := t.Spellings.Find(spelling)
	if i == None {
		return 0, 0
	}
	return t.FirstWord[i], t.FirstWord[i+1]
}

// Word gives the word that a lemma names, or None.
func (t *Table) Word(l text.Lemma) WordNo {
	first, end := t.WordsSpelled(l.Spelling)
	for w := first; w < end; w++ {
		if t.POS(w) == l.POS {
			return w
		}
	}
	return None
}

// AppendWords appends the words of those lemmas that the dictionary has.
func (t *Table) AppendWords(words []WordNo, lemmas []text.Lemma) []WordNo {
	for _, l := range lemmas {
		if w := t.Word(l); w != None {
			words = append(words, w)
		}
	}
	return words
}

// Ambiguous reports whether a word has more than one sense.
func (t *Table) Ambiguous(w WordNo) bool { return len(t.WordSenses.At(w)) > 1 }

// SensesWithID gives the senses that have an id: several, where ids name synsets.
func (t *Table) SensesWithID(id lexicon.SenseID) []SenseNo {
	if i := t.IDs.Find(string(id)); i != None {
		return t.ByID.At(i)
	}
	return nil
}

// POS gives a word's part of speech.
func (t *Table) POS(w WordNo) text.POS { return text.POS(t.Words[w].POS) }

// Spelling gives a word's folded spelling.
func (t *Table) Spelling(w WordNo) string { return t.Spellings.At(t.Words[w].Spelling) }

// ID gives a sense's id.
func (t *Table) ID(s SenseNo) lexicon.SenseID { return lexicon.SenseID(t.IDs.At(t.Senses[s].ID)) }

// Lemma gives a sense's headword.
func (t *Table) Lemma(s SenseNo) string { return t.Strings.At(t.Senses[s].Lemma) }

// listSeparator joins a list into one stored string. It is ASCII's unit separator.
const listSeparator = "\x1f"

// List gives the items of a stored list of strings.
func (t *Table) List(s StringNo) []string {
	if joined := t.Strings.At(s); joined != "" {
		return strings.Split(joined, listSeparator)
	}
	return nil
}

// Condition unpacks a stored condition.
func (t *Table) Condition(c Condition) grammar.Condition {
	return grammar.Condition{
		Kind: grammar.Kind(t.Strings.At(c.Kind)), Value: t.Strings.At(c.Value),
		Weight: float64(c.Weight), Note: t.Strings.At(c.Note),
	}
}
