package rdf

import (
	"bytes"
	"encoding/xml"
	"io"
	"strconv"

	"github.com/imichi-dev/imichi/internal/formats/xmldoc"
	"github.com/imichi-dev/imichi/internal/source"
)

func parseXML(r io.Reader, base string, out *output) error {
	p := &rdfXML{output: out, doc: xmldoc.NewReader(r), ids: map[Term]bool{}}
	start, err := p.doc.Root()
	if err != nil {
		return err
	}
	switch root := p.enter(start, scope{base: base}); {
	case p.err != nil:
	case root.iri == Namespace+"RDF":
		p.elements(root, func(e *element) { p.node(e) })
	default:
		p.node(root)
	}
	if p.err != nil {
		return p.err
	}
	return p.doc.Finish()
}

// rdfXML has a method for each production of the grammar. It keeps the first
// error, and then reads no more.
type rdfXML struct {
	*output
	doc *xmldoc.Reader
	ids map[Term]bool // those that rdf:ID has made
	err error
}

func (p *rdfXML) fail(format string, args ...any) {
	if p.err == nil {
		p.err = source.Syntaxf(p.doc.Line(), format, args...)
	}
}

func (p *rdfXML) state(subject Term, predicate string, object Term, line int) {
	if p.err == nil {
		p.add(subject, predicate, object, line)
	}
}

// next gives the next token, or nil after an error.
func (p *rdfXML) next() (token xml.Token) {
	if p.err == nil {
		token, p.err = p.doc.Token()
	}
	return token
}

// content visits each child of the open element, and gives its text if it has no child.
func (p *rdfXML) content(parent *element, visit func(*element)) string {
	var text []byte
	for children := false; ; {
		switch token := p.next().(type) {
		case xml.StartElement:
			p.refuseText(parent, text)
			if text, children = nil, true; p.err == nil {
				visit(p.enter(token, parent.scope))
			}
		case xml.CharData:
			if children {
				p.refuseText(parent, token)
			} else {
				text = append(text, token...)
			}
		case xml.EndElement, nil:
			return string(text)
		}
	}
}

// elements is content for an element that may hold no text.
func (p *rdfXML) elements(parent *element, visit func(*element)) {
	p.refuseText(parent, []byte(p.content(parent, visit)))
}

func (p *rdfXML) refuseText(e *element, text []byte) {
	if text = bytes.Trim(text, " \t\r\n"); len(text) > 0 {
		p.fail(`the text %.20q has no place in <%s>; a property holds either text or one node, and text with markup needs rdf:parseType="Literal"`, text, e)
	}
}

// node reads an element that describes a resource.
func (p *rdfXML) node(e *element) Term {
	if isReserved(e.iri) && e.iri != Namespace+"Description" {
		p.fail("<%s> cannot describe a resource", e)
	}
	p.allow(e, "a node", about|id|nodeID|properties)
	var subject Term
	switch e.has &^ properties {
	case 0:
		subject = p.blank()
	case about, nodeID:
		subject = e.named
	case id:
		subject = e.id
	default:
		p.fail("<%s> may have only one of rdf:about, rdf:ID and rdf:nodeID", e)
	}
	if e.iri != Namespace+"Description" {
		p.state(subject, Type, Term{Value: e.iri}, e.line)
	}
	p.attributes(subject, e)
	p.properties(subject, e)
	return subject
}

// attributes states the properties that are written as attributes.
func (p *rdfXML) attributes(subject Term, e *element) {
	for _, a := range e.properties {
		object := Term{Kind: Literal, Value: a.value, Lang: e.lang}
		if a.iri == Type {
			object = p.reference(e.base, a.value)
		}
		p.state(subject, a.iri, object, e.line)
	}
}

func (p *rdfXML) properties(subject Term, node *element) {
	items := 0
	p.elements(node, func(e *element) {
		predicate := e.iri
		if predicate == Namespace+"li" {
			items++
			predicate = p.intern(Namespace+"_", strconv.Itoa(items))
		} else if isReserved(predicate) {
			p.fail("<%s> cannot be a property of <%s>", e, node)
		}
		object := p.object(e)
		p.state(subject, predicate, object, e.line)
		if e.has&id != 0 { // it names the statement itself
			p.state(e.id, Type, Term{Value: Namespace + "Statement"}, e.line)
			p.state(e.id, Namespace+"subject", subject, e.line)
			p.state(e.id, Namespace+"predicate", Term{Value: predicate}, e.line)
			p.state(e.id, Namespace+"object", object, e.line)
		}
	})
}

// object reads the content of an element that names a property.
func (p *rdfXML) object(e *element) Term {
	switch {
	case e.has&parseType != 0:
		p.allow(e, "a property with rdf:parseType", id|parseType)
		return p.parsed(e)
	case e.has&(resource|nodeID|properties) != 0:
		return p.empty(e)
	}
	p.allow(e, "a property", id|datatype)
	var nodes []Term
	text := p.content(e, func(child *element) {
		p.allow(e, "a property that holds a node", id)
		if len(nodes) > 0 {
			p.fail("the property <%s> holds several nodes; give each a property element of its own", e)
		}
		nodes = append(nodes, p.node(child))
	})
	switch {
	case len(nodes) > 0:
		return nodes[0]
	case e.has&datatype != 0:
		return Term{Kind: Literal, Value: text, Datatype: e.datatype}
	}
	return Term{Kind: Literal, Value: text, Lang: e.lang}
}

// parsed reads a property as its rdf:parseType says. An unknown one is Literal.
func (p *rdfXML) parsed(e *element) Term {
	switch e.parseType {
	case "Resource":
		node := p.blank()
		p.properties(node, e)
		return node
	case "Collection":
		var nodes []Term
		if p.elements(e, func(child *element) { nodes = append(nodes, p.node(child)) }); p.err != nil {
			return Term{}
		}
		return p.list(nodes, e.line)
	}
	return Term{Kind: Literal, Value: p.markup(e.namespaces), Datatype: Namespace + "XMLLiteral"}
}

// empty reads a property whose attributes name or describe its object.
func (p *rdfXML) empty(e *element) Term {
	p.allow(e, "a property whose object is a resource", id|resource|nodeID|properties)
	object := e.named
	switch e.has & (resource | nodeID) {
	case 0:
		object = p.blank()
	case resource | nodeID:
		p.fail("<%s> may have only one of rdf:resource and rdf:nodeID", e)
	}
	p.attributes(object, e)
	refuse := func(*element) { p.fail("<%s> must be empty, since its attributes give its object", e) }
	if text := p.content(e, refuse); len(bytes.TrimSpace([]byte(text))) > 0 {
		refuse(nil)
	}
	return object
}
