package rdf

import (
	"io"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/xmldoc"
)

// maxDepth is how deeply nodes and lists may nest.
const maxDepth = xmldoc.MaxDepth

func parseTurtle(r io.Reader, base string, out *output) error {
	p := &turtle{lexer: newLexer(r), output: out, base: base, prefixes: map[string]string{}}
	for p.peek() != end {
		if !p.directive() {
			p.triples()
		}
	}
	return p.err
}

// turtle has a method for each production of the grammar. After an error the
// lexer is at the end of its input, so they all return.
type turtle struct {
	lexer
	*output
	base     string
	prefixes map[string]string // namespaces by prefix
	depth    int
}

// keyword gives the word that comes next, unless it is the prefix of a name. It reads nothing.
func (p *turtle) keyword() string {
	p.peek()
	if n := nameLength(p.rest, isNameLetter); !strings.HasPrefix(p.rest[n:], ":") {
		return p.rest[:n]
	}
	return ""
}

// directive reads a prefix or a base, in Turtle's own style or in SPARQL's.
func (p *turtle) directive() bool {
	keyword, own := strings.ToLower(p.keyword()), p.accept("@")
	if own {
		keyword = p.rest[:languageTagLength(p.rest)]
	}
	switch keyword {
	case "prefix":
		p.take(len(keyword))
		p.peek()
		name := strings.Clone(p.take(nameLength(p.rest, isNameLetter)))
		if !strings.HasPrefix(p.rest, ":") {
			p.unexpected("a prefix that ends with a colon")
		}
		p.accept(":")
		p.prefixes[name] = p.bracketed()
	case "base":
		p.take(len(keyword))
		p.base = p.bracketed()
	default:
		if own {
			p.fail("@%.20s is no directive; those are @prefix and @base", keyword)
		}
		return own
	}
	if own {
		p.expect(".")
	}
	return true
}

func (p *turtle) triples() {
	var subject Term
	described := false
	if p.accept("[") {
		described = p.peek() != ']'
		subject = p.anonymous()
	} else if subject = p.term(); subject.Kind == Literal {
		p.fail("a literal cannot be a subject")
	}
	if !described || p.peek() != '.' {
		p.predicates(subject)
	}
	p.expect(".")
}

func (p *turtle) predicates(subject Term) {
	for {
		predicate := p.verb()
		for more := true; more; more = p.accept(",") {
			p.peek()
			line := p.line
			if object := p.term(); p.err == nil {
				p.add(subject, predicate, object, line)
			}
		}
		if p.peek() != ';' {
			return
		}
		for p.peek() == ';' {
			p.take(1)
		}
		if c := p.peek(); c == '.' || c == ']' || c == end {
			return
		}
	}
}

func (p *turtle) verb() string {
	if p.peek() == 'a' && p.keyword() == "a" {
		p.take(1)
		return Type
	}
	return p.iri()
}

func (p *turtle) bracketed() string { return p.intern(resolve(p.base, p.iriRef()), "") }

func (p *turtle) iri() string {
	if p.peek() == '<' {
		return p.bracketed()
	}
	n := nameLength(p.rest, isNameLetter)
	if !strings.HasPrefix(p.rest[n:], ":") {
		p.unexpected("an IRI or a prefixed name")
		return ""
	}
	prefix := p.take(n + 1)
	namespace, declared := p.prefixes[prefix[:n]]
	if !declared {
		p.fail("the prefix %.40q is not declared; add an @prefix line for it", prefix)
	}
	return p.intern(namespace, strings.ReplaceAll(p.take(localLength(p.rest)), `\`, ""))
}

func (p *turtle) term() Term {
	switch c := p.peek(); c {
	case '"', '\'':
		mark := p.rest[:1]
		if len(p.rest) >= 3 && p.rest[1] == c && p.rest[2] == c {
			mark = p.rest[:3]
		}
		return p.literal(p.take(len(mark)), p.iri)
	case '[':
		p.take(1)
		return p.anonymous()
	case '(':
		return p.collection()
	case '_':
		return p.blankNode()
	case 't', 'f':
		if word := p.keyword(); word == "true" || word == "false" {
			return Term{Kind: Literal, Value: strings.Clone(p.take(len(word))), Datatype: XSD + "boolean"}
		}
	}
	if n, datatype := numberLength(p.rest); n > 0 {
		return Term{Kind: Literal, Value: strings.Clone(p.take(n)), Datatype: datatype}
	}
	return Term{Value: p.iri()}
}

func (p *turtle) blankNode() Term {
	p.expect("_:")
	n := nameLength(p.rest, isLabelStart)
	if n == 0 {
		p.fail("_: must be followed by a label of letters and digits")
	}
	return p.labelled(p.take(n))
}

// literal reads from just after the opening quotation mark.
func (p *turtle) literal(mark string, datatype func() string) Term {
	t := Term{Kind: Literal, Value: strings.Clone(p.quoted(mark))}
	if p.accept("@") {
		if t.Lang = p.intern(strings.ToLower(p.take(languageTagLength(p.rest))), ""); t.Lang == "" {
			p.fail("@ must be followed by a language tag, like en or ja-Hira")
		}
	} else if p.accept("^^") {
		t.Datatype = datatype()
	}
	return t
}

// anonymous reads a blank node's properties, from just after the [.
func (p *turtle) anonymous() Term {
	p.nest()
	node := p.blank()
	if p.peek() != ']' {
		p.predicates(node)
	}
	p.expect("]")
	p.depth--
	return node
}

func (p *turtle) collection() Term {
	p.nest()
	p.expect("(")
	var items []Term
	for c := p.peek(); c != ')' && c != end; c = p.peek() {
		items = append(items, p.term())
	}
	if p.expect(")"); p.err != nil {
		return Term{}
	}
	p.depth--
	return p.list(items, p.line)
}

func (p *turtle) nest() {
	if p.depth++; p.depth > maxDepth {
		p.fail("brackets nest more than %d deep", maxDepth)
	}
}
