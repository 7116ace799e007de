package lmf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
)

func wordnet(id, lang string, parts ...string) string {
	return fmt.Sprintf(`<LexicalResource><Lexicon id=%q language=%q>%s</Lexicon></LexicalResource>`, id, lang, strings.Join(parts, "\n"))
}

func word(lemma, synset string) string {
	return fmt.Sprintf(`<LexicalEntry id="%s-e"><Lemma writtenForm=%q partOfSpeech="v"/><Sense id="%[1]s-s" synset=%[1]q/></LexicalEntry>`, synset, lemma)
}

func below(parent string) string {
	return `<SynsetRelation relType="hypernym" target="` + parent + `"/>`
}

var (
	english = wordnet("en", "en", word("love", "en-1"), word("feel", "en-2"),
		`<Synset id="en-1" ili="i1"><Definition>like much</Definition>`+below("en-2")+`</Synset>`,
		`<Synset id="en-2" ili="i2"><Definition>have an emotion</Definition></Synset>`)
	japanese = wordnet("ja", "ja-JP", `<Requires ref="en" version="1"/>`, word("愛好+する", "ja-1"), word("感じる", "ja-2"),
		`<Synset id="ja-1" ili="i1"><Definition>好む</Definition></Synset><Synset id="ja-2" ili="i2"/>`)
	french = wordnet("fr", "fr", word("aimer", "fr-1"), strings.ReplaceAll(word("adorer", "fr-1"), "fr-1-", "fr-2-"), `<Synset id="fr-1" ili="i1"/>`)
)

func lexiconOf(t *testing.T, src *source.Source, name string, o *graph.Ontology) *lexicon.Lexicon {
	for _, l := range src.Lexicons {
		if l.Name == name {
			return l.Resolve(nil, o, &src.Findings)
		}
	}
	require.Fail(t, "no lexicon "+name, src.Findings.List())
	return nil
}

func TestWordnetsAreJoinedByILI(t *testing.T) {
	src := read(japanese, english)
	o := src.Ontology(nil)
	require.Empty(t, src.Findings.List())
	require.Equal(t, 2, o.Len())
	assert.Equal(t, map[string]string{"en": "love", "ja": "愛好する"}, o.Concepts()[0].Labels)
	ja := lexiconOf(t, src, "ja", o)
	assert.Equal(t, []graph.Code{"en-1"}, ja.Senses[0].Concepts)
	assert.Equal(t, []lexicon.Link{{Kind: lexicon.Hypernym, Target: "ja-2-s"}}, ja.Senses[0].Links)
	assert.Equal(t, []string{"好む", "have an emotion"}, []string{ja.Senses[0].Gloss, ja.Senses[1].Gloss})

	inOneFile := strings.Replace(japanese+english, "</LexicalResource><LexicalResource>", "", 1)
	for _, other := range []*source.Source{read(english, japanese), read(inOneFile)} {
		assert.Equal(t, o.Digest(), other.Ontology(nil).Digest())
		assert.Equal(t, ja, lexiconOf(t, other, "ja", o))
	}

	stored := read(english).Ontology(nil)
	later := readOnto(stored, japanese)
	assert.False(t, later.HasOntology())
	assert.Equal(t, ja, lexiconOf(t, later, "ja", stored))
}

func TestWordnetWithoutTheOneThatItRequires(t *testing.T) {
	src := read(japanese)
	assert.False(t, src.HasOntology())
	testkit.Contains(t, fmt.Sprint(src.Findings.List()), "import it together with en, which it requires")
}

func TestLabelsAloneDoNotReplaceAStoredWordnet(t *testing.T) {
	assert.ErrorContains(t, readOnto(read(english).Ontology(nil), french).Findings.Err(), "import it together")
	assert.Equal(t, "aimer, adorer", read(french, english).Ontology(nil).Concepts()[0].Labels["fr"])
}

func TestHierarchiesThatDisagreeMakeNoCycle(t *testing.T) {
	src := read(english, wordnet("ko", "ko", word("아끼다", "ko-3"), `<Synset id="ko-1" ili="i1"/>`,
		`<Synset id="ko-2" ili="i2">`+below("ko-1")+`</Synset>`), wordnet("zz", "ja", word("慕う", "zz-3"), `<Synset id="zz-1" ili="i1"/>`,
		`<Synset id="zz-3" ili="in">`+below("zz-1")+`</Synset>`))
	o := src.Ontology(nil)
	require.NoError(t, src.Findings.Err())
	var parents []string
	for _, c := range o.Concepts() {
		parents = append(parents, fmt.Sprint(c.Code, c.Parents))
	}
	assert.Equal(t, []string{"en-1[en-2]", "en-2[]", "zz-3[en-1]"}, parents)
	testkit.Contains(t, fmt.Sprint(src.Findings.List()), "1 hypernyms of synsets that another wordnet has placed")
}
