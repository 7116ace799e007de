// Package api serves a knowledge base over HTTP: the JSON routes with their
// OpenAPI description, the browser pages, health and metrics.
//
// [New] gives the handler. [Listen] and [Serve] run it with timeouts and a
// graceful shutdown. Every request is answered from one version, and neither
// errors nor logs repeat what a user sent.
package api

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gin-gonic/gin"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
)

// A Source gives the version to answer from. A store.Follower is one, and the only
// kind that edits can be published through.
type Source interface {
	// Current is nil while there is no version.
	Current() *kb.KnowledgeBase
	// Err tells why the version may be out of date, or is nil.
	Err() error
}

// Fixed gives a source that always answers from knowledge.
func Fixed(knowledge *kb.KnowledgeBase) Source { return fixed{knowledge} }

type fixed struct{ knowledge *kb.KnowledgeBase }

func (f fixed) Current() *kb.KnowledgeBase { return f.knowledge }
func (fixed) Err() error                   { return nil }

// New gives the handler of every route. It takes config as it is: see [Config.Validate].
func New(source Source, config Config) http.Handler { return newServer(source, config) }

type server struct {
	Config
	source      Source
	handler     http.Handler
	keys        keyring // that may read, the editors' among them
	editors     editorRing
	crossOrigin http.CrossOriginProtection
	clients     *rateLimiter // nil without a rate limit
	capacity    *capacity
	metrics     *metrics
	draining    atomic.Bool
}

// quietGin stops gin from listing its routes on standard output.
var quietGin = sync.OnceFunc(func() { gin.SetMode(gin.ReleaseMode) })

func newServer(source Source, config Config) *server {
	quietGin()
	config = config.withDefaults()
	s := &server{
		Config: config, source: source, keys: newKeyring(slices.Concat(config.Keys, keysOf(config.Editors))), editors: newEditorRing(config.Editors),
		clients: newRateLimiter(config), capacity: newCapacity(config),
	}
	s.metrics = newMetrics(s)
	compress := must.Get(gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed)))
	s.handler = compress(s.routes())
	return s
}

func (s *server) routes() *gin.Engine {
	engine := gin.New()
	engine.HandleMethodNotAllowed, engine.RedirectTrailingSlash = true, false
	// A code may hold an encoded slash. Gin's own unescaping would turn "C++" into "C  ".
	engine.UseEscapedPath, engine.UnescapePathValues = true, false
	engine.RemoteIPHeaders = []string{"X-Forwarded-For"}
	if err := engine.SetTrustedProxies(s.TrustedProxies); err != nil {
		engine.ForwardedByClientIP = false
	}
	engine.Use(s.observe, s.protect, unescapeParams)
	engine.NoRoute(func(c *gin.Context) {
		abort(c, problem(http.StatusNotFound, "there is no such route: see /docs, and write a slash in a code as %%2F"))
	})
	engine.NoMethod(func(c *gin.Context) {
		abort(c, problem(http.StatusMethodNotAllowed, "this route takes %s", c.Writer.Header().Get("Allow")))
	})

	// A handler in this group runs with a deadline, and [knowledge] gives its version.
	admitted := engine.Group("", s.authorise, s.guardWrites, s.admit)

	spec := newSpec(engine, admitted, len(s.keys) > 0)
	addDisambiguation(spec, s.metrics)
	addSubjects(spec)
	addLookups(spec)
	s.addEdits(spec)
	s.addHealth(engine, spec)
	addDocs(engine, spec)
	s.addPages(engine, admitted)
	return engine
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead { // answered as GET, whose body net/http drops
		r = r.WithContext(r.Context())
		r.Method = http.MethodGet
	}
	s.handler.ServeHTTP(w, r)
}
