package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

const (
	percent       = "%"
	documentsRate = " documents/s"
	// firstSubjects is how many of a document's subjects may hold the right one.
	firstSubjects = 5
)

// A definition is a document whose subject is known.
type definition struct {
	text  string
	right []string // the IRIs of its concept and of that concept's parents
}

// subjects tags with the Unified Astronomy Thesaurus, and indexes its definitions beside Annif, on one core.
func (b *bench) subjects() {
	thesaurus, folder := filepath.Join(b.data, "en", "skos", "UAT.rdf.gz"), b.tempDir()
	b.output(b.binary, "import", thesaurus, "--store", folder)
	knowledge, train, test := splitDefinitions(must(must(store.Open(b.ctx, folder, store.Options{})).Load(b.ctx, "")).Ontology)
	b.labelsInSentences(knowledge)
	b.largeThesaurus()

	defer oneCore()()
	var texts []string
	for _, d := range test {
		texts = append(texts, d.text)
	}
	peers := map[string]indexing{}
	if b.command(b.python, "-c", "import annif").Run() != nil {
		b.omit("Annif", "no Annif: give -python")
	} else {
		for _, backend := range []string{"mllm", "stwfsa"} {
			peers["Annif's `"+backend+"`"] = b.annif(backend, thesaurus, train, texts)
		}
	}
	const finding = "The concept or a parent is among five subjects"
	for _, implied := range []bool{false, true} {
		ours, input := b.index(knowledge, texts, implied), fmt.Sprintf("%d definitions of UAT", len(test))
		if implied {
			input = "The same, with `implied`"
		}
		if len(peers) == 0 {
			b.budget(finding, input, ours.right(test), 0)
			b.budget("Subjects", input, ours.speed(), 0)
		}
		for _, name := range slices.Sorted(maps.Keys(peers)) {
			b.compare(finding, input, ours.right(test), name, peers[name].right(test), 1)
			b.compare("Subjects", input, ours.speed(), name, peers[name].speed(), 2)
		}
	}
}

// An indexing is what an indexer made of some documents.
type indexing struct {
	Subjects [][]string // by document: the IRIs of its first subjects
	Passes   float64    // over all the documents, a second
}

func (x indexing) speed() quantity {
	return quantity{float64(len(x.Subjects)) * x.Passes, documentsRate}
}

func (x indexing) right(test []definition) quantity {
	var right float64
	for i, d := range test {
		if slices.ContainsFunc(x.Subjects[i], func(iri string) bool { return slices.Contains(d.right, iri) }) {
			right++
		}
	}
	return quantity{100 * right / float64(len(test)), percent}
}

func (b *bench) index(knowledge *kb.KnowledgeBase, texts []string, implied bool) (x indexing) {
	first := func(s string) (iris []string) {
		for _, subject := range must(subjects.Find(b.ctx, knowledge, subjects.SubjectRequest{Text: s, Limit: firstSubjects, Implied: implied})).Subjects {
			iris = append(iris, subject.IRI)
		}
		return iris
	}
	for _, s := range texts {
		x.Subjects = append(x.Subjects, first(s))
	}
	x.Passes = b.passes(texts, func(s string) { first(s) })
	return x
}

// splitDefinitions takes the definitions and notes out of a thesaurus, and deals them out in turn. Annif
// is trained on the first half, on which our weights were chosen, and both are scored on the second.
func splitDefinitions(o *graph.Ontology) (_ *kb.KnowledgeBase, train, test []definition) {
	concepts := o.Concepts()
	for id := range concepts {
		c := &concepts[id]
		if len(c.Definitions) > 0 && !c.Deprecated {
			d := definition{strings.Join(strings.Fields(c.Definitions[0].Value), " "), []string{c.IRI}}
			for _, parent := range o.Parents(graph.ID(id)) {
				d.right = append(d.right, concepts[parent].IRI)
			}
			if len(train) == len(test) {
				train = append(train, d)
			} else {
				test = append(test, d)
			}
		}
		c.Definitions, c.Notes = nil, nil
	}
	return kb.New(must(graph.New(concepts, o.ExtraTypes(), o.Relations())), nil, nil), train, test
}

// annif trains a backend, and has it index the texts.
func (b *bench) annif(backend, thesaurus string, train []definition, texts []string) (x indexing) {
	var lines []string
	for _, d := range train {
		lines = append(lines, d.text+"\t<"+strings.Join(d.right, "> <")+">")
	}
	unpacked := filepath.Join(b.tempDir(), "thesaurus.rdf")
	check(os.WriteFile(unpacked, []byte(readText(thesaurus)), 0o600))
	out := b.output(b.python, b.peer("subjects.py"), backend, unpacked, b.writeLines(lines), b.writeLines(texts), fmt.Sprint(scaled(b, window).Seconds()))
	check(json.Unmarshal([]byte(out), &x))
	return x
}
