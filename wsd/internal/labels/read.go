package labels

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
)

// A Text is an analysed text with the labels in it.
type Text struct {
	*text.Analysis
	// Mentions are in text order, and no two overlap.
	Mentions []Mention
	// Quick, if set, resolves them without the index's encoder.
	Quick bool

	index   *Index
	written []string  // by token, normalised; empty for one that is fused with the token before
	keys    []string  // of those
	matches []Mention // with those that longer ones overlap, by their starts

	// These are filled when an encoder is first consulted.
	sentences []text.Span
	encoded   map[string]bert.Vector // sentences and descriptions
}

// A Mention is a stretch of text that is a label of one concept or more.
type Mention struct {
	text.Span
	First, Last int // its tokens, both included
	Candidates  []Candidate
	Scattered   bool // it is from [Text.Scattered]
}

// A Candidate is a concept that a mention may stand for.
type Candidate struct {
	Concept graph.ID
	Label   string // as the thesaurus has it; empty for a hidden label

	kind      kind
	words     int     // of the label
	acronym   bool    // its last word is one
	qualifier string  // of the label, if the mention leaves it out
	prior     float64 // by the label's standing, and how closely it is written
}

// Read analyses a text, and finds the labels in it.
func (x *Index) Read(s string) *Text {
	var vocabulary text.Vocabulary
	if x.nouns == nil { // it helps to cut morphemes; where keys undo inflection, it only costs time
		vocabulary = x
	}
	t := &Text{Analysis: x.analyser.Analyse(s, vocabulary), index: x}
	t.written, t.keys = make([]string, len(t.Tokens)), make([]string, len(t.Tokens))
	for i := range t.Tokens {
		if token := &t.Tokens[i]; i == 0 || token.Start >= t.Tokens[i-1].End {
			t.written[i] = text.Normalise(s[token.Start:token.End]).Text
			t.keys[i] = x.key(t.written[i])
		}
	}
	for first := range t.Tokens {
		if t.keys[first] != "" {
			t.extend(x.start(), run{first: first, last: first})
		}
	}
	t.keepLongest()
	return t
}

// A run is some tokens that are being read as a label.
type run struct {
	first, last int
	recast      bool // one of them is read in another form than the written one
	clipped     int  // bytes at the end that are a particle
}

// maxRunTokens bounds a run, marks included.
const maxRunTokens = 48

// extend reads the last token of a run in each of its forms, notes the labels that
// end with it, and goes on to the next token while a label may.
func (t *Text) extend(c cursor, r run) {
	token, key := &t.Tokens[r.last], t.keys[r.last]
	if token.Opaque && r.first < r.last {
		return
	}
	read := func(piece string, r run) {
		next := c.next(piece)
		if piece != "" {
			t.note(next.whole(), r)
		}
		if r.last++; len(next.entries) > 0 && r.clipped == 0 && r.last < min(len(t.Tokens), r.first+maxRunTokens) && t.Tokens[r.last].Sentence == token.Sentence {
			t.extend(next, r)
		}
	}
	read(key, r)
	if r.recast || key == "" {
		return
	}
	for _, other := range t.otherKeys(r.last) {
		read(other, run{r.first, r.last, true, 0})
	}
	if r.first < r.last || token.Unknown { // else it is a word that the analyser knows
		for _, particle := range t.index.particles {
			if stem, ok := strings.CutSuffix(key, particle); ok && stem != "" && strings.HasSuffix(t.Text[:token.End], particle) && t.endsWord(r.last) {
				read(stem, run{r.first, r.last, false, len(particle)})
			}
		}
	}
}

