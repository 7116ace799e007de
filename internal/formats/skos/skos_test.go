package skos_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
)

const prefixes = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix obo: <http://purl.obolibrary.org/obo/> . @prefix : <http://example.org/> .
`

func boats() string { return string(must.Get(os.ReadFile("../../../testdata/boats.ttl"))) }

func input(name, content string) source.Input {
	return source.Input{FS: fstest.MapFS{name: {Data: []byte(content)}}, Path: name, Name: name}
}

// read gives the ontology of some Turtle files, which is nil after an error.
func read(files ...string) (*graph.Ontology, *source.Source) {
	var src source.Source
	for i, turtle := range files {
		skos.Read(&src, input(string(rune('v'+i))+".ttl", prefixes+turtle))
	}
	return src.Ontology(nil), &src
}

// outline gives a line for each concept, without its IRI, and one for each relation.
func outline(o *graph.Ontology) string {
	var lines []string
	for _, c := range o.Concepts() {
		line := string(c.Code)
		for _, f := range facts.Of(c) {
			if f.Field != facts.IRI {
				line += " " + f.Heading() + "=" + f.Value
			}
		}
		lines = append(lines, line)
	}
	for _, r := range o.Relations() {
		lines = append(lines, fmt.Sprint(r.Source, " ", r.Type, " ", r.Target, " ", r.Count))
	}
	return strings.Join(lines, "\n")
}

func ExampleRead() {
	var src source.Source
	skos.Read(&src, input("pets.ttl", prefixes+`
		:pet a skos:Concept ; skos:prefLabel "pet"@en-GB ; skos:narrower :dog .
		:dog skos:prefLabel "dog"@en, "犬" ; skos:altLabel "hound"@en ; skos:broader :pet, <urn:other:canine> ; skos:related :lead .
		:lead a skos:Concept ; xl:prefLabel [ xl:literalForm "목줄"@ko ] .`))
	fmt.Println(outline(src.Ontology(nil)))
	fmt.Println(src.Findings.List()[0])
	// Output:
	// dog label:en=dog label:ja=犬 parent=pet alt:en=hound
	// lead label:ko=목줄
	// pet label:en=pet
	// dog related lead 1
	// lead related dog 1
	// pets.ttl:5: warning: links that lead out of the file are kept for export, but are no part of the ontology: 1 skos:broader; import the other vocabulary with this one to join them [left-out]
}

func TestEveryDetailIsRead(t *testing.T) {
	o, src := read(boats())
	require.Empty(t, src.Findings.List())
	id, _ := o.Lookup("ferry")
	require.Equal(t, graph.Details{
		IRI:          "http://example.org/boats/ferry",
		AltLabels:    []graph.Text{{Lang: "en", Value: "RoRo"}, {Lang: "en", Value: "ferryboat"}, {Lang: "ja", Value: "フェリー"}},
		HiddenLabels: []graph.Text{{Lang: "en", Value: "ferrie"}},
		Readings:     []graph.Text{{Lang: "ja-hira", Value: "わたしぶね"}},
		Definitions:  []graph.Text{{Lang: "en", Value: "A boat that carries people to and fro between two shores."}, {Lang: "ja", Value: "両岸を往復して人を運ぶ船。"}},
		Notes:        []graph.Note{{Kind: "editorial", Lang: "en", Value: "Split off cable ferries?"}, {Kind: "scope", Lang: "en", Value: "Not for cruise ships."}},
		Mappings:     []graph.Mapping{{Kind: "exact", IRI: "http://example.com/transport/ferry"}},
		Schemes:      []graph.Group{{ID: "http://example.org/boats/scheme", Labels: map[string]string{"en": "Boats and harbours"}}},
		Collections:  []graph.Group{{ID: "http://example.org/boats/public", Labels: map[string]string{"en": "public transport"}}},
	}, o.Details(id))
	require.Contains(t, outline(o), "packet label:en=packet boat deprecated=yes replaced-by=ferry\n")
}

const classes = `
	:Boat a owl:Class ; rdfs:subClassOf owl:Thing ; rdfs:label "boat"@en, "craft"@en ; rdfs:comment "It floats."@en .
	:Sail a owl:Class ; obo:IAO_0000115 "A sheet."@en ; rdfs:comment "Cloth."@en .
	:Ferry rdfs:subClassOf :Boat, :Ferry, [ a owl:Restriction ; owl:onProperty :callsAt ; owl:someValuesFrom :Port ], [ owl:onProperty :callsAt ; owl:allValuesFrom :Sail ] .
	:Port a rdfs:Class ; owl:equivalentClass <urn:other:port> .
	:Sloop a owl:Class ; owl:equivalentClass [ owl:intersectionOf ( :Boat [ owl:onProperty obo:BFO_51 ; owl:minQualifiedCardinality 1 ; owl:onClass :Sail ] ) ] .
	obo:BFO_51 rdfs:label "has part" .`

func TestWhatStatementsMean(t *testing.T) {
	for name, c := range map[string]struct{ turtle, want string }{
		"notations":           {`:a a skos:Concept ; skos:notation "0" . :b a skos:Concept ; skos:notation "00" .`, "0\n00"},
		"a missing notation":  {`:a a skos:Concept ; skos:notation "0" . :b a skos:Concept .`, "a\nb"},
		"local names clash":   {`<urn:x:a> a skos:Concept . <urn:y:a> a skos:Concept .`, "urn:x:a\nurn:y:a"},
		"a dead one has none": {`:a a skos:Concept ; skos:notation "0" . :b a skos:Concept ; owl:deprecated true .`, "0\nb deprecated=yes"},
		"live notations clash": {
			`:a a skos:Concept ; skos:notation "0" . :b a skos:Concept ; skos:notation "1" . :c a skos:Concept ; skos:notation "2" . :d a skos:Concept ; skos:notation "2" .`,
			"0\n1\nc\nd",
		},
		"readings": {
			`:a a skos:Concept ; skos:prefLabel "フネ"@ja-Kana, "fune"@ja-Latn, "船"@ja . :b a skos:Concept ; skos:prefLabel "わたしぶね"@ja-Hira, "渡し船" .
			 :c a skos:Concept ; skos:prefLabel "gyosen"@ja-Latn, "漁船"@ja-JP . :d a skos:Concept ; skos:prefLabel "ヨット"@ja-Kana, "yotto"@ja-Latn .
			 :e a skos:Concept ; xl:prefLabel [ xl:literalForm "帆船" ; <http://ndl.go.jp/dcndl/terms/transcription> "ハンセン"@ja-Kana ] .`,
			"a label:ja=船 reading:ja-kana=フネ reading:ja-latn=fune\nb label:ja=渡し船 reading:ja-hira=わたしぶね\nc label:ja=漁船 reading:ja-latn=gyosen\n" +
				"d label:ja=ヨット reading:ja-latn=yotto\ne label:ja=帆船 reading:ja-kana=ハンセン",
		},
		"two preferred labels": {`:a a skos:Concept ; skos:prefLabel "x"@en, "y"@en ; rdfs:label "z"@en .`, "a label:en=x alt:en=y"},
		"deprecation": {
			`:a a skos:Concept ; :deprecated "true" . :b a skos:Concept ; owl:deprecated false ; <http://purl.org/dc/terms/replaces> :a .
			 obo:GO_1 a skos:Concept ; owl:deprecated true ; obo:IAO_0100001 "GO:2" . obo:GO_2 a skos:Concept .`,
			"GO_1 deprecated=yes replaced-by=GO_2\nGO_2\na deprecated=yes replaced-by=b\nb",
		},
		"an ordered collection": {`:a a skos:Concept . :list skos:memberList ( :other :a ) .`, "a collection=http://example.org/list"},
		"a kind of concept":     {`:Topic a owl:Class ; rdfs:subClassOf skos:Concept . :Person a owl:Class . :a a :Topic .`, "a"},
		"a circle of classes":   {`:A rdfs:subClassOf :B . :B rdfs:subClassOf :C . :C rdfs:subClassOf :A, :D .`, "A parent=B\nB parent=C\nC parent=D\nD"},
		"classes": {classes, `Boat label:en=boat alt:en=craft definition:en=It floats.
Ferry parent=Boat
Port exact-match=urn:other:port
Sail definition:en=A sheet. note:en=Cloth.
Sloop parent=Boat
Ferry calls-at Port 1
Sloop has-part Sail 1`},
	} {
		t.Run(name, func(t *testing.T) {
			o, src := read(c.turtle)
			require.NoError(t, src.Findings.Err())
			require.Equal(t, c.want, outline(o))
		})
	}
}

