// Package lexicon holds words, senses, examples and tagged text as plain data,
// and gives them their stored form.
package lexicon

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/text"
)

// A Lexicon is one language's words and senses, with the text to train on, as
// its sources give them.
type Lexicon struct {
	Name    string    `json:"name,omitempty"`
	Lang    text.Lang `json:"lang,omitempty"`
	Title   string    `json:"title,omitempty"`
	Credits []Credit  `json:"credits,omitempty"`
	Senses  []Sense   `json:"senses,omitempty"` // in dictionary order
	Tagged  []Passage `json:"tagged,omitempty"` // running text with sense tags
	Raw     []string  `json:"raw,omitempty"`    // running text without tags, a sentence or so each
	English English   `json:"english,omitzero"`
}

// English is text in English about the senses of a lexicon of another language.
// Only a multilingual encoder learns from it.
type English struct {
	Glosses []EnglishGloss `json:"glosses,omitempty"`
	Tagged  []Passage      `json:"tagged,omitempty"` // with the lexicon's own sense ids
}

// An EnglishGloss defines the senses that have an id, and gives an English word for them.
type EnglishGloss struct {
	Sense SenseID `json:"sense"`
	Lemma string  `json:"lemma"`
	Gloss string  `json:"gloss"`
}

// A Credit names a source as its licence requires.
type Credit struct {
	Source  string `json:"source"`
	Holder  string `json:"holder,omitempty"`
	Licence string `json:"licence,omitempty"`
	URL     string `json:"url,omitempty"`
	SHA256  string `json:"sha256,omitempty" doc:"Of the file that was read."`
}

// A SenseID names a sense in answers, tags and links.
type SenseID string

// A Sense is one meaning of one word. ID and Lemma together are unique: where
// ids name synsets, several words have a sense with the same id.
type Sense struct {
	ID           SenseID      `json:"id,omitempty"`
	Lemma        string       `json:"lemma,omitempty"`
	Variants     []string     `json:"variants,omitempty"` // other spellings that can have this sense
	POS          text.POSSet  `json:"pos,omitempty"`
	Entry        string       `json:"entry,omitempty"`  // shared by the senses of one homograph; may be empty
	Synset       string       `json:"synset,omitempty"` // shared by senses that mean the same; may be empty
	Gloss        string       `json:"gloss,omitempty"`
	Reading      string       `json:"reading,omitempty"`
	Translations []string     `json:"translations,omitempty"`
	Concepts     []graph.Code `json:"concepts,omitempty"` // the likeliest first
	Coding       string       `json:"coding,omitempty"`   // how the concepts were found
	// Frequency is the lexicon's own figure for how common the sense, or its
	// entry, is: a count in some corpus, or a grade on that scale.
	Frequency  float64             `json:"frequency,omitempty"`
	Examples   []string            `json:"examples,omitempty"` // the word is not marked in them
	Notes      []string            `json:"notes,omitempty"`    // the dictionary's grammar notes and sentence patterns
	Conditions []grammar.Condition `json:"conditions,omitempty"`
	Valency    []Restriction       `json:"valency,omitempty"`
	Links      []Link              `json:"links,omitempty"`
	Marks      []Mark              `json:"marks,omitempty"`
	// RareSpellings are those of Lemma and Variants that the dictionary marks
	// as rare, old, irregular or only for searching, in this sense.
	RareSpellings []string `json:"rareSpellings,omitempty"`
	// Origin is a Korean word's hanja, or the foreign word that it comes from.
	Origin string `json:"origin,omitempty"`
}

// Spellings gives the lemma, and then the variants.
func (s *Sense) Spellings() []string { return append([]string{s.Lemma}, s.Variants...) }

// A Restriction says which concepts may fill one case of a predicate's sense.
type Restriction struct {
	Case     text.Case    `json:"case,omitempty"`
	Concepts []graph.Code `json:"concepts,omitempty"`
}

// A Link leads to another sense of the same lexicon.
type Link struct {
	Kind   LinkKind `json:"kind,omitempty"`
	Target SenseID  `json:"target,omitempty"`
}

// A LinkKind says how two senses are related.
type LinkKind string

// The kinds of link.
const (
	Hypernym LinkKind = "hypernym"
	Synonym  LinkKind = "synonym"
	Related  LinkKind = "related" // derived forms, antonyms, parts, topics and the like
)

// A Passage is a sentence with sense tags.
type Passage struct {
	Text string `json:"text,omitempty"`
	Doc  string `json:"doc,omitempty"`  // the document that it comes from; may be empty
	Tags []Tag  `json:"tags,omitempty"` // in text order
	// Coverage says what the absence of a tag means.
	Coverage Coverage `json:"coverage,omitempty"`
	Sample   Sample   `json:"sample,omitempty"`
}

// A Sample says whether a passage is like the text that will be answered.
type Sample string

// The kinds of sample. Only a random one shows how often an answer is right.
const (
	Random Sample = ""
	Chosen Sample = "chosen" // it was picked for its words
	// Seen is for a passage that the analyser was trained on. It makes too few
	// mistakes there for the tags to teach how far to trust it in finding words.
	Seen Sample = "seen"
)

// ParseSample reads what [Sample.String] gives, or the empty string.
func ParseSample(name string) (_ Sample, ok bool) {
	if name == Random.String() {
		return Random, true
	}
	return Sample(name), slices.Contains([]Sample{Random, Chosen, Seen}, Sample(name))
}

func (s Sample) String() string { return cmp.Or(string(s), "random") }

// Coverage says how much of a passage is tagged.
type Coverage string

// The kinds of coverage.
const (
	SomeWords Coverage = "" // nothing is known of the words without a tag
	// OnlySenses is like SomeWords, for a corpus that cuts words by rules of its own,
	// so that its tags teach senses and not where words begin and end.
	OnlySenses Coverage = "senses"
	AllNames   Coverage = "names" // what has no tag is no name
	AllWords   Coverage = "words" // what has no tag is neither a name nor a content word
)

// A Tag gives the sense of a word in a passage, or says why a span has none.
type Tag struct {
	text.Span
	Lemma  string    `json:"lemma,omitempty"`  // the Lemma of the tagged sense
	Senses []SenseID `json:"senses,omitempty"` // any one of them is right
	Kind   TagKind   `json:"kind,omitempty"`   // only a Word has senses
}

// A TagKind says what a tagged span is.
type TagKind string

// The kinds of tag.
const (
	Word    TagKind = ""
	Name    TagKind = "name"    // of a bearer that the lexicon does not list
	Number  TagKind = "number"  // a numeral
	Grammar TagKind = "grammar" // a function word, or anything else that is no content word
	Missing TagKind = "missing" // a content word or a sense that the lexicon lacks
)

// IsSenseless reports whether the kind is one of those that say why a span has no sense.
func (k TagKind) IsSenseless() bool { return k == Name || k == Number || k == Grammar || k == Missing }
