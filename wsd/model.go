package wsd

import (
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/correct"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/kang"
	"github.com/imichi-dev/imichi/wsd/internal/labels"
	"github.com/imichi-dev/imichi/wsd/internal/model"
)

// A Model is a trained lexicon, bound to an ontology. It answers requests and
// looks words up, and is safe for concurrent use.
type Model struct {
	Name string
	Lang text.Lang

	trained   *model.Model
	dict      *dict.Dictionary
	concepts  []*ConceptRef // by dict.ConceptNo; nil where the ontology has no such concept
	instances sync.Pool

	unamended    *Model       // nil unless this one is amended
	corrections  *correct.Set // nil if there are none
	encodedEdits bert.Memory  // glosses and corrections

	labels     *labels.Index // nil unless the words are the ontology's labels
	topicality func() map[graph.ID]float64
	filed      func() float64
}

// An Opener opens stored models for one ontology. They share its table of path costs.
type Opener struct{ paths func() *kang.Paths }

// NewOpener gives an opener that binds models to o.
func NewOpener(o *graph.Ontology) Opener {
	return Opener{sync.OnceValue(func() *kang.Paths { return kang.NewPaths(o) })}
}

// Open opens the stored model of the named lexicon. The model shares the bytes'
// memory, so they must not change. Its senses answer without the detached codes,
// which no longer mean what they did in training.
func (o Opener) Open(name string, lang text.Lang, stored []byte, detached ...graph.Code) (*Model, error) {
	analyser, err := model.AnalyserFor(lang)
	if err != nil {
		return nil, err
	}
	tables, encoderTables, err := model.Decode(lang, stored)
	if err != nil {
		return nil, err
	}
	trained := model.New(tables, analyser, o.paths(), detached...)
	trained.Neural = encoderTables
	return newModel(name, trained), nil
}

func newModel(name string, trained *model.Model) *Model {
	m := &Model{Name: name, Lang: trained.Analyser.Lang(), trained: trained, dict: trained.Resources.Dict}
	m.topicality, m.filed = sync.OnceValue(m.weighConcepts), sync.OnceValue(m.filedShare)
	m.instances.New = func() any { return trained.NewInstance() }
	m.concepts = make([]*ConceptRef, m.dict.Codes.Len())
	for c := range m.concepts {
		if id := m.dict.Node(dict.ConceptNo(c)); id != dict.None {
			m.concepts[c] = new(m.conceptRef(id, string(m.Lang)))
		}
	}
	return m
}

// Header gives the bytes that begin each model of a language that this release
// trains. They change with the model's format and with the analyser.
func Header(lang text.Lang) []byte { return model.Header(lang) }

// Outdated reports whether stored is a model with another [Header], which must
// be trained again before this release can use it.
func Outdated(lang text.Lang, stored []byte) bool { return model.Outdated(lang, stored) }

// Vocabulary indexes a lexicon's spellings for an analyser.
func Vocabulary(lex *lexicon.Lexicon) text.Vocabulary { return dict.Vocabulary(lex.Senses) }

// Vocabulary gives the lexicon's spellings, for an analyser.
func (m *Model) Vocabulary() text.Vocabulary { return m.dict.Table }

// TrainedOn reports whether the model learned from this sentence, spacing aside.
func (m *Model) TrainedOn(sentence string) bool { return m.trained.Library.Has(sentence) }
