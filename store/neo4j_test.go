package store

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/imichitest/neo4jtest"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
)

// neo4jSite empties the server.
func neo4jSite(t testing.TB, server *neo4jtest.Server) site {
	server.Query(t, "MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 500 ROWS", nil)
	server.Query(t, "MATCH (n:Chunk) CALL (n) { DELETE n } IN TRANSACTIONS OF 4 ROWS", nil) // each may be a megabyte
	server.Query(t, "MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS OF 500 ROWS", nil)
	edit := func(cypher string) func(string) {
		return func(digest string) { server.Query(t, cypher, params{"key": keyOf(digest)}) }
	}
	return site{
		location: server.URI,
		options:  Options{Username: server.Username, Password: server.Password},
		census: func() string {
			return fmt.Sprint(
				server.Query(t, "MATCH (n) RETURN labels(n) AS labels, count(*) ORDER BY labels", nil),
				server.Query(t, "MATCH ()-[r]->() RETURN type(r) AS type, count(*) ORDER BY type", nil))
		},
		ontologyDamage: map[string]func(string){
			"part and graph edited": edit("MATCH (c:Chunk {part: $key}), (n:Concept {ontology: $key}) SET c.data = 'text', n.label_en = 'beach'"),
		},
		partDamage: map[string]func(string){
			"chunk deleted": edit("MATCH (c:Chunk {part: $key}) DELETE c"),
			"chunk edited":  edit("MATCH (c:Chunk {part: $key}) SET c.data = 'text'"),
			"chunk swapped": edit("MATCH (c:Chunk {part: $key}), (other:Chunk) WHERE other <> c SET c.data = other.data"),
			"size edited":   edit("MATCH (p:Part {key: $key}) SET p.size = 1000000000000"),
		},
		setCatalog: func(content string) {
			if content == "" {
				server.Query(t, "MATCH (root:Imichi) DETACH DELETE root", nil)
			}
			server.Query(t, "MATCH (root:Imichi) SET root.catalog = $content", params{"content": content})
		},
		age: func() { server.Query(t, "MATCH (root:Imichi) SET root.schema = root.schema + 1", nil) },
	}
}

func TestNeo4j(t *testing.T) {
	// With so little memory for a transaction, a batch of the usual size fails.
	server := neo4jtest.Start(t, neo4jtest.Options{Settings: map[string]string{"db.memory.transaction.max": "16m"}})
	conform(t, func(t *testing.T) site { return neo4jSite(t, server) })

	t.Run("GraphModel", func(t *testing.T) { testGraphModel(t, server) })
	t.Run("Wordnet", func(t *testing.T) { testWordnetGraph(t, server) })
	t.Run("Thesaurus", func(t *testing.T) { testThesaurusGraph(t, server) })
	t.Run("Format1Graph", func(t *testing.T) { testFormat1GraphGrows(t, server) })
	t.Run("Format1", func(t *testing.T) { testFormat1Database(t, server) })
	t.Run("EditedGraph", func(t *testing.T) { testEditedGraph(t, server) })
	t.Run("PatchedGraph", func(t *testing.T) { testPatchedGraph(t, server) })
	t.Run("PatchInManyTransactions", func(t *testing.T) { testPatchInManyTransactions(t, server) })
	t.Run("WeightsThatWereLeftStale", func(t *testing.T) { testWeightsThatWereLeftStale(t, server) })
	t.Run("NamedDatabase", func(t *testing.T) {
		site := site{location: server.URI, options: Options{Password: server.Password, Database: "nonesuch"}}
		err := site.open(t, nil).(*versioned).backend.(*database).reach(t.Context())
		testkit.Contains(t, fmt.Sprint(err), "nonesuch", "NEO4J_DATABASE")
	})
	t.Run("Hang", func(t *testing.T) { testHang(t, server) })
	t.Run("Routing", func(t *testing.T) {
		site := neo4jSite(t, server)
		site.location = strings.Replace(server.URI, "bolt:", "neo4j:", 1)
		site.options.Database = "neo4j"
		testRollback(t, site)
	})
	t.Run("BatchesShrinkToFit", func(t *testing.T) {
		s, knowledge := neo4jSite(t, server).open(t, nil), kb.New(denseOntology(300, batchSize, 1), nil, nil)
		publish(t, s, knowledge)
		wantActive(t, s, knowledge)
	})
	t.Run("LostLock", func(t *testing.T) { testLostLock(t, server) })
	t.Run("ReplacedDatabase", func(t *testing.T) { testReplacedDatabase(t, server) })
	t.Run("Outage", func(t *testing.T) { testOutage(t, server) })
	t.Run("WrongPassword", func(t *testing.T) { testWrongPassword(t, server) }) // last: it locks the user out
}

