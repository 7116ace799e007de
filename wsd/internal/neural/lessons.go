package neural

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A lesson is a word whose sense is known, and the senses that it had to be told from.
type lesson struct {
	word   bert.Vector // in the space
	fold   Fold
	senses []dict.SenseNo
	right  []bool
	// known is each sense's score before the encoder is heard, so that the weights need not learn it again.
	known []float32
}

// lessons gives all that the classifier learns from.
func (l *learner) lessons() []lesson {
	byLemma := map[string][]dict.SenseNo{}
	for s, sense := range l.Senses {
		if sense.Contested {
			byLemma[sense.Lemma] = append(byLemma[sense.Lemma], dict.SenseNo(s))
		}
	}
	return slices.Concat(l.lessonsOfUses(ofWord, l.taught, byLemma), l.lessonsOfUses(ofEnglishWord, l.taughtInEnglish, byLemma), l.lessonsOfTrials())
}

// lessonsOfUses sets each use against the other senses of its headword. Uses are by sense.
func (l *learner) lessonsOfUses(k kind, uses [][]Place, byLemma map[string][]dict.SenseNo) []lesson {
	return slices.Concat(onAllCores(len(uses), func(by *simd.Multiplier, s int) []lesson {
		senses := byLemma[l.Senses[s].Lemma]
		if len(senses) < 2 || len(uses[s]) == 0 {
			return nil
		}
		right := lists.Map(senses, func(other dict.SenseNo) bool { return int(other) == s })
		commonness := lists.Map(senses, func(other dict.SenseNo) float32 { return f32.LogCount(float32(len(uses[other]))) })
		return lists.Map(uses[s], func(use Place) lesson {
			word, _ := l.at(use)
			return lesson{l.Space.place(by, k, word), use.Fold, senses, right, commonness}
		})
	})...)
}

// lessonsOfTrials teach what the quick rankers get wrong.
func (l *learner) lessonsOfTrials() (lessons []lesson) {
	const trust = 0.7 // in the quick probabilities, which leaves the weights something to explain
	for i, t := range l.trials {
		if t.doubtsSense() && slices.Contains(t.Right, true) {
			quick := lists.Map(t.Quick, func(p float32) float32 { return trust * f32.Log(max(p, 1e-4)) })
			lessons = append(lessons, lesson{l.trialWords[i], t.Fold, t.Senses, t.Right, quick})
		}
	}
	return lessons
}
