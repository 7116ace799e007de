// Package importer builds a knowledge base from sources and packs, and compares
// two knowledge bases. It knows nothing of stores.
//
// Each source becomes a layer ([kb.Layer]). The ontology is the layer of concepts
// with every layer of relations, and a lexicon is a pack, tables or an extension
// with its additions in order. People's edits go over all of these. Only a lexicon
// whose layers or edits change is trained.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/formats/annif"
	"github.com/imichi-dev/imichi/internal/formats/lmf"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/hub"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
)

// Options say what to import.
type Options struct {
	Sources  []string    // paths of folders, archives, tables, subject lists, and RDF and WN-LMF files
	Encoding string      // of the sources' text tables; empty for UTF-8
	Packs    []string    // names of packs
	Files    packs.Files // where the packs' files are
	Holdout  []string    // paths of files whose text no lexicon may hold
	Remove   []string    // names of the base's layers to take away
	// ZerosIntact accepts a table that names a branch like 7 where there is a leaf
	// like 007, though nothing in it shows that it has kept its zeros.
	ZerosIntact bool
	Replace     bool  // keep nothing of the base but its edits
	Starter     fs.FS // the tables that an empty store starts from; may be nil
	// Edits are those of a base that is too damaged to be loaded; may be nil.
	Edits *edit.History
	// EditedConcepts are those that Edits were made over; may be nil.
	EditedConcepts *graph.Ontology
	// Encoder is a pretrained model for the lexicons that the import names, or if it names
	// none, for all: [DefaultEncoder], [NoEncoder], a folder, or a name on the model hub.
	// If it is empty, each lexicon keeps the one that it has.
	Encoder string
	Hub     hub.Client // its cache keeps the encodings too
	// Progress, if not nil, is told when a stage of the work begins.
	Progress func(stage string)
}

// ErrNothing reports an import that names no source, no pack, no encoder, no text to hold out and
// no layer to remove, and that finds no edits to train on.
var ErrNothing = errors.New("nothing to import: name a source or a pack")

// Build gives the knowledge base that importing into base makes; base is nil
// for an empty store, and is not changed.
//
// Each source and pack replaces the layer of its name, and the other layers are
// applied again. With no base, or with Replace, the starter stands in for it
// unless a source has concepts. Faults in the sources give a [source.Invalid].
func Build(ctx context.Context, base *kb.KnowledgeBase, opts Options) (*kb.KnowledgeBase, Report, error) {
	b := &build{Options: opts, stored: base}
	if err := b.prepare(ctx); err != nil {
		return nil, b.report(), err
	}
	report := b.report()
	knowledge, err := b.train(ctx)
	return knowledge, report, err
}

// Validate does all that [Build] does short of training.
func Validate(ctx context.Context, base *kb.KnowledgeBase, opts Options) (Report, error) {
	b := &build{Options: opts, stored: base}
	err := b.prepare(ctx)
	return b.report(), err
}

// A build is one import under way.
type build struct {
	Options
	stored *kb.KnowledgeBase // what the store has, if anything
	base   *kb.KnowledgeBase // stored, unless it is to be replaced
	held   *holdout.Set

	src             source.Source
	layers          []*layer
	ontology        *graph.Ontology
	withLayers      *graph.Ontology         // the source's, if it holds stored layers too
	ontologyChanged bool                    // one of its layers has
	lost            kb.Detached             // the codes that lose their meaning in this import
	plans           map[string]*lexiconPlan // the lexicons that the import ends with
	defaults        map[text.Lang]string
	edits           *edit.State            // over the new ontology and lexicons
	edited          *graph.Ontology        // with them
	claims          map[string]claim       // by lexicon
	encoded         []string               // the lexicons that Encoder is for
	encoders        map[string]*kb.Encoder // those that have been read
	prepared        bool                   // all but training is done
}

func (b *build) progress(format string, args ...any) {
	if b.Progress != nil {
		b.Progress(fmt.Sprintf(format, args...))
	}
}

// prepare makes the ontology and the lexicons. The quick steps come first, so
// that a fault in a table is found before a pack is built.
func (b *build) prepare(ctx context.Context) error {
	for _, step := range []func(context.Context) error{
		b.checkOptions, b.readSources, b.loadBase, b.removeLayers, b.readDetached,
		b.makeOntology, b.planLexicons, b.planEncoders, b.buildPacks, b.holdOut, b.mergeLexicons, b.applyEdits, b.chooseEncoders,
	} {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := step(ctx); err != nil {
			return err
		}
		if err := b.src.Findings.Err(); err != nil {
			return err
		}
	}
	b.prepared = true
	return nil
}

func (b *build) checkOptions(context.Context) (err error) {
	if !b.Replace {
		b.base = b.stored
	}
	unasked := b.stored != nil && len(b.Holdout) == 0 && (b.Replace || !hasUntrainedEdits(b.stored)) || b.stored == nil && b.Starter == nil
	if len(b.Sources)+len(b.Packs)+len(b.Remove) == 0 && b.Encoder == "" && unasked {
		return ErrNothing
	}
	b.Packs, b.encoders = lists.Unique(b.Packs), map[string]*kb.Encoder{}
	for _, name := range b.Packs {
		if err := packs.CheckName(name); err != nil {
			return err
		}
	}
	if b.ZerosIntact {
		b.src.Findings.Ignore(source.MaybeLostZeros)
	}
	b.held, err = holdout.Read(b.Holdout...)
	return err
}

func (b *build) readSources(context.Context) error {
	enc, err := table.Encoding(b.Encoding)
	if err != nil {
		return err
	}
	r := reader{&b.src, new(lmf.Set), table.Options{Encoding: enc, Subjects: annif.Add}}
	for _, path := range lists.Unique(b.Sources) {
		b.progress("reading %s", path)
		r.path(path)
	}
	if b.base != nil {
		b.src.Stored = b.base.Imported
	}
	b.src.Finish()
	var stored *graph.Ontology
	if b.base != nil {
		stored = b.base.Ontology
	}
	r.wordnets.AddTo(&b.src, stored)
	if len(b.Sources) > 0 && len(b.Packs)+len(b.src.Lexicons) == 0 && !b.src.HasOntology() && !b.src.Findings.Failed() {
		b.src.Findings.Add(source.Empty, source.Place{File: b.Sources[0]}, "there are no concepts, relations or senses to import; add some, or name a pack for the anchors to serve")
	}
	return nil
}
