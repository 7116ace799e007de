package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/source"
)

// rdfSyntaxes writes one vocabulary in each syntax. A concept has five statements,
// and its pattern takes its own number and its parent's.
var rdfSyntaxes = []struct{ name, file, rapper, start, concept, end string }{
	{
		"Turtle", "v.ttl", "turtle", "@prefix s: <" + skos.Namespace + "> . @prefix : <http://example.org/> .\n",
		`:c%[1]d a s:Concept ; s:prefLabel "concept %[1]d"@en, "概念%[1]d"@ja ; s:definition "What comes under concept %[2]d as number %[1]d."@en ; s:broader :c%[2]d .` + "\n", "",
	},
	{
		"N-Triples", "v.nt", "ntriples", "",
		`<http://example.org/c%[1]d> <` + rdf.Type + `> <` + skos.Namespace + `Concept> .
<http://example.org/c%[1]d> <` + skos.Namespace + `prefLabel> "concept %[1]d"@en .
<http://example.org/c%[1]d> <` + skos.Namespace + `prefLabel> "概念%[1]d"@ja .
<http://example.org/c%[1]d> <` + skos.Namespace + `definition> "What comes under concept %[2]d as number %[1]d."@en .
<http://example.org/c%[1]d> <` + skos.Namespace + `broader> <http://example.org/c%[2]d> .
`, "",
	},
	{
		"RDF/XML", "v.rdf", "rdfxml", `<rdf:RDF xmlns:rdf="` + rdf.Namespace + `" xmlns="` + skos.Namespace + `">`,
		`<Concept rdf:about="http://example.org/c%[1]d"><prefLabel xml:lang="en">concept %[1]d</prefLabel><prefLabel xml:lang="ja">概念%[1]d</prefLabel>
<definition xml:lang="en">What comes under concept %[2]d as number %[1]d.</definition><broader rdf:resource="http://example.org/c%[2]d"/></Concept>
`, "</rdf:RDF>",
	},
	{
		"JSON-LD", "v.jsonld", "", `{"@context": {"@vocab": "` + skos.Namespace + `", "@language": "en", "x": "http://example.org/", "broader": {"@type": "@id"}}, "@graph": [`,
		`{"@id": "x:c%[1]d", "@type": "Concept", "prefLabel": ["concept %[1]d", {"@value": "概念%[1]d", "@language": "ja"}], "definition": "What comes under concept %[2]d as number %[1]d.", "broader": "x:c%[2]d"},` + "\n", "{}]}",
	},
}

// readRDF times the readers of RDF on a large thesaurus, on one core, beside Raptor's.
func (b *bench) readRDF() {
	defer oneCore()()
	concepts, dir := scaled(b, 500000), b.tempDir()
	for _, syntax := range rdfSyntaxes {
		path := filepath.Join(dir, syntax.file)
		file := must(os.Create(path))
		w := bufio.NewWriter(file)
		fmt.Fprint(w, syntax.start)
		for i := 1; i <= concepts; i++ {
			fmt.Fprintf(w, syntax.concept, i, i/10)
		}
		fmt.Fprint(w, syntax.end)
		check(w.Flush())
		check(file.Close())

		var src source.Source
		statements := 0
		ours := timed(func() {
			rdf.Read(&src, source.Input{FS: os.DirFS(dir), Path: syntax.file, Name: path}, func(rdf.Triple) { statements++ })
		})
		check(src.Findings.Err())
		work, input := "Reading "+syntax.name, fmt.Sprintf("%s concepts, %s statements", grouped(concepts), grouped(statements))
		if _, err := exec.LookPath("rapper"); err != nil || syntax.rapper == "" {
			b.budget(work, input, ours, 0)
		} else {
			b.compare(work, input, ours, "`rapper`", timed(func() { b.output("rapper", "--quiet", "--count", "--input", syntax.rapper, path) }), 0)
		}
		check(os.Remove(path))
	}
}
