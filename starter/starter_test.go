package starter_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/starter"
)

func ontology(t *testing.T) *graph.Ontology {
	t.Helper()
	knowledge, err := starter.KnowledgeBase()
	require.NoError(t, err)
	return knowledge.Ontology
}

func TestTablesHaveNoFindings(t *testing.T) {
	var src source.Source
	table.Read(&src, source.Input{FS: starter.FS, Path: ".", Name: "starter"}, table.Options{})
	o := src.Ontology(nil)
	require.NotNil(t, o)
	src.CheckAnchors(o)
	for _, lex := range src.Lexicons {
		lex.Resolve(nil, o, &src.Findings)
	}
	require.Empty(t, src.Findings.List())
}

func TestHierarchyHasKadokawasShape(t *testing.T) {
	o := ontology(t)
	require.Len(t, o.Roots(), 10)
	labelled := map[[2]string]graph.Code{}
	for id, c := range o.Concepts() {
		require.Len(t, c.Code, o.Level(graph.ID(id)))
		require.Len(t, o.Children(graph.ID(id)), map[int]int{1: 10, 2: 10, 3: 0}[len(c.Code)], c.Code)
		require.Len(t, c.Labels, 3, c.Code)
		for lang, label := range c.Labels {
			require.Empty(t, labelled[[2]string{lang, label}], "%s labels two concepts", label)
			labelled[[2]string{lang, label}] = c.Code
		}
	}
}

func TestEveryLeafHasWordsInEachLanguage(t *testing.T) {
	o := ontology(t)
	for _, lang := range []string{"en", "ja", "ko"} {
		lex, err := table.Lexicon(starter.FS, lang, o)
		require.NoError(t, err)
		leaves := map[graph.Code]bool{}
		for _, s := range lex.Senses {
			if len(s.Concepts) > 0 && len(s.Concepts[0]) == 3 {
				leaves[s.Concepts[0]] = true
			}
		}
		require.Len(t, leaves, 1000, lang)
	}
}

func TestEveryTypeIsAttestedWithEvidence(t *testing.T) {
	attested := map[graph.RelationType]int{}
	for _, r := range ontology(t).Relations() {
		require.Equal(t, r.Pooled, r.Evidence == "", "%v", r)
		if !r.Pooled {
			attested[r.Type]++
		}
	}
	for _, relation := range graph.RelationTypes()[1:] {
		require.Positive(t, attested[relation], relation)
	}
}

func TestStrongestRelationsAreCommonSense(t *testing.T) {
	o := ontology(t)
	for _, c := range []struct {
		source, under graph.Code
		relation      graph.RelationType
	}{{"311", "92", "theme"}, {"307", "99", "destination"}, {"341", "8", "theme"}, {"240", "97", "instrument"}} {
		source, _ := o.Lookup(c.source)
		under, _ := o.Lookup(c.under)
		edges := slices.DeleteFunc(o.Out(source), func(e graph.Edge) bool { return e.Type != c.relation || e.Pooled })
		require.True(t, o.Under(edges[0].To, under), "%s %s %s", o.Label(source, "en"), c.relation, o.Label(edges[0].To, "en"))
	}
}

func TestSize(t *testing.T) {
	var size int
	require.NoError(t, fs.WalkDir(starter.FS, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		content, err := starter.FS.ReadFile(path)
		size += len(content)
		return err
	}))
	require.Less(t, size, 3_000_000)
}
