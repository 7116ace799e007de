package correct

import (
	"slices"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// Find gives the words, names and numbers of a text as the corrections have them, and
// the matches that bear on their senses.
func (s *Set) Find(a *text.Analysis, p *passage.Passage) ([]finder.Finding, Matches) {
	doc := s.newDocument(a, p)
	if len(a.Tokens) == 0 {
		return doc.findings, nil
	}
	matches := doc.match()
	overruling := slices.DeleteFunc(slices.Clone(matches), func(m Match) bool { return !m.Overrules })
	var taken []text.Span
	var own []finder.Finding
	broken := false
	for i := range overruling {
		m := &overruling[i]
		taken, broken = append(taken, m.Span), broken || sticksOut(doc.findingsAt(m.Span), m.Span)
		if m.Kind != lexicon.Grammar {
			own = append(own, doc.findingOf(m))
		}
	}
	var findings []finder.Finding
	for _, f := range doc.findings {
		if overruling.At(f.Span) == nil {
			findings = append(findings, f)
		} else if f.Kind == finder.Name {
			own = append(own, doc.restOfName(f, overruling)...)
		}
	}
	if broken { // what is left of a longer word may be a word too
		for _, f := range own {
			taken = append(taken, f.Span)
		}
		slices.SortFunc(taken, func(a, b text.Span) int { return a.Start - b.Start })
		findings = s.model.Find(a, p, taken...)
	}
	findings = append(findings, own...)
	slices.SortFunc(findings, func(a, b finder.Finding) int { return a.Start - b.Start })
	return findings, matches
}

// findingOf gives the word or the name that a match stands for.
func (doc *document) findingOf(m *Match) finder.Finding {
	f := finder.Finding{Span: m.Span, At: doc.locate(m.Span, m.Sense), Probability: m.Weight}
	if m.Sense == dict.None { // a name, or a label
		f.Lemma = text.Lemma{Spelling: text.Fold(doc.Text[m.Start:m.End]), POS: text.Noun}
		if m.Kind == lexicon.Name {
			f.Kind = finder.Name
		}
		return f
	}
	f.Words = doc.wordsAt(m.Span, m.Sense)
	f.Lemma = text.Lemma{Spelling: doc.dict.Spelling(f.Words[0]), POS: doc.dict.POS(f.Words[0])}
	f.Shares = slices.Repeat([]float32{1 / float32(len(f.Words))}, len(f.Words))
	return f
}

// restOfName gives the runs of a name's content tokens that no correction has taken. They
// stay names, since nobody has said that they have a sense.
func (doc *document) restOfName(name finder.Finding, taken Matches) (rest []finder.Finding) {
	for i := name.At.First; i <= name.At.Last; i++ {
		t := &doc.Tokens[i]
		if t.POS == text.NoPOS || t.Start < name.Start || t.End > name.End || taken.At(t.Span) != nil {
			continue
		}
		if n := len(rest); n == 0 || rest[n-1].End <= t.Start && (rest[n-1].At.Last < i-1 || taken.At(text.Span{Start: rest[n-1].Start, End: t.End}) != nil) {
			rest = append(rest, name)
			rest[n].Start, rest[n].At.First = t.Start, i
		}
		f := &rest[len(rest)-1]
		f.End, f.At.Last = t.End, i
		f.Lemma.Spelling = text.Fold(doc.Text[f.Start:f.End])
	}
	return rest
}
