package auto

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// Each kind of evidence keeps its table and its signals in a file of its own, and is listed here.

// Evidence is the tables that are learned from examples and from tagged text
// other than running text.
type Evidence struct {
	Weights  featureWeights
	Profiles profiles
}

// LearnEvidence fills the tables from a training set.
func LearnEvidence(set *classify.TrainingSet, definitions *Definitions) Evidence {
	return Evidence{Weights: learnWeights(set, backgroundSchedule), Profiles: learnProfiles(set, definitions)}
}

// Extended gives the tables with nothing known of the senses and concepts that d has gained.
func (e Evidence) Extended(d *dict.Table) Evidence {
	p := &e.Profiles
	p.Senses, p.Exemplars = flat.Extended(p.Senses, len(d.Senses)), p.Exemplars.With(len(d.Senses), nil)
	p.Concepts = flat.Extended(p.Concepts, d.Codes.Len())
	return e
}

// RunningEvidence is the tables that are learned from running text. There is far
// less of it, and it is far more like the text to be answered, so it is kept apart
// for the rankers to weigh.
type RunningEvidence struct {
	Weights  featureWeights
	Profiles runningProfiles
}

// LearnRunningEvidence fills the tables from a training set.
func LearnRunningEvidence(set *classify.TrainingSet, definitions *Definitions) RunningEvidence {
	return RunningEvidence{Weights: learnWeights(set, runningSchedule), Profiles: learnRunningProfiles(set, definitions)}
}

// Extended gives the tables with nothing known of the senses that d has gained.
func (e RunningEvidence) Extended(d *dict.Table) RunningEvidence {
	p := &e.Profiles
	p.Means, p.Exemplars = p.Means.With(len(d.Senses), nil), p.Exemplars.With(len(d.Senses), nil)
	return e
}

// signals lists all the signals, the quick ones first. Stored rankers have their
// weights in this order, so a change here is a change of the models' format.
var signals, quickSignals = quickFirst(slices.Concat(
	priorSignals, markSignals, spellingSignals, weightSignals, profileSignals, runningProfileSignals, fillerSignals, paperSignals, gateSignals,
))

func quickFirst(all []signal) (ordered []signal, quick int) {
	ordered = slices.DeleteFunc(slices.Clone(all), func(s signal) bool { return !s.quick })
	return append(ordered, slices.DeleteFunc(all, func(s signal) bool { return s.quick })...), len(ordered)
}

// SignalNames lists the signals.
func SignalNames() []string { return lists.Map(signals, func(s signal) string { return s.name }) }

// CommonnessSignals lists those that count a sense's uses or give its place in the lexicon.
func CommonnessSignals() []string {
	return lists.Map(priorSignals, func(s signal) string { return s.name })
}
