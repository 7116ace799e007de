package lmf_test

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/lmf"
	"github.com/imichi-dev/imichi/internal/source"
)

//go:embed testdata/birds.xml
var birds string

func read(documents ...string) *source.Source { return readOnto(nil, documents...) }

func readOnto(stored *graph.Ontology, documents ...string) *source.Source {
	var src source.Source
	var set lmf.Set
	for _, document := range documents {
		set.Read(&src, source.Input{FS: fstest.MapFS{"wn.xml": {Data: []byte(document)}}, Path: "wn.xml", Name: "wn.xml"})
	}
	set.AddTo(&src, stored)
	return &src
}

func Example() {
	src := read(birds)
	o := src.Ontology(nil)
	for _, c := range o.Concepts() {
		fmt.Println(c.Code, c.Parents, c.Labels)
	}
	for _, r := range o.Relations() {
		fmt.Println(r.Source, r.Type, r.Target, r.Count)
	}
	for _, s := range src.Lexicons[0].Resolve(nil, o, &src.Findings).Senses {
		fmt.Println(s.ID, s.Gloss, s.Concepts, s.Frequency, s.Variants, s.Examples, s.Notes, s.Links)
	}
	for _, f := range src.Findings.List() {
		fmt.Println(f)
	}
	// Output:
	// bird-n [] map[en:bird]
	// crane-n [bird-n] map[en:crane fr:grue]
	// fly-v [] map[en:fly]
	// fly-v agent bird-n 1
	// crane-1 a tall wader [crane-n] 3 [] [A crane stood in the reeds.] [] [{hypernym bird-1}]
	// bird-1 a feathered animal [bird-n] 0 [birdie] [] [] [{related fly-1}]
	// fly-1 go by wing [fly-v] 0 [] [Geese fly south.] [Something ----s] []
	// wn.xml: warning: left out 1 synset relations leading out of the file [left-out]
	// wn.xml:28: warning: left out lexicon oiseaux, with 1 word, since text in "fr" cannot be analysed; its words serve only as labels of concepts [left-out]
}

func TestNoHierarchyGivesLexiconAlone(t *testing.T) {
	src := read(strings.NewReplacer("hypernym", "also", "hyponym", "also").Replace(birds))
	if src.HasOntology() || len(src.Lexicons) != 1 || src.Lexicons[0].Senses[0].Concepts != nil {
		t.Errorf("got %+v", src)
	}
}

func TestTruncatedFile(t *testing.T) {
	start, _, _ := strings.Cut(birds, "<Synset ")
	src := read(start)
	if got := fmt.Sprint(src.Findings.Err()); !strings.HasPrefix(got, "wn.xml:18: error: this is not well-formed XML") {
		t.Error(got)
	}
}

func TestSenseWithNoNumberKeepsItsPlace(t *testing.T) {
	src := read(wordnet("x", "en", `<LexicalEntry id="e"><Lemma writtenForm="w"/>
		<Sense id="b" n="2"/><Sense id="unnumbered"/><Sense id="a" n="1"/><Sense id="last"/></LexicalEntry>`))
	var ids []string
	for _, s := range src.Lexicons[0].Senses {
		ids = append(ids, string(s.ID))
	}
	assert.Equal(t, []string{"a", "unnumbered", "b", "last"}, ids)
}

func TestOnlyTheMarkOfASuffixIsDropped(t *testing.T) {
	for written, lemma := range map[string]string{"愛好+する": "愛好する", "OK+する": "OKする", "C++言語": "C++言語", "A+B": "A+B", "+極": "+極"} {
		assert.Equal(t, lemma, read(wordnet("x", "ja", word(written, "s"))).Lexicons[0].Senses[0].Lemma)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(birds)
	f.Add(japanese)
	f.Fuzz(func(t *testing.T, document string) {
		src := read(english, document)
		o := src.Ontology(nil)
		if o == nil {
			if !src.Findings.Failed() {
				t.Fatal("no ontology, and no error")
			}
			return
		}
		for _, l := range src.Lexicons {
			l.Resolve(nil, o, &src.Findings)
		}
	})
}
