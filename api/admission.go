package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/gin-gonic/gin"

	"github.com/imichi-dev/imichi/kb"
)

const versionHeader = "Imichi-Version"

// maxReservedBytes bounds the bodies and the answers that are in memory at once.
const maxReservedBytes = 512 << 20

// An admission is what a request carries in its context once the server has
// accepted it: its version, its body, and its share of the workers and the memory.
type admission struct {
	knowledge  *kb.KnowledgeBase
	request    *http.Request
	body       []byte
	connection context.Context // has no deadline, and ends when the client leaves

	capacity *capacity
	lane     *lane // while it has a worker
	reserved atomic.Int64
}

type admissionKey struct{}

func admissionOf(ctx context.Context) *admission { return ctx.Value(admissionKey{}).(*admission) }

// knowledge gives the one version that an admitted request is answered from.
func knowledge(ctx context.Context) *kb.KnowledgeBase { return admissionOf(ctx).knowledge }

// admit runs the rest of a request with one version, a worker and a deadline.
// The body is read first, so that a slow sender holds no worker.
func (s *server) admit(c *gin.Context) {
	admitted := &admission{knowledge: s.source.Current(), request: c.Request, connection: c.Request.Context(), capacity: s.capacity}
	defer admitted.end()
	if admitted.knowledge == nil {
		abort(c, unavailable("no version is loaded yet"))
		return
	}
	c.Header(versionHeader, string(admitted.knowledge.Version))
	if c.Request.Method == http.MethodPost {
		if err := admitted.readBody(c.Request); err != nil {
			abort(c, problemOf(err))
			return
		}
	}
	lane := s.capacity.laneFor(c)
	ctx, cancel := context.WithTimeout(context.WithValue(c.Request.Context(), admissionKey{}, admitted), lane.timeout)
	defer cancel()
	if err := lane.enter(ctx); err != nil {
		abort(c, problemOf(err))
		return
	}
	admitted.lane = lane
	c.Request = c.Request.WithContext(ctx)
	if admitted.body != nil {
		c.Request.Body = io.NopCloser(bytes.NewReader(admitted.body))
	}
	c.Next()
}

// reserve counts memory that the request keeps until it ends, and fails if the
// requests together keep too much.
func (a *admission) reserve(bytes int) error {
	a.reserved.Add(int64(bytes))
	if a.capacity.reservedBytes.Add(int64(bytes)) > maxReservedBytes {
		return overloaded()
	}
	return nil
}

// releaseWorker frees the worker, so that a slow reader of the answer keeps nobody waiting.
func (a *admission) releaseWorker() {
	if a.lane != nil {
		a.lane.leave()
		a.lane = nil
	}
}

func (a *admission) end() {
	a.releaseWorker()
	a.capacity.reservedBytes.Add(-a.reserved.Load())
}

// readBody reserves memory as the bytes arrive, so that a client cannot use it
// up just by declaring a long body.
func (a *admission) readBody(r *http.Request) (err error) {
	if r.ContentLength > MaxBodyBytes {
		return tooLarge("bytes", MaxBodyBytes)
	}
	a.body, err = io.ReadAll(bodyReader{r.Body, a})
	return err
}

// A bodyReader applies the limits on a body. Its errors are each a [*Problem].
type bodyReader struct {
	from     io.Reader
	admitted *admission
}

func (r bodyReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	switch overload := r.admitted.reserve(n); {
	case r.admitted.reserved.Load() > MaxBodyBytes:
		return n, tooLarge("bytes", MaxBodyBytes)
	case overload != nil:
		return n, overload
	case errors.Is(err, os.ErrDeadlineExceeded):
		return n, fieldProblem(http.StatusRequestTimeout, Fault{"body", "it took too long to arrive"})
	case err != nil && !errors.Is(err, io.EOF):
		return n, fieldProblem(http.StatusBadRequest, Fault{"body", "it was cut short"})
	}
	return n, err
}
