package wsd

import (
	"context"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/correct"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/labels"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// Corrected is the method of an answer that a correction decided. No request names it.
const Corrected Method = "correction"

// find gives the words, names and numbers of a document, and notes the corrections that bear on it.
func (m *Model) find(doc *document) (findings []finder.Finding) {
	if m.corrections != nil {
		if findings, doc.corrected = m.corrections.Find(doc.Analysis, &doc.passage); doc.rivals == nil {
			return findings
		}
	}
	uncorrected := m.trained.Finder.FindWithRivals(doc.Analysis, &doc.passage, m.dict, doc.rivals)
	if m.corrections == nil {
		return uncorrected
	}
	*doc.rivals = slices.DeleteFunc(*doc.rivals, func(f finder.Finding) bool { // what was corrected stands
		return slices.ContainsFunc(doc.corrected, func(c correct.Match) bool { return c.Overlaps(f.Span) })
	})
	return findings
}

// correctionAt gives the correction that bears on a span, or nil.
func (m *Model) correctionAt(doc *document, span text.Span) *correct.Match {
	if m.corrections == nil {
		return nil
	}
	doc.findings()
	return doc.corrected.At(span)
}

// isNoWord reports whether a correction says that a span is no content word, name or number.
func (m *Model) isNoWord(doc *document, span text.Span) bool {
	c := m.correctionAt(doc, span)
	return c != nil && c.Kind == lexicon.Grammar && c.Overrules && c.Start <= span.Start && span.End <= c.End
}

// correctSenseless credits a correction that makes a word a name, or no word.
func correctSenseless(w *Word, r *Request, q *question, c *correct.Match) {
	switch {
	case c.Kind == lexicon.Name && w.Status == Name && !c.Overrules:
		w.Confidence = c.Weight + (1-c.Weight)*w.Confidence
		noteCorrection(w, r, c, agrees)
	case c.Kind == lexicon.Name && w.Status == Name, c.Kind == lexicon.Grammar && q.noWord:
		w.Method = Corrected
		noteCorrection(w, r, c, decides)
	case c.Kind == lexicon.Word:
		w.Confidence *= 1 - c.Weight
		noteCorrection(w, r, c, disagrees)
	}
}

// correctSense mixes a correction into an answer: with the match's weight it holds,
// and otherwise the method's own probabilities do. The papers' methods are left as they are.
func (m *Model) correctSense(in *classify.Instance, w *Word, r *Request, q *question, c *correct.Match) {
	corrected := slices.IndexFunc(in.Candidates, func(can classify.Candidate) bool {
		return c.Kind == lexicon.Word && m.dict.ID(can.Sense) == m.dict.ID(c.Sense)
	})
	if unfound := q.Shares == nil; r.Method != Auto && r.Method != Fast || corrected < 0 && unfound { // the caller gave the word, or it is a function word
		return
	}
	scores, own := []float32{1}, 0
	if len(in.Candidates) > 1 {
		v := m.decide(in, methodFor(in, r))
		scores, own = slices.Clone(v.Scores), v.Best
	}
	for i := range scores {
		scores[i] = (1-c.Weight)*scores[i] + c.Weight*f32.Indicator(i == corrected)
	}
	best, found, role := seq.Highest(scores), q.Finding, disagrees
	switch {
	case best != corrected:
		best, w.Confidence = own, (1-c.Weight)*w.Confidence
	case c.Overrules:
		role, w.Confidence = decides, c.Weight
	case best != own:
		role, w.Confidence = decides, c.Weight+found.Probability*(scores[best]-c.Weight)
	default:
		role, w.Confidence = agrees, c.Weight+(1-c.Weight)*w.Confidence
	}
	if role != disagrees {
		found.Doubt *= 1 - c.Weight
	}
	if role == decides || role == agrees && m.isTooDoubtful(&q.Finding) && !m.isTooDoubtful(&found) {
		role, w.Method, w.Evidence = decides, Corrected, w.Evidence[:0]
		if i := slices.IndexFunc(w.Verdicts, func(v Verdict) bool { return v.Method == r.Method }); i >= 0 {
			w.Verdicts[i] = Verdict{r.Method, m.dict.ID(in.Candidates[best].Sense), Corrected}
		}
	}
	w.Lemma, w.POS, w.Sense, w.Reason = q.Lemma.Spelling, q.Lemma.POS.String(), nil, ""
	w.Status, w.Candidates = statusOf(len(scores), w.Method), listCandidates(in, scores, r)
	m.chooseIfSure(w, &in.Candidates[best], r, &found)
	noteCorrection(w, r, c, role)
}

// A correctionRole is what a correction in a like context does to an answer, in the words of its evidence.
type correctionRole string

const (
	decides   correctionRole = "to this answer, and that decided"
	agrees    correctionRole = "to this answer, which would have led anyway"
	disagrees correctionRole = "to another answer, which lowers the confidence in this one"
)

// noteCorrection adds the evidence of a correction, if the request wants evidence.
func noteCorrection(w *Word, r *Request, c *correct.Match, role correctionRole) {
	if !r.Explain {
		return
	}
	e := Evidence{Method: Corrected, Text: "a correction of this very sentence decided", Score: c.Weight, Example: c.Sentence}
	if !c.Exact() {
		e.Text = fmt.Sprintf("the word was corrected in a like sentence %s (weight %.2f)", role, c.Weight)
	}
	if role == disagrees {
		e.Score = -e.Score
	}
	w.Evidence = append(w.Evidence, e)
}

// labelCorrection gives the correction that bears on a label's span, or nil. One
// from another sentence does not break up a longer label. The findings must have been made.
func (doc *document) labelCorrection(span text.Span) *correct.Match {
	if c := doc.corrected.At(span); c != nil && (c.Exact() || c.Span == span) {
		return c
	}
	return nil
}

// overrules reports whether a correction says that a label is none, or has other bounds.
func (doc *document) overrules(label labels.Mention) bool {
	c := doc.labelCorrection(label.Span)
	return c != nil && (c.Kind != lexicon.Word || c.Span != label.Span)
}

// resolveLabel weighs a label's concepts. A correction to a concept, if c is one, puts
// that first: with its weight it holds, and otherwise the label's own probabilities do.
func (m *Model) resolveLabel(ctx context.Context, doc *document, mention labels.Mention, c *correct.Match) (choices []labels.Choice, err error) {
	if len(mention.Candidates) > 0 {
		choices, err = doc.labelled.Resolve(ctx, mention)
	}
	if c == nil || err != nil {
		return choices, err
	}
	concept, _ := m.dict.Ontology.Lookup(graph.Code(c.ID())) // or the correction would not have been possible
	ordered := []labels.Choice{{Candidate: labels.Given(concept)}}
	for _, choice := range choices {
		if choice.Probability *= 1 - c.Weight; choice.Concept == concept {
			ordered[0] = choice
		} else {
			ordered = append(ordered, choice)
		}
	}
	ordered[0].Probability += c.Weight
	return ordered, nil
}