func TestTheLiveConceptKeepsASharedNotation(t *testing.T) {
	o, src := read(`:x1 a skos:Concept ; skos:notation "10" . :x2 a skos:Concept ; skos:notation "11" ; skos:broader :x1 .
		:x3 a skos:Concept ; skos:notation "11" ; owl:deprecated true .`)
	require.Equal(t, "10\n11 parent=10\nx3 deprecated=yes", outline(o))
	require.Contains(t, fmt.Sprint(src.Findings.List()), "v.ttl:4: warning: <http://example.org/x3> shares the notation 11 with <http://example.org/x2>, so its code is x3")
}

func TestFilesAreOneVocabulary(t *testing.T) {
	o, src := read(`:a a skos:Concept ; skos:altLabel _:n . _:n xl:literalForm "x" .`, `:b a skos:Concept ; skos:broader :a ; skos:altLabel _:n . _:n xl:literalForm "y" .`, `:a skos:prefLabel "船"@ja .`)
	require.Empty(t, src.Findings.List())
	require.Equal(t, "a label:ja=船 alt:en=x\nb parent=a alt:en=y", outline(o))
}

func TestFaultsHaveLines(t *testing.T) {
	for turtle, want := range map[string]string{
		":a a skos:Concept ; skos:broader :b .\n:b a skos:Concept ;\nskos:broader :a .": "v.ttl:3: error: the hierarchy has a cycle: a is-a b (line 3) is-a a (line 5)",
		":a a skos:Concept\n:b a skos:Concept .":                                        "v.ttl:4: error: expected '.'",
		":a a :Class .":                                                                 "v.ttl: error: none of the file's 1 statement",
	} {
		_, src := read(turtle)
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
	require.Equal(t, "dog label:ja=犬", outline(src.Ontology(nil)))
}
