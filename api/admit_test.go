package api

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
)

func TestPreviewsTakeTurns(t *testing.T) {
	y, engine, workers := newCapacity(Config{Workers: 8}), gin.New(), 0
	for route, want := range map[string]int{"/v1/edits/preview": 1, "/draft": 1, "/revert": 1, "/v1/disambiguate": 8} {
		engine.POST(route, func(c *gin.Context) { workers = cap(y.laneFor(c).workers) })
		engine.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodPost, route, nil))
		assert.Equal(t, want, workers, route)
	}
}
