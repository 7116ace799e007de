package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

func (a *app) versionsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "versions", Short: "List the store's versions", Args: cobra.NoArgs}
	prune := cmd.Flags().Bool("prune", false, "first remove old versions, as import does")
	repair := cmd.Flags().Bool("repair", false, "first restore a damaged catalogue, and the graph in Neo4j")
	keep, asJSON := keepFlag(cmd.Flags()), jsonFlag(cmd)

	cmd.RunE = interruptible(func(ctx context.Context, _ []string) error {
		s, err := a.openStore(ctx, store.Options{Progress: a.err.Progress(!*repair).Stage})
		if err != nil {
			return err
		}
		defer s.Close()
		if *repair {
			if err := s.Repair(ctx); err != nil {
				return err
			}
		}
		if *prune {
			removed, err := s.Prune(ctx, int(*keep))
			if err != nil {
				return err
			}
			for _, version := range removed {
				a.err.Say("Pruned %s.", version)
			}
		}
		switch entries, err := s.Versions(ctx); {
		case err != nil:
			return err
		case *asJSON:
			return a.out.JSON(append([]store.Entry{}, entries...))
		case len(entries) == 0:
			a.out.Say("%s holds no version; 'imichi import' publishes one.", s)
		default:
			a.out.Versions(entries)
		}
		return nil
	})
	return cmd
}

func (a *app) rollbackCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rollback [VERSION]",
		Short: "Make an earlier version the active one",
		Long: `Make a stored version the active one: by default the one that the active version
was published over. The start of its name is enough. Servers follow unaided.`,
		Args: cobra.MaximumNArgs(1),
		RunE: interruptible(func(ctx context.Context, args []string) error {
			version := store.Previous
			if len(args) > 0 {
				version = wsd.Version(args[0])
			}
			s, err := a.openStore(ctx, store.Options{Progress: a.err.Progress(false).Stage})
			if err != nil {
				return err
			}
			defer s.Close()
			left, _ := s.Active(ctx) // Activate reports any fault
			if version, err = s.Activate(ctx, version); err != nil {
				return err
			}
			a.warnOfEditsLeft(ctx, s, left, version)
			a.out.Say("Version %s is active in %s.", version, s)
			return nil
		}),
	}
}

// warnOfEditsLeft says how to get back the edits that a rollback has left behind.
func (a *app) warnOfEditsLeft(ctx context.Context, s store.Store, left, active wsd.Version) {
	had, _, errHad := store.Salvage(ctx, s, left)
	has, _, errHas := store.Salvage(ctx, s, active)
	if errHad != nil || errHas != nil {
		return
	}
	shared := 0
	for shared < min(had.Latest(), has.Latest()) && had.Sets[shared].Same(&has.Sets[shared]) {
		shared++
	}
	if shared < had.Latest() {
		a.err.Warn("it lacks the last %s of edits; until version %s is pruned, 'imichi edits --at %[2]s' lists them, "+
			"and 'imichi edits --at %[2]s --set %[3]d --export' writes the first of them for 'imichi edit'",
			source.Count(had.Latest()-shared, "set"), left, shared+1)
	}
}
