package auto

import (
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Rankers weigh the signals.
type Rankers struct {
	Screen rank.Ranker // linear, over the quick signals
	Final  rank.Ranker // over all the signals of the finalists
	Trust  float32     // multiplies their scores before those become probabilities
	// Contender is the share of the favourite's probability that the screen's runner-up must have for there to be a final.
	Contender float32
	// Confidence turns the favourite's probability into that of its being right,
	// which is the higher where a word often has several right senses.
	Confidence rank.Calibration
}

// rank fills p with the candidates' probabilities. Unless the screen's favourite is far
// ahead, the final ranker shares out again the probability of the screen's finalists.
// It gives the finalists, and the signals that it had measured for them.
func (r *Rankers) rank(p, quick []float32, measureFully func(chosen []int) []float32) (chosen []int, measured []float32) {
	r.score(&r.Screen, p, quick)
	if favourite := seq.Highest(p); len(p) == 1 || p[seq.HighestExcept(p, favourite)] < max(r.Contender, finalistShare)*p[favourite] {
		return []int{favourite}, nil
	}
	chosen = appendFinalists(make([]int, 0, maxFinalists), p)
	measured = measureFully(chosen)
	shares := make([]float32, len(chosen), maxFinalists)
	r.score(&r.Final, shares, measured)
	var together float32
	for _, i := range chosen {
		together += p[i]
	}
	for k, i := range chosen {
		p[i] = together * shares[k]
	}
	return chosen, measured
}

func (r *Rankers) score(by *rank.Ranker, p, signals []float32) {
	by.Score(p, signals)
	for i := range p {
		p[i] *= r.Trust
	}
	rank.Softmax(p)
}

// A finalist is a candidate that the screen gives at least this share of the
// favourite's probability, and there are no more than maxFinalists. The final
// ranker seldom lifts any other to the top, and its signals are slow.
const finalistShare, maxFinalists = 0.02, 6

// appendFinalists appends the indexes of the likeliest candidates, in order.
func appendFinalists(chosen []int, p []float32) []int {
	least := finalistShare * slices.Max(p)
	for i := range p {
		if p[i] < least {
			continue
		}
		if len(chosen) == maxFinalists {
			worst := 0
			for k, c := range chosen {
				if p[c] <= p[chosen[worst]] {
					worst = k
				}
			}
			if p[i] <= p[chosen[worst]] {
				continue
			}
			chosen = slices.Delete(chosen, worst, worst+1)
		}
		chosen = append(chosen, i)
	}
	return chosen
}
