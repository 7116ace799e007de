package labels

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/imichi-dev/imichi/graph"
)

const (
	// neighbours is how many mentions on either side are the context of one.
	neighbours = 8
	// maxContextSharers leaves out of the context a label that has more concepts.
	maxContextSharers = 4
	// maxSearched bounds the candidates whose paths are searched: those nearest to the context in the hierarchy.
	maxSearched = 8
	// otherSentence is the weight of a mention in another sentence.
	otherSentence = 0.5
	// chance is the support that a concept has from no context at all: about that
	// of a concept six steps away, which says next to nothing.
	chance = 0.02
)

// contextQuery follows relations both ways. A text may need thousands of searches, so they are
// short; a longer path is looked for in the hierarchy alone.
func contextQuery() graph.Query {
	q := graph.DefaultQuery()
	q.Direction, q.MaxHops, q.Budget = graph.Both, 4, 20_000
	return q
}

// closeness is 1 for a concept with itself, and is halved by each is-a step's worth of the lightest path.
func (x *Index) closeness(distances *graph.Distances, a, b graph.ID) float64 {
	o, steps := x.ontology, float64(distances.Cost(a, b))/graph.DefaultIsAWeight
	if above, ok := o.CommonAncestor(a, b); ok {
		steps = min(steps, float64(o.Level(a)+o.Level(b)-2*o.Level(above)))
	}
	return math.Exp2(-steps)
}

// A Choice is a candidate that has been weighed against the others of its mention.
type Choice struct {
	Candidate
	Probability float32
	Reasons     []Reason // the strongest first
	// Fit is what an encoder added to its log odds, beyond what the least fitting choice got, by this Description.
	Fit         float32
	Description string
}

// A Reason is something in the text that supports a concept.
type Reason struct {
	Words   string   // as the text has them
	Concept graph.ID // that the words mention, which is the candidate's own if they are its qualifier
	Support float64  // the weight of the words, times their closeness
}

// Resolve weighs a mention's candidates, and gives them with the likeliest first. A
// candidate's odds are its prior times the square of its support, so that one close
// concept outweighs the standing of a label.
func (t *Text) Resolve(ctx context.Context, m Mention) ([]Choice, error) {
	choices := make([]Choice, len(m.Candidates))
	for i, c := range m.Candidates {
		choices[i] = Choice{Candidate: c, Probability: 1}
	}
	if len(choices) == 1 {
		return choices, nil
	}
	distances, err := t.index.distances()
	if err != nil {
		return nil, err
	}
	around := t.contextOf(m)
	t.sortByLikeness(choices, around)
	var total float32
	for i := range choices {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c := &choices[i]
		if words := t.qualifierNear(m, c.qualifier); words != "" {
			c.Reasons = append(c.Reasons, Reason{words, c.Concept, 1})
		}
		for _, other := range around {
			if i >= maxSearched {
				break
			}
			if other.Support *= t.index.closeness(distances, c.Concept, other.Concept); other.Support > 0 {
				c.Reasons = append(c.Reasons, other)
			}
		}
		slices.SortStableFunc(c.Reasons, func(a, b Reason) int { return cmp.Compare(b.Support, a.Support) })
		support := chance
		for _, r := range c.Reasons {
			support += r.Support
		}
		c.Probability = float32(c.prior * support * support)
		total += c.Probability
	}
	if total, err = t.consultEncoder(ctx, m, choices, total); err != nil {
		return nil, err
	}
	for i := range choices {
		choices[i].Probability /= total
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Probability, a.Probability) })
	return choices, nil
}

// contextOf gives the concepts that are mentioned around m, each once, with the most
// support that it can give. Another mention of the same label says nothing.
func (t *Text) contextOf(m Mention) (around []Reason) {
	at := sort.Search(len(t.Mentions), func(i int) bool { return t.Mentions[i].End > m.Start })
	for _, step := range []int{-1, 1} {
		// Mentions that say nothing are passed over, but not without end.
		for i, used := at+min(step, 0), 0; 0 <= i && i < len(t.Mentions) && used < neighbours && (i-at)*step < neighbours*neighbours; i += step {
			other := &t.Mentions[i]
			same := slices.EqualFunc(other.Candidates, m.Candidates, func(a, b Candidate) bool { return a.Concept == b.Concept })
			if same || other.Overlaps(m.Span) || len(other.Candidates) > maxContextSharers {
				continue
			}
			used++
			weight := 1 / float64(len(other.Candidates))
			if t.Tokens[other.First].Sentence != t.Tokens[m.First].Sentence {
				weight *= otherSentence
			}
			for _, c := range other.Candidates {
				reason := Reason{t.Text[other.Start:other.End], c.Concept, weight}
				if old := slices.IndexFunc(around, func(r Reason) bool { return r.Concept == c.Concept }); old < 0 {
					around = append(around, reason)
				} else if weight > around[old].Support {
					around[old] = reason
				}
			}
		}
	}
	return around
}

// sortByLikeness puts first the choices that are nearest to the context in the
// hierarchy, if there are too many to search the paths of all.
func (t *Text) sortByLikeness(choices []Choice, around []Reason) {
	if len(choices) <= maxSearched {
		return
	}
	likeness := make(map[graph.ID]float64, len(choices))
	for _, c := range choices {
		var best float64
		for _, other := range around {
			best = max(best, t.index.ontology.Similarity(c.Concept, other.Concept))
		}
		likeness[c.Concept] = best
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(likeness[b.Concept], likeness[a.Concept]) })
}

// qualifierNear gives the words near a mention, in its sentence, that spell a qualifier:
// "planet" in "the planet Mercury". It is empty if there are none.
func (t *Text) qualifierNear(m Mention, qualifier string) string {
	key := t.index.key(qualifier)
	for first := max(m.First-scatterWindow, 0); key != "" && first < min(m.Last+scatterWindow, len(t.Tokens)); first++ {
		rest, ok := key, t.keys[first] != "" && t.Tokens[first].Sentence == t.Tokens[m.First].Sentence
		for last := first; ok && last < min(first+maxRunTokens, len(t.Tokens)); last++ {
			if rest, ok = strings.CutPrefix(rest, t.keys[last]); ok && rest == "" {
				return t.Text[t.Tokens[first].Start:t.Tokens[last].End]
			}
		}
	}
	return ""
}

// Path gives the lightest path between two concepts, or nil if none is found quickly.
func (x *Index) Path(ctx context.Context, from, to graph.ID) (*graph.Path, error) {
	q := contextQuery()
	q.MaxHops, q.Budget = graph.MaxHops, 50*q.Budget
	paths, err := x.ontology.Paths(ctx, from, to, q)
	if len(paths) > 0 {
		return &paths[0], nil
	}
	if errors.Is(err, graph.ErrBudget) {
		return nil, nil
	}
	return nil, err
}
