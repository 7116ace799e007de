package export_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

var blankLabel = regexp.MustCompile(`^_:\S+|_:\S+ \.$`)

// byRapper gives a file's distinct statements as rapper reads them, sorted, with all blank nodes alike.
func byRapper(t *testing.T, path string) []string {
	if _, err := exec.LookPath("rapper"); err != nil {
		t.Skip("rapper is not installed")
	}
	var file io.Reader = bytes.NewReader(must.Get(os.ReadFile(path)))
	if name, zipped := strings.CutSuffix(path, ".gz"); zipped {
		path, file = name, must.Get(gzip.NewReader(file))
	}
	syntax := map[string]string{".rdf": "rdfxml", ".ttl": "turtle", ".nt": "ntriples"}[filepath.Ext(path)]
	rapper := exec.CommandContext(t.Context(), "rapper", "-q", "-i", syntax, "-o", "ntriples", "-", "http://example.org/")
	rapper.Stdin = file
	lines := strings.Split(strings.TrimSpace(string(must.Get(rapper.Output()))), "\n")
	lines = slices.Compact(slices.Sorted(slices.Values(lines)))
	for i, line := range lines {
		lines[i] = blankLabel.ReplaceAllString(line, "[]")
	}
	slices.Sort(lines)
	return lines
}

func asSKOS(t *testing.T, knowledge *kb.KnowledgeBase) string {
	return must.Get(export.Write(t.Context(), t.TempDir(), knowledge, export.SKOS))[0]
}

// changed lists the statements of a file that a version's export lacks, and then those that it adds.
func changed(t *testing.T, path string, knowledge *kb.KnowledgeBase) (changes []string) {
	counts := map[string]int{}
	for _, line := range byRapper(t, path) {
		counts[line]--
	}
	for _, line := range byRapper(t, asSKOS(t, knowledge)) {
		counts[line]++
	}
	for line, n := range counts {
		if n != 0 {
			changes = append(changes, map[bool]string{true: "+ ", false: "- "}[n > 0]+line)
		}
	}
	slices.Sort(changes)
	return changes
}

func TestPublishedThesauriKeepEveryStatement(t *testing.T) {
	for _, name := range []string{"UAT.rdf.gz", "physh.ttl.gz", "physh.nt.gz", "physh.rdf.gz", "physh_skos_compat.ttl.gz"} {
		t.Run(name, func(t *testing.T) {
			path := testkit.Data(t, "en/skos/"+name)
			knowledge, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{path}})
			require.NoError(t, err)
			require.Empty(t, changed(t, path, knowledge))
			t.Log(len(byRapper(t, path)), "statements")

			again, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{asSKOS(t, knowledge)}})
			require.NoError(t, err)
			require.Equal(t, knowledge.Version, again.Version)
		})
	}
}

func TestAThesaurusEditedAsTablesKeepsItsStatements(t *testing.T) {
	knowledge := imported(t, "../testdata/boats.ttl")
	original := asSKOS(t, knowledge)
	concepts := must.Get(export.Write(t.Context(), t.TempDir(), knowledge, export.CSV))[0]
	reimport := func() *kb.KnowledgeBase {
		next, _, err := importer.Build(t.Context(), knowledge, importer.Options{Sources: []string{filepath.Dir(concepts)}})
		require.NoError(t, err)
		return next
	}
	require.Equal(t, knowledge.Version, reimport().Version)

	check(t, os.WriteFile(concepts, bytes.ReplaceAll(must.Get(os.ReadFile(concepts)), []byte("RoRo"), []byte("ro-ro")), 0o600))
	next := reimport()
	const altLabel = "<http://example.org/boats/ferry> <http://www.w3.org/2004/02/skos/core#altLabel> "
	require.Equal(t, []string{"+ " + altLabel + `"ro-ro"@en .`, "- " + altLabel + `"RoRo"@en .`}, changed(t, original, next))
	changes := must.Get(importer.Diff(t.Context(), knowledge, next, nil)).Concepts
	require.Len(t, changes, 1)
	require.Equal(t, "ro-ro", changes[0].After.AltLabels[1].Value)

	// Other concepts take the statements away with the old ones.
	other, _, err := importer.Build(t.Context(), next, importer.Options{Sources: []string{"testdata/source"}})
	require.NoError(t, err)
	require.NotContains(t, string(must.Get(os.ReadFile(asSKOS(t, other)))), "harbour")
}

func TestAnExportDiffersByItsEdits(t *testing.T) {
	const skos, uat = "<http://www.w3.org/2004/02/skos/core#", "<http://astrothesaurus.org/uat/"
	for name, c := range map[string]struct {
		path  func(*testing.T) string
		edits string
		want  []string
	}{
		"UAT": {
			func(t *testing.T) string { return testkit.Data(t, "en/skos/UAT.rdf.gz") },
			`{"op": "label", "concept": "1964", "lang": "ja", "text": "磁気流体力学"}
			{"op": "unlabel", "concept": "1964", "lang": "en", "text": "MHD", "kind": "alternative"}
			{"op": "move", "concept": "1964", "parents": ["101", "343"]}`,
			[]string{
				"+ " + uat + "1964> " + skos + "broader> " + uat + "343> .",
				"+ " + uat + "1964> " + skos + `prefLabel> "\u78C1\u6C17\u6D41\u4F53\u529B\u5B66"@ja .`,
				"+ " + uat + "343> " + skos + "narrower> " + uat + "1964> .",
				"- " + uat + "1261> " + skos + "narrower> " + uat + "1964> .",
				"- " + uat + "1964> " + skos + `altLabel> "MHD"@en .`,
				"- " + uat + "1964> " + skos + "broader> " + uat + "1261> .",
			},
		},
		"PhySH": {
			func(t *testing.T) string { return testkit.Data(t, "en/skos/physh.ttl.gz") },
			`{"op": "define", "concept": "002b6f36-b205-41ef-8810-90d621c01e9a", "lang": "en", "text": "Ions knock atoms off."}`,
			[]string{"+ <https://doi.org/10.29172/002b6f36-b205-41ef-8810-90d621c01e9a> " + skos + `definition> "Ions knock atoms off."@en .`},
		},
		"boats": {
			func(t *testing.T) string { return asSKOS(t, imported(t, "../testdata/boats.ttl")) },
			`{"op": "deprecate", "concept": "yacht", "replacement": "boat"}`,
			[]string{
				"+ <http://example.org/boats/yacht> <http://purl.org/dc/terms/isReplacedBy> <http://example.org/boats/boat> .",
				`+ <http://example.org/boats/yacht> <http://www.w3.org/2002/07/owl#deprecated> "true"^^<http://www.w3.org/2001/XMLSchema#boolean> .`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, s := c.path(t), must.Get(store.Open(t.Context(), t.TempDir(), store.Options{}))
			defer s.Close()
			knowledge, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{path}})
			require.NoError(t, err)
			must.Get(editing.PublishImport(t.Context(), editing.Direct(s), knowledge, nil, ""))
			edits := must.Get(edit.Read(strings.NewReader(c.edits), name, nil)).Edits
			must.Get(editing.Publish(t.Context(), editing.Direct(s), editing.Draft{Edits: edits}, editing.Signature{Author: "a", Message: "b"}))
			require.Equal(t, c.want, changed(t, path, must.Get(s.Load(t.Context(), ""))))
		})
	}
}
