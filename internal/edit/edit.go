// Package edit holds people's changes to a knowledge base: one edit, its file
// form, the history of published sets, and what that history makes of the
// imported ontology and lexicons. It knows nothing of models or stores.
package edit

import (
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// LabelLexicon names the lexicon whose words are the ontology's labels in a language.
func LabelLexicon(lang text.Lang) string { return string(lang) + "-labels" }

// An Op is a kind of edit.
type Op string

// The ops.
const (
	AddConcept  Op = "add-concept"
	Label       Op = "label" // sets the preferred label in a language, or adds one of another kind
	Unlabel     Op = "unlabel"
	Define      Op = "define"
	Undefine    Op = "undefine"
	Move        Op = "move"
	Merge       Op = "merge"
	Deprecate   Op = "deprecate"
	Undeprecate Op = "undeprecate"
	Relate      Op = "relate" // adds a relation, or sets its count
	Unrelate    Op = "unrelate"
	AddSense    Op = "add-sense"
	Gloss       Op = "gloss"
	File        Op = "file"
	Correct     Op = "correct"
)

// A form names the fields of an op, as JSON spells them.
type form struct {
	op                 Op
	required, optional []string
}

var forms = []form{
	{AddConcept, []string{"concept", "labels"}, []string{"parents"}},
	{Label, []string{"concept", "lang", "text"}, []string{"kind"}},
	{Unlabel, []string{"concept", "lang", "text"}, []string{"kind"}},
	{Define, []string{"concept", "lang", "text"}, nil},
	{Undefine, []string{"concept", "lang"}, nil},
	{Move, []string{"concept", "parents"}, nil},
	{Merge, []string{"concept", "into"}, nil},
	{Deprecate, []string{"concept"}, []string{"replacement"}},
	{Undeprecate, []string{"concept"}, nil},
	{Relate, []string{"source", "relation", "target"}, []string{"count"}},
	{Unrelate, []string{"source", "relation", "target"}, nil},
	{AddSense, []string{"lexicon", "lemma", "pos", "gloss"}, []string{"sense", "reading", "concepts"}},
	{Gloss, []string{"lexicon", "sense", "gloss"}, []string{"lemma"}},
	{File, []string{"lexicon", "sense", "concepts"}, []string{"lemma"}},
	{Correct, []string{"lexicon", "text", "start", "end"}, []string{"offsets", "sense", "concept", "as"}},
}

// Ops lists every op.
func Ops() []Op { return lists.Map(forms, func(f form) Op { return f.op }) }

// A LabelKind is one of the three kinds of label that SKOS has.
type LabelKind string

// The kinds of label. An edit that names none means Preferred.
const (
	Preferred   LabelKind = "preferred"
	Alternative LabelKind = "alternative"
	Hidden      LabelKind = "hidden"
)

// A Senseless is an answer that has no sense.
type Senseless string

// What a span may be corrected to, besides a sense.
const (
	AsName   Senseless = "name"
	AsNoWord Senseless = "no-word"
)

// An Edit is one change. Its op decides which of the other fields it has. A
// list that is empty, and not nil, says "none". Stores keep the JSON names.
type Edit struct {
	Op Op `json:"op"`

	Concept     graph.Code        `json:"concept,omitzero" doc:"For a correction, the right one in a lexicon of labels."`
	Parents     []graph.Code      `json:"parents,omitzero" doc:"In place of those that it has. Empty for the top."`
	Labels      map[string]string `json:"labels,omitzero" doc:"The preferred ones, by language."`
	Into        graph.Code        `json:"into,omitzero" doc:"The concept that gets its children, relations, labels and senses."`
	Replacement graph.Code        `json:"replacement,omitzero" doc:"The concept to use in place of a deprecated one."`
	Lang        string            `json:"lang,omitzero" doc:"Of a label or a definition."`
	Kind        LabelKind         `json:"kind,omitzero" enum:"preferred,alternative,hidden" doc:"Of a label. By default preferred."`

	Source   graph.Code         `json:"source,omitzero"`
	Relation graph.RelationType `json:"relation,omitzero"`
	Target   graph.Code         `json:"target,omitzero"`
	Count    float64            `json:"count,omitzero" doc:"In place of the count that it has. is-a takes none."`

	Lexicon string    `json:"lexicon,omitzero"`
	Text    string    `json:"text,omitzero" doc:"A label, a definition, or the sentence to correct."`
	Start   *int      `json:"start,omitzero"`
	End     *int      `json:"end,omitzero"`
	Offsets text.Unit `json:"offsets,omitzero" enum:"codepoint,utf16,byte" doc:"What start and end count. By default code points."`

	Sense    lexicon.SenseID `json:"sense,omitzero" doc:"An added sense that has none is given one."`
	As       Senseless       `json:"as,omitzero" enum:"name,no-word" doc:"In a correction, in place of a sense."`
	Lemma    string          `json:"lemma,omitzero" doc:"The word of an added sense. Elsewhere it picks one of the words that share a sense's id."`
	POS      string          `json:"pos,omitzero" enum:"noun,verb,adj,adv"`
	Reading  string          `json:"reading,omitzero"`
	Gloss    string          `json:"gloss,omitzero"`
	Concepts []graph.Code    `json:"concepts,omitzero" doc:"The likeliest first, in place of those that the sense has."`
}

// Codes gives the concepts that the edit names.
func (e *Edit) Codes() []graph.Code {
	codes := slices.Concat([]graph.Code{e.Concept, e.Into, e.Replacement, e.Source, e.Target}, e.Parents, e.Concepts)
	return slices.DeleteFunc(codes, func(code graph.Code) bool { return code == "" })
}

// Span gives the bytes of the text that a correction is about, if it has been checked.
func (e *Edit) Span() text.Span {
	span, _ := e.span()
	return span
}

// Surface gives the word that a correction is about, as its text spells it.
func (e *Edit) Surface() string {
	span := e.Span()
	return e.Text[span.Start:span.End]
}

// Thing names what the edit changes, for people.
func (e *Edit) Thing() string {
	switch e.Op {
	case Label, Unlabel:
		if e.Kind != "" {
			return fmt.Sprintf("the %s labels of concept %s in %s", e.Kind, e.Concept, e.Lang)
		}
		return fmt.Sprintf("the label of concept %s in %s", e.Concept, e.Lang)
	case Define, Undefine:
		return fmt.Sprintf("the definition of concept %s in %s", e.Concept, e.Lang)
	case Move:
		return parentsOf(e.Concept)
	case Relate, Unrelate:
		if e.Relation == graph.IsA {
			return parentsOf(e.Source)
		}
		return fmt.Sprintf("relation %s %s %s", e.Source, e.Relation, e.Target)
	case AddSense:
		return fmt.Sprintf("sense %s of %s", e.Sense, e.Lexicon)
	case Gloss:
		return fmt.Sprintf("the gloss of sense %s of %s", e.Sense, e.Lexicon)
	case File:
		return fmt.Sprintf("the concepts of sense %s of %s", e.Sense, e.Lexicon)
	case Correct:
		return fmt.Sprintf("the answer for “%s” in “%s”", e.Surface(), e.Text)
	}
	return "concept " + string(e.Concept)
}

func parentsOf(code graph.Code) string { return "the parents of concept " + string(code) }

// An Error says why an edit cannot be made. It repeats none of the edit's values.
type Error struct {
	Index   int    // of the edit in its set, from 0
	Field   string // as in JSON
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("edit %d: %s", e.Index+1, e.Cause()) }

// Cause gives the field and the message, without the edit's place.
func (e *Error) Cause() string { return e.Field + ": " + e.Message }

func fault(field, format string, args ...any) *Error {
	return &Error{Field: field, Message: fmt.Sprintf(format, args...)}
}
