package api

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/lists"
)

// An Editor is someone who may publish edits.
type Editor struct {
	Name string // the author of those edits
	Key  string // which also reads, as one of [Config.Keys] does
}

// editorRing finds editors by their keys.
type editorRing struct {
	keys    keyring
	editors []Editor
}

func newEditorRing(editors []Editor) editorRing {
	return editorRing{newKeyring(keysOf(editors)), editors}
}

func keysOf(editors []Editor) []string {
	return lists.Map(editors, func(e Editor) string { return e.Key })
}

// nameOf names the editor whose key a request has, or is empty.
func (ring editorRing) nameOf(r *http.Request) string {
	if n := ring.keys.find(r); n > 0 {
		return ring.editors[n-1].Name
	}
	return ""
}

// writes reports whether a request is one that changes the store.
func writes(c *gin.Context) bool {
	return c.Request.Method == http.MethodPost && c.FullPath() == editsRoute
}

// guardWrites is middleware that refuses a write, before its body is read,
// unless its sender may edit. Origins that CORS lets read may not write.
func (s *server) guardWrites(c *gin.Context) {
	if !writes(c) {
		return
	}
	p := s.refuseEditor(c.Request)
	if s.crossOrigin.Check(c.Request) != nil {
		p = fieldProblem(http.StatusForbidden, Fault{"Origin", "edits are not taken from pages of other sites"})
	}
	if p != nil {
		if p.Status == http.StatusUnauthorized {
			challenge(c)
		}
		abort(c, p)
	}
}

// refuseEditor says why a request's sender may not edit, and how to get the right. It is nil if they may.
func (s *server) refuseEditor(r *http.Request) *Problem {
	_, writable := s.source.(editing.Target)
	switch {
	case !writable || !s.Edit && len(s.Editors) == 0:
		return problem(http.StatusForbidden, "this server takes no edits; start it with --edit to edit from its own machine, or give editors keys with --editor")
	case s.Edit && !isLocal(r):
		return problem(http.StatusForbidden, "this server takes edits only from its own machine, at localhost and through no proxy; for others, give editors keys with --editor")
	case s.Edit || s.editors.nameOf(r) != "":
		return nil
	case s.keys.find(r) > 0:
		return fieldProblem(http.StatusForbidden, Fault{"Authorization", "this key only reads; ask whoever runs the server for an editor's key"})
	}
	return fieldProblem(http.StatusUnauthorized, Fault{"Authorization", "send an editor's key, which whoever runs the server can give you; in a browser, give it as the password"})
}

// isLocal reports whether a request comes straight from this machine, and names
// it so. A page that has pointed its own domain here, by DNS rebinding, cannot do that.
func isLocal(r *http.Request) bool {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	host, _ := netip.ParseAddr(name)
	proxied := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via"}, func(h string) bool { return r.Header.Get(h) != "" })
	return peer.Addr().IsLoopback() && (host.IsLoopback() || name == "localhost") && !proxied
}
