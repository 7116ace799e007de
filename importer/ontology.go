package importer

import (
	"context"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
)

// ontologyLayers parts an ontology into its concepts and its relations, so that
// either can be replaced alone. The second layer holds the ontology whole.
func ontologyLayers(o *graph.Ontology) ([]*layer, error) {
	hierarchy, err := graph.New(o.Concepts(), o.ExtraTypes(), nil)
	if err != nil {
		return nil, err
	}
	concepts, relations := newLayer(ownConcepts, kb.Concepts), newLayer(ownRelations, kb.Relations)
	concepts.graph, concepts.Rows = hierarchy, o.Len()
	if relations.graph, relations.Rows = o, weighted(o); relations.Rows == 0 {
		return []*layer{concepts}, nil
	}
	return []*layer{concepts, relations}, nil
}

// makeOntology lays the sources' concepts and relations over the base.
func (b *build) makeOntology(context.Context) (err error) {
	old := b.ontology
	if b.src.HasOntology() || old == nil {
		b.progress("building the ontology")
		if len(b.src.Concepts) > 0 || old == nil {
			err = b.putConcepts()
		} else {
			err = b.putRelations()
		}
	}
	if err != nil || b.src.Findings.Failed() {
		return err
	}
	if b.ontologyChanged {
		if b.ontology, err = joinOntology(b.sortedLayers(), &b.src.Findings); err != nil {
			return err
		}
	}
	if len(b.src.Concepts) > 0 && old != nil && weighted(old) > 0 && weighted(b.ontology) == 0 {
		b.src.Findings.Add(source.RelationsGone, source.Place{File: b.src.Files[0].Name}, "the new ontology has no relation but is-a, and the one that it replaces has %d; to keep any, export them and import that relations table too", weighted(old))
	}
	b.putAnchors()
	return nil
}

// putConcepts replaces the concepts, and their relations too if the source has any table of those.
func (b *build) putConcepts() (err error) {
	o := b.src.Ontology(nil)
	if o == nil {
		return nil
	}
	b.putStatements(o)
	own := b.named(ownRelations, kb.Relations)
	for _, set := range b.src.Relations {
		name := tableName(set.File)
		b.layers = slices.DeleteFunc(b.layers, func(l *layer) bool { return l.Kind == kb.Relations && (l.Name == name || l.Name == ownRelations) })
	}
	if b.ontology != nil {
		if err := b.followConcepts(compareMeanings(b.ontology, o)); err != nil {
			return err
		}
		if o, err = b.withoutLayers(o, own); err != nil {
			return err
		}
	}
	layers, err := ontologyLayers(o)
	for _, l := range layers {
		b.put(l)
	}
	return err
}

// putStatements keeps what the source's RDF files say. Without any, the stored
// statements stay if they are about the new concepts, as when those were
// exported as tables and edited.
func (b *build) putStatements(o *graph.Ontology) {
	said := b.src.Statements
	if said != nil && skos.AddNothing(said, o) { // so that an export imports as the same version
		said = nil
	}
	if said == nil && b.ontology != nil && sharesIRIs(b.ontology, o) {
		return
	}
	b.layers = slices.DeleteFunc(b.layers, func(l *layer) bool { return l.Kind == kb.Statements })
	if said != nil {
		l := newLayer(ownStatements, kb.Statements)
		l.Rows, l.Digest, l.Content = said.Count, kb.Digest(said.Packed), func() ([]byte, error) { return said.Packed, nil }
		b.layers = append(b.layers, l)
	}
}

func sharesIRIs(old, next *graph.Ontology) bool {
	iris := map[string]bool{}
	for id := range graph.ID(next.Len()) {
		iris[next.Details(id).IRI] = true
	}
	for id := range graph.ID(old.Len()) {
		if iri := old.Details(id).IRI; iri != "" && iris[iri] {
			return true
		}
	}
	return false
}

// joinOntology lays each layer of relations over the concepts. Rows that these
// make impossible are passed over.
func joinOntology(all []*layer, findings *source.Findings) (*graph.Ontology, error) {
	var hierarchy *layer
	var layers []*layer
	for _, l := range all {
		switch l.Kind {
		case kb.Concepts:
			hierarchy = l
		case kb.Relations:
			layers = append(layers, l)
		default:
			continue
		}
		if err := l.open(); err != nil {
			return nil, err
		}
	}
	if len(layers) == 1 && layers[0].fresh && layers[0].Name == ownRelations {
		return layers[0].graph, nil
	}
	concepts, types := hierarchy.graph.Concepts(), hierarchy.graph.ExtraTypes()
	var counted []graph.Relation
	for _, l := range layers {
		var links []graph.Relation
		l.Unapplied = 0
		for _, r := range l.relations() {
			switch {
			case l.Detached.Has(r.Source) || l.Detached.Has(r.Target):
				l.Unapplied++
			case r.Type == graph.IsA:
				links = append(links, r)
			default:
				counted = append(counted, r)
			}
		}
		concepts, types = l.addParents(concepts, hierarchy.graph, links, findings), append(types, l.graph.ExtraTypes()...)
	}
	return graph.New(concepts, types, counted)
}

// addParents gives the concepts, which are indexed as in hierarchy, with the
// layer's is-a links, but for those that would close a cycle.
func (l *layer) addParents(concepts []graph.Concept, hierarchy *graph.Ontology, links []graph.Relation, findings *source.Findings) []graph.Concept {
	for len(links) > 0 {
		linked := slices.Clone(concepts)
		for _, r := range links {
			id, _ := hierarchy.Lookup(r.Source)
			linked[id].Parents = append(slices.Clip(linked[id].Parents), r.Target)
		}
		cycles := graph.Cycles(linked)
		if len(cycles) == 0 {
			return linked
		}
		// The concepts alone have no cycle, so one of the links is on this one.
		cycle := cycles[0]
		i := slices.IndexFunc(links, func(r graph.Relation) bool {
			at := slices.Index(cycle, r.Source)
			return at >= 0 && cycle[(at+1)%len(cycle)] == r.Target
		})
		findings.Add(source.NotApplied, l.place(), "a stored row is kept, but does not apply: %s is-a %s would close a cycle; remove one of its links", links[i].Source, links[i].Target)
		links, l.Unapplied = slices.Delete(links, i, i+1), l.Unapplied+1
	}
	return concepts
}
