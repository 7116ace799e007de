package importer

import (
	"maps"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
)

// putRelations makes a layer of each table of a source that has no concepts.
func (b *build) putRelations() error {
	tables := map[string][]graph.Relation{}
	for _, set := range b.src.Relations {
		name := tableName(set.File)
		tables[name] = append(tables[name], set.Rows...)
		b.warnOfCopy(set)
	}
	for _, f := range b.src.Files {
		if f.Content == "relation-types" && len(b.src.Relations) == 0 {
			tables[tableName(f.Name)] = nil
		}
	}
	// The rows are checked against the hierarchy without the links that they replace.
	rest, err := joinOntology(slices.DeleteFunc(slices.Clone(b.layers), func(l *layer) bool {
		_, replaced := tables[l.Name]
		return l.Kind == kb.Relations && replaced
	}), new(source.Findings))
	if err != nil {
		return err
	}
	declared := b.src.Types
	b.src.Types = slices.Concat(declared, b.ontology.ExtraTypes())
	if b.src.Ontology(rest) == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		l := newLayer(name, kb.Relations)
		if l.graph, err = graphOf(tables[name], declared); err != nil {
			return err
		}
		b.put(l)
	}
	return nil
}

// graphOf holds rows as an ontology of just the codes that they name. It declares
// their types too, so that the layer needs no other for them.
func graphOf(rows []graph.Relation, declared []graph.RelationType) (*graph.Ontology, error) {
	codes, types := map[graph.Code]graph.Concept{}, map[graph.RelationType]bool{}
	for _, r := range rows {
		codes[r.Source], codes[r.Target], types[r.Type] = graph.Concept{Code: r.Source}, graph.Concept{Code: r.Target}, true
	}
	return graph.New(slices.Collect(maps.Values(codes)), slices.AppendSeq(slices.Clone(declared), maps.Keys(types)), rows)
}

// countIn gives the count that o has for a relation, or 0.
func countIn(o *graph.Ontology, r graph.Relation) float64 {
	edge, _ := o.EdgeOf(r)
	return edge.Count
}

// warnOfCopy notices a table that was most likely meant to replace the relations.
func (b *build) warnOfCopy(set source.Relations) {
	repeated := 0
	for _, r := range set.Rows {
		if r.Type != graph.IsA && countIn(b.ontology, r) == r.Count {
			repeated++
		}
	}
	adds := b.named(tableName(set.File), kb.Relations) == nil && b.named(ownRelations, kb.Relations) != nil
	if adds && 2*repeated > weighted(b.ontology) {
		b.src.Findings.Add(source.Assumed, source.Place{File: set.File},
			"%d of its rows repeat stored relations with their counts, and are taken to add to them; to replace those, say --remove %s", repeated, ownRelations)
	}
}

// withoutLayers takes out of a source's ontology the counts of each stored layer
// that it holds already, as an export does, or they would count twice. It holds
// a layer if it has the present count, edited or not, for most of that layer's relations.
// Own is the layer of relations that the source replaces, or nil.
func (b *build) withoutLayers(o *graph.Ontology, own *layer) (*graph.Ontology, error) {
	included := map[graph.Relation]float64{} // by relation, without its count
	edited := b.ontology
	if b.base != nil {
		edited = b.base.Ontology
	}
	for _, l := range b.layers {
		if l.Kind != kb.Relations || !onTop(l.LayerInfo) {
			continue
		}
		if err := l.open(); err != nil {
			return nil, err
		}
		rows := slices.DeleteFunc(slices.Clone(l.graph.Relations()), func(r graph.Relation) bool { return l.Detached.Has(r.Source) || l.Detached.Has(r.Target) })
		unchanged, removed := 0, 0
		for i := range rows {
			r := &rows[i]
			r.Source, r.Target = b.mergedIn(o, r.Source), b.mergedIn(o, r.Target)
			switch count := countIn(o, *r); {
			case count > 0 && (count == countIn(b.ontology, *r) || count == countIn(edited, *r)):
				unchanged++
			case count == 0 && countIn(edited, *r) == 0:
				removed++
			}
		}
		if unchanged == 0 || 2*unchanged < len(rows)-removed {
			continue
		}
		for _, r := range rows {
			if count := countIn(o, r); count < r.Count && count != countIn(edited, r) {
				b.src.Findings.Add(source.Overruled, l.place(), "it gives %s %s %s a count of %g, which is more than the source has; change or remove the layer", r.Source, r.Type, r.Target, r.Count)
			}
			included[r.Key()] += r.Count
		}
	}
	if len(included) == 0 {
		return o, nil
	}
	b.withLayers = o
	before := o
	if own != nil {
		if err := own.open(); err != nil {
			return nil, err
		}
		before = own.graph
	}
	var rest []graph.Relation
	for _, r := range o.Relations() {
		margin, layered := r.Count*graph.CountRounding, included[r.Key()]
		old, _ := before.EdgeOf(r)
		if r.Count -= layered; layered > 0 && math.Abs(r.Count-old.Count) <= margin {
			// Exactly as it was, so that an export imports as the same version.
			r.Count, r.Evidence, r.Pooled = old.Count, before.Evidence(old), old.Pooled
		}
		if r.Count > margin {
			rest = append(rest, r)
		}
	}
	return graph.New(o.Concepts(), o.ExtraTypes(), rest)
}

// mergedIn gives the concept that edits have merged one into, if o has those merges, as an export does.
func (b *build) mergedIn(o *graph.Ontology, code graph.Code) graph.Code {
	if b.base == nil {
		return code
	}
	for {
		into := b.base.Edits.MergedInto(code)
		if into == "" {
			return code
		}
		if c := conceptIn(o, code); c == nil || !slices.Contains(c.ReplacedBy, into) {
			return code
		}
		code = into
	}
}
