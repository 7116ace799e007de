package headfinal

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
)

// conjugations let an analyser read the words that a user has added. Its
// dictionary lists each form of each word, and so cannot read one that it lacks, such
// as ググった. The text is read again with the stem of a word that conjugates alike in its place.
type conjugations []conjugation

type conjugation struct {
	ending                   string
	pos                      text.POS
	stemEnds, next, likeStem string
}

// newConjugations reads a language's conjugations.tsv. The first row that fits a stem
// decides. Its columns are:
//
//   - the ending of the lemma, and its part of speech;
//   - the letters that the rest, the stem, may end in, and those that may follow it; empty for any;
//   - the stem of a word that has this ending, and is one entry of the dictionary.
func newConjugations(table string) (all conjugations) {
	for _, f := range tsv.Rows(table, 5) {
		all = append(all, conjugation{f[0], must.Get(text.ParsePOS(f[1])), f[2], f[3], f[4]})
	}
	return all
}

// An addedStem is where an added word's stem stands in a text.
type addedStem struct {
	text.Span
	*conjugation
	folded string
}

// withAdded gives an analysis in which the added words are read.
func (r *resources) withAdded(a *text.Analysis, vocabulary text.Additions) *text.Analysis {
	stems := r.conjugations.findStems(a, vocabulary)
	for range 2 { // the second time, without those that the text does not bear out
		if len(stems) == 0 {
			break
		}
		var edits []text.Edit
		for _, s := range stems {
			edits = append(edits, text.Edit{Span: s.Span, With: s.likeStem})
		}
		like := text.Rewrite(a.Text, edits)
		again, tried := r.analyse(like.Text, vocabulary), len(stems)
		stems = slices.DeleteFunc(stems, func(s addedStem) bool { return !s.restore(again, like.Rewritten(s.Span)) })
		if len(stems) == tried {
			return carryBack(again, a.Text, like, stems)
		}
	}
	return a
}

// findStems gives the stems of the added words that an analysis has missed.
func (cs conjugations) findStems(a *text.Analysis, vocabulary text.Additions) (stems []addedStem) {
	for _, t := range a.Tokens {
		for i := range a.Text[t.Start:t.End] {
			if t.Opaque || len(stems) > 0 && t.Start+i <= stems[len(stems)-1].End {
				continue
			}
			s := cs.stemAt(a.Text, t.Start+i, vocabulary)
			const unmistakable = 3 // letters. A shorter stem inside a token, or a shorter noun in a particle, is there by chance.
			begins := s.conjugation != nil && i == 0 && (s.ending != "" || t.POS != text.NoPOS)
			if (begins || utf8.RuneCountInString(s.folded) >= unmistakable) && s.isMissed(a, vocabulary) {
				stems = append(stems, s)
			}
		}
	}
	return stems
}

// stemAt gives the longest stem of an added word that begins at an offset, if any.
func (cs conjugations) stemAt(s string, start int, vocabulary text.Additions) (found addedStem) {
	among := func(letters string, r rune) bool { return letters == "" || strings.ContainsRune(letters, r) }
	for end, n := start, 0; n < longestPart && end < len(s); n++ {
		last, size := utf8.DecodeRuneInString(s[end:])
		end += size
		stem := text.Fold(s[start:end])
		next, _ := utf8.DecodeRuneInString(s[end:])
		fits := func(c conjugation) bool {
			return among(c.stemEnds, last) && among(c.next, next) && vocabulary.Added(text.Lemma{Spelling: stem + c.ending, POS: c.pos})
		}
		if vocabulary.BeginsAdded(stem) {
			if i := slices.IndexFunc(cs, fits); i >= 0 {
				found = addedStem{text.Span{Start: start, End: end}, &cs[i], stem}
			}
		}
		if !vocabulary.Extends(stem) {
			break
		}
	}
	return found
}

// wordAt gives the word that has the byte at an offset, or nil.
func wordAt(a *text.Analysis, offset int) *text.Word {
	if i := sort.Search(len(a.Words), func(i int) bool { return a.Words[i].End > offset }); i < len(a.Words) && a.Words[i].Start <= offset {
		return &a.Words[i]
	}
	return nil
}

// isMissed reports whether an analysis neither offers the stem's word, nor has its letters as part of a listed one.
func (s *addedStem) isMissed(a *text.Analysis, vocabulary text.Vocabulary) bool {
	listed := func(w *text.Word) bool {
		return w != nil && vocabulary.Lookup(w.Lemmas[0].Spelling).Has(w.Lemmas[0].POS)
	}
	first, last := wordAt(a, s.Start), wordAt(a, s.End-1)
	if listed(first) && (first.Start < s.Start || first.End >= s.End && first.Lemmas[0].Spelling == s.folded+s.ending || first.End > s.End) {
		return false
	}
	_, rival := slices.BinarySearchFunc(a.Rivals, s.Span, func(w text.Word, span text.Span) int { return compareSpans(w.Span, span) })
	return s.ending != "" || !rival && (!listed(last) || last.End == s.End)
}

// restore gives the added word's own lemma to the word that stands in for it, and reports whether there is one.
func (s *addedStem) restore(a *text.Analysis, standIn text.Span) bool {
	w := wordAt(a, standIn.Start)
	if w == nil || w.Start != standIn.Start || a.Tokens[w.First].Lemma != s.likeStem+s.ending {
		return false
	}
	t := &a.Tokens[w.First]
	t.Form, t.Lemma, t.Reading = s.folded+strings.TrimPrefix(t.Form, s.likeStem), s.folded+s.ending, ""
	*w = text.Word{Span: t.Span, First: w.First, Last: w.First, Lemmas: []text.Lemma{{Spelling: t.Lemma, POS: s.pos}}}
	return true
}

// carryBack makes the analysis of a rewritten text that of the original. It drops the other readings of the stand-ins.
func carryBack(a *text.Analysis, original string, like text.Normalised, stems []addedStem) *text.Analysis {
	carry := func(span *text.Span) (overStem bool) {
		*span = like.Original(span.Start, span.End)
		i := sort.Search(len(stems), func(i int) bool { return stems[i].End > span.Start })
		return i < len(stems) && stems[i].Start < span.End
	}
	a.Text = original
	for i := range a.Tokens {
		carry(&a.Tokens[i].Span)
	}
	for i := range a.Words {
		carry(&a.Words[i].Span)
	}
	rivals, nouns := a.Rivals[:0], a.Nouns[:0]
	for _, w := range a.Rivals {
		if !carry(&w.Span) {
			rivals = append(rivals, w)
		}
	}
	for _, n := range a.Nouns {
		if !carry(&n.Span) {
			nouns = append(nouns, n)
		}
	}
	a.Rivals, a.Nouns = rivals, nouns
	return a
}
