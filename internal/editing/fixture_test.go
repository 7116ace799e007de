package editing_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	riverTables = "../../testdata/river"
	riverEdits  = "../../testdata/edits/river.jsonl"
	// flood is the sentence that those edits correct, from bank.1 to bank.2.
	flood = "The bank keeps the flood out."
)

var river = sync.OnceValue(func() *kb.KnowledgeBase {
	knowledge, _, err := importer.Build(context.Background(), nil, importer.Options{Sources: []string{riverTables}})
	return must.Get(knowledge, err)
})

// A site is a folder store that the river's tables were imported into.
type site struct {
	t *testing.T
	store.Store
	editing.Target
}

func newSite(t *testing.T) site {
	s := must.Get(store.Open(t.Context(), t.TempDir(), store.Options{}))
	t.Cleanup(func() { s.Close() })
	require.NoError(t, s.Publish(t.Context(), river(), ""))
	return site{t, s, editing.Direct(s)}
}

func parse(t require.TestingT, lines ...string) []edit.Edit {
	listing, err := edit.Read(strings.NewReader(strings.Join(lines, "\n")), "test", nil)
	require.NoError(t, err)
	return listing.Edits
}

func sampleEdits(t *testing.T) []edit.Edit {
	return parse(t, string(must.Get(os.ReadFile(riverEdits))))
}

var ann = editing.Signature{Author: "Ann", Message: "why"}

func (s site) try(d editing.Draft) (*editing.Published, error) {
	return editing.Publish(s.t.Context(), s.Target, d, ann)
}

func (s site) publish(d editing.Draft) *editing.Published {
	s.t.Helper()
	published, err := s.try(d)
	require.NoError(s.t, err)
	return published
}

func (s site) edit(lines ...string) *editing.Published {
	s.t.Helper()
	return s.publish(editing.Draft{Edits: parse(s.t, lines...)})
}

func (s site) revert(id int) *editing.Published {
	s.t.Helper()
	return s.publish(editing.Draft{Revert: id})
}

func (s site) active() *kb.KnowledgeBase { return must.Get(s.Latest(s.t.Context())) }

// reimport imports over the active version, and gives the report.
func (s site) reimport(options importer.Options) importer.Report {
	s.t.Helper()
	base := s.active()
	built, report, err := importer.Build(s.t.Context(), base, options)
	require.NoError(s.t, err)
	must.Get(editing.PublishImport(s.t.Context(), s.Target, built, base, base.Version))
	return report
}

// changedRiver gives options that import the river's tables, with each old string replaced by the next.
func changedRiver(t *testing.T, oldAndNew ...string) importer.Options {
	dir := filepath.Join(t.TempDir(), "river")
	require.NoError(t, os.CopyFS(dir, os.DirFS(riverTables)))
	for _, name := range []string{"concepts.tsv", "relations.tsv", "en/senses.tsv"} {
		path := filepath.Join(dir, name)
		changed := strings.NewReplacer(oldAndNew...).Replace(string(must.Get(os.ReadFile(path))))
		require.NoError(t, os.WriteFile(path, []byte(changed), 0o600))
	}
	return importer.Options{Sources: []string{dir}}
}

func concept(t *testing.T, knowledge *kb.KnowledgeBase, code graph.Code) graph.Concept {
	t.Helper()
	id, ok := knowledge.Ontology.Lookup(code)
	require.True(t, ok, "concept %s is missing", code)
	return knowledge.Ontology.Concept(id)
}

// count gives a relation's count, or 0.
func count(knowledge *kb.KnowledgeBase, source graph.Code, relation graph.RelationType, target graph.Code) float64 {
	for _, r := range knowledge.Ontology.Relations() {
		if r.Source == source && r.Type == relation && r.Target == target {
			return r.Count
		}
	}
	return 0
}

// answerFor gives a word's sense and concept in a sentence, or its status, or "" if it is no word.
func answerFor(t *testing.T, knowledge *kb.KnowledgeBase, sentence, surface string) string {
	for _, w := range must.Get(knowledge.Disambiguate(t.Context(), wsd.Request{Text: sentence})).Words {
		switch {
		case w.Surface != surface:
		case w.Sense == nil:
			return string(w.Status)
		case w.Sense.Concept == nil:
			return string(w.Sense.ID)
		default:
			return string(w.Sense.ID) + " " + w.Sense.Concept.String()
		}
	}
	return ""
}
