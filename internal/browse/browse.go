// Package browse looks things up in a knowledge base: concepts, relations,
// words, paths and the overview. The API, the browser pages and the command
// line all call it, so they agree.
//
// Results are ready to encode as JSON, and name the version that they come
// from. Where a function takes lang, that is the language of the labels; a
// concept that has none in it is labelled in English.
package browse

import (
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// An Error says which argument is at fault. It never repeats the argument.
type Error struct {
	Field    string // the argument's public name, such as "limit"
	Message  string
	NotFound bool // the argument is well formed, but names nothing
}

func (e *Error) Error() string { return e.Field + ": " + e.Message }

func invalid(field, format string, args ...any) error {
	return &Error{Field: field, Message: fmt.Sprintf(format, args...)}
}

func notFound(field, message string) error {
	return &Error{Field: field, Message: message, NotFound: true}
}

func lookup(o *graph.Ontology, code graph.Code) (graph.ID, error) {
	id, ok := o.Lookup(code)
	if !ok {
		return id, notFound("code", "no concept has this code")
	}
	return id, nil
}

func ref(o *graph.Ontology, id graph.ID, lang string) wsd.ConceptRef {
	return wsd.ConceptRef{Code: o.Code(id), Label: o.Label(id, lang)}
}

func refs(o *graph.Ontology, ids []graph.ID, lang string) []wsd.ConceptRef {
	return lists.Map(ids, func(id graph.ID) wsd.ConceptRef { return ref(o, id, lang) })
}

// A Scope keeps a look-up to one lexicon, or to those of one language. The zero
// value takes in all.
type Scope struct {
	Lexicon string
	Lang    text.Lang
}

// models opens the lexicons in a scope, the defaults first.
func models(knowledge *kb.KnowledgeBase, in Scope) ([]*wsd.Model, error) {
	names := lists.Map(knowledge.Volumes, func(v *kb.Volume) string { return v.Name })
	if in.Lexicon != "" && !slices.Contains(names, in.Lexicon) {
		return nil, invalid("lexicon", "there is no such lexicon; there are %q", names)
	}
	return modelsWhere(knowledge, func(v *kb.Volume) bool {
		return (in.Lexicon == "" || v.Name == in.Lexicon) && (in.Lang == "" || v.Lang == in.Lang.Primary())
	})
}

// modelsWhere opens the wanted lexicons, the defaults first.
func modelsWhere(knowledge *kb.KnowledgeBase, wanted func(*kb.Volume) bool) ([]*wsd.Model, error) {
	var defaults, others []*wsd.Model
	for _, v := range knowledge.Volumes {
		if !wanted(v) {
			continue
		}
		m, err := knowledge.Model(v.Name)
		if err != nil {
			return nil, err
		}
		if knowledge.Defaults[v.Lang] == v.Name {
			defaults = append(defaults, m)
		} else {
			others = append(others, m)
		}
	}
	return append(defaults, others...), nil
}
