package editing_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
)

// exported gives options that import a version's export, with each old string replaced by the next.
func exported(t *testing.T, knowledge *kb.KnowledgeBase, oldAndNew ...string) importer.Options {
	dir := filepath.Join(t.TempDir(), "out")
	for _, path := range must.Get(export.Write(t.Context(), dir, knowledge, export.TSV)) {
		changed := strings.NewReplacer(oldAndNew...).Replace(string(must.Get(os.ReadFile(path))))
		require.NoError(t, os.WriteFile(path, []byte(changed), 0o600))
	}
	return importer.Options{Sources: []string{dir}}
}

func newsLayer(t *testing.T) importer.Options {
	path := filepath.Join(t.TempDir(), "relations-news.tsv")
	require.NoError(t, os.WriteFile(path, []byte("source\trelation\ttarget\tcount\n30\ttheme\t01\t10\n31\ttheme\t71\t1\n31\tagent\t00\t1\n"), 0o600))
	return importer.Options{Sources: []string{path}}
}

func TestAnExportImportsAsItWasAfterAMerge(t *testing.T) {
	for _, layered := range []bool{false, true} {
		s := newSite(t)
		if layered {
			s.reimport(newsLayer(t))
		}
		s.edit(`{"op": "unrelate", "source": "31", "relation": "theme", "target": "71"}`,
			`{"op": "relate", "source": "31", "relation": "location", "target": "00", "count": 5}`,
			`{"op": "relate", "source": "30", "relation": "theme", "target": "71", "count": 9}`,
			`{"op": "move", "concept": "01", "parents": []}`, `{"op": "move", "concept": "01", "parents": ["30"]}`,
			`{"op": "merge", "concept": "30", "into": "31"}`)
		want := s.active().Ontology
		for _, options := range []importer.Options{exported(t, s.active()), exported(t, s.active(), "wealth", "riches"), changedRiver(t)} {
			findings := s.reimport(options).Findings
			assert.Equal(t, want.Relations(), s.active().Ontology.Relations())
			assert.Equal(t, "[31]", fmt.Sprint(concept(t, s.active(), "01").Parents))
			assert.NotContains(t, fmt.Sprint(findings), "does not apply")
		}
	}
}

func TestAnyExportImportsAsItWas(t *testing.T) {
	layered, _, err := importer.Build(t.Context(), river(), newsLayer(t))
	require.NoError(t, err)
	testkit.Property(t, func(rt *rapid.T) {
		target := &memory{rapid.SampledFrom([]*kb.KnowledgeBase{river(), layered}).Draw(rt, "base")}
		for _, edits := range rapid.SliceOfN(rapid.SliceOfN(rapid.Custom(anEdit), 1, 1), 10, 40).Draw(rt, "sets") {
			if edits[0].Lexicon == "" {
				_, _ = editing.Publish(t.Context(), target, editing.Draft{Edits: edits}, ann) // some are impossible
			}
		}
		want := target.knowledge
		again, _, err := importer.Build(t.Context(), want, exported(t, want))
		require.NoError(rt, err)
		require.Equal(rt, want.Ontology.Concepts(), again.Ontology.Concepts())
		require.Len(rt, again.Ontology.Relations(), len(want.Ontology.Relations()))
		for _, r := range want.Ontology.Relations() {
			require.InEpsilon(rt, r.Count, count(again, r.Source, r.Type, r.Target), 1e-9, r)
		}
	})
}

func TestAChangeThatAnEditOverrulesIsReported(t *testing.T) {
	s := newSite(t)
	s.publish(editing.Draft{Edits: sampleEdits(t)})
	s.edit(`{"op": "gloss", "lexicon": "en", "sense": "river.1", "gloss": "a flow"}`)
	changed := exported(t, s.active(), "riverside", "waterside", "a flow", "a current", "F1\t5", "F1\t8")
	testkit.Contains(t, fmt.Sprint(s.reimport(changed).Findings), `"waterside" for the label of concept 00`, `"a current"`, "a count of 8")
	assert.NotContains(t, fmt.Sprint(s.reimport(changed).Findings), "overrules", "it is no news")
	assert.NotContains(t, fmt.Sprint(s.reimport(exported(t, s.active())).Findings), "overrules")
}

