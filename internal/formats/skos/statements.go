package skos

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
)

// A node is a term's number, or none.
type node int32

const none node = -1

// A statement is a triple of nodes, with the place where it was read.
type statement struct {
	subject, predicate, object node
	file, line                 int32
}

// statements is a set of RDF statements, with their terms numbered to save
// memory. Statements are added, then settled, and only then looked up.
type statements struct {
	terms []rdf.Term // a blank node has no label: its number tells it from others
	list  []statement
	start []int32 // the statements about node n are list[start[n]:start[n+1]]

	added map[string]node // the IRIs that have come since the set was last settled
	found map[string]node // the predicates and types that have been looked up since then
}

// add numbers a term. Each blank node that it is given is a new one.
func (s *statements) add(t rdf.Term) node {
	if t.Kind == rdf.IRI {
		if n, ok := s.added[t.Value]; ok {
			return n
		}
		if s.added == nil {
			s.added = map[string]node{}
		}
		s.added[t.Value] = node(len(s.terms))
	}
	s.terms = append(s.terms, t)
	return node(len(s.terms) - 1)
}

func (s *statements) iri(iri string) node { return s.add(rdf.Term{Kind: rdf.IRI, Value: iri}) }
func (s *statements) blank() node         { return s.add(rdf.Term{Kind: rdf.Blank}) }

func compareTerms(a, b *rdf.Term) int {
	if a.Kind != b.Kind {
		return cmp.Compare(a.Kind, b.Kind)
	}
	if order := strings.Compare(a.Value, b.Value); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Lang, b.Lang), strings.Compare(a.Datatype, b.Datatype))
}

// settle sorts the terms and the statements, and drops repeats. The result does
// not depend on the order in which they came, so all serialisations agree.
func (s *statements) settle() {
	used := make([]bool, len(s.terms))
	for _, t := range s.list {
		used[t.subject], used[t.predicate], used[t.object] = true, true, true
	}
	var named, blanks []node
	for n := range node(len(s.terms)) {
		if used[n] && s.isBlank(n) {
			blanks = append(blanks, n)
		} else if used[n] {
			named = append(named, n)
		}
	}
	slices.SortFunc(named, func(a, b node) int { return compareTerms(&s.terms[a], &s.terms[b]) })
	terms, numbers := make([]rdf.Term, 0, len(named)+len(blanks)), make([]node, len(s.terms))
	for _, n := range named {
		if len(terms) == 0 || terms[len(terms)-1] != s.terms[n] {
			terms = append(terms, s.terms[n])
		}
		numbers[n] = node(len(terms) - 1)
	}
	for _, n := range s.sortBlanks(blanks, numbers) {
		numbers[n], terms = node(len(terms)), append(terms, s.terms[n])
	}
	for i, t := range s.list {
		s.list[i] = statement{numbers[t.subject], numbers[t.predicate], numbers[t.object], t.file, t.line}
	}
	s.terms, s.added, s.found = terms, nil, map[string]node{}
	s.index()
}

func (s *statements) index() {
	slices.SortFunc(s.list, func(a, b statement) int {
		if a.subject != b.subject {
			return int(a.subject - b.subject)
		}
		return cmp.Or(int(a.predicate-b.predicate), int(a.object-b.object), int(a.file-b.file), int(a.line-b.line))
	})
	s.list = slices.CompactFunc(s.list, func(a, b statement) bool {
		return a.subject == b.subject && a.predicate == b.predicate && a.object == b.object
	})
	s.start = make([]int32, len(s.terms)+1)
	for _, t := range s.list {
		s.start[t.subject+1]++
	}
	for n := range s.terms {
		s.start[n+1] += s.start[n]
	}
}

func (s *statements) value(n node) string { return s.terms[n].Value }
func (s *statements) isBlank(n node) bool { return s.terms[n].Kind == rdf.Blank }
func (s *statements) isIRI(n node) bool   { return s.terms[n].Kind == rdf.IRI && s.terms[n].Value != "" }

// find gives the node of an IRI, or none.
func (s *statements) find(iri string) node {
	i, ok := slices.BinarySearchFunc(s.terms[:len(s.start)-1], iri, func(t rdf.Term, iri string) int {
		return cmp.Or(cmp.Compare(t.Kind, rdf.IRI), strings.Compare(t.Value, iri))
	})
	if !ok {
		return none
	}
	return node(i)
}

// known is find for the few IRIs that are asked for again and again.
func (s *statements) known(iri string) node {
	n, ok := s.found[iri]
	if !ok {
		n = s.find(iri)
		s.found[iri] = n
	}
	return n
}

// about yields the statements that have a subject, with their numbers.
func (s *statements) about(subject node) iter.Seq2[int32, statement] {
	return func(yield func(int32, statement) bool) {
		for i := s.start[subject]; i < s.start[subject+1]; i++ {
			if !yield(i, s.list[i]) {
				return
			}
		}
	}
}

// with yields the statements that have any of the predicates, with their numbers.
func (s *statements) with(predicates ...string) iter.Seq2[int32, statement] {
	var wanted []node
	for _, p := range predicates {
		if n := s.known(p); n != none {
			wanted = append(wanted, n)
		}
	}
	return func(yield func(int32, statement) bool) {
		for i := 0; i < len(s.list) && len(wanted) > 0; i++ {
			if slices.Contains(wanted, s.list[i].predicate) && !yield(int32(i), s.list[i]) {
				return
			}
		}
	}
}

// object gives the first object that a subject has for the first of the predicates that has any, or none.
func (s *statements) object(subject node, predicates ...string) node {
	for _, p := range predicates {
		predicate, said := s.known(p), s.list[s.start[subject]:s.start[subject+1]]
		if i, ok := slices.BinarySearchFunc(said, predicate, func(t statement, p node) int { return int(t.predicate - p) }); ok {
			return said[i].object
		}
	}
	return none
}

// text is the value of [statements.object], or "".
func (s *statements) text(subject node, predicates ...string) string {
	if n := s.object(subject, predicates...); n != none {
		return s.value(n)
	}
	return ""
}

// items gives those of an RDF list, which may be cut short or run in a circle.
func (s *statements) items(head node) (items []node) {
	for seen := map[node]bool{none: true}; !seen[head]; head = s.object(head, rdf.Namespace+"rest") {
		if item := s.object(head, rdf.Namespace+"first"); item != none {
			items = append(items, item)
		}
		seen[head] = true
	}
	return items
}
