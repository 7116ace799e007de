package pages_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	knowledge "github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

const editorKey, readerKey = "editor-0123456789abcdef", "reader-0123456789abcdef"

// An editable is a server over a store of its own. Its port gives it a draft of its own too.
type editable struct {
	visitor // on the server's machine
	url     string
	store   *store.Follower
}

func serveEditable(t *testing.T, first *knowledge.KnowledgeBase, config api.Config) editable {
	s := must.Get(store.Open(t.Context(), t.TempDir(), store.Options{}))
	t.Cleanup(func() { s.Close() })
	follower := store.NewFollower(s, store.FollowerOptions{})
	equal(t, follower.Publish(t.Context(), first, ""), nil)
	handler := api.New(follower, config)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	local := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = "127.0.0.1:4000"
		handler.ServeHTTP(w, r)
	})
	return editable{visitor{t, local}, server.URL, follower}
}

// publish publishes a set as another editor would.
func (e editable) publish(author, message string, lines ...string) {
	e.Helper()
	listing := must.Get(edit.Read(strings.NewReader(strings.Join(lines, "\n")), "edits", nil))
	must.Get(editing.Publish(e.Context(), e.store, editing.Draft{Edits: listing.Edits}, editing.Signature{Author: author, Message: message}))
}

// stands checks that just these edits are in effect.
func (e editable) stands(lines ...string) {
	e.Helper()
	var file bytes.Buffer
	equal(e, edit.Write(&file, must.Get(editing.Export(e.store.Current(), editing.Filter{}))), nil)
	equal(e, strings.TrimSpace(file.String()), strings.Join(lines, "\n"))
}

// edit makes a subtest with a server that takes edits from its own machine.
func (b browser) edit(name string, test func(b browser, site editable), refusals ...int) {
	b.run(name, func(b browser) { test(b, serveEditable(b.T, small(), api.Config{Edit: true})) }, refusals...)
}

// begin presses the first button within an element that has a title, or reads so.
func (b browser) begin(within, title string) {
	b.Helper()
	b.holds(`(e => e && (document.querySelector("[data-next]")?.removeAttribute("data-next"), e.dataset.next = "yes"))(
		[...document.querySelectorAll(%q)].find(e => e.checkVisibility() && (e.title || e.textContent.trim()) == %q))`, within+" button", title)
	b.do(click("[data-next]"))
}

// set gives a field a value, as pasting it or choosing it from a menu would.
func (b browser) set(selector, value string) {
	b.Helper()
	b.holds(`(e => e?.checkVisibility() && (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector(%q))`, value, selector)
}

// fill sets the open form's fields, given as names and values in turn.
func (b browser) fill(pairs ...string) {
	b.Helper()
	for i := 0; i < len(pairs); i += 2 {
		b.set(`#editor [name="`+pairs[i]+`"]`, pairs[i+1])
	}
}

// pick types into a picker, and takes the first concept that it offers once that has the label.
func (b browser) pick(field, typed, label string) {
	b.Helper()
	b.do(focus("#editor [name="+field+"]"), press(typed))
	b.shows("#editor [aria-selected=true]", label)
	b.do(strike("Enter", kb.Enter))
}

// accept adds the open form's edit to the draft.
func (b browser) accept() {
	b.Helper()
	b.do(click("#editor .primary"))
	b.holds("!document.querySelector('#editor').open")
}

// publish goes by the tray to the preview, and on to the published set.
func (b browser) publish(message string) {
	b.Helper()
	b.load(click("#tray .primary"))
	b.sign(message)
}

func (b browser) sign(message string) {
	b.Helper()
	b.holds("document.querySelector('#changes') && !document.querySelector('#publish .primary').disabled")
	b.set("#publish [name=message]", message)
	b.load(click("#publish .primary"))
	b.shows(".sets .message", message)
}

func (b browser) reload() {
	b.Helper()
	b.load(chromedp.Reload())
}
