// Package texttest writes vocabularies and analyses as short strings, for tests.
package texttest

import (
	"fmt"
	"strings"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/text"
)

// Vocabulary reads a list such as "犬/noun 走る/verb".
func Vocabulary(list string) *text.WordList {
	v := text.NewWordList()
	for entry := range strings.FieldsSeq(list) {
		spelling, name, _ := strings.Cut(entry, "/")
		v.Add(spelling, must.Get(text.ParsePOS(name)).Set())
	}
	return v
}

// Words writes the readings of each word: "눈/noun 듣다/verb|들다/verb".
func Words(a *text.Analysis) string {
	words := make([]string, len(a.Words))
	for i, w := range a.Words {
		readings := make([]string, len(w.Lemmas))
		for k, l := range w.Lemmas {
			readings[k] = l.Spelling + "/" + l.POS.String()
		}
		words[i] = strings.Join(readings, "|")
	}
	return strings.Join(words, " ")
}

// Spans writes where each word stands: "犬[2,3)".
func Spans(a *text.Analysis, unit text.Unit) string {
	offsets := text.NewOffsets(a.Text, unit)
	words := make([]string, len(a.Words))
	for i, w := range a.Words {
		words[i] = fmt.Sprintf("%s[%d,%d)", w.Lemmas[0].Spelling, offsets.FromByte(w.Start), offsets.FromByte(w.End))
	}
	return strings.Join(words, " ")
}

// Arcs writes each arc as "犬-が-走る", or as "本-を(が)-読む" if the case is
// written otherwise than in the active voice.
func Arcs(a *text.Analysis) string {
	arcs := make([]string, len(a.Arcs))
	for i, arc := range a.Arcs {
		slot := string(arc.Case)
		if arc.Written != arc.Case {
			slot += "(" + string(arc.Written) + ")"
		}
		arcs[i] = a.Tokens[arc.Dependent].Lemma + "-" + slot + "-" + a.Tokens[arc.Governor].Lemma
	}
	return strings.Join(arcs, " ")
}

// Tokens writes the lemmas of the tokens that have some property.
func Tokens(a *text.Analysis, has func(text.Token) bool) string {
	var lemmas []string
	for _, t := range a.Tokens {
		if has(t) {
			lemmas = append(lemmas, t.Lemma)
		}
	}
	return strings.Join(lemmas, " ")
}

// Rivals writes each rival as "電話=電話/noun(part)", with its first reading.
func Rivals(a *text.Analysis) string {
	rivals := make([]string, len(a.Rivals))
	for i, w := range a.Rivals {
		rivals[i] = fmt.Sprintf("%s=%s/%s(%s)", a.Text[w.Start:w.End], w.Lemmas[0].Spelling, w.Lemmas[0].POS, w.Origin)
	}
	return strings.Join(rivals, " ")
}
