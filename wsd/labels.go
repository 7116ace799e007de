package wsd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/kang"
	"github.com/imichi-dev/imichi/wsd/internal/labels"
	"github.com/imichi-dev/imichi/wsd/internal/model"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// OpenLabels makes a model whose words are an ontology's labels in one language, and whose
// senses are its concepts, with their codes as ids. Nothing is trained, so every method
// answers alike, but that only auto consults an encoder. Its dictionary is empty: labels are looked up in the ontology.
func OpenLabels(name string, lang text.Lang, o *graph.Ontology) (*Model, error) {
	analyser, err := model.AnalyserFor(lang)
	if err != nil {
		return nil, err
	}
	// With no words of its own, the model still tells names, numbers and function words.
	blank := model.New(&model.Tables{Dictionary: dict.Build(nil, new(graph.Ontology), analyser)}, analyser, &kang.Paths{Ontology: o})
	m := newModel(name, blank)
	m.labels = labels.New(o, analyser)
	return m, nil
}

// Labels counts the ways to write a concept that a model from [OpenLabels] knows. It is 0 for any other.
func (m *Model) Labels() int {
	if m.labels == nil {
		return 0
	}
	return m.labels.Len()
}

// withLabels gives the labels of a document, and those other findings that overlap none.
func (doc *document) withLabels(others []finder.Finding) []finder.Finding {
	if doc.labelled == nil {
		return others
	}
	var all []finder.Finding
	for _, mention := range doc.labelled.Mentions {
		if doc.overrules(mention) {
			continue // the others have what the correction makes of it
		}
		for ; len(others) > 0 && others[0].Start < mention.End; others = others[1:] {
			if free := len(all) == 0 || all[len(all)-1].End <= others[0].Start; free && others[0].End <= mention.Start {
				all = append(all, others[0])
			}
		}
		all = append(all, finder.Finding{
			Span: mention.Span, At: passage.Place{First: int32(mention.First), Last: int32(mention.Last)},
			Kind: finder.Listed, Probability: 1, Lemma: text.Lemma{POS: doc.labelled.POS(mention)},
		})
	}
	for len(all) > 0 && len(others) > 0 && others[0].Start < all[len(all)-1].End {
		others = others[1:]
	}
	return append(all, others...)
}

// labelAt gives the label that a question is about. What the caller knows overrules the text.
func (m *Model) labelAt(doc *document, q *question) labels.Mention {
	mention := doc.labelled.At(q.Span)
	if len(mention.Candidates) == 0 {
		mention = labels.Mention{Span: q.Span, First: int(q.At.First), Last: int(q.At.Last)}
	}
	if q.givenLemma != "" {
		mention.Candidates = m.labels.Named(q.givenLemma)
	}
	if len(q.senses) == 0 {
		return mention
	}
	o := m.dict.Ontology
	mention.Candidates = slices.DeleteFunc(slices.Clone(mention.Candidates), func(c labels.Candidate) bool {
		return !slices.Contains(q.senses, lexicon.SenseID(o.Code(c.Concept)))
	})
	if len(mention.Candidates) == 0 {
		for _, id := range q.senses {
			concept, _ := o.Lookup(graph.Code(id)) // checked by checkConcepts
			mention.Candidates = append(mention.Candidates, labels.Given(concept))
		}
	}
	return mention
}

// checkConcepts refuses senses that are not the codes of concepts in use.
func (m *Model) checkConcepts(ids []lexicon.SenseID) error {
	for i, id := range ids {
		if concept, ok := m.dict.Ontology.Lookup(graph.Code(id)); !ok || m.dict.Ontology.Deprecated(concept) {
			return m.noSuchSense(i)
		}
	}
	return nil
}

