package neural

import (
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// sure is the probability from which a quick answer stands. The encoder seldom
// overturns one above it: 0.9 gave the same accuracy in cross-validation, for more work.
const sure = 0.8

func (q *Question) doubtsSense() bool { return slices.Max(q.Quick) < sure }
func (q *Question) doubtsSpan() bool  { return q.Word < sure }

// Doubts reports whether a question is worth encoding its sentence for.
func (t *Tables) Doubts(q *Question) bool { return q.doubtsSense() || t.judgesSpan(q) }

func (t *Tables) judgesSpan(q *Question) bool { return q.doubtsSpan() && t.JudgesSpans() }

// JudgesSpans reports whether there was running text to learn from which spans are words.
func (t *Tables) JudgesSpans() bool { return len(t.Spans.Linear) > 0 }

// Defines reports whether training encoded a sense's gloss.
func (t *Tables) Defines(s dict.SenseNo) bool {
	return int(s) < len(t.Profiles) && t.Profiles[s].Gloss != 0
}

// Edited is what training did not see of a sense.
type Edited struct {
	Definition  *bert.Pair   // its encoded [Definition], or nil if the trained one stands
	Corrections []Correction // which count as its uses in running text
}

// A Correction is a word that someone gave a sense, encoded in its text.
type Correction struct {
	*bert.Pair
	Text string
}

// An Opinion is a question with its probabilities revised.
type Opinion struct {
	Senses      *classify.Verdict // nil where the quick ones stand
	Word, Doubt float32
}

var multipliers = sync.Pool{New: func() any { return new(simd.Multiplier) }}

// Judge revises what is doubted of a question, from the encoder's vectors for the word
// and its sentence. Given a library to quote from, it gives evidence too.
func (t *Tables) Judge(q *Question, word *bert.Pair, edited map[dict.SenseNo]Edited, library *corpus.Library) Opinion {
	by := multipliers.Get().(*simd.Multiplier)
	defer multipliers.Put(by)
	o, r := Opinion{Word: q.Word, Doubt: q.Doubt}, t.read(by, &t.Classifier, word.Span, word.Whole, noFold)
	r.edited, r.library = edited, library
	rows := r.measure(q)
	if q.doubtsSense() {
		p := probabilities(&t.Ranker, rows)
		o.Senses = &classify.Verdict{By: classify.Auto, Answered: true, Revised: true, Scores: p, Best: seq.Highest(p)}
		if library != nil {
			r.explain(o.Senses, q, rows)
		}
	}
	if t.judgesSpan(q) {
		o.Word = probabilities(&t.Spans, r.measureSpan(q, rows))[0]
		o.Doubt = min(q.Doubt/(1-q.Word), 1) * (1 - o.Word) // the same share of all the doubt as before
	}
	return o
}

func probabilities(by *rank.Ranker, rows []float32) []float32 {
	p := make([]float32, len(rows)/len(by.Linear))
	by.Score(p, rows)
	rank.Softmax(p)
	return p
}

// explain notes the signals that put the favourite ahead of the runner-up, on
// the scale of auto's other evidence.
func (r *reading) explain(v *classify.Verdict, q *Question, rows []float32) {
	v.Evidence = make([][]classify.Evidence, len(v.Scores))
	rival, c := seq.HighestExcept(v.Scores, v.Best), r.compare(q.Senses[v.Best], 0)
	for i, share := range r.Ranker.Contributions(rows, v.Best, rival) {
		s := &signals[i]
		if share <= 0 || s.wording == "" || rows[v.Best*len(signals)+i] <= max(0, rows[rival*len(signals)+i]) {
			continue
		}
		e := classify.Evidence{Signal: s.name, Text: s.wording, Score: share}
		if s.quote != nil {
			if e.Example = s.quote(&c); e.Example == "" {
				continue
			}
		}
		v.Note(v.Best, e)
	}
}
