package graph

import (
	"cmp"
	"slices"
)

// A Code names a concept. It is a string: "0", "00" and "000" differ.
type Code string

// A Concept is a node of the ontology.
type Concept struct {
	Code    Code
	Parents []Code            // empty at the top
	Labels  map[string]string // the preferred ones, by language code
	Details
}

// Details are what a thesaurus says of a concept beyond its preferred labels
// and its links. An ontology keeps each list sorted and without repeats.
type Details struct {
	IRI          string    `json:"iri,omitempty"`
	AltLabels    []Text    `json:"alt_labels,omitempty" doc:"Synonyms and abbreviations."`
	HiddenLabels []Text    `json:"hidden_labels,omitempty" doc:"Such as misspellings: they find the concept, and pages do not show them."`
	Readings     []Text    `json:"readings,omitempty" doc:"Of labels, in kana or Latin letters, with tags such as ja-hira."`
	Definitions  []Text    `json:"definitions,omitempty"`
	Notes        []Note    `json:"notes,omitempty"`
	Mappings     []Mapping `json:"mappings,omitempty"`
	Schemes      []Group   `json:"schemes,omitempty"`
	Collections  []Group   `json:"collections,omitempty"`
	Deprecated   bool      `json:"deprecated,omitzero"`
	ReplacedBy   []Code    `json:"replaced_by,omitempty"`
}

// With returns the details of both. Where both have an IRI, that of d stays.
func (d Details) With(more Details) Details {
	return Details{
		IRI:          cmp.Or(d.IRI, more.IRI),
		AltLabels:    slices.Concat(d.AltLabels, more.AltLabels),
		HiddenLabels: slices.Concat(d.HiddenLabels, more.HiddenLabels),
		Readings:     slices.Concat(d.Readings, more.Readings),
		Definitions:  slices.Concat(d.Definitions, more.Definitions),
		Notes:        slices.Concat(d.Notes, more.Notes),
		Mappings:     slices.Concat(d.Mappings, more.Mappings),
		Schemes:      slices.Concat(d.Schemes, more.Schemes),
		Collections:  slices.Concat(d.Collections, more.Collections),
		Deprecated:   d.Deprecated || more.Deprecated,
		ReplacedBy:   slices.Concat(d.ReplacedBy, more.ReplacedBy),
	}
}

// IsZero reports whether the details say nothing.
func (d Details) IsZero() bool {
	return d.IRI == "" && !d.Deprecated && len(d.AltLabels)+len(d.HiddenLabels)+len(d.Readings)+len(d.Definitions)+
		len(d.Notes)+len(d.Mappings)+len(d.Schemes)+len(d.Collections)+len(d.ReplacedBy) == 0
}

// A Text is a label or a definition.
type Text struct {
	Lang  string `json:"lang" doc:"A language tag in lower case."`
	Value string `json:"value"`
}

// A Note is a remark on a concept, of one of the [NoteKinds].
type Note struct {
	Kind  string `json:"kind" enum:"scope,example,general,history,change,editorial"`
	Lang  string `json:"lang"`
	Value string `json:"value"`
}

// NoteKinds returns the kinds of note, which are those of SKOS.
func NoteKinds() []string {
	return []string{"scope", "example", "general", "history", "change", "editorial"}
}

// A Mapping links a concept to one of another vocabulary.
type Mapping struct {
	Kind string `json:"kind" enum:"exact,close,broad,narrow,related"`
	IRI  string `json:"iri"`
}

// MappingKinds returns the kinds of mapping, which are those of SKOS.
func MappingKinds() []string { return []string{"exact", "close", "broad", "narrow", "related"} }

// A Group is a concept scheme or a collection. Groups with one ID are one group.
// Its concepts share the map of labels, which callers must not change.
type Group struct {
	ID     string            `json:"id" doc:"Its IRI, or any name."`
	Labels map[string]string `json:"labels,omitempty" doc:"By language."`
}

// A Grouping is a group with its concepts.
type Grouping struct {
	Group
	IsScheme bool // and otherwise a collection
	Members  []ID // sorted
}

// A RelationType is one of Kang's 30 types, or one that a source declares.
type RelationType string

// A Relation leads from a governor's concept to its dependent's.
type Relation struct {
	Source Code
	Type   RelationType
	Target Code
	Count  float64 // positive; fractional where an ambiguous word was counted in shares

	Evidence Evidence
	// Pooled marks a remainder: the sum of counts that were too weak to stand as relations,
	// filed under a broader target. It keeps the totals behind MI true, and asserts nothing.
	Pooled bool
}

// Key returns the relation's source, type and target alone, which its repeats share.
func (r Relation) Key() Relation { return Relation{Source: r.Source, Type: r.Type, Target: r.Target} }

// IsA links a concept to its parent. It has no count.
const IsA RelationType = "is-a"

// Related is the type that skos:related is imported as. It is not one of Kang's.
const Related RelationType = "related"

// CountRounding is the error in a sum of a few counts, relative to it.
const CountRounding = 1e-12

// RelationTypes returns Kang's 30 types: is-a, the 13 case relations, and 16 more.
func RelationTypes() []RelationType {
	return []RelationType{
		IsA,
		"agent", "theme", "experiencer", "accompanier", "instrument", "location", "source",
		"destination", "reason", "appraisee", "criterion", "degree", "recipient",
		"has-member", "has-element", "contains", "material-of", "headed-by", "operated-by",
		"controls", "owner-of", "represents", "symbol-of", "name-of", "producer-of",
		"composer-of", "inventor-of", "make", "measured-in",
	}
}
