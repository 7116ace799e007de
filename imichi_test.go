package imichi_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/store"
)

// publishRiver fills a folder with the sample source.
func publishRiver(t *testing.T, dir string) {
	knowledge, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{"testdata/river"}, Starter: starter.FS})
	require.NoError(t, err)
	s := must.Get(store.Open(t.Context(), dir, store.Options{}))
	defer s.Close()
	require.NoError(t, s.Publish(t.Context(), knowledge, ""))
}

func TestAnEngineOutlivesItsContextAndItsStore(t *testing.T) {
	dir := t.TempDir()
	publishRiver(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	engine, err := imichi.Open(ctx, imichi.Options{Store: dir})
	require.NoError(t, err)
	cancel()
	require.NoError(t, os.RemoveAll(dir))

	answer, err := engine.Disambiguate(t.Context(), imichi.Request{Text: "The bank lends money."})
	require.NoError(t, err)
	paths, err := engine.Paths(t.Context(), imichi.PathRequest{From: "대출", To: "금융"})
	require.NoError(t, err)
	require.NoError(t, engine.Close())
	assert.EqualValues(t, "bank.1", answer.Words[0].Sense.ID)
	assert.Equal(t, "금융", paths.Labels[paths.Paths[0].Steps[0].To])
}

func TestTheStarterAnswersWhileTheDefaultStoreIsEmpty(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	concepts := func() int {
		engine := must.Get(imichi.Open(t.Context(), imichi.Options{}))
		defer engine.Close()
		return engine.KnowledgeBase().Ontology.Len()
	}
	assert.Equal(t, must.Get(imichi.OpenStarter()).KnowledgeBase().Ontology.Len(), concepts())
	publishRiver(t, must.Get(imichi.DefaultStore()))
	assert.Equal(t, 9, concepts())
}

func TestFaultsHaveTheDocumentedTypes(t *testing.T) {
	engine := must.Get(imichi.OpenStarter())
	_, err := engine.Disambiguate(t.Context(), imichi.Request{})
	require.ErrorAs(t, err, new(*imichi.RequestError))
	_, err = engine.Paths(t.Context(), imichi.PathRequest{From: "0", To: "1", Query: &imichi.PathQuery{}})
	require.ErrorAs(t, err, new(*imichi.QueryError))
	query := imichi.DefaultPathQuery()
	query.Relations = append(query.Relations, "admires")
	_, err = engine.Paths(t.Context(), imichi.PathRequest{From: "0", To: "1", Query: &query})
	require.ErrorAs(t, err, new(*imichi.LookupError))
}

func TestTheManualsProgramRunsOutsideTheRepository(t *testing.T) {
	manual := strings.ReplaceAll(string(must.Get(os.ReadFile("docs/go.md"))), "\r\n", "\n")
	files := map[string]string{"go.sum": string(must.Get(os.ReadFile("go.sum")))}
	for _, block := range regexp.MustCompile("(?s)```\\w+ (\\S+)\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		files[block[1]] = strings.ReplaceAll(block[2], "../imichi", strconv.Quote(must.Get(os.Getwd())))
	}
	assert.LessOrEqual(t, strings.Count(files["main.go"], "\n"), 10)
	assert.Equal(t, 1, strings.Count(files["main.go"], "imichi-dev"))

	// This stands in for "go mod tidy", which would download what building these tests did not.
	_, requirements, _ := strings.Cut(string(must.Get(os.ReadFile("go.mod"))), "\nrequire")
	files["go.mod"] += "\nrequire" + requirements
	program := exec.CommandContext(t.Context(), "go", "run", ".")
	program.Dir, program.Env = t.TempDir(), append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(program.Dir, name), []byte(content), 0o600))
	}
	out, err := program.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Regexp(t, `(?m)^bank: .*(land|river)`, string(out))
}

func TestEditsToAnEmptyStoreStartFromTheStarter(t *testing.T) {
	options := imichi.Options{Store: t.TempDir()}
	draft := imichi.Draft{Edits: must.Get(imichi.ReadEdits(strings.NewReader(`{"op": "label", "concept": "311", "lang": "en", "text": "dining"}`), "edits"))}
	preview := must.Get(must.Get(imichi.OpenStarter()).Preview(t.Context(), draft, imichi.Probe{}))
	published := must.Get(imichi.Publish(t.Context(), options, draft, imichi.Signature{Message: "Plainer"}))
	testkit.Equal(t, "the label before", published.Changes[0].Before, preview.Changes[0].Before)

	engine := must.Get(imichi.Open(t.Context(), options))
	defer engine.Close()
	testkit.Equal(t, "the version", engine.KnowledgeBase().Version, published.Version)
	testkit.Equal(t, "the label in the history", engine.History(imichi.EditFilter{Concept: "311"})[0].Changes[0].After, "dining")
}
