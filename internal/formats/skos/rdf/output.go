package rdf

import (
	"strconv"
	"strings"
)

// An output takes the statements of one file, and makes their terms.
type output struct {
	each          func(Triple)
	undefinedKeys []int // the lines of JSON-LD nodes with keys that stand for nothing

	names  map[string]string // one copy of each IRI and language tag, since most come many times
	buffer []byte
	labels map[string]Term // the blank nodes that the file names
	blanks int
}

func newOutput(each func(Triple)) *output {
	return &output{each: each, names: map[string]string{}, labels: map[string]Term{}}
}

func (o *output) add(subject Term, predicate string, object Term, line int) {
	o.each(Triple{subject, predicate, object, line})
}

// intern gives the one copy of start+end, which keeps neither of them in memory.
func (o *output) intern(start, end string) string {
	o.buffer = append(append(o.buffer[:0], start...), end...)
	name, ok := o.names[string(o.buffer)]
	if !ok {
		name = string(o.buffer)
		o.names[name] = name
	}
	return name
}

// reference gives the IRI for a reference of RDF/XML or JSON-LD, which may hold
// spaces and other characters that an IRI may not.
func (o *output) reference(base, ref string) Term {
	return Term{Value: o.intern(Escape(resolve(base, ref)), "")}
}

// language gives a tag of RDF/XML or JSON-LD in lower case, and reports whether
// it is well formed or empty. A locale like en_US counts as its tag.
func (o *output) language(tag string) (string, bool) {
	tag = strings.ReplaceAll(strings.ToLower(tag), "_", "-")
	return o.intern(tag, ""), languageTagLength(tag) == len(tag)
}

// blank gives a new node.
func (o *output) blank() Term {
	o.blanks++
	return Term{Kind: Blank, Value: "b" + strconv.Itoa(o.blanks)}
}

// labelled gives the blank node that the file calls so.
func (o *output) labelled(label string) Term {
	node, ok := o.labels[label]
	if !ok {
		node = o.blank()
		o.labels[strings.Clone(label)] = node
	}
	return node
}

// list links the items into an RDF collection, and gives its head.
func (o *output) list(items []Term, line int) Term {
	nodes := make([]Term, len(items), len(items)+1)
	for i := range nodes {
		nodes[i] = o.blank()
	}
	nodes = append(nodes, Term{Value: Namespace + "nil"})
	for i, item := range items {
		o.add(nodes[i], Namespace+"first", item, line)
		o.add(nodes[i], Namespace+"rest", nodes[i+1], line)
	}
	return nodes[0]
}
