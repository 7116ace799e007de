package main

import (
	"encoding/json"
	"fmt"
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
	first := func(s string) (iris []string) {
		for _, subject := range must(subjects.Find(b.ctx, knowledge, subjects.SubjectRequest{Text: s, Limit: firstSubjects})).Subjects {
			iris = append(iris, subject.IRI)
		}
		return iris
	}
	var texts []string
	var found [][]string
	for _, d := range test {
		texts, found = append(texts, d.text), append(found, first(d.text))
	}
	input := fmt.Sprintf("%d definitions of UAT", len(test))
	right, speed := shareRight(test, found), quantity{float64(len(test)) * b.passes(texts, func(s string) { first(s) }), documentsRate}
	const finding, indexing = "The concept or a parent is among five subjects", "Subjects"
	if b.command(b.python, "-c", "import annif").Run() != nil {
		b.omit("Annif", "no Annif: give -python")
		b.budget(finding, input, right, 0)
		b.budget(indexing, input, speed, 0)
		return
	}
	for _, backend := range []string{"mllm", "stwfsa"} {
		theirs, passes := b.annif(backend, thesaurus, train, texts)
		peer := "Annif's `" + backend + "`"
		b.compare(finding, input, right, peer, shareRight(test, theirs), 1)
		b.compare(indexing, input, speed, peer, quantity{float64(len(test)) * passes, documentsRate}, 2)
	}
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

func shareRight(test []definition, found [][]string) quantity {
	var right float64
	for i, d := range test {
		if slices.ContainsFunc(found[i], func(iri string) bool { return slices.Contains(d.right, iri) }) {
			right++
		}
	}
	return quantity{100 * right / float64(len(test)), percent}
}

// annif trains a backend, and gives its first subjects for each text, and its passes over them a second.
func (b *bench) annif(backend, thesaurus string, train []definition, texts []string) ([][]string, float64) {
	var lines []string
	for _, d := range train {
		lines = append(lines, d.text+"\t<"+strings.Join(d.right, "> <")+">")
	}
	unpacked := filepath.Join(b.tempDir(), "thesaurus.rdf")
	check(os.WriteFile(unpacked, []byte(readText(thesaurus)), 0o600))
	out := b.output(b.python, b.peer("subjects.py"), backend, unpacked, b.writeLines(lines), b.writeLines(texts), fmt.Sprint(scaled(b, window).Seconds()))
	var result struct {
		Subjects [][]string
		Passes   float64
	}
	check(json.Unmarshal([]byte(out), &result))
	return result.Subjects, result.Passes
}
