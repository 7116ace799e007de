package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit/drawn"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store/internal/patch"
)

// A patcher brings the drawn graph, which versions with the same imports share,
// in line with the edits of one of them.
type patcher struct {
	*database
	knowledge   *kb.KnowledgeBase
	ontologyKey string
	// quick keeps to what has changed since the last patch, and leaves the weights of the
	// other relations for later. Otherwise all that is edited is drawn again.
	quick bool

	steps, removals []statement
	records         []recordChange
	staleWeights    bool // once the steps have run
}

// A recordChange is what an item's record of edits was, and what it is to be.
type recordChange struct {
	item
	old, next *patch.Record
}

// drawEdits queues the patch for the next commit, so that the graph and the
// catalogue change in one transaction. What does not fit in that goes ahead.
func (w *databaseWriter) drawEdits(ctx context.Context, knowledge *kb.KnowledgeBase, quick bool) error {
	p := &patcher{database: w.database, knowledge: knowledge, ontologyKey: keyOf(knowledge.Imported.Digest()), quick: quick}
	err := p.patchOntology(ctx)
	for _, v := range knowledge.Volumes {
		if err == nil {
			err = p.patchLexicon(ctx, v)
		}
	}
	if err != nil {
		return err
	}
	if p.staleWeights && quick {
		w.unweighed, p.steps = knowledge, append(p.steps, markWeights(p.ontologyKey, true))
	} else if p.staleWeights {
		p.steps = slices.AppendSeq(p.steps, reweighing(knowledge))
	}
	all, err := p.withRecords(slices.Concat(p.steps, p.removals))
	if err != nil || len(all) == 0 {
		return err
	}
	w.progress("drawing the edits")
	size := 0
	for _, s := range all {
		if size += s.size; size > patchSize {
			if _, err := w.writeBatch(ctx, 1, w.queued...); err != nil {
				return err
			}
			w.queued, size = nil, s.size
		}
		w.queued = append(w.queued, s)
	}
	return nil
}

// withRecords adds the statements that store the new records. If the steps
// take several transactions, the first of those marks the old records as unsure.
func (p *patcher) withRecords(steps []statement) (_ []statement, err error) {
	set := func(it item, r *patch.Record) statement {
		data, errPack := r.Pack()
		err = errors.Join(err, errPack)
		return statement{cypher: "MATCH " + it.node() + " SET item.edits = $edits", params: params{"key": it.key, "edits": data}}
	}
	size := 0
	for _, s := range steps {
		size += s.size
	}
	for _, r := range p.records {
		if size > patchSize {
			steps = slices.Insert(steps, 0, set(r.item, r.old.Meanwhile(r.next)))
		}
		steps = append(steps, set(r.item, r.next))
	}
	return steps, err
}

// patchSize is the number of rows in one transaction of a patch. Unlike a batch
// it is not halved when memory runs out, so it is smaller.
const patchSize = batchSize / 5

// changes compares an item's record with the next, and sees that this is stored.
func (p *patcher) changes(ctx context.Context, it item, next patch.Record) (changes patch.Changes, err error) {
	properties, err := p.properties(ctx, it)
	if err != nil {
		return nil, err
	}
	old, err := patch.Unpack(drawn.As[[]byte](properties["edits"]))
	if err == nil {
		changes, err = old.To(&next, !p.quick)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: the record of edits in %s was altered: %w", errNodesMissing, it, err)
	}
	if len(changes) > 0 {
		p.records = append(p.records, recordChange{it, &old, &next})
	}
	p.staleWeights = p.staleWeights || properties[staleWeights] != nil || len(changes[patch.Relation]) > 0
	return changes, nil
}

func (p *patcher) statements(lexiconKey string, steps ...patch.Step) (statements []statement) {
	for _, step := range steps {
		for rows := range slices.Chunk(step.Rows, patchSize) {
			given := params{"rows": rows, "ontology": p.ontologyKey, "lexicon": lexiconKey}
			statements = append(statements, statement{"UNWIND $rows AS row " + step.Cypher, given, len(rows)})
		}
	}
	return statements
}

func (p *patcher) patchOntology(ctx context.Context) error {
	imported, edited := p.knowledge.Imported, p.knowledge.Ontology
	names := relationshipTypes(imported.ExtraTypes())
	var next patch.Record
	for _, code := range p.knowledge.Edits.EditedConcepts() {
		next.Add(patch.Concept, string(code), conceptRow(edited, code), conceptRow(imported, code))
	}
	for _, t := range p.knowledge.Edits.EditedRelations() {
		next.Add(patch.Relation, fmt.Sprintf("%q %q %q", t.Source, t.Type, t.Target), relationRow(edited, t, names), relationRow(imported, t, names))
	}
	changes, err := p.changes(ctx, item{ontologyItem, p.ontologyKey}, next)
	// The record leaves the weights out, or every count would change all its relations.
	for _, row := range changes[patch.Relation] {
		field := func(name string) string { return drawn.As[string](row[name]) }
		t := graph.Relation{Source: graph.Code(field("source")), Type: graph.RelationType(field("relation")), Target: graph.Code(field("target"))}
		if e, ok := edited.EdgeOf(t); ok {
			properties := drawn.As[params](row["properties"])
			properties["mi"], properties["penalty"] = e.MI, e.Penalty
		}
	}
	steps, removals := changes.Ontology()
	p.steps, p.removals = p.statements("", steps...), p.statements("", removals...)
	return err
}

