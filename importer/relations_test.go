package importer_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
)

const relationsHeader = "source, relation, target, count\n"

// table gives the options that import one table of relations, from a new folder.
func table(t *testing.T, name, rows string) importer.Options {
	t.Helper()
	return from(filepath.Join(files{name: relationsHeader + rows}.folder(t, "src"), name))
}

// bare has concepts and relations, and no lexicon to train.
func bare(t *testing.T) *kb.KnowledgeBase {
	t.Helper()
	knowledge, _ := mustBuild(t, nil, from(files{"concepts.tsv": starterConcepts, "relations.tsv": relationsHeader + "91, location, 01, 4\n92, theme, 02, 0.1\n"}.folder(t, "own")))
	return knowledge
}

func relationsOf(knowledge *kb.KnowledgeBase) string {
	var rows []any
	for _, r := range knowledge.Ontology.Relations() {
		rows = append(rows, fmt.Sprintf("{%s %s %s %v}", r.Source, r.Type, r.Target, r.Count))
	}
	return fmt.Sprint(rows)
}

func TestARelationsTableAddsAndReplacesOnlyItsNamesake(t *testing.T) {
	base := bare(t)
	knowledge, report := mustBuild(t, base, table(t, "relations-news.tsv", "01, receipient, 02, 1.5\n91, location, 01, 1\n"))
	require.Empty(t, report.Findings)
	require.Equal(t, []importer.LayerReport{{Name: "ontology/relations-news", Kind: kb.Relations, Action: importer.Added, Rows: 2}}, report.Layers)
	knowledge, report = mustBuild(t, knowledge, table(t, "web.tsv", "01, recipient, 02, 2\n92, is-a, 0\n"))
	require.Equal(t, "[{01 recipient 02 3.5} {91 location 01 5} {92 theme 02 0.1}]", relationsOf(knowledge))
	require.Equal(t, 5, report.Ontology.IsA)

	knowledge, report = mustBuild(t, knowledge, table(t, "relations-news.csv", "01, recipient, 02, 7\n"))
	require.Equal(t, "[{01 recipient 02 9} {91 location 01 4} {92 theme 02 0.1}]", relationsOf(knowledge))
	require.Equal(t, importer.Replaced, report.Layers[0].Action)

	only, _ := mustBuild(t, knowledge, removing("ontology/relations", "ontology/web"))
	require.Equal(t, "[{01 recipient 02 7}]", relationsOf(only))
	knowledge, _ = mustBuild(t, knowledge, removing("ontology/web", "ontology/relations-news"))
	require.Equal(t, base.Version, knowledge.Version)
}

func TestAnExportDoesNotDoubleALayersEvidence(t *testing.T) {
	const header = "source, relation, target, count, evidence\n"
	whole := func(row string) importer.Options {
		return from(files{"concepts.tsv": starterConcepts, "relations.tsv": header + row}.folder(t, "own"))
	}
	base, _ := mustBuild(t, nil, whole("91, location, 01, 4, en:rest in bay=4\n"))
	layered, _ := mustBuild(t, base, from(filepath.Join(files{"web.tsv": header + "91, location, 01, 1, en:rest in bay=1\n"}.folder(t, "src"), "web.tsv")))
	require.EqualValues(t, "en:rest in bay=5", layered.Ontology.Relations()[0].Evidence)
	again, _ := mustBuild(t, layered, whole("91, location, 01, 5, en:rest in bay=5\n"))
	require.Equal(t, layered.Version, again.Version)
}

func TestTablesNamedOnlyRelationsGoByTheirFolders(t *testing.T) {
	knowledge := bare(t)
	for _, folder := range []string{"news", "web", "news"} {
		knowledge, _ = mustBuild(t, knowledge, from(files{"relations.tsv": relationsHeader + "01, theme, 02, 1\n"}.folder(t, folder)))
	}
	require.Equal(t, "ontology/concepts ontology/relations ontology/news/relations ontology/web/relations", layerNames(knowledge))
	require.Contains(t, relationsOf(knowledge), "{01 theme 02 2}")

	_, report := mustBuild(t, bare(t), table(t, "copy.tsv", "91, location, 01, 4\n92, theme, 02, 0.1\n"))
	require.Contains(t, finding(t, report, source.Assumed).Message, "--remove ontology/relations")
}

