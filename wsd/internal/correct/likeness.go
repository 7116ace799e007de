package correct

import (
	"math"
	"slices"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// A context is what is compared of two uses of a word.
type context struct {
	phrase vectors.Packed
	arcs   []passage.Key // each a slot with its lemma
	// words are the nearest content words of the sentence, as a vector of length 1.
	// The n-th from the word weighs 1/n, and one that an arc links to it as much as the first.
	words []weightedLemma
}

type weightedLemma struct {
	lemma  passage.Key
	weight float32
}

// reach is how many content words either side are compared. A further one would weigh next to nothing.
const reach = 8

func (doc *document) contextOf(at passage.Place) (c context) {
	if at == passage.Nowhere {
		return c
	}
	p, links := doc.passage, doc.passage.AppendLinks(nil, at)
	var around space.Surroundings
	doc.model.Space.Around(&around, p, at, links)
	c.phrase.Set(&around.Phrase)
	arcs := slices.DeleteFunc(links, func(l passage.Link) bool { return !l.Slot.Syntactic() })
	for _, l := range arcs {
		c.arcs = append(c.arcs, passage.Key(l.Slot).With(p.Tokens[l.To].Lemma))
	}
	for _, side := range [...]struct{ from, step int32 }{{at.First, -1}, {at.Last, 1}} {
		for i, n := side.from+side.step, float32(1); p.InSentence(at, i) && n <= reach; i += side.step {
			if t := &p.Tokens[i]; t.Content {
				linked := slices.ContainsFunc(arcs, func(l passage.Link) bool { return l.To == i })
				c.words, n = append(c.words, weightedLemma{t.Lemma, max(1/n, f32.Indicator(linked))}), n+1
			}
		}
	}
	length := f32.Sqrt(c.sharedWords(&c))
	for i := range c.words {
		c.words[i].weight /= length
	}
	return c
}

// sharedWords is the inner product of two contexts' words.
func (c *context) sharedWords(other *context) (sum float32) {
	for _, a := range c.words {
		for _, b := range other.words {
			if a.lemma == b.lemma {
				sum += a.weight * b.weight
			}
		}
	}
	return sum
}

// The log odds that a correction holds in another context. They were fitted, by the
// likelihood of the right answers, to all pairs of uses of one word in the development
// sets of running text.
const (
	unrelated       = -3.2 // in contexts that have nothing in common
	perPhraseCosine = 3.4
	perSharedWords  = 3.7
	forSharedArc    = 1.3
	// mostWeight keeps any other sentence below the corrected one. Even the likest pairs sometimes differ.
	mostWeight = 0.95
)

// headStarts are added for the corrections that are matched by their very letters. A name is
// nearly always one again. What is no word is often an auxiliary, which elsewhere is a verb.
var headStarts = map[lexicon.TagKind]float32{lexicon.Name: 2.6, lexicon.Grammar: 1}

// weightIn gives the probability that a correction holds in a context, whatever the model says there.
func (c *correction) weightIn(other *context) float32 {
	sharedArc := slices.ContainsFunc(c.context.arcs, func(arc passage.Key) bool { return slices.Contains(other.arcs, arc) })
	logOdds := unrelated + perPhraseCosine*c.context.phrase.Cosine(&other.phrase) + perSharedWords*c.context.sharedWords(other) +
		forSharedArc*f32.Indicator(sharedArc) + headStarts[c.Kind]
	return min(float32(1/(1+math.Exp(-float64(logOdds)))), mostWeight)
}
