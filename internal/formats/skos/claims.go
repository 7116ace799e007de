package skos

import (
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
)

// A claim is a fact with the number of a statement that gives it.
type claim struct {
	facts.Fact
	by int32
}

var (
	deprecation = facts.Fact{Field: facts.Deprecated, Value: facts.Yes}
	inOwnScheme = facts.Fact{Field: facts.Scheme, Value: ownScheme}
)

// claims lists what the statements say of a concept, but for its IRI and its relations.
func (v *vocabulary) claims(c *concept) []claim {
	claims := append(v.labelClaims(c.node), v.inverse[c.node]...)
	for i, t := range v.about(c.node) {
		if field := v.fields[t.predicate]; field.HasLanguages() {
			claims = v.appendText(claims, field, i)
		} else if v.deprecates(t) {
			claims = append(claims, claim{deprecation, i})
		} else if value := v.valueOf(field, c, t.object); value != "" {
			claims = append(claims, claim{facts.Fact{Field: field, Value: value}, i})
		}
	}
	if c.isClass {
		claims = v.withClassClaims(c, claims)
	}
	return claims
}

// valueOf gives a node as the value of a field of c that has no language, or "" if it cannot be one.
func (v *vocabulary) valueOf(field facts.Field, c *concept, n node) string {
	switch {
	case field == facts.Parent || field == facts.ReplacedBy:
		if field == facts.ReplacedBy && v.terms[n].Kind == rdf.Literal { // OBO writes GO:0001 for obo:GO_0001
			n = v.find(obo + strings.Replace(v.value(n), ":", "_", 1))
		}
		if other := v.concept(n); other != nil && (other != c || field == facts.Parent) {
			return string(other.code)
		}
	case !v.isIRI(n):
	case field == facts.Scheme || field == facts.Collection:
		id, _ := ownName(v.value(n), ownGroups)
		return id
	case field.IsMapping():
		return v.value(n)
	}
	return ""
}

func isTrue(literal string) bool {
	literal = strings.TrimSpace(literal)
	return strings.EqualFold(literal, "true") || literal == "1"
}

func (v *vocabulary) deprecates(t statement) bool {
	if v.fields[t.predicate] == facts.Deprecated {
		return isTrue(v.value(t.object))
	}
	return t.object == v.known(owl+"DeprecatedClass") && t.predicate == v.known(rdf.Type)
}

func (v *vocabulary) isDeprecated(c *concept) bool {
	return slices.ContainsFunc(v.list[v.start[c.node]:v.start[c.node+1]], v.deprecates)
}

// readInverses gathers the claims whose concept is a statement's object, and the labels of groups.
func (v *vocabulary) readInverses() {
	v.inverse, v.groupLabels = map[node][]claim{}, map[string]map[string]string{}
	add := func(field facts.Field, of, value node, by int32) {
		if c := v.concept(of); c != nil {
			if value := v.valueOf(field, c, value); value != "" {
				v.inverse[of] = append(v.inverse[of], claim{facts.Fact{Field: field, Value: value}, by})
			}
		}
	}
	for i, t := range v.with(slices.Collect(maps.Keys(inverseProperties))...) {
		add(inverseProperties[v.value(t.predicate)], t.object, t.subject, i)
	}
	for i, t := range v.with(Namespace + "memberList") {
		for _, member := range v.items(t.object) {
			add(facts.Collection, member, t.subject, i)
		}
	}
	for _, t := range v.with(Namespace+"inScheme", Namespace+"topConceptOf") {
		v.labelGroup(t.object)
	}
	for _, t := range v.with(Namespace+"hasTopConcept", Namespace+"member", Namespace+"memberList") {
		v.labelGroup(t.subject)
	}
}

func (v *vocabulary) labelGroup(n node) {
	id, _ := ownName(v.value(n), ownGroups)
	if _, done := v.groupLabels[id]; !done {
		var group graph.Concept
		for _, label := range v.labelClaims(n) {
			facts.Add(&group, label.Fact)
		}
		v.groupLabels[id] = group.Labels
	}
}
