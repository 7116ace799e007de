package store

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/imichitest/neo4jtest"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
)

// activeGraph writes out the active version's graph, with or without the relations' weights.
func activeGraph(t *testing.T, server *neo4jtest.Server, weights bool) (rows []string) {
	const (
		concepts = `MATCH (:Imichi)-[:ACTIVE]->(v)-[:USES]->(o:Ontology) MATCH (n:Concept {ontology: o.key}) `
		senses   = `MATCH (:Imichi)-[:ACTIVE]->(v)-[:USES]->(l:Lexicon), (v)-[:USES]->(o:Ontology) MATCH (n:Sense {lexicon: l.key}) `
	)
	for _, cypher := range []string{
		concepts + `RETURN n {.*, ontology: null} ORDER BY n.code`,
		concepts + `MATCH (n)-[r]->(t) RETURN n.code, type(r), t.code, r.count, r.evidence, r.pooled, CASE WHEN $weights THEN [r.mi, r.penalty] END
			ORDER BY n.code, type(r), t.code`,
		senses + `RETURN l.name, n.id, n.gloss, n.pos, COLLECT { MATCH (n)-[m:MEANS]->(c {ontology: o.key}) RETURN c.code ORDER BY m.order } ORDER BY l.name, n.id`,
		`MATCH (:Imichi)-[:ACTIVE]->()-[:USES]->(l:Lexicon) MATCH (w:Word {lexicon: l.key})
			RETURN l.name, w.lemma, COLLECT { MATCH (w)-[h:HAS_SENSE]->(s) RETURN [h.order, s.id] ORDER BY h.order } ORDER BY l.name, w.lemma`,
	} {
		for _, row := range server.Query(t, cypher, params{"weights": weights}) {
			rows = append(rows, fmt.Sprint(row))
		}
	}
	return rows
}

// imported gives a version that has no edits, and whose sources have what those of knowledge make.
func imported(t *testing.T, knowledge *kb.KnowledgeBase) *kb.KnowledgeBase {
	var volumes []*kb.Volume
	for _, v := range knowledge.Volumes {
		volumes = append(volumes, train(t, knowledge.Ontology, v.Name, must.Get(knowledge.Lexicon(v.Name)).Senses...))
	}
	return kb.New(knowledge.Ontology, volumes, knowledge.Defaults)
}

