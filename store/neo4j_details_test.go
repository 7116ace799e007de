package store

import (
	"fmt"
	"testing"

	"github.com/imichi-dev/imichi/imichitest/neo4jtest"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/testkit"
)

func testThesaurusGraph(t *testing.T, server *neo4jtest.Server) {
	knowledge, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{"../testdata/boats.ttl"}})
	wantError(t, err, nil)
	s := neo4jSite(t, server).open(t, nil)
	publish(t, s, knowledge)
	wantActive(t, s, knowledge)
	for cypher, want := range map[string]string{
		"MATCH (c:Concept) WHERE 'RoRo' IN c.alt_en RETURN c.iri, c.reading_ja_hira, c.exact_match":                   "[[http://example.org/boats/ferry [わたしぶね] [http://example.com/transport/ferry]]]",
		"MATCH (old:Concept {deprecated: true}), (c:Concept) WHERE c.code IN old.replaced_by RETURN old.name, c.name": "[[packet boat ferry]]",
	} {
		testkit.Equal(t, cypher, fmt.Sprint(server.Query(t, cypher, nil)), want)
	}
}
