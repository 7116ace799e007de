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

// sure is the probability from which a quick answer stands. Few above it are wrong,
// so there is little for the encoder to mend.
const sure = 0.9

func (q *Question) doubtsSense() bool { return slices.Max(q.Quick) < sure }
func (q *Question) doubtsSpan() bool  { return q.Word < sure }

// Doubts reports whether a question is worth encoding its sentence for.
func (t *Tables) Doubts(q *Question) bool { return q.doubtsSense() || t.judgesSpan(q) }

func (t *Tables) judgesSpan(q *Question) bool { return q.doubtsSpan() && len(t.Spans.Linear) > 0 }

// Defines reports whether training encoded a sense's gloss.
func (t *Tables) Defines(s dict.SenseNo) bool {
	return int(s) < len(t.Senses) && t.Senses[s].Gloss != 0
}

// An Opinion is a question with its probabilities revised.
type Opinion struct {
	Word, Doubt float32

	senses   []float32 // nil where the quick ones stand
	reading  *reading
	question *Question
	rows     []float32
}

var multipliers = sync.Pool{New: func() any { return new(simd.Multiplier) }}

// Judge revises what is doubted of a question, from the encoder's vectors for the word
// and its sentence. Edited has the encoded [Definition] of each sense that training did not see as it is now.
func (t *Tables) Judge(q *Question, word, sentence bert.Vector, edited map[dict.SenseNo]bert.Encoding) *Opinion {
	by := multipliers.Get().(*simd.Multiplier)
	defer multipliers.Put(by)
	o := &Opinion{Word: q.Word, Doubt: q.Doubt, reading: t.read(by, &t.Fitted, word, sentence, noFold), question: q}
	o.reading.edited = map[dict.SenseNo]definition{}
	for s, e := range edited {
		o.reading.edited[s] = t.Space.placeDefinition(by, e.Spans[0], e.Whole)
	}
	o.rows = o.reading.measure(q)
	if q.doubtsSense() {
		o.senses = probabilities(&t.Ranker, o.rows)
	}
	if t.judgesSpan(q) {
		o.Word = probabilities(&t.Spans, o.reading.measureSpan(q, o.rows))[0]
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

// Verdict gives the opinion on the senses, or nil if the quick one stands.
func (o *Opinion) Verdict(explain bool, library *corpus.Library) *classify.Verdict {
	if o.senses == nil {
		return nil
	}
	v := &classify.Verdict{By: classify.Auto, Answered: true, Revised: true, Scores: o.senses, Best: seq.Highest(o.senses)}
	if explain {
		v.Evidence = make([][]classify.Evidence, len(o.senses))
		v.Evidence[v.Best] = o.evidence(library)
	}
	return v
}

// evidence gives the signals that put the favourite ahead of the runner-up, on
// the scale of auto's other evidence.
func (o *Opinion) evidence(library *corpus.Library) (all []classify.Evidence) {
	winner := seq.Highest(o.senses)
	rival, c := seq.HighestExcept(o.senses, winner), o.reading.compare(o.question.Senses[winner], 0)
	for i, share := range o.reading.Ranker.Contributions(o.rows, winner, rival) {
		s := &signals[i]
		if share <= 0 || s.wording == "" || o.rows[winner*len(signals)+i] <= max(0, o.rows[rival*len(signals)+i]) {
			continue
		}
		e := classify.Evidence{Signal: s.name, Text: s.wording, Score: share}
		if s.quote != nil {
			use := s.quote(&c)
			if use == dict.None {
				continue
			}
			e.Example = library.Texts.At(use)
		}
		all = append(all, e)
	}
	return all
}
