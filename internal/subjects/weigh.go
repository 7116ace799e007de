package subjects

import (
	"cmp"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	// repetition is the power of the number of mentions. It is under 1, since a word that has come once tends to come again.
	repetition = 0.85
	// kinship is the most that a concept gains, as a share of its weight, from mentions of its
	// parents, children and siblings. They show that it is of the topic, and no passing remark.
	kinship = 0.5
	// opening is what the first mention gains, since a document tends to begin with its topic. The gain is half that after openingMentions.
	opening         = 0.5
	openingMentions = 4
	// toParent and toRelated are the shares of a concept's weight that an implied concept gets from it.
	toParent, toRelated = 0.5, 0.25
)

// A topic is a concept with its mentions.
type topic struct {
	concept   graph.ID
	mentions  []wsd.Mention
	impliedBy []graph.ID
	weight    float64
}

// weigh gives the mentioned concepts, the weightiest first. Their weights add up to 1.
func weigh(o *graph.Ontology, mentions []wsd.Mention, withImplied bool) []*topic {
	topics := gather(mentions)
	families := map[graph.ID]float64{} // the weight of each concept and its children
	for _, t := range topics {
		families[t.concept] += t.weight
		for _, parent := range o.Parents(t.concept) {
			families[parent] += t.weight
		}
	}
	for _, t := range topics {
		kin := families[t.concept] - t.weight
		for _, parent := range o.Parents(t.concept) {
			kin += families[parent] - t.weight
		}
		t.weight *= 1 + kinship*kin/(kin+t.weight)
	}
	if withImplied {
		topics = append(topics, implied(o, topics)...)
	}
	var total float64
	for _, t := range topics {
		total += t.weight
	}
	for _, t := range topics {
		t.weight /= total
	}
	slices.SortStableFunc(topics, func(a, b *topic) int { return cmp.Compare(b.weight, a.weight) })
	return topics
}

// gather gives each concept its own mentions and their weight, in the order in which they first come.
func gather(mentions []wsd.Mention) (topics []*topic) {
	byConcept := map[graph.ID]*topic{}
	for i, m := range mentions {
		t := byConcept[m.Concept]
		switch {
		case m.Weight == 0:
			continue
		case t == nil:
			t = &topic{concept: m.Concept}
			topics, byConcept[m.Concept] = append(topics, t), t
		case t.mentions[len(t.mentions)-1].End > m.Start: // the same words, scattered in another way
			continue
		}
		t.mentions = append(t.mentions, m)
		t.weight += m.Weight * (1 + opening/(1+float64(i)/openingMentions))
	}
	for _, t := range topics {
		t.weight *= math.Pow(float64(len(t.mentions)), repetition-1)
	}
	return topics
}

// implied gives the concepts that are not mentioned, but are parents of some that are, or related to them.
func implied(o *graph.Ontology, mentioned []*topic) (topics []*topic) {
	byConcept := map[graph.ID]*topic{}
	for _, t := range mentioned {
		byConcept[t.concept] = t
	}
	imply := func(from *topic, id graph.ID, share float64) {
		t := byConcept[id]
		if o.Deprecated(id) || t != nil && (t.mentions != nil || t.impliedBy[len(t.impliedBy)-1] == from.concept) {
			return
		}
		if t == nil {
			t = &topic{concept: id}
			topics, byConcept[id] = append(topics, t), t
		}
		t.impliedBy, t.weight = append(t.impliedBy, from.concept), t.weight+share*from.weight
	}
	for _, from := range mentioned {
		for _, parent := range o.Parents(from.concept) {
			imply(from, parent, toParent)
		}
		for _, e := range o.Out(from.concept) {
			if e.Type == graph.Related {
				imply(from, e.To, toRelated)
			}
		}
	}
	return topics
}
