package auto

import (
	"github.com/imichi-dev/imichi/internal/prefetch"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// fillerSignals are Shirai's example method with word vectors in place of the
// hierarchy, over all of a sense's uses.
var fillerSignals = []signal{
	{
		name: "fillers", usual: 0.5,
		wording: "the words linked to it are more like those seen with this sense than with the runner-up",
		measure: func(m *measurer, c candidate) float32 { return m.fillerSimilarity(c.Sense, true) },
	},
	{
		name: "neighbours", usual: 0.3,
		wording: "the words beside it are more like those seen with this sense than with the runner-up",
		measure: func(m *measurer, c candidate) float32 { return m.fillerSimilarity(c.Sense, false) },
	},
}

// fillerSimilarity sums over the word's arcs, or else over its neighbours.
func (m *measurer) fillerSimilarity(s dict.SenseNo, arcs bool) (sum float32) {
	for _, l := range m.Links {
		if l.Slot.Syntactic() == arcs {
			sum += m.nearestFiller(l, s)
		}
	}
	return sum
}

// nearestFiller is the greatest cosine between the word that a link leads to and
// the fillers of that slot.
func (m *measurer) nearestFiller(l passage.Link, s dict.SenseNo) (best float32) {
	const compared = 10 // a cosine is slow, so the rarer fillers count only if they are the very word
	terms, own := m.Space.Vectors, m.Linked(l).Term
	if own == dict.None {
		return 0
	}
	seen := m.Fillers.In(s, l.Slot)
	for _, f := range seen[:min(len(seen), compared)] {
		if f.Term != dict.None {
			prefetch.All(terms[f.Term : f.Term+1])
		}
	}
	for i, f := range seen {
		if f.Term == own {
			return 1
		}
		if f.Term != dict.None && i < compared {
			best = max(best, terms[own].Cosine(&terms[f.Term]))
		}
	}
	return best
}
