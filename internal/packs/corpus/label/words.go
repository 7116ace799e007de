package main

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

// A word is a span that a labeller is asked about.
type word struct {
	text.Span
	Offers []offer
	// Alternative marks another way to read a stretch, which needs no answer.
	Alternative bool
	// Default is the answer that silence gives; if empty, the word needs one.
	Default string
}

// An offer is a headword, with the parts of speech that the surface allows.
type offer struct {
	Headword string
	POS      text.POSSet
}

const anyPOS = ^text.POSSet(0)

// A drafter finds the words of sentences.
type drafter struct {
	dictionary dictionary
	analyser   text.Analyser
	vocabulary text.Vocabulary
	// digitsHaveSenses is set where numerals in digits take the dictionary's senses for them.
	digitsHaveSenses bool
}

// words gives the analyser's words, the names, numerals and unknown words between
// them, and the alternatives, in the order of their starts.
func (d drafter) words(sentence string) []word {
	a := d.analyser.Analyse(sentence, d.vocabulary)
	var words []word
	for _, w := range a.Words {
		words = d.add(words, a, w)
	}
	for i, t := range a.Tokens {
		if !t.Opaque && (t.POS.IsContent() || t.Name || t.Number) {
			words = d.add(words, a, text.Word{Span: t.Span, First: i, Last: i, Lemmas: []text.Lemma{{Spelling: t.Lemma, POS: t.POS}}})
		}
	}
	main := len(words)
	for _, w := range a.Rivals {
		if d.worthShowing(a, w) {
			words = d.add(words, a, w)
		}
	}
	for i := range words[main:] {
		words[main+i].Alternative, words[main+i].Default = true, ""
	}
	slices.SortStableFunc(words, func(x, y word) int { return cmp.Compare(x.Start, y.Start) })
	return words
}

// worthShowing leaves out the rivals that are nearly never right, and would bury
// the rest. A labeller can still add them by their surface.
func (d drafter) worthShowing(a *text.Analysis, rival text.Word) bool {
	if len(d.offers(a.Text[rival.Start:rival.End], rival.Lemmas)) == 0 {
		return false
	}
	if d.analyser.Lang() == "en" {
		return true
	}
	first, last := a.Tokens[rival.First], a.Tokens[rival.Last]
	if first.Start != rival.Start || last.End != rival.End || first.POS == text.NoPOS && rival.First == rival.Last {
		// A function word, or another cut of the letters, must be a noun of some length.
		return rival.Lemmas[0].POS == text.Noun && utf8.RuneCountInString(a.Text[rival.Start:rival.End]) > 1
	}
	return !slices.ContainsFunc(a.Words, func(whole text.Word) bool {
		return whole.First <= rival.First && rival.Last <= whole.Last && isLightVerbCompound(a, whole)
	})
}

// isLightVerbCompound tells 勉強する and 발견되다, whose parts add nothing, from true compounds.
func isLightVerbCompound(a *text.Analysis, w text.Word) bool {
	return w.Last > w.First && a.Tokens[w.First].POS == text.Noun && w.Lemmas[0].POS != text.Noun &&
		slices.Contains(lightVerbs, a.Tokens[w.First+1].Lemma)
}

var lightVerbs = []string{"する", "できる", "하다", "되다"}

// add appends a word, as an alternative if it overlaps an earlier one. It leaves
// out an alternative that offers nothing new.
func (d drafter) add(words []word, a *text.Analysis, found text.Word) []word {
	w, surface := word{Span: found.Span}, a.Text[found.Start:found.End]
	tokens := a.Tokens[found.First : found.Last+1]
	inDigits := strings.ContainsFunc(surface, unicode.IsDigit) &&
		(!strings.ContainsFunc(surface, unicode.IsLetter) || !slices.ContainsFunc(tokens, func(t text.Token) bool { return !t.Number }))
	if !inDigits || d.digitsHaveSenses {
		w.Offers = d.offers(surface, found.Lemmas)
	}
	for _, earlier := range words {
		if !earlier.Overlaps(w.Span) {
			continue
		}
		w.Alternative = true
		if earlier.Span == w.Span || !slices.ContainsFunc(w.Offers, func(o offer) bool { return !earlier.offers(o.Headword) }) {
			return words
		}
	}
	if !w.Alternative {
		w.Default = d.defaultAnswer(w.Offers, inDigits, tokens)
	}
	return append(words, w)
}

// offers lists the lemmas that the dictionary has, and the surface itself in any part of speech.
func (d drafter) offers(surface string, lemmas []text.Lemma) (offers []offer) {
	add := func(head string, pos text.POSSet) {
		if i := slices.IndexFunc(offers, func(o offer) bool { return o.Headword == head }); i >= 0 {
			offers[i].POS |= pos
		} else if len(d.candidates(offer{head, pos})) > 0 {
			offers = append(offers, offer{head, pos})
		}
	}
	inflected := true
	for _, l := range lemmas {
		add(headword(l.Spelling), l.POS.Set())
		inflected = inflected && (l.POS == text.Verb || l.POS == text.Adj)
	}
	// The stem of a Korean or Japanese verb is spelled like many nouns by chance.
	if !inflected || d.analyser.Lang() == "en" || len(offers) == 0 || offers[0].Headword == headword(surface) {
		add(headword(surface), anyPOS)
	}
	return offers
}

// candidates gives the numbers of the senses that an offer allows.
func (d drafter) candidates(o offer) (numbers []int) {
	for i, s := range d.dictionary[o.Headword] {
		if s.POS&o.POS != 0 {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// defaultAnswer gives a numeral's kind, or the only sense of what is not likely to be a name.
func (d drafter) defaultAnswer(offers []offer, inDigits bool, tokens []text.Token) string {
	if len(offers) == 0 && inDigits {
		return numberAnswer
	}
	if len(offers) != 1 || slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Name }) {
		return ""
	}
	if numbers := d.candidates(offers[0]); len(numbers) == 1 {
		return key(offers[0].Headword, numbers[0])
	}
	return ""
}

func (w word) offers(head string) bool {
	return slices.ContainsFunc(w.Offers, func(o offer) bool { return o.Headword == head })
}
