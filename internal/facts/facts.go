// Package facts takes a concept apart into single facts, and puts it together
// again. Tables, SKOS, Neo4j and diffs all go by these, under the same names.
package facts

import (
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
)

// A Fact is one thing that is said of a concept.
type Fact struct {
	Field Field
	Lang  string // if the field has languages
	Value string
}

// A Field is a kind of fact. Its name heads a column of the concepts table.
type Field string

// The fields, beside those that [Note] and [Mapping] give.
const (
	Label      Field = "label"
	Parent     Field = "parent"
	Alt        Field = "alt"
	Hidden     Field = "hidden"
	Reading    Field = "reading"
	Definition Field = "definition"
	IRI        Field = "iri"
	Scheme     Field = "scheme"
	Collection Field = "collection"
	Deprecated Field = "deprecated" // its value is [Yes]
	ReplacedBy Field = "replaced-by"
)

// Yes is the value of the fact that a concept is deprecated.
const Yes = "yes"

// Note gives the field of one of the [graph.NoteKinds].
func Note(kind string) Field {
	switch kind {
	case "general":
		return "note"
	case "example":
		return "example"
	}
	return Field(kind + "-note")
}

// Mapping gives the field of one of the [graph.MappingKinds].
func Mapping(kind string) Field { return Field(kind + "-match") }

var noteFields, mappingFields = lists.Map(graph.NoteKinds(), Note), lists.Map(graph.MappingKinds(), Mapping)

// DetailFields lists the fields of [graph.Details].
func DetailFields() []Field {
	return slices.Concat([]Field{Alt, Hidden, Reading, Definition}, noteFields, []Field{IRI}, mappingFields, []Field{Scheme, Collection, Deprecated, ReplacedBy})
}

// HasLanguages reports whether the field's values are text in some language.
func (f Field) HasLanguages() bool {
	return f == Label || f == Alt || f == Hidden || f == Reading || f == Definition || slices.Contains(noteFields, f)
}

// IsList reports whether a concept may have several values of the field in one language.
func (f Field) IsList() bool { return f != Label && f != IRI && f != Deprecated }

// IsMapping reports whether the field is one that [Mapping] gives.
func (f Field) IsMapping() bool { return slices.Contains(mappingFields, f) }

// Heading gives the fact's field with its language, as in "alt:en".
func (f Fact) Heading() string {
	if f.Lang == "" {
		return string(f.Field)
	}
	return string(f.Field) + ":" + f.Lang
}

// Of lists all that is said of a concept but its code.
func Of(c graph.Concept) (all []Fact) {
	for _, lang := range slices.Sorted(maps.Keys(c.Labels)) {
		all = append(all, Fact{Label, lang, c.Labels[lang]})
	}
	for _, parent := range c.Parents {
		all = append(all, Fact{Parent, "", string(parent)})
	}
	return append(all, OfDetails(c.Details)...)
}

// OfDetails lists the facts of a concept's details. A group goes by its ID.
func OfDetails(d graph.Details) (all []Fact) {
	texts := func(field Field, list []graph.Text) {
		for _, t := range list {
			all = append(all, Fact{field, t.Lang, t.Value})
		}
	}
	texts(Alt, d.AltLabels)
	texts(Hidden, d.HiddenLabels)
	texts(Reading, d.Readings)
	texts(Definition, d.Definitions)
	for _, n := range d.Notes {
		all = append(all, Fact{Note(n.Kind), n.Lang, n.Value})
	}
	if d.IRI != "" {
		all = append(all, Fact{IRI, "", d.IRI})
	}
	for _, m := range d.Mappings {
		all = append(all, Fact{Mapping(m.Kind), "", m.IRI})
	}
	for _, g := range d.Schemes {
		all = append(all, Fact{Scheme, "", g.ID})
	}
	for _, g := range d.Collections {
		all = append(all, Fact{Collection, "", g.ID})
	}
	if d.Deprecated {
		all = append(all, Fact{Deprecated, "", Yes})
	}
	for _, code := range d.ReplacedBy {
		all = append(all, Fact{ReplacedBy, "", string(code)})
	}
	return all
}

// Add gives a concept one more fact. A group comes without its labels.
func Add(c *graph.Concept, f Fact) {
	text := graph.Text{Lang: f.Lang, Value: f.Value}
	switch f.Field {
	case Label:
		if c.Labels == nil {
			c.Labels = map[string]string{}
		}
		c.Labels[f.Lang] = f.Value
	case Parent:
		c.Parents = append(c.Parents, graph.Code(f.Value))
	case Alt:
		c.AltLabels = append(c.AltLabels, text)
	case Hidden:
		c.HiddenLabels = append(c.HiddenLabels, text)
	case Reading:
		c.Readings = append(c.Readings, text)
	case Definition:
		c.Definitions = append(c.Definitions, text)
	case IRI:
		c.IRI = f.Value
	case Scheme:
		c.Schemes = append(c.Schemes, graph.Group{ID: f.Value})
	case Collection:
		c.Collections = append(c.Collections, graph.Group{ID: f.Value})
	case Deprecated:
		c.Deprecated = true
	case ReplacedBy:
		c.ReplacedBy = append(c.ReplacedBy, graph.Code(f.Value))
	default:
		if i := slices.Index(noteFields, f.Field); i >= 0 {
			c.Notes = append(c.Notes, graph.Note{Kind: graph.NoteKinds()[i], Lang: f.Lang, Value: f.Value})
		} else if i := slices.Index(mappingFields, f.Field); i >= 0 {
			c.Mappings = append(c.Mappings, graph.Mapping{Kind: graph.MappingKinds()[i], IRI: f.Value})
		}
	}
}

// Beyond gives the facts of a list that another lacks.
func Beyond(known, list []Fact) []Fact {
	has := make(map[Fact]bool, len(known))
	for _, f := range known {
		has[f] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(f Fact) bool { return has[f] })
}
