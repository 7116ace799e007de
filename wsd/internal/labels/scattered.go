package labels

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
)

// The bounds on the search for scattered labels.
const (
	// scatterWindow is how many tokens may lie from the first of a label's words to the last.
	scatterWindow = 12
	// scatterGap is how many other content words may stand among them. More finds few right labels, and many wrong.
	scatterGap = 3
	// scatterSteps bounds the orders of words that are tried from one token.
	scatterSteps = 400
)

// Scattered gives the labels whose words all stand close together in one sentence,
// but apart, in another order or in derived forms: "the formation of stars" and "stars form"
// for Star formation. They may overlap any other mention,
// but none lies within one of [Text.Mentions].
func (t *Text) Scattered() []Mention {
	s := scatter{Text: t, owners: make([]int, len(t.Tokens)), derived: make([][]text.Lemma, len(t.Tokens))}
	for n, m := range t.Mentions {
		for i := m.First; i <= m.Last; i++ {
			s.owners[i] = n + 1
		}
	}
	for i := range t.Tokens {
		switch token := &t.Tokens[i]; token.POS {
		case text.Noun, text.Adj:
			s.derived[i] = t.index.derivations.of(text.Lemma{Spelling: t.keys[i], POS: token.POS})
		case text.Verb:
			s.derived[i] = t.index.derivations.of(text.Lemma{Spelling: token.Lemma, POS: token.POS})
		}
	}
	for i := range t.Tokens {
		if t.Tokens[i].POS != text.NoPOS && t.keys[i] != "" {
			s.steps = 0
			s.take(t.index.start(), i)
		}
	}
	slices.SortStableFunc(s.found, func(a, b Mention) int { return a.Start - b.Start })
	return s.found
}

// A scatter is a search that reads tokens in the order in which labels have them.
type scatter struct {
	*Text
	owners  []int          // by token: which of the mentions holds it, from 1
	derived [][]text.Lemma // by token: the words that may stand for it
	taken   []int          // tokens
	steps   int
	found   []Mention
}

// take reads token i as the next word of a label.
func (s *scatter) take(c cursor, i int) {
	s.steps++
	s.goOn(c.next(s.keys[i]), i, true)
	for _, other := range s.derived[i] {
		s.goOn(c.next(other.Spelling), i, other.POS == text.Noun)
	}
}

// goOn notes the labels that end with token i, if any may, and tries each token nearby after it.
func (s *scatter) goOn(c cursor, i int, mayEnd bool) {
	if len(c.entries) == 0 {
		return
	}
	s.taken = append(s.taken, i)
	first, last := slices.Min(s.taken), slices.Max(s.taken)
	if mayEnd && len(s.taken) > 1 && (s.owners[first] == 0 || s.owners[first] != s.owners[last]) {
		s.note(c.whole(), first, last)
	}
	for next := max(last-scatterWindow+1, 0); next < min(first+scatterWindow, len(s.Tokens)) && s.steps < scatterSteps; next++ {
		if s.keys[next] != "" && s.Tokens[next].Sentence == s.Tokens[i].Sentence && !slices.Contains(s.taken, next) {
			s.take(c, next)
		}
	}
	s.taken = s.taken[:len(s.taken)-1]
}

func (s *scatter) note(entries []entry, first, last int) {
	if len(entries) == 0 || !s.isOnePhrase(first, last) || slices.ContainsFunc(s.taken, s.isTooSlight) || s.Tokens[s.taken[len(s.taken)-1]].POS == text.NoPOS {
		return
	}
	m := Mention{Span: text.Span{Start: s.Tokens[first].Start, End: s.Tokens[last].End}, First: first, Last: last, Scattered: true}
	for i := range entries {
		// Where the script has spaces, "sun" and "spot" apart are no sunspot.
		c := s.index.candidate(&entries[i], 1)
		whole := c.words >= len(s.taken) || startsWide(entries[i].key) && utf8.RuneCountInString(entries[i].key) >= longestAccident
		if whole && !s.isMentioned(c.Concept, first, last) && s.keepsAcronyms(entries[i].label) {
			m.add(c)
		}
	}
	if m.Candidates != nil {
		s.found = append(s.found, m)
	}
}

// isOnePhrase reports whether the tokens that lie between those taken are few, and none is a mark.
func (s *scatter) isOnePhrase(first, last int) bool {
	between := 0
	for i := first; i <= last; i++ {
		switch {
		case s.keys[i] == "" || slices.Contains(s.taken, i):
		case !strings.ContainsFunc(s.keys[i], isWordLetter):
			return false
		case s.Tokens[i].POS != text.NoPOS:
			between++
		}
	}
	return between <= scatterGap
}

// keepsAcronyms reports whether each acronym of a label is among the tokens taken, as it is written.
func (s *scatter) keepsAcronyms(label string) bool {
	for word := range words(label) {
		if isAcronym(word) && !s.index.capitals && !slices.ContainsFunc(s.taken, func(i int) bool { return strings.HasPrefix(s.written[i], strings.TrimSuffix(word, "s")) }) {
			return false
		}
	}
	return true
}

// isMentioned reports whether any of some tokens is in a mention of a concept.
func (s *scatter) isMentioned(concept graph.ID, first, last int) bool {
	return slices.ContainsFunc(s.owners[first:last+1], func(n int) bool {
		return n > 0 && slices.ContainsFunc(s.Mentions[n-1].Candidates, func(c Candidate) bool { return c.Concept == concept })
	})
}

// isTooSlight reports whether a token would be found by chance in most sentences, as a
// letter or a symbol would.
func (s *scatter) isTooSlight(i int) bool {
	return len(s.keys[i]) == 1 || isAmong(s.written[i], s.index.symbols)
}
