package coding

import (
	"container/heap"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A filing puts a synset under a concept.
type filing struct {
	synset   *wordnet.Synset
	concept  graph.ID
	distance float64 // from the anchor
	by       method
}

type filings map[*wordnet.Synset]filing

// knownDistance is how far from an anchor a synset counts as, if only known
// words file it: nearer than any hypernym, but behind an anchor of its own.
const knownDistance = 0.5

// fileSynsets spreads the concept of each anchored or reviewed synset through
// WordNet, by Dijkstra's method from all of them at once.
func (g Guide) fileSynsets(db *wordnet.Database, reviewed verdicts) filings {
	queue, conceptless := g.startingPoints(db, reviewed)
	heap.Init(&queue)
	heirs, filed := heirs(db), make(filings, len(db.Synsets))
	for len(queue) > 0 {
		f := heap.Pop(&queue).(filing)
		if _, done := filed[f.synset]; done {
			continue
		}
		filed[f.synset] = f
		for _, h := range heirs[f.synset] {
			if _, done := filed[h.synset]; !done {
				h.concept, h.distance = f.concept, f.distance+h.distance
				heap.Push(&queue, h)
			}
		}
	}
	// These go last, so that their hyponyms still inherit through them.
	for _, s := range conceptless {
		delete(filed, s)
	}
	return filed
}

// startingPoints gives the synsets whose concepts are given, and those that were
// reviewed to have none.
func (g Guide) startingPoints(db *wordnet.Database, reviewed verdicts) (queue frontier, conceptless []*wordnet.Synset) {
	settled := map[*wordnet.Synset]bool{}
	addAnchors := func(anchors []source.Anchor) {
		for _, a := range anchors {
			s := db.Synset(wordnet.ID(a.Synset))
			if concept, ok := g.Ontology.Lookup(a.Concept); ok && s != nil && !settled[s] {
				queue = append(queue, filing{s, concept, 0, byAnchor})
			}
		}
	}
	addAnchors(g.UserAnchors)
	for _, f := range queue {
		settled[f.synset] = true
	}
	for _, s := range db.Synsets {
		switch verdict, ok := reviewed.of[lexicon.SenseID(s.ID)]; {
		case !ok || settled[s]:
		case len(verdict) == 0:
			conceptless = append(conceptless, s)
		default:
			queue, settled[s] = append(queue, filing{s, verdict[0].concept, 0, byReview}), true
		}
	}
	addAnchors(g.Anchors)
	return append(queue, g.knownSynsets(db)...), conceptless
}

// knownSynsets files the synsets that known English words pick out beyond
// doubt: a word's only synset, or the only one that two words of a concept share.
func (g Guide) knownSynsets(db *wordnet.Database) (found []filing) {
	type key struct {
		concept graph.ID
		pos     text.POS
	}
	earlier := map[key][][]*wordnet.Word{}
	for w := range g.knownWords("en") {
		senses, k := db.Senses(w.Spelling, w.POS), key{w.concept, w.POS}
		if len(senses) == 1 {
			found = append(found, filing{senses[0].Synset, w.concept, knownDistance, byKnownWord})
		}
		for _, others := range earlier[k] {
			shared := lists.Filter(senses, func(a *wordnet.Word) bool {
				return slices.ContainsFunc(others, func(b *wordnet.Word) bool { return a != b && a.Synset == b.Synset })
			})
			if len(shared) == 1 {
				found = append(found, filing{shared[0].Synset, w.concept, knownDistance, byKnownWord})
			}
		}
		earlier[k] = append(earlier[k], senses)
	}
	return found
}

// heirs lists the synsets that may inherit from each, with the length of that step.
func heirs(db *wordnet.Database) map[*wordnet.Synset][]filing {
	below := map[*wordnet.Synset]int{}
	var count func(*wordnet.Synset)
	count = func(s *wordnet.Synset) {
		for _, above := range s.Hypernyms {
			below[above]++
			count(above)
		}
	}
	for _, s := range db.Synsets {
		count(s)
	}
	heirs := make(map[*wordnet.Synset][]filing, len(db.Synsets))
	for _, s := range db.Synsets {
		for _, above := range s.Hypernyms {
			// The more a hypernym covers, the less it says: "change" of "redden".
			heirs[above] = append(heirs[above], filing{synset: s, distance: 0.6 + math.Log10(float64(below[above]))*0.7, by: byHypernym})
		}
		for _, p := range s.Pointers {
			if length, ok := pointerLength(s, p); ok {
				heirs[p.Target] = append(heirs[p.Target], filing{synset: s, distance: length, by: byPointer})
			}
		}
	}
	return heirs
}

// pointerLength says how far s is from the target of its pointer, if it may take
// that synset's concept at all. A noun or verb may not where that would change
// its kind, as from "eat" to "eater".
func pointerLength(s *wordnet.Synset, p wordnet.Pointer) (float64, bool) {
	length, ok := tables().pointers[pointerKind{s.POS, p.Symbol}]
	if concrete := tables().concrete; concrete[s.Lexname] || concrete[p.Target.Lexname] {
		return length + 2, ok && s.POS != text.Noun && s.POS != text.Verb
	}
	return length, ok
}

// A frontier is a heap of filings, the nearest first.
type frontier []filing

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(x any)   { *f = append(*f, x.(filing)) }

func (f frontier) Less(i, j int) bool {
	if f[i].distance != f[j].distance {
		return f[i].distance < f[j].distance
	}
	return f[i].concept < f[j].concept
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
