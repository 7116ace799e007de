package api

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/imichi-dev/imichi/api/internal/pages"
)

// lookupsPerWorker is how many more lookups run at once than texts or path
// searches. A lookup takes microseconds, so its limit only has to stop a flood.
const lookupsPerWorker = 16

// capacity bounds the work under way. Each kind has a lane of its own, so that
// long texts cannot hold up searches, nor searches lookups.
type capacity struct {
	texts, paths, lookups, edits, previews *lane
	reservedBytes                          atomic.Int64
}

func newCapacity(c Config) *capacity {
	newLane := func(name string, workers int, timeout time.Duration) *lane {
		return &lane{name: name, workers: make(chan struct{}, workers), queue: int64(c.Queue), timeout: timeout}
	}
	return &capacity{
		texts:    newLane("texts", c.Workers, c.Timeout),
		paths:    newLane("paths", c.Workers, c.SearchTimeout),
		lookups:  newLane("lookups", c.Workers*lookupsPerWorker, c.SearchTimeout),
		edits:    newLane("edits", 1, c.Timeout),    // each set goes on top of the last
		previews: newLane("previews", 1, c.Timeout), // each may make a copy of the ontology
	}
}

func (y *capacity) laneFor(c *gin.Context) *lane {
	switch {
	case writes(c):
		return y.edits
	case c.FullPath() == previewRoute, pages.Previews(c.FullPath()):
		return y.previews
	case c.Request.Method == http.MethodPost, pages.TakesText(c.FullPath()):
		return y.texts
	case c.FullPath() == pathsRoute, c.FullPath() == pages.PathsRoute:
		return y.paths
	}
	return y.lookups
}

// A lane is a pool of workers with a bounded queue, for one kind of request.
type lane struct {
	name    string
	workers chan struct{}
	waiting atomic.Int64
	queue   int64
	timeout time.Duration
}

// enter takes a worker. It gives up if the queue is full, or after half of the
// timeout, so that the work has the other half.
func (l *lane) enter(ctx context.Context) error {
	select {
	case l.workers <- struct{}{}:
		return nil
	default:
	}
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > l.queue {
		return overloaded()
	}
	select {
	case l.workers <- struct{}{}:
		return nil
	case <-time.After(l.timeout / 2):
		return overloaded()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *lane) leave() { <-l.workers }

func overloaded() *Problem { return unavailable("the server is overloaded") }
