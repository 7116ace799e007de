// Package skos reads SKOS vocabularies and OWL or RDFS class hierarchies as an
// ontology, and writes them out again.
//
// Every statement is kept, whether or not it is understood. Each fact and
// relation can be traced to the statements that give it, so [Write] can leave
// out just those that an ontology no longer bears out, and add what is new.
package skos

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/source"
)

// Read adds to src the statements of an RDF file in any syntax. Those of all
// files are one vocabulary, whose concepts src has after [source.Source.Finish].
func Read(src *source.Source, in source.Input) {
	if rdf.Read(src, in, readerOf(src).open(in.Name)) {
		src.Files = append(src.Files, source.File{Name: in.Name, Content: "SKOS"})
	}
}

// Add is [Read] for statements that were made from a file of another format.
func Add(src *source.Source, file string, triples []rdf.Triple) {
	add := readerOf(src).open(file)
	for _, t := range triples {
		add(t)
	}
	src.Files = append(src.Files, source.File{Name: file, Content: "SKOS"})
}

// A reader gathers the statements of a source's files.
type reader struct {
	statements
	files []string
}

func readerOf(src *source.Source) *reader {
	if src.Pending == nil {
		src.Pending = &reader{}
	}
	return src.Pending.(*reader)
}

// open gives the function that takes one file's statements.
func (r *reader) open(name string) func(rdf.Triple) {
	file, blanks := int32(len(r.files)), map[string]node{}
	r.files = append(r.files, name)
	number := func(t rdf.Term) node {
		if t.Kind != rdf.Blank {
			return r.add(t)
		}
		if _, ok := blanks[t.Value]; !ok {
			blanks[t.Value] = r.blank()
		}
		return blanks[t.Value]
	}
	return func(t rdf.Triple) {
		r.list = append(r.list, statement{number(t.Subject), r.iri(t.Predicate), number(t.Object), file, int32(t.Line)})
	}
}

// Finish turns the statements into the concepts and relations of src.
func (r *reader) Finish(src *source.Source) {
	if src.Findings.Failed() {
		return
	}
	r.settle()
	v := newVocabulary(&r.statements, src.Stored, func(code source.Code, at int32, format string, args ...any) {
		src.Findings.Add(code, r.place(at), format, args...)
	})
	if len(v.concepts) == 0 {
		src.Findings.Add(source.Empty, source.Place{File: r.files[0]}, "none of the file's %s describes a skos:Concept, an owl:Class or an rdfs:Class; convert the vocabulary to SKOS", source.Count(len(r.list), "statement"))
		return
	}
	relations := make([]source.Relations, len(r.files))
	relate := func(relation graph.Relation, by int32) {
		relations[r.list[by].file].Add(relation, int(r.list[by].line))
	}
	src.Concepts = slices.Grow(src.Concepts, len(v.concepts))
	rows := map[string]int{}
	for i := range v.concepts {
		c := source.Concept{Place: r.place(v.concepts[i].declared), Concept: v.describe(&v.concepts[i], relate), Top: true}
		src.Concepts = append(src.Concepts, c)
		rows[c.File]++
	}
	links, types := v.links()
	for _, l := range distinct(links) {
		relate(l.Relation, l.by)
	}
	v.reportLoose()
	for i, name := range r.files {
		relations[i].File, relations[i].Verbatim = name, true
		at := slices.IndexFunc(src.Files, func(f source.File) bool { return f.Name == name })
		if src.Files[at].Rows = rows[name]; v.hasClasses {
			src.Files[at].Content = "OWL"
		}
	}
	src.Types, src.Relations = append(src.Types, types...), append(src.Relations, relations...)
	data, err := r.pack()
	if err != nil {
		src.Unreadable(source.Input{Name: r.files[0]}, err)
	}
	src.Statements = &source.Statements{Packed: data, Count: len(r.list), Exported: r.find(ownScheme) != none}
}

func (r *reader) place(statement int32) source.Place {
	return source.Place{File: r.files[r.list[statement].file], Line: int(r.list[statement].line)}
}

// describe gives a concept with its labels and details, and passes its is-a links to relate.
func (v *vocabulary) describe(c *concept, relate func(r graph.Relation, by int32)) graph.Concept {
	described := graph.Concept{Code: c.code}
	if _, own := ownName(v.value(c.node), ownConcepts); !own {
		described.IRI = v.value(c.node)
	}
	for _, claim := range v.claims(c) {
		switch {
		case claim.Field == facts.Parent:
			relate(graph.Relation{Source: c.code, Type: graph.IsA, Target: graph.Code(claim.Value), Count: 1}, claim.by)
		case claim.Fact != inOwnScheme:
			facts.Add(&described, claim.Fact)
		}
	}
	for _, groups := range [...][]graph.Group{described.Schemes, described.Collections} {
		for i := range groups {
			groups[i].Labels = v.groupLabels[groups[i].ID]
		}
	}
	return described
}
