package store

import (
	"context"
	"fmt"

	"github.com/imichi-dev/imichi/graph"
)

// A nodeSet is the nodes with one label that one item owns. Its names are our
// own constants; whatever came from a source travels as a parameter.
type nodeSet struct {
	label     string
	owner, id string // the properties of the label's index
	key       string // the owner's
}

func conceptsOf(key string) nodeSet { return nodeSet{"Concept", "ontology", "code", key} }
func wordsOf(key string) nodeSet    { return nodeSet{"Word", "lexicon", "lemma", key} }
func sensesOf(key string) nodeSet   { return nodeSet{"Sense", "lexicon", "id", key} }
func chunksOf(key string) nodeSet   { return nodeSet{"Chunk", "part", "index", key} }

// where is Cypher that binds n to the nodes whose owner is the parameter key and
// whose id meets a test. The hint matters: a plan made while the label was
// empty would otherwise scan it for each row.
func (s nodeSet) where(key, test string) string {
	return fmt.Sprintf("MATCH (n:%[1]s) USING INDEX n:%[1]s(%[2]s, %[3]s) WHERE n.%[2]s = $%[4]s AND n.%[3]s %[5]s ",
		s.label, s.owner, s.id, key, test)
}

// all is Cypher that binds n to each node of the set, given $key.
func (s nodeSet) all() string { return s.where("key", "IS NOT NULL") }

// putNodes creates n nodes. Row gives the properties of one.
func (w *databaseWriter) putNodes(ctx context.Context, set nodeSet, n int, row func(i int) params) error {
	cypher := fmt.Sprintf("UNWIND $rows AS row CREATE (n:%s) SET n = row", set.label)
	return w.create(ctx, cypher, n, func(from, to int) params {
		rows := make([]any, 0, to-from)
		for i := from; i < to; i++ {
			properties := row(i)
			properties[set.owner] = set.key
			rows = append(rows, properties)
		}
		return params{"rows": rows}
	})
}

// An edge joins two nodes, named by their ids.
type edge struct {
	source, target     string
	kind               string  // the relationship's type
	count, mi, penalty float64 // all zero unless it is a relation
	evidence           graph.Evidence
	pooled             bool
	order              int // from 1 among the edges of its source, where they have an order
}

// putEdges creates relationships. A batch looks each node up once, however many edges it has.
// All types share one statement, since Neo4j takes longer to plan it than to run a small batch.
func (w *databaseWriter) putEdges(ctx context.Context, sources, targets nodeSet, edges []edge) error {
	cypher := `
		WITH COLLECT { UNWIND range(0, size($sources) - 1) AS i ` + sources.where("sourceKey", "= $sources[i]") + `RETURN n ORDER BY i } AS sources,
		     COLLECT { UNWIND range(0, size($targets) - 1) AS i ` + targets.where("targetKey", "= $targets[i]") + `RETURN n ORDER BY i } AS targets
		WHERE size(sources) = size($sources) AND size(targets) = size($targets)
		UNWIND range(0, size($from) - 1) AS i
		WITH i, sources[$from[i]] AS source, targets[$to[i]] AS target, $types[$type[i]] AS type
		CREATE (source)-[:$(type) {count: $count[i], mi: $mi[i], penalty: $penalty[i], evidence: $evidence[i], pooled: $pooled[i], order: $order[i]}]->(target)`
	return w.create(ctx, cypher, len(edges), func(from, to int) params {
		var starts, ends, types numbering
		var count, mi, penalty, evidence, pooled, order []any // a null sets no property
		for _, e := range edges[from:to] {
			starts.add(e.source)
			ends.add(e.target)
			types.add(e.kind)
			weighted := e.count > 0
			count, mi, penalty = append(count, orNull(e.count, weighted)), append(mi, orNull(e.mi, weighted)), append(penalty, orNull(e.penalty, weighted))
			evidence, pooled = append(evidence, orNull(e.evidence.Items(), e.evidence != "")), append(pooled, orNull(true, e.pooled))
			order = append(order, orNull(e.order, e.order > 0))
		}
		return params{
			"sourceKey": sources.key, "sources": starts.distinct, "from": starts.numbers,
			"targetKey": targets.key, "targets": ends.distinct, "to": ends.numbers,
			"types": types.distinct, "type": types.numbers,
			"count": count, "mi": mi, "penalty": penalty, "evidence": evidence, "pooled": pooled, "order": order,
		}
	})
}

func orNull(value any, present bool) any {
	if !present {
		return nil
	}
	return value
}

// A numbering recasts a list of ids as the distinct ones and indexes into them.
type numbering struct {
	distinct []string
	numbers  []int
	seen     map[string]int
}

func (n *numbering) add(id string) {
	number, ok := n.seen[id]
	if !ok {
		if n.seen == nil {
			n.seen = map[string]int{}
		}
		number = len(n.distinct)
		n.seen[id] = number
		n.distinct = append(n.distinct, id)
	}
	n.numbers = append(n.numbers, number)
}
