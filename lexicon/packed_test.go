package lexicon_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// banks has a value in every field of format 1.
var banks = &lexicon.Lexicon{
	Name: "en", Lang: "en", Title: "Banks",
	Credits: []lexicon.Credit{{Source: "Notes", Holder: "Ada", Licence: "CC0", URL: "https://example.org", SHA256: "ab12"}},
	Senses: []lexicon.Sense{
		{
			ID: "bank.1", Lemma: "bank", Variants: []string{"banque"}, POS: text.Noun.Set() | text.Adv.Set(), Entry: "e1", Synset: "s1",
			Gloss: "a firm", Reading: "baŋk", Translations: []string{"銀行"}, Concepts: []graph.Code{"70"}, Coding: "guess", Frequency: 2.5,
			Examples: []string{"The bank lends."}, Notes: []string{"often plural"},
			Conditions: []grammar.Condition{{Kind: grammar.Inflection, Value: "plural", Weight: 1.5, Note: "why"}},
			Valency:    []lexicon.Restriction{{Case: "object", Concepts: []graph.Code{"01"}}},
			Links:      []lexicon.Link{{Kind: lexicon.Related, Target: "bank.2"}},
		},
		{ID: "bank.2", Lemma: "bank", POS: text.Noun.Set(), Gloss: "a shore", Concepts: []graph.Code{"00", "01"}},
	},
	Tagged: []lexicon.Passage{{Text: "A bank failed.", Doc: "d1", Tags: []lexicon.Tag{
		{Span: text.Span{Start: 2, End: 6}, Lemma: "bank", Senses: []lexicon.SenseID{"bank.1", "bank.2"}},
	}}},
	Raw: []string{"Banks close."},
}

// Each file in testdata was packed in its format's own time, and is never made again.
func TestEveryFormatUnpacksWhole(t *testing.T) {
	files := must.Get(filepath.Glob("testdata/format-*"))
	require.Len(t, files, 2)
	for _, file := range files {
		lex := must.Get(lexicon.Unpack(must.Get(os.ReadFile(file))))
		require.Equal(t, banks, must.Get(lexicon.Unpack(must.Get(lex.Pack()))), file) // packing makes empty lists nil
		one := must.Get(lexicon.UnpackSenses(must.Get(os.ReadFile(file)), map[lexicon.SenseID]bool{"bank.2": true, "bank.9": true}))
		require.Equal(t, lex.Senses[1:], one.Senses, file)
	}
}

func TestEveryStoredFieldHasAName(t *testing.T) {
	testkit.NamedFields(t, reflect.TypeFor[lexicon.Lexicon]())
}
