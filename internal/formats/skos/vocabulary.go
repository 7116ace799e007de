package skos

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/source"
)

// A vocabulary is the reading of settled statements as concepts.
type vocabulary struct {
	*statements
	report reporter

	concepts   []concept // in the order of their IRIs
	places     []int32   // by node: 1 more than its index in concepts, or 0
	hasClasses bool
	circular   map[[2]node]bool // a class and a superclass that is under it too
	notations  bool             // the codes are those

	fields      map[node]facts.Field         // by predicate
	inverse     map[node][]claim             // what is said of a concept where it is the object
	groupLabels map[string]map[string]string // by the group's ID
}

// A reporter is told of a fault in the statement with that number.
type reporter func(code source.Code, at int32, format string, args ...any)

type concept struct {
	node     node
	code     graph.Code
	declared int32 // by this statement
	isClass  bool
}

// newVocabulary reads statements. Stored is the ontology whose codes they keep, or nil.
func newVocabulary(s *statements, stored *graph.Ontology, report reporter) *vocabulary {
	v := &vocabulary{statements: s, report: report, places: make([]int32, len(s.terms)), fields: map[node]facts.Field{}}
	for field, predicates := range properties {
		for _, p := range predicates {
			v.fields[s.known(p)] = field
		}
	}
	for n := node(0); int(n) < len(s.terms) && s.terms[n].Kind == rdf.IRI; n++ {
		if field, ok := localProperties[localName(s.value(n))]; ok {
			v.fields[n] = field
		}
	}
	v.findConcepts()
	v.nameConcepts()
	v.keepCodes(stored)
	v.openCircles()
	v.readInverses()
	return v
}

// concept gives the one that a node is, or nil.
func (v *vocabulary) concept(n node) *concept {
	if n == none || int(n) >= len(v.places) || v.places[n] == 0 {
		return nil
	}
	return &v.concepts[v.places[n]-1]
}

// findConcepts takes classes for concepts only if they outnumber those of SKOS,
// since a SKOS file often declares a few classes for its own use.
func (v *vocabulary) findConcepts() {
	kinds := v.kindsOfConcept()
	skos, classes := map[node]int32{}, map[node]int32{}
	declare := func(in map[node]int32, n node, by int32) {
		if _, ok := in[n]; !ok && v.isIRI(n) && !kinds[n] && !isBuiltIn(v.value(n)) {
			in[n] = by
		}
	}
	classTypes := []node{v.known(owl + "Class"), v.known(rdfs + "Class"), v.known(owl + "DeprecatedClass")}
	for i, t := range v.with(rdf.Type) {
		if kinds[t.object] {
			declare(skos, t.subject, i)
		} else if slices.Contains(classTypes, t.object) {
			declare(classes, t.subject, i)
		}
	}
	// SKOS makes both ends of a link concepts. One with no label is another vocabulary's.
	for i, t := range v.with(linkPredicates...) {
		for _, end := range [...]node{t.subject, t.object} {
			if _, ok := skos[end]; !ok && v.object(end, Namespace+"prefLabel", xl+"prefLabel") != none {
				declare(skos, end, i)
			}
		}
	}
	for i, t := range v.with(rdfs + "subClassOf") {
		declare(classes, t.subject, i)
		declare(classes, t.object, i)
	}
	v.hasClasses = len(classes) > len(skos)
	for n := range node(len(v.terms)) {
		if by, ok := classes[n]; ok && v.hasClasses {
			v.concepts = append(v.concepts, concept{node: n, declared: by, isClass: true})
		} else if by, ok := skos[n]; ok {
			v.concepts = append(v.concepts, concept{node: n, declared: by})
		} else {
			continue
		}
		v.places[n] = int32(len(v.concepts))
	}
}

var linkPredicates = []string{Namespace + "broader", Namespace + "narrower", Namespace + "related"}

// kindsOfConcept gives skos:Concept and all its subclasses.
func (v *vocabulary) kindsOfConcept() map[node]bool {
	subclasses := map[node][]node{}
	for _, t := range v.with(rdfs + "subClassOf") {
		subclasses[t.object] = append(subclasses[t.object], t.subject)
	}
	kinds := map[node]bool{}
	for queue := []node{v.known(Namespace + "Concept")}; len(queue) > 0; queue = queue[1:] {
		if !kinds[queue[0]] {
			kinds[queue[0]], queue = true, append(queue, subclasses[queue[0]]...)
		}
	}
	return kinds
}

// isBuiltIn reports whether an IRI is a term of the languages themselves, as owl:Thing is.
func isBuiltIn(iri string) bool {
	return slices.ContainsFunc([]string{rdf.Namespace, rdfs, owl, rdf.XSD, Namespace, xl}, func(namespace string) bool {
		return strings.HasPrefix(iri, namespace)
	})
}

// reportLoose warns of links that have a concept at one end only.
func (v *vocabulary) reportLoose() {
	loose, first := source.Tally{}, int32(-1)
	for i, t := range v.with(linkPredicates...) {
		if (v.concept(t.subject) == nil) != (v.concept(t.object) == nil) {
			if loose["skos:"+localName(v.value(t.predicate))]++; first < 0 {
				first = i
			}
		}
	}
	if first >= 0 {
		v.report(source.LeftOut, first, "links that lead out of the file are kept for export, but are no part of the ontology: %s; import the other vocabulary with this one to join them", loose)
	}
}
