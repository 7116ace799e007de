// Package pages is the workbench: the browser pages on which an ontology
// engineer looks up concepts, words and paths, and sees why a sense was chosen,
// and where editors change them.
//
// A page is a function of its URL and one version of the knowledge base. It is
// complete as served; the script only spares some reloads, by asking for one
// part of a page with the parameter "part". Links are relative, so the pages
// also work under a proxy's prefix. Package api mounts them.
//
// Editing needs the script. It keeps the draft in the browser, posts it to the
// page "draft" for a preview, and publishes it through the API. No page writes.
package pages

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"html/template"
	"net/http"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/kb"
)

// The routes that can cost more than a lookup.
const (
	PathsRoute    = "/paths"
	textRoute     = "/disambiguate"
	subjectsRoute = "/subjects"
	draftRoute    = "/draft"
	revertRoute   = "/revert"
	queueRoute    = "/queue"
)

// TakesText reports whether a route's page answers texts, which may be posted.
func TakesText(route string) bool {
	return slices.Contains([]string{textRoute, subjectsRoute, draftRoute, revertRoute, queueRoute}, route)
}

// policy allows no inline script or style, and nothing from elsewhere.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Assets holds the stylesheets, the scripts and the icon. The pages expect each
// at its own path, under "/assets".
//
//go:embed assets
var Assets embed.FS

//go:embed templates
var templates embed.FS

// A Page answers one route.
type Page struct {
	Route string

	// build gives the template's data. With an error, it gives data only if the
	// page can show the failure beside its form.
	build    func(*visit) (any, error)
	template func() *template.Template
	parts    []string
}

var (
	all = []Page{
		{"/", front, parsed("front"), nil},
		{"/search", search, parsed("search"), []string{"suggestions", "concepts"}},
		{"/tree", tree, parsed("tree"), []string{"children"}},
		{"/concept", concept, parsed("concept", "record", "changes"), nil},
		{"/index", index, parsed("index"), nil},
		{"/groups", groups, parsed("groups"), nil},
		{"/deprecated", deprecated, parsed("deprecated"), nil},
		{"/members", members, parsed("members"), nil},
		{"/word", word, parsed("word", "changes"), nil},
		{"/overview", overview, parsed("overview"), nil},
		{"/relations", classRelations, parsed("relations"), nil},
		{PathsRoute, paths, parsed("paths"), nil},
		{textRoute, disambiguate, parsed("disambiguate", "decision", "correction"), []string{decisionPart}},
		{subjectsRoute, documentSubjects, parsed("subjects"), nil},
		{"/history", editHistory, parsed("history", "changes"), nil},
		{draftRoute, draft, parsed("draft", "preview", "changes"), []string{previewPart}},
		{revertRoute, revert, parsed("revert", "preview", "changes"), nil},
		{queueRoute, queue, parsed("queue", "correction"), nil},
		{SignInRoute, signIn, failed, nil},
	}
	failed = parsed("failed")
)

// All lists the pages.
func All() []Page { return slices.Clone(all) }

func parsed(names ...string) func() *template.Template {
	return sync.OnceValue(func() *template.Template {
		files := []string{"templates/layout.html", "templates/shared.html", "templates/controls.html", "templates/forms.html"}
		for _, name := range names {
			files = append(files, "templates/"+name+".html")
		}
		return template.Must(template.New("").Funcs(functions).ParseFS(templates, files...))
	})
}

// A Failure is an error as a visitor sees it.
type Failure struct {
	Status  int
	Field   string // the parameter at fault, if one is
	Message string
}

// A redirect, as a page's data, sends the visitor on to a relative URL.
type redirect string

// Serve answers a request from one version. Describe turns an error into what
// the page says about it. If Serve itself fails, it has written nothing.
func (p Page) Serve(w http.ResponseWriter, r *http.Request, knowledge *kb.KnowledgeBase, access Access, describe func(error) Failure) error {
	v := newVisit(r, knowledge)
	v.Access = access
	if !slices.Contains(p.parts, v.part) {
		v.part = ""
	}
	data, err := p.build(v)
	if to, ok := data.(redirect); ok {
		w.Header().Set("Location", string(to)) // http.Redirect would make it absolute
		w.WriteHeader(http.StatusSeeOther)
		return nil
	}
	if err == nil {
		return render(r.Context(), w, http.StatusOK, p.template(), cmp.Or(v.part, "layout"), data)
	}
	v.Failure = describe(err)
	if data == nil {
		return render(context.Background(), w, v.Failure.Status, failed(), "layout", v)
	}
	return render(context.Background(), w, v.Failure.Status, p.template(), "layout", data)
}

// Refuse shows a failure that came before any page was reached. If it fails
// itself, it has written nothing.
func Refuse(w http.ResponseWriter, r *http.Request, f Failure) error {
	v := bareVisit(r)
	v.Failure = f
	return render(context.Background(), w, f.Status, failed(), "layout", v)
}

// A pageBuffer fails once its context ends, which stops a template that is listing a long text.
type pageBuffer struct {
	bytes.Buffer
	ctx context.Context
}

func (b *pageBuffer) Write(p []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	return b.Buffer.Write(p)
}

func render(ctx context.Context, w http.ResponseWriter, status int, t *template.Template, name string, data any) error {
	page := pageBuffer{ctx: ctx}
	if err := t.ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	if status == http.StatusOK {
		w.Header().Set("Cache-Control", "private, no-cache")
	}
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // it fails only if the visitor has left
	return nil
}
