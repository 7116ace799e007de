package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
)

func (a *app) editsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edits",
		Short: "List, export or revert the edits that were published",
		Long: `List the sets of edits that were published, the latest first: who changed what,
when and why. Or revert a set, or write edits as a file that 'imichi edit' takes.`,
		Example: `  imichi edits
  imichi edits --concept 311
  imichi edits --revert 4
  imichi edits --export > edits.jsonl
  imichi edits --from-graph --message "Changes made in Cypher"`,
		Args: cobra.NoArgs,
	}
	f, flags := addPublishFlags(cmd), cmd.Flags()
	var filter editing.Filter
	flags.StringVar((*string)(&filter.Concept), "concept", "", "keep to the edits that name this `code`")
	flags.StringVar(&filter.Word, "word", "", "keep to the edits that concern this `lemma`")
	flags.StringVar(&filter.Lexicon, "lexicon", "", "keep to the edits of the lexicon of this `name`")
	flags.IntVar(&filter.Set, "set", 0, "keep to the set with this `id`")
	revert := flags.Int("revert", 0, "undo the set with this `id`, by publishing another")
	export := flags.Bool("export", false, "write the edits that take effect, or all those of one --set, the oldest first")
	fromGraph := flags.Bool("from-graph", false, "list what Cypher has changed in Neo4j, as edits; --export writes them, and --message publishes them")
	at := atFlag(flags)
	for _, name := range []string{"concept", "word", "lexicon", "set", "export", "at"} {
		cmd.MarkFlagsMutuallyExclusive("revert", name)
	}
	for _, name := range []string{"concept", "word", "lexicon", "set", "revert", "at"} {
		cmd.MarkFlagsMutuallyExclusive("from-graph", name)
	}
	cmd.MarkFlagsMutuallyExclusive("export", "json")

	cmd.RunE = interruptible(func(ctx context.Context, _ []string) error {
		if flags.Changed("revert") && *revert < 1 {
			return misuse("--revert: a set's id is 1 or more")
		}
		if *fromGraph {
			return a.editsFromGraph(ctx, f, *export)
		}
		if *revert != 0 {
			return a.publishDraft(ctx, editing.Draft{Revert: *revert}, f)
		}
		return a.withKnowledgeBase(ctx, *at, func(knowledge *kb.KnowledgeBase) error {
			if *export {
				return a.exportEdits(knowledge, filter)
			}
			switch sets := editing.History(knowledge, filter); {
			case *f.asJSON:
				return a.out.JSON(sets)
			case len(sets) == 0:
				a.out.Say("There are no such edits; 'imichi edit' publishes some.")
			default:
				a.out.History(sets, int(f.limit))
			}
			return nil
		})
	})
	return cmd
}

func (a *app) exportEdits(knowledge *kb.KnowledgeBase, filter editing.Filter) error {
	edits, err := editing.Export(knowledge, filter)
	if err != nil {
		return flagError(err, nil)
	}
	if n := len(knowledge.Edits.Unapplied); n > 0 && filter.Set == 0 {
		a.err.Warn("left out %s that cannot take effect; 'imichi edits' marks each, and --set exports a whole set", source.Count(n, "edit"))
	}
	return edit.Write(a.out, edits)
}
