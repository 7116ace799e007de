package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/kb"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write a version out as files",
		Long: `Write a version out as files, overwriting none.

Tables import again as the same ontology and lexicons, so the starter's make a
template for your own. SKOS and GraphML hold the ontology only, and lmf
holds the lexicons as wordnets in WN-LMF.`,
		Example: `  imichi export my-tables
  imichi export out --format xlsx`,
		Args: cobra.ExactArgs(1),
	}
	name := cmd.Flags().String("format", string(export.TSV), "one of "+list(export.Formats()))
	at := atFlag(cmd.Flags())

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		format, err := export.ParseFormat(*name)
		if err != nil {
			return usageError{err}
		}
		return a.withKnowledgeBase(ctx, *at, func(knowledge *kb.KnowledgeBase) error {
			paths, err := export.Write(ctx, args[0], knowledge, format)
			for _, path := range paths {
				a.out.Say("%s", path)
			}
			return err
		})
	})
	return cmd
}
