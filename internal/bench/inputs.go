package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/conllu"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/text"
)

// knowledgeBase opens the store's active version afresh, so that no row keeps models for the next.
func (b *bench) knowledgeBase() *kb.KnowledgeBase {
	return must(must(store.Open(b.ctx, b.store, store.Options{})).Load(b.ctx, ""))
}

// lexicons lists the packs of a knowledge base or, if it has none, whatever it has.
func lexicons(knowledge *kb.KnowledgeBase) []*kb.Volume {
	found := slices.DeleteFunc(slices.Clone(knowledge.Volumes), func(v *kb.Volume) bool { return !slices.Contains(packs.Names(), v.Name) })
	if len(found) == 0 {
		return knowledge.Volumes
	}
	return found
}

// publish makes a version active in a store, and gives the store's location.
func (b *bench) publish(location string, o *graph.Ontology, volumes ...*kb.Volume) string {
	s := must(store.Open(b.ctx, location, store.Options{}))
	defer s.Close()
	base, _ := s.Active(b.ctx) // none in an empty store; Publish meets any other fault too
	check(s.Publish(b.ctx, kb.New(o, volumes, nil), base))
	return location
}

// sentences gives the raw text of a language's test treebanks.
func (b *bench) sentences(lang text.Lang) []string { return b.treebank(lang, "test") }

// treebank gives the raw text of one part of a language's treebanks.
func (b *bench) treebank(lang text.Lang, part string) (sentences []string) {
	pattern := filepath.Join(b.data, string(lang), "ud-*", "*-"+part+".conllu.gz")
	for _, path := range must(filepath.Glob(pattern)) {
		for sentence, err := range conllu.Read(strings.NewReader(readText(path))) {
			sentences = append(sentences, must(sentence, err).Text)
		}
	}
	if len(sentences) == 0 {
		check(fmt.Errorf("there is no text in %s", pattern))
	}
	return sentences[:scaled(b, len(sentences))]
}

// corpus gives 20,000 Korean sentences: enough that no large input has to repeat itself.
func (b *bench) corpus() (sentences []string) {
	for line := range strings.Lines(readText(filepath.Join(b.data, "ko", "klue", "train-raw-sent.tsv.gz"))) {
		_, sentence, _ := strings.Cut(line, "\t")
		sentences = append(sentences, strings.TrimSpace(sentence))
	}
	return sentences[:min(len(sentences), scaled(b, 20_000))]
}

func readText(path string) string {
	file := must(textfile.Open(path))
	defer file.Close()
	return string(must(io.ReadAll(file)))
}

// writeLines gives the path of a new file that has the lines.
func (b *bench) writeLines(lines []string) string {
	path := filepath.Join(b.tempDir(), "lines.txt")
	check(os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	return path
}

// kang draws an ontology that is a number of times the size of Kang's, which
// has 1,110 concepts and 115,939 relations, over a ten-way tree.
func (b *bench) kang(multiple int, seed uint64) *graph.Ontology {
	const roots = 10
	concepts := make([]graph.Concept, scaled(b, multiple*1110))
	for i := range concepts {
		concepts[i] = graph.Concept{Code: graph.Code(fmt.Sprint(i)), Labels: map[string]string{"en": fmt.Sprint("concept ", i)}}
		if i >= roots {
			concepts[i].Parents = []graph.Code{concepts[i/10-1].Code}
		}
	}
	random, types := rand.New(rand.NewPCG(seed, 0)), graph.RelationTypes()[1:]
	concept := func() graph.Code { return concepts[random.IntN(len(concepts))].Code }
	counts := rand.NewZipf(random, 2, 1, 10_000)
	relations := make([]graph.Relation, scaled(b, multiple*115_939)-(len(concepts)-roots))
	for i := range relations {
		relations[i] = graph.Relation{Source: concept(), Type: types[random.IntN(len(types))], Target: concept(), Count: float64(1 + counts.Uint64())}
	}
	return must(graph.New(concepts, nil, relations))
}

// wordNet gives a share of WordNet as an ontology: its hypernyms are the hierarchy, and
// each other kind of pointer is a type of relation.
func (b *bench) wordNet(share float64) *graph.Ontology {
	synsets := must(packs.WordNet(b.ctx, packs.Folder(b.data))).Synsets
	synsets = synsets[:scaled(b, int(share*float64(len(synsets))))]
	kept := map[*wordnet.Synset]bool{}
	for _, s := range synsets {
		kept[s] = true
	}
	var concepts []graph.Concept
	var relations []graph.Relation
	var types []graph.RelationType
	for _, s := range synsets {
		c := graph.Concept{Code: graph.Code(s.ID), Labels: map[string]string{"en": s.Words[0].Lemma}}
		for _, parent := range s.Hypernyms {
			if kept[parent] {
				c.Parents = append(c.Parents, graph.Code(parent.ID))
			}
		}
		concepts = append(concepts, c)
		for _, p := range s.Pointers {
			if !kept[p.Target] || strings.ContainsAny(string(p.Symbol), "@~") { // those lead up or down the hierarchy
				continue
			}
			t := graph.RelationType(fmt.Sprintf("pointer%x", p.Symbol))
			if !slices.Contains(types, t) {
				types = append(types, t)
			}
			relations = append(relations, graph.Relation{Source: c.Code, Type: t, Target: graph.Code(p.Target.ID), Count: 1})
		}
	}
	return must(graph.New(concepts, types, relations))
}

func describe(name string, o *graph.Ontology) string {
	return fmt.Sprintf("%s: %s concepts, %s relations", name, grouped(o.Len()), grouped(o.NumRelations()))
}

// pair gives the ith of an endless list of random pairs of concepts.
func pair(o *graph.Ontology, i int) (from, to graph.ID) {
	var random rand.PCG
	random.Seed(uint64(i), 1)
	n := uint64(o.Len())
	return graph.ID(random.Uint64() % n), graph.ID(random.Uint64() % n)
}
