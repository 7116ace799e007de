package api_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/store"
)

const (
	editorKey = "editor-0123456789abcdef"
	rename    = `{"message": "why", "edits": [{"op": "label", "concept": "002", "lang": "en", "text": "stream"}]}`
)

// newEditable serves a store that holds [small], to a client on the same machine.
func newEditable(t testing.TB, config api.Config) (client, store.Store) {
	s := must.Get(store.Open(t.Context(), t.TempDir(), store.Options{}))
	t.Cleanup(func() { s.Close() })
	follower := store.NewFollower(s, store.FollowerOptions{})
	equal(t, follower.Publish(t.Context(), small(), ""), nil)
	handler := api.New(follower, config)
	return client{t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Test-Remote") == "" {
			r.RemoteAddr = "127.0.0.1:4000"
		}
		handler.ServeHTTP(w, r)
	})}, s
}

func TestPreviewPublishListExportAndRevert(t *testing.T) {
	c, s := newEditable(t, api.Config{Edit: true})
	label := func() string { return as[browse.ConceptDetail](c.get("/v1/concepts/002")).Label }
	preview := as[editing.Preview](c.post("/v1/edits/preview", strings.Replace(rename, "{", `{"requests": [{"text": "A river."}], `, 1)))
	equal(t, []string{preview.Changes[0].Before, preview.Answers[0].After.Sense.Concept.Label, label()}, "[river stream river]")

	published := as[editing.Published](c.post("/v1/edits", rename))
	equal(t, []any{published.ID, published.Version, label()}, []any{1, must.Get(s.Active(t.Context())), "stream"})
	equal(t, c.get("/v1/edits/export").want(http.StatusOK).Body, `{"op": "label", "concept": "002", "lang": "en", "text": "stream"}`+"\n")

	c.post("/v1/edits", `{"revert": 1, "author": "Bo"}`).want(http.StatusOK)
	history := as[api.EditHistory](c.get("/v1/edits?concept=002"))
	equal(t, []any{history.Latest, history.Items[0].Author, history.Items[1].RevertedBy, label()}, "[2 Bo 2 river]")
	second := as[api.EditHistory](c.get("/v1/edits?offset=1&limit=1"))
	equal(t, []int{second.Total, len(second.Items), second.Items[0].ID}, "[2 1 1]")
	equal(t, as[api.EditHistory](c.get("/v1/edits?concept=003")).Total, 0)
}

func TestAPageOfHistoryBoundsEachSetsChanges(t *testing.T) {
	c, _ := newEditable(t, api.Config{Edit: true})
	var edits []string
	for i := range 130 {
		edits = append(edits, fmt.Sprintf(`{"op": "label", "concept": "002", "lang": "en", "text": "stream %d"}`, i))
	}
	c.post("/v1/edits", `{"message": "why", "edits": [`+strings.Join(edits, ",")+`]}`).want(http.StatusOK)
	for query, want := range map[string]string{"": "[130 100 stream 0]", "?set=1&changes_offset=100": "[130 30 stream 100]"} {
		set := as[api.EditHistory](c.get("/v1/edits" + query)).Items[0]
		equal(t, []any{set.TotalChanges, len(set.Changes), set.Changes[0].After}, want)
	}
	equal(t, len(as[api.EditHistory](c.get("/v1/edits?changes_offset=130")).Items[0].Changes), 0)
}

func TestAConflictNamesTheThing(t *testing.T) {
	c, _ := newEditable(t, api.Config{Edit: true})
	c.post("/v1/edits", strings.Replace(rename, "{", `{"author": "Ann", "seen": 0, `, 1)).want(http.StatusOK)
	p := c.post("/v1/edits", `{"message": "m", "seen": 0, "edits": [{"op": "label", "concept": "002", "lang": "en", "text": "`+secret+`"}]}`).refused(http.StatusConflict, "")
	testkit.Contains(t, p.Detail, "Ann changed the label of concept 002 in en")
	equal(t, p.Conflicts[0].Now, "stream")
	c.post("/v1/edits", `{"message": "m", "seen": 0, "edits": [{"op": "label", "concept": "002", "lang": "ja", "text": "河"}]}`).want(http.StatusOK)
}

func TestFaultyDraftsNameTheirField(t *testing.T) {
	c, _ := newEditable(t, api.Config{Edit: true})
	one := func(e string) string { return `{"message": "m", "edits": [` + e + `]}` }
	for body, field := range map[string]string{
		`{"message": "m"}`:                                                      "edits",
		`{"revert": 7}`:                                                         "revert",
		strings.Replace(rename, "why", " ", 1):                                  "message",
		strings.Replace(rename, "002", secret, 1):                               "edits[0].concept",
		one(`{"op": "` + secret + `"}`):                                         "edits[0].op",
		one(`{"op": "label", "concept": "0", "lang": "en"}`):                    "edits[0].text",
		one(`{"op": "deprecate", "concept": "0", "why": "x"}`):                  "edits[0].why",
		strings.Replace(rename, "stream", strings.Repeat("x", 1001), 1):         "edits[0].text",
		one(strings.Repeat(`{"op": "move"},`, api.MaxEdits) + `{"op": "move"}`): "edits",
	} {
		c.post("/v1/edits", body).refused(http.StatusUnprocessableEntity, field)
	}
	c.post("/v1/edits", strings.Repeat(" ", api.MaxBodyBytes)+rename).refused(http.StatusRequestEntityTooLarge, "body")
	equal(t, as[api.EditHistory](c.get("/v1/edits")).Latest, 0)
}

