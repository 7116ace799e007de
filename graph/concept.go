package graph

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
	IRI          string
	AltLabels    []Text // synonyms and abbreviations
	HiddenLabels []Text // such as misspellings: they find the concept, and are not shown
	Readings     []Text // of labels, in kana or Latin letters, with tags such as ja-hira
	Definitions  []Text
	Notes        []Note
	Mappings     []Mapping
	Schemes      []Group
	Collections  []Group
	Deprecated   bool
	ReplacedBy   []Code
}

// A Text is a label or a definition.
type Text struct {
	Lang  string // a language tag in lower case
	Value string
}

// A Note is a remark on a concept.
type Note struct {
	Kind  string // one of [NoteKinds]
	Lang  string
	Value string
}

// NoteKinds returns the kinds of note, which are those of SKOS.
func NoteKinds() []string {
	return []string{"scope", "example", "general", "history", "change", "editorial"}
}

// A Mapping links a concept to one of another vocabulary.
type Mapping struct {
	Kind string // one of [MappingKinds]
	IRI  string
}

// MappingKinds returns the kinds of mapping, which are those of SKOS.
func MappingKinds() []string { return []string{"exact", "close", "broad", "narrow", "related"} }

// A Group is a concept scheme or a collection. Groups with one ID are one group.
type Group struct {
	ID     string            // its IRI, or any name
	Labels map[string]string // by language code; shared, so callers must not change it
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
