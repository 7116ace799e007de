package importer

import (
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
)

// A layer is a [kb.Layer] during an import.
type layer struct {
	kb.Layer // Content is nil until a new or changed layer is packed

	// An open layer has one of these, as its kind decides.
	graph   *graph.Ontology
	lexicon *lexicon.Lexicon
	rows    *source.Lexicon // of an extension, of additions, or of tables that are yet to be resolved
	anchors []source.Anchor

	fresh    bool             // it comes from this import's sources, so its faults are errors
	replaces *layer           // its namesake in the base, if it is fresh
	warnings []source.Finding // to give if the layer is still there at the end
}

func newLayer(name string, kind kb.LayerKind) *layer {
	return &layer{Layer: kb.Layer{LayerInfo: kb.LayerInfo{Name: name, Kind: kind}}}
}

// lexiconName gives the lexicon that the layer is part of, or "" for a layer of the ontology.
func (l *layer) lexiconName() string {
	switch l.Kind {
	case kb.Pack, kb.Tables, kb.Extension:
		return l.Name
	case kb.Additions:
		return l.Over
	}
	return ""
}

// makesLexicon reports whether the layer is the lowest of its lexicon.
func (l *layer) makesLexicon() bool { return l.lexiconName() != "" && l.Kind != kb.Additions }

// onTop reports whether a layer adds to another.
func onTop(l kb.LayerInfo) bool {
	return l.Over != "" || l.Kind == kb.Anchors || l.Kind == kb.Edits || l.Kind == kb.Relations && l.Name != ownRelations
}

// place is what findings call the layer.
func (l *layer) place() source.Place {
	if l.makesLexicon() {
		return source.Place{File: "lexicon " + l.Name}
	}
	return source.Place{File: "layer " + l.Name}
}

func (l *layer) open() error {
	if l.graph != nil || l.lexicon != nil || l.rows != nil || l.anchors != nil {
		return nil
	}
	data, err := l.Content()
	if err != nil {
		return err
	}
	switch l.Kind {
	case kb.Concepts, kb.Relations:
		l.graph, err = graph.Decode(data)
	case kb.Pack, kb.Tables:
		l.lexicon, err = lexicon.Unpack(data)
	case kb.Anchors:
		err = anchorsFormat.Unpack(data, &l.anchors)
	default:
		l.rows, err = source.Unpack(data)
	}
	if err != nil {
		return fmt.Errorf("layer %s: %w", l.Name, err)
	}
	return nil
}

// close frees the memory of a layer that can be opened again.
func (l *layer) close() {
	if l.Content != nil {
		l.graph, l.lexicon, l.rows, l.anchors = nil, nil, nil, nil
	}
}

// pack gives a new or changed layer its stored form, and closes it.
func (l *layer) pack() (err error) {
	defer l.close()
	var data []byte
	switch {
	case l.Content != nil:
		return nil
	case l.graph != nil:
		data, err = l.graph.MarshalBinary()
	case l.lexicon != nil:
		data, err = l.lexicon.Pack()
	case l.anchors != nil:
		data, err = anchorsFormat.Pack(l.anchors)
	default:
		data, err = l.rows.Pack()
	}
	if err != nil {
		return fmt.Errorf("packing layer %s: %w", l.Name, err)
	}
	l.Digest, l.Content = kb.Digest(data), func() ([]byte, error) { return data, nil }
	return nil
}

// size counts an open layer's concepts, relations, senses or rows.
func (l *layer) size() int {
	switch {
	case l.Kind == kb.Concepts:
		return l.graph.Len()
	case l.Name == ownRelations && l.graph != nil:
		return weighted(l.graph)
	case l.graph != nil:
		return l.graph.NumRelations()
	case l.lexicon != nil:
		return len(l.lexicon.Senses)
	case l.anchors != nil:
		return len(l.anchors)
	}
	return l.rows.Rows()
}

// codes lists the codes that each row of an open layer uses.
func (l *layer) codes() (rows [][]graph.Code) {
	switch {
	case l.graph != nil:
		for _, r := range l.relations() {
			rows = append(rows, []graph.Code{r.Source, r.Target})
		}
	case l.lexicon != nil:
		for _, s := range l.lexicon.Senses {
			rows = append(rows, s.Codes())
		}
	case l.anchors != nil:
		for _, a := range l.anchors {
			rows = append(rows, []graph.Code{a.Concept})
		}
	default:
		rows = l.rows.Codes()
	}
	return rows
}

// relations gives the rows of an open layer of relations. The layer that came
// with the concepts has no is-a rows: its hierarchy is theirs.
func (l *layer) relations() []graph.Relation {
	if l.Name == ownRelations {
		return l.graph.Relations()
	}
	rows := slices.Clip(l.graph.Relations())
	for _, c := range l.graph.Concepts() {
		for _, parent := range c.Parents {
			rows = append(rows, graph.Relation{Source: c.Code, Type: graph.IsA, Target: parent})
		}
	}
	return rows
}
