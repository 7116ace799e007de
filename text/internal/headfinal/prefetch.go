package headfinal

import (
	"github.com/imichi-dev/imichi/internal/prefetch"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// The rules look words up one at a time, and each look-up would wait on memory several
// times. So what they are likely to need is fetched first, all at once. No result depends on it.

// Expect implements [lattice.Reviewer].
func (s *Sheet) Expect(morphemes []lattice.Morpheme) {
	d := s.dictionary
	for _, m := range morphemes {
		prefetch.At(&d.Morphemes[s.entry(m).first])
	}
	for _, m := range morphemes {
		head := s.entry(m).At(0)
		if int(head.stored.Text) < len(d.Text) {
			prefetch.At(&d.Text[head.stored.Text])
		}
		if head.POS != text.NoPOS {
			s.expected = append(s.expected, head.Lemma())
		}
	}
	s.prefetchExpected()
}

// expectRuns prefetches the shortest runs of the latest sentence's tokens, which begin at first.
func (s *Sheet) expectRuns(first int) {
	for i := first; i+1 < len(s.Marks); i++ {
		if next := &s.Marks[i+1]; s.Marks[i].POS != text.NoPOS && next.Role < Comma { // the later roles are marks
			s.expected = append(s.expected, s.sentence[s.InSentence(i):next.End-s.offset])
			if t := &s.Tokens[i]; t.Form != t.Lemma {
				s.expected = append(s.expected, t.Form)
			}
		}
	}
	s.prefetchExpected()
}

func (s *Sheet) prefetchExpected() {
	if p, ok := s.vocabulary.(text.Prefetcher); ok {
		p.Prefetch(s.expected)
	}
	clear(s.expected)
	s.expected = s.expected[:0]
}