func conceptRow(o *graph.Ontology, code graph.Code) patch.Row {
	id, ok := o.Lookup(code)
	if !ok {
		return patch.Row{"code": code}
	}
	return patch.Row{"code": code, "properties": conceptProperties(o, id), "parents": o.Concept(id).Parents}
}

func relationRow(o *graph.Ontology, t graph.Relation, names map[graph.RelationType]string) patch.Row {
	row := patch.Row{"source": t.Source, "relation": t.Type, "type": names[t.Type], "target": t.Target}
	if e, ok := o.EdgeOf(t); ok {
		evidence := o.Evidence(e)
		row["properties"] = params{"count": e.Count, "evidence": orNull(evidence.Items(), evidence != ""), "pooled": orNull(true, e.Pooled)}
	}
	return row
}

func (p *patcher) patchLexicon(ctx context.Context, v *kb.Volume) error {
	state, key := p.knowledge.Edits, keyOf(v.SourceDigest)
	var senses, coding patch.Record
	for _, s := range state.EditedSenses(v.Name) {
		edited, imported := patch.Row{"id": s.ID, "properties": params{"gloss": s.Gloss}}, patch.Row{"id": s.ID}
		var filed []graph.Code
		if s.Imported == nil {
			edited["lemma"], edited["properties"] = s.Lemma, senseProperties(&s.Sense)
		} else {
			imported["properties"], filed = params{"gloss": s.Imported.Gloss}, s.Imported.Concepts
		}
		senses.Add(patch.Sense, string(s.ID), edited, imported)
		coding.Add(patch.Filing, string(s.ID), patch.Row{"id": s.ID, "concepts": s.Concepts}, patch.Row{"id": s.ID, "concepts": filed})
	}
	for _, code := range state.Merged() {
		coding.Add(patch.Merge, string(code), patch.Row{"code": code, "into": state.Survivor(code)}, patch.Row{"code": code, "into": code})
	}
	senseChanges, errSenses := p.changes(ctx, item{lexiconItem, key}, senses)
	codingChanges, errCoding := p.changes(ctx, codingOf(key, p.ontologyKey), coding)
	survivor := func(code string) string { return string(state.Survivor(graph.Code(code))) }
	p.steps = append(p.steps, p.statements(key, slices.Concat(senseChanges.Lexicon(), codingChanges.Coding(survivor))...)...)
	return errors.Join(errSenses, errCoding)
}

// GraphChanges compares the graph in Neo4j with knowledge, which must be the active
// version, and gives what Cypher has changed there.
func GraphChanges(ctx context.Context, s Store, knowledge *kb.KnowledgeBase) (*drawn.Changes, error) {
	var d *database
	v, ok := s.(*versioned)
	if ok {
		d, ok = v.backend.(*database)
	}
	if !ok {
		return nil, fmt.Errorf("%s is a folder, and only a store in Neo4j has a graph", s)
	}
	g := drawn.Graph{Ontology: keyOf(knowledge.Imported.Digest()), Types: relationshipTypes(knowledge.Imported.ExtraTypes()), Properties: conceptProperties}
	g.Query = func(cypher string, p params) (rows [][]any, err error) {
		records, err := d.query(ctx, neo4j.AccessModeRead, cypher, p)
		for _, r := range records {
			rows = append(rows, r.Values)
		}
		return rows, err
	}
	changes := new(drawn.Changes)
	if err := d.checkDrawn(ctx, knowledge); err != nil {
		return nil, err
	}
	if err := changes.CompareOntology(g, knowledge.Ontology); err != nil {
		return nil, err
	}
	for _, volume := range knowledge.Volumes {
		v.progress("reading the senses of " + volume.Name)
		lex, err := knowledge.Lexicon(volume.Name)
		if err == nil {
			err = changes.CompareLexicon(g, keyOf(volume.SourceDigest), lex, knowledge.Ontology)
		}
		if err != nil {
			return nil, err
		}
	}
	active, err := s.Active(ctx)
	if err == nil && active != knowledge.Version { // its edits would pass for changes in Cypher
		err = ErrConflict
	}
	return changes, err
}

// checkDrawn refuses a graph that a writer has left unfinished, whose gaps would pass for deletions.
func (d *database) checkDrawn(ctx context.Context, knowledge *kb.KnowledgeBase) error {
	ontology := keyOf(knowledge.Imported.Digest())
	items := []item{{ontologyItem, ontology}}
	for _, v := range knowledge.Volumes {
		items = append(items, item{lexiconItem, keyOf(v.SourceDigest)}, codingOf(keyOf(v.SourceDigest), ontology))
	}
	for _, it := range items {
		properties, err := d.properties(ctx, it)
		if err != nil {
			return err
		}
		if record, err := patch.Unpack(drawn.As[[]byte](properties["edits"])); properties == nil || err != nil || record.Unsure {
			return fmt.Errorf("the graph of %s is not wholly drawn; 'imichi versions --repair' draws it afresh, without the changes", it)
		}
	}
	return nil
}
