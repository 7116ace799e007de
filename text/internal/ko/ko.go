// Package ko analyses Korean, with kagome's build of mecab-ko-dic.
package ko

import (
	_ "embed"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

var (
	//go:embed morphology.tsv
	morphologyTSV string
	//go:embed morphemes.tsv
	morphemesTSV string
	//go:embed conjugations.tsv
	conjugationsTSV string
	//go:embed cases.tsv
	casesTSV string
	//go:embed auxiliaries.tsv
	auxiliariesTSV string
	//go:embed respellings.tsv
	respellingsTSV string
)

// Analyser is the [text.Analyser] for Korean.
var Analyser = headfinal.New(korean{}, headfinal.Tables{
	Morphology: morphologyTSV, Morphemes: morphemesTSV, Cases: casesTSV, Conjugations: conjugationsTSV, Respellings: respellingsTSV,
})

// korean implements [headfinal.Language].
type korean struct{}

func (korean) Lang() text.Lang { return "ko" }

func (korean) Options(string) lattice.Options { return lattice.Options{} }

// auxiliaries gives the only verbs that are auxiliaries after some endings.
var auxiliaries = readLists(auxiliariesTSV)

// readLists reads a table whose rows give some morphemes, and a list that each of them has.
func readLists(table string) map[string][]string {
	lists := map[string][]string{}
	for _, f := range tsv.Rows(table, 2) {
		for morpheme := range strings.FieldsSeq(text.Fold(f[0])) {
			lists[morpheme] = strings.Fields(f[1])
		}
	}
	return lists
}

func (korean) Revise(s *headfinal.Sheet) {
	for i := range s.Marks {
		m, t, before := &s.Marks[i], &s.Tokens[i], s.At(i, -1)
		switch {
		case m.Role == headfinal.Light && m.Spaced && before.Role != headfinal.Noun, t.Tag == "VX" && !isAuxiliary(s, i):
			m.POS, m.Role = text.Verb, headfinal.Verb
		case m.Role == headfinal.Verb && !m.Spaced && before.Role == headfinal.Noun && t.Lemma == "하다":
			m.POS, m.Role = text.NoPOS, headfinal.Light
		case t.Form == "이" && !m.Spaced && before.Role == headfinal.Noun:
			reviseFamiliarName(s, i)
		case t.Tag == "NNG" && beginsAddress(s, i):
			m.Traits |= headfinal.Name
		}
	}
}

// reviseFamiliarName finds a given name before the 이 that follows it in familiar speech.
// The dictionary reads the particle of 보람이가 as the verb 가다.
func reviseFamiliarName(s *headfinal.Sheet, i int) {
	name, verb := &s.Marks[i-1], s.At(i, 1)
	if !name.Spaced || len(s.Tokens[i-1].Form) != 2*syllableSize || verb.Spaced || verb.Role != headfinal.Verb ||
		s.Tokens[i+1].Form != "가" || s.At(i, 2).Start != verb.Start || !s.At(i, 3).Spaced {
		return
	}
	name.Traits |= headfinal.Name
	s.Marks[i].Class = headfinal.Class{Role: headfinal.Suffix}
	s.Marks[i+1].Class = headfinal.Class{Role: headfinal.Particle}
	s.Marks[i+2].Class = headfinal.Class{}
	s.Tokens[i+1].Lemma, s.Tokens[i+1].Tag = "가", "JKS"
}

// placeNames is the kind of the dictionary's entries marked 지명.
const placeNames lattice.Kind = 1789

// beginsAddress reports whether a noun that may also name a place stands bare
// before the name of another: 경기, before 김포, is the province.
func beginsAddress(s *headfinal.Sheet, i int) bool {
	m, next := s.Marks[i], s.At(i, 1)
	if !m.Spaced || !next.Spaced || !next.Is(headfinal.Name) || s.Dictionary().Entries[next.Entry].Kind != placeNames {
		return false
	}
	form := s.Tokens[i].Form
	return utf8.RuneCountInString(form) > 1 && s.Dictionary().Has(form, placeNames)
}

// isAuxiliary reports whether token i follows an ending that makes it an
// auxiliary, with or without a particle between them (먹지도 않다).
func isAuxiliary(s *headfinal.Sheet, i int) bool {
	steps := -1
	if role := s.At(i, -1).Role; role == headfinal.Topic || role == headfinal.Focus || role == headfinal.Particle {
		steps--
	}
	if role := s.At(i, steps).Role; role != headfinal.Connective && role != headfinal.Nominaliser {
		return false
	}
	only, limited := auxiliaries[s.Tokens[i+steps].Lemma]
	return !limited || slices.Contains(only, s.Tokens[i].Lemma)
}
