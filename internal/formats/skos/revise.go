package skos

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
)

// Write writes an ontology as Turtle. Packed holds the statements that it was
// imported from, or is nil. Those are written as they are, less the ones that
// the ontology no longer bears out, and plus statements for what it has gained.
func Write(w io.Writer, o *graph.Ontology, packed []byte) error {
	s, err := unpack(packed)
	if err != nil {
		return fmt.Errorf("reading the stored statements: %w", err)
	}
	s.revise(o)
	return s.writeTurtle(w)
}

// AddNothing reports whether statements are just what [Write] makes of the ontology alone.
func AddNothing(said *source.Statements, o *graph.Ontology) bool {
	if !said.Exported {
		return false
	}
	var s statements
	s.settle()
	s.revise(o)
	packed, err := s.pack()
	return err == nil && bytes.Equal(packed, said.Packed)
}

func (s *statements) revise(o *graph.Ontology) {
	r := newRevision(s, o)
	links, types := r.links()
	r.dropConcepts()
	r.dropFacts()
	r.dropLinks(links)
	r.addFacts()
	r.addGroups()
	r.addLinks(links, types)
	r.dropOrphans()

	kept := r.additions
	for i, t := range s.list {
		if !r.dropped[i] {
			kept = append(kept, t)
		}
	}
	s.list = kept
	s.settle()
}

// A revision brings statements into line with an ontology. It drops before it
// adds, since one statement may give several facts, of which some still hold.
type revision struct {
	*vocabulary
	o     *graph.Ontology
	nodes []node // by the ontology's ID
	style style

	recoded   map[node]bool // concepts whose code is not the one that the statements give; false if it is their IRI's
	dropped   []bool        // by statement
	additions []statement
}

func newRevision(s *statements, o *graph.Ontology) *revision {
	v := newVocabulary(s, nil, func(source.Code, int32, string, ...any) {}) // the import has reported them
	r := &revision{vocabulary: v, o: o, style: v.style(), recoded: map[node]bool{}, dropped: make([]bool, len(s.list))}
	// A concept is known by its IRI, and takes its code from the ontology. One that is gone has none.
	codes := make(map[node]graph.Code, o.Len())
	for id := range graph.ID(o.Len()) {
		iri := o.Details(id).IRI
		if iri == "" {
			iri = ownConcepts + url.PathEscape(string(o.Code(id)))
		}
		r.nodes = append(r.nodes, r.nodeOf(iri))
		codes[r.nodes[id]] = o.Code(id)
	}
	for i, c := range v.concepts {
		if codes[c.node] != c.code {
			v.concepts[i].code, r.recoded[c.node] = codes[c.node], !isFromIRI(codes[c.node], v.value(c.node))
		}
	}
	if len(r.recoded) > 0 {
		v.readInverses()
	}
	return r
}

func (r *revision) nodeOf(iri string) node {
	if n := r.find(iri); n != none {
		return n
	}
	return r.iri(iri)
}

// dropConcepts drops each statement that names a concept which is gone, and the notations of recoded ones.
func (r *revision) dropConcepts() {
	gone := func(n node) bool { return r.concept(n) != nil && r.concept(n).code == "" }
	for i, t := range r.list {
		outdated := r.notations && r.recoded[t.subject] && t.predicate == r.known(Namespace+"notation")
		r.dropped[i] = gone(t.subject) || gone(t.object) || outdated
	}
}

// wanted gives the facts that the statements must give of a concept.
func (r *revision) wanted(c graph.Concept) []facts.Fact {
	all := slices.DeleteFunc(facts.Of(c), func(f facts.Fact) bool { return f.Field == facts.IRI })
	if r.style.ownScheme && len(c.Schemes) == 0 {
		all = append(all, inOwnScheme)
	}
	return all
}

func (r *revision) dropFacts() {
	for id, n := range r.nodes {
		if r.concept(n) == nil {
			continue
		}
		now, claims := r.o.Concept(graph.ID(id)), r.claims(r.concept(n))
		r.dropUnwanted(claims, append(r.wanted(now), inOwnScheme))
		if standsAtTop(factsOf(claims)) && !standsAtTop(facts.Of(now)) {
			for _, c := range claims {
				if p := r.list[c.by].predicate; p == r.known(Namespace+"topConceptOf") || p == r.known(Namespace+"hasTopConcept") {
					r.dropped[c.by] = true
				}
			}
		}
	}
}

func standsAtTop(all []facts.Fact) bool {
	return !slices.ContainsFunc(all, func(f facts.Fact) bool { return f.Field == facts.Parent || f == deprecation })
}

func factsOf(claims []claim) []facts.Fact {
	return lists.Map(claims, func(c claim) facts.Fact { return c.Fact })
}

func (r *revision) dropUnwanted(claims []claim, wanted []facts.Fact) {
	unwanted := map[facts.Fact]bool{}
	for _, f := range facts.Beyond(wanted, factsOf(claims)) {
		unwanted[f] = true
	}
	for _, c := range claims {
		r.dropped[c.by] = r.dropped[c.by] || unwanted[c.Fact]
	}
}

// missing gives the wanted facts that no statement which is kept gives.
func (r *revision) missing(claims []claim, wanted []facts.Fact) []facts.Fact {
	return facts.Beyond(factsOf(slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return r.dropped[c.by] })), wanted)
}

// dropOrphans drops what is said of each blank node that only dropped statements led to.
func (r *revision) dropOrphans() {
	uses := make([]int32, len(r.terms))
	var queue []int32
	for i, t := range r.list {
		if uses[t.object]++; r.dropped[i] {
			queue = append(queue, int32(i))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		object := r.list[queue[0]].object
		if uses[object]--; uses[object] > 0 || !r.isBlank(object) {
			continue
		}
		for i := range r.about(object) {
			if !r.dropped[i] {
				r.dropped[i], queue = true, append(queue, i)
			}
		}
	}
}
