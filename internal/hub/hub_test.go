package hub

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packs/fetch"
	"github.com/imichi-dev/imichi/lexicon"
)

var (
	someCommit = strings.Repeat("ab", 20)
	someCard   = fmt.Sprintf(`{"sha": %q, "cardData": {"license": "mit"}, "siblings": [{"rfilename": "config.json"},
		{"rfilename": "tokenizer.json"}, {"rfilename": "model.safetensors", "lfs": {"sha256": "%x"}}]}`, someCommit, sha256.Sum256([]byte("model.safetensors")))
)

// serve starts a hub that has the model some/model, each of whose files holds its own name.
func serve(t *testing.T, card string) (c Client, paths *[]string) {
	paths = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch *paths = append(*paths, r.URL.Path); {
		case strings.HasPrefix(r.URL.Path, "/api/models/some/model/revision/"):
			fmt.Fprint(w, card)
		case strings.Contains(r.URL.Path, "/resolve/"):
			fmt.Fprint(w, path.Base(r.URL.Path))
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return Client{Endpoint: server.URL, Cache: fetch.Cache{Dir: t.TempDir()}}, paths
}

func TestNameIsPinnedToOneCommitAndDownloadedOnce(t *testing.T) {
	c, paths := serve(t, someCard)
	var licences []string
	c.Notice = func(credit lexicon.Credit) { licences = append(licences, credit.Licence) }
	m := must.Get(c.Get(t.Context(), "some/model"))
	require.Equal(t, m, must.Get(c.Get(t.Context(), "some/model@v2")))
	require.Equal(t, []string{"mit"}, licences)
	require.Equal(t, someCommit, m.Revision)
	require.Equal(t, "tokenizer.json", string(must.Get(os.ReadFile(m.Paths[Tokenizer]))))
	at := "/some/model/resolve/" + someCommit
	require.Equal(t, []string{
		"/api/models/some/model/revision/main", at + "/config.json", at + "/tokenizer.json", at + "/model.safetensors", "/api/models/some/model/revision/v2",
	}, *paths)
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ model, card, want string }{
		{Default("en"), "", "not the pinned " + english.hashes[Config]},
		{Default("ko"), "", multilingual.revision + "/config.json: its SHA-256"},
		{"some/model", strings.Replace(someCard, `"sha256": "`, `"sha256": "0`, 1), "model.safetensors: its SHA-256"},
		{"some/model", strings.Replace(someCard, "model.safetensors", "pytorch_model.bin", 1), "has no model.safetensors"},
		{"some/model", strings.Replace(someCard, someCommit, "../other", 1), "names no commit"},
		{"some/model", "<html>", "unreadable"},
		{"other/model", "", "404 Not Found; check the name"},
		{"./lost", "", "neither a folder nor a name"},
		{t.TempDir(), "", "a model's folder must have config.json"},
	} {
		client, _ := serve(t, c.card)
		_, err := client.Get(t.Context(), c.model)
		require.ErrorContains(t, err, c.want)
	}
}
