// Package notes compiles a dictionary's grammar notes, sentence patterns and
// verb frames to conditions (Shirai and Tamagaki, section 2.2).
//
// What it knows of each dictionary's wording is in data/, a table a language.
// README.md describes the tables.
package notes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/lexicon"
)

// A Report counts a lexicon's notes, and those that gave a condition.
type Report struct {
	// Free counts notes in prose, many of which state no condition.
	Free Count
	// Formulaic counts a sense's tags, or its frames or patterns, as one note.
	Formulaic Count
}

// A Count is a number of notes.
type Count struct{ All, Compiled int }

func (r Report) String() string {
	return fmt.Sprintf("grammar conditions from %d of %d notes in prose, and from %d of %d sets of tags, frames or patterns",
		r.Free.Compiled, r.Free.All, r.Formulaic.Compiled, r.Formulaic.All)
}

// Compile adds to each sense the conditions that its notes state. Compiling
// twice adds nothing more.
func Compile(lex *lexicon.Lexicon) Report {
	var report Report
	table := tableFor(lex.Lang)
	read := map[string][]clause{} // most notes are repeated many times
	for i := range lex.Senses {
		sense := &lex.Senses[i]
		for _, n := range gather(sense.Notes) {
			clauses, seen := read[n.text]
			if !seen {
				clauses = table.read(n.text)
				read[n.text] = clauses
			}
			count := &report.Free
			if n.formulaic {
				count = &report.Formulaic
			}
			count.All++
			if addConditions(sense, clauses, n.text) {
				count.Compiled++
			}
		}
	}
	return report
}

type note struct {
	text      string
	formulaic bool
}

// gather joins the formulaic notes that share a label, since they are
// alternatives: "tag: vi" and "tag: vt" become "tag: vi | vt".
func gather(texts []string) []note {
	var notes []note
	for _, s := range texts {
		label, rest, _ := strings.Cut(s, ": ")
		formulaic := slices.Contains([]string{"tag", "frame", "pattern", "position"}, label)
		same := slices.IndexFunc(notes, func(n note) bool { return formulaic && strings.HasPrefix(n.text, label+": ") })
		if same < 0 {
			notes = append(notes, note{s, formulaic})
		} else {
			notes[same].text += " | " + rest
		}
	}
	return notes
}

// addConditions reports whether any clause makes a condition of the sense.
func addConditions(sense *lexicon.Sense, clauses []clause, note string) (compiled bool) {
	for _, clause := range clauses {
		c := clause.condition(sense)
		c.Note = note
		if c.Validate() != nil {
			continue
		}
		compiled = true
		if !slices.ContainsFunc(sense.Conditions, func(old grammar.Condition) bool { return old.Kind == c.Kind && old.Value == c.Value }) {
			sense.Conditions = append(sense.Conditions, c)
		}
	}
	return compiled
}