// otherKeys gives the keys of a token's standard spelling, its lemma and its variants, where they are not that of what is written.
func (t *Text) otherKeys(i int) (keys []string) {
	const shortestVaried = 3 // letters before an optional mark; shorter words differ by it
	add := func(form string) {
		if !strings.EqualFold(form, t.written[i]) && form != t.keys[i] {
			if key := t.index.key(form); key != "" && key != t.keys[i] && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	add(t.Tokens[i].Form)
	add(t.Tokens[i].Lemma)
	for _, mark := range t.index.optional {
		if stem := strings.TrimSuffix(t.keys[i], mark); utf8.RuneCountInString(stem) >= shortestVaried {
			add(stem)
			add(stem + mark)
		}
	}
	return keys
}

// endsWord reports whether no letter follows a token.
func (t *Text) endsWord(i int) bool {
	next, _ := utf8.DecodeRuneInString(t.Text[t.Tokens[i].End:])
	return !isWordLetter(next)
}

// note adds a match for those of the entries that fit a run.
func (t *Text) note(entries []entry, r run) {
	if len(entries) == 0 {
		return
	}
	span := text.Span{Start: t.Tokens[r.first].Start, End: t.Tokens[r.last].End - r.clipped}
	at := len(t.matches) - 1
	for at >= 0 && t.matches[at].Start == span.Start && t.matches[at].End != span.End {
		at--
	}
	surface := t.surfaceOf(r, span)
	for i := range entries {
		if prior := surface.fit(&entries[i]); prior > 0 {
			if at < 0 || t.matches[at].Span != span {
				at, t.matches = len(t.matches), append(t.matches, Mention{Span: span, First: r.first, Last: r.last})
			}
			t.matches[at].add(t.index.candidate(&entries[i], prior))
		}
	}
}

// standings are the priors of the kinds of label. Each is half as likely to be
// what a writer means as the one before.
var standings = [...]float64{preferred: 1, alternative: 0.5, hidden: 0.25}

func (x *Index) candidate(e *entry, closeness float64) Candidate {
	c := Candidate{Concept: e.concept, kind: e.kind, prior: standings[e.kind] * closeness}
	term := e.label
	if e.bare {
		term, c.qualifier = x.bare(e.label)
	}
	for word := range words(term) {
		c.words, c.acronym = c.words+1, isAcronym(word)
	}
	if e.kind != hidden {
		c.Label = e.label
	}
	return c
}

// add adds a candidate. Of two for one concept, the likelier stays.
func (m *Mention) add(c Candidate) {
	switch i := slices.IndexFunc(m.Candidates, func(old Candidate) bool { return old.Concept == c.Concept }); {
	case i < 0:
		m.Candidates = append(m.Candidates, c)
	case c.prior > m.Candidates[i].prior:
		m.Candidates[i] = c
	}
}

// keepLongest chooses the mentions: the longest match first, and of equals the earliest.
func (t *Text) keepLongest() {
	longest := slices.SortedStableFunc(slices.Values(t.matches), func(a, b Mention) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	taken := make([]bool, len(t.Tokens))
	for _, m := range longest {
		if tokens := taken[m.First : m.Last+1]; !slices.Contains(tokens, true) {
			for i := range tokens {
				tokens[i] = true
			}
			t.Mentions = append(t.Mentions, m)
		}
	}
	slices.SortFunc(t.Mentions, func(a, b Mention) int { return cmp.Compare(a.Start, b.Start) })
}

// At gives the label that a span holds, with or without its endings, even where
// a longer one overlaps it. It has no candidates if there is none.
func (t *Text) At(span text.Span) (best Mention) {
	for _, m := range t.matches[sort.Search(len(t.matches), func(i int) bool { return t.matches[i].Start >= span.Start }):] {
		if m.Start > span.Start {
			break
		}
		if m.End <= span.End && m.End > best.End {
			best = m
		}
	}
	for i := best.Last + 1; best.End > 0 && i < len(t.Tokens) && t.Tokens[i].Start < span.End; i++ {
		if t.Tokens[i].Start >= best.End && t.Tokens[i].POS != text.NoPOS {
			return Mention{}
		}
	}
	return best
}

// Named gives the concepts that have a label, which the caller says that a mention is.
func (x *Index) Named(label string) []Candidate {
	var m Mention
	for _, e := range x.start().next(x.key(label)).whole() {
		m.add(x.candidate(&e, 1))
	}
	return m.Candidates
}

// Given makes a candidate of a concept that the caller names.
func Given(concept graph.ID) Candidate { return Candidate{Concept: concept, prior: 1} }

// POS gives the part of speech of a mention: that of its last token, unless it ends in a
// function word or a verb that the tagger may have taken a noun for.
func (t *Text) POS(m Mention) text.POS {
	last := &t.Tokens[m.Last]
	if t.index.nouns == nil && m.End == last.End {
		if parts := t.index.analyser.Morphology().PartsOfSpeech(t.Tokens, m.Last); slices.Contains(parts, text.Verb) && last.POS == text.NoPOS {
			return text.Verb // the verb that is made of a noun
		}
	} else if m.First < m.Last {
		return text.Noun
	}
	return cmp.Or(last.POS, text.Noun)
}
