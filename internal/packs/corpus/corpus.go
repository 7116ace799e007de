// Package corpus holds the project's own sense labels for running text, which
// are model-labelled and under CC BY-SA 4.0.
//
// A label file has no text. Each [Row] points at a published sentence by its
// source and hash, and at each sense by its id and a hash of what it says.
package corpus

import (
	"embed"
	"fmt"
	"io/fs"
	"path"

	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/lexicon"
)

// Files holds the label files, as labels/PACK/BATCH.tsv.
//
//go:embed labels
var Files embed.FS

// Credit names the labels among a lexicon's sources.
var Credit = lexicon.Credit{
	Source: "imichi's sense labels (model-labelled)", Holder: "The imichi authors",
	Licence: "CC BY-SA 4.0", URL: "https://github.com/imichi-dev/imichi",
}

// A Row is the labels of one sentence. Every content word and name has one.
type Row struct {
	Source   string // the corpus that has the sentence
	Sentence string // its [shorthash.Sentence]
	Sample   lexicon.Sample
	Labels   []Label
}

// A Label gives a span's senses, or the reason why it has none.
type Label struct {
	Start, End int // in code points
	Kind       lexicon.TagKind
	Senses     []SenseRef
}

// A SenseRef points at a sense in a way that outlasts renumbering.
type SenseRef struct {
	ID   lexicon.SenseID
	Hash string // of the sense's lemma and gloss
}

// Ref gives the reference to a sense.
func Ref(s *lexicon.Sense) SenseRef { return SenseRef{s.ID, shorthash.Sense(s.Lemma, s.Gloss)} }

// Read reads a pack's label files, in the order of their names, from a tree
// laid out like [Files].
func Read(files fs.FS, pack string) ([]Row, error) {
	names, err := fs.Glob(files, path.Join("labels", pack, "*.tsv"))
	if err != nil {
		return nil, err
	}
	var all []Row
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		rows, err := Parse(string(content))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, rows...)
	}
	return all, nil
}
