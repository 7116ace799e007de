// Package space holds the word vectors that are learned from a lexicon's own
// text, and sums them up into vectors of passages and contexts.
package space

import (
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// A Space has a vector for each term.
type Space struct {
	Terms   passage.Terms
	Weights []float32 // inverse frequencies
	Vectors []vectors.Packed
}

// add adds a term's vector to v; rarer terms count for more.
func (s *Space) add(v *vectors.Vector, term passage.TermNo, weight float32) {
	if term != dict.None {
		v.AddPacked(weight*s.Weights[term], &s.Vectors[term])
	}
}

// Sum gives the direction of a whole passage.
func (s *Space) Sum(p *passage.Passage) (v vectors.Vector) {
	for _, t := range p.Tokens {
		s.add(&v, t.Term, 1)
	}
	v.Normalise()
	return v
}

// Surroundings are two vectors of a word's context, each of length 1 or 0.
type Surroundings struct {
	Topic  vectors.Vector // all words alike
	Phrase vectors.Vector // near and linked words count most
}

// Add adds other surroundings, weighted.
func (s *Surroundings) Add(weight float32, other *Surroundings) {
	s.Topic.Add(weight, &other.Topic)
	s.Phrase.Add(weight, &other.Phrase)
}

// Reach is how many tokens either side make a word's surroundings: a long
// sentence, or a short one with its neighbours.
const Reach = 40

// These were chosen on the development sets.
const (
	// The n-th content word from a word weighs 1 / (1 + (n-1)·distanceStep) in its phrase.
	distanceStep = 0.7
	// linkWeight is what a word weighs more in the phrase if an arc links the two.
	linkWeight = 0.5
	// otherSentenceWeight is what a word of another sentence weighs in the topic.
	otherSentenceWeight = 0.5
)

// Around sums up the context of the word at a place, whose links are given.
func (s *Space) Around(sum *Surroundings, p *passage.Passage, at passage.Place, links []passage.Link) {
	if at == passage.Nowhere {
		sum.Topic = s.Sum(p)
		sum.Phrase = sum.Topic
		return
	}
	*sum = Surroundings{}
	own := &p.Tokens[at.First]
	for _, side := range [...]struct{ from, step int32 }{{at.First, -1}, {at.Last, 1}} {
		distance := float32(1)
		for n := int32(1); n <= Reach; n++ {
			i := side.from + side.step*n
			if i < 0 || int(i) >= len(p.Tokens) {
				break
			}
			t := &p.Tokens[i]
			if t.Term == dict.None || t.Lemma == own.Lemma {
				continue
			}
			if t.Sentence != own.Sentence {
				s.add(&sum.Topic, t.Term, otherSentenceWeight)
				continue
			}
			s.add(&sum.Topic, t.Term, 1)
			s.add(&sum.Phrase, t.Term, 1/distance)
			distance += distanceStep
		}
	}
	for _, l := range links {
		if l.Slot.Syntactic() {
			s.add(&sum.Phrase, p.Tokens[l.To].Term, linkWeight)
		}
	}
	sum.Topic.Normalise()
	if !sum.Phrase.Normalise() {
		sum.Phrase = sum.Topic
	}
}
