package main

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

// publishFlags are those that publishing edits and reverting them share.
type publishFlags struct {
	editing.Signature
	dryRun, asJSON *bool
	texts          []string
	sentences      string
	encoding       string
	limit          uint
}

func addPublishFlags(cmd *cobra.Command) *publishFlags {
	f, flags := &publishFlags{asJSON: jsonFlag(cmd)}, cmd.Flags()
	flags.StringVarP(&f.Message, "message", "m", "", "the `text` that says why, for the history")
	flags.StringVar(&f.Author, "author", "", "the `name` for the history (default: your user name)")
	f.dryRun = flags.Bool("dry-run", false, "show what would change, and publish nothing")
	flags.StringArrayVar(&f.texts, "text", nil, "with --dry-run, a `sentence` whose answers to compare; repeat the flag for more")
	flags.StringVar(&f.sentences, "sentences", "", "with --dry-run, a `file` of such sentences, one a line")
	flags.UintVar(&f.limit, "limit", 20, "the most `rows` of each kind, or 0 for all; JSON has all")
	encodingFlag(cmd, &f.encoding, "the files")
	return f
}

func (a *app) editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit FILE",
		Short: "Publish a file of edits, at once",
		Long: `Publish a file of edits, all or nothing, with no training. FILE may be - for standard input.
It has one JSON object a line:

  {"op": "label", "concept": "311", "lang": "en", "text": "dining"}

The ops are ` + list(edit.Ops()) + `.`,
		Example: `  imichi edit fixes.jsonl --dry-run --text "They dined late."
  imichi edit fixes.jsonl --message "Plainer labels"`,
		Args: cobra.ExactArgs(1),
	}
	f := addPublishFlags(cmd)
	seen := cmd.Flags().Int("seen", -1, "the `id` of the latest set when the file was written; an edit to what a later one changed is a conflict")
	cmd.Flag("seen").DefValue = "the latest"

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		if f.Message == "" && !*f.dryRun {
			return misuse("say why the edits are made, with --message")
		}
		listing, err := a.readEdits(args[0], f.encoding)
		if err != nil {
			return err
		}
		draft := editing.Draft{Edits: listing.Edits}
		if *seen >= 0 {
			draft.Seen = seen
		}
		return listing.Locate(a.publishDraft(ctx, draft, f))
	})
	return cmd
}

func (a *app) readEdits(path, encodingName string) (*edit.Listing, error) {
	encoding, err := table.Encoding(encodingName)
	if err != nil {
		return nil, usageError{err}
	}
	file, name := io.NopCloser(a.in), "standard input"
	if path != "-" {
		if file, err = textfile.Open(path); err != nil {
			return nil, err
		}
		name = path
	}
	defer file.Close()
	return edit.Read(file, name, encoding)
}

// publishDraft publishes a draft, or with --dry-run previews it.
func (a *app) publishDraft(ctx context.Context, draft editing.Draft, f *publishFlags) error {
	requests, err := diffRequests(wsd.Request{}, f.texts, f.sentences, f.encoding)
	if err != nil {
		return err
	}
	if len(requests) > 0 && !*f.dryRun {
		return misuse("--text and --sentences need --dry-run; after publishing, 'imichi diff' takes them")
	}
	s, err := a.openStore(ctx, store.Options{MapFiles: true, Progress: a.slowStages()})
	if err != nil {
		return err
	}
	err = parallel.Catch(func() error { // a mapped file may be cut short
		if *f.dryRun {
			return a.preview(ctx, s, draft, requests, f)
		}
		published, err := editing.Publish(ctx, editing.Direct(s), draft, f.Signature)
		switch {
		case err != nil:
			return err
		case *f.asJSON:
			return a.out.JSON(published)
		}
		a.out.Outcome(published.Outcome, int(f.limit))
		a.out.Say("")
		a.out.Say("Published set %d as version %s to %s.", published.ID, published.Version, s)
		return nil
	})
	flushed := a.out.Flush() // now, since closing waits for the weights in Neo4j's graph
	return cmp.Or(s.Close(), flagError(err, nil), flushed)
}

func (a *app) preview(ctx context.Context, s store.Store, draft editing.Draft, requests []wsd.Request, f *publishFlags) error {
	knowledge, _, err := editing.Base(ctx, editing.Direct(s))
	if err != nil {
		return err
	}
	preview, err := editing.Try(ctx, knowledge, draft, editing.Probe{Requests: requests})
	switch {
	case err != nil:
		return err
	case *f.asJSON:
		return a.out.JSON(preview)
	}
	a.out.Preview(preview, int(f.limit))
	a.out.Say("")
	a.out.Say("Nothing was published.")
	return nil
}

// slowStages shows a store's progress once a command has run for long enough to need it.
func (a *app) slowStages() func(stage string) {
	const patience = 2 * time.Second
	start, progress := time.Now(), a.err.Progress(false)
	return func(stage string) {
		if time.Since(start) > patience {
			progress.Stage(stage)
		}
	}
}
