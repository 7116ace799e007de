// Package finder decides which stretches of a text are a lexicon's words, and
// which are names, numbers, words that it lacks, or no content word at all.
//
// The analyser offers rival readings, and each becomes an edge over the text's
// bytes. A semi-Markov conditional random field (Sarawagi and Cohen, 2004) scores
// each edge by hashed features, and gives it a probability by summing over all
// the sets of edges that do not overlap. What no edge covers is no word.
package finder

import (
	"sort"
	"sync"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
)

// A Finder is what a model stores to find its words.
type Finder struct {
	Facts  []wordFacts // by word
	Nature nature
	// Own are the weights that were learned from the lexicon's tagged text.
	Own Weights
	// Alone says that there was enough of it to do without the built-in weights,
	// to which they are otherwise added.
	Alone bool
	// Calibration corrects the probability of a listed word.
	Calibration rank.Calibration
}

// Weights is a hashed table, whose length is 0 or a power of two.
type Weights []int8

// weightUnit is what 1 in a table stands for, so a weight is within ±4.
const weightUnit = 1.0 / 32

func (w Weights) sum(keys []passage.Key, class passage.Key) float64 {
	if len(w) == 0 {
		return 0
	}
	sum, mask := int32(0), passage.Key(len(w)-1)
	for _, k := range keys {
		sum += int32(w[(k+class)&mask])
	}
	return weightUnit * float64(sum)
}

// A Kind says what a stretch of text is.
type Kind uint8

// The kinds.
const (
	Listed   Kind = iota // a word of the lexicon
	Name                 // of a bearer that the lexicon does not list
	Unlisted             // a content word, or a sense of one, that the lexicon lacks
	Number
)

// A Finding is a stretch of text, and what it is.
type Finding struct {
	text.Span
	At          passage.Place // the tokens that it overlaps
	Kind        Kind
	Probability float32
	// Doubt is the probability that a listed word is a name, or a fragment of something
	// that is not listed. Doubt about which listed words it is has no part in that.
	Doubt  float32
	Lemma  text.Lemma    // the likeliest reading
	Words  []dict.WordNo // of a listed word: its readings, the likeliest first
	Shares []float32     // by reading: its share of the probability
}

// hopeless is a score so low that its edge's probability is under 1 in 1,000,
// whatever its rivals score.
const hopeless = -7

// maxReused is the length in bytes of the longest text whose working memory is kept.
const maxReused = 1 << 14

var lattices = sync.Pool{New: func() any { return new(lattice) }}

// Find gives the content words, names and numbers of a text, in order. None overlaps
// the spans that are taken, which must be in order too.
func (f *Finder) Find(a *text.Analysis, p *passage.Passage, d *dict.Dictionary, taken ...text.Span) []Finding {
	return f.FindWithRivals(a, p, d, nil, taken...)
}

// FindWithRivals is like [Finder.Find]. Unless rivals is nil, it appends there the listed
// words that had a fair chance and were not chosen, which may overlap anything.
func (f *Finder) FindWithRivals(a *text.Analysis, p *passage.Passage, d *dict.Dictionary, rivals *[]Finding, taken ...text.Span) []Finding {
	builtIn := f.baseWeights(d.Lang)
	l := lattices.Get().(*lattice)
	l.read(a, p, d.Table, f)
	for e, features := range l.candidates() {
		if next := sort.Search(len(taken), func(i int) bool { return taken[i].End > e.Start }); next < len(taken) && e.Overlaps(taken[next]) {
			continue
		}
		if !f.Alone && builtIn == nil { // a language with no weights yet keeps the analyser's choice
			e.score = l.byRule(&e)
		}
		if e.score += f.Own.sum(features.keys, e.class()) + builtIn.sum(features.keys, e.class()); e.score > hopeless {
			l.edges = append(l.edges, e)
		}
	}
	sortEdges(l.edges)
	l.field.infer(l.edges, len(a.Text))
	findings := l.choose(taken, rivals)
	if len(a.Text) <= maxReused {
		l.forget()
		lattices.Put(l)
	}
	return findings
}
