package pages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/imichi-dev/imichi/api/internal/pages"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
)

// Package api mounts the pages behind its keys and limits. This is all that it takes without them.
func Example() {
	ontology, _ := graph.New([]graph.Concept{{Code: "0", Labels: map[string]string{"en": "nature", "ja": "自然"}}}, nil, nil)
	knowledge := kb.New(ontology, nil, nil)
	describe := func(err error) pages.Failure {
		return pages.Failure{Status: http.StatusBadRequest, Message: err.Error()}
	}

	mux := http.NewServeMux()
	mux.Handle("/assets/", http.FileServerFS(pages.Assets))
	for _, page := range pages.All() {
		mux.HandleFunc(page.Route, func(w http.ResponseWriter, r *http.Request) {
			if err := page.Serve(w, r, knowledge, pages.Access{}, describe); err != nil {
				http.Error(w, "the page failed", http.StatusInternalServerError)
			}
		})
	}

	w := httptest.NewRecorder()
	mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/concept?code=0&lang=ja", nil))
	fmt.Println(w.Code, w.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}
