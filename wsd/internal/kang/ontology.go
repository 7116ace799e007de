package kang

import (
	"fmt"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/fillers"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Inference is the last stage. It gives the ontology both of the paper's roles: paths
// relate a sense's concept to those around it, and what the dictionary knows of the sense
// is extended to concepts that are like those that it was seen with.
type Inference struct {
	*Paths
	Fillers       *fillers.Table
	Cooccurrences *Cooccurrences
}

// The weights of the stage's terms in a sense's log odds, as fitted on the Korean development sets.
const (
	pathWeight   = 0.1  // of each unit of a path's cost
	fillerWeight = 0.6  // of the log lift of a slot's concept
	slotWeight   = 0.65 // of a slot that the sense was seen to have
	windowWeight = 0.33 // of the log lift of a concept in the window
	topicWeight  = 0.85 // of a concept in the window that is the sense's own
	priorWeight  = 0.2  // of the log of the sense's tagged uses
)

// A lift is smoothed as if so many more concepts had been seen, each as often as usual.
const fillerSmoothing, windowSmoothing = 20, 100

// Judge gives each sense its probability. It has no answer unless the context tells two senses apart.
func (inf Inference) Judge(in *classify.Instance, v *classify.Verdict) bool {
	inf.scorePaths(in, v)
	inf.scoreFillers(in, v)
	inf.scoreWindow(in, v)
	if !v.Discriminates() {
		return false
	}
	for i, c := range in.Candidates {
		const unseen = 0.5 // Jeffreys' prior
		v.Scores[i] += priorWeight * f32.Log(c.Tagged+unseen)
	}
	if best := seq.Highest(v.Scores); in.Explain && len(v.Evidence[best]) == 0 {
		v.Note(best, classify.Evidence{Text: "no concept nearby speaks for this sense, but they speak more against the others"})
	}
	rank.Softmax(v.Scores)
	return true
}

func (inf Inference) scorePaths(in *classify.Instance, v *classify.Verdict) {
	for i, c := range in.Candidates {
		inf.each(in, c.Sense, func(l passage.Link, path dict.Match) {
			gain := pathWeight * (inf.farthest + path.Value)
			if v.Scores[i] += gain; in.Explain && path.A != dict.None {
				v.Note(i, classify.Evidence{
					Text:  fmt.Sprintf("with %s, the lightest path from %s to %s costs %.2f", in.DescribeLink(l), in.ConceptName(path.A), in.ConceptName(path.B), -path.Value),
					Score: gain, Concepts: []graph.ID{path.A, path.B}, Path: true,
				})
			}
		})
	}
}

// standIns gives the node of the first of some concepts, and those that count as it.
func (inf Inference) standIns(in *classify.Instance, concepts ...dict.ConceptNo) (graph.ID, []standIn) {
	if len(in.Dict.Lineage(concepts...)) == 0 {
		return dict.None, nil
	}
	id := in.Dict.Node(concepts[0])
	return id, inf.likeness().standIns(id)
}

// scoreFillers asks, for each slot, how much more than usual the sense had a like concept there.
func (inf Inference) scoreFillers(in *classify.Instance, v *classify.Verdict) {
	for _, l := range in.Links {
		id, alike := inf.standIns(in, in.LinkedConcepts(l)...)
		for i := 0; alike != nil && i < len(in.Candidates); i++ {
			var seen, lift float32
			for _, f := range inf.Fillers.In(in.Candidates[i].Sense, l.Slot) {
				if f.Concept != dict.None {
					seen, lift = seen+1, lift+find(alike, in.Dict.Node(f.Concept)).lift
				}
			}
			gain := fillerWeight*f32.Log((lift+fillerSmoothing)/(seen+fillerSmoothing)) + slotWeight*f32.Indicator(seen > 0 && l.Slot.Syntactic())
			if v.Scores[i] += gain; in.Explain && lift > seen {
				text := fmt.Sprintf("with %s, this sense was seen with concepts like %s", in.DescribeLink(l), in.ConceptName(id))
				v.Note(i, classify.Evidence{Text: text, Score: gain, Concepts: []graph.ID{id}})
			}
		}
	}
}

// scoreWindow asks the same of each concept in the window, and whether it is like the sense's own.
func (inf Inference) scoreWindow(in *classify.Instance, v *classify.Verdict) {
	const conceptsPerUse = 7 // in a window; about the mean, since the counts keep no total
	var lifts []float32
	for _, f := range in.WindowConcepts() {
		id, alike := inf.standIns(in, f.Concept)
		lifts = seq.Zeroed(lifts, len(in.Candidates))
		for _, s := range alike {
			if concept := in.Dict.Codes.Find(string(inf.Ontology.Code(s.concept))); concept != dict.None {
				inf.Cooccurrences.each(in, []classify.Feature{classify.WindowConcept(concept)}, func(_ classify.Feature, i int, count, _ float32) {
					lifts[i] += count * s.lift
				})
			}
		}
		for i, c := range in.Candidates {
			var topical float32
			for _, own := range in.Dict.Concepts.At(c.Sense) {
				topical = max(topical, find(alike, in.Dict.Node(own)).weight)
			}
			seen := conceptsPerUse * min(c.Uses(), classify.MaxUses)
			gain := windowWeight*f32.Log((lifts[i]+windowSmoothing)/(seen+windowSmoothing)) + topicWeight*topical
			if v.Scores[i] += gain; in.Explain && gain > 0 {
				v.Note(i, classify.Evidence{Text: in.Describe(f) + " is like this sense's concept, or those that it was seen with", Score: gain, Concepts: []graph.ID{id}})
			}
		}
	}
}
