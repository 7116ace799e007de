package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/console"
	"github.com/imichi-dev/imichi/internal/hub"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/fetch"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

// sourceFlags are the flags that import, validate and diff share.
type sourceFlags struct {
	importer.Options
	data, cache   string
	quiet, asJSON *bool
}

func addSourceFlags(cmd *cobra.Command) *sourceFlags {
	f, flags := &sourceFlags{quiet: quietFlag(cmd), asJSON: jsonFlag(cmd)}, cmd.Flags()
	flags.StringSliceVar(&f.Packs, "pack", nil, "the `name` of a pack to build: "+list(packs.Names()))
	flags.StringVar(&f.data, "data", "", "a `folder` with the packs' files; those that it lacks are downloaded")
	flags.StringVar(&f.cache, "cache", "", "the `folder` for downloads and encodings (default: imichi/downloads in your cache directory)")
	flags.BoolVar(&f.Replace, "replace", false, "keep nothing of the active version but its edits")
	flags.StringArrayVar(&f.Remove, "remove", nil, "a `layer` to take away, as 'imichi layers' names it; repeat the flag for more")
	flags.BoolVar(&f.ZerosIntact, "zeros-intact", false, "accept tables in which a code like 7 is meant, and is not 007 without its zeros")
	holdoutFlag(cmd, &f.Holdout)
	encodingFlag(cmd, &f.Encoding, "text files")
	return f
}

// A job is an import, real or supposed, with its store open.
type job struct {
	options  importer.Options
	progress *console.Progress
	store    store.Store
	active   wsd.Version       // empty if the store is, or its catalogue is damaged
	base     *kb.KnowledgeBase // nil if the store is empty, or damaged and to be replaced
}

// withJob calls do with what the flags and the sources ask for.
func (a *app) withJob(ctx context.Context, f *sourceFlags, sources []string, do func(*job) error) (err error) {
	if err := checkHoldout(a.args); err != nil {
		return err
	}
	tightenCollector()
	j := &job{options: f.Options, progress: a.err.Progress(*f.quiet)}
	defer j.progress.End()
	j.options.Sources, j.options.Starter, j.options.Progress = sources, starter.FS, j.progress.Stage
	cache := fetch.Cache{Dir: f.cache, Progress: j.progress.Download}
	j.options.Hub = hub.Client{Endpoint: os.Getenv("HF_ENDPOINT"), Cache: cache, Notice: j.progress.Licence}
	j.options.Files = packs.Downloads{
		Data: packs.Folder(f.data), Cache: cache,
		Notice: j.progress.Licence, Warn: j.progress.Warn,
	}
	if j.store, err = a.openStore(ctx, store.Options{Progress: j.progress.Stage, Mend: f.Replace}); err != nil {
		return err
	}
	defer j.store.Close()
	if j.active, err = j.store.Active(ctx); err == nil {
		j.base, err = j.store.Load(ctx, j.active)
	}
	switch damaged := errors.Is(err, store.ErrDamaged); {
	case damaged && !f.Replace && j.active == "": // the catalogue, whose error names the repair
		return err
	case damaged && !f.Replace:
		return fmt.Errorf("%w; roll back, or import with --replace", err)
	case err != nil && !damaged && !errors.Is(err, store.ErrEmpty):
		return err
	case damaged && j.active == "":
		j.progress.Warn("the catalogue has no sound copy, so any edits are not kept; to keep them, restore it from a backup")
	case damaged:
		if j.options.Edits, j.options.EditedConcepts, err = store.Salvage(ctx, j.store, j.active); errors.Is(err, store.ErrDamaged) {
			j.progress.Warn("its edits cannot be read, and are not kept; to keep those of an earlier version, roll back to that: " + err.Error())
		} else if err != nil {
			return err
		} else if j.options.Edits.Latest() > 0 && j.options.EditedConcepts == nil {
			j.progress.Warn("the concepts that were edited cannot be read, so each edit goes to whichever now has its code; 'imichi edits' lists them")
		}
	}
	return do(j)
}

// conclude prints a report's findings, and words the error that came with it.
func (a *app) conclude(j *job, report importer.Report, err error) error {
	j.progress.End()
	a.err.Findings(report.Findings)
	a.err.Flush()
	if invalid, ok := errors.AsType[source.Invalid](err); ok && len(report.Findings) > 0 {
		return fmt.Errorf("the sources have %s, and the store is unchanged", source.Count(len(invalid), "error"))
	}
	return err
}

// renewModels has the store train each outdated model again, one at a time, so
// that servers find them ready.
func renewModels(knowledge *kb.KnowledgeBase, dryRun bool) error {
	if dryRun {
		return nil
	}
	for _, v := range knowledge.Volumes {
		if _, _, err := v.UsableModel(); err != nil {
			return err
		}
	}
	return nil
}
