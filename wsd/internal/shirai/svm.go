package shirai

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/svm"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// fewestUses is how often training must have seen a word for its SVM to answer:
// the paper asks for more than ten times.
const fewestUses = 11

// SVMs is the classifier of section 2.3: one machine for each inventory of senses.
type SVMs struct {
	Ints   flat.Lists[usage.InventoryNo, int32]
	Floats flat.Lists[usage.InventoryNo, float32]
}

// LearnSVMs trains the machines.
func LearnSVMs(set *classify.TrainingSet) (s SVMs) {
	for _, machine := range classify.ByInventory(set, func(uses iter.Seq2[*classify.Context, int32]) *svm.Model {
		var rows [][]int32
		var classes []int32
		for c, class := range uses {
			rows, classes = append(rows, appendFeatures(nil, c)), append(classes, class)
		}
		if len(rows) < fewestUses {
			return &svm.Model{}
		}
		return svm.Train(rows, classes, svm.Options{})
	}) {
		s.Ints.Add(machine.Ints)
		s.Floats.Add(machine.Floats)
	}
	return s
}

// featureGroups gives the paper's features: the forms and parts of speech of the
// tokens around the word, the words in its slots, and the content words in the window.
func featureGroups(c *classify.Context) [][]classify.Feature {
	return [][]classify.Feature{c.Features.Surface, c.Features.Frame, c.Features.Words}
}

// appendFeatures appends their keys, sorted and distinct.
func appendFeatures(keys []int32, c *classify.Context) []int32 {
	for _, group := range featureGroups(c) {
		for _, f := range group {
			keys = append(keys, int32(f.Key))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

type svmScratch struct {
	features   []int32
	prediction svm.Prediction
}

var svmScratches = sync.Pool{New: func() any { return new(svmScratch) }}

const (
	// unseenScore is that of a sense which training never saw: below any other.
	unseenScore = -1
	// marginWeight scales the mean decision value, from -1 to 1, to span less than
	// one win, so that it only parts senses with as many wins.
	marginWeight = 0.49
)

// Judge scores a sense by the share of its rivals among the candidates that it beats.
func (s *SVMs) Judge(in *classify.Instance, v *classify.Verdict) bool {
	inventory := in.Inventory()
	if inventory == dict.None || in.Counts.Seen(in.Words[0]) < fewestUses {
		return false
	}
	machine, scratch := svm.Model{Ints: s.Ints.At(inventory), Floats: s.Floats.At(inventory)}, svmScratches.Get().(*svmScratch)
	defer svmScratches.Put(scratch)
	scratch.features = appendFeatures(scratch.features[:0], in.Context)
	machine.Predict(scratch.features, &scratch.prediction)
	candidates := lists.Map(machine.Classes(), in.InClass) // by the machine's own numbers
	for i := range v.Scores {
		v.Scores[i] = unseenScore
	}
	for a, i := range candidates {
		if i == dict.None {
			continue
		}
		var rivals, wins, margin float32
		for b, j := range candidates {
			if j != dict.None && j != i {
				decision := scratch.prediction.Decision(a, b)
				rivals, wins, margin = rivals+1, wins+f32.Indicator(decision > 0), margin+min(max(decision, -1), 1)
			}
		}
		v.Scores[i] = 1
		if rivals > 0 {
			v.Scores[i] = (wins + marginWeight*margin/rivals) / rivals
		}
	}
	best := seq.Highest(v.Scores)
	if in.Explain && v.Scores[best] > unseenScore {
		v.Evidence[best] = svmEvidence(in, &machine, slices.Index(candidates, best), slices.Index(candidates, seq.HighestExcept(v.Scores, best)))
	}
	return v.Scores[best] > unseenScore
}

// svmEvidence gives the features that weigh for the winner against the runner-up.
func svmEvidence(in *classify.Instance, machine *svm.Model, winner, rival int) (evidence []classify.Evidence) {
	if rival == dict.None {
		return []classify.Evidence{{Text: "training saw the word in no other of these senses"}}
	}
	for _, f := range slices.Concat(featureGroups(in.Context)...) {
		if weight := machine.Weight(int32(f.Key), winner, rival); weight > 0 {
			evidence = append(evidence, classify.Evidence{Text: fmt.Sprintf("%s weighs %.2f against the runner-up", in.Describe(f), weight), Score: weight})
		}
	}
	if len(evidence) == 0 {
		return []classify.Evidence{{Text: "no feature weighs for it, so the machine's bias decided"}}
	}
	return evidence
}
