// Package skos reads a SKOS vocabulary as an ontology.
package skos

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/source"
)

// The namespaces that the reader knows. Vocabulary holds the terms for counted
// relations, which SKOS lacks: source, relation, target, count and RelationType.
const (
	Namespace  = "http://www.w3.org/2004/02/skos/core#"
	Vocabulary = "https://github.com/imichi-dev/imichi/vocabulary#"

	xl      = "http://www.w3.org/2008/05/skos-xl#"
	rdfs    = "http://www.w3.org/2000/01/rdf-schema#"
	dcterms = "http://purl.org/dc/terms/"
)

// Read adds to src the vocabulary of a file in any syntax of RDF.
func Read(src *source.Source, in source.Input) {
	var triples []rdf.Triple
	if _, ok := rdf.Read(src, in, func(t rdf.Triple) { triples = append(triples, t) }); ok {
		Add(src, in.Name, triples)
	}
}

// Add adds to src the vocabulary that the statements of a file make.
func Add(src *source.Source, file string, triples []rdf.Triple) {
	v := newVocabulary(file, triples)
	if len(v.concepts) == 0 {
		src.Findings.Add(source.Empty, source.Place{File: file}, "none of the file's %s describes a skos:Concept; convert the vocabulary to SKOS", source.Count(len(triples), "statement"))
		return
	}
	v.nameConcepts()
	v.labelConcepts()
	v.linkConcepts()
	v.readCounted(&src.Findings)
	src.Concepts = append(src.Concepts, v.concepts...)
	src.Types = append(src.Types, v.types...)
	src.Relations = append(src.Relations, v.relations)
	src.Files = append(src.Files, source.File{Name: file, Content: "SKOS", Rows: len(v.concepts)})

	left, total := source.Tally{}, 0
	for i, t := range triples {
		if !v.used[i] {
			left[describe(t)]++
			total++
		}
	}
	if total > 0 {
		src.Findings.Add(source.LeftOut, source.Place{File: file}, "left out %d of %d statements, which an ontology has no place for: %s", total, len(triples), left)
	}
}

// describe names the kind of a statement that was left out.
func describe(t rdf.Triple) string {
	if t.Predicate == rdf.Type {
		return "of type " + localName(t.Object.Value)
	}
	term, ok := strings.CutPrefix(t.Predicate, Namespace)
	switch {
	case !ok:
		return localName(t.Predicate)
	case slices.Contains([]string{"broader", "narrower", "related"}, term):
		return "skos:" + term + " leading out of the file"
	}
	return "skos:" + term
}

func localName(iri string) string {
	iri = strings.TrimRight(iri, "/#")
	return iri[strings.LastIndexAny(iri, "/#:")+1:]
}
