package api

import (
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/imichi-dev/imichi/api/internal/pages"
	"github.com/imichi-dev/imichi/internal/editing"
)

// assetTypes stands in for package mime's table, which depends on the machine.
var assetTypes = map[string]string{".css": styleType, ".js": scriptType, ".svg": "image/svg+xml"}

// addPages mounts the browser pages. Their assets hold no data, so they need no key.
func (s *server) addPages(engine *gin.Engine, admitted *gin.RouterGroup) {
	for _, page := range pages.All() {
		serve := func(c *gin.Context) {
			access := s.accessOf(c.Request)
			if page.Route == pages.SignInRoute && access.ByKeys && access.Author == "" {
				challenge(c) // even to a key that only reads, so that the browser asks for another
				abort(c, problem(http.StatusUnauthorized, "%s", access.Refusal))
				return
			}
			describe := func(err error) pages.Failure {
				p := problemOf(err)
				prepareProblem(c, p)
				return failureOf(p)
			}
			if err := page.Serve(c.Writer, c.Request, knowledge(c.Request.Context()), access, describe); err != nil {
				abort(c, problemOf(err))
			}
		}
		admitted.GET(page.Route, serve)
		if pages.TakesText(page.Route) {
			admitted.POST(page.Route, serve)
		}
	}
	names, _ := fs.Glob(pages.Assets, "assets/*") // the pattern is constant
	for _, name := range names {
		serveFile(engine, "/"+name, assetTypes[path.Ext(name)], func() ([]byte, error) { return pages.Assets.ReadFile(name) })
	}
}

// accessOf tells the pages whether a request's sender may edit.
func (s *server) accessOf(r *http.Request) pages.Access {
	access := pages.Access{ByKeys: len(s.Editors) > 0, CheckPreview: func(edits int) error { return s.checkPreview(r, edits) }}
	if p := s.refuseEditor(r); p != nil {
		access.Refusal = failureOf(p).Message
	} else if access.Author = s.editors.nameOf(r); access.Author == "" {
		access.Author = editing.LocalUser()
	}
	return access
}

func failureOf(p *Problem) pages.Failure {
	if len(p.Errors) > 0 {
		return pages.Failure{Status: p.Status, Field: p.Errors[0].Field, Message: p.Errors[0].Message}
	}
	return pages.Failure{Status: p.Status, Message: p.Detail}
}

// wantsPage reports whether a browser is on its way to something outside the API.
func wantsPage(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Accept"), "text/html") && !strings.HasPrefix(r.URL.Path, "/v1/")
}
