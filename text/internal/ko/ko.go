// Package ko analyses Korean, with kagome's build of mecab-ko-dic.
package ko

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	kodict "github.com/ikawaha/kagome-dict-ko"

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

	morphology = sync.OnceValue(func() *text.Morphology { return text.NewMorphology(morphologyTSV) })
	grammar    = sync.OnceValue(func() *headfinal.Grammar { return headfinal.NewGrammar(morphemesTSV, casesTSV) })
	loaded     = sync.OnceValue(func() *headfinal.Analyser {
		d := kodict.DictShrink()
		k := korean{inflections: readInflections(), auxiliaries: readAuxiliaries(), respellings: headfinal.NewRespellings(respellingsTSV)}
		k.forms = countForms(k.inflections)
		k.dictionary = lattice.New(d, func(id lattice.ID) int16 {
			return costAfterSpace(d.POSTable.NameList[d.POSTable.POSs[id][0]])
		})
		return headfinal.New(k, grammar(), headfinal.NewConjugations(conjugationsTSV), k.dictionary)
	})
)

// Analyser is the [text.Analyser] for Korean. All share one dictionary.
type Analyser struct{}

// Lang implements [text.Analyser].
func (Analyser) Lang() text.Lang { return "ko" }

// Analyse implements [text.Analyser].
func (Analyser) Analyse(s string, vocabulary text.Vocabulary) *text.Analysis {
	return loaded().Analyse(s, vocabulary)
}

// Morphology implements [text.Analyser].
func (Analyser) Morphology() *text.Morphology { return morphology() }

// Case implements [text.Analyser].
func (Analyser) Case(marker string) text.Case { return grammar().Case(marker) }

// korean implements [headfinal.Language].
type korean struct {
	dictionary  *lattice.Dictionary
	inflections map[lattice.ID]string
	forms       map[string]int      // by stem
	auxiliaries map[string][]string // by ending
	respellings headfinal.Respellings
}

func (k korean) Dictionary(string) *lattice.Dictionary { return k.dictionary }

func readAuxiliaries() map[string][]string {
	auxiliaries := map[string][]string{}
	for _, f := range tsv.Rows(auxiliariesTSV, 2) {
		for ending := range strings.FieldsSeq(text.Fold(f[0])) {
			auxiliaries[ending] = strings.Fields(f[1])
		}
	}
	return auxiliaries
}

// costAfterSpace keeps endings, particles, suffixes and the copula from
// beginning a word, as mecab-ko's left-space penalty does.
func costAfterSpace(tag string) int16 {
	for _, bound := range []string{"E", "J", "XS", "VCP"} {
		if strings.HasPrefix(tag, bound) {
			return 6000
		}
	}
	return 0
}

func (k korean) Revise(s *headfinal.Sheet) {
	for i := range s.Marks {
		m, t, before := &s.Marks[i], &s.Tokens[i], s.At(i, -1)
		switch {
		case m.Role == headfinal.Light && m.Spaced && before.Role != headfinal.Noun, t.Tag == "VX" && !k.isAuxiliary(s, i):
			m.POS, m.Role = text.Verb, headfinal.Verb
		case m.Role == headfinal.Verb && !m.Spaced && before.Role == headfinal.Noun && t.Lemma == "하다":
			m.POS, m.Role = text.NoPOS, headfinal.Light
		case t.Form == "이" && !m.Spaced && before.Role == headfinal.Noun:
			reviseFamiliarName(s, i)
		case t.Tag == "NNG" && k.beginsAddress(s, i):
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
func (k korean) beginsAddress(s *headfinal.Sheet, i int) bool {
	m, next := s.Marks[i], s.At(i, 1)
	if !m.Spaced || !next.Spaced || !next.Is(headfinal.Name) || k.dictionary.Kind(next.Entry) != placeNames {
		return false
	}
	form := s.Tokens[i].Form
	return utf8.RuneCountInString(form) > 1 && k.dictionary.Has(form, placeNames)
}

// isAuxiliary reports whether token i follows an ending that makes it an
// auxiliary, with or without a particle between them (먹지도 않다).
func (k korean) isAuxiliary(s *headfinal.Sheet, i int) bool {
	steps := -1
	if role := s.At(i, -1).Role; role == headfinal.Topic || role == headfinal.Focus || role == headfinal.Particle {
		steps--
	}
	if role := s.At(i, steps).Role; role != headfinal.Connective && role != headfinal.Nominaliser {
		return false
	}
	only, limited := k.auxiliaries[s.Tokens[i+steps].Lemma]
	return !limited || slices.Contains(only, s.Tokens[i].Lemma)
}
