package kb

// A Layer is one of the inputs that a version was made from. An import replaces
// its own layers and applies the others again. Answering reads only the edits.
type Layer struct {
	LayerInfo
	Content Part
}

// LayerInfo describes a layer without opening it. Stores keep it as JSON.
type LayerInfo struct {
	Name string    `json:"name"` // unique in its version
	Kind LayerKind `json:"kind"`
	Over string    `json:"over,omitempty"` // the lexicon that an extension or additions build on
	Rows int       `json:"rows"`
	// Unapplied counts the rows that are kept, but name what the version lacks.
	Unapplied int      `json:"unapplied,omitempty"`
	Digest    string   `json:"digest"`
	Detached  Detached `json:"detached,omitempty"`
	// Merged says that it is a lexicon of catalogue format 1, with whatever was added to it.
	Merged bool `json:"merged,omitempty"`
}

// A LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer. A layer of the kinds Pack, Tables and Extension has the
// name of the lexicon that it makes.
const (
	Concepts  LayerKind = "concepts"  // the hierarchy, with its labels
	Relations LayerKind = "relations" // counts that add to those of the other layers
	Anchors   LayerKind = "anchors"   // synsets filed under concepts, for packs that are yet to be built
	Pack      LayerKind = "pack"      // a lexicon as its pack builds it
	Tables    LayerKind = "lexicon"   // a lexicon from any other source
	Extension LayerKind = "extension" // rows that make a new lexicon of another
	Additions LayerKind = "additions" // rows that change a lexicon
	Edits     LayerKind = "edits"     // the history of edits, over all the others

	Statements LayerKind = "statements" // all that the concepts' RDF files said, for export
)
