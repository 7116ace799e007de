package classify

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// A Classifier is one way to score an instance's candidates. Stored models hold
// these numbers, so their order is part of the models' format.
type Classifier int32

// The classifiers.
const (
	Grammar Classifier = iota
	SVM
	Example
	Baseline
	Valency
	Pattern
	Cooccurrence
	Ontology
	Auto
	Classifiers // how many there are
)

var names = [Classifiers]string{"grammar", "svm", "example", "baseline", "valency", "pattern", "cooccurrence", "ontology", "auto"}

// String gives the name of the method that asks this classifier.
func (c Classifier) String() string { return names[c] }

// A Judge is a classifier's code. It fills v.Scores, which are all 0 to begin
// with, and reports whether it has an answer.
type Judge func(in *Instance, v *Verdict) bool

// Judges has the judge of each classifier.
type Judges [Classifiers]Judge

// A Verdict is a classifier's view of an instance.
type Verdict struct {
	By       Classifier
	Answered bool
	Scores   []float32    // by candidate; higher is better
	Best     int          // the first with the highest score
	Evidence [][]Evidence // by candidate, when explaining
	Revised  bool         // by an encoder
	judged   bool
}

// Evidence is one reason for a candidate.
type Evidence struct {
	Signal   string // auto's name for it
	Text     string
	Score    float32
	Example  string // the sentence of the lexicon that matched
	Concepts []graph.ID
	// Path says that the reason is the lightest path between the two concepts. That
	// takes a search, so it is found only if the evidence is shown.
	Path bool
}

// Note records evidence for a candidate. Judges call it only when explaining.
func (v *Verdict) Note(candidate int, e Evidence) {
	v.Evidence[candidate] = append(v.Evidence[candidate], e)
}

// Discriminates reports whether any two scores differ.
func (v *Verdict) Discriminates() bool {
	return slices.ContainsFunc(v.Scores, func(s float32) bool { return s != v.Scores[0] })
}
