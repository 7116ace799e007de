package importer_test

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/store"
)

// invented serves the invented resources that package packs is tested on.
type invented struct{ t *testing.T }

func (f invented) Locate(_ context.Context, r *packs.Resource) ([]string, error) {
	dir := filepath.Join("..", "internal", "packs", "testdata", path.Dir(r.Local[0]))
	if strings.HasSuffix(dir, "wordnet-3.0") {
		dir = filepath.Join("..", "internal", "formats", "wordnet", "testdata")
	}
	file, err := os.Create(filepath.Join(f.t.TempDir(), "resource.tar.gz"))
	if err != nil {
		return nil, err
	}
	zipped := gzip.NewWriter(file)
	archive := tar.NewWriter(zipped)
	return []string{file.Name()}, errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), zipped.Close(), file.Close())
}

func TestCodesTableOverrulesPack(t *testing.T) {
	opts := from(
		files{"codes.tsv": "sense, concepts\n1.2, 01\n"}.folder(t, "my-codes"),
		files{"words.tsv": "concept, noun\n01, 강\n"}.folder(t, "a-list"),
	)
	opts.Packs, opts.Files = []string{"ko-krdict"}, invented{t}
	var stages []string
	opts.Progress = func(stage string) { stages = append(stages, stage) }
	knowledge, _ := mustBuild(t, nil, opts)
	testkit.Equal(t, "lexicons", names(knowledge), "a-list ja-starter ko-krdict")
	testkit.Equal(t, "default", knowledge.Defaults["ko"], "ko-krdict")
	senses := lexiconNamed(t, knowledge, "ko-krdict").Senses
	otter := senses[slices.IndexFunc(senses, func(s lexicon.Sense) bool { return s.Lemma == "수달" })]
	testkit.Equal(t, "sense", fmt.Sprint(otter.ID, otter.Concepts), "1.2[01]")
	testkit.Contains(t, strings.Join(stages, "\n"), "ko-krdict: ")
}

func TestTablesAreCheckedBeforePacksAreBuilt(t *testing.T) {
	opts := from(files{"relations.tsv": "source, relation, target\n01, theme, 55\n"}.folder(t, "src"))
	opts.Packs, opts.Files, opts.Starter = []string{"ko-krdict"}, packs.Folder(t.TempDir()), starter
	report, _ := importer.Validate(t.Context(), nil, opts)
	finding(t, report, source.UnknownConcept)
}

func withPack(t *testing.T, sources ...string) importer.Options {
	t.Helper()
	return importer.Options{Sources: sources, Packs: []string{"ko-krdict"}, Files: invented{t}}
}

var packFixes = files{
	"lexicon.tsv":    "name, extends\nko-krdict, ko-krdict\n",
	"credits.tsv":    "source\nMy diary\n",
	"senses.tsv":     "id, lemma, pos, gloss, concepts\nmine.1, 수달, noun, 우리 동네 배달 회사., 92\n6.1, 건네다, , 손에서 손으로 옮기다., 91\n",
	"codes.tsv":      "sense, concepts\n1.2, 01\n3.2\n",
	"examples.tsv":   "sense, text\n3.1, 물개가 바위에서 잔다.\n",
	"conditions.tsv": "sense, kind, value\n5.1, before, 빨리\n",
	"valency.tsv":    "sense, case, concepts\n6.1, 를, 02\n",
	"links.tsv":      "sense, kind, target\nmine.1, related, 6.1\n2.1, related, mine.1\n",
	"tagged.tsv":     "text\n배달은 [수달|mine.1]에 주문했다.\n",
	"raw.tsv":        "text\n오늘은 비가 온다.\n",
}

func TestImportingAPackAgainKeepsWhatWasAdded(t *testing.T) {
	base, _ := mustBuild(t, bare(t), withPack(t))
	added, _ := mustBuild(t, base, from(packFixes.folder(t, "fixes"), files{"words.tsv": "concept, noun\n01, 강\n"}.folder(t, "a-list")))
	require.Equal(t, "a-list", added.Defaults["ko"])
	again, report := mustBuild(t, added, withPack(t))
	require.Equal(t, added.Version, again.Version)
	require.Equal(t, importer.Kept, report.Layers[0].Action)
	require.Equal(t, []graph.Code{"01"}, senseOf(t, again, "ko-krdict", "1.2").Concepts)
}

