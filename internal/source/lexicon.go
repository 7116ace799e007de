package source

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// A Lexicon is a lexicon's rows as they were read. [Lexicon.Resolve] joins them.
// The JSON tags name what a store keeps of rows that add to another lexicon.
type Lexicon struct {
	Place   `json:"-"`
	Origin  string    `json:"-"` // the folder's or the file's own name, which stands in for Name
	Name    string    `json:"name"`
	Lang    text.Lang `json:"lang,omitempty"`
	Title   string    `json:"title,omitempty"`
	Extends string    `json:"-"` // the lexicon that this one adds to, if any
	Default bool      `json:"-"` // preferred to the other lexicons of its language
	Lenient bool      `json:"-"` // doubtful codes are kept, with a warning

	Credits   []lexicon.Credit `json:"credits,omitempty"`
	Senses    []Sense          `json:"senses,omitempty"`
	Words     []Word           `json:"words,omitempty"`
	Additions []Addition       `json:"additions,omitempty"`
	Tagged    []Passage        `json:"tagged,omitempty"`
	Raw       []string         `json:"raw,omitempty"`
}

// A Sense is a described sense. Without an id, it gets one from its lemma and gloss.
type Sense struct {
	Place `json:"-"`
	lexicon.Sense
	AnyPOS bool `json:"any_pos,omitempty"` // no part of speech is stated, so a new sense has them all
	// Amends is set by [Lexicon.Resolve] on a row that changes a sense of the
	// base, and says too little to stand without it.
	Amends bool `json:"amends,omitempty"`
}

// A Word is filed under a concept, which is all that is said of its sense.
type Word struct {
	Place   `json:"-"`
	Lemma   string     `json:"lemma"`
	POS     text.POS   `json:"pos"`
	Concept graph.Code `json:"concept"`
}

// A Passage is tagged text. A tag needs a lemma only if several words share its sense.
type Passage struct {
	Place `json:"-"`
	lexicon.Passage
}

// An Addition adds a detail to the senses that have an id.
type Addition struct {
	Place `json:"-"`
	Sense lexicon.SenseID `json:"sense"`
	Lemma string          `json:"lemma,omitempty"` // if set, picks one of the words that share the id
	Detail
}

// Rows counts the rows, but for those that describe the lexicon itself.
func (l *Lexicon) Rows() int {
	return len(l.Credits) + len(l.Senses) + len(l.Words) + len(l.Additions) + len(l.Tagged) + len(l.Raw)
}

// HasSenses reports whether the lexicon has senses of its own. One that has
// none can only add to another.
func (l *Lexicon) HasSenses() bool { return len(l.Senses)+len(l.Words) > 0 }

// LangNamed reads a language tag such as "ja", "JA-jp" or "kor". What is no tag
// is returned as it is.
func LangNamed(tag string) text.Lang {
	parsed, err := language.Parse(tag)
	if err != nil || parsed.IsRoot() {
		return text.Lang(tag)
	}
	base, _ := parsed.Base()
	return text.Lang(base.String())
}

// language gives the language that is stated, or that begins the lexicon's name
// ("ko", "ja-medical"), or that its lemmas are written in.
func (l *Lexicon) language() text.Lang {
	if l.Lang != "" {
		return l.Lang
	}
	prefix, _, _ := strings.Cut(cmp.Or(l.Name, l.Origin), "-")
	if lang := text.Lang(prefix).Primary(); slices.Contains(languages.All(), lang) {
		return lang
	}
	const enough = 500
	var lemmas []string
	for _, s := range l.Senses[:min(enough, len(l.Senses))] {
		lemmas = append(lemmas, s.Lemma)
	}
	for _, w := range l.Words[:min(enough, len(l.Words))] {
		lemmas = append(lemmas, w.Lemma)
	}
	return languages.Detect(strings.Join(lemmas, " "))
}

// addNew appends the items that the list lacks.
func addNew[T comparable](list, items []T) []T {
	if len(list) == 0 {
		return items
	}
	had := make(map[T]bool, len(list))
	for _, item := range list {
		had[item] = true
	}
	list = slices.Clip(list)
	for _, item := range items {
		if !had[item] {
			list = append(list, item)
		}
	}
	return list
}
