package rdf

import (
	"encoding/xml"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/xmldoc"
)

// A scope holds what an element inherits.
type scope struct {
	base, lang string
	namespaces namespaces
}

// namespaces gives the namespace of each prefix, and under "" the default one.
type namespaces map[string]string

// with adds the declarations among the attributes, and leaves n as it is.
func (n namespaces) with(attributes []xml.Attr) namespaces {
	own := false
	for _, a := range attributes {
		if prefix, ok := declares(a); ok && n[prefix] != a.Value {
			if !own {
				inherited := n
				n, own = namespaces{}, true
				maps.Copy(n, inherited)
			}
			n[prefix] = a.Value
		}
	}
	return n
}

// declares gives the prefix that an attribute declares, if it declares one.
func declares(a xml.Attr) (prefix string, ok bool) {
	if a.Name.Space == "xmlns" {
		return a.Name.Local, true
	}
	return "", a.Name == xml.Name{Local: "xmlns"}
}

// An element is a start tag with its names resolved and its attributes sorted by their use.
type element struct {
	scope
	name xml.Name // as written
	iri  string
	line int

	has                 attributeSet
	named               Term // by rdf:about, rdf:resource or rdf:nodeID
	id                  Term
	datatype, parseType string
	properties          []property
}

func (e *element) String() string { return xmldoc.Written(e.name) }

type property struct{ iri, value string }

// An attributeSet says which of RDF/XML's own attributes an element has, and whether it has others.
type attributeSet uint8

const (
	about attributeSet = 1 << iota
	id
	nodeID
	resource
	datatype
	parseType
	properties
)

// ownAttributes is in the order of their bits.
var ownAttributes = []string{"about", "ID", "nodeID", "resource", "datatype", "parseType"}

// isReserved reports whether the name is part of the syntax, or once was, and so is no class or property.
func isReserved(iri string) bool {
	name, ok := strings.CutPrefix(iri, Namespace)
	return ok && (slices.Contains(ownAttributes, name) ||
		slices.Contains([]string{"RDF", "Description", "li", "aboutEach", "aboutEachPrefix", "bagID"}, name))
}

// allow refuses an element with attributes that its role has no use for.
func (p *rdfXML) allow(e *element, role string, allowed attributeSet) {
	switch extra := e.has &^ allowed; extra {
	case 0:
	case properties:
		p.fail("<%s> is %s, and so cannot have properties as attributes", e, role)
	default:
		p.fail("<%s> is %s, and so cannot have rdf:%s", e, role, ownAttributes[bits.TrailingZeros8(uint8(extra))])
	}
}

func (p *rdfXML) enter(start xml.StartElement, outer scope) *element {
	e := &element{scope: outer, name: start.Name, line: p.doc.Line()}
	e.namespaces = e.namespaces.with(start.Attr)
	e.iri = p.expand(start.Name, e.namespaces)
	for _, a := range start.Attr {
		switch a.Name {
		case xml.Name{Space: "xml", Local: "base"}:
			e.base = resolve(e.base, a.Value)
		case xml.Name{Space: "xml", Local: "lang"}:
			var ok bool
			if e.lang, ok = p.language(a.Value); !ok {
				p.fail("xml:lang is %.40q, which is no language tag like en or ja-Hira", a.Value)
			}
		}
	}
	for _, a := range start.Attr {
		if !isForXML(a.Name) {
			p.attribute(e, a)
		}
	}
	return e
}

// isForXML reports whether XML keeps the attribute's name for itself.
func isForXML(name xml.Name) bool {
	start := name.Space
	if start == "" {
		start = name.Local
	}
	return len(start) >= len("xml") && strings.EqualFold(start[:len("xml")], "xml")
}

// expand gives the IRI that a name stands for.
func (p *rdfXML) expand(name xml.Name, declared namespaces) string {
	namespace := declared[name.Space]
	if namespace == "" && name.Space != "" {
		p.fail("the prefix of %s is not declared; add an xmlns:%s attribute for it", xmldoc.Written(name), name.Space)
	} else if namespace == "" {
		p.fail("<%s> is in no namespace, so this is not RDF/XML", name.Local)
	}
	return p.intern(Escape(namespace), name.Local)
}

func (p *rdfXML) attribute(e *element, a xml.Attr) {
	var iri string
	switch {
	case a.Name.Space != "":
		iri = p.expand(a.Name, e.namespaces)
	case slices.Contains([]string{"about", "ID", "resource", "parseType", "type"}, a.Name.Local): // as in the first RDF/XML
		iri = p.intern(Namespace, a.Name.Local)
	case e.iri != Namespace+"RDF":
		p.fail("the attribute %s of <%s> needs a prefix", a.Name.Local, e)
	}
	if !isReserved(iri) {
		e.has, e.properties = e.has|properties, append(e.properties, property{iri, a.Value})
		return
	}
	i := slices.Index(ownAttributes, iri[len(Namespace):])
	if i < 0 || e.has&(1<<i) != 0 {
		p.fail("<%s> cannot have the attribute %s", e, xmldoc.Written(a.Name))
		return
	}
	which := attributeSet(1 << i)
	if e.has |= which; which&(id|nodeID) != 0 && !isXMLName(a.Value) {
		p.fail("%s is %.40q, but must be an XML name: a letter or _, and then letters, digits, _, - or full stops", xmldoc.Written(a.Name), a.Value)
	}
	switch which {
	case about, resource:
		e.named = p.reference(e.base, a.Value)
	case nodeID:
		e.named = p.labelled(a.Value)
	case id:
		if e.id = p.reference(e.base, "#"+a.Value); p.ids[e.id] {
			p.fail(`the rdf:ID %q comes twice; write rdf:about="#%[1]s" to say more of that resource`, a.Value)
		}
		p.ids[e.id] = true
	case datatype:
		e.datatype = p.reference(e.base, a.Value).Value
	case parseType:
		e.parseType = a.Value
	}
}
