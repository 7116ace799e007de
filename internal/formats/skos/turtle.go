package skos

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
)

// leading lists the predicates that are written first, so that a reader sees at once what a subject is.
var leading = []string{rdf.Type, Namespace + "notation", Namespace + "prefLabel", rdfs + "label", Vocabulary + "source", Vocabulary + "relation", Vocabulary + "target"}

var (
	// plainName matches the local names that need no escape after a prefix.
	plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	// bareLiterals matches the literals that Turtle writes without quotes, by datatype.
	bareLiterals = map[string]*regexp.Regexp{
		rdf.XSD + "integer": regexp.MustCompile(`^\d+$`),
		rdf.XSD + "decimal": regexp.MustCompile(`^\d+\.\d+$`),
		rdf.XSD + "boolean": regexp.MustCompile(`^(true|false)$`),
	}
)

// writeTurtle writes settled statements, with a paragraph for each subject.
func (s *statements) writeTurtle(w io.Writer) error {
	out := bufio.NewWriter(w)
	short := s.writePrefixes(out)
	isObject := make([]bool, len(s.terms))
	for _, t := range s.list {
		isObject[t.object] = true
	}
	firstBlank := slices.IndexFunc(s.terms, func(t rdf.Term) bool { return t.Kind == rdf.Blank })
	name := func(n node) string {
		switch t := s.terms[n]; {
		case t.Kind == rdf.Blank && isObject[n]:
			return "_:b" + strconv.Itoa(int(n)-firstBlank+1)
		case t.Kind == rdf.Blank:
			return "[]"
		case t.Kind == rdf.IRI && short[t.Value] != "":
			return short[t.Value]
		case bareLiterals[t.Datatype] != nil && bareLiterals[t.Datatype].MatchString(t.Value):
			return t.Value
		case short[t.Datatype] != "":
			return rdf.Term{Kind: rdf.Literal, Value: t.Value}.String() + "^^" + short[t.Datatype]
		default:
			return t.String()
		}
	}
	lead := func(t statement) uint { return uint(slices.Index(leading, s.value(t.predicate))) } // the rest come last
	for subject := range node(len(s.terms)) {
		said := slices.Clone(s.list[s.start[subject]:s.start[subject+1]])
		slices.SortStableFunc(said, func(a, b statement) int { return cmp.Compare(lead(a), lead(b)) })
		for i, t := range said {
			before, predicate, after := "\t", name(t.predicate), ";"
			if i == 0 {
				before = "\n" + name(subject) + " "
			}
			if s.value(t.predicate) == rdf.Type {
				predicate = "a"
			}
			if i == len(said)-1 {
				after = "."
			}
			fmt.Fprintf(out, "%s%s %s %s\n", before, predicate, name(t.object), after)
		}
	}
	return out.Flush()
}

// writePrefixes declares those that are of use, and gives the IRIs that they shorten.
func (s *statements) writePrefixes(w io.Writer) (short map[string]string) {
	short = map[string]string{}
	for _, p := range prefixes {
		before := len(short)
		for _, t := range s.terms {
			iri := t.Datatype
			if t.Kind == rdf.IRI {
				iri = t.Value
			}
			if name, ok := strings.CutPrefix(iri, p.namespace); ok && short[iri] == "" && plainName.MatchString(name) {
				short[iri] = p.name + ":" + name
			}
		}
		if len(short) > before {
			fmt.Fprintf(w, "@prefix %s: <%s> .\n", p.name, p.namespace)
		}
	}
	return short
}
