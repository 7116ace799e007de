// Package correct applies people's corrections to new text, with no training. A
// correction settles its own sentence wherever that stands, and counts for the same
// word in a like context, as a nearest neighbour does.
package correct

import (
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/model"
)

// A Set is the corrections to one model. It is safe for concurrent use.
type Set struct {
	model *model.Model
	// The lists are in the order in which the corrections were made. bySurface is by
	// compact form, and has an empty list for each prefix of one.
	bySurface map[string][]*correction
	byID      map[dict.IDNo][]*correction
}

// A correction is one of a set's, with what its text shows.
type correction struct {
	*lexicon.Correction
	order int
	// study fills in the rest, the first time that it is called. It analyses the
	// text, so it waits until a request has the corrected word.
	study func()

	sense   dict.SenseNo // or None
	wording wording
	context context
	mistake reading // what the finder makes of the span
}

// New indexes corrections, which must be possible. It analyses nothing, and gives nil if there are none.
func New(m *model.Model, corrections []lexicon.Correction) *Set {
	if len(corrections) == 0 {
		return nil
	}
	s := &Set{m, map[string][]*correction{}, map[dict.IDNo][]*correction{}}
	all, byText := make([]correction, len(corrections)), map[string][]*correction{}
	for i := range all {
		all[i] = correction{Correction: &corrections[i], order: i}
		byText[all[i].Text] = append(byText[all[i].Text], &all[i])
	}
	for corrected, ofText := range byText {
		slices.Reverse(ofText)
		standing := disjoint(ofText, len(corrected), func(c *correction) text.Span { return c.Span })
		study := sync.OnceFunc(func() { s.study(corrected, standing) })
		for _, c := range standing {
			c.study = study
		}
	}
	for i := range all {
		if all[i].study != nil {
			s.index(&all[i])
		}
	}
	return s
}

func (s *Set) index(c *correction) {
	surface := compact(c.Surface()).Text
	s.bySurface[surface] = append(s.bySurface[surface], c)
	for end := range surface {
		if _, ok := s.bySurface[surface[:end]]; !ok {
			s.bySurface[surface[:end]] = nil
		}
	}
	if c.Kind == lexicon.Word {
		id := s.model.Dictionary.IDs.Find(string(c.Sense))
		s.byID[id] = append(s.byID[id], c)
	}
}

// Latest gives up to n of the corrections that give a word a sense with that id: those that were made last.
func (s *Set) Latest(id dict.IDNo, n int) (latest []*lexicon.Correction) {
	if s == nil {
		return nil
	}
	for _, c := range s.byID[id][max(0, len(s.byID[id])-n):] {
		latest = append(latest, c.Correction)
	}
	return latest
}

// study reads a text for its corrections.
func (s *Set) study(corrected string, corrections []*correction) {
	a := s.model.Analyse(corrected)
	p := s.model.Read(a)
	doc := s.newDocument(a, &p)
	for _, c := range corrections {
		c.sense = doc.senseOf(c.Correction)
		c.wording, c.context = doc.wordingOf(c.Span), doc.contextOf(doc.locate(c.Span, c.sense))
		c.mistake = doc.readingOf(c.Span)
	}
}

// disjoint keeps each item whose span, in a text of some length, overlaps that of none which is kept before it.
func disjoint[T any](items []T, length int, spanOf func(T) text.Span) []T {
	if len(items) < 2 {
		return items
	}
	taken := make([]bool, length)
	return slices.DeleteFunc(items, func(item T) bool {
		span := spanOf(item)
		if slices.Contains(taken[span.Start:span.End], true) {
			return true
		}
		for i := span.Start; i < span.End; i++ {
			taken[i] = true
		}
		return false
	})
}
