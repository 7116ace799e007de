package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit/drawn"
)

// drawnOntology rebuilds an ontology from its nodes and relationships, which is
// all that format 1 stored of it. MI and penalties follow from the counts.
func (d *database) drawnOntology(ctx context.Context, digest string) (*graph.Ontology, error) {
	it := item{ontologyItem, keyOf(digest)}
	properties, err := d.properties(ctx, it)
	if err != nil {
		return nil, err
	}
	if properties == nil {
		return nil, fmt.Errorf("%w: ontology %s is missing or incomplete", ErrDamaged, it.key)
	}
	var extra []graph.RelationType
	for _, t := range drawn.As[[]any](properties["extra_types"]) {
		extra = append(extra, graph.RelationType(drawn.As[string](t)))
	}
	concepts, relations, err := d.readConcepts(ctx, it.key, extra)
	if err != nil {
		return nil, err
	}
	o, err := graph.New(concepts, extra, relations)
	if err != nil {
		return nil, fmt.Errorf("%w: ontology %s was altered: %w", ErrDamaged, it.key, err)
	}
	if o.Digest() != digest {
		return nil, fmt.Errorf("%w: ontology %s does not match its digest", ErrDamaged, it.key)
	}
	return o, nil
}

func (d *database) readConcepts(ctx context.Context, key string, extra []graph.RelationType) (concepts []graph.Concept, relations []graph.Relation, err error) {
	types := map[string]graph.RelationType{}
	for t, name := range relationshipTypes(extra) {
		types[name] = t
	}
	cypher := conceptsOf(key).all() + "RETURN properties(n), [(n)-[r]->(t:Concept) | [type(r), t.code, r.count, r.evidence, r.pooled]]"
	err = d.transact(ctx, neo4j.AccessModeRead, func(ctx context.Context, tx neo4j.ManagedTransaction) error {
		concepts, relations = nil, nil
		result, err := tx.Run(ctx, cypher, params{"key": key})
		if err != nil {
			return err
		}
		for result.Next(ctx) {
			values := result.Record().Values
			c := conceptFrom(drawn.As[params](values[0]))
			concepts = append(concepts, c)
			for _, value := range drawn.As[[]any](values[1]) {
				r := drawn.As[[]any](value)
				var evidence []string
				for _, item := range drawn.As[[]any](r[3]) {
					evidence = append(evidence, drawn.As[string](item))
				}
				relations = append(relations, graph.Relation{
					Source: c.Code, Type: types[drawn.As[string](r[0])], Target: graph.Code(drawn.As[string](r[1])), Count: drawn.As[float64](r[2]),
					Evidence: graph.JoinItems(evidence), Pooled: drawn.As[bool](r[4]),
				})
			}
		}
		return result.Err()
	})
	return concepts, relations, err
}

func conceptFrom(properties params) graph.Concept {
	c := graph.Concept{Code: graph.Code(drawn.As[string](properties["code"])), Labels: map[string]string{}}
	for name, value := range properties {
		if lang, ok := strings.CutPrefix(name, labelPrefix); ok {
			c.Labels[lang] = drawn.As[string](value)
		}
	}
	return c
}
