package skos

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/text/languages"
)

// A style is how a file says things, so that additions say them in the same way.
type style struct {
	broader, narrower           bool
	topConceptOf, hasTopConcept bool
	notations                   bool
	ownScheme                   bool // it holds the concepts that have no other
}

func (v *vocabulary) style() style {
	if len(v.list) == 0 {
		return style{true, true, true, true, true, true}
	}
	uses := func(term string) bool { return v.known(Namespace+term) != none }
	return style{uses("broader") || !uses("narrower"), uses("narrower"), uses("topConceptOf"), uses("hasTopConcept"), v.notations, v.known(ownScheme) != none}
}

func (r *revision) say(subject node, predicate string, object node) {
	r.additions = append(r.additions, statement{subject: subject, predicate: r.iri(predicate), object: object})
}

func (r *revision) sayIf(wanted bool, subject node, predicate string, object node) {
	if wanted {
		r.say(subject, predicate, object)
	}
}

func (r *revision) literal(value, lang, datatype string) node {
	return r.add(rdf.Term{Kind: rdf.Literal, Value: value, Lang: lang, Datatype: datatype})
}

func (r *revision) nodeWith(code graph.Code) node {
	id, _ := r.o.Lookup(code)
	return r.nodes[id]
}

// isClass reports whether a concept is written as a class. A new one is, in a file of classes.
func (r *revision) isClass(n node) bool {
	if c := r.concept(n); c != nil {
		return c.isClass
	}
	return r.hasClasses
}

func (r *revision) groupNode(id string) node {
	if n := r.find(id); n != none {
		return n
	}
	if rdf.IsAbsolute(id) {
		return r.iri(id)
	}
	return r.nodeOf(ownGroups + url.PathEscape(id))
}

func (r *revision) addFacts() {
	for id, n := range r.nodes {
		now, old := r.o.Concept(graph.ID(id)), r.concept(n)
		var claims []claim
		switch {
		case old != nil:
			claims = r.claims(old)
		case !r.hasClasses:
			r.say(n, rdf.Type, r.iri(Namespace+"Concept"))
		case r.known(owl+"Class") == none:
			r.say(n, rdf.Type, r.iri(rdfs+"Class"))
		default:
			r.say(n, rdf.Type, r.iri(owl+"Class"))
		}
		if r.style.notations && (old == nil || r.recoded[n]) {
			r.say(n, Namespace+"notation", r.literal(string(now.Code), "", ""))
		}
		wanted := r.wanted(now)
		for _, f := range r.missing(claims, wanted) {
			r.addFact(n, f)
		}
		if !standsAtTop(wanted) || old != nil && standsAtTop(factsOf(claims)) {
			continue
		}
		for _, f := range wanted {
			if f.Field == facts.Scheme {
				r.sayIf(r.style.topConceptOf, n, Namespace+"topConceptOf", r.groupNode(f.Value))
				r.sayIf(r.style.hasTopConcept, r.groupNode(f.Value), Namespace+"hasTopConcept", n)
			}
		}
	}
}

func (r *revision) addFact(n node, f facts.Fact) {
	switch f.Field {
	case facts.Label:
		predicate := Namespace + "prefLabel"
		if r.isClass(n) && r.known(predicate) == none {
			predicate = rdfs + "label"
		}
		r.say(n, predicate, r.literal(f.Value, f.Lang, ""))
	case facts.Reading:
		r.say(n, Namespace+"altLabel", r.literal(f.Value, readingTag(f), ""))
	case facts.Parent:
		parent, isClass := r.nodeWith(graph.Code(f.Value)), r.isClass(n)
		r.sayIf(isClass, n, rdfs+"subClassOf", parent)
		r.sayIf(!isClass && r.style.broader, n, Namespace+"broader", parent)
		r.sayIf(!isClass && r.style.narrower, parent, Namespace+"narrower", n)
	case facts.Scheme:
		r.say(n, Namespace+"inScheme", r.groupNode(f.Value))
	case facts.Collection:
		r.say(r.groupNode(f.Value), Namespace+"member", n)
	case facts.Deprecated:
		r.say(n, owl+"deprecated", r.literal("true", "", rdf.XSD+"boolean"))
	case facts.ReplacedBy:
		r.say(n, dcterms+"isReplacedBy", r.nodeWith(graph.Code(f.Value)))
	default:
		if f.Field.IsMapping() {
			r.say(n, properties[f.Field][0], r.iri(f.Value))
		} else {
			r.say(n, properties[f.Field][0], r.literal(f.Value, f.Lang, ""))
		}
	}
}

// readingTag gives a reading a language tag that names its script, which is what marks it as one.
func readingTag(f facts.Fact) string {
	switch lang, script := cmp.Or(f.Lang, "ja"), languages.Detect(f.Value); {
	case strings.Contains(lang, "-") || script == "ko":
		return lang
	case script == "ja":
		return lang + "-hrkt"
	default:
		return lang + "-latn"
	}
}

// addGroups declares the new schemes and collections, and revises the labels of all.
func (r *revision) addGroups() {
	if len(r.list) == 0 {
		r.say(r.iri(ownScheme), rdf.Type, r.iri(Namespace+"ConceptScheme"))
	}
	for _, g := range r.o.Groups() {
		n, wanted := r.groupNode(g.ID), facts.Of(graph.Concept{Labels: g.Labels})
		var claims []claim
		switch {
		case int(n) < len(r.places): // the statements name it
			claims = slices.DeleteFunc(r.labelClaims(n), func(c claim) bool { return c.Field != facts.Label })
		case g.IsScheme:
			r.say(n, rdf.Type, r.iri(Namespace+"ConceptScheme"))
		default:
			r.say(n, rdf.Type, r.iri(Namespace+"Collection"))
		}
		if len(wanted) == 0 { // as when its concepts came back from a table without it
			continue
		}
		r.dropUnwanted(claims, wanted)
		for _, f := range r.missing(claims, wanted) {
			r.say(n, Namespace+"prefLabel", r.literal(f.Value, f.Lang, ""))
		}
	}
}