// answerLabel fills in the concept of a label, or says that the word is none.
func (m *Model) answerLabel(ctx context.Context, w *Word, r *Request, doc *document, q *question) error {
	var mention labels.Mention
	corrected := doc.labelCorrection(q.Span)
	if len(q.senses) > 0 || q.givenLemma != "" { // what the caller knows comes first
		corrected = nil
	}
	if corrected != nil && corrected.Kind != lexicon.Word {
		m.answerWithoutSense(w, q)
		correctSenseless(w, r, q, corrected)
		return nil
	}
	if !q.noWord && q.At != passage.Nowhere {
		mention = m.labelAt(doc, q)
	}
	if len(mention.Candidates) == 0 && corrected == nil {
		m.answerWithoutSense(w, q)
		return nil
	}
	choices, err := m.resolveLabel(ctx, doc, mention, corrected)
	if err != nil {
		return err
	}
	o, best := m.dict.Ontology, choices[0]
	for i, c := range choices {
		if r.MaxCandidates == nil || i < *r.MaxCandidates {
			w.Candidates = append(w.Candidates, Candidate{ID: lexicon.SenseID(o.Code(c.Concept)), Gloss: m.conceptSense(c.Concept).Gloss, Score: c.Probability})
		}
	}
	switch w.Confidence = best.Probability; {
	case corrected != nil:
		w.Status, w.Method = statusOf(len(choices), Corrected), Corrected
		noteCorrection(w, r, corrected, decides)
	case len(choices) == 1:
		w.Status, w.Method = Single, r.Method
	case best.Fit > 0:
		w.Status, w.Method = Chosen, Auto
	case len(best.Reasons) == 0:
		w.Status, w.Method = Fallback, Baseline
	default:
		w.Status, w.Method = Chosen, Ontology
	}
	sense := m.conceptSense(best.Concept)
	w.Lemma = text.Fold(cmp.Or(best.Label, sense.Lemma))
	if w.Confidence < float32(r.MinConfidence) {
		w.Status, w.Reason = Abstained, belowMinConfidence
	} else {
		w.Sense = sense
		m.relabel(sense, r.LabelLang)
	}
	if r.Explain {
		return m.explainLabel(ctx, w, best, r.LabelLang)
	}
	return nil
}

// conceptSense gives a concept as a sense. Its gloss is the first sentence of its definition, or
// else its label, with its parent's to tell it from others of that name.
func (m *Model) conceptSense(id graph.ID) *SenseRef {
	o, lang := m.dict.Ontology, string(m.Lang)
	concept, details := m.conceptRef(id, lang), o.Details(id)
	sense := &SenseRef{ID: lexicon.SenseID(concept.Code), Lemma: concept.Label, Gloss: concept.Label, Concept: &concept}
	inLang := func(t graph.Text) bool { return text.Lang(t.Lang).Primary() == m.Lang }
	if i := slices.IndexFunc(details.Definitions, inLang); i >= 0 {
		first, _, _ := uniseg.FirstSentenceInString(details.Definitions[i].Value, -1)
		sense.Gloss = strings.TrimSpace(first)
	} else if parents := o.Parents(id); len(parents) > 0 {
		sense.Gloss += " < " + o.Label(parents[0], lang)
	}
	return sense
}

// explainLabel gives the strongest reasons for a concept, each with its path.
func (m *Model) explainLabel(ctx context.Context, w *Word, best labels.Choice, labelLang string) (err error) {
	own := m.conceptRef(best.Concept, labelLang)
	if best.Fit > 0 {
		w.Evidence = append(w.Evidence, Evidence{
			Method: Auto, Signal: "encoder-gloss-topic", Score: best.Fit, Concepts: []ConceptRef{own},
			Text: fmt.Sprintf("the encoder finds the sentence closer to “%s” than to another concept of this label", best.Description),
		})
	}
	for _, reason := range best.Reasons[:min(len(best.Reasons), maxReasons)] {
		e := Evidence{Method: Ontology, Score: float32(reason.Support), Concepts: []ConceptRef{own}}
		e.Text = fmt.Sprintf("the text has “%s”, which goes with this concept", reason.Words)
		if reason.Concept != best.Concept {
			other := m.conceptRef(reason.Concept, labelLang)
			e.Text, e.Concepts = fmt.Sprintf("the text has “%s”, and a path leads from %s to %s", reason.Words, own.Label, other.Label), append(e.Concepts, other)
			if e.Path, err = m.labels.Path(ctx, best.Concept, reason.Concept); err != nil {
				return err
			}
		}
		w.Evidence = append(w.Evidence, e)
	}
	return nil
}