func TestImportingAPackAgainKeepsItsAnchors(t *testing.T) {
	anchors := "concept, synset\n"
	for _, synset := range must.Get(packs.WordNet(t.Context(), invented{t})).Synsets {
		anchors += "02, " + string(synset.ID) + "\n"
	}
	base, _ := mustBuild(t, bare(t), withPack(t, files{"anchors.tsv": anchors}.folder(t, "mine")))
	again, _ := mustBuild(t, base, withPack(t))
	require.Equal(t, []graph.Code{"02"}, senseOf(t, again, "ko-krdict", "1.2").Concepts)
	require.Equal(t, base.Version, again.Version)
}

func TestAdditionsWithNoRecordAreRecovered(t *testing.T) {
	plain, _ := mustBuild(t, bare(t), withPack(t))
	added, _ := mustBuild(t, plain, from(packFixes.folder(t, "fixes")))
	unrecorded := func(k *kb.KnowledgeBase) *kb.KnowledgeBase { return kb.New(k.Ontology, k.Volumes, k.Defaults) }

	again, report := mustBuild(t, unrecorded(added), withPack(t))
	require.Equal(t, lexiconNamed(t, added, "ko-krdict"), lexiconNamed(t, again, "ko-krdict"))
	require.Contains(t, finding(t, report, source.Recovered).Message, "layer ko-krdict/recovered keeps")
	removed, _ := mustBuild(t, again, removing("ko-krdict/recovered"))
	require.Equal(t, plain.Version, removed.Version)

	again, _ = mustBuild(t, unrecorded(plain), withPack(t))
	require.Equal(t, plain.Version, again.Version, "nothing is recovered where nothing was added")

	many := files{"lexicon.tsv": packFixes["lexicon.tsv"], "senses.tsv": "id, lemma, gloss\n3.1, 물개, 하나\n3.2, 물개, 둘\n2.1, 짐승, 셋\n"}
	added, _ = mustBuild(t, plain, from(many.folder(t, "many")))
	_, report = mustBuild(t, unrecorded(added), withPack(t))
	require.Contains(t, finding(t, report, source.Recovered).Message, "taken for the pack's own changes: 3 senses' gloss")
}

// The store was written by the first release, with a code of the pack overruled.
// Its last version gives code 71 of lexicon en to another concept.
func TestImportingOverAStoreOfFormat1(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../store/testdata/format-1-pack")))
	s := must.Get(store.Open(t.Context(), dir, store.Options{}))
	defer s.Close()
	base := must.Get(s.Load(t.Context(), "6648243d7436d822"))
	require.Len(t, must.Get(importer.Layers(base)), 2+len(base.Volumes))

	knowledge, _ := mustBuild(t, base, withPack(t, files{"lexicon.tsv": "extends\nen\n", "raw.tsv": "text\nThe inn is shut.\n"}.folder(t, "en")))
	recovered := senseOf(t, knowledge, "ko-krdict", "2.1")
	require.Equal(t, "[06]codes table", fmt.Sprint(recovered.Concepts, recovered.Coding))
	require.Empty(t, senseOf(t, knowledge, "en", "inn.1").Concepts)
	require.Equal(t, base.Defaults, knowledge.Defaults)
	require.NoError(t, s.Publish(t.Context(), knowledge, must.Get(s.Active(t.Context()))))
	require.NoError(t, must.Get(s.Load(t.Context(), "")).Load())
}

func TestTablesDoNotSilentlyDropAdditionsWithNoRecord(t *testing.T) {
	const senses = "id\tlemma\tpos\tgloss\tconcepts\ninn.1\tinn\tnoun\ta small hotel\t01\n"
	own := func(rows string) string { return files{"senses.tsv": senses + rows}.folder(t, "mine") }
	layered, _ := mustBuild(t, nil, importer.Options{Sources: []string{own("pub.1\tpub\tnoun\ta bar\n")}, Starter: starter})
	base := kb.New(layered.Ontology, layered.Volumes, layered.Defaults) // as format 1 has it

	_, _, err := importer.Build(t.Context(), base, importer.Options{Sources: []string{own("")}})
	require.ErrorContains(t, err, "--remove mine")
	replaced, _ := mustBuild(t, base, importer.Options{Sources: []string{own("")}, Remove: []string{"mine"}})
	require.Len(t, must.Get(replaced.Lexicon("mine")).Senses, 1)
	grown, _ := mustBuild(t, base, importer.Options{Sources: []string{own("pub.1\tpub\tnoun\ta bar\ncafe.1\tcafe\tnoun\ta tea shop\n")}})
	require.Len(t, must.Get(grown.Lexicon("mine")).Senses, 3)
}
