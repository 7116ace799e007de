// Package labels finds an ontology's labels in text, and tells which concept each
// stands for. It needs no training.
//
// A label and a run of tokens are compared by their keys, which leave out case,
// number and spacing. A run with a label's key is then checked against the label
// as it is written, so that an acronym does not match an ordinary word. Of
// overlapping mentions the longest stays. A label of several concepts is resolved
// by the paths to the concepts that are mentioned nearby.
package labels

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
)

// maxLabelBytes leaves out the labels that are sentences rather than terms.
const maxLabelBytes = 300

// An Index holds one language's labels of the concepts that are not deprecated.
// It is safe for concurrent use.
type Index struct {
	*language
	ontology *graph.Ontology
	entries  []entry // sorted by key, then by kind
	// capitals says that the thesaurus writes its labels in capitals, which then mark no acronym.
	capitals  bool
	encoder   *bert.Encoder // may be nil
	distances func() (*graph.Distances, error)
}

// A kind is the standing of a label, the highest first.
type kind uint8

const (
	preferred kind = iota
	alternative
	hidden
)

// An entry is one way to write a concept.
type entry struct {
	key, label string // the label is normalised
	concept    graph.ID
	kind       kind
	bare       bool // the key leaves out the label's article or qualifier
}

// New indexes the labels in an analyser's language.
func New(o *graph.Ontology, analyser text.Analyser) *Index {
	x := &Index{language: newLanguage(analyser), ontology: o}
	x.distances = sync.OnceValues(func() (*graph.Distances, error) { return o.Distances(contextQuery()) })
	langs := slices.DeleteFunc(slices.Clone(o.Languages()), func(lang string) bool { return !x.speaks(lang) })
	const batch = 1024 // concepts
	x.entries = slices.Concat(parallel.Map((o.Len()+batch-1)/batch, func(n int) (entries []entry) {
		for id := graph.ID(n * batch); int(id) < min((n+1)*batch, o.Len()); id++ {
			if !o.Deprecated(id) {
				entries = x.appendConcept(entries, id, langs)
			}
		}
		return entries
	})...)
	slices.SortFunc(x.entries, func(a, b entry) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.concept, b.concept), strings.Compare(a.label, b.label))
	})
	x.capitals = mostInCapitals(x.entries)
	return x
}

func (x *Index) speaks(tag string) bool { return text.Lang(tag).Primary() == x.analyser.Lang() }

func (x *Index) appendConcept(entries []entry, id graph.ID, langs []string) []entry {
	add := func(label string, k kind) {
		label = strings.TrimSpace(text.Normalise(label).Text)
		if len(label) > maxLabelBytes || !strings.ContainsFunc(label, unicode.IsLetter) {
			return
		}
		entries = append(entries, entry{x.key(label), label, id, k, false})
		if term, _ := x.bare(label); term != label && strings.ContainsFunc(term, unicode.IsLetter) {
			entries = append(entries, entry{x.key(term), label, id, k, true})
		}
	}
	for _, lang := range langs {
		add(x.ontology.LabelIn(id, lang), preferred)
	}
	details := x.ontology.Details(id)
	for k, labels := range [...][]graph.Text{alternative: details.AltLabels, hidden: details.HiddenLabels} {
		for _, label := range labels {
			if x.speaks(label.Lang) {
				add(label.Value, kind(k))
			}
		}
	}
	return entries
}

// mostInCapitals reports whether most of the labels that are too long for acronyms are in capitals.
func mostInCapitals(entries []entry) bool {
	const shortest = 8 // bytes
	balance := 0
	for i := range entries {
		switch label := entries[i].label; {
		case len(label) < shortest || strings.ContainsFunc(label, isWide):
		case hasSmall(label):
			balance--
		default:
			balance++
		}
	}
	return balance > 0
}

// Len gives the number of ways to write a concept that the index has.
func (x *Index) Len() int { return len(x.entries) }

// A cursor is the entries whose keys begin with what has been read so far.
type cursor struct {
	entries []entry
	read    int // bytes
}

func (x *Index) start() cursor { return cursor{entries: x.entries} }

// next keeps the entries whose keys go on with a piece.
func (c cursor) next(piece string) cursor {
	rest := c.entries[sort.Search(len(c.entries), func(i int) bool { return c.entries[i].key[c.read:] >= piece }):]
	goesOn := func(i int) bool { return strings.HasPrefix(rest[i].key[c.read:], piece) }
	if len(rest) == 0 || !goesOn(0) {
		return cursor{}
	}
	return cursor{rest[:sort.Search(len(rest), func(i int) bool { return !goesOn(i) })], c.read + len(piece)}
}

// maxSharers bounds the entries that are weighed for one mention.
const maxSharers = 256

// whole gives the entries whose keys have been read to the end.
func (c cursor) whole() []entry {
	n := 0
	for n < min(len(c.entries), maxSharers) && len(c.entries[n].key) == c.read {
		n++
	}
	return c.entries[:n]
}

// Lookup implements [text.Vocabulary]. A label does not say what part of speech it is.
func (x *Index) Lookup(spelling string) text.POSSet {
	if len(x.start().next(x.key(spelling)).whole()) == 0 {
		return 0
	}
	return text.AllContent
}

// Extends implements [text.Vocabulary]. The analyser joins no tokens, since [Index.Read] does.
func (*Index) Extends(string) bool { return false }
