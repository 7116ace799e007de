// Package model joins the tables of all the classifiers into one model, and
// gives it its stored form.
package model

import (
	"fmt"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/fillers"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/kang"
	"github.com/imichi-dev/imichi/wsd/internal/neural"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/shirai"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/usage"
)

// Tables is all that a model stores.
type Tables struct {
	Dictionary dict.Table
	Library    corpus.Library
	Space      space.Space

	// These are learned from the uses of senses.
	Counts        usage.Counts
	Fillers       fillers.Table
	SVMs          shirai.SVMs
	Valency       kang.Valency
	Cooccurrences kang.Cooccurrences
	Evidence      auto.Evidence
	Running       auto.RunningEvidence
	Finder        finder.Finder

	// These are set by validation.
	CaseWeights shirai.CaseWeights
	Combination shirai.Combination
	Cascades    kang.Cascades
	Rankers     auto.Rankers
	Correctness [classify.Classifiers]float32 // the share of each one's answers that were right

	// PathCosts are those that validation asked for. They save a search while the relations stay as they were.
	PathCosts graph.Rows
}

// A Model is the tables, with the analyser and the ontology that they are for.
type Model struct {
	*Tables
	Resources classify.Resources
	Judges    classify.Judges
	Analyser  text.Analyser
	Paths     *kang.Paths
	Neural    *neural.Tables // nil unless it was trained with an encoder
	Encoder   *bert.Encoder  // that one, for answering
	origin    *origin        // nil unless it is amended
}

// AnalyserFor gives a language's analyser, or an error that lists the languages.
func AnalyserFor(lang text.Lang) (text.Analyser, error) {
	analyser, ok := languages.For(lang)
	if !ok {
		return nil, fmt.Errorf("it is in language %q, but the languages are %q", lang, languages.All())
	}
	return analyser, nil
}

// New binds the tables. Only their dictionary need be filled yet.
func New(t *Tables, analyser text.Analyser, paths *kang.Paths, detached ...graph.Code) *Model {
	m := &Model{Analyser: analyser, Paths: paths}
	paths.Adopt(&t.PathCosts)
	m.bind(t, dict.Bind(&t.Dictionary, analyser.Lang(), paths.Ontology, detached...))
	return m
}

// Rebind makes the classifiers forget what they worked out from tables that have since been learned again.
func (m *Model) Rebind() { m.bind(m.Tables, m.Resources.Dict) }

func (m *Model) bind(t *Tables, d *dict.Dictionary) {
	m.Tables, m.Resources = t, classify.Resources{Dict: d, Counts: &t.Counts, Library: &t.Library}
	m.Judges = classify.Judges{
		classify.Baseline:     classify.JudgeFrequency,
		classify.Example:      m.Examples().Judge,
		classify.Grammar:      shirai.JudgeGrammar,
		classify.SVM:          t.SVMs.Judge,
		classify.Valency:      t.Valency.Judge,
		classify.Pattern:      t.Cooccurrences.JudgePatterns,
		classify.Cooccurrence: t.Cooccurrences.JudgeWords,
		classify.Ontology:     kang.NewInference(m.Paths, &m.Resources, &t.Fillers, &t.Cooccurrences).Judge,
		classify.Auto:         m.Auto().Judge,
	}
}

// Examples gives Shirai's example classifier.
func (t *Tables) Examples() shirai.Examples {
	return shirai.Examples{Fillers: &t.Fillers, Weights: &t.CaseWeights}
}

// Auto gives the default classifier.
func (m *Model) Auto() auto.Classifier {
	return auto.Classifier{Evidence: &m.Evidence, Running: &m.Running, Rankers: &m.Rankers, Space: &m.Space, Fillers: &m.Fillers, Paths: m.Paths}
}

// Analyse analyses a text with the dictionary's vocabulary.
func (m *Model) Analyse(s string) *text.Analysis { return m.Analyser.Analyse(s, &m.Dictionary) }

// Read numbers an analysed text.
func (m *Model) Read(a *text.Analysis) passage.Passage {
	return passage.Read(a, &m.Dictionary, m.Space.Terms)
}

// Find gives the words, names and numbers of an analysed text, outside the spans that are taken.
func (m *Model) Find(a *text.Analysis, p *passage.Passage, taken ...text.Span) []finder.Finding {
	return m.Finder.Find(a, p, m.Resources.Dict, taken...)
}

// NewInstance gives an instance that this model's classifiers judge.
func (m *Model) NewInstance() *classify.Instance {
	return classify.NewInstance(&m.Resources, &m.Judges)
}
