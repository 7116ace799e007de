// Package rdf reads RDF 1.1 as Turtle, N-Triples, RDF/XML and JSON-LD, a
// statement at a time. It fetches nothing.
package rdf

import (
	"fmt"
	"strings"
)

// The namespaces of RDF's own vocabulary, and of XML Schema's datatypes.
const (
	Namespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	XSD       = "http://www.w3.org/2001/XMLSchema#"
)

// Type is the predicate that Turtle abbreviates to "a".
const Type = Namespace + "type"

// A Kind is a kind of term.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota
	Blank
	Literal
)

// A Term is a subject or an object.
type Term struct {
	Kind Kind
	// Value is an IRI, which is relative only in a file with no base; the label of
	// a blank node, from b1 on in each file; or a literal's text.
	Value    string
	Lang     string // of a literal, in lower case
	Datatype string // of a literal, if the file gives it one
}

// String gives the term as N-Triples and Turtle write it.
func (t Term) String() string {
	switch {
	case t.Kind == IRI:
		return "<" + t.Value + ">"
	case t.Kind == Blank:
		return "_:" + t.Value
	case t.Lang != "":
		return quote(t.Value) + "@" + t.Lang
	case t.Datatype != "":
		return quote(t.Value) + "^^<" + t.Datatype + ">"
	}
	return quote(t.Value)
}

// The characters that a string may write with a backslash, and the letters that stand for them.
const escaped, escapeLetters = "\t\b\n\r\f\"\\'", `tbnrf"\'`

func quote(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range s {
		switch i := strings.IndexRune(escaped, r); {
		case i >= 0 && r != '\'':
			b.WriteString(`\` + escapeLetters[i:i+1])
		case r < ' ' || r == '\x7f':
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// A Triple is a statement, with the line on which its object begins. In JSON-LD
// that is the line of the outermost node around it.
type Triple struct {
	Subject   Term
	Predicate string
	Object    Term
	Line      int
}
