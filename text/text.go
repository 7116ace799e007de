// Package text turns raw text into tokens, dictionary words and case frames,
// with offsets into the text as it was given.
//
// Everything that differs by language sits behind [Analyser]. The packages
// below this one implement it, and package languages lists them.
package text

import "strings"

// Lang is an ISO 639-1 language code.
type Lang string

// Primary gives the language of a tag or a locale, such as en for EN, en-US or en_GB.
func (l Lang) Primary() Lang {
	if end := strings.IndexAny(string(l), "-_"); end > 0 {
		l = l[:end]
	}
	return Lang(strings.ToLower(string(l)))
}

// An Analyser analyses one language. It loads its dictionary when Analyse is
// first called, and is safe for concurrent use.
type Analyser interface {
	// Lang names the language.
	Lang() Lang
	// Analyse analyses s, which may hold many sentences, in time linear in its
	// length. The vocabulary decides what counts as one word and corrects
	// lemmas; it may be nil.
	Analyse(s string, vocabulary Vocabulary) *Analysis
	// Case gives the case that a particle, preposition or role marks, so that
	// 를, 을 and "object" are one case in Korean. It loads no dictionary.
	Case(marker string) Case
	// Morphology says what the tokens of an analysis do in their phrases.
	Morphology() *Morphology
}

// A Vocabulary tells an analyser which words a lexicon has. Its arguments are
// in the form that [Fold] gives.
type Vocabulary interface {
	// Lookup gives the parts of speech under which the spelling is listed.
	Lookup(spelling string) POSSet
	// Extends reports whether a longer spelling may begin with prefix. It may
	// err towards true.
	Extends(prefix string) bool
}

// A Prefetcher is a vocabulary so large that its look-ups wait on memory.
type Prefetcher interface {
	Vocabulary
	// Prefetch names spellings that may soon be asked about. It changes no answer.
	Prefetch(spellings []string)
}

// Additions is a vocabulary that knows which of its words a user has added. An analyser
// takes more trouble over those, as its own dictionary may well lack them.
type Additions interface {
	Vocabulary
	// HasAdded reports whether there may be any.
	HasAdded() bool
	// BeginsAdded reports whether the spelling of one may begin with prefix, or be it. It may err towards true.
	BeginsAdded(prefix string) bool
	// Added reports whether a word is listed, and only in senses that were added.
	Added(Lemma) bool
}

// An Analysis is a text with its tokens, words and case frames.
type Analysis struct {
	Text   string
	Tokens []Token // in text order
	Words  []Word  // in text order; no two share a token
	// Rivals are the other ways to read stretches of the text as words: the parts
	// of a compound or an idiom, a longer word, another way to cut the same
	// letters. They overlap Words and each other, and are in the order of their
	// starts. No two of the Words and Rivals have the same span.
	Rivals []Word
	// Nouns are the stretches that the analyser's own dictionary lists as nouns or
	// names, however the text was cut, in the order of their starts. That dictionary
	// knows far more names than a lexicon does. English has none.
	Nouns []KnownNoun
	Arcs  []Arc // in the order of their dependents
}

// A Span is a half-open range of bytes in the original text.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Overlaps reports whether the spans have a byte in common.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// A Token is a morpheme or a punctuation mark. Morphemes that are fused into
// one character, like 쓰 and 었 in 썼, have the same span.
type Token struct {
	Span
	Form       string // the folded surface, in standard spelling
	Lemma      string // the folded dictionary form
	Tag        string // the analyser's own part of speech
	Inflection string // the analyser's name for the inflected form, if any
	Reading    string // in hiragana; Japanese only
	Sentence   int    // counted from 0
	POS        POS    // NoPOS for function words and punctuation
	Name       bool   // a proper name
	Number     bool   // a numeral, in digits or in words
	Unknown    bool   // the analyser's own dictionary lacks it
	Opaque     bool   // a URL, an address, an emoji, or a gloss in brackets, which has no sense
	Glossed    bool   // the text itself gives its reading
	Negation   bool   // negates its clause
}

// A Word is a content word as a dictionary would list it: one token, or the
// several of a compound, multiword term or idiom.
type Word struct {
	Span
	First, Last int // its tokens, both included
	// Lemmas holds the likeliest reading first, then any others that the
	// vocabulary has and the surface allows (들어: 들다 or 듣다). It is never empty.
	Lemmas []Lemma
	// Origin names the rule that found the word, if it was more than a look-up:
	// "part", "respelled". It is evidence for whoever chooses among rivals.
	Origin string
}

// A KnownNoun is an entry of an analyser's own dictionary, at a place in a text.
type KnownNoun struct {
	Span
	Name bool
	Kind int // the dictionary's number for its class, such as surnames or places
	Cost int // the higher, the rarer
}

// A Lemma is a folded dictionary form with its part of speech.
type Lemma struct {
	Spelling string
	POS      POS
}

// A Case is a slot of a case frame, named by its usual marker: が, を, 에서,
// "with". English has "subject" and "object".
type Case string

// The cases that no particle marks, in every language.
const (
	Modifier Case = "modifier" // an adjective on its noun, an adverb on its predicate
	Compound Case = "compound" // a noun on the noun that it precedes
)

// An Arc says that a word fills a slot of another. Both ends are token
// indexes: a predicate's stem, or a noun phrase's head.
type Arc struct {
	Governor, Dependent int
	Case                Case // the slot in the active voice
	Written             Case // the slot in the voice that the text uses
}
