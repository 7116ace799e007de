package main

import (
	"cmp"
	"container/heap"
	"maps"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/lexicon"
)

const (
	// randomShare of the spans are drawn at random, for priors and calibration.
	randomShare = 0.45
	// Each of the commonWords commonest ambiguous words should be seen enoughUses times.
	commonWords, enoughUses = 2000, 5
	// sentenceCost is what reading a sentence costs besides its words, in words.
	// Without it, one-word fragments would be chosen first.
	sentenceCost = 4
)

// A candidate is a sentence that may be picked.
type candidate struct {
	*draft
	doubts map[string]float64 // by ambiguous headword: how likely the tagger is to be wrong about it here
	genre  int
	gain   float64 // when last computed
	place  float64 // in its genre and part, from 0 to 1
}

// A chooser picks sentences so that common and doubtful words are seen.
type chooser struct {
	frequency map[string]float64 // expected uses in a random sample as large as the order
	common    map[string]bool
	seen      map[string]int // in the sentences labelled or picked so far
}

// newChooser counts words in each genre's pool, weighted by the spans wanted of it.
func newChooser(pools [][]*candidate, wanted []float64) *chooser {
	c := &chooser{map[string]float64{}, map[string]bool{}, map[string]int{}}
	for genre, pool := range pools {
		spans := 0
		for _, s := range pool {
			spans += s.spans()
		}
		for _, s := range pool {
			for head := range s.doubts {
				c.frequency[head] += wanted[genre] / float64(spans)
			}
		}
	}
	heads := slices.SortedFunc(maps.Keys(c.frequency), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.frequency[b], c.frequency[a]), cmp.Compare(a, b))
	})
	for _, head := range heads[:min(len(heads), commonWords)] {
		c.common[head] = true
	}
	return c
}

func (c *chooser) see(s *candidate) {
	for head := range s.doubts {
		c.seen[head]++
	}
}

// gain is what labelling a sentence is worth, for each word that it costs. A use
// is worth more the commoner and the more doubtful its word, and the less often
// that has been seen; a common word that is still short of uses adds up to 2.
func (c *chooser) gain(s *candidate) (sum float64) {
	for _, head := range slices.Sorted(maps.Keys(s.doubts)) {
		seen := float64(c.seen[head])
		sum += s.doubts[head] * math.Sqrt(c.frequency[head]) / (1 + seen)
		if c.common[head] && seen < enoughUses {
			sum += 2 - seen/enoughUses
		}
	}
	return sum / float64(s.spans()+sentenceCost)
}

// pick takes the wanted spans of each genre: first from the front of its pool,
// which is in random order, and then greedily by gain. In the result, every
// prefix has the same mix of genres and parts.
func (c *chooser) pick(pools [][]*candidate, wanted []float64) []*candidate {
	var picked []*candidate
	var rest byGain
	for genre, pool := range pools {
		spans, quota := 0.0, wanted[genre]*randomShare
		for _, s := range pool {
			if s.genre, s.gain = genre, math.Inf(1); spans >= quota {
				rest = append(rest, s)
				continue
			}
			s.place, spans = spans/quota, spans+float64(s.spans())
			picked = append(picked, s)
			c.see(s)
		}
	}
	// Gains only fall, so a sentence whose stored gain is still right is the best.
	for spans := make([]float64, len(pools)); len(rest) > 0; {
		s := rest[0]
		quota := wanted[s.genre] * (1 - randomShare)
		if gain := c.gain(s); spans[s.genre] < quota && gain < s.gain {
			s.gain = gain
			heap.Fix(&rest, 0)
			continue
		}
		if heap.Pop(&rest); spans[s.genre] < quota {
			s.Sample, s.place = lexicon.Chosen, spans[s.genre]/quota
			spans[s.genre] += float64(s.spans())
			picked = append(picked, s)
			c.see(s)
		}
	}
	slices.SortStableFunc(picked, func(a, b *candidate) int { return cmp.Compare(a.place, b.place) })
	return picked
}

// coverage counts the common words that have been seen at least so many times.
func (c *chooser) coverage(uses int) (words int) {
	for head := range c.common {
		if c.seen[head] >= uses {
			words++
		}
	}
	return words
}

// byGain is a heap with the highest gain on top.
type byGain []*candidate

func (h byGain) Len() int           { return len(h) }
func (h byGain) Less(i, j int) bool { return h[i].gain > h[j].gain }
func (h byGain) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byGain) Push(s any)        { *h = append(*h, s.(*candidate)) }

func (h *byGain) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