func testPatchedGraph(t *testing.T, server *neo4jtest.Server) {
	const odd = "a`]->() DETACH DELETE n // $key '} \\\" \\\\u0060"
	versions := []*kb.KnowledgeBase{edition(t, 1, "a society")}
	for _, set := range []string{
		renameShore + "\n" + addPier + "\n" + glossBank + `
		{"op": "add-concept", "concept": "ODD", "parents": ["7"], "labels": {"en": "ODD", "ja-latn": "ODD"}}
		{"op": "add-sense", "lexicon": "banks", "sense": "ODD", "lemma": "bank", "pos": "verb", "gloss": "ODD", "concepts": ["ODD", "0"]}
		{"op": "relate", "source": "ODD", "relation": "theme", "target": "00", "count": 4}
		{"op": "relate", "source": "7", "relation": "has-member", "target": "00", "count": 9}`,
		`{"op": "merge", "concept": "00", "into": "ODD"}
		{"op": "unrelate", "source": "000", "relation": "theme", "target": "000"}
		{"op": "file", "lexicon": "clubs", "sense": "club.1", "concepts": ["ODD", "000"]}`,
		`{"op": "merge", "concept": "ODD", "into": "7"}
		{"op": "move", "concept": "000", "parents": []}
		{"op": "gloss", "lexicon": "banks", "sense": "pier.1", "gloss": "a landing"}
		{"op": "unlabel", "concept": "0", "lang": "ja", "text": "自然"}`,
	} {
		versions = append(versions, edited(t, versions[len(versions)-1], strings.Split(strings.ReplaceAll(set, "ODD", odd), "\n")...))
	}
	for _, id := range []int{2, 1, 5, 4, 6, 3} { // the last leaves the second set, which cannot apply without the first
		versions = append(versions, reverted(versions[len(versions)-1], id))
	}
	s := neo4jSite(t, server).open(t, nil)
	var want, wantWeighed [][]string
	for _, knowledge := range versions {
		publish(t, s, imported(t, knowledge))
		want, wantWeighed = append(want, activeGraph(t, server, false)), append(wantWeighed, activeGraph(t, server, true))
	}

	s = neo4jSite(t, server).open(t, nil)
	for i, knowledge := range versions {
		publish(t, s, knowledge)
		assert.Equal(t, want[i], activeGraph(t, server, false), "after set %d", i)
	}
	assert.NoError(t, s.Close())
	assert.Equal(t, wantWeighed[len(versions)-1], activeGraph(t, server, true), "after sets that came in quick succession")
	site := neo4jSite(t, server)
	for i, knowledge := range versions {
		s = site.open(t, nil)
		publish(t, s, knowledge)
		assert.NoError(t, s.Close())
		assert.Equal(t, wantWeighed[i], activeGraph(t, server, true), "once set %d has settled", i)
	}
	s = site.open(t, nil)
	wantRows(t, server, map[string]any{`MATCH (o:Ontology) RETURN o.stale_weights`: "[[<nil>]]"})
	wantRows(t, server, map[string]any{`MATCH (o:Ontology), (l:Lexicon) RETURN count(DISTINCT o), count(DISTINCT l)`: "[[1 2]]"})
	for _, i := range []int{3, 0, 2} {
		must.Get(s.Activate(t.Context(), versions[i].Version))
		assert.Equal(t, wantWeighed[i], activeGraph(t, server, true), "after a rollback to set %d", i)
	}
	assert.NoError(t, s.Repair(t.Context()))
	assert.Equal(t, wantWeighed[2], activeGraph(t, server, true), "after a repair")
}

func testPatchInManyTransactions(t *testing.T, server *neo4jtest.Server) {
	first := kb.New(denseOntology(100, 2*patchSize, 1), nil, nil)
	var lines []string
	for _, r := range first.Ontology.Relations() {
		lines = append(lines, fmt.Sprintf(`{"op": "relate", "source": %q, "relation": %q, "target": %q, "count": 2}`, r.Source, r.Type, r.Target))
	}
	site := neo4jSite(t, server)
	s := site.open(t, nil)
	publish(t, s, first)
	want := activeGraph(t, server, false)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	doomed := site.open(t, func(stage string) {
		if strings.HasPrefix(stage, "activating") {
			interrupt()
		}
	})
	wantError(t, doomed.Publish(ctx, edited(t, first, lines...), first.Version), context.Canceled)
	wantActive(t, s, first)
	assert.NotEqual(t, want, activeGraph(t, server, false), "nothing went ahead")

	publish(t, s, reverted(edited(t, first, lines[0]), 1))
	assert.Equal(t, want, activeGraph(t, server, false))
}

func testWeightsThatWereLeftStale(t *testing.T, server *neo4jtest.Server) {
	site, first := neo4jSite(t, server), edition(t, 1, "a society")
	recounted := edited(t, first, `{"op": "relate", "source": "7", "relation": "has-member", "target": "00", "count": 9}`)
	renamed := edited(t, recounted, renameShore)
	publish(t, site.open(t, nil), imported(t, renamed))
	want := activeGraph(t, server, true)

	site = neo4jSite(t, server)
	s := site.open(t, nil)
	publish(t, s, first)
	s.(*versioned).end() // as if it died right after each commit
	publish(t, s, recounted)
	assert.NoError(t, s.Close())
	wantRows(t, server, map[string]any{`MATCH (o:Ontology) WHERE o.stale_weights RETURN count(o)`: "[[1]]"})

	s = site.open(t, nil)
	publish(t, s, renamed)
	assert.NoError(t, s.Close())
	assert.Equal(t, want, activeGraph(t, server, true))
}
