package skos_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/source"
)

const prefixes = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix : <http://example.org/> .
`

func input(name, content string) source.Input {
	return source.Input{FS: fstest.MapFS{name: {Data: []byte(content)}}, Path: name, Name: name}
}

func ExampleRead() {
	var src source.Source
	skos.Read(&src, input("pets.ttl", prefixes+`
		:pet a skos:Concept ; skos:prefLabel "pet"@en-GB ; skos:narrower :dog .
		:dog skos:prefLabel "dog"@en, "犬" ; skos:altLabel "hound"@en ; skos:broader :pet, <urn:other:canine> ; skos:related :lead .
		:lead a skos:Concept ; xl:prefLabel [ xl:literalForm "목줄"@ko ] .`))
	o := src.Ontology(nil)
	fmt.Println(o.Concepts())
	fmt.Println(o.Relations())
	fmt.Println(src.Findings.List()[0])
	// Output:
	// [{dog [pet] map[en:dog ja:犬]} {lead [] map[ko:목줄]} {pet [] map[en:pet]}]
	// [{dog related lead 1} {lead related dog 1}]
	// pets.ttl: warning: left out 2 of 12 statements, which an ontology has no place for: 1 skos:altLabel, 1 skos:broader leading out of the file [left-out]
}

func TestCodes(t *testing.T) {
	for turtle, want := range map[string]string{
		`:a a skos:Concept ; skos:notation "0" . :b a skos:Concept ; skos:notation "00" .`: "[{0 [] map[]} {00 [] map[]}]",
		`:a a skos:Concept ; skos:notation "0" . :b a skos:Concept .`:                      "[{a [] map[]} {b [] map[]}]",
		`<urn:x:a> a skos:Concept . <urn:y:a> a skos:Concept .`:                            "[{urn:x:a [] map[]} {urn:y:a [] map[]}]",
	} {
		var src source.Source
		skos.Read(&src, input("v.ttl", prefixes+turtle))
		if got := fmt.Sprint(src.Ontology(nil).Concepts()); got != want {
			t.Errorf("%s: got %s", turtle, got)
		}
	}
}

func TestFaultsHaveLines(t *testing.T) {
	for turtle, want := range map[string]string{
		":a a skos:Concept ; skos:broader :b .\n:b a skos:Concept ;\nskos:broader :a .": "v.ttl:3: error: the hierarchy has a cycle: a is-a b (line 3) is-a a (line 5)",
		":a a skos:Concept\n:b a skos:Concept .":                                        "v.ttl:4: error: expected '.'",
		":a a :Class .":                                                                 "v.ttl: error: none of the file's 1 statement",
	} {
		var src source.Source
		skos.Read(&src, input("v.ttl", prefixes+turtle))
		src.Ontology(nil)
		if got := fmt.Sprint(src.Findings.Err()); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestXMLAsEditorsSaveIt(t *testing.T) {
	var src source.Source
	skos.Read(&src, input("v.rdf", `<?xml version="1.0" encoding="Shift_JIS"?>
		<!DOCTYPE rdf:RDF [ <!ENTITY skos "http://www.w3.org/2004/02/skos/core#"> ]>
		<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="&skos;">
		<rdf:Description rdf:ID="dog"><rdf:type rdf:resource="&skos;Concept"/><skos:prefLabel>`+"\x8c\xa2"+`</skos:prefLabel></rdf:Description>
		</rdf:RDF>`))
	if got := fmt.Sprint(src.Ontology(nil).Concepts()); got != "[{dog [] map[ja:犬]}]" {
		t.Error(got)
	}
}
