// Package grammar tests a dictionary's grammar conditions against a sentence:
// the five kinds of Shirai and Tamagaki's section 2.2, and case slots.
//
// A condition is kept as the text that an engineer types, and is matched
// straight from it, with no allocation. docs/grammar.md gives the syntax.
package grammar

import (
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
)

// A Kind says what a condition's value describes.
type Kind string

// The kinds of condition. Before and After are the two sides of the paper's second.
const (
	Inflection Kind = "inflection" // the word's own form, or one of its endings
	Before     Kind = "before"     // a pattern that stands just before the word
	After      Kind = "after"      // a pattern that stands just after it
	Idiom      Kind = "idiom"      // a pattern that takes the word in
	Negation   Kind = "negation"   // the word's clause is negative
	Position   Kind = "position"   // the word is first or last in its sentence
	Case       Kind = "case"       // the slots that the word's dependents fill
)

// A Condition is something that is true of a sentence where a word has a sense.
type Condition struct {
	Kind   Kind    `json:"kind" enum:"inflection,before,after,idiom,negation,position,case"`
	Value  string  `json:"value,omitempty" doc:"Alternatives are separated by |. A leading ! denies them all, and a leading ? says that the sense also occurs without the condition."`
	Weight float64 `json:"weight,omitempty" doc:"The logarithm of how much likelier the sense is where the condition holds. Absent if it is the usual one."`
	Note   string  `json:"note,omitempty" doc:"The condition in words, such as the dictionary's note that it was compiled from."`
}

// The marks of a value.
const (
	optionalMark = "?"
	notMark      = "!"
	orMark       = "|"
	andMark      = "+"
	absentMark   = "-"
	listMark     = "/"
	wordMark     = "~"
	gapMark      = "..."
)

// Optional reports whether the sense also occurs where the condition fails.
func (c Condition) Optional() bool { return strings.HasPrefix(c.Value, optionalMark) }

// body gives the value's alternatives, and whether it denies them.
func (c Condition) body() (alternatives string, denied bool) {
	alternatives, denied = strings.CutPrefix(trim(strings.TrimPrefix(c.Value, optionalMark)), notMark)
	return trim(alternatives), denied
}

// Normal gives the condition as [Condition.Holds] needs it: folded like the
// tokens, and with each case under the name that the analyser gives it.
func (c Condition) Normal(analyser text.Analyser) Condition {
	c.Value = fold(c.Value)
	if c.Kind != Case {
		return c
	}
	body, _ := c.body()
	c.Value = strings.TrimSuffix(c.Value, body) + mapParts(body, orMark, func(frame string) string {
		return mapParts(frame, andMark, func(term string) string {
			if isPattern(term) {
				return term
			}
			cases := parseSlot(term).cases
			return strings.Replace(term, cases, mapParts(cases, listMark, func(marker string) string { return string(analyser.Case(trim(marker))) }), 1)
		})
	})
	return c
}

func mapParts(s, separator string, change func(string) string) string {
	return strings.Join(lists.Map(strings.Split(s, separator), change), separator)
}

// fold also takes the wave dash of a Japanese keyboard for the word's mark.
func fold(value string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text.Fold(value), "〜", wordMark)), " ")
}

// Holds reports whether the word at tokens first to last, both included, meets
// a condition that is valid and [Condition.Normal]. It reads only the word's
// sentence, and of that a fixed number of tokens on each side.
func (c Condition) Holds(a *text.Analysis, first, last int) bool {
	s := site{a, first, last}
	alternatives, denied := c.body()
	for alternative := range strings.SplitSeq(alternatives, orMark) {
		if s.meets(c.Kind, trim(alternative)) {
			return !denied
		}
	}
	return denied
}

func (s site) meets(kind Kind, value string) bool {
	switch kind {
	case Inflection:
		return s.inflected(value)
	case Before, After, Idiom:
		return s.matches(kind, value)
	case Negation:
		return s.negated() != (value == "no")
	case Position:
		return value == "first" && s.opens() || value == "last" && s.closes()
	case Case:
		return s.framed(value)
	}
	return false
}

func trim(s string) string { return strings.TrimSpace(s) }
