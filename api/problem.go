package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"github.com/imichi-dev/imichi/api/internal/pages"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

const (
	problemType = "application/problem+json"
	maxFaults   = 20 // so that a body full of faults gets a short answer

	// statusClientLeft is what logs and metrics show when the client left first, as in nginx.
	statusClientLeft = 499
)

// A Problem is an RFC 9457 problem document. It never repeats a value that was sent.
type Problem struct {
	Type    string      `json:"type" example:"about:blank"`
	Title   string      `json:"title" example:"Unprocessable Entity"`
	Status  int         `json:"status" example:"422"`
	Detail  string      `json:"detail" example:"targets[0].end: it must be greater than start"`
	Errors  []Fault     `json:"errors,omitempty" doc:"The first 20 fields at fault."`
	Version wsd.Version `json:"version,omitempty" doc:"The version that was asked, if it came to that."`

	Conflicts []edit.Conflict `json:"conflicts,omitempty" doc:"With status 409, what others have changed meanwhile."`

	retryAfter int   // in seconds
	cause      error // for the log
}

// A Fault says what is wrong with one field of the body, or one parameter.
type Fault struct {
	Field   string `json:"field" example:"targets[0].end"`
	Message string `json:"message" example:"it must be greater than start"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus gives huma the HTTP status.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType gives huma the media type.
func (*Problem) ContentType(string) string { return problemType }

func problem(status int, format string, args ...any) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// fieldProblem gives a problem whose detail is the first of the faults.
func fieldProblem(status int, faults ...Fault) *Problem {
	p := problem(status, "%s: %s", faults[0].Field, faults[0].Message)
	p.Errors = faults
	return p
}

func invalid(field, format string, args ...any) *Problem {
	return fieldProblem(http.StatusUnprocessableEntity, Fault{field, fmt.Sprintf(format, args...)})
}

func unavailable(detail string) *Problem {
	p := problem(http.StatusServiceUnavailable, "%s", detail)
	p.retryAfter = 1
	return p
}

// problemOf is the one place where errors become statuses.
func problemOf(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if e, ok := errors.AsType[*wsd.RequestError](err); ok {
		return invalid(e.Field, "%s", e.Message)
	}
	if e, ok := errors.AsType[*edit.Error](err); ok {
		return invalid(fmt.Sprintf("edits[%d].%s", e.Index, e.Field), "%s", e.Message)
	}
	if e, ok := errors.AsType[*editing.ConflictError](err); ok {
		p := problem(http.StatusConflict, "%v", e)
		p.Conflicts = e.Conflicts
		return p
	}
	if e, ok := errors.AsType[*graph.QueryError](err); ok {
		return invalid(e.Parameter, "it %s", e.Reason)
	}
	if e, ok := errors.AsType[*browse.Error](err); ok {
		if e.NotFound {
			return fieldProblem(http.StatusNotFound, Fault{e.Field, e.Message})
		}
		return invalid(e.Field, "%s", e.Message)
	}
	switch {
	case errors.Is(err, graph.ErrBudget):
		return invalid("max_hops", "%v", graph.ErrBudget)
	case errors.Is(err, store.ErrUnavailable):
		p := unavailable("the store is out of reach; the server's log says why")
		p.cause = err
		return p
	case errors.Is(err, context.DeadlineExceeded):
		return unavailable("the deadline passed; try again, or ask for less")
	case errors.Is(err, context.Canceled):
		return problem(statusClientLeft, "the client left")
	}
	p := problem(http.StatusInternalServerError, "the server failed; its log says why")
	p.cause = err
	return p
}

// schemaProblem reports what huma's validation found, without the values.
func schemaProblem[E error](found []E) *Problem {
	var faults []Fault
	for _, err := range found[:min(len(found), maxFaults)] {
		if e, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			faults = append(faults, Fault{fieldName(e.Location), e.Message})
		}
	}
	if len(faults) == 0 {
		return problemOf(errors.New("huma refused a request and named no field"))
	}
	return fieldProblem(http.StatusUnprocessableEntity, faults...)
}

// fieldName gives a location as a [Fault] shows it. The name of an unknown
// field is the sender's own, so it is shown only if it looks like a name.
func fieldName(location string) string {
	const longest, letters = 40, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.[]"
	if place, name, ok := strings.Cut(location, "."); ok && (place == "body" || place == "query" || place == "path") {
		location = name
	}
	if location == "" || len(location) > longest || strings.Trim(location, letters) != "" {
		return "(name withheld)"
	}
	return location
}

// prepareProblem sets the headers that go with a problem, and keeps it for the log.
func prepareProblem(c *gin.Context, p *Problem) {
	header := c.Writer.Header()
	p.Version = wsd.Version(header.Get(versionHeader))
	header.Del("Etag")
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Type", problemType)
	if p.retryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(p.retryAfter))
	}
	_ = c.Error(p)
}

// abort answers with a problem, and runs no further handler.
func abort(c *gin.Context, p *Problem) {
	prepareProblem(c, p)
	c.Abort()
	if wantsPage(c.Request) && pages.Refuse(c.Writer, c.Request, failureOf(p)) == nil {
		return
	}
	c.Status(p.Status)
	_ = encode(c.Writer, p) // it fails only if the client has left
}
