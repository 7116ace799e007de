// Package passage holds an analysed text with numbers in place of strings: all
// that the classifiers read, and small enough to keep for a whole corpus.
package passage

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// A Passage is a text's tokens and the links between them.
type Passage struct {
	Tokens []Token
	links  []Link // sorted by From
	// Where the text's first and last letters begin, in bytes, or None.
	firstLetter, lastLetter int32
}

// A Token stands for a [text.Token].
type Token struct {
	Form, Lemma, Tag Key
	Word             dict.WordNo // the word that it is part of, or None
	Term             TermNo      // or None
	Sentence         int32
	Content          bool
}

// Read makes the passage of an analysis.
func Read(a *text.Analysis, d *dict.Table, terms Terms) Passage {
	p := Passage{Tokens: make([]Token, len(a.Tokens)), links: make([]Link, 0, 2*len(a.Arcs))}
	p.firstLetter, p.lastLetter = int32(strings.IndexFunc(a.Text, unicode.IsLetter)), int32(strings.LastIndexFunc(a.Text, unicode.IsLetter))
	for i := range a.Tokens {
		t := &a.Tokens[i]
		p.Tokens[i] = Token{
			Form: KeyOf(t.Form), Lemma: KeyOf(t.Lemma), Tag: KeyOf(t.Tag),
			Word: dict.None, Sentence: int32(t.Sentence), Content: t.POS != text.NoPOS,
		}
	}
	p.SetTerms(terms)
	for _, w := range a.Words {
		no := d.Word(w.Lemmas[0])
		for i := w.First; i <= w.Last; i++ {
			p.Tokens[i].Word = no
		}
	}
	for i, arc := range a.Arcs {
		governor, dependent, slot := int32(arc.Governor), int32(arc.Dependent), CaseSlot(arc.Case)
		p.links = append(p.links, Link{governor, dependent, slot, int32(i)}, Link{dependent, governor, slot.Opposite(), int32(i)})
	}
	slices.SortStableFunc(p.links, func(a, b Link) int { return cmp.Compare(a.From, b.From) })
	return p
}

// SetTerms gives each content token its term.
func (p *Passage) SetTerms(terms Terms) {
	for i := range p.Tokens {
		t := &p.Tokens[i]
		t.Term = dict.None
		if t.Content {
			t.Term = terms.Find(t.Lemma)
		}
	}
}

// LettersWithin reports whether all the text's letters are in a span.
func (p *Passage) LettersWithin(s text.Span) bool {
	return p.firstLetter == dict.None || int(p.firstLetter) >= s.Start && int(p.lastLetter) < s.End
}

// A Place is the tokens of one word, both included.
type Place struct{ First, Last int32 }

// Nowhere is the place of a word that its passage does not contain.
var Nowhere = Place{dict.None, dict.None}

// edge stands for whatever lies beyond a sentence.
var edge = Token{Word: dict.None, Term: dict.None}

// InSentence reports whether token i is in the sentence of the word at a place.
func (p *Passage) InSentence(at Place, i int32) bool {
	return i >= 0 && int(i) < len(p.Tokens) && p.Tokens[i].Sentence == p.Tokens[at.First].Sentence
}

// Beside gives token i if it is in the word's sentence, or else a blank token.
func (p *Passage) Beside(at Place, i int32) *Token {
	if !p.InSentence(at, i) {
		return &edge
	}
	return &p.Tokens[i]
}
