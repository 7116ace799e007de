package correct

import (
	"cmp"
	"slices"
	"sort"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
)

// A Match is a correction that bears on a span of a text.
type Match struct {
	text.Span
	Kind  lexicon.TagKind
	Sense dict.SenseNo // or None
	// Weight is the probability that the correction holds here, whatever the model says. It
	// is 1 in the corrected sentence, and less in any other.
	Weight float32
	// Overrules says that the finder read the span otherwise, or might have.
	Overrules bool
	// Sentence is the one that was corrected.
	Sentence string

	by       *correction
	repeated int // bytes of the correction's text that stand here
}

// Exact reports whether the span is in the corrected sentence itself.
func (m *Match) Exact() bool { return m.repeated > 0 }

// ID gives the id of the sense that the correction names, if any.
func (m *Match) ID() lexicon.SenseID { return m.by.Sense }

// Matches are in text order, and do not overlap.
type Matches []Match

// At gives the match that a span is about, or nil.
func (ms Matches) At(span text.Span) (best *Match) {
	over := overlapping(ms, span, func(m *Match) text.Span { return m.Span })
	for i := range over {
		if best == nil || over[i].Start == span.Start {
			best = &over[i]
		}
	}
	return best
}

const (
	// likeEnough is the least weight at which a context counts as like a correction's. Below
	// it, corrections broke more answers in the development sets than they mended.
	likeEnough = 0.65
	// overruling is the weight above which a correction outweighs the model, however sure
	// that is. A rival correction can bring it under.
	overruling = 0.5
	// mostCompared bounds the corrections of one surface or sense, the latest, that a context is compared with.
	mostCompared = 200
)

// match gives the corrections that bear on a text.
func (doc *document) match() Matches {
	all := doc.exactMatches()
	for word, corrections := range doc.surfaces() {
		span := doc.compact.original(word.Start, word.End)
		cut := doc.cutOf(span)
		all = doc.appendLike(all, span, corrections, func(c *correction) bool { return c.wording.cut == cut })
	}
	for _, w := range slices.Concat(doc.Words, doc.Rivals) {
		for _, word := range doc.dict.AppendWords(nil, w.Lemmas) {
			for _, s := range doc.dict.WordSenses.At(word) {
				all = doc.appendLike(all, w.Span, doc.byID[doc.dict.Senses[s].ID], func(c *correction) bool { return c.sense == s })
			}
		}
	}
	return doc.choose(all)
}

// exactMatches gives the corrections whose own sentences the text has, and notes where those are.
func (doc *document) exactMatches() (all Matches) {
	doc.repeated = map[placed]bool{}
	for word, corrections := range doc.surfaces() {
		span := doc.compact.original(word.Start, word.End)
		var best Match
		for _, c := range corrections {
			c.study()
			if n := doc.repeats(&c.wording, word); n >= max(best.repeated, 1) {
				best, doc.repeated[doc.place(c, span)] = Match{span, c.Kind, c.sense, 1, true, c.wording.sentence, c, n}, true
			}
		}
		if best.Exact() {
			all = append(all, best)
		}
	}
	return all
}

// placed is a correction with the number of one of a text's sentences.
type placed struct {
	*correction
	sentence int
}

func (doc *document) place(c *correction, span text.Span) placed {
	return placed{c, sort.Search(len(doc.sentences), func(i int) bool { return doc.sentences[i].End > span.Start })}
}

// appendLike appends, for each answer that the wanted corrections give, the one whose context is most like a span's.
func (doc *document) appendLike(all Matches, span text.Span, corrections []*correction, wanted func(*correction) bool) Matches {
	first := len(all)
	var own *context
	for _, c := range corrections[max(0, len(corrections)-mostCompared):] {
		// Whoever corrected a sentence saw its other words, and let them be.
		if c.study(); !wanted(c) || span.Start == span.End || doc.repeated[doc.place(c, span)] {
			continue
		}
		if own == nil {
			own = new(doc.contextOf(doc.locate(span, c.sense)))
		}
		m := Match{Span: span, Kind: c.Kind, Sense: c.sense, Weight: c.weightIn(own), Sentence: c.wording.sentence, by: c}
		if m.Weight < likeEnough || !doc.fit(&m) {
			continue
		}
		if i := slices.IndexFunc(all[first:], m.agrees); i < 0 {
			all = append(all, m)
		} else if m.Weight >= all[first+i].Weight {
			all[first+i] = m
		}
	}
	return all
}

func (m *Match) agrees(other Match) bool {
	return m.Kind == other.Kind && m.Sense == other.Sense && m.ID() == other.ID()
}

// fit sets a match in a like context against the finder's reading, and reports whether it
// applies. It does not break up a longer word, unless it broke up the same in its own text.
func (doc *document) fit(m *Match) bool {
	found := doc.findingsAt(m.Span)
	for _, f := range found {
		if m.Kind == lexicon.Name && f.Kind == finder.Name && f.Span == m.Span || doc.offers(&f, m.Sense) {
			m.Span = f.Span
			return true
		}
	}
	m.Overrules = true
	return !sticksOut(found, m.Span) || doc.readingOf(m.Span) == m.by.mistake
}

func (doc *document) offers(f *finder.Finding, sense dict.SenseNo) bool {
	return slices.ContainsFunc(f.Words, func(w dict.WordNo) bool { return slices.Contains(doc.dict.WordSenses.At(w), sense) })
}

// sticksOut reports whether the findings that overlap a span reach beyond it.
func sticksOut(found []finder.Finding, span text.Span) bool {
	return len(found) > 0 && (found[0].Start < span.Start || found[len(found)-1].End > span.End)
}

// choose keeps the best of the matches that overlap: the one that repeats most of its
// text, then the weightiest, then the latest.
func (doc *document) choose(all Matches) Matches {
	slices.SortStableFunc(all, func(a, b Match) int {
		return cmp.Or(b.repeated-a.repeated, cmp.Compare(b.Weight, a.Weight), b.by.order-a.by.order)
	})
	chosen := Matches(disjoint(slices.Clone(all), len(doc.Text), func(m Match) text.Span { return m.Span }))
	slices.SortFunc(chosen, func(a, b Match) int { return a.Start - b.Start })
	contested := map[*Match]bool{}
	for _, rival := range all {
		// A correction of the very same sentence that lost was replaced, and is no rival.
		if m := chosen.At(rival.Span); m != nil && !m.Exact() && !contested[m] && !m.agrees(rival) && m.Sentence != rival.Sentence {
			contested[m] = true
			m.Weight = against(m.Weight, rival.Weight)
			m.Overrules = m.Overrules && m.Weight > overruling
		}
	}
	return chosen
}

// against gives the probability that one correction holds, given that it and a rival cannot both.
func against(own, rival float32) float32 { return own * (1 - rival) / (1 - own*rival) }
