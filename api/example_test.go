package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/kb"
)

func ExampleNew() {
	ontology, err := graph.New(
		[]graph.Concept{{Code: "drink"}, {Code: "water"}}, nil,
		[]graph.Relation{{Source: "drink", Type: "theme", Target: "water", Count: 3}},
	)
	if err != nil {
		panic(err)
	}
	server := httptest.NewServer(api.New(api.Fixed(kb.New(ontology, nil, nil)), api.Config{}))
	defer server.Close()

	response, err := http.Get(server.URL + "/v1/paths?from=drink&to=water")
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	var answer browse.PathList
	fmt.Println(json.NewDecoder(response.Body).Decode(&answer), answer.Paths)
	// Output: <nil> [{{1 [{drink water theme forward 3 1 1 false}]} 1 drink water}]
}
