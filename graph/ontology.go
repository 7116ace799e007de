// Package graph holds a language-independent ontology after Kang: a hierarchy
// of concepts, typed relations weighted by mutual information, similarity, and
// exact least-weight paths.
//
// [New] builds an [Ontology], which is immutable and safe for concurrent use.
// [Ontology.Paths] explains how two concepts are linked, and
// [Ontology.Distances] gives the costs alone, for callers that need millions.
package graph

import (
	"slices"
	"strings"
	"sync"
)

// An ID is a concept's place in one ontology: 0 to Len()-1, in the byte order
// of the codes. A method that is given any other ID panics.
type ID int32

// An Ontology is a hierarchy of concepts with weighted relations between them.
// It is immutable and safe for concurrent use. Callers must not change the
// slices that its methods return.
type Ontology struct {
	content
	hierarchy
	weights

	digest     func() string
	names      func() *nameIndex
	succession func() succession
	groupings  func() []Grouping
	networks   [2]func() *network // for Sum and Product
	searches   sync.Pool
}

// content is an ontology in canonical form. All the rest is derived from it.
type content struct {
	codes   []Code     // sorted
	langs   []string   // sorted
	labels  [][]string // by language, then by concept; "" where there is none
	parents lists[ID]  // each sorted
	types   []RelationType
	links   lists[link] // by source, each sorted by target and kind

	evidence []Evidence // beside links.items; nil if there is none
	details  []string   // by concept, in binary form, "" where there are none; nil if no concept has any
	groups   []Group    // sorted by ID
}

// A kind is an index into content.types, which is sorted by name.
type kind uint16

// derive completes an ontology. What only some callers need is left until its
// first use, so that a short command starts at once.
func derive(c content) (*Ontology, error) {
	o := &Ontology{content: c}
	if err := o.arrange(); err != nil {
		return nil, err
	}
	if err := o.weigh(); err != nil {
		return nil, err
	}
	o.digest = sync.OnceValue(o.hash)
	o.names = sync.OnceValue(o.indexNames)
	o.succession = sync.OnceValue(o.traceSuccession)
	o.groupings = sync.OnceValue(o.gatherGroups)
	for i, score := range []Score{Sum, Product} {
		o.networks[i] = sync.OnceValue(func() *network { return newNetwork(o, score) })
	}
	o.searches.New = func() any { return newSearch(o) }
	return o, nil
}

// Prepare builds what browsing needs and would build at its first use, which
// takes seconds for a million labels.
func (o *Ontology) Prepare() {
	o.names()
	o.succession()
	o.groupings()
}

// Len returns the number of concepts.
func (o *Ontology) Len() int { return len(o.codes) }

// Lookup finds a concept by its code.
func (o *Ontology) Lookup(code Code) (ID, bool) { return o.lookup(code) }

func (c *content) lookup(code Code) (ID, bool) {
	i, ok := slices.BinarySearch(c.codes, code)
	if !ok {
		return -1, false
	}
	return ID(i), true
}

// Code returns a concept's code.
func (o *Ontology) Code(id ID) Code { return o.codes[id] }

// Concept returns a copy of a concept, with its parents sorted.
func (o *Ontology) Concept(id ID) Concept {
	c := Concept{Code: o.codes[id], Labels: make(map[string]string, len(o.langs)), Details: o.Details(id)}
	for _, parent := range o.Parents(id) {
		c.Parents = append(c.Parents, o.codes[parent])
	}
	for i, lang := range o.langs {
		if label := o.labels[i][id]; label != "" {
			c.Labels[lang] = label
		}
	}
	return c
}

// Concepts returns a copy of every concept, indexed by ID.
func (o *Ontology) Concepts() []Concept {
	concepts := make([]Concept, o.Len())
	for id := range concepts {
		concepts[id] = o.Concept(ID(id))
	}
	return concepts
}

// Languages returns the languages that have any label, sorted.
func (o *Ontology) Languages() []string { return slices.Clip(o.langs) }

// Label returns a concept's label in lang; failing that in English, then in the
// first language that has one, and at last its code.
func (o *Ontology) Label(id ID, lang string) string {
	label, _ := o.LabelAndLang(id, lang)
	return label
}

// LabelAndLang is [Ontology.Label] with the language that the label turns out to be in. A code has none.
func (o *Ontology) LabelAndLang(id ID, wanted string) (label, lang string) {
	for _, lang := range LabelLanguages(wanted) {
		if i := slices.Index(o.langs, lang); i >= 0 && o.labels[i][id] != "" {
			return o.labels[i][id], lang
		}
	}
	for i, labels := range o.labels {
		if labels[id] != "" {
			return labels[id], o.langs[i]
		}
	}
	return string(o.codes[id]), ""
}

// LabelLanguages gives the languages in which a label is sought for a wanted one, the best first.
func LabelLanguages(wanted string) [4]string {
	tag := strings.ReplaceAll(strings.ToLower(wanted), "_", "-")
	primary, _, _ := strings.Cut(tag, "-") // ja for ja-JP
	return [...]string{wanted, tag, primary, "en"}
}

// LabelIn returns a concept's label in exactly that language, or "".
func (o *Ontology) LabelIn(id ID, lang string) string {
	if i := slices.Index(o.langs, lang); i >= 0 {
		return o.labels[i][id]
	}
	return ""
}

// Types returns the 30 [RelationTypes], then the [Ontology.ExtraTypes].
func (o *Ontology) Types() []RelationType { return append(RelationTypes(), o.ExtraTypes()...) }

// ExtraTypes returns the relation types declared beyond the 30, sorted.
func (o *Ontology) ExtraTypes() []RelationType {
	standard := RelationTypes()
	return slices.DeleteFunc(slices.Clone(o.types), func(t RelationType) bool {
		return slices.Contains(standard, t)
	})
}

func (c *content) kindOf(t RelationType) (kind, bool) {
	i, ok := slices.BinarySearch(c.types, t)
	return kind(i), ok
}
