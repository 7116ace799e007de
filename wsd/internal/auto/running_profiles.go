package auto

import (
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// runningProfiles are the surroundings of each sense's uses in running text.
type runningProfiles struct {
	Means     flat.Lists[dict.SenseNo, meanSurroundings] // one, or none if it has no use
	Exemplars flat.Lists[dict.SenseNo, exemplar]
}

type meanSurroundings struct{ Topic, Phrase vectors.Compact }

var runningProfileSignals = []signal{
	{
		name:    "running-topic",
		wording: "the topic fits this sense's uses in running text better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			if means := m.Running.Profiles.Means.At(c.Sense); len(means) > 0 {
				return means[0].Topic.Cosine(&m.topic)
			}
			return 0
		},
	},
	{
		name: "running-phrase", quick: true,
		wording: "the phrase fits this sense's uses in running text better than the runner-up's",
		measure: func(m *measurer, c candidate) float32 {
			if means := m.Running.Profiles.Means.At(c.Sense); len(means) > 0 {
				return means[0].Phrase.Cosine(&m.phrase)
			}
			return 0
		},
	},
	{
		name:    "running-nearest",
		wording: "in running text, the phrase is closer to this use of the sense than to any that was kept of the runner-up",
		measure: func(m *measurer, c candidate) float32 { return m.nearestRunningUses(c.Sense).first },
		quote:   func(m *measurer, c candidate) string { return m.nearestRunningUses(c.Sense).quote(m.Library) },
	},
}

func (m *measurer) nearestRunningUses(s dict.SenseNo) *nearestUses {
	return m.nearestRunning.find(&m.phrase, &m.Running.Profiles.Exemplars, s)
}

func learnRunningProfiles(set *classify.TrainingSet, def *Definitions) runningProfiles {
	means, exemplars := make([][]meanSurroundings, len(set.BySense)), make([][]exemplar, len(set.BySense))
	parallel.For(len(set.BySense), func(s int) {
		var sum *space.Surroundings
		if sum, exemplars[s] = sumUses(set, def, dict.SenseNo(s)); sum != nil {
			means[s] = []meanSurroundings{{sum.Topic.Compact(), sum.Phrase.Compact()}}
		}
	})
	return runningProfiles{flat.Join[dict.SenseNo](means), flat.Join[dict.SenseNo](exemplars)}
}
