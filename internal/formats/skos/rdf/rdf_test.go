package rdf

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
)

func TestSyntaxesAgree(t *testing.T) {
	turtle := must.Get(parse(".ttl", "", sample(".ttl")))
	require.Len(t, turtle, 24)
	for name, text := range map[string]string{
		"a.rdf": sample(".rdf"), "a.jsonld": sample(".jsonld"), "a.nt": nTriplesOf(turtle),
		"xml.owl": sample(".rdf"), "turtle.owl": sample(".ttl"), "marked.json": "\ufeff" + sample(".jsonld"),
	} {
		triples, findings := read(name, text)
		assert.Empty(t, findings)
		assert.Equal(t, canonical(turtle), canonical(triples), name)
	}
}

func TestRapperAgrees(t *testing.T) {
	for _, ext := range []string{".ttl", ".rdf"} {
		assert.Equal(t, canonical(byRapper(t, ext, "http://example.org/", sample(ext))), canonical(must.Get(parse(ext, "", sample(ext)))), ext)
	}
}

func inRDF(body string) string {
	return `<rdf:RDF xmlns:rdf="` + Namespace + `" xmlns:x="urn:x:">` + "\n" + body + `</rdf:RDF>`
}

func TestFaultsHaveCauseAndLine(t *testing.T) {
	for _, c := range [][3]string{
		{"a.ttl", "<a> <b> <c>", "1: error: expected '.', but the file ends"},
		{"a.ttl", "\r\r\n<a> skos:broader <c> .", `3: error: the prefix "skos:" is not declared`},
		{"a.ttl", "<a> <b> \"x\n\" .", "1: error: a string has no closing"},
		{"a.ttl", "<a> <b> '''\n\n''' <d> .", `3: error: expected '.', but found "<d> ."`},
		{"a.ttl", `<a> <b> "\q" .`, `1: error: \q is no escape`},
		{"a.ttl", `"a" <b> <c> .`, "1: error: a literal cannot be a subject"},
		{"a.ttl", `<a b> <b> <c> .`, "1: error: an IRI cannot hold ' '; write %20"},
		{"a.ttl", `<a> <b> 1.2.3 .`, "1: error: a literal cannot be a subject"},
		{"a.ttl", "<a> <b> " + strings.Repeat("(", 1e6), "1: error: brackets nest more than"},
		{"a.ttl", strings.Repeat("<a> <b> <c> .\n", 9999) + "<a> <b> '\x8c\xa2' .", "10000: error: the text is not UTF-8"},
		{"a.nt", "<urn:a> <urn:b> <urn:c>, <urn:d> .", "1: error: expected '.', as N-Triples has"},
		{"a.nt", "<urn:a> <urn:b>\n<urn:c> .", "1: error: N-Triples has one whole statement a line"},
		{"a.rdf", inRDF(`<x:A><y:b>c</y:b></x:A>`), "2: error: the prefix of y:b is not declared"},
		{"a.rdf", inRDF(`<x:A><x:b>H<x:sub>2</x:sub>O</x:b></x:A>`), `2: error: the text "H" has no place in <x:b>`},
		{"a.rdf", inRDF(`<x:A><x:b rdf:resource="c">d</x:b></x:A>`), "2: error: <x:b> must be empty"},
		{"a.rdf", inRDF(`<x:A><x:b lang="en">d</x:b></x:A>`), "2: error: the attribute lang of <x:b> needs a prefix"},
		{"a.rdf", inRDF(`<x:A xml:lang="英語"/>`), "2: error: xml:lang is"},
		{"a.rdf", inRDF(`<x:A rdf:about="a" rdf:about="b"/>`), "2: error: this is not well-formed XML: <x:A> has the attribute rdf:about twice"},
		{"a.rdf", inRDF("<x:A/>") + inRDF("<x:B/>"), "2: error: this is not well-formed XML: <rdf:RDF> is a second root"},
		{"a.rdf", inRDF("<x:A></x:B>"), "2: error: this is not well-formed XML: <x:A> is closed by </x:B>"},
		{"a.rdf", inRDF(strings.Repeat("<x:A><x:b>", 1e4)), "2: error: elements nest more than"},
		{"a.rdf", `<!DOCTYPE a [<!ENTITY a "` + strings.Repeat("a", 200) + `"><!ENTITY b "&a;&a;">]><a/>`, "1: error: the entity b is longer than"},
		{"a.rdf", `<!DOCTYPE a [<!ENTITY a SYSTEM "other.txt">]>` + inRDF("<x:A x:b='&a;'/>"), "2: error: this is not well-formed XML: invalid character entity &a;"},
		{"a.xml", `<?xml version="1.0"?><books/>`, "1: error: <books> is in no namespace"},
		{"a.jsonld", "{\"@graph\": [\n{},\n{\"@id\": 7}], \"@context\": {}}", "3: error: this is not valid JSON-LD: invalid @id value"},
		{"a.jsonld", "[{},\n{\"urn:a\": 1,\n\"urn:a\": 2}]", "3: error: this is not valid JSON: duplicate"},
		{"a.jsonld", "{\"@context\": {}, \"@graph\": [\n{}", "2: error: this is not valid JSON: unexpected EOF"},
		{"a.jsonld", "{}\n{}", "2: error: the file goes on"},
		{"a.jsonld", "{\"@context\": {}, \"@graph\": [\n{\"urn:a\": 1, \"label\": 2}]}", "2: warning: left out keys that the @context gives no IRI, in 1 node"},
		{"a.ttl", sample(".rdf"), "1: error: this seems to be RDF/XML, though .ttl stands for Turtle; rename it to end in .rdf"},
		{"a.rdf", sample(".ttl"), "1: error: this seems to be Turtle"},
		{"a.nt", sample(".jsonld"), "1: error: this seems to be JSON-LD"},
	} {
		_, findings := read(c[0], c[1])
		testkit.Contains(t, findings, c[0]+":"+c[2])
	}
}

func TestRemoteContextIsNotFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the context was fetched") }))
	defer server.Close()
	for _, document := range []string{
		`{"@context": %q}`, `{"@context": [{}, {"@import": %q}]}`, `[{"urn:a": {"@context": %q}}]`,
		`{"@context": {"a": {"@id": "urn:a", "@context": %q}}, "a": {"@id": "urn:b"}}`,
	} {
		_, findings := read("a.jsonld", fmt.Sprintf(document, server.URL))
		testkit.Contains(t, findings, "a.jsonld:1: error", server.URL, "nothing is fetched")
	}
}

func TestRelativeIRIsStayWithoutABase(t *testing.T) {
	for name, text := range map[string]string{
		"a.ttl": "<#船> <urn:x:b> <c%20d> .", "a.jsonld": `{"@id": "#船", "urn:x:b": {"@id": "c d"}}`,
		"a.rdf": inRDF(`<rdf:Description rdf:ID="船"><x:b rdf:resource="c d"/></rdf:Description>`),
	} {
		triples, _ := read(name, text)
		assert.Equal(t, "<#船> <urn:x:b> <c%20d> .\n", nTriplesOf(triples), name)
	}
}

// Statements come before the input has ended, and a failure to read is no fault of syntax.
func TestParsersStream(t *testing.T) {
	broken := errors.New("broken")
	for ext, text := range map[string][2]string{
		".ttl": {"", "<a> <b> <c> .\n"}, ".nt": {"", "_:a <urn:b> _:c .\n"},
		".rdf": {strings.TrimSuffix(inRDF(""), "</rdf:RDF>"), "<x:A/>\n"}, ".jsonld": {`{"@context": {}, "@graph": [`, `{"urn:a": 1},`},
	} {
		given := 0
		input := io.MultiReader(strings.NewReader(text[0]+strings.Repeat(text[1], 1e4)), iotest.ErrReader(broken))
		assert.ErrorIs(t, syntaxes[ext].parse(input, "", newOutput(func(Triple) { given++ })), broken, ext)
		assert.Greater(t, given, 5000, ext)
	}
}

func TestLongStringSpansPieces(t *testing.T) {
	long := strings.Repeat("犬 \"\n", 1e5)
	triples := must.Get(parse(".ttl", "", `<a> <b> """`+long+`""", <c> .`))
	assert.True(t, triples[0].Object.Value == long)
	assert.Equal(t, 100001, triples[1].Line)
}

func TestLiteralsSurviveWriting(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		literal := rapid.SampledFrom([]Term{{}, {Lang: "ja-hira"}, {Datatype: XSD + "string"}}).Draw(t, "kind")
		literal.Kind, literal.Value = Literal, rapid.String().Draw(t, "text")
		want := []Triple{{Term{Value: "urn:a"}, "urn:b", literal, 1}}
		for _, ext := range []string{".nt", ".ttl"} {
			assert.Equal(t, want, must.Get(parse(ext, "", nTriplesOf(want))))
		}
	})
}

func FuzzTurtle(f *testing.F) { fuzz(f, ".ttl", sample(".ttl")) }
func FuzzNTriples(f *testing.F) {
	fuzz(f, ".nt", nTriplesOf(must.Get(parse(".ttl", "", sample(".ttl")))))
}
func FuzzXML(f *testing.F)    { fuzz(f, ".rdf", sample(".rdf")) }
func FuzzJSONLD(f *testing.F) { fuzz(f, ".jsonld", sample(".jsonld")) }

// fuzz checks that a fault has a line, and that whatever is read can be written as Turtle and read again.
func fuzz(f *testing.F, ext, seed string) {
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text string) {
		triples, err := parse(ext, "", text)
		if err != nil {
			syntax, ok := errors.AsType[*source.SyntaxError](err)
			require.True(t, ok && syntax.Line >= 1 && syntax.Line <= 1+strings.Count(text, "\n")+strings.Count(text, "\r"), err)
			return
		}
		again, err := parse(".ttl", "", nTriplesOf(triples))
		require.NoError(t, err)
		require.Equal(t, canonical(triples), canonical(again))
	})
}

func ExampleTerm_String() {
	triples, _ := read("pets.ttl", `@prefix : <urn:x:> . :dog :label "犬"@JA ; :legs 4 ; :owner [] .`)
	for _, t := range triples {
		fmt.Println(t.Object)
	}
	// Output:
	// "犬"@ja
	// "4"^^<http://www.w3.org/2001/XMLSchema#integer>
	// _:b1
}

func TestOnlyALineBreakWrittenAsAReferenceStaysInAnAttribute(t *testing.T) {
	assert.Equal(t, "a b\nc", must.Get(parse(".rdf", "", inRDF("<rdf:Description x:b='a\r\nb&#10;c'/>")))[0].Object.Value)
}
