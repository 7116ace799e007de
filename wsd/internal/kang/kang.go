// Package kang has the classifiers of Sin-Jae Kang, "Corpus-based Ontology
// Learning for Word Sense Disambiguation", section 4: verbs' valency, local
// syntactic patterns, unordered co-occurring words and the ontology, and the
// cascade of figure 4 that asks them in turn.
package kang

import (
	"math"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// stages is the cascade. The baseline follows it.
var stages = [...]classify.Classifier{classify.Valency, classify.Pattern, classify.Cooccurrence, classify.Ontology}

// A Cascade has the threshold of each of its stages.
type Cascade []float32

// Cascades are the two that the paper compares.
type Cascades struct {
	Lexical Cascade // its LEX, which lacks the last stage
	Whole   Cascade // its ONTO
}

// Decide gives the verdict of the first stage that reaches its threshold, or else the baseline's.
func (c Cascade) Decide(in *classify.Instance) *classify.Verdict {
	for stage := range c {
		if v := c.stage(in, stage); v != nil {
			return v
		}
	}
	return in.Verdict(classify.Baseline)
}

// Valency gives the first stage's verdict alone, or nil. Where the search has
// silenced that stage, it still answers if a restriction is met in full.
func (c Cascades) Valency(in *classify.Instance) *classify.Verdict {
	return Cascade{min(c.Lexical[0], 1)}.stage(in, 0)
}

// stage gives one stage's verdict if it reaches its threshold, or else nil.
func (c Cascade) stage(in *classify.Instance, stage int) *classify.Verdict {
	if v := in.Verdict(stages[stage]); v.Answered && Strength(v) >= c[stage] {
		return v
	}
	return nil
}

// Strength is what a stage's threshold is compared with: for valency the best
// score, which is Vsim, and for the others its lead over the next lower.
func Strength(v *classify.Verdict) float32 {
	best := v.Scores[v.Best]
	if v.By == classify.Valency {
		return best
	}
	var lead float32
	for _, s := range v.Scores {
		if s < best && (lead == 0 || best-s < lead) {
			lead = best - s
		}
	}
	return lead
}

// Tune finds each cascade's thresholds.
func Tune(trials []classify.Trial) Cascades {
	// A lexicon with few trials keeps these: a restriction must be met within a
	// division, and the ontology, having no stage to defer to, always answers.
	usual := Cascade{0.6, 0.2, 0.2, 0}
	return Cascades{tune(slices.Clone(usual[:len(stages)-1]), trials), tune(usual, trials)}
}

// tune is coordinate ascent: it sets one threshold at a time, to the percentile
// of its stage's strengths that makes most trials right, or above them all. It
// begins with the last stage, since a stage is worth asking only where it beats those after it.
func tune(c Cascade, trials []classify.Trial) Cascade {
	const (
		rounds, percentiles = 3, 25 // bound the search, which passes over all trials at each step
		fewestTrials        = 100   // fewer would fit their noise
	)
	if len(trials) < fewestTrials {
		return c
	}
	best := c.countRight(trials)
	for turn := range rounds * len(c) {
		stage := len(c) - 1 - turn%len(c)
		var strengths []float32
		for i := range trials {
			if outcome := trials[i].Outcomes[stages[stage]]; outcome.Answered {
				strengths = append(strengths, outcome.Strength)
			}
		}
		slices.Sort(strengths)
		for _, threshold := range append(seq.Sample(strengths, percentiles), math.MaxFloat32) {
			tried := slices.Clone(c)
			tried[stage] = threshold
			if right := tried.countRight(trials); right > best {
				best, c = right, tried
			}
		}
	}
	return c
}

func (c Cascade) countRight(trials []classify.Trial) (right int) {
	for i := range trials {
		decider := classify.Baseline
		for stage, threshold := range c {
			if outcome := &trials[i].Outcomes[stages[stage]]; outcome.Answered && outcome.Strength >= threshold {
				decider = stages[stage]
				break
			}
		}
		if trials[i].Outcomes[decider].Right {
			right++
		}
	}
	return right
}
