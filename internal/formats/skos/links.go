package skos

import (
	"slices"
	"strconv"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/source"
)

// A link is a relation with the number of a statement that gives it.
type link struct {
	graph.Relation
	by       int32
	counted  bool // it is stated in [Vocabulary], so repeats add up
	property node // of a restriction, and otherwise none
}

// links gives the relations other than is-a, and the types that the statements declare.
func (v *vocabulary) links() (links []link, types []graph.RelationType) {
	links = v.restrictions()
	for i, t := range v.with(Namespace + "related") {
		if a, b := v.concept(t.subject), v.concept(t.object); a != nil && b != nil {
			links = append(links,
				link{Relation: graph.Relation{Source: a.code, Type: graph.Related, Target: b.code, Count: 1}, by: i, property: none},
				link{Relation: graph.Relation{Source: b.code, Type: graph.Related, Target: a.code, Count: 1}, by: i, property: none})
		}
	}
	types = v.declaredTypes()
	for _, l := range links {
		types = append(types, l.Type)
	}
	slices.Sort(types)
	return append(links, v.countedLinks()...), slices.Compact(types)
}

func (v *vocabulary) declaredTypes() (types []graph.RelationType) {
	for _, t := range v.with(rdf.Type) {
		if t.object == v.known(Vocabulary+"RelationType") {
			types = append(types, source.TypeNamed(v.text(t.subject, Vocabulary+"relation")))
		}
	}
	return types
}

func (v *vocabulary) countedLinks() (links []link) {
	for i, t := range v.with(Vocabulary + "source") {
		from, to := v.concept(t.object), v.concept(v.object(t.subject, Vocabulary+"target"))
		count, err := strconv.ParseFloat(v.text(t.subject, Vocabulary+"count"), 64)
		if from == nil || to == nil || err != nil {
			v.report(source.BadValue, i, "the relation is not whole; give it a count, and a source and a target that are concepts of this file")
			continue
		}
		kind := source.TypeNamed(v.text(t.subject, Vocabulary+"relation"))
		r := graph.Relation{Source: from.code, Type: kind, Target: to.code, Count: count}
		r.Evidence, r.Pooled = graph.Evidence(v.text(t.subject, Vocabulary+"evidence")), isTrue(v.text(t.subject, Vocabulary+"pooled"))
		links = append(links, link{r, i, true, none})
	}
	return links
}

// distinct gives the links without those that only say again what another does.
func distinct(links []link) (kept []link) {
	seen := map[graph.Relation]bool{}
	for _, l := range links {
		if key := l.Key(); l.counted {
			kept = append(kept, l)
		} else if !seen[key] {
			seen[key], kept = true, append(kept, l)
		}
	}
	return kept
}

// totals gives the relations that the links add up to, by their keys.
func totals(links []link) map[graph.Relation]graph.Relation {
	sums := map[graph.Relation]graph.Relation{}
	for _, l := range distinct(links) {
		r := l.Relation
		if sum, ok := sums[l.Key()]; ok {
			r.Count, r.Pooled = sum.Count+r.Count, sum.Pooled && r.Pooled
			r.Evidence = graph.JoinEvidence(slices.DeleteFunc([]graph.Evidence{sum.Evidence, r.Evidence}, func(e graph.Evidence) bool { return e == "" }))
		}
		sums[l.Key()] = r
	}
	return sums
}
