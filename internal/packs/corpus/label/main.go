// Label drafts batches of sentences for a model to label with senses, and checks
// the answers. See ../README.md.
//
//	label draft -pack NAME -data DIR -holdout PATH,PATH -spans N -out FOLDER -- imichi tag --jsonl --lexicon NAME
//	label check FOLDER/NN LABELS.tsv
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
)

const fileMode, dirMode = 0o600, 0o750

var errUsage = errors.New(`usage:
  label draft -pack NAME -data DIR -holdout PATH,PATH -spans N -out FOLDER -- imichi tag --jsonl --lexicon NAME
  label check FOLDER/NN LABELS.tsv`)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "label:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, report io.Writer) error {
	switch {
	case len(args) == 3 && args[0] == "check":
		return check(args[1], args[2], report)
	case len(args) > 0 && args[0] == "draft":
		return runDraft(ctx, args[1:], report)
	}
	return errUsage
}

func runDraft(ctx context.Context, args []string, report io.Writer) error {
	var o order
	flags := flag.NewFlagSet("draft", flag.ContinueOnError)
	name := flags.String("pack", "", "the pack whose senses the labels name")
	data := flags.String("data", "", "the pack's data folder")
	heldPaths := flags.String("holdout", "", "the evaluation sets, whose text must not be labelled, parted by commas")
	flags.StringVar(&o.dir, "out", "", "a new folder for the batches")
	flags.StringVar(&o.only, "only", "", "the one corpus to draft from, in place of the usual mix")
	flags.IntVar(&o.spans, "spans", 0, "how many spans to draft")
	flags.IntVar(&o.batchSpans, "batch", 2500, "how many spans a batch has on average")
	flags.IntVar(&o.run, "run", 4, "how many batches in a row one labeller reads; a sense is printed once in them")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if slices.Contains([]string{*name, *data, *heldPaths, o.dir}, "") || min(o.spans, o.batchSpans, o.run, flags.NArg()) < 1 {
		return errUsage
	}
	o.tagger = commandTagger(flags.Args())
	held, err := holdout.Read(strings.Split(*heldPaths, ",")...)
	if err != nil {
		return err
	}
	pack, err := packs.Build(ctx, *name, packs.Folder(*data), nil, nil)
	if err != nil {
		return err
	}
	o.lexicon = pack.Lexicon
	if o.sentences, err = packs.Sentences(ctx, o.lexicon.Lang, packs.Folder(*data), held); err != nil {
		return err
	}
	if o.labelled, err = corpus.Read(corpus.Files, *name); err != nil {
		return err
	}
	return o.draft(ctx, report)
}
