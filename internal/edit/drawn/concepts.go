package drawn

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
)

// A node that a user made may lack the ontology's key. It counts until a node with the key has its code.
const conceptsQuery = `
	MATCH (n:Concept) WHERE coalesce(n.ontology, $ontology) = $ontology
	RETURN properties(n), [(n)-[r]->(t:Concept) WHERE coalesce(t.ontology, $ontology) = $ontology | [type(r), t.code, t.ontology, r.count]]`

// A concept is a node, with the relationships that leave it.
type concept struct {
	code       graph.Code
	properties map[string]any
	parents    []graph.Code // sorted
	counts     map[graph.Relation]float64
}

// CompareOntology adds the changes to concepts, their labels and parents, and relations.
func (c *Changes) CompareOntology(g Graph, o *graph.Ontology) error {
	concepts, err := c.readConcepts(g)
	if err != nil {
		return err
	}
	// Parents go first, so that none is missing, and no move makes a cycle for a while.
	seen := map[graph.Code]bool{}
	var last []edit.Edit // deprecations, since nothing new may lead to a deprecated concept
	var visit func(graph.Code)
	visit = func(code graph.Code) {
		if node := concepts[code]; node != nil && !seen[code] {
			seen[code] = true
			for _, parent := range node.parents {
				visit(parent)
			}
			last = append(last, c.compareConcept(node, g, o)...)
		}
	}
	counts := map[graph.Relation]float64{}
	for _, code := range slices.Sorted(maps.Keys(concepts)) {
		visit(code)
		maps.Copy(counts, concepts[code].counts)
	}
	c.compareRelations(counts, o)
	for id := range graph.ID(o.Len()) {
		if code := o.Code(id); concepts[code] == nil && !o.Deprecated(id) {
			last = append(last, edit.Edit{Op: edit.Deprecate, Concept: code})
		}
	}
	c.add(last...)
	return nil
}

func (c *Changes) readConcepts(g Graph) (map[graph.Code]*concept, error) {
	rows, err := g.Query(conceptsQuery, map[string]any{"ontology": g.Ontology})
	if err != nil {
		return nil, err
	}
	keyed := map[string]bool{}
	for _, row := range rows {
		if properties := As[map[string]any](row[0]); properties["ontology"] != nil {
			keyed[textOf(properties["code"])] = true
		}
	}
	isRead := func(code, key any) bool { return textOf(code) != "" && (key != nil || !keyed[textOf(code)]) }
	types := map[string]graph.RelationType{}
	for t, name := range g.Types {
		types[name] = t
	}
	concepts := map[graph.Code]*concept{}
	for _, row := range rows {
		properties := As[map[string]any](row[0])
		code := graph.Code(textOf(properties["code"]))
		if code == "" {
			c.skip("a concept has no code: %v", properties)
		}
		if !isRead(properties["code"], properties["ontology"]) {
			continue
		}
		// A statement that matched in several versions has made the same node for each.
		node := cmp.Or(concepts[code], &concept{code, properties, nil, map[graph.Relation]float64{}})
		if concepts[code] = node; !reflect.DeepEqual(node.properties, properties) {
			c.skip("concept %s: several nodes have this code, and only one's properties were read", code)
		}
		for _, value := range As[[]any](row[1]) {
			if r := As[[]any](value); isRead(r[1], r[2]) {
				c.addRelationship(node, types, textOf(r[0]), graph.Code(textOf(r[1])), r[3])
			}
		}
		node.parents = slices.Compact(slices.Sorted(slices.Values(node.parents)))
	}
	return concepts, nil
}

// addRelationship counts one as a row of a table would be: once if it has no count, and with any that repeat it.
func (c *Changes) addRelationship(node *concept, types map[string]graph.RelationType, name string, target graph.Code, count any) {
	switch t, known := types[name]; {
	case !known:
		c.skip("relation %s %s %s: the ontology has no such type", node.code, name, target)
	case t == graph.IsA:
		node.parents = append(node.parents, target)
	case count == nil:
		node.counts[graph.Relation{Source: node.code, Type: t, Target: target}]++
	default:
		node.counts[graph.Relation{Source: node.code, Type: t, Target: target}] += numberOf(count)
	}
}

func (c *Changes) compareRelations(counts map[graph.Relation]float64, o *graph.Ontology) {
	var edits []edit.Edit
	for e := range o.Edges() {
		t := graph.Relation{Source: o.Code(e.From), Type: e.Type, Target: o.Code(e.To)}
		if count, kept := counts[t]; !kept {
			edits = append(edits, edit.Edit{Op: edit.Unrelate, Source: t.Source, Relation: t.Type, Target: t.Target})
		} else if math.Abs(count-e.Count) <= graph.CountRounding*e.Count {
			delete(counts, t)
		}
	}
	for t, count := range counts {
		edits = append(edits, edit.Edit{Op: edit.Relate, Source: t.Source, Relation: t.Type, Target: t.Target, Count: count})
	}
	slices.SortFunc(edits, func(a, b edit.Edit) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Relation, b.Relation), cmp.Compare(a.Target, b.Target))
	})
	c.add(edits...)
}
