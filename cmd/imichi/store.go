package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/pflag"

	library "github.com/imichi-dev/imichi"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

func (a *app) storeFlags(flags *pflag.FlagSet) {
	flags.StringVar(&a.location, "store", "", "a `folder`, or a Neo4j URI (default: imichi/store in your data directory)")
}

// storeLocation gives the store that the user named, or else the default one.
func (a *app) storeLocation() (string, error) {
	if a.location != "" {
		return a.location, nil
	}
	location, err := library.DefaultStore()
	if err != nil {
		return "", misuse("%v: name one with --store", err)
	}
	return location, nil
}

func neo4jLogin() (username, password, database string) {
	return os.Getenv("NEO4J_USERNAME"), os.Getenv("NEO4J_PASSWORD"), os.Getenv("NEO4J_DATABASE")
}

// openStore is for the commands that change or follow the store.
func (a *app) openStore(ctx context.Context, options store.Options) (store.Store, error) {
	location, err := a.storeLocation()
	if err != nil {
		return nil, err
	}
	options.Username, options.Password, options.Database = neo4jLogin()
	return store.Open(ctx, location, options)
}

// withEngine is for the commands that read one version, by default the active one.
func (a *app) withEngine(ctx context.Context, version string, use func(*library.Engine) error) error {
	if _, err := a.storeLocation(); err != nil {
		return err
	}
	options := library.Options{Store: a.location, Version: version, Lazy: true, Progress: a.err.Progress(false).Stage}
	options.Username, options.Password, options.Database = neo4jLogin()
	engine, err := library.Open(ctx, options)
	if err != nil {
		return err
	}
	err = parallel.Catch(func() error { return use(engine) })
	refused := engine.KnowledgeBase().Refused()
	for _, ref := range edit.SortedRefs(refused) {
		a.err.Warn("edit %d of set %d is kept but takes no effect: %s", ref.Index+1, ref.Set, refused[ref])
	}
	if damage := engine.Close(); errors.Is(damage, store.ErrDamaged) { // the cause of whatever else went wrong
		return damage
	}
	return err
}

// withKnowledgeBase is withEngine for the commands that read the version's parts.
func (a *app) withKnowledgeBase(ctx context.Context, version string, use func(*kb.KnowledgeBase) error) error {
	return a.withEngine(ctx, version, func(engine *library.Engine) error { return use(engine.KnowledgeBase()) })
}

func atFlag(flags *pflag.FlagSet) *string {
	return flags.String("at", "", "use this stored `version`, or \"previous\", in place of the active one")
}

func keepFlag(flags *pflag.FlagSet) *uint {
	return flags.Uint("keep", store.DefaultKeep, "the `number` of old versions that pruning spares, besides those active in the last hour")
}
