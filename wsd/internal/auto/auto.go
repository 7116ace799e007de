// Package auto is the default classifier. It measures many signals of each
// candidate, the papers' scores among them, and turns them into probabilities by
// rankers that were fitted in validation.
package auto

import (
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/fillers"
	"github.com/imichi-dev/imichi/wsd/internal/kang"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/space"
)

// A Classifier joins the tables that auto reads.
type Classifier struct {
	*Evidence
	Running *RunningEvidence
	Rankers *Rankers
	Space   *space.Space
	Fillers *fillers.Table
	Paths   *kang.Paths
}

// Judge gives each candidate its probability. It has no answer if the baseline's
// choice is one of several finalists, and the context favours none of them.
func (c Classifier) Judge(in *classify.Instance, v *classify.Verdict) bool {
	m := c.measurer(in)
	defer m.release()
	quick := m.measureQuickly()
	chosen, measured := c.Rankers.rank(v.Scores, quick, m.measureFully)
	if winner := seq.Highest(v.Scores); in.Explain {
		rival := seq.HighestExcept(v.Scores, winner)
		if w, r := slices.Index(chosen, winner), slices.Index(chosen, rival); w >= 0 && r >= 0 {
			m.explain(v, winner, &c.Rankers.Final, measured, w, r)
		} else {
			m.explain(v, winner, &c.Rankers.Screen, quick, winner, rival)
		}
	}
	return len(chosen) == 1 || chosen[0] != 0 || contextDiffers(measured)
}

// contextDiffers reports whether the candidates differ in any signal that the context gives.
func contextDiffers(measured []float32) bool {
	for i, value := range measured {
		if s := i % len(signals); !signals[s].prior && value != measured[s] {
			return true
		}
	}
	return false
}
