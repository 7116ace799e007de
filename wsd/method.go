package wsd

import (
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A Method is a way of choosing a sense.
type Method string

// The methods.
const (
	Auto         Method = "auto"
	Fast         Method = "fast" // auto without the encoder, where a lexicon has one
	Baseline     Method = "baseline"
	Example      Method = "example"
	Grammar      Method = "grammar"
	SVM          Method = "svm"
	Shirai       Method = "shirai"
	Valency      Method = "valency"
	Pattern      Method = "pattern"
	Cooccurrence Method = "cooccurrence"
	Ontology     Method = "ontology"
	KangLex      Method = "kang-lex"
	Kang         Method = "kang"
)

// Methods lists the methods: ours, Shirai and Tamagaki's, then Kang's.
func Methods() []Method {
	return []Method{Auto, Fast, Baseline, Example, Grammar, SVM, Shirai, Valency, Pattern, Cooccurrence, Ontology, KangLex, Kang}
}

// decide applies a method. It gives the verdict that stands, or nil.
func (m *Model) decide(in *classify.Instance, method Method) *classify.Verdict {
	switch method {
	case Auto, Fast:
		if method == Auto && in.Revised != nil {
			return in.Revised
		}
		if standsAlone(in) {
			return in.Verdict(classify.Baseline)
		}
		return in.FirstAnswer(classify.Auto)
	case Baseline:
		return in.Verdict(classify.Baseline)
	case SVM:
		return in.FirstAnswer(classify.SVM)
	case Shirai:
		return m.trained.Combination.Decide(in)
	case Valency:
		return m.trained.Cascades.Valency(in)
	case KangLex:
		return m.trained.Cascades.Lexical.Decide(in)
	case Kang:
		return m.trained.Cascades.Whole.Decide(in)
	}
	for c := range classify.Classifiers {
		if methodOf(c) == method && in.Verdict(c).Answered {
			return in.Verdict(c)
		}
	}
	return nil
}

func methodOf(c classify.Classifier) Method { return Method(c.String()) }

// standsAlone reports whether the text has no letters but the word's.
func standsAlone(in *classify.Instance) bool {
	return len(in.Features.Words) == 0 && in.Passage.LettersWithin(passage.SpanOf(in.Analysis, in.At))
}
