package rdf

import (
	"archive/tar"
	"errors"
	"io"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/internal/textfile"
)

// suiteBase is where the W3C's suites say that their files are.
const suiteBase = "https://w3c.github.io/rdf-tests/"

// A suiteCase is an entry of a manifest. Its files are named by their IRIs.
type suiteCase struct{ kind, action, result string }

func readSuites(t *testing.T) (cases []suiteCase, files map[string]string) {
	archive := must.Get(textfile.Open(testkit.Data(t, "en/rdf-tests/rdf11.tar.gz")))
	defer archive.Close()
	files = map[string]string{}
	for entries := tar.NewReader(archive); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		files[suiteBase+path.Clean(header.Name)] = string(must.Get(io.ReadAll(entries)))
	}
	for _, suite := range []string{"rdf-turtle", "rdf-n-triples", "rdf-xml"} {
		manifest := suiteBase + "rdf/rdf11/" + suite + "/manifest.ttl"
		triples := must.Get(parse(manifest, manifest, files[manifest]))
		values := map[[2]string]string{}
		for _, t := range triples {
			_, property, _ := strings.Cut(t.Predicate, "#")
			values[[2]string{t.Subject.Value, property}] = t.Object.Value
		}
		for _, t := range triples {
			if _, kind, ok := strings.Cut(t.Object.Value, "rdftest#Test"); ok && t.Predicate == Type {
				cases = append(cases, suiteCase{kind, values[[2]string{t.Subject.Value, "action"}], values[[2]string{t.Subject.Value, "result"}]})
			}
		}
	}
	return cases, files
}

func TestW3CSuites(t *testing.T) {
	cases, files := readSuites(t)
	kinds := map[string]int{}
	for _, c := range cases {
		kinds[c.kind]++
		require.Contains(t, files, c.action)
		text, name := files[c.action], path.Base(c.action)
		triples, err := parse(name, c.action, text)
		_, findings := read(name, text)
		if strings.HasSuffix(c.kind, "NegativeSyntax") {
			assert.ErrorAs(t, err, new(*source.SyntaxError), c.action)
			assert.Regexp(t, `^`+name+`:\d+: error: .*\[bad-syntax\]$`, findings, c.action)
			continue
		}
		if assert.NoError(t, err, c.action) && c.result != "" {
			assert.Equal(t, canonical(must.Get(parse(c.result, "", files[c.result]))), canonical(triples), c.action)
		}
		if strings.TrimSpace(text) != "" {
			assert.Empty(t, findings, c.action)
		}
	}
	assert.Equal(t, map[string]int{
		"TurtleEval": 145, "TurtlePositiveSyntax": 74, "TurtleNegativeSyntax": 94,
		"NTriplesPositiveSyntax": 41, "NTriplesNegativeSyntax": 29, "XMLEval": 126, "XMLNegativeSyntax": 40,
	}, kinds)
}

func TestRapperAgreesOnPublishedVocabularies(t *testing.T) {
	for _, name := range []string{"UAT.rdf", "physh.ttl", "physh.nt", "physh.rdf"} {
		file := must.Get(textfile.Open(testkit.Data(t, "en/skos", name+".gz")))
		text := string(must.Get(io.ReadAll(file)))
		require.NoError(t, file.Close())
		ours := canonical(must.Get(parse(name, suiteBase, text)))
		assert.True(t, assert.ObjectsAreEqual(canonical(byRapper(t, name, suiteBase, text)), ours), name)
		t.Log(name, len(ours)-1, "statements")
	}
}
