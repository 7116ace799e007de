package passage

import (
	"slices"
	"sort"
	"strings"

	"github.com/imichi-dev/imichi/text"
)

// PlaceOf gives a word's place.
func PlaceOf(w *text.Word) Place { return Place{int32(w.First), int32(w.Last)} }

// SpanOf gives the stretch of text that a place's tokens cover.
func SpanOf(a *text.Analysis, at Place) text.Span {
	return text.Span{Start: a.Tokens[at.First].Start, End: a.Tokens[at.Last].End}
}

// spelledAs reports whether any of the word's readings has one of the spellings.
func spelledAs(w *text.Word, spellings []string) bool {
	return slices.ContainsFunc(w.Lemmas, func(l text.Lemma) bool { return slices.Contains(spellings, l.Spelling) })
}

// WordAt gives the word that shares most with a span, or nil.
func WordAt(a *text.Analysis, span text.Span) *text.Word {
	var best *text.Word
	most := 0
	start := sort.Search(len(a.Words), func(i int) bool { return a.Words[i].End > span.Start })
	for i := start; i < len(a.Words) && a.Words[i].Start < span.End; i++ {
		w := &a.Words[i]
		if shared := min(w.End, span.End) - max(w.Start, span.Start); shared > most {
			best, most = w, shared
		}
	}
	return best
}

// BestReading gives the word or rival that fits a span best of those that are
// wanted, or nil.
func BestReading(a *text.Analysis, span text.Span, wanted func(*text.Word) bool) (best *text.Word) {
	const longest = 200 // bytes of a word: one that starts further back cannot reach the span
	var bestFit float32
	for _, words := range [...][]text.Word{a.Words, a.Rivals} {
		start := sort.Search(len(words), func(i int) bool { return words[i].Start > span.Start-longest })
		for i := start; i < len(words) && words[i].Start < span.End; i++ {
			if fit := Fit(words[i].Span, span); fit > bestFit && wanted(&words[i]) {
				best, bestFit = &words[i], fit
			}
		}
	}
	return best
}

// Fit is the share of two spans' bytes that are in both. It is not above 0 if none are.
func Fit(a, b text.Span) float32 {
	return float32(min(a.End, b.End)-max(a.Start, b.Start)) / float32(max(a.End, b.End)-min(a.Start, b.Start))
}

// Locate finds the tokens of the word in a span. Where the analyser offers a
// word with one of the spellings, those are its tokens, so that training and
// answering see a word alike whether or not the span takes in its endings.
func Locate(a *text.Analysis, span text.Span, spellings []string) Place {
	if w := BestReading(a, span, func(w *text.Word) bool { return spelledAs(w, spellings) }); w != nil {
		return PlaceOf(w)
	}
	first := sort.Search(len(a.Tokens), func(i int) bool { return a.Tokens[i].End > span.Start })
	end := sort.Search(len(a.Tokens), func(i int) bool { return a.Tokens[i].Start >= span.End })
	if first >= end {
		return Nowhere
	}
	for last := end - 1; last >= first; last-- {
		if a.Tokens[last].POS != text.NoPOS {
			return Place{int32(first), int32(last)}
		}
	}
	return Place{int32(first), int32(first)}
}

// FindHeadword finds a dictionary example's word in it: as a word or rival of the
// analysis, as part of a compound, or as a string that begins a token. Failing that, the span is empty.
func FindHeadword(a *text.Analysis, spellings []string) text.Span {
	for _, words := range [...][]text.Word{a.Words, a.Rivals} {
		for i := range words {
			if spelledAs(&words[i], spellings) {
				return words[i].Span
			}
		}
	}
	for _, t := range a.Tokens {
		if slices.Contains(spellings, t.Lemma) {
			return t.Span
		}
	}
	for _, t := range a.Tokens {
		if lemma := spellings[0]; strings.HasPrefix(a.Text[t.Start:], lemma) {
			return text.Span{Start: t.Start, End: t.Start + len(lemma)}
		}
	}
	return text.Span{}
}
