package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/imichitest/neo4jtest"
)

func TestAFolderHasNoGraph(t *testing.T) {
	riverStore(t)
	imichi(t, "", "edits", "--from-graph").ends(exitFailed, "only a store in Neo4j has a graph")
}

func TestChangesInCypherBecomeEdits(t *testing.T) {
	db := neo4jtest.Start(t, neo4jtest.Options{})
	t.Setenv("IMICHI_STORE", db.URI)
	t.Setenv("NEO4J_USERNAME", db.Username)
	t.Setenv("NEO4J_PASSWORD", db.Password)
	unchanged := func() {
		t.Helper()
		assert.NotContains(t, imichi(t, "", "edits", "--from-graph").ends(0, "no changes").err, "left out")
	}
	// change runs Cypher, and publishes what that did, which must be these edits.
	change := func(cypher []string, edits ...string) {
		t.Helper()
		for _, statement := range cypher {
			db.Query(t, statement, nil)
		}
		imichi(t, "", "edits", "--from-graph").ends(0, "Nothing was published")
		exported := strings.TrimSpace(imichi(t, "", "edits", "--from-graph", "--export").ends(0).out)
		require.JSONEq(t, "["+strings.Join(edits, ",")+"]", "["+strings.ReplaceAll(exported, "\n", ",")+"]")
		imichi(t, "", "edits", "--from-graph", "--message", "From Cypher").ends(0, "Published set")
		unchanged()
	}
	imichi(t, "", "import", "../../testdata/river").ends(0)
	unchanged()

	change([]string{
		`MATCH (c:Concept {code: '00'}) SET c.label_en = "beach'}) DETACH DELETE c //", c.alt_en = ['shore'], c.definition_en = 'Land by water.' REMOVE c.label_ko`,
		`MATCH (c:Concept {code: '01'}) SET c.name = 'waters'`,
		`MATCH (p:Concept {code: '7'}) CREATE (:Concept {ontology: p.ontology, code: 'A', label_en: 'option'})-[:IS_A]->(:Concept {code: 'B', name: 'trade'})-[:IS_A]->(p)`,
		`CREATE (:Concept {code: 'B', name: 'trade'})`,
		`MATCH (c:Concept {code: '30'})-[r:IS_A]->(p) DELETE r CREATE (p)-[:IS_A]->(c)`,
		`MATCH ()-[r:LOCATION]->() SET r.count = 60`,
		`MATCH ()-[r:CONTAINS]->() DELETE r`,
		`MATCH (s:Concept {code: '31'}), (t:Concept {code: 'A'}) CREATE (s)-[:THEME {count: 2.5}]->(t), (s)-[:INSTRUMENT]->(t)`,
		`MATCH (s:Sense {id: 'bank.1'})-[m:MEANS]->(), (c:Concept {code: 'A'}) SET s.gloss = 'a slope' CREATE (s)-[:MEANS {order: 0}]->(c)`,
		`MATCH (w:Word {lemma: 'bank'}), (c:Concept {code: 'B'})-->() CREATE (w)-[:HAS_SENSE]->(:Sense {gloss: 'to trade', pos: 'verb'})-[:MEANS]->(c),
		 (:Word {lexicon: w.lexicon, lemma: 'swaption'})-[:HAS_SENSE]->(:Sense {lexicon: w.lexicon, id: 'swaption.1', gloss: 'an option', pos: 'noun'})`,
	},
		`{"op": "unlabel", "concept": "00", "lang": "ko", "text": "물가"}`,
		`{"op": "label", "concept": "00", "lang": "en", "text": "beach'}) DETACH DELETE c //"}`,
		`{"op": "label", "concept": "00", "lang": "en", "kind": "alternative", "text": "shore"}`,
		`{"op": "define", "concept": "00", "lang": "en", "text": "Land by water."}`,
		`{"op": "label", "concept": "01", "lang": "en", "text": "waters"}`,
		`{"op": "move", "concept": "30", "parents": []}`,
		`{"op": "move", "concept": "3", "parents": ["30"]}`,
		`{"op": "add-concept", "concept": "B", "parents": ["7"], "labels": {"en": "trade"}}`,
		`{"op": "add-concept", "concept": "A", "parents": ["B"], "labels": {"en": "option"}}`,
		`{"op": "unrelate", "source": "00", "relation": "contains", "target": "01"}`,
		`{"op": "relate", "source": "30", "relation": "location", "target": "00", "count": 60}`,
		`{"op": "relate", "source": "31", "relation": "instrument", "target": "A", "count": 1}`,
		`{"op": "relate", "source": "31", "relation": "theme", "target": "A", "count": 2.5}`,
		`{"op": "add-sense", "lexicon": "en", "sense": "added-e5493f5b", "lemma": "bank", "pos": "verb", "gloss": "to trade", "concepts": ["B"]}`,
		`{"op": "gloss", "lexicon": "en", "sense": "bank.1", "gloss": "a slope"}`,
		`{"op": "file", "lexicon": "en", "sense": "bank.1", "concepts": ["A", "70"]}`,
		`{"op": "add-sense", "lexicon": "en", "sense": "swaption.1", "lemma": "swaption", "pos": "noun", "gloss": "an option"}`,
	)
	assert.Equal(t, "an option", word(t, tag(t, "They sold swaptions."), "swaption").Sense.Gloss)

	change([]string{
		`MATCH (c:Concept {code: '71'}) DETACH DELETE c`,
		`MATCH (c:Concept {code: '01'}) SET c.deprecated = true, c.replaced_by = ['00']`,
	},
		`{"op": "unrelate", "source": "31", "relation": "theme", "target": "71"}`,
		`{"op": "deprecate", "concept": "01", "replacement": "00"}`,
		`{"op": "deprecate", "concept": "71"}`,
		`{"op": "file", "lexicon": "en", "sense": "money.1", "concepts": []}`,
	)

	// What imichi itself draws is no change.
	imichi(t, `{"op": "merge", "concept": "70", "into": "00"}`, "edit", "-", "--message", "Merge").ends(0)
	unchanged()
	imichi(t, "", "edits", "--revert", "3").ends(0)
	unchanged()

	db.Query(t, `MATCH (a:Concept {code: '0'}), (b:Concept {code: '00'}) SET a.colour = 'green' CREATE (a)-[:LIKES]->(b), (a)-[:IS_A]->(b), (a)-[:THEME {count: 'many'}]->(b)`, nil)
	db.Query(t, `MATCH (s:Sense {id: 'swaption.1'}) DETACH DELETE s`, nil)
	imichi(t, "", "edits", "--from-graph").ends(0, "no changes", "its property colour", "LIKES 00: the ontology has no such type", "cycle", "count: it must be a number", "no edit removes a sense")

	db.Query(t, `MATCH (c:Concept) WHERE c.ontology IS NULL DETACH DELETE c`, nil) // which would be new to another ontology

	// Words that share a sense's id, a variant spelling, and a concept's details are no changes.
	synsets := filepath.Join(t.TempDir(), "senses.tsv")
	write(t, synsets, "id\tlemma\tvariants\tpos\tgloss\tconcepts\ns1\tshore\t\tnoun\tan edge\t00\ns1\tcoast\tcoste\tverb\tto skirt\t01|00\n")
	for _, sources := range [][]string{{"../../testdata/boats.ttl"}, {"../../testdata/river/concepts.tsv", synsets}} {
		imichi(t, "", append([]string{"import", "--replace"}, sources...)...).ends(0)
		unchanged()
	}

	db.Query(t, `MATCH (c:Coding) SET c.complete = false`, nil)
	imichi(t, "", "edits", "--from-graph").ends(exitFailed, "not wholly drawn")
}
