package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A LexiconChange is a lexicon that came, went or differs.
type LexiconChange struct {
	Name string `json:"name"`
	Change[LexiconState]
	// Fields names what differs apart from the senses: "title", "tagged",
	// "default", "detached" codes, or "model" where the same source was trained differently.
	Fields []string      `json:"fields,omitempty"`
	Senses []SenseChange `json:"senses,omitempty"` // by lemma and id; only if both versions have the lexicon
}

// A LexiconState is a lexicon in one version.
type LexiconState struct {
	Lang    text.Lang `json:"lang"`
	Senses  int       `json:"senses"`
	Default bool      `json:"default"`

	volume    *kb.Volume
	knowledge *kb.KnowledgeBase
}

// A SenseChange is a sense that came, went or differs.
type SenseChange struct {
	ID     lexicon.SenseID `json:"id"`
	Lemma  string          `json:"lemma"`
	Gloss  string          `json:"gloss"` // the newer one
	Action Action          `json:"action"`
	Fields []string        `json:"fields,omitempty"` // those that differ: "gloss", "concepts", "examples"…
	Values []FieldChange   `json:"values,omitempty"` // of those fields
}

// A FieldChange is one field's value before and after.
type FieldChange struct {
	Field  string `json:"field"`
	Before any    `json:"before"`
	After  any    `json:"after"`
}

// An AnswerChange is a word that has another sense, or that only one version knows.
type AnswerChange struct {
	Request int    `json:"request"` // counted from 0
	Text    string `json:"text"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Surface string `json:"surface"`
	Change[wsd.SenseRef]
}

func diffLexicons(before, after *kb.KnowledgeBase) ([]LexiconChange, error) {
	states := func(knowledge *kb.KnowledgeBase) map[string]*LexiconState {
		all := map[string]*LexiconState{}
		for _, v := range knowledge.Volumes {
			all[v.Name] = &LexiconState{v.Lang, v.Senses, knowledge.Defaults[v.Lang] == v.Name, v, knowledge}
		}
		return all
	}
	changes := []LexiconChange{}
	for _, p := range pairs(states(before), states(after), cmp.Compare) {
		c := LexiconChange{Name: p.key, Change: change(p.before, p.after)}
		if c.Action == Changed {
			if err := c.compare(p.before, p.after); err != nil {
				return nil, err
			}
			if !maps.EqualFunc(p.before.volume.Detached, p.after.volume.Detached, slices.Equal) {
				c.Fields = append(c.Fields, "detached")
			}
			if p.before.Default != p.after.Default {
				c.Fields = append(c.Fields, "default")
			}
		}
		if c.Action != Changed || len(c.Fields)+len(c.Senses) > 0 {
			changes = append(changes, c)
		}
	}
	return changes, nil
}

func (c *LexiconChange) compare(before, after *LexiconState) error {
	sameEdits := reflect.DeepEqual(before.knowledge.Edits.Amendments(c.Name), after.knowledge.Edits.Amendments(c.Name))
	if sameEdits && before.volume.SourceDigest == after.volume.SourceDigest {
		if before.volume.ModelDigest != after.volume.ModelDigest {
			c.Fields = []string{"model"}
		}
		return nil
	}
	old, err := before.knowledge.Lexicon(c.Name)
	if err != nil {
		return err
	}
	next, err := after.knowledge.Lexicon(c.Name)
	if err != nil {
		return err
	}
	for _, p := range pairs(sensesByKey(old), sensesByKey(next), func(a, b senseKey) int { return cmp.Or(cmp.Compare(a.lemma, b.lemma), cmp.Compare(a.id, b.id)) }) {
		s := SenseChange{ID: p.key.id, Lemma: p.key.lemma, Gloss: cmp.Or(p.after, p.before).Gloss, Action: change(p.before, p.after).Action}
		if s.Action == Changed {
			s.Values = fieldChanges(p.before, p.after)
			s.Fields = fieldsOf(s.Values)
		}
		if s.Action != Changed || len(s.Fields) > 0 {
			c.Senses = append(c.Senses, s)
		}
	}
	// With no sense changed, the field "senses" says that their order has.
	if len(c.Senses) > 0 {
		old.Senses, next.Senses = nil, nil
	}
	c.Fields = differing(old, next)
	return nil
}

// A senseKey picks one sense of a lexicon.
type senseKey struct {
	lemma string
	id    lexicon.SenseID
}

func sensesByKey(lex *lexicon.Lexicon) map[senseKey]*lexicon.Sense {
	all := make(map[senseKey]*lexicon.Sense, len(lex.Senses))
	for i, s := range lex.Senses {
		all[senseKey{s.Lemma, s.ID}] = &lex.Senses[i]
	}
	return all
}

// differing names the fields in which two structs differ, in lower case.
func differing[T any](before, after *T) []string { return fieldsOf(fieldChanges(before, after)) }

func fieldsOf(changes []FieldChange) (names []string) {
	for _, c := range changes {
		names = append(names, c.Field)
	}
	return names
}

func fieldChanges[T any](before, after *T) (changes []FieldChange) {
	a, b := reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem()
	for i := range a.NumField() {
		x, y := a.Field(i), b.Field(i)
		bothEmpty := x.Kind() == reflect.Slice && x.Len()+y.Len() == 0
		if !bothEmpty && !reflect.DeepEqual(x.Interface(), y.Interface()) {
			changes = append(changes, FieldChange{strings.ToLower(a.Type().Field(i).Name), x.Interface(), y.Interface()})
		}
	}
	return changes
}

// diffAnswers compares senses by id and concept. A request that only one
// version can answer, as for a language that the other lacks, is no error.
func diffAnswers(ctx context.Context, before, after *kb.KnowledgeBase, requests []wsd.Request) ([]AnswerChange, error) {
	changes := []AnswerChange{}
	for i, request := range requests {
		old, oldErr := answered(ctx, before, request)
		next, nextErr := answered(ctx, after, request)
		for _, err := range []error{nextErr, oldErr} {
			if _, refused := errors.AsType[*wsd.RequestError](err); err != nil && (!refused || oldErr != nil && nextErr != nil) {
				return nil, fmt.Errorf("sentence %d: %w", i+1, err)
			}
		}
		for _, p := range pairs(old, next, func(a, b occurrence) int { return cmp.Or(a.start-b.start, a.end-b.end) }) {
			if p.before == nil || p.after == nil || p.before.ID != p.after.ID || codeOf(p.before) != codeOf(p.after) {
				changes = append(changes, AnswerChange{i, request.Text, p.key.start, p.key.end, p.key.surface, change(p.before, p.after)})
			}
		}
	}
	return changes, nil
}

type occurrence struct {
	start, end int
	surface    string
}

func answered(ctx context.Context, knowledge *kb.KnowledgeBase, request wsd.Request) (map[occurrence]*wsd.SenseRef, error) {
	answer, err := knowledge.Disambiguate(ctx, request)
	if err != nil {
		return nil, err
	}
	senses := map[occurrence]*wsd.SenseRef{}
	for _, w := range answer.Words {
		if w.Sense != nil {
			senses[occurrence{w.Start, w.End, w.Surface}] = w.Sense
		}
	}
	return senses, nil
}

func codeOf(s *wsd.SenseRef) string {
	if s.Concept == nil {
		return ""
	}
	return string(s.Concept.Code)
}
