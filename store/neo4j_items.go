package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/imichi-dev/imichi/internal/edit/drawn"
	"github.com/imichi-dev/imichi/kb"
)

// An item is something that Neo4j holds as many elements, which versions share.
// Its own node is created before them and deleted after them, so whatever a
// killed writer left can be found.
type item struct {
	kind itemKind
	key  string
}

// An itemKind is the label that an item's node has beside Stored.
type itemKind string

// The kinds. In alphabetical order a coding comes first, and so is removed
// before the lexicon and the ontology that it joins.
const (
	codingItem   itemKind = "Coding"   // the MEANS relationships from one lexicon to one ontology
	lexiconItem  itemKind = "Lexicon"  // words and senses
	ontologyItem itemKind = "Ontology" // concepts and relations
	partItem     itemKind = "Part"     // chunks
)

// keyOf shortens a digest to fit inside a node's property record.
func keyOf(digest string) string { return digest[:min(len(digest), 16)] }

func codingOf(lexiconKey, ontologyKey string) item {
	return item{codingItem, lexiconKey + "-" + ontologyKey}
}

func (it item) String() string { return strings.ToLower(string(it.kind)) + " " + it.key }

// node is a Cypher pattern for the item's node, given $key.
func (it item) node() string { return fmt.Sprintf("(item:Stored:%s {key: $key})", it.kind) }

// properties reads the node of an item. An item that is missing or incomplete has none.
func (d *database) properties(ctx context.Context, it item) (params, error) {
	records, err := d.query(ctx, neo4j.AccessModeRead, "MATCH "+it.node()+" WHERE item.complete RETURN properties(item)", params{"key": it.key})
	if err != nil || len(records) == 0 {
		return nil, err
	}
	return drawn.As[params](records[0].Values[0]), nil
}

// put writes an item afresh: fill creates its elements.
func (w *databaseWriter) put(ctx context.Context, it item, properties params, fill func() error) error {
	err := w.forItems(ctx, func(old item) bool {
		lexicon, ontology, _ := strings.Cut(old.key, "-")
		return old == it || old.kind == codingItem && (it == item{lexiconItem, lexicon} || it == item{ontologyItem, ontology})
	}, w.remove)
	if err != nil {
		return err
	}
	if err := w.deleteElements(ctx, it); err != nil { // which outlive a node that was deleted by hand
		return err
	}
	p := params{"key": it.key, "properties": properties}
	if err := w.write(ctx, "CREATE "+it.node()+" SET item += $properties, item.complete = false", p); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	return w.write(ctx, "MATCH "+it.node()+" SET item.complete = true", p)
}

// unusedItems gives a test for the items that no version of c uses.
func unusedItems(c catalog) func(item) bool {
	used := map[item]bool{}
	for _, e := range c {
		ontology := keyOf(e.Ontology)
		used[item{ontologyItem, ontology}] = true
		for _, digest := range e.parts() {
			used[item{partItem, keyOf(digest)}] = true
		}
		for _, v := range e.Volumes {
			source := keyOf(v.SourceDigest)
			used[item{lexiconItem, source}] = true
			used[codingOf(source, ontology)] = true
		}
	}
	return func(it item) bool { return !used[it] }
}

// items lists what is stored, each coding before the items that it joins.
func (d *database) items(ctx context.Context) (items []item, err error) {
	records, err := d.query(ctx, neo4j.AccessModeRead, `
		MATCH (item:Stored) UNWIND labels(item) AS kind WITH kind, item WHERE kind IN $kinds AND item.key IS NOT NULL
		RETURN kind, item.key ORDER BY kind`,
		params{"kinds": []itemKind{codingItem, lexiconItem, ontologyItem, partItem}})
	for _, r := range records {
		items = append(items, item{itemKind(drawn.As[string](r.Values[0])), drawn.As[string](r.Values[1])})
	}
	return items, err
}

