package headfinal

import (
	"cmp"
	"slices"
	"sort"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
)

// The values of [text.Word.Origin].
const (
	originPart      = "part"      // some of the tokens of a word
	originWhole     = "whole"     // a run of tokens that the rules leave apart
	originFunction  = "function"  // a token that was taken for a function word
	originRecut     = "recut"     // a morpheme of another close cut of the text
	originLetters   = "letters"   // listed letters inside or across tokens
	originRespelled = "respelled" // read in a standard spelling that the text does not have
	originWritten   = "written"   // a stretch that was respelled, read as it is written
)

// Content lists the parts of speech of content words.
var Content = []text.POS{text.Noun, text.Verb, text.Adj, text.Adv}

// findRivals gives the other listed words that stretches of the text may be. A
// reading with the span of one of the words is added to that word instead.
func (s *Sheet) findRivals(words []text.Word) []text.Word {
	for i := range words {
		if w := &words[i]; slices.ContainsFunc(s.Marks[w.First:w.Last+1], func(m Mark) bool { return m.respelled }) {
			w.Origin, w.Lemmas = originRespelled, s.Add(w.Lemmas, s.Written(w.Span), Content...)
		}
	}
	if s.vocabulary == nil {
		return nil
	}
	s.offerRuns(words)
	s.offerRecuts()
	s.offerLetters()
	slices.SortStableFunc(s.offers, func(a, b text.Word) int { return compareSpans(a.Span, b.Span) })
	rivals := s.offers[:0]
	for _, o := range s.offers {
		for len(words) > 0 && compareSpans(words[0].Span, o.Span) < 0 {
			words = words[1:]
		}
		switch {
		case len(words) > 0 && words[0].Span == o.Span:
			addLemmas(&words[0], o.Lemmas)
		case len(rivals) > 0 && rivals[len(rivals)-1].Span == o.Span:
			addLemmas(&rivals[len(rivals)-1], o.Lemmas)
		case s.locate(&o):
			rivals = append(rivals, o)
		}
	}
	return append([]text.Word(nil), rivals...)
}

func compareSpans(a, b text.Span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

func addLemmas(w *text.Word, lemmas []text.Lemma) { w.Lemmas = lists.AppendNew(w.Lemmas, lemmas...) }

// locate finds the tokens that a rival overlaps, and reports whether it may have them.
func (s *Sheet) locate(w *text.Word) bool {
	w.First = sort.Search(len(s.Tokens), func(i int) bool { return s.Tokens[i].End > w.Start })
	for w.Last = w.First - 1; w.Last+1 < len(s.Tokens) && s.Tokens[w.Last+1].Start < w.End; w.Last++ {
		if s.Marks[w.Last+1].Is(Opaque) {
			return false
		}
	}
	return w.First <= w.Last
}

// offer notes readings of a span of the normal text, if there are any. It copies them.
func (s *Sheet) offer(at text.Span, lemmas []text.Lemma, origin string) {
	if len(lemmas) == 0 {
		return
	}
	if cap(s.lemmas)-len(s.lemmas) < len(lemmas) {
		s.lemmas = make([]text.Lemma, 0, len(lemmas)+len(s.Tokens)/2)
	}
	from := len(s.lemmas)
	s.lemmas = append(s.lemmas, lemmas...)
	s.offers = append(s.offers, text.Word{Span: s.source(at), Lemmas: slices.Clip(s.lemmas[from:]), Origin: origin})
}

// offerRuns offers every run of tokens that is listed.
func (s *Sheet) offerRuns(words []text.Word) {
	for first, head := range s.Marks {
		if len(words) > 0 && words[0].Last < first {
			words = words[1:]
		}
		for last := first; !head.Is(Opaque); last++ {
			var word *text.Word // the one that holds the run
			if len(words) > 0 && words[0].First <= first && last <= words[0].Last {
				word = &words[0]
			}
			// Asked first, its wait on memory passes during the look-ups.
			goesOn := last-first+1 < text.MaxWordTokens && s.At(last, 1).Role != Stop && s.Extends(first, last)
			s.scratch = s.scratch[:0]
			if word == nil || word.First < first || last < word.Last {
				if first < last || head.POS != text.NoPOS {
					s.scratch = s.language.Read(s, s.scratch, first, last)
				}
			}
			s.scratch = s.language.ReadLoosely(s, s.scratch, first, last)
			at := text.Span{Start: head.Start, End: s.Marks[last].End}
			switch {
			case word != nil && word.First == first && word.Last == last:
				addLemmas(word, s.scratch)
			case word != nil:
				s.offer(at, s.scratch, originPart)
			case first == last:
				s.offer(at, s.scratch, originFunction)
			default:
				s.offer(at, s.scratch, originWhole)
			}
			if !goesOn {
				break
			}
		}
	}
}

// offerRecuts offers the listed morphemes of the other close cuts of the text.
func (s *Sheet) offerRecuts() {
	for _, r := range s.rivals {
		s.scratch = s.Add(s.scratch[:0], r.Spelling, r.POS)
		s.offer(r.Span, s.scratch, originRecut)
	}
}

// offerAsWritten offers the listed tokens, from first on, that hold a whole edit of
// their sentence, before it is made. The sentence begins at offset, and its marks
// are further on by shift.
func (s *Sheet) offerAsWritten(first int, edits []text.Edit, offset, shift int) {
	for i, m := range s.Marks[first:] {
		at := text.Span{Start: m.Start - shift, End: m.End - shift}
		for len(edits) > 0 && offset+edits[0].Start < at.Start {
			edits = edits[1:]
		}
		if len(edits) > 0 && offset+edits[0].End <= at.End && m.POS != text.NoPOS && s.Known(first+i) {
			s.scratch = s.Add(s.scratch[:0], s.Tokens[first+i].Lemma, m.POS)
			s.offer(at, s.scratch, originWritten)
		}
	}
}
