package export

import (
	"fmt"
	"io"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/kb"
)

// Turtle writes the ontology as a SKOS vocabulary. A concept's code is its
// notation, and each counted relation is a node in [skos.Vocabulary].
//
// An ontology alone lacks the statements that its files made and it has no place
// for. [Write] has those too.
func Turtle(w io.Writer, o *graph.Ontology) error { return skos.Write(w, o, nil) }

// vocabulary writes the RDF that the ontology was imported from, if any, with all changes since.
func vocabulary(w io.Writer, knowledge *kb.KnowledgeBase) error {
	for _, l := range knowledge.Layers {
		if l.Kind == kb.Statements {
			statements, err := l.Content()
			if err != nil {
				return fmt.Errorf("layer %s: %w", l.Name, err)
			}
			return skos.Write(w, knowledge.Ontology, statements)
		}
	}
	return Turtle(w, knowledge.Ontology)
}
