package store

import (
	"context"
	"fmt"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/imichi-dev/imichi/internal/edit/drawn"
	"github.com/imichi-dev/imichi/migrations"
)

// root reads the schema's number and the catalogue. The catalogue is one
// property because Neo4j isolates no more than that: a query over several nodes
// may see part of a transaction that commits meanwhile.
func (d *database) root(ctx context.Context) (schema int, encoded string, err error) {
	records, err := d.query(ctx, neo4j.AccessModeRead, `MATCH (root:Imichi) RETURN root.schema, root.catalog`, nil)
	if err != nil || len(records) == 0 {
		return 0, "", err
	}
	schema = int(drawn.As[int64](records[0].Values[0]))
	if known := len(migrations.All()); schema > known {
		return 0, "", fmt.Errorf("%w: its schema is %d, and this one knows %d", ErrNewerFormat, schema, known)
	}
	return schema, drawn.As[string](records[0].Values[1]), nil
}

func (d *database) readCatalog(ctx context.Context) ([]byte, error) {
	_, encoded, err := d.root(ctx)
	if err != nil || encoded == "" {
		return nil, err
	}
	return []byte(encoded), nil
}

func (d *database) readCatalogCopy(ctx context.Context) ([]byte, error) {
	records, err := d.query(ctx, neo4j.AccessModeRead, `MATCH (copy:ImichiCopy) RETURN copy.catalog`, nil)
	if err != nil || len(records) == 0 {
		return nil, err
	}
	return []byte(drawn.As[string](records[0].Values[0])), nil
}

// migrate brings the schema up to date. Several processes may do so at once.
func (d *database) migrate(ctx context.Context, progress func(string)) error {
	schema, _, err := d.root(ctx)
	if err != nil {
		return err
	}
	for i, m := range migrations.All() {
		if i < schema {
			continue
		}
		progress("applying " + m.Name)
		for _, cypher := range m.Statements {
			// IF NOT EXISTS does not see a rule that another process is still creating.
			const raced = "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists"
			if _, err := d.query(ctx, neo4j.AccessModeWrite, cypher, nil); err != nil && codeOf(err) != raced {
				return fmt.Errorf("applying %s: %w", m.Name, err)
			}
		}
		const raise = `MATCH (root:Imichi) SET root.schema = CASE WHEN root.schema > $n THEN root.schema ELSE $n END`
		if _, err := d.query(ctx, neo4j.AccessModeWrite, raise, params{"n": i + 1}); err != nil {
			return err
		}
	}
	return nil
}

// commit stores the catalogue, and redraws it as Version nodes for people to query.
func (w *databaseWriter) commit(ctx context.Context, c catalog) error {
	encoded, err := c.encode()
	if err != nil {
		return err
	}
	var versions []any
	for _, e := range c {
		var lexicons []string
		for _, v := range e.Volumes {
			lexicons = append(lexicons, keyOf(v.SourceDigest))
		}
		versions = append(versions, params{
			"name": e.Version, "published": e.Published, "active": e.Active,
			"ontology": keyOf(e.Ontology), "lexicons": lexicons,
		})
	}
	const cypher = `
		MATCH (root:Imichi) SET root.catalog = $catalog
		MERGE (copy:ImichiCopy) SET copy.catalog = $catalog
		WITH root, COLLECT {
			MATCH (v:Version) WHERE (root)-->(v) OR (v)-[:USES]->(:Stored) RETURN v
		} AS drawn
		FOREACH (old IN drawn | DETACH DELETE old)
		WITH root UNWIND $versions AS version
		CREATE (root)-[:HAS_VERSION]->(v:Version {name: version.name, published: version.published})
		FOREACH (once IN CASE WHEN version.active THEN [1] ELSE [] END | CREATE (root)-[:ACTIVE]->(v))
		WITH v, version MATCH (item:Stored)
		WHERE item:Ontology AND item.key = version.ontology OR item:Lexicon AND item.key IN version.lexicons
		CREATE (v)-[:USES]->(item)`
	_, err = w.writeBatch(ctx, 1, append(w.queued, statement{cypher: cypher, params: params{"catalog": string(encoded), "versions": versions}})...)
	w.queued = nil
	if err != nil && ctx.Err() == nil {
		// A commit whose answer was lost may have taken effect all the same.
		if _, now, _ := w.root(ctx); now == string(encoded) {
			return nil
		}
	}
	return err
}