func TestConceptsAloneKeepTheRelations(t *testing.T) {
	base := bare(t)
	knowledge, report := mustBuild(t, base, from(files{"concepts.tsv": starterConcepts + "93, road, 道\n"}.folder(t, "more")))
	require.Empty(t, report.Findings)
	require.Equal(t, relationsOf(base), relationsOf(knowledge))
}

func TestRelationsThatNewConceptsMakeImpossibleAreKept(t *testing.T) {
	opts := table(t, "mine.tsv", "92, made-for, 01, 3\n01, is-a, 91\n01, made-for, 02, 1\n")
	opts.Sources = append(opts.Sources, files{"relation-types.tsv": "relation\nmade-for\n"}.folder(t, "types"))
	base, _ := mustBuild(t, bare(t), opts)

	const next = "code, parent, label:en\n0, , nature\n01, 0, river\n02, 0, animal\n91, 01, bridge\n"
	knowledge, report := mustBuild(t, base, from(files{"concepts.tsv": next, "relations.tsv": relationsHeader + "91, location, 01, 6\n"}.folder(t, "next")))
	require.Equal(t, "[{01 made-for 02 1} {91 location 01 6}]", relationsOf(knowledge))
	require.Contains(t, finding(t, report, source.ConceptsGone).String(), "layer ontology/mine")
	require.Contains(t, finding(t, report, source.NotApplied).Message, "01 is-a 91 would close a cycle")
	require.Equal(t, 2, report.Layers[0].Unapplied)

	restored, report := mustBuild(t, knowledge, from(exported(t, bare(t), export.TSV)))
	require.Empty(t, report.Findings)
	require.Equal(t, base.Version, restored.Version)
}

func TestAnExportDoesNotCountItsLayersTwice(t *testing.T) {
	base, _ := mustBuild(t, bare(t), table(t, "news.tsv", "01, theme, 02, 50\n92, theme, 02, 0.2\n91, location, 01, 1\n02, agent, 91, 3\n"))
	for _, format := range []export.Format{export.TSV, export.XLSX, export.SKOS} {
		again, report := mustBuild(t, base, from(exported(t, base, format)))
		require.Empty(t, report.Findings)
		require.Equal(t, base.Version, again.Version, format)
	}
	out := exported(t, base, export.TSV)
	edit(t, out, "relations.tsv", "02, 50", "02, 60")
	edit(t, out, "relations.tsv", "02, agent, 91, 3\n", "")
	edited, report := mustBuild(t, base, from(out))
	require.Contains(t, relationsOf(edited), "{01 theme 02 60} {02 agent 91 3} {91 location 01 5}")
	require.Contains(t, finding(t, report, source.Overruled).Message, "02 agent 91")
}

// Whatever is imported, removed and exported, the counts are the sums of each name's last table.
func TestRelationsAreTheSumOfTheirLayers(t *testing.T) {
	base := bare(t)
	testkit.Property(t, func(rt *rapid.T) {
		knowledge, tables := base, map[string][]graph.Relation{}
		for range rapid.IntRange(1, 4).Draw(rt, "steps") {
			name := rapid.SampledFrom([]string{"a", "b"}).Draw(rt, "name")
			var opts importer.Options
			switch step := rapid.IntRange(0, 3).Draw(rt, "step"); {
			case step == 0:
				opts = from(exported(t, knowledge, export.TSV))
			case step == 1 && tables[name] != nil:
				opts, tables[name] = removing("ontology/"+name), nil
			default:
				var rows strings.Builder
				tables[name] = nil
				for _, code := range rapid.SliceOfN(rapid.SampledFrom([]graph.Code{"01", "91", "92"}), 1, 3).Draw(rt, "sources") {
					r := graph.Relation{Source: code, Type: "theme", Target: "02", Count: float64(rapid.IntRange(1, 30).Draw(rt, "count")) / 10}
					tables[name] = append(tables[name], r)
					fmt.Fprintf(&rows, "%s, theme, 02, %g\n", code, r.Count)
				}
				opts = table(t, name+".tsv", rows.String())
			}
			knowledge, _ = mustBuild(t, knowledge, opts)
		}
		want, err := graph.New(base.Ontology.Concepts(), nil, append(append(base.Ontology.Relations(), tables["a"]...), tables["b"]...))
		require.NoError(rt, err)
		got := knowledge.Ontology.Relations()
		require.Len(rt, got, len(want.Relations()))
		for i, r := range want.Relations() {
			require.InDelta(rt, r.Count, got[i].Count, 1e-9)
		}
	})
}
