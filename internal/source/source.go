// Package source holds what the readers of all formats produce, and checks it.
//
// A reader adds rows to a [Source], each with the file and line that it came
// from. [Source.Ontology] and [Lexicon.Resolve] join the rows, and report what
// is wrong with them as coded [Findings].
package source

import "github.com/imichi-dev/imichi/graph"

// A Source is the content of any number of files, not yet checked against
// one another. The zero value is ready for use.
type Source struct {
	Concepts  []Concept
	Groups    []graph.Group        // the labels of schemes and collections that concepts name
	Types     []graph.RelationType // declared beside Kang's 30
	Relations []Relations
	Anchors   []Anchor
	Lexicons  []*Lexicon
	Files     []File // what was read, in order
	Findings  Findings

	// Stored is the ontology that the source will go over, or nil. Set it before Finish.
	Stored *graph.Ontology
	// Pending is a reader that can give its rows only when all files have been read.
	Pending    interface{ Finish(*Source) }
	Statements *Statements // of the RDF files, if there are any
}

// Statements is all that RDF files say, in the form that a store keeps for export.
type Statements struct {
	Packed   []byte
	Count    int
	Exported bool // imichi wrote them, though they may have been edited since
}

// Finish completes the source, after its last file has been read.
func (s *Source) Finish() {
	if pending := s.Pending; pending != nil {
		s.Pending = nil
		pending.Finish(s)
	}
}

// A File is a file or a sheet that was read.
type File struct {
	Name    string `json:"name"`
	Content string `json:"content"` // a table's name, "SKOS", "OWL" or "WN-LMF"
	Rows    int    `json:"rows"`    // rows, concepts or senses
}

// A Concept is one mention of a concept. Mentions of one code add up.
type Concept struct {
	Place
	graph.Concept
	// Top is set where the file says outright that the concept has no parent.
	// A file with neither parents nor tops has its hierarchy read from its codes' prefixes.
	Top bool
}

// Relations holds the relations of one file, is-a links included. Lines stand
// apart so that the rows, which are many, reach the ontology without a copy.
type Relations struct {
	File     string
	Rows     []graph.Relation
	Lines    []int // of each row
	Verbatim bool  // the file is no table, so no spreadsheet has changed its codes
}

// Add appends a relation that stands on that line.
func (s *Relations) Add(r graph.Relation, line int) {
	s.Rows, s.Lines = append(s.Rows, r), append(s.Lines, line)
}

// An Anchor files a WordNet 3.0 synset, and the synsets below it, under a concept.
type Anchor struct {
	Place   `json:"-"`
	Concept graph.Code `json:"concept"`
	Synset  string     `json:"synset"` // like 01775164-v
}

// HasOntology reports whether the source changes the ontology at all.
func (s *Source) HasOntology() bool {
	return len(s.Concepts)+len(s.Relations)+len(s.Types) > 0
}
