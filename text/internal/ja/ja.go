// Package ja analyses Japanese, with kagome's IPA dictionary.
package ja

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/ikawaha/kagome-dict/ipa"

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
	//go:embed respellings.tsv
	respellingsTSV string

	morphology = sync.OnceValue(func() *text.Morphology { return text.NewMorphology(morphologyTSV) })
	grammar    = sync.OnceValue(func() *headfinal.Grammar { return headfinal.NewGrammar(morphemesTSV, casesTSV) })
	loaded     = sync.OnceValue(func() *headfinal.Analyser {
		d := lattice.New(ipa.Dict(), nil)
		j := japanese{dictionary: d, variants: readVariants(), respellings: headfinal.NewRespellings(respellingsTSV)}
		j.kana = sync.OnceValue(j.newKanaDictionaries)
		return headfinal.New(j, grammar(), headfinal.NewConjugations(conjugationsTSV), d)
	})
)

// Analyser is the [text.Analyser] for Japanese. All share one dictionary.
type Analyser struct{}

// Lang implements [text.Analyser].
func (Analyser) Lang() text.Lang { return "ja" }

// Analyse implements [text.Analyser].
func (Analyser) Analyse(s string, vocabulary text.Vocabulary) *text.Analysis {
	return loaded().Analyse(s, vocabulary)
}

// Morphology implements [text.Analyser].
func (Analyser) Morphology() *text.Morphology { return morphology() }

// Case implements [text.Analyser].
func (Analyser) Case(marker string) text.Case { return grammar().Case(marker) }

// japanese implements [headfinal.Language].
type japanese struct {
	dictionary  *lattice.Dictionary
	kana        func() kanaDictionaries // made when first needed
	variants    []variant
	respellings headfinal.Respellings
}

func (j japanese) Describe(id lattice.ID, surface string) []headfinal.Morpheme {
	f := j.dictionary.Features(id)
	t := text.Token{
		Span:       text.Span{End: len(surface)},
		Tag:        strings.ReplaceAll(strings.Join(f[:ipa.POSHierarchy], "-"), "-*", ""),
		Inflection: strings.TrimPrefix(f[ipa.InflectionalForm], "*"),
	}
	if surface != "" {
		t.Lemma, t.Reading = f[ipa.BaseForm], hiragana(f[ipa.Reading])
	}
	if j.dictionary.BySound(id) {
		// The entry is only the commonest of its homophones, so the lemma stays in kana.
		t.Lemma = j.kanaLemma(f, surface)
	}
	return []headfinal.Morpheme{{Token: t}}
}
