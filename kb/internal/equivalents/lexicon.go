package equivalents

import (
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A Lexicon is a model with the indexes that linking needs, each made when it
// is first used. It is safe for concurrent use.
type Lexicon struct {
	model    *wsd.Model
	ontology *graph.Ontology

	postings func() []postings         // of the trained senses, and of those that edits added
	synonyms func() map[int][]int      // by a synset's first sense: its others
	listed   func() map[graph.ID][]int // by concept: the senses that have nothing else
	found    sync.Map                  // question or revision to []link: at most a few for each sense of the version
}

// New readies a model for linking, given the one that its edits were made to, and that one's index. It reads nothing yet.
func New(m, trained *wsd.Model, index *Index, o *graph.Ontology) *Lexicon {
	l := &Lexicon{model: m, ontology: o}
	l.postings = sync.OnceValue(func() []postings { return []postings{index.of(trained), l.post(trained.Summaries())} })
	l.synonyms, l.listed = sync.OnceValue(l.indexSynonyms), sync.OnceValue(l.indexListed)
	return l
}

// Pivot is the language that dictionaries translate into, and whose lexicon lends synsets.
const Pivot text.Lang = "en"

func (l *Lexicon) isEnglish() bool { return l.model.Lang == Pivot }

func (l *Lexicon) indexSynonyms() map[int][]int {
	synonyms := map[int][]int{}
	for n := range l.model.Summaries() {
		if first := l.model.FirstSynonym(n); first != n {
			synonyms[first] = append(synonyms[first], n)
		}
	}
	return synonyms
}

// synonymsOf gives the words of the synset that has a first sense, unless that is its only one.
func (l *Lexicon) synonymsOf(first int) []string {
	others := l.synonyms()[first]
	if others == nil {
		return nil
	}
	return lists.Map(append([]int{first}, others...), func(n int) string { return l.model.Summary(n).Lemma })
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
	for _, p := range l.postings() {
		for _, key := range keys {
			senses = p.appendSenses(senses, key)
		}
	}
	slices.Sort(senses)
	return slices.Compact(senses)
}

// listedUnder gives the senses of a part of speech that are known only by their concept.
func (l *Lexicon) listedUnder(concept graph.ID, pos text.POS) []int {
	return slices.DeleteFunc(slices.Clone(l.listed()[concept]), func(n int) bool { return !l.model.Summary(n).POS.Has(pos) })
}
