package equivalents

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A Lexicon is a model with the indexes that linking needs, each made when it
// is first used. It is safe for concurrent use.
type Lexicon struct {
	model    *wsd.Model
	ontology *graph.Ontology

	postings func() []posting          // sorted
	synonyms func() map[int][]string   // by a synset's first sense: the words of its senses
	listed   func() map[graph.ID][]int // by concept: the senses that have nothing else
	found    sync.Map                  // question or revision to []link: at most a few for each sense of the version
}

// A posting says that a sense has a key. Two keys with one hash only add a
// candidate, which scoring then drops.
type posting struct {
	key   uint32
	sense int32
}

// New readies a model for linking. It reads nothing yet.
func New(m *wsd.Model, o *graph.Ontology) *Lexicon {
	l := &Lexicon{model: m, ontology: o}
	l.postings, l.synonyms, l.listed = sync.OnceValue(l.indexKeys), sync.OnceValue(l.indexSynonyms), sync.OnceValue(l.indexListed)
	return l
}

// Pivot is the language that dictionaries translate into, and whose lexicon lends synsets.
const Pivot text.Lang = "en"

func (l *Lexicon) isEnglish() bool { return l.model.Lang == Pivot }

func hash(key string) uint32 { return uint32(xxhash.Sum64String(key)) }

func (l *Lexicon) indexKeys() (postings []posting) {
	for n := range l.model.Summaries() {
		for _, key := range l.outline(n).keys() {
			postings = append(postings, posting{hash(key), int32(n)})
		}
	}
	slices.SortFunc(postings, func(a, b posting) int { return cmp.Compare(a.key, b.key) })
	return slices.Clone(postings)
}

func (l *Lexicon) indexSynonyms() map[int][]string {
	synonyms := map[int][]string{}
	for n := range l.model.Summaries() {
		if s := l.model.Summary(n); s.FirstSynonym != n {
			if synonyms[s.FirstSynonym] == nil {
				synonyms[s.FirstSynonym] = []string{l.model.Summary(s.FirstSynonym).Lemma}
			}
			synonyms[s.FirstSynonym] = append(synonyms[s.FirstSynonym], s.Lemma)
		}
	}
	return synonyms
}

// indexListed finds the words of a list under concepts, whose gloss is just the concept's label.
func (l *Lexicon) indexListed() map[graph.ID][]int {
	listed := map[graph.ID][]int{}
	for n := range l.model.Summaries() {
		if s := l.model.Summary(n); len(s.Concepts) > 0 && s.Gloss == l.ontology.Label(s.Concepts[0], string(l.model.Lang)) {
			listed[s.Concepts[0]] = append(listed[s.Concepts[0]], n)
		}
	}
	return listed
}

// sharing gives the senses that have any of the keys, in dictionary order.
func (l *Lexicon) sharing(keys []string) (senses []int) {
	postings := l.postings()
	for _, key := range keys {
		wanted := hash(key)
		i, _ := slices.BinarySearchFunc(postings, wanted, func(p posting, key uint32) int { return cmp.Compare(p.key, key) })
		for ; i < len(postings) && postings[i].key == wanted; i++ {
			senses = append(senses, int(postings[i].sense))
		}
	}
	slices.Sort(senses)
	return slices.Compact(senses)
}

// listedUnder gives the senses of a part of speech that are known only by their concept.
func (l *Lexicon) listedUnder(concept graph.ID, pos text.POS) []int {
	return slices.DeleteFunc(slices.Clone(l.listed()[concept]), func(n int) bool { return !l.model.Summary(n).POS.Has(pos) })
}