func TestAnEditDoesNotPassToTheSenseThatTakesADroppedOnesID(t *testing.T) {
	const first = "bank.1\tbank\tnoun\ta business that keeps money\t70\tThe bank lends money.|The bank keeps my money.|He paid money into the bank.\n"
	for _, duringImport := range []bool{false, true} {
		s := newSite(t)
		base, renumbered := s.active(), changedRiver(t, first, "", "bank.2", "bank.1")
		s.edit(`{"op": "gloss", "lexicon": "en", "sense": "bank.1", "gloss": "a money house"}`)
		gloss := func() string { return must.Get(s.active().Model("en")).SensesWithID("bank.1")[0].Gloss }
		if duringImport {
			built, _, err := importer.Build(t.Context(), base, renumbered)
			must.Get(editing.PublishImport(t.Context(), s.Target, must.Get(built, err), base, base.Version))
			assert.Equal(t, "the land beside a river", gloss())
		}
		for range 2 {
			assert.Contains(t, fmt.Sprint(s.reimport(renumbered).Findings), "dropped the sense")
			assert.Equal(t, "the land beside a river", gloss())
		}
		s.reimport(changedRiver(t))
		assert.Equal(t, "a money house", gloss())
	}
}

func TestAConceptTakesABoundedNumberOfMerges(t *testing.T) {
	var lines []string
	for i := range 101 {
		lines = append(lines, fmt.Sprintf(`{"op": "add-concept", "concept": "M%d", "labels": {"en": "m"}}`, i),
			fmt.Sprintf(`{"op": "merge", "concept": "M%d", "into": "00"}`, i))
	}
	s := newSite(t)
	s.edit(lines[:200]...)
	_, err := s.try(editing.Draft{Edits: parse(t, lines[200:]...)})
	assert.ErrorContains(t, err, "the limit is 100")
}

func TestAThesaurusKeepsItsCodesWhenAConceptLacksANotation(t *testing.T) {
	const boats = `@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<urn:x:a> a s:Concept; s:notation "1"; s:prefLabel "boat"@en .
<urn:x:b> a s:Concept; s:notation "2"; s:prefLabel "ferry"@en; s:broader <urn:x:a> .
<urn:x:c> a s:Concept; s:notation "3"; s:prefLabel "tug"@en; s:broader <urn:x:a> .
`
	s, path := newSite(t), filepath.Join(t.TempDir(), "boats.ttl")
	load := func(turtle string) {
		require.NoError(t, os.WriteFile(path, []byte(turtle), 0o600))
		s.reimport(importer.Options{Sources: []string{path}})
	}
	load(boats)
	s.edit(`{"op": "label", "concept": "2", "lang": "en", "text": "car ferry"}`)
	load(boats + `<http://example.org/2> a s:Concept; s:prefLabel "yacht"@en; s:broader <urn:x:a> .`)
	assert.Empty(t, editing.Unapplied(s.active()))
	assert.Equal(t, "car ferry", concept(t, s.active(), "2").Labels["en"])
	assert.Equal(t, "[1]", fmt.Sprint(concept(t, s.active(), "http://example.org/2").Parents))

	want := s.active().Ontology.Concepts()
	s.reimport(importer.Options{Sources: must.Get(export.Write(t.Context(), t.TempDir(), s.active(), export.SKOS))})
	assert.Equal(t, want, s.active().Ontology.Concepts())
}

func TestAThesaurusKeepsItsCodesWhenItGainsNotations(t *testing.T) {
	const boats = `@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<http://example.org/boat> a s:Concept; s:prefLabel "boat"@en .
<http://example.org/ferry> a s:Concept; s:prefLabel "ferry"@en; s:broader <http://example.org/boat> .
`
	const notations = `<http://example.org/boat> s:notation "1" . <http://example.org/ferry> s:notation "2" .
<http://example.org/tug> a s:Concept; s:notation "3"; s:prefLabel "tug"@en; s:broader <http://example.org/boat> .`
	s, path := newSite(t), filepath.Join(t.TempDir(), "boats.ttl")
	load := func(turtle string, replace bool) string {
		require.NoError(t, os.WriteFile(path, []byte(turtle), 0o600))
		return fmt.Sprint(s.reimport(importer.Options{Sources: []string{path}, Replace: replace}).Findings)
	}
	load(boats, false)
	s.edit(`{"op": "label", "concept": "ferry", "lang": "en", "text": "car ferry"}`)
	assert.Contains(t, load(boats+notations, false), "the stored codes are kept for 2 concepts")
	assert.Empty(t, editing.Unapplied(s.active()))
	assert.Equal(t, "car ferry", concept(t, s.active(), "ferry").Labels["en"])
	assert.Equal(t, "[boat]", fmt.Sprint(concept(t, s.active(), "3").Parents))

	want, files := s.active().Ontology.Concepts(), must.Get(export.Write(t.Context(), t.TempDir(), s.active(), export.SKOS))
	testkit.Contains(t, string(must.Get(os.ReadFile(files[0]))), `notation "1"`, `notation "2"`)
	s.reimport(importer.Options{Sources: files})
	assert.Equal(t, want, s.active().Ontology.Concepts())

	load(boats+notations, true)
	assert.Equal(t, "[1]", fmt.Sprint(concept(t, s.active(), "2").Parents))
}
