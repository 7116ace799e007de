package lmf_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/lmf"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

func write(t require.TestingT, o *graph.Ontology, lexicons ...*lexicon.Lexicon) string {
	var b strings.Builder
	w := lmf.NewWriter(&b, o, "1")
	for _, lex := range lexicons {
		require.NoError(t, w.Write(lex))
	}
	require.NoError(t, w.Close())
	return b.String()
}

func TestJoinedWordnetsSurviveWriting(t *testing.T) {
	src := read(english, japanese, french)
	o := src.Ontology(nil)
	again := read(write(t, o, lexiconOf(t, src, "en", o), lexiconOf(t, src, "ja", o), lmf.FromLabels(o, "fr")))
	for i, c := range again.Ontology(nil).Concepts() {
		want := o.Concepts()[i]
		assert.Equal(t, []any{want.Code, want.Parents, want.Mappings, want.AltLabels, want.Labels["ja"]}, []any{c.Code, c.Parents, c.Mappings, c.AltLabels, c.Labels["ja"]})
	}
	assert.Equal(t, o.Len(), again.Ontology(nil).Len())
}

// classes gives a thesaurus whose concepts are no synsets, with awkward names.
func classes() (*graph.Ontology, *lexicon.Lexicon) {
	o := must.Get(graph.New([]graph.Concept{
		{Code: "0", Labels: map[string]string{"en": "things"}},
		{Code: "0 1/<", Parents: []graph.Code{"0"}, Labels: map[string]string{"en": "R&D"}},
	}, nil, []graph.Relation{{Source: "0", Type: "theme", Target: "0 1/<", Count: 2}, {Source: "0", Type: "owner-of", Target: "0 1/<", Count: 2}}))
	return o, &lexicon.Lexicon{Name: "1 ja", Lang: "ja", Credits: []lexicon.Credit{{Source: "made up", Licence: "CC0"}}, Senses: []lexicon.Sense{
		{
			ID: "a 1", Lemma: "研究", Reading: "けんきゅう", Variants: []string{"硏究"}, POS: text.Noun.Set() | text.Verb.Set(), Gloss: "調べる\x01こと", Frequency: 2.4,
			Concepts: []graph.Code{"0 1/<", "gone"}, Examples: []string{"星の研究"}, Notes: []string{"～をする"},
			Links: []lexicon.Link{{Kind: lexicon.Hypernym, Target: "a_1"}, {Kind: lexicon.Related, Target: "b"}},
		},
		{ID: "a_1", Lemma: "仕事", POS: text.Noun.Set(), Gloss: "すること", Links: []lexicon.Link{{Kind: lexicon.Synonym, Target: "b"}}},
		{ID: "b", Lemma: "しかし", POS: text.Conj.Set()},
	}}
}

// wn is the Global WordNet Association's own reader.
func TestWnLoadsAndValidates(t *testing.T) {
	python := cmp.Or(os.Getenv("IMICHI_TEST_PYTHON"), "python3")
	if exec.CommandContext(t.Context(), python, "-c", "import wn").Run() != nil {
		t.Skip("the Python package wn is not installed")
	}
	const script = `
import sys, wn, wn.lmf, wn.validate
wn.config.data_directory = sys.argv[1]
for lexicon in wn.lmf.load(sys.argv[2], progress_handler=None)["lexicons"]:
    print([code for code, check in wn.validate.validate(lexicon, select=["E"], progress_handler=None).items() if check["items"]])
wn.add(sys.argv[2], progress_handler=None)
study = wn.synsets("硏究", pos="n")[0]
print(study.hypernyms()[0].lemmas(), study.get_related("domain_topic")[0].metadata()["title"], study.senses()[0].counts(), wn.synsets("R&D")[0].hypernyms()[0].lemmas())`
	o, lex := classes()
	dir := t.TempDir()
	path := filepath.Join(dir, "wordnet.xml")
	require.NoError(t, os.WriteFile(path, []byte(write(t, o, lex, lmf.FromLabels(o, "en"))), 0o600))
	out, err := exec.CommandContext(t.Context(), python, "-c", script, dir, path).CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, "[]\n[]\n['仕事'] R&D [2] ['things']\n", string(out))
}

func TestOnlySynsetsWithWordsHaveOtherRelations(t *testing.T) {
	o, lex := classes()
	assert.NotContains(t, write(t, o, lex), "patient")
	testkit.Contains(t, write(t, o, lmf.FromLabels(o, "en")), `relType="involved_patient"`, `relType="patient"`, `dc:type="owner-of"`)
}

func TestAnyNamesGiveAWordnetThatImports(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		o, lex := classes()
		name := rapid.StringOf(rapid.RuneFrom([]rune("a1-_ &<\"犬😀:")))
		lex.Name = name.Draw(t, "name")
		for i := range lex.Senses {
			lex.Senses[i].ID, lex.Senses[i].Synset = lexicon.SenseID(name.Draw(t, "id")), name.Draw(t, "synset")
		}
		src := read(write(t, o, lex))
		senses := src.Lexicons[0].Resolve(nil, src.Ontology(nil), &src.Findings).Senses
		require.Empty(t, src.Findings.List())
		require.Len(t, senses, 4)
		first := senses[0]
		assert.Equal(t, []any{"研究", "けんきゅう", []string{"硏究"}, 2.0, []string{"星の研究"}, []string{"～をする"}},
			[]any{first.Lemma, first.Reading, first.Variants, first.Frequency, first.Examples, first.Notes})
	})
}
