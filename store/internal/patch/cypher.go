package patch

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Step is Cypher that is run for each of some rows, bound to row. It may use the
// parameters $ontology and $lexicon. Only our own constants and the names of
// relationship types are in its text; whatever an editor wrote is in the rows.
type Step struct {
	Cypher string
	Rows   []Row
}

// seek binds a variable to a node by its index. The hint matters: a plan
// made while a label was empty would otherwise scan it for each row.
func seek(variable, label, owner, id, value string) string {
	return fmt.Sprintf(" MATCH (%[1]s:%[2]s {%[3]s: $%[3]s, %[4]s: %[5]s}) USING INDEX %[1]s:%[2]s(%[3]s, %[4]s) ", variable, label, owner, id, value)
}

func concept(variable, code string) string {
	return seek(variable, "Concept", "ontology", "code", code)
}

// sense binds s to a row's sense.
var sense = seek("s", "Sense", "lexicon", "id", "row.id")

// having gives the rows that have a key, or with present false those that lack it.
func having(rows []Row, key string, present bool) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return (row[key] != nil) != present })
}

// Ontology gives the steps for changes to concepts and relations, and apart from
// them those that remove nodes, which must wait until no MEANS leads there.
func (c Changes) Ontology() (steps, last []Step) {
	kept := having(c[Concept], "properties", true)
	steps = []Step{
		{`MERGE (n:Concept {ontology: $ontology, code: row.code}) SET n = row.properties SET n.ontology = $ontology`, kept},
		{concept("n", "row.code") + `MATCH (n)-[r:IS_A]->() DELETE r`, kept},
		{concept("n", "row.code") + `UNWIND row.parents AS code` + concept("parent", "code") + `CREATE (n)-[:IS_A]->(parent)`, kept},
	}
	byType := map[string][]Row{}
	for _, row := range c[Relation] {
		name := fmt.Sprint(row["type"])
		byType[name] = append(byType[name], row)
	}
	ends := concept("s", "row.source") + concept("t", "row.target")
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		relationship := "(s)-[r:`" + strings.ReplaceAll(name, "`", "") + "`]->(t)"
		steps = append(steps,
			Step{ends + "MATCH " + relationship + " DELETE r", byType[name]},
			Step{ends + "CREATE " + relationship + " SET r = row.properties", having(byType[name], "properties", true)})
	}
	return steps, []Step{{concept("n", "row.code") + `DETACH DELETE n`, having(c[Concept], "properties", false)}}
}

// Weights is the Cypher of a [Step] that sets the weights of relations. Each row has a
// source's code, and by type and target, joined by a space, the MI and the penalty.
var Weights = concept("s", "row.code") + `MATCH (s)-[r]->(t) WITH r, row.weights[type(r) + ' ' + t.code] AS weights
	WHERE weights IS NOT NULL SET r.mi = weights[0], r.penalty = weights[1]`

// Lexicon gives the steps for changes to senses.
func (c Changes) Lexicon() []Step {
	added := having(c[Sense], "lemma", true)
	// An added sense is drawn afresh, since its id may have passed to another word.
	gone := slices.Concat(having(c[Sense], "properties", false), added)
	return []Step{
		{sense + `MATCH (w:Word)-[r:HAS_SENSE]->(s) DELETE r WITH DISTINCT w WHERE NOT (w)-[:HAS_SENSE]->() DETACH DELETE w`, gone},
		{sense + `DETACH DELETE s`, having(c[Sense], "properties", false)},
		{`MERGE (s:Sense {lexicon: $lexicon, id: row.id}) SET s += row.properties`, having(c[Sense], "properties", true)},
		{sense + `MERGE (w:Word {lexicon: $lexicon, lemma: row.lemma})
			WITH w, collect(s) AS senses WITH w, senses, COUNT { (w)-[:HAS_SENSE]->() } AS known
			UNWIND range(1, size(senses)) AS i WITH w, senses[i - 1] AS s, known + i AS place CREATE (w)-[:HAS_SENSE {order: place}]->(s)`, added},
	}
}

// Coding gives the steps for changes to which concepts senses mean. A MEANS
// that a merge has moved keeps its first concept as filed_under, for a revert.
// Survivor gives the concept that a code leads to after all merges.
func (c Changes) Coding(survivor func(code string) string) []Step {
	for _, row := range c[Filing] {
		var means []Row
		codes, _ := row["concepts"].([]any)
		for i, code := range codes {
			means = append(means, Row{"order": i + 1, "filed": code, "code": survivor(fmt.Sprint(code))})
		}
		row["means"] = means
	}
	return []Step{
		{`UNWIND [row.code, coalesce(row.was.into, row.code)] AS code WITH DISTINCT row, code WHERE code <> row.into` +
			concept("old", "code") + concept("into", "row.into") + `
			MATCH (old)<-[m:MEANS]-(s:Sense) WHERE s.lexicon = $lexicon AND coalesce(m.filed_under, code) = row.code
			CREATE (s)-[:MEANS {order: m.order, filed_under: CASE WHEN row.code <> row.into THEN row.code END}]->(into) DELETE m`, c[Merge]},
		{sense + `MATCH (s)-[m:MEANS]->(c:Concept) WHERE c.ontology = $ontology DELETE m`, c[Filing]},
		{sense + `UNWIND row.means AS m` + concept("c", "m.code") + `
			CREATE (s)-[:MEANS {order: m.order, filed_under: CASE WHEN m.filed <> m.code THEN m.filed END}]->(c)`, c[Filing]},
	}
}
