package kang

import (
	"fmt"
	"sync"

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
// relate a sense's concept to those around it, and what the dictionary knows is extended,
// to concepts that are like those that the sense was seen with, and from the other senses of its concept.
type Inference struct {
	*Paths
	fillers       *fillers.Table
	cooccurrences *Cooccurrences
	windows       func() *windowTotals
}

// NewInference gives the stage for some tables, which must not change once it has judged.
func NewInference(p *Paths, r *classify.Resources, seen *fillers.Table, co *Cooccurrences) Inference {
	return Inference{p, seen, co, sync.OnceValue(func() *windowTotals { return sumWindows(r, co) })}
}

// The weights of the stage's terms in a sense's log odds, as fitted on the Korean development sets.
// Paths have a little more than fits, at no cost there, since a lexicon with few examples has little else.
const (
	pathWeight    = 0.06 // of each unit of a path's cost
	fillerWeight  = 0.42 // of the log lift of a slot's concept
	slotWeight    = 0.45 // of a slot that the sense was seen to have
	windowWeight  = 0.8  // of the log lift of a concept in the window, by the sense's own uses
	conceptWeight = 0.37 // of the same, by the uses of all senses of its concept
	topicWeight   = 0.7  // of a concept in the window that is the sense's own
	priorWeight   = 0.5  // of the log of the sense's tagged uses
)

// A lift is smoothed as if so many more concepts had been seen, each as often as usual.
const fillerSmoothing, windowSmoothing, conceptSmoothing = 20, 50, 300

// logLift gives the smoothed log of how much more than usual a concept was seen.
// lifts is its count over its usual share, and seen is the count of all concepts.
func logLift(lifts, seen, smoothing float32) float32 {
	return f32.Log((lifts + smoothing) / (seen + smoothing))
}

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
			for _, f := range inf.fillers.In(in.Candidates[i].Sense, l.Slot) {
				if f.Concept != dict.None {
					seen, lift = seen+1, lift+find(alike, in.Dict.Node(f.Concept)).lift
				}
			}
			gain := fillerWeight*logLift(lift, seen, fillerSmoothing) + slotWeight*f32.Indicator(seen > 0 && l.Slot.Syntactic())
			if v.Scores[i] += gain; in.Explain && lift > seen {
				text := fmt.Sprintf("with %s, this sense was seen with concepts like %s", in.DescribeLink(l), in.ConceptName(id))
				v.Note(i, classify.Evidence{Text: text, Score: gain, Concepts: []graph.ID{id}})
			}
		}
	}
}

// scoreWindow asks the same of each concept in the window, and whether it is like the sense's own.
// A concept counts by the inverse square root of its distance.
func (inf Inference) scoreWindow(in *classify.Instance, v *classify.Verdict) {
	totals := inf.windows()
	var counts []float32
	for _, f := range in.WindowConcepts() {
		id, alike := inf.standIns(in, f.Concept)
		counts = seq.Zeroed(counts, len(in.Candidates))
		var usual float32
		for _, s := range alike {
			if concept := in.Dict.Codes.Find(string(inf.Ontology.Code(s.concept))); concept != dict.None {
				usual += s.weight * totals.usual(concept)
				inf.cooccurrences.each(in, []classify.Feature{classify.WindowConcept(concept)}, func(_ classify.Feature, i int, count, _ float32) {
					counts[i] += count * s.weight
				})
			}
		}
		usual = max(usual, totals.usual(f.Concept)) // a merged concept is not among its own stand-ins
		nearness := 1 / f32.Sqrt(float32(in.Distance(f)))
		for i, c := range in.Candidates {
			gain := windowWeight * logLift(counts[i]/usual, totals.seenWith(in, c), windowSmoothing)
			if own := in.Dict.Concepts.At(c.Sense); len(in.Dict.Lineage(own...)) > 0 {
				shared := &totals.byConcept[own[0]]
				gain += conceptWeight*logLift(shared.of[f.Concept]/totals.usual(f.Concept), shared.total, conceptSmoothing) +
					topicWeight*find(alike, in.Dict.Node(own[0])).weight
			}
			if v.Scores[i] += nearness * gain; in.Explain && gain > 0 {
				text := in.Describe(f) + " is like this sense's concept, or like those seen near it or near other senses of that concept"
				v.Note(i, classify.Evidence{Text: text, Score: nearness * gain, Concepts: []graph.ID{id}})
			}
		}
	}
}
