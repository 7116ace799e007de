package wsd

import (
	"cmp"
	"context"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

const belowMinConfidence = "the confidence is below min_confidence"

// answerWithoutSense fills in a name, a number or a word that the lexicon lacks.
func (m *Model) answerWithoutSense(w *Word, found *question) {
	switch {
	case found.noWord:
		w.Status, w.Reason = Unknown, "it is no word"
	case found.Kind == finder.Name:
		w.Status, w.Confidence, w.Reason = Name, found.Probability, "it is a name, and the lexicon does not list its bearer"
	case found.Kind == finder.Number:
		w.Status, w.Confidence, w.Reason = Number, found.Probability, "it is a number"
	default:
		w.Status, w.Reason = Unknown, m.whyUnknown(found.Lemma)
	}
}

// answer fills in what the request's method makes of a word.
func (m *Model) answer(ctx context.Context, in *classify.Instance, w *Word, r *Request, found *finder.Finding) error {
	defer explainSpan(w, r, found) // after the evidence for the sense
	if len(in.Candidates) == 1 {
		w.Status, w.Confidence, w.Method = Single, found.Probability, r.Method
		w.Candidates = listCandidates(in, []float32{1}, r)
		m.chooseIfSure(w, &in.Candidates[0], r, found)
		return nil
	}
	v := m.decide(in, methodFor(in, r))
	if v == nil {
		w.Status, w.Method, w.Reason = Abstained, r.Method, "the method has no evidence here"
		w.Candidates = listCandidates(in, make([]float32, len(in.Candidates)), r)
	} else {
		w.Status, w.Method, w.Confidence = statusOf(len(in.Candidates), methodOf(v.By)), methodOf(v.By), found.Probability*m.confidence(v)
		w.Candidates = listCandidates(in, v.Scores, r)
		if v.By == classify.Auto {
			w.Method = r.Method // which may be fast
		}
		m.chooseIfSure(w, &in.Candidates[v.Best], r, found)
	}
	if !r.Explain || isFunctionWord(in) {
		return nil
	}
	return m.explain(ctx, in, w, v)
}

func isFunctionWord(in *classify.Instance) bool { return !in.Dict.POS(in.Words[0]).IsContent() }

// methodFor gives the request's method, or for a function word the baseline: no other is trained on those.
func methodFor(in *classify.Instance, r *Request) Method {
	if isFunctionWord(in) {
		return Baseline
	}
	return r.Method
}

// statusOf gives the status of a word that a method has answered.
func statusOf(candidates int, decider Method) Status {
	switch {
	case candidates == 1:
		return Single
	case decider == Baseline:
		return Fallback
	}
	return Chosen
}

// confidence is auto's or the baseline's own probability, and for any other
// classifier its correctness in validation.
func (m *Model) confidence(v *classify.Verdict) float32 {
	switch {
	case v.Revised:
		return m.trained.Neural.Confidence.Apply(v.Scores[v.Best])
	case v.By == classify.Auto:
		return m.trained.Rankers.Confidence.Apply(v.Scores[v.Best])
	case v.By == classify.Baseline:
		return v.Scores[v.Best]
	}
	return m.trained.Correctness[v.By]
}

// isTooDoubtful reports whether a span is so much likelier to be no such word than a
// sense usually is to be wrong that to show a sense would mislead. Only running
// text tells how often that is.
func (m *Model) isTooDoubtful(found *finder.Finding) bool {
	// On the development sets this takes away up to a third of the senses that are
	// shown for no word, and costs little F1.
	const timesLikelier, leastDoubt = 2.5, 0.15
	return found.Doubt > max(timesLikelier*(1-m.trained.Correctness[classify.Auto]), leastDoubt)
}

// chooseIfSure gives the word a candidate, unless it may be no such word at all,
// or the request asks for more confidence.
func (m *Model) chooseIfSure(w *Word, c *classify.Candidate, r *Request, found *finder.Finding) {
	switch {
	case m.isTooDoubtful(found):
		w.Status, w.Reason = Abstained, "it may well be a name, or part of a word that the lexicon lacks"
	case w.Confidence < float32(r.MinConfidence):
		w.Status, w.Reason = Abstained, belowMinConfidence
	default:
		w.Lemma, w.POS, w.Sense = m.dict.Spelling(c.Word), m.dict.POS(c.Word).String(), m.senseRef(c.Sense)
		m.relabel(w.Sense, r.LabelLang)
	}
}

// relabel gives a sense's concept its label in a language.
func (m *Model) relabel(s *SenseRef, lang string) {
	if s.Concept != nil && lang != string(m.Lang) {
		id, _ := m.dict.Ontology.Lookup(s.Concept.Code) // it came from this ontology
		s.Concept = new(m.conceptRef(id, lang))
	}
}

// listCandidates gives as many of the best candidates as the request wants.
func listCandidates(in *classify.Instance, scores []float32, r *Request) []Candidate {
	if r.MaxCandidates != nil && *r.MaxCandidates == 0 {
		return []Candidate{}
	}
	order := seq.UpTo(len(scores))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	if r.MaxCandidates != nil {
		order = order[:min(len(order), *r.MaxCandidates)]
	}
	d, list := in.Dict, make([]Candidate, len(order))
	for n, i := range order {
		s := in.Candidates[i].Sense
		row := &d.Senses[s]
		list[n] = Candidate{d.ID(s), d.Strings.At(row.Gloss), d.Strings.At(row.Reading), d.List(row.Translations), scores[i]}
	}
	return list
}