func TestWhoMayEdit(t *testing.T) {
	editors := []api.Editor{{Name: "Ann", Key: editorKey}}
	local, keyed := api.Config{Edit: true, Open: true, Origins: []string{"*"}}, api.Config{Keys: []string{key}, Editors: editors}
	for name, test := range map[string]struct {
		config  api.Config
		host    string
		headers []string
		status  int
	}{
		"by default nobody":        {api.Config{}, "", nil, http.StatusForbidden},
		"nor on an open server":    {api.Config{Open: true}, "", nil, http.StatusForbidden},
		"nor with an API key":      {api.Config{Keys: []string{key}}, "", []string{"X-Api-Key", key}, http.StatusForbidden},
		"this machine":             {local, "127.0.0.1:8080", nil, http.StatusOK},
		"its own pages":            {local, "", []string{"Sec-Fetch-Site", "same-origin", "Origin", "http://localhost:8080"}, http.StatusOK},
		"another site":             {local, "", []string{"Sec-Fetch-Site", "cross-site"}, http.StatusForbidden},
		"another port":             {local, "", []string{"Origin", "http://localhost:3000"}, http.StatusForbidden},
		"a name that was rebound":  {local, "rebound.example:8080", []string{"Sec-Fetch-Site", "same-origin"}, http.StatusForbidden},
		"through a proxy":          {local, "", []string{"X-Forwarded-For", "192.0.2.7"}, http.StatusForbidden},
		"another machine":          {local, "", []string{"Test-Remote", "yes"}, http.StatusForbidden},
		"an editor, from anywhere": {keyed, "", []string{"X-Api-Key", editorKey, "Test-Remote", "yes"}, http.StatusOK},
		"an editor's other site":   {keyed, "", []string{"X-Api-Key", editorKey, "Sec-Fetch-Site", "same-site"}, http.StatusForbidden},
		"a reader beside editors":  {keyed, "", []string{"X-Api-Key", key}, http.StatusForbidden},
		"no key beside editors":    {api.Config{Editors: editors}, "", nil, http.StatusUnauthorized},
	} {
		t.Run(name, func(t *testing.T) {
			c, s := newEditable(t, test.config)
			r := newRequest(http.MethodPost, "/v1/edits", rename, test.headers...)
			r.Host = cmp.Or(test.host, r.Host)
			c.do(r).want(test.status)
			equal(t, must.Get(s.Active(t.Context())) != small().Version, test.status == http.StatusOK)
		})
	}
	newClient(t, small(), api.Config{Edit: true}).post("/v1/edits", rename).refused(http.StatusForbidden, "")
}

func TestAnEditorsKeyNamesTheAuthorAndReads(t *testing.T) {
	c, _ := newEditable(t, api.Config{Keys: []string{key}, Editors: []api.Editor{{Name: "Ann", Key: editorKey}}})
	c.post("/v1/edits", strings.Replace(rename, "{", `{"author": "Bo", `, 1), "X-Api-Key", editorKey).refused(http.StatusUnprocessableEntity, "author")
	c.post("/v1/edits", rename, "Authorization", "Bearer "+editorKey).want(http.StatusOK)
	equal(t, as[api.EditHistory](c.get("/v1/edits", "X-Api-Key", editorKey)).Items[0].Author, "Ann")
}

func TestUnsafeEditingSettingsAreRefused(t *testing.T) {
	for want, config := range map[string]api.Config{
		"other machines can reach": {Edit: true, Open: true, Addr: "0.0.0.0:0"},
		"only with editors' keys":  {Edit: true, Keys: []string{key}},
		"must have a name":         {Editors: []api.Editor{{Key: key}}},
		"at least 16":              {Editors: []api.Editor{{Name: key}}},
		"must differ":              {Keys: []string{key}, Editors: []api.Editor{{Name: "Ann", Key: key}}},
	} {
		_, err := api.Listen(config)
		testkit.Contains(t, fmt.Sprint(err), want)
		keepsSecrets(t, fmt.Sprint(err))
	}
}

func TestAServerWhoseStoreHasGoneStartsNoOther(t *testing.T) {
	c, s := newEditable(t, api.Config{Edit: true})
	equal(t, os.RemoveAll(s.String()), nil)
	c.post("/v1/edits", rename).refused(http.StatusInternalServerError, "")
	equal(t, len(must.Get(s.Versions(t.Context()))), 0)
}

func TestReadersPreviewOnlyAFewEdits(t *testing.T) {
	const label = `{"op": "label", "concept": "002", "lang": "en", "text": "stream"}`
	c, _ := newEditable(t, api.Config{Editors: []api.Editor{{Name: "Ann", Key: editorKey}}})
	many := `{"edits": [` + strings.Repeat(label+",", api.MaxEditsOfReader) + label + `]}`
	c.post("/v1/edits/preview", rename).want(http.StatusOK)
	c.post("/v1/edits/preview", many).refused(http.StatusUnprocessableEntity, "edits")
	drafted := url.Values{"edits": {"[" + strings.Repeat(`{"edit": `+label+"},", api.MaxEditsOfReader) + `{"edit": ` + label + "}]"}}
	page := c.post("/draft?part=preview", drafted.Encode(), "Content-Type", "application/x-www-form-urlencoded")
	testkit.Contains(t, page.want(http.StatusUnprocessableEntity).Body.String(), "without the right to edit")
	c.post("/v1/edits/preview", many, "X-Api-Key", editorKey).want(http.StatusOK)
}
