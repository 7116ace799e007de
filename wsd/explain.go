package wsd

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
)

// maxReasons bounds the evidence that is shown of the deciding classifier.
const maxReasons = 5

// explain adds each method's verdict, and the evidence for the chosen sense:
// the decider's strongest. Under auto, the words that decided come before that, and
// the best of each classifier that agrees comes after. An encoder's evidence comes first of all.
func (m *Model) explain(ctx context.Context, in *classify.Instance, w *Word, decider *classify.Verdict) error {
	for _, method := range Methods() {
		if method == Fast && m.trained.Encoder == nil {
			continue // it is auto
		}
		said := Verdict{Method: method}
		if v := m.decide(in, method); v != nil {
			said.Sense, said.DecidedBy = m.dict.ID(in.Candidates[v.Best].Sense), m.methodBehind(v)
		}
		w.Verdicts = append(w.Verdicts, said)
	}
	if decider == nil {
		return nil
	}
	if err := m.addDecidersEvidence(ctx, in, w, decider); err != nil || decider.By != classify.Auto {
		return err
	}
	if quick := in.Verdict(classify.Auto); decider.Revised && quick.Answered && quick.Best == decider.Best {
		if err := m.addDecidersEvidence(ctx, in, w, quick); err != nil {
			return err
		}
	}
	for c := range classify.Auto {
		if v := in.Verdict(c); v.Answered && v.Best == decider.Best {
			if err := m.addEvidence(ctx, in, w, v, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Model) addDecidersEvidence(ctx context.Context, in *classify.Instance, w *Word, v *classify.Verdict) error {
	if v.By == classify.Auto && !v.Revised {
		e := auto.DecidingWords(in, v)
		w.Evidence = append(w.Evidence, Evidence{Method: m.methodBehind(v), Signal: e.Signal, Text: e.Text, Score: e.Score})
	}
	return m.addEvidence(ctx, in, w, v, maxReasons)
}

// methodBehind names the method whose evidence a verdict has.
func (m *Model) methodBehind(v *classify.Verdict) Method {
	if v.By == classify.Auto && !v.Revised && m.trained.Encoder != nil {
		return Fast
	}
	return methodOf(v.By)
}

// addEvidence adds a verdict's n strongest reasons for its best candidate.
func (m *Model) addEvidence(ctx context.Context, in *classify.Instance, w *Word, v *classify.Verdict, n int) (err error) {
	reasons := v.Evidence[v.Best]
	slices.SortStableFunc(reasons, func(a, b classify.Evidence) int { return cmp.Compare(b.Score, a.Score) })
	for _, r := range reasons[:min(n, len(reasons))] {
		if slices.ContainsFunc(w.Evidence, func(e Evidence) bool { return e.Text == r.Text }) {
			continue
		}
		e := Evidence{Method: m.methodBehind(v), Signal: r.Signal, Text: r.Text, Score: r.Score, Example: r.Example}
		e.Concepts = lists.Map(r.Concepts, func(id graph.ID) ConceptRef { return m.conceptRef(id, in.LabelLang) })
		if r.Path {
			if e.Path, err = m.trained.Paths.Lightest(ctx, r.Concepts[0], r.Concepts[1]); err != nil {
				return err
			}
		}
		w.Evidence = append(w.Evidence, e)
	}
	return nil
}

// explainSpan says so if the doubt is whether the span is a word of the lexicon at all.
func explainSpan(w *Word, r *Request, found *finder.Finding) {
	const beyondDoubt = 0.9 // above this, the doubt hardly shows in the confidence
	if r.Explain && min(1-found.Doubt, found.Probability) < beyondDoubt {
		w.Evidence = append(w.Evidence, Evidence{
			Method: r.Method, Signal: "span", Score: f32.Log(found.Probability),
			Text: fmt.Sprintf("the span itself is in doubt: its chance of being a word of the lexicon at all is %d%%", int(100*found.Probability)),
		})
	}
}
