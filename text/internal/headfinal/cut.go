package headfinal

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// cut makes the normal text and its tokens. A sentence that reads better in
// standard spelling is cut a second time.
func (s *Sheet) cut() {
	s.prepare()
	var edits []text.Edit
	shift := 0 // how much longer the edits so far make the text
	for span := range sentences(s.normal) {
		sentence, first, rivals := s.normal[span.Start:span.End], len(s.Tokens), len(s.rivals)
		s.addSentence(sentence, span.Start+shift)
		own := s.respell(sentence, first)
		if len(own) == 0 {
			s.addNouns(span.Start + shift)
			continue
		}
		s.offerAsWritten(first, own, span.Start, shift)
		s.Tokens, s.Marks, s.rivals = s.Tokens[:first], s.Marks[:first], s.rivals[:rivals]
		s.addSentence(text.Rewrite(sentence, own).Text, span.Start+shift)
		s.addNouns(span.Start + shift)
		for _, e := range own {
			e.Start, e.End = e.Start+span.Start, e.End+span.Start
			first = s.markRespelled(first, e.Start+shift, len(e.With))
			edits, shift = append(edits, e), shift+len(e.With)-(e.End-e.Start)
		}
	}
	s.addLayer(text.Rewrite(s.normal, edits))
	for i := range s.nouns {
		s.nouns[i].Span = s.source(s.nouns[i].Span)
	}
	for i, m := range s.Marks {
		t := &s.Tokens[i]
		if t.Span = s.source(m.Span); m.Is(Opaque) {
			t.Form = s.Written(t.Span)
			t.Lemma = t.Form
		}
	}
}

// addNouns notes the nouns of two characters or more that the latest sentence,
// which begins at offset, has in the dictionary. Almost any one character is a noun.
func (s *Sheet) addNouns(offset int) {
	for m := range s.search.Met() {
		if e := &s.dictionary.Entries[m.ID]; note(e.Note)&isNoun != 0 {
			s.nouns = append(s.nouns, text.KnownNoun{
				Span: text.Span{Start: offset + m.Start, End: offset + m.End},
				Name: note(e.Note)&isName != 0, Kind: int(e.Kind), Cost: int(e.Weight),
			})
		}
	}
}

// entry gives the entry at a place in the latest sentence.
func (s *Sheet) entry(m lattice.Morpheme) Entry {
	return s.dictionary.entry(m.ID, s.sentence[m.Start:m.End])
}

// markRespelled marks the tokens, from first on, that hold some bytes of the normal
// text, or the byte before if there are none. It gives the first of them.
func (s *Sheet) markRespelled(first, start, length int) int {
	end := start + length
	for first < len(s.Marks) && s.Marks[first].End <= min(start, end-1) {
		first++
	}
	for i := first; i < len(s.Marks) && s.Marks[i].Start < end; i++ {
		s.Marks[i].respelled = true
	}
	return first
}

// addSentence adds the tokens of a sentence that begins at an offset of the normal text.
func (s *Sheet) addSentence(sentence string, offset int) {
	s.sentence, s.offset = sentence, offset
	path, rivals := s.search.Best(s.Dictionary(), s.language.Options(sentence), sentence, s)
	next := len(s.rivals)
	for _, r := range rivals {
		if m := s.entry(r.Morpheme).At(0); m.POS != text.NoPOS && m.Lemma() != "" {
			at := text.Span{Start: offset + r.Start, End: offset + r.Start + m.span().End}
			s.rivals = append(s.rivals, rival{text.Lemma{Spelling: m.Lemma(), POS: m.POS}, at, r.Behind})
		}
	}
	number, end := 0, -1
	if len(s.Tokens) > 0 {
		number = s.Tokens[len(s.Tokens)-1].Sentence + 1
	}
	count := 0
	for _, p := range path {
		count += s.entry(p).Len()
	}
	s.Tokens = slices.Grow(s.Tokens, count)
	for _, p := range path {
		entry := s.entry(p)
		for i := range entry.Len() {
			m, start := entry.At(i), offset+p.Start
			at := text.Span{Start: start + m.span().Start, End: start + m.span().End}
			for next < len(s.rivals) && s.rivals[next].Start < at.Start {
				next++
			}
			mark := Mark{Class: m.Class, Span: at, Spaced: i == 0 && p.Start > end, Entry: p.ID, rivals: next}
			s.addToken(m, mark, number)
		}
		end = p.End
	}
	s.expectRuns(len(s.Tokens) - count)
}

func (s *Sheet) addToken(m Morpheme, mark Mark, sentence int) {
	s.Tokens = append(s.Tokens, text.Token{})
	t := &s.Tokens[len(s.Tokens)-1]
	t.Form, t.Lemma, t.Reading, t.Sentence = s.fold(m.Form()), m.Lemma(), m.Reading(), sentence
	t.Tag, t.Inflection = m.Tag(), m.Inflection()
	if t.Lemma == "" {
		if t.Lemma = t.Form; mark.Role == None {
			mark.Class = s.grammar.classify(t.Tag, t.Inflection, t.Lemma) // a mark that the dictionary lacks
		}
	}
	if m.Form() == Placeholder {
		mark.Class = Class{Traits: Opaque}
	}
	s.Marks = append(s.Marks, mark)
}

// Review implements [lattice.Reviewer]: it prefers the words that the vocabulary has.
func (s *Sheet) Review(m lattice.Morpheme) int {
	entry := s.entry(m)
	head := entry.At(0)
	cost := int(head.Cost) + s.language.Cost(entry, s.sentence[:m.Start], s.sentence[m.End:])
	if !head.Is(Optional) {
		cost += s.costIfUnlisted(head)
	}
	return cost
}

// costIfUnlisted gives what a morpheme costs more for being a content word that the vocabulary lacks.
func (s *Sheet) costIfUnlisted(m Morpheme) int {
	if s.vocabulary == nil || m.POS == text.NoPOS {
		return 0
	}
	lemma := m.Lemma()
	if lemma == "" {
		lemma = strings.ToLower(m.surface)
	}
	if s.Lookup(lemma).Content() != 0 {
		return 0
	}
	return unlistedCost
}
