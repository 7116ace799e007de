package skos

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
)

// nameConcepts takes as codes the first of these that tells the concepts apart:
// their notations, the last parts of their IRIs, their IRIs.
func (v *vocabulary) nameConcepts() {
	if v.notations = v.nameByNotation(); !v.notations && !v.name(localName) {
		v.name(wholeName)
	}
}

// keepCodes gives the concepts that a stored ontology has, by their IRIs, their stored codes,
// or one new concept could change the code of every other. Notations are followed, since with those it
// is the vocabulary that chooses the codes, but not by a concept that has gone by its IRI until now.
func (v *vocabulary) keepCodes(stored *graph.Ontology) {
	if stored == nil {
		return
	}
	codes, taken := map[*concept]graph.Code{}, map[graph.Code]bool{}
	for id := range graph.ID(stored.Len()) {
		iri, code := stored.Details(id).IRI, stored.Code(id)
		if c := v.concept(v.find(iri)); c != nil && (!v.notations || code == c.code || isFromIRI(code, iri)) {
			codes[c], taken[code] = code, true
		}
	}
	var differing []*concept
	for i := range v.concepts {
		if c := &v.concepts[i]; codes[c] != "" && codes[c] != c.code {
			differing = append(differing, c)
		}
	}
	if len(differing) == 0 {
		return
	}
	first := differing[0]
	v.report(source.Assumed, first.declared, "the stored codes are kept for %s, such as %s in place of %s; import with --replace to take the new ones",
		source.Count(len(differing), "concept"), codes[first], first.code)
	for i := range v.concepts {
		c := &v.concepts[i]
		if code, known := codes[c]; known {
			c.code = code
			continue
		}
		if taken[c.code] {
			c.code = graph.Code(v.value(c.node))
		}
		taken[c.code] = true
	}
}

func isFromIRI(code graph.Code, iri string) bool {
	return string(code) == localName(iri) || string(code) == wholeName(iri)
}

func wholeName(iri string) string {
	name, _ := ownName(iri, ownConcepts)
	return name
}

func (v *vocabulary) name(codeOf func(iri string) string) bool {
	taken := make(map[string]bool, len(v.concepts))
	for i, c := range v.concepts {
		code := codeOf(v.value(c.node))
		if code == "" || taken[code] {
			return false
		}
		taken[code], v.concepts[i].code = true, graph.Code(code)
	}
	return true
}

func (v *vocabulary) notation(c *concept) string {
	return source.Clean(v.text(c.node, Namespace+"notation"))
}

// nameByNotation fails unless every live concept has a notation, and most
// concepts one of their own. The others go by their IRIs.
func (v *vocabulary) nameByNotation() bool {
	holders := map[string][]*concept{}
	var lacking []*concept
	for i := range v.concepts {
		c := &v.concepts[i]
		if notation := v.notation(c); notation != "" {
			holders[notation] = append(holders[notation], c)
		} else if !v.isDeprecated(c) {
			lacking = append(lacking, c)
		}
	}
	named := 0
	for notation, sharing := range holders {
		if owner := v.ownerAmong(sharing); owner != nil {
			owner.code, named = graph.Code(notation), named+1
		}
	}
	switch {
	case len(holders) == 0 || 2*len(lacking) >= len(v.concepts):
		return false
	case len(lacking) > 0:
		v.report(source.Assumed, lacking[0].declared, "the codes are taken from the IRIs, since a notation is missing from %s, such as <%s>; give each one to have notations as codes", source.Count(len(lacking), "concept"), v.value(lacking[0].node))
		return false
	case 2*named < len(v.concepts) && named < len(holders):
		v.report(source.Assumed, v.concepts[0].declared, "the codes are taken from the IRIs, since only %d of %d concepts have a notation to themselves", named, len(v.concepts))
		return false
	}
	v.nameOthers(holders)
	return true
}

// ownerAmong gives the one concept, or else the one live concept, of those that have a notation; or nil.
func (v *vocabulary) ownerAmong(sharing []*concept) *concept {
	if len(sharing) > 1 {
		sharing = slices.DeleteFunc(slices.Clone(sharing), v.isDeprecated)
	}
	if len(sharing) != 1 {
		return nil
	}
	return sharing[0]
}

// nameOthers gives a code to each concept that has no notation to itself.
func (v *vocabulary) nameOthers(holders map[string][]*concept) {
	taken := map[string]bool{"": true}
	for i := range v.concepts {
		c := &v.concepts[i]
		if c.code != "" {
			continue
		}
		iri := v.value(c.node)
		code := localName(iri)
		if taken[code] || holders[code] != nil {
			code = wholeName(iri)
		}
		taken[code], c.code = true, graph.Code(code)
		if sharing := holders[v.notation(c)]; len(sharing) > 1 {
			other := sharing[0]
			if other == c {
				other = sharing[1]
			}
			v.report(source.Assumed, c.declared, "<%s> shares the notation %s with <%s>, so its code is %s; give it a notation of its own", iri, v.notation(c), v.value(other.node), code)
		}
	}
}
