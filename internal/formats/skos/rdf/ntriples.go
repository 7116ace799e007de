package rdf

import "io"

// nTriples reads the part of Turtle that has one statement a line, and no abbreviations.
type nTriples struct{ turtle }

func parseNTriples(r io.Reader, _ string, out *output) error {
	p := &nTriples{turtle{lexer: newLexer(r), output: out}}
	for last := 0; p.peek() != end; {
		line := p.line
		subject, predicate := p.node(), p.absolute()
		var object Term
		if p.accept(`"`) {
			object = p.literal(`"`, p.absolute)
		} else {
			object = p.node()
		}
		if !p.accept(".") {
			p.onlyTurtle("'.'")
		}
		if p.line != line || line == last {
			p.line = line
			p.fail("N-Triples has one whole statement a line; if the file is Turtle, name it .ttl")
		}
		if last = line; p.err == nil {
			p.add(subject, predicate, object, line)
		}
	}
	return p.err
}

func (p *nTriples) node() Term {
	if p.peek() == '_' {
		return p.blankNode()
	}
	return Term{Value: p.absolute()}
}

func (p *nTriples) absolute() string {
	if p.peek() != '<' {
		p.onlyTurtle("an IRI in angle brackets")
	}
	iri := p.bracketed()
	if schemeLength(iri) == 0 {
		p.fail("<%.40s> is relative, and N-Triples has only whole IRIs; if the file is Turtle, name it .ttl", iri)
	}
	return iri
}

func (p *nTriples) onlyTurtle(wanted string) {
	p.unexpected(wanted + ", as N-Triples has (a Turtle file is named .ttl)")
}
