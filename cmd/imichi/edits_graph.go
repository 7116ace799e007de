package main

import (
	"cmp"
	"context"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/store"
)

// editsFromGraph lists what Cypher has changed in Neo4j, or writes it as a file
// of edits, or with a message publishes it.
func (a *app) editsFromGraph(ctx context.Context, f *publishFlags, export bool) error {
	if export && f.Message != "" {
		return misuse("--export publishes nothing, so it takes no --message")
	}
	draft, err := a.draftFromGraph(ctx)
	switch {
	case err != nil:
		return err
	case export:
		return edit.Write(a.out, draft.Edits)
	case len(draft.Edits) == 0 && *f.asJSON:
		return a.out.JSON(editing.Outcome{Changes: []editing.Change{}})
	case len(draft.Edits) == 0:
		a.out.Say("The graph has no changes to turn into edits.")
		return nil
	}
	listing := f.Message == ""
	*f.dryRun = *f.dryRun || listing
	if err := a.publishDraft(ctx, draft, f); err != nil || !listing || *f.asJSON {
		return err
	}
	a.out.Say("Add --message to publish these edits, or --export to write them as a file.")
	return nil
}

func (a *app) draftFromGraph(ctx context.Context) (draft editing.Draft, err error) {
	s, err := a.openStore(ctx, store.Options{Progress: a.slowStages()})
	if err != nil {
		return draft, err
	}
	var skipped []string
	knowledge, err := s.Load(ctx, "")
	if err == nil {
		draft, skipped, err = editing.FromGraph(ctx, s, knowledge)
	}
	for _, change := range skipped {
		a.err.Warn("left out %s", change)
	}
	return draft, cmp.Or(err, s.Close())
}