func (d *database) holdsParts(ctx context.Context) (bool, error) {
	items, err := d.items(ctx)
	return len(items) > 0, err
}

func (w *databaseWriter) sweep(ctx context.Context, c catalog) error {
	return w.forItems(ctx, unusedItems(c), w.remove)
}

func (w *databaseWriter) setAside(ctx context.Context, c catalog) error {
	err := w.forItems(ctx, unusedItems(c), func(ctx context.Context, it item) error {
		w.progress("labelling " + it.String() + " SetAside")
		return w.write(ctx, "MATCH "+it.node()+" REMOVE item:Stored SET item:SetAside", params{"key": it.key})
	})
	if err != nil {
		return err
	}
	return w.write(ctx, "MATCH (root:Imichi) WHERE root.catalog IS NOT NULL CREATE (:SetAside {catalog: root.catalog})", nil)
}

func (w *databaseWriter) forItems(ctx context.Context, chosen func(item) bool, do func(context.Context, item) error) error {
	items, err := w.items(ctx)
	for _, it := range items {
		if err == nil && chosen(it) {
			err = do(ctx, it)
		}
	}
	return err
}

func (w *databaseWriter) remove(ctx context.Context, it item) error {
	w.progress("removing " + it.String())
	if err := w.write(ctx, "MATCH "+it.node()+" SET item.complete = false", params{"key": it.key}); err != nil {
		return err
	}
	if err := w.deleteElements(ctx, it); err != nil {
		return err
	}
	return w.write(ctx, "MATCH "+it.node()+" DETACH DELETE item", params{"key": it.key})
}

func (w *databaseWriter) deleteElements(ctx context.Context, it item) error {
	const (
		nodes         = "WITH n LIMIT $limit DETACH DELETE n"
		relationships = "WITH r LIMIT $limit DELETE r"
	)
	p, limit := params{"key": it.key}, batchSize
	var steps []string
	switch it.kind {
	case codingItem:
		p["lexicon"], p["key"], _ = strings.Cut(it.key, "-")
		steps = []string{conceptsOf("").all() + "MATCH (n)<-[r:MEANS]-(:Sense {lexicon: $lexicon}) " + relationships}
	case lexiconItem:
		steps = []string{wordsOf("").all() + nodes, sensesOf("").all() + nodes}
	case ontologyItem: // relations go first: a batch of concepts has a hundred times as many
		steps = []string{conceptsOf("").all() + "MATCH (n)-[r]->() " + relationships, conceptsOf("").all() + nodes}
	case partItem:
		steps, limit = []string{chunksOf("").all() + nodes}, chunksPerBatch
	}
	for _, cypher := range steps {
		if err := w.deleteAll(ctx, cypher, p, limit); err != nil {
			return err
		}
	}
	return nil
}

func (w *databaseWriter) draw(ctx context.Context, knowledge *kb.KnowledgeBase, how drawMode) error {
	if err := w.migrate(ctx, w.progress); err != nil {
		return err
	}
	afresh := how == drawAfresh
	err := w.drawOntology(ctx, knowledge.Imported, afresh)
	for _, v := range knowledge.Volumes {
		if err == nil {
			err = w.drawLexicon(ctx, v, knowledge.Imported, afresh)
		}
	}
	if err == nil {
		err = w.drawEdits(ctx, knowledge, how == drawQuickly)
	}
	if errors.Is(err, errNodesMissing) && !afresh { // someone changed a node that new links lead to
		return w.draw(ctx, knowledge, drawAfresh)
	}
	return err
}

// drawItem is [databaseWriter.put], but leaves an item alone that is complete and
// drawn in today's way, unless afresh is set.
func (w *databaseWriter) drawItem(ctx context.Context, it item, afresh bool, properties params, fill func() error) error {
	if have, err := w.properties(ctx, it); err != nil || have != nil && have["drawing"] == properties["drawing"] && !afresh {
		return err
	}
	return w.put(ctx, it, properties, fill)
}
