package skos

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/source"
)

// superclasses calls found with each class expression that a class is said to
// be a subclass of, and with the statement that says so. To be a subclass of an
// intersection, or equivalent to one, is to be a subclass of each of its parts.
func (v *vocabulary) superclasses(c *concept, found func(expression node, by int32)) {
	for i, t := range v.about(c.node) {
		if t.predicate != v.known(rdfs+"subClassOf") && (t.predicate != v.known(owl+"equivalentClass") || !v.isBlank(t.object)) {
			continue
		}
		seen := map[node]bool{c.node: true}
		for queue := []node{t.object}; len(queue) > 0; queue = queue[1:] {
			if n := queue[0]; !seen[n] {
				if seen[n] = true; v.isBlank(n) {
					queue = append(queue, v.items(v.object(n, owl+"intersectionOf"))...)
				}
				found(n, i)
			}
		}
	}
}

// openCircles passes over one link of each circle of subclasses. OWL allows
// those, as a way to say that classes are equivalent, and a hierarchy does not.
func (v *vocabulary) openCircles() {
	v.circular = map[[2]node]bool{}
	entered, left := map[node]bool{}, map[node]bool{}
	var climb func(c *concept)
	climb = func(c *concept) {
		if c == nil || !c.isClass || entered[c.node] {
			return
		}
		entered[c.node] = true
		v.superclasses(c, func(above node, by int32) {
			if entered[above] && !left[above] {
				v.circular[[2]node{c.node, above}] = true
				v.report(source.LeftOut, by, "%s and %s are subclasses of each other; the second stands under the first, and this statement is kept for export only", c.code, v.concept(above).code)
			}
			climb(v.concept(above))
		})
		left[c.node] = true
	}
	for i := range v.concepts {
		climb(&v.concepts[i])
	}
}

// withClassClaims adds a class's parents. A class that has no definition is defined by its comments.
func (v *vocabulary) withClassClaims(c *concept, claims []claim) []claim {
	if !slices.ContainsFunc(claims, func(c claim) bool { return c.Field == facts.Definition }) {
		for i, note := range claims {
			if note.Field == facts.Note("general") && v.list[note.by].predicate != v.known(Namespace+"note") {
				claims[i].Field = facts.Definition
			}
		}
	}
	v.superclasses(c, func(expression node, by int32) {
		if parent := v.concept(expression); parent != nil && !v.circular[[2]node{c.node, expression}] {
			claims = append(claims, claim{facts.Fact{Field: facts.Parent, Value: string(parent.code)}, by})
		}
	})
	return claims
}

// restrictions reads each existential restriction of a class as a relation.
func (v *vocabulary) restrictions() (links []link) {
	types := map[node]graph.RelationType{}
	for i := range v.concepts {
		if c := &v.concepts[i]; c.isClass {
			v.superclasses(c, func(expression node, by int32) {
				property, target := v.object(expression, owl+"onProperty"), v.concept(v.filler(expression))
				if property == none || !v.isIRI(property) || target == nil {
					return
				}
				if _, ok := types[property]; !ok {
					types[property] = v.typeOf(property)
				}
				if kind := types[property]; kind != "" && kind != graph.IsA {
					links = append(links, link{Relation: graph.Relation{Source: c.code, Type: kind, Target: target.code, Count: 1}, by: by, property: property})
				}
			})
		}
	}
	return links
}

// filler gives the class of which a restriction demands at least one value, or none.
func (v *vocabulary) filler(restriction node) node {
	if least, _ := strconv.Atoi(v.text(restriction, owl+"minQualifiedCardinality", owl+"qualifiedCardinality")); least > 0 {
		return v.object(restriction, owl+"onClass")
	}
	return v.object(restriction, owl+"someValuesFrom")
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// typeOf names a property's relation type after its English label, or else its IRI: hasPart is has-part.
func (v *vocabulary) typeOf(property node) graph.RelationType {
	name := localName(v.value(property))
	for _, label := range v.labelClaims(property) {
		if label.Field == facts.Label && label.Lang == "en" {
			name = label.Value
		}
	}
	// The API separates types by commas.
	return source.TypeNamed(strings.ReplaceAll(camelHump.ReplaceAllString(name, "$1 $2"), ",", " "))
}
