package pages

import "github.com/imichi-dev/imichi/wsd"

// methodNotes say what each method goes by, to a visitor who has not read the papers.
var methodNotes = map[wsd.Method]string{
	wsd.Fast:         "auto without the encoder",
	wsd.Auto:         "all the evidence, weighed together",
	wsd.Baseline:     "the most frequent sense",
	wsd.Example:      "the most similar example in the dictionary",
	wsd.Grammar:      "the dictionary’s notes on grammar",
	wsd.SVM:          "a classifier trained for this word",
	wsd.Shirai:       "the surest of baseline, example, grammar and svm",
	wsd.Valency:      "the kinds of noun that a verb takes",
	wsd.Pattern:      "the concepts of the words linked to it",
	wsd.Cooccurrence: "the words nearby",
	wsd.Ontology:     "paths to the concepts of linked words",
	wsd.KangLex:      "valency, pattern, cooccurrence, then baseline",
	wsd.Kang:         "as kang-lex, with ontology before baseline",
}

func methodNote(m wsd.Method) string { return methodNotes[m] }
