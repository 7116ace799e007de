package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// load sets publishing an ontology to Neo4j beside LOAD CSV of the same rows.
func (b *bench) load() {
	const work = "Loading an ontology into Neo4j"
	if !b.hasNeo4j(work) {
		return
	}
	db := b.startNeo4j()
	defer db.close()
	race := func(o *graph.Ontology) (ours, theirs quantity) {
		loadCSV := db.prepareLoad("csv-"+o.Digest()[:12], csvFiles(o))
		return timed(func() { b.publish(db.uri, o) }), timed(loadCSV)
	}
	// These make the indexes, and warm the JVM to many relations and to many concepts. Whoever went first would pay for that.
	race(b.kang(1, 2))
	race(b.wordNet(0.5))
	// A store writes an ontology once, so each round needs one of its own.
	compare := func(name string, rounds ...*graph.Ontology) {
		var ours, theirs []quantity
		for _, o := range rounds {
			published, loaded := race(o)
			ours, theirs = append(ours, published), append(theirs, loaded)
		}
		b.compare(work, describe(name, rounds[0]), median(ours), "`LOAD CSV`", median(theirs), 1)
	}
	compare("Kang's size", b.kang(1, 1), b.kang(1, 4), b.kang(1, 5))
	compare("WordNet", b.wordNet(1))
}

// csvFiles gives what imichi stores of an ontology that has English labels: the
// concepts, and then a file for each type of relation.
func csvFiles(o *graph.Ontology) []*csvFile {
	concepts := &csvFile{cypher: "CREATE (:Concept {ontology: $key, code: row[0], name: row[1], label_en: row[1]})"}
	relations := map[graph.RelationType]*csvFile{}
	file := func(t graph.RelationType, properties string) *csvFile {
		if relations[t] == nil {
			relations[t] = &csvFile{cypher: fmt.Sprintf("%sCREATE (s)-[:`%s` %s]->(t)", matchEnds("row[0]", "row[1]"), t, properties)}
		}
		return relations[t]
	}
	var labels [][]string
	for id := range graph.ID(o.Len()) {
		labels = append(labels, []string{string(o.Code(id)), o.Label(id, "en")})
		for _, parent := range o.Parents(id) {
			fmt.Fprintf(file(graph.IsA, ""), "%s,%s\n", o.Code(id), o.Code(parent))
		}
	}
	check(csv.NewWriter(concepts).WriteAll(labels))
	for e := range o.Edges() {
		const weights = "{count: toFloat(row[2]), mi: toFloat(row[3]), penalty: toFloat(row[4])}"
		fmt.Fprintf(file(e.Type, weights), "%s,%s,%v,%v,%v\n", o.Code(e.From), o.Code(e.To), e.Count, e.MI, e.Penalty)
	}
	files := []*csvFile{concepts}
	for _, t := range slices.Sorted(maps.Keys(relations)) {
		files = append(files, relations[t])
	}
	return files
}
