package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store/internal/patch"
)

// labelPrefix, before a language code, names the property that holds a label.
const labelPrefix = "label_"

// relationshipTypes names each relation type as Cypher's custom is: has-member
// is HAS_MEMBER. So that they need no quoting, the names hold
// only letters, digits and underscores, with a number where two would clash.
func relationshipTypes(extra []graph.RelationType) map[graph.RelationType]string {
	const maxRunes = 60
	names := map[graph.RelationType]string{}
	taken := map[string]bool{"MEANS": true, "HAS_SENSE": true}
	for _, t := range append(graph.RelationTypes(), extra...) {
		base := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToUpper(r)
			}
			return '_'
		}, fmt.Sprintf("%.*s", maxRunes, t))
		name := base
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		names[t], taken[name] = name, true
	}
	return names
}

func (w *databaseWriter) drawOntology(ctx context.Context, o *graph.Ontology, afresh bool) error {
	it := item{ontologyItem, keyOf(o.Digest())}
	concepts := conceptsOf(it.key)
	return w.drawItem(ctx, it, afresh, params{"digest": o.Digest(), "extra_types": o.ExtraTypes()}, func() error {
		w.progress("storing the concepts")
		err := w.putNodes(ctx, concepts, o.Len(), func(i int) params { return conceptProperties(o, graph.ID(i)) })
		if err != nil {
			return err
		}
		w.progress("storing the relations")
		return w.putEdges(ctx, concepts, concepts, edgesOf(o))
	})
}

// addDetails gives a concept's node a property for each column that it fills in
// the concepts table, with underscores: alt_en, exact_match, deprecated.
func addDetails(row params, d graph.Details) {
	for _, f := range facts.OfDetails(d) {
		switch name := underscores.Replace(f.Heading()); {
		case f.Field == facts.Deprecated:
			row[name] = true
		case f.Field.IsList():
			list, _ := row[name].([]string)
			row[name] = append(list, f.Value)
		default:
			row[name] = f.Value
		}
	}
}

var underscores = strings.NewReplacer(":", "_", "-", "_")

func conceptProperties(o *graph.Ontology, id graph.ID) params {
	c := o.Concept(id)
	row := params{"code": c.Code, "name": o.Label(id, "en")} // Neo4j Browser shows the name
	for lang, label := range c.Labels {
		row[labelPrefix+lang] = label
	}
	addDetails(row, c.Details)
	return row
}

// edgesOf gives the links to parents and the relations, with those of each source together.
func edgesOf(o *graph.Ontology) []edge {
	names, edges := relationshipTypes(o.ExtraTypes()), make([]edge, 0, o.NumRelations())
	for id := range graph.ID(o.Len()) {
		source := string(o.Code(id))
		for _, parent := range o.Parents(id) {
			edges = append(edges, edge{source: source, target: string(o.Code(parent)), kind: names[graph.IsA]})
		}
		for _, e := range o.Out(id) {
			edges = append(edges, edge{
				source: source, target: string(o.Code(e.To)), kind: names[e.Type],
				count: e.Count, mi: e.MI, penalty: e.Penalty, evidence: o.Evidence(e), pooled: e.Pooled,
			})
		}
	}
	return edges
}

func (d *database) ontology(ctx context.Context, digest string) (*graph.Ontology, error) {
	data, err := d.part(ctx, digest)
	if errors.Is(err, ErrDamaged) {
		return d.drawnOntology(ctx, digest)
	}
	if err != nil {
		return nil, err
	}
	return graph.Decode(data)
}

// Every relation's MI and penalty depend on every count, so an edit to one outdates them all.
// The ontology's node has this property from then until they are all written again.
const staleWeights = "stale_weights"

func markWeights(ontologyKey string, stale bool) statement {
	it := item{ontologyItem, ontologyKey}
	return statement{cypher: "MATCH " + it.node() + " SET item." + staleWeights + " = $stale", params: params{"key": it.key, "stale": orNull(true, stale)}}
}

// reweighing yields the statements that give all relations their weights, each for one transaction.
func reweighing(knowledge *kb.KnowledgeBase) iter.Seq[statement] {
	o, key := knowledge.Ontology, keyOf(knowledge.Imported.Digest())
	names := relationshipTypes(o.ExtraTypes())
	return func(yield func(statement) bool) {
		rows, size := []patch.Row(nil), 0
		for id := range graph.ID(o.Len()) {
			if out := o.Out(id); len(out) > 0 {
				weights := params{}
				for _, e := range out {
					weights[names[e.Type]+" "+string(o.Code(e.To))] = []float64{e.MI, e.Penalty}
				}
				rows, size = append(rows, patch.Row{"code": o.Code(id), "weights": weights}), size+1+len(out)
			}
			if size >= patchSize || int(id) == o.Len()-1 {
				if !yield(statement{"UNWIND $rows AS row " + patch.Weights, params{"rows": rows, "ontology": key}, size}) {
					return
				}
				rows, size = nil, 0
			}
		}
		yield(markWeights(key, false))
	}
}

// settle writes the weights that a quick drawing has left. It gives way to any
// later writer, who finds them marked as stale.
func (w *databaseWriter) settle(ctx context.Context) error {
	if w.unweighed == nil {
		return nil
	}
	for s := range reweighing(w.unweighed) {
		if _, err := w.writeBatch(ctx, 1, s); errors.Is(err, ErrConflict) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}
