package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
)

func (a *app) learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn [CORPUS...]",
		Short: "Count relations between concepts in a corpus",
		Long: `Count relations between concepts in a corpus, and write a relations table.

A corpus is a file or a folder of raw text or CoNLL-U, gzipped or not; "-", or
none at all, is standard input. The counts of separate runs add up.`,
		Example: `  imichi learn news.txt --output relations-news.tsv
  imichi learn --print-rules > rules.tsv`,
	}
	options, flags := learn.Options{Stdin: a.in}, cmd.Flags()
	lexiconFlags(cmd, &options.Lang, &options.Lexicon)
	encodingFlag(cmd, &options.Encoding, "the corpus and the rules")
	holdoutFlag(cmd, &options.Holdout)
	flags.BoolVar(&options.OwnText, "own-text", false, "also count the lexicon's own examples and text")
	flags.BoolVar(&options.Disambiguate, "disambiguate", false, "count a word under its chosen sense and not in shares, leaving out names and doubtful words")
	flags.StringVar(&options.Rules, "rules", "", "a `table` that turns cases into relations (default: the built-in one)")
	printRules := flags.Bool("print-rules", false, "print the built-in rules, and count nothing")
	minCount := flags.Float64("min-count", 0, "leave out relations counted less often")
	output := flags.StringP("output", "o", "", "the `file` to write (default: standard output)")
	quiet, at := quietFlag(cmd), atFlag(flags)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *printRules {
			_, err := fmt.Fprint(a.out, learn.DefaultRules)
			return err
		}
		if err := cmp.Or(checkHoldout(a.args), checkOutput(*output, slices.Concat(args, options.Holdout, []string{options.Rules}))); err != nil {
			return err
		}
		if options.Inputs = args; len(args) == 0 && !options.OwnText {
			options.Inputs = []string{learn.Stdin}
		}
		progress := a.err.Progress(*quiet)
		options.Progress, options.Warn = progress.Stage, func(message string) { a.err.Warn("%s", message) }
		return a.withKnowledgeBase(cmd.Context(), *at, func(knowledge *kb.KnowledgeBase) error {
			counts, err := learn.Run(cmd.Context(), knowledge, options)
			if err != nil {
				return err
			}
			relations := counts.Relations(*minCount)
			progress.Stage(fmt.Sprintf("%s: %s", source.Count(len(relations), "relation"), counts.Tally))
			return a.writeOutput(*output, func(w io.Writer) error { return learn.Write(w, relations) })
		})
	}
	return cmd
}
