package auto

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// All of auto's evidence is on one scale: the natural logarithm of the winner's
// odds against the runner-up.

// explain notes the signals that put a winner ahead of the runner-up. Those two
// have rows w and r of the signals that the ranker weighed.
func (m *measurer) explain(v *classify.Verdict, winner int, by *rank.Ranker, rows []float32, w, r int) {
	shares := by.Contributions(rows, w, r)
	for i, share := range shares {
		s := &signals[i]
		e := classify.Evidence{Signal: s.name, Text: s.say(rows[w*len(shares)+i], rows[r*len(shares)+i]), Score: share * m.Rankers.Trust}
		if share <= 0 || e.Text == "" {
			continue
		}
		if s.quote != nil {
			if e.Example = s.quote(m, m.candidate(winner)); e.Example == "" {
				continue
			}
		}
		v.Note(winner, e)
	}
}

// say gives what is true of a winner and a runner-up with those values, if anything.
// A ranker may also favour the lower value, which is no reason that a person could follow.
func (s *signal) say(own, rival float32) string {
	switch {
	case own <= rival:
		return ""
	case own > 0:
		return s.wording
	}
	return s.against
}

const (
	// mostNamed is how many words one line can name and still be read at a glance.
	mostNamed = 3
	// A word is named if it raises the odds by a fifth or so, and weighs at least
	// leastShare of what the weightiest does.
	leastWeight, leastShare = 0.2, 0.3
)

// DecidingWords names the words of the text that weigh most for auto's verdict. It
// measures that by judging again with each of them hidden, so it takes in every signal.
func DecidingWords(in *classify.Instance, v *classify.Verdict) classify.Evidence {
	rival := seq.HighestExcept(v.Scores, v.Best)
	loss := func(without *classify.Verdict) float32 {
		return f32.Log(v.Scores[v.Best]/v.Scores[rival]) - f32.Log(without.Scores[v.Best]/without.Scores[rival])
	}
	weights, places := map[passage.Place]float32{}, in.Neighbours()
	for _, at := range places {
		weights[at] = loss(in.VerdictWithout(classify.Auto, at))
	}
	slices.SortStableFunc(places, func(a, b passage.Place) int { return cmp.Compare(weights[b], weights[a]) })
	var names []string
	var named []passage.Place
	for _, at := range places[:min(len(places), mostNamed)] {
		if weights[at] < max(leastWeight, leastShare*weights[places[0]]) {
			break
		}
		named = append(named, at)
		names = lists.AppendNew(names, classify.Quote(in.Written(at)))
	}
	e := classify.Evidence{Signal: "words", Text: "no one word around it weighs much for this sense against the runner-up"}
	if len(named) == 0 {
		return e
	}
	without, list := in.VerdictWithout(classify.Auto, named...), strings.Join(names, ", ")
	e.Text, e.Score = fmt.Sprintf("%s weighed most for this sense, which would have led anyway", list), loss(without)
	if without.Best != v.Best {
		e.Text = fmt.Sprintf("%s decided: otherwise sense %s would lead", list, in.Dict.ID(in.Candidates[without.Best].Sense))
	}
	return e
}