func testGraphModel(t *testing.T, server *neo4jtest.Server) {
	o := ontologyOf(t, 5)
	shore, bank := noun("n1", "shore", "the edge of water", "00"), noun("n1", "bank", "the edge of water", "00")
	shore.Variants = []string{"shoreline"}
	knowledge := kb.New(o, []*kb.Volume{train(t, o, "banks", shore, bank, noun("n2", "bank", "a firm", "7"))}, nil)
	publish(t, neo4jSite(t, server).open(t, nil), knowledge)

	from, _ := o.Lookup("7")
	to, _ := o.Lookup("00")
	e, _ := o.Edge(from, "has-member", to)
	wantRows(t, server, map[string]any{
		`MATCH (:Concept {code: '7'})-[r:HAS_MEMBER]->(c) RETURN c.name, r.count, r.mi, r.penalty`:        [][]any{{"shore", e.Count, e.MI, e.Penalty}},
		`MATCH (:Concept)-[r]->(:Concept) WHERE r.count > 0 RETURN r.evidence, r.pooled ORDER BY type(r)`: "[[[en:a`b=2 ja:岸の人=1] <nil>] [<nil> <nil>] [<nil> true]]",
		`MATCH (:Concept {code: '000'})-[:IS_A]->(c) RETURN c.code, c.label_ko ORDER BY c.code`:           "[[00 <nil>] [7 사회]]",
		`MATCH (:Imichi)-[:ACTIVE]->(v)-[:USES]->(l:Lexicon) RETURN v.name, l.name`:                       [][]any{{knowledge.Version, "banks"}},
		`MATCH (w:Word)-[:HAS_SENSE]->(s:Sense)-[:MEANS]->(c:Concept)
		 RETURN w.lemma, s.id, s.pos, c.code ORDER BY w.lemma, s.id`: "[[bank n1 noun 00] [bank n2 noun 7] [shore n1 noun 00] [shoreline n1 noun 00]]",
	})
}

func wantRows(t *testing.T, server *neo4jtest.Server, byQuery map[string]any) {
	t.Helper()
	for cypher, want := range byQuery {
		if got := server.Query(t, cypher, nil); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s\ngave %v, want %v", cypher, got, want)
		}
	}
}

// A writer whose lock is gone, as after a broken connection, yields to the next.
func testLostLock(t *testing.T, server *neo4jtest.Server) {
	site, first, second := neo4jSite(t, server), edition(t, 1, "a society"), edition(t, 2, "a stick")
	other := site.open(t, nil)
	s := site.open(t, func(stage string) {
		if stage == "storing the relations" {
			server.Query(t, `SHOW TRANSACTIONS YIELD transactionId AS id, activeLockCount AS locks, currentQuery AS query
				WHERE locks > 0 AND NOT query STARTS WITH 'SHOW' TERMINATE TRANSACTIONS id YIELD message RETURN message`, nil)
			publish(t, other, second)
		}
	})
	wantError(t, s.Publish(t.Context(), first, ""), ErrConflict)
	wantActive(t, other, second)
	if left := server.Query(t, "MATCH (c:Concept) RETURN count(c)", nil)[0][0]; left != int64(second.Ontology.Len()) {
		t.Errorf("%d concepts are stored", left)
	}
}

// A bookmark from another database must not shut a reader out for good.
func testReplacedDatabase(t *testing.T, server *neo4jtest.Server) {
	s, knowledge := neo4jSite(t, server).open(t, nil), edition(t, 1, "a society")
	publish(t, s, knowledge)
	bookmarks := *s.(*versioned).backend.(*database).bookmarks.Load()
	if err := bookmarks.UpdateBookmarks(t.Context(), nil, []string{"FB:foreign"}); err != nil {
		t.Fatal(err)
	}
	wantError(t, readAll(t, s), ErrUnavailable)
	wantActive(t, s, knowledge)
}

func testOutage(t *testing.T, server *neo4jtest.Server) {
	site, first, second := neo4jSite(t, server), edition(t, 1, "a society"), edition(t, 2, "a stick")
	s, running := site.open(t, nil), follow(t, site.open(t, nil))
	publish(t, s, first)
	awaitVersion(t, running, first)

	server.Stop(t)
	early := follow(t, site.open(t, nil)) // starts before Neo4j does
	eventually(t, "both report the outage", func() bool { return running.Err() != nil && early.Err() != nil })
	wantError(t, running.Err(), ErrUnavailable)
	wantError(t, early.Err(), ErrUnavailable)
	if early.Ready() || !running.Ready() || running.Current().Load() != nil {
		t.Errorf("ready without a version: %t; with one: %t", early.Ready(), running.Ready())
	}

	server.Resume(t)
	awaitVersion(t, early, first)
	publish(t, s, second)
	awaitVersion(t, early, second)
	awaitVersion(t, running, second)
}

func testWrongPassword(t *testing.T, server *neo4jtest.Server) {
	for _, scheme := range []string{"bolt:", "neo4j:"} {
		for _, password := range []string{"not-the-s3cret", "", "not-the-s3cret"} {
			site := site{location: strings.Replace(server.URI, "bolt:", scheme, 1), options: Options{Password: password}}
			err := readAll(t, site.open(t, nil))
			wantError(t, err, ErrCredentials)
			if !strings.Contains(err.Error(), "NEO4J_PASSWORD") || strings.Contains(err.Error(), "s3cret") {
				t.Errorf("the message is %q", err)
			}
		}
	}
}

func TestOpenRefusesBadURIsWithoutRepeatingThem(t *testing.T) {
	for _, uri := range []string{
		"bolt://neo4j:s3cret@localhost", "neo4j+s://neo4j:s3cret/#?%@localhost", "bolt://neo4j:s3cret",
		"http://localhost:7474/s3cret", "bolt://", "bolt://localhost/s3cret", "bolt://localhost?password=s3cret",
		"neo4j://localhost?password=s3cret&password=s3cret", "bolt:/neo4j:s3cret@localhost", "",
	} {
		if _, err := Open(t.Context(), uri, Options{}); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q gave %v", uri, err)
		}
	}
}
