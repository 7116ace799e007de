package equivalents

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// The points of each kind of evidence. They were chosen on the development set.
const (
	bestTermWeight      = 2.5  // for the nearest pair of translations
	sourceTermWeight    = 2    // for the share of the source's translations that the target has
	targetTermWeight    = 1.3  // and for the reverse
	stemMatch           = 0.6  // what a shared stem is worth, where a shared word is 1
	wordingWeight       = 1.5  // for all the English that is said of the two
	compoundWeight      = 4.2  // for the same word in hanja and kanji
	falseFriendWeight   = 3.5  // less than a shared translation, which must win
	oneCharacterWeight  = 1.2  // for the same word of one character
	characterWeight     = 0.6  // for any characters in common
	loanWeight          = 2    // for two loanwords
	directWeight        = 6    // for a translation that is the other word itself
	reviewedWeight      = 16   // for the word that a table names: more than all other evidence together
	namedBackWeight     = 2    // for a sense that a table translates by the source's word
	synsetWeight        = 6    // for the same synset
	conceptWeight       = 1.5  // little, as most senses were filed automatically
	runningWeight       = 0.35 // this and the next three are for logarithms of counts
	taggedWeight        = 0.15
	frequencyWeight     = 0.3
	commonWeight        = 0.45
	listedWeight        = 0.6 // for having any frequency in the dictionary
	rankWeight          = 0.5 // against an entry's later senses
	markedPenalty       = 1.8 // against an unusual word or an affix
	posPenalty          = 2.5 // small, as the languages divide adjectives, adverbs and nouns differently
	verbPenalty         = 5   // against a verb for another part of speech, or the reverse
	fullEvidence        = 5.5 // with less, being common counts for less: it must not make up for a poor match
	transitivityPenalty = 1.2 // mild, as the languages do not always agree
	katakanaPenalty     = 1.1 // against a loanword for a native word
)

// likeness is the evidence that two senses mean the same. It is 0 if they share no key.
func likeness(a, b *meaning, o *graph.Ontology) float64 {
	best, ofA := sharedTerms(a, b)
	_, ofB := sharedTerms(b, a)
	evidence := bestTermWeight*best + sourceTermWeight*ofA + targetTermWeight*ofB
	evidence += directWeight * max(names(a, b), names(b, a))
	evidence += reviewedWeight*reviewedAs(a, b) + namedBackWeight*reviewedAs(b, a)
	if a.Synset != "" && a.Synset == b.Synset {
		evidence += synsetWeight
	}
	evidence += sameCharacters(a, b, evidence > 0)
	if evidence == 0 {
		return 0
	}
	if isLoan(a) && isLoan(b) {
		evidence += loanWeight
	}
	return evidence + characterWeight*dice([]rune(a.characters), []rune(b.characters)) +
		wordingWeight*dice(a.stems, b.stems) + conceptWeight*sharedConcept(a, b, o)
}

// names gives the weight of a's translation that is b's own word, or 0. An
// English word is among its own terms, and is matched there.
func names(a, b *meaning) float64 {
	if i := slices.IndexFunc(a.terms, func(t term) bool { return t.word == b.headword }); i >= 0 && !isLatin(b.headword) {
		return a.terms[i].weight
	}
	return 0
}

// sameCharacters gives the points for being written alike. They are fewer for
// what may be false friends, whose translations have nothing in common.
func sameCharacters(a, b *meaning, agree bool) float64 {
	switch {
	case a.characters == "" || a.characters != b.characters:
		return 0
	case !isCompound(a.characters):
		if utf8.RuneCountInString(a.Lemma) > 1 || utf8.RuneCountInString(b.Lemma) > 1 {
			return 0
		}
		return oneCharacterWeight
	case agree || len(a.Translations) == 0 || len(b.Translations) == 0:
		return compoundWeight
	}
	return falseFriendWeight
}

// sharedTerms gives the weight of the best pair of terms that match, and the share of a's terms that b has.
func sharedTerms(a, b *meaning) (best, share float64) {
	// One dictionary may give a verb or an adjective as a noun, so there a stem is enough.
	derived := (a.POS|b.POS)&(text.Verb.Set()|text.Adj.Set()) != 0
	var shared, total float64
	for _, x := range a.terms {
		var match float64
		for _, y := range b.terms {
			switch {
			case x.word == y.word:
				match, best = 1, max(best, x.weight*y.weight)
			case x.stem == y.stem && (derived || x.word == y.word+"s" || y.word == x.word+"s"):
				match, best = max(match, stemMatch), max(best, stemMatch*x.weight*y.weight)
			}
		}
		shared, total = shared+match*x.weight, total+x.weight
	}
	return best, shared / max(total, 1)
}

func isLoan(m *meaning) bool { return isLatin(m.Origin) || isKatakana(m.Lemma) }

// dice is Dice's coefficient: the share of their items that two lists have in common.
func dice[T comparable](a, b []T) float64 {
	shared := 0
	for _, x := range a {
		if slices.Contains(b, x) {
			shared++
		}
	}
	return min(1, 2*float64(shared)/float64(max(len(a)+len(b), 1)))
}

// sharedConcept is 1 for the same likeliest concept, and a half for any other in common, or for siblings.
func sharedConcept(a, b *meaning, o *graph.Ontology) float64 {
	switch {
	case len(a.Concepts) == 0 || len(b.Concepts) == 0:
		return 0
	case a.Concepts[0] == b.Concepts[0]:
		return 1
	case dice(a.Concepts, b.Concepts) > 0, dice(o.Parents(a.Concepts[0]), o.Parents(b.Concepts[0])) > 0:
		return 0.5
	}
	return 0
}

// unusual holds the marks of a word that a translator would not reach for.
var unusual = []lexicon.Mark{lexicon.MarkArchaic, lexicon.MarkRare, lexicon.MarkDialect, lexicon.MarkSlang, lexicon.MarkBound, lexicon.MarkCounter}

// fitness says how readily a translator would use the target for the source, given the evidence that they mean the same.
func fitness(source, target *meaning, pos text.POS, evidence float64) float64 {
	fit := commonWeight*target.commonness + runningWeight*logCount(target.Running) + taggedWeight*logCount(target.Tagged) +
		frequencyWeight*logCount(target.Frequency) - rankWeight*logCount(float32(target.Rank))
	if target.Frequency > 0 {
		fit += listedWeight
	}
	if fit > 0 {
		fit *= min(1, evidence/fullEvidence)
	}
	if target.Has(unusual...) && !source.Has(unusual...) || strings.HasPrefix(target.Lemma, "-") || strings.HasSuffix(target.Lemma, "-") {
		fit -= markedPenalty
	}
	switch {
	case target.POS.Has(pos):
	case pos == text.Verb || target.POS == text.Verb.Set():
		fit -= verbPenalty
	default:
		fit -= posPenalty
	}
	if pos == text.Verb && differInTransitivity(source, target) {
		fit -= transitivityPenalty
	}
	if isLoan(target) && !isLoan(source) {
		fit -= katakanaPenalty
	}
	return fit
}

func logCount(count float32) float64 { return math.Log1p(float64(count)) }
