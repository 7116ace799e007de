package skos

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
)

// current gives a relation as the ontology has it. The count of one that it lacks is 0.
func (r *revision) current(key graph.Relation) graph.Relation {
	relation, _ := r.o.RelationOf(key)
	return relation
}

// isBare reports whether a relation says no more than a link without a count does.
func isBare(r graph.Relation) bool { return r.Count == 1 && r.Evidence == "" && !r.Pooled }

// dropLinks drops the statements of each relation that has changed. If
// its count has only grown, a link that has none of its own is still true.
func (r *revision) dropLinks(links []link) {
	stated := totals(links)
	for _, l := range links {
		before, now := stated[l.Key()], r.current(l.Key())
		same := math.Abs(now.Count-before.Count) <= now.Count*graph.CountRounding && now.Evidence == before.Evidence && now.Pooled == before.Pooled
		if l.Type == graph.IsA || same || !l.counted && (isBare(now) || now.Count > 1 && !now.Pooled) {
			continue
		}
		if r.dropped[l.by] = true; l.counted {
			for i := range r.about(r.list[l.by].subject) {
				r.dropped[i] = true
			}
		}
	}
}

// addLinks states what is left of each relation's count: as skos:related or as
// a restriction if that says just as much, and otherwise in [Vocabulary].
func (r *revision) addLinks(links []link, types []graph.RelationType) {
	properties := map[graph.RelationType]node{}
	counted, implied := map[graph.RelationType]bool{}, map[graph.RelationType]bool{}
	for _, l := range links {
		implied[l.Type] = implied[l.Type] || !l.counted && !r.dropped[l.by]
		if l.property != none {
			properties[l.Type] = l.property
		}
	}
	stated := totals(slices.DeleteFunc(links, func(l link) bool { return r.dropped[l.by] }))
	for _, relation := range r.o.Relations() {
		key, from, to := relation.Key(), r.nodeWith(relation.Source), r.nodeWith(relation.Target)
		back := graph.Relation{Source: key.Target, Type: key.Type, Target: key.Source}
		property, hasProperty := properties[key.Type]
		switch left := relation.Count - stated[key].Count; {
		case left <= relation.Count*graph.CountRounding:
		case isBare(relation) && left == 1 && hasProperty && r.isClass(from):
			restriction := r.blank()
			r.say(from, rdfs+"subClassOf", restriction)
			r.say(restriction, rdf.Type, r.iri(owl+"Restriction"))
			r.say(restriction, owl+"onProperty", property)
			r.say(restriction, owl+"someValuesFrom", to)
			implied[key.Type] = true
		case isBare(relation) && left == 1 && key.Type == graph.Related && stated[back].Count == 0 && isBare(r.current(back)):
			r.say(from, Namespace+"related", to)
			implied[graph.Related] = true
		default:
			r.addCounted(from, to, relation, left)
			counted[key.Type] = true
		}
	}
	r.addTypes(types, counted, implied)
}

func (r *revision) addCounted(from, to node, relation graph.Relation, count float64) {
	n, number, datatype := r.blank(), strconv.FormatFloat(count, 'f', -1, 64), rdf.XSD+"integer"
	if strings.Contains(number, ".") {
		datatype = rdf.XSD + "decimal"
	}
	r.say(n, Vocabulary+"source", from)
	r.say(n, Vocabulary+"relation", r.literal(string(relation.Type), "", ""))
	r.say(n, Vocabulary+"target", to)
	r.say(n, Vocabulary+"count", r.literal(number, "", datatype))
	if relation.Evidence != "" {
		r.say(n, Vocabulary+"evidence", r.literal(string(relation.Evidence), "", ""))
	}
	if relation.Pooled {
		r.say(n, Vocabulary+"pooled", r.literal("true", "", rdf.XSD+"boolean"))
	}
}

// addTypes declares the relation types that are new or newly counted, unless
// skos:related or a restriction implies them.
func (r *revision) addTypes(declared []graph.RelationType, counted, implied map[graph.RelationType]bool) {
	explicit := r.declaredTypes()
	for _, kind := range r.o.ExtraTypes() {
		if !implied[kind] && !slices.Contains(explicit, kind) && (counted[kind] || !slices.Contains(declared, kind)) {
			n := r.blank()
			r.say(n, rdf.Type, r.iri(Vocabulary+"RelationType"))
			r.say(n, Vocabulary+"relation", r.literal(string(kind), "", ""))
		}
	}
}
