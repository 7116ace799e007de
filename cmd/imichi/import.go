package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// An importResult is what import prints as JSON.
type importResult struct {
	Version   wsd.Version   `json:"version,omitempty"` // absent if the import failed
	Published bool          `json:"published"`
	Pruned    []wsd.Version `json:"pruned,omitempty"`
	importer.Report
}

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import [SOURCE...]",
		Short: "Publish a new version from sources and packs",
		Long: `Publish a new version from sources and packs, all or nothing.

A source is a folder of tables (TSV, CSV, xlsx), one table, an RDF or WN-LMF
file, one of Annif's subject lists, or a tar archive; any may end in .gz or .xz.
Each replaces the layer of its name, and the other layers are applied again.
An empty store starts from the starter, unless a source brings its own concepts.
Edits are applied again, and trained on. With nothing to import, hold out or
remove, import fills an empty store, and in any other only trains on new edits.`,
		Example: `  imichi import --pack ko-krdict
  imichi import --pack en-wordnet --encoder default
  imichi import my-tables --dry-run
  imichi import --remove ko-krdict/my-codes
  imichi import --store bolt://localhost:7687`,
	}
	f, keep := addSourceFlags(cmd), keepFlag(cmd.Flags())
	cmd.Flags().StringVar(&f.Encoder, "encoder", "", "train with a pretrained `model`: default, none, a name on the model hub, or a folder")
	dryRun := cmd.Flags().Bool("dry-run", false, "build and train, but publish nothing")

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		return a.withJob(ctx, f, args, func(j *job) error {
			knowledge, report, err := importer.Build(ctx, j.base, j.options)
			if errors.Is(err, importer.ErrNothing) { // so that a start-up script can always run import
				if err := renewModels(j.base, *dryRun); err != nil {
					return err
				}
				a.err.Say("Nothing to import: %s has version %s, and no source or pack was named.", j.store, j.active)
				if *f.asJSON {
					return a.out.JSON(importResult{Version: j.active})
				}
				return nil
			}
			result := importResult{Report: report}
			if err = a.conclude(j, report, err); err == nil && *dryRun {
				result.Version = knowledge.Version
			} else if err == nil {
				err = a.publish(ctx, j, knowledge, int(*keep), &result)
			}
			if *f.asJSON {
				return errors.Join(err, a.out.JSON(result))
			}
			if err == nil {
				a.printImport(j, result)
			}
			return err
		})
	})
	return cmd
}

// publish makes knowledge the active version, and then prunes. Once it is active,
// nothing fails the import.
func (a *app) publish(ctx context.Context, j *job, knowledge *kb.KnowledgeBase, keep int, result *importResult) (err error) {
	if knowledge, err = editing.PublishImport(ctx, editing.Direct(j.store), knowledge, j.base, j.active); err != nil {
		return err
	}
	result.Published, result.Version = true, knowledge.Version
	if result.Pruned, err = j.store.Prune(ctx, keep); err != nil {
		a.err.Warn("old versions were not pruned: %v", err)
	}
	return nil
}

func (a *app) printImport(j *job, result importResult) {
	a.out.Report(result.Report)
	switch {
	case !result.Published:
		a.out.Say("This would be version %s. Nothing was published.", result.Version)
	case result.Version == j.active:
		a.out.Say("Version %s is active already in %s.", result.Version, j.store)
	default:
		a.out.Say("Published version %s to %s.", result.Version, j.store)
	}
	if len(result.Pruned) > 0 {
		a.out.Say("Pruned %s.", list(result.Pruned))
	}
}

func (a *app) validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate SOURCE...",
		Short: "Check sources as import would, without training",
		Example: `  imichi validate my-tables
  imichi validate thesaurus.ttl --replace --strict`,
	}
	f := addSourceFlags(cmd)
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		if len(args)+len(f.Packs)+len(f.Remove) == 0 {
			return misuse("name a source or a pack to check")
		}
		return a.withJob(ctx, f, args, func(j *job) error {
			report, err := importer.Validate(ctx, j.base, j.options)
			warnings := source.Count(len(report.Findings), "warning")
			if err = a.conclude(j, report, err); err == nil && *strict && len(report.Findings) > 0 {
				err = fmt.Errorf("the sources have %s", warnings)
			}
			if *f.asJSON {
				return errors.Join(err, a.out.JSON(report))
			}
			if err == nil {
				a.out.Report(report)
				a.out.Say("The sources are valid, with %s.", warnings)
			}
			return err
		})
	})
	return cmd
}
