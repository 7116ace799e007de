// Package learn counts relations between concepts in a corpus: Kang's figures
// 2 and 3.
//
// A [Reader] finds each governor and dependent, and gives them their concepts.
// [Rules] turn the syntactic relation into a semantic one, and [Counts] sums
// those. [Run] does all of it for files of raw text or CoNLL-U.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
)

// Stdin is the input that stands for [Options.Stdin].
const Stdin = "-"

// Options say what to learn from, and how.
type Options struct {
	// Inputs are files, or folders of files, with or without ".gz" or ".xz". Each is
	// CoNLL-U, or else raw text with a sentence or a paragraph a line.
	Inputs   []string
	Stdin    io.Reader
	Encoding string // of the inputs and the rules; empty for UTF-8
	// Lexicon names the one that gives words their concepts. By default it is
	// the default lexicon of Lang, and Lang is chosen by each passage's script.
	Lexicon string
	Lang    text.Lang
	// OwnText also counts the lexicon's tagged text, examples and raw text. It
	// needs Lexicon or Lang.
	OwnText bool
	// Disambiguate gives a word the sense that method auto chooses, and leaves out
	// names and doubtful words. Otherwise a word without a tag is counted in shares.
	Disambiguate bool
	Rules        string   // the path of a rules table; empty for [DefaultRules]
	Holdout      []string // paths of files whose text is not counted
	// Progress, if not nil, is told when a file is begun.
	Progress func(stage string)
	// Warn, if not nil, is told when rules are skipped because they are for another hierarchy.
	Warn func(message string)
}

// Run counts the relations in the inputs, on all cores. Its memory does not grow
// with the corpus, and the counts of separate runs add up to exactly those of one.
func Run(ctx context.Context, knowledge *kb.KnowledgeBase, opts Options) (*Counts, error) {
	r, err := newRun(knowledge, opts)
	if err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	passages := make(chan placed, batchSize)
	group.Go(func() error {
		defer close(passages)
		return r.read(func(p placed) error {
			select {
			case passages <- p:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	counts := NewCounts(r.rules)
	group.Go(func() error { return parallel.Catch(func() error { return r.count(ctx, passages, counts) }) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return counts, counts.check()
}

// batchSize is how many passages are analysed side by side before they are counted.
const batchSize = 512

// A run is one call of Run.
type run struct {
	Options
	files    []string
	encoding encoding.Encoding
	rules    *Rules
	held     *holdout.Set
	shelf    *shelf
}

// newRun checks all that it can before any text is read.
func newRun(knowledge *kb.KnowledgeBase, opts Options) (r *run, err error) {
	r = &run{Options: opts}
	if len(r.Inputs) == 0 && !r.OwnText {
		return nil, errors.New("nothing to learn from: name a file, a folder, or - for standard input")
	}
	if r.shelf, err = newShelf(knowledge, opts); err != nil {
		return nil, err
	}
	if r.files, err = listFiles(r.Inputs); err != nil {
		return nil, err
	}
	if r.encoding, err = table.Encoding(opts.Encoding); err != nil {
		return nil, err
	}
	if r.rules, err = r.readRules(knowledge.Ontology); err != nil {
		return nil, err
	}
	if r.rules.skipped > 0 && r.Warn != nil {
		r.Warn(r.skippedRules())
	}
	r.held, err = holdout.Read(r.Holdout...)
	return r, err
}

func (r *run) readRules(o *graph.Ontology) (*Rules, error) {
	if r.Rules == "" {
		return BuiltInRules(o), nil
	}
	var src source.Source
	content, ok := src.ReadText(source.Input{FS: os.DirFS(filepath.Dir(r.Rules)), Path: filepath.Base(r.Rules), Name: r.Rules}, r.encoding)
	if !ok {
		return nil, src.Findings.Err()
	}
	rules, err := ParseRules(content, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Rules, err)
	}
	return rules, nil
}

func (r *run) skippedRules() string {
	const cause = "the hierarchy is not the starter's, so "
	if r.Rules == "" {
		return cause + "relations are named by case alone; for finer ones, write rules with its own codes (see --print-rules)"
	}
	return fmt.Sprintf("%s: %sit is read without the %s for that one", r.Rules, cause, source.Count(r.rules.skipped, "rule"))
}

func (r *run) read(emit func(placed) error) (err error) {
	f := feed{r.encoding, emit}
	for _, path := range r.files {
		if r.Progress != nil {
			r.Progress("reading " + path)
		}
		if path == Stdin {
			err = f.stream("standard input", r.Stdin)
		} else {
			err = f.file(path)
		}
		if err != nil {
			return err
		}
	}
	if !r.OwnText {
		return nil
	}
	lex, err := r.shelf.chosen.lexicon()
	if err != nil {
		return err
	}
	for _, p := range Passages(lex) {
		if err := emit(placed{p, source.Place{File: "lexicon " + lex.Name}}); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) count(ctx context.Context, passages <-chan placed, counts *Counts) error {
	batch := make([]placed, 0, batchSize)
	for p := range passages {
		if batch = append(batch, p); len(batch) == batchSize {
			if err := r.countBatch(ctx, batch, counts); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return cmp.Or(r.countBatch(ctx, batch, counts), ctx.Err())
}

// countBatch counts in the order of the input, since the word pairs that are kept depend on it.
func (r *run) countBatch(ctx context.Context, batch []placed, counts *Counts) error {
	type result struct {
		triples []Triple
		held    bool
		err     error
	}
	for i, found := range parallel.Map(len(batch), func(i int) (found result) {
		p := batch[i]
		found.held = r.held.HasDoc(p.Doc) || r.held.HasText(p.Text) || p.Tree != nil && r.held.HasText(p.Tree.Text)
		if !found.held && ctx.Err() == nil {
			found.triples, found.err = r.shelf.triples(ctx, p.Passage)
		}
		return found
	}) {
		if found.err != nil {
			return fmt.Errorf("%s: %w", batch[i].at, found.err)
		}
		if counts.Passages++; found.held {
			counts.HeldOut++
		}
		for _, t := range found.triples {
			counts.Add(t)
		}
	}
	return nil
}

// ErrNoRelations reports input in which nothing could be counted. [Run] returns
// it with the empty counts.
var ErrNoRelations = errors.New("no relation was found")

func (t Tally) check() error {
	if t.Counted > 0 {
		return nil
	}
	return fmt.Errorf("%w: %s; check the language, and that the lexicon's senses have concepts", ErrNoRelations, t)
}

func (t Tally) String() string {
	return fmt.Sprintf("%s, %d held out; %s counted, %d with a word that has no concept, %d with no rule",
		source.Count(t.Passages, "passage"), t.HeldOut, source.Count(t.Counted, "triple"), t.NoConcept, t.NoRule)
}
