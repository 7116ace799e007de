// Package annif reads Annif's subject lists as the SKOS that they stand for.
package annif

import (
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/source"
)

const deprecated = "http://www.w3.org/2002/07/owl#deprecated"

// Add adds to src a concept for each subject of a file. As in Annif, one with no label is deprecated.
func Add(src *source.Source, file string, subjects []table.Subject) {
	var triples []rdf.Triple
	for _, s := range subjects {
		state := func(predicate string, object rdf.Term) {
			triples = append(triples, rdf.Triple{Subject: rdf.Term{Value: rdf.Escape(s.URI)}, Predicate: predicate, Object: object, Line: s.Line})
		}
		state(rdf.Type, rdf.Term{Value: skos.Namespace + "Concept"})
		for _, lang := range slices.Sorted(maps.Keys(s.Labels)) {
			state(skos.Namespace+"prefLabel", rdf.Term{Kind: rdf.Literal, Value: s.Labels[lang], Lang: lang})
		}
		if s.Notation != "" {
			state(skos.Namespace+"notation", rdf.Term{Kind: rdf.Literal, Value: s.Notation})
		}
		if len(s.Labels) == 0 {
			state(deprecated, rdf.Term{Kind: rdf.Literal, Value: "true", Datatype: rdf.XSD + "boolean"})
		}
	}
	skos.Add(src, file, triples)
}
