package imichi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

// ErrEmpty reports a store that was named and holds no version.
var ErrEmpty = store.ErrEmpty

// Options adjust [Open]. The zero value opens the active version of the default store.
type Options struct {
	// Store is a folder, or a Neo4j URI such as bolt://host. By default it is
	// [DefaultStore], and while that is empty, the starter answers.
	Store string
	// Version is a stored version, its first characters, or "previous". By
	// default it is the active one.
	Version string
	// Username, Password and Database are for Neo4j. The default user is "neo4j".
	Username, Password, Database string

	// Lazy suits a program that answers and exits. It opens each lexicon when it is
	// first needed, maps files into memory until the process ends, and keeps in the user's
	// cache folder the starter's models, those fetched from Neo4j, and which files have
	// been checked. The context given to Open must then last until Close.
	Lazy bool
	// Progress, if set, hears of each stage when a model that another release
	// stored has to be trained again.
	Progress func(stage string)
}

// Open loads one version of a store. Unless it is [Options.Lazy], the engine
// needs neither the store nor ctx afterwards, and no later import changes it.
func Open(ctx context.Context, options Options) (_ *Engine, err error) {
	e := new(Engine)
	e.store, err = openStore(ctx, options)
	if err != nil {
		return nil, err
	}
	err = parallel.Catch(func() (err error) {
		e.knowledge, err = load(ctx, e.store, options)
		return err
	})
	if err != nil {
		return nil, errors.Join(e.Close(), err)
	}
	return e, nil
}

func openStore(ctx context.Context, options Options) (_ store.Store, err error) {
	location := options.Store
	if location == "" {
		if location, err = DefaultStore(); err != nil {
			return nil, err
		}
	}
	return store.Open(ctx, location, store.Options{
		Username: options.Username, Password: options.Password, Database: options.Database,
		MapFiles: options.Lazy, Progress: options.Progress,
	})
}

func load(ctx context.Context, s store.Store, options Options) (*kb.KnowledgeBase, error) {
	knowledge, err := s.Load(ctx, wsd.Version(options.Version))
	switch empty := errors.Is(err, ErrEmpty) && options.Version == ""; {
	case empty && options.Store != "": // perhaps mistyped, so the starter must not answer
		return nil, fmt.Errorf("%w; check the name, or fill it with 'imichi import'", err)
	case empty && options.Lazy:
		return starter.Cached(string(derived.InUserCache("starter")))
	case empty:
		return starter.KnowledgeBase()
	case err != nil || options.Lazy:
		return knowledge, err
	}
	return knowledge, knowledge.Load()
}

// OpenStarter opens the built-in starter, whatever the default store holds. It
// opens no store, and trains each language's lexicon when it is first needed.
func OpenStarter() (*Engine, error) {
	knowledge, err := starter.KnowledgeBase()
	if err != nil {
		return nil, err
	}
	return &Engine{knowledge: knowledge}, nil
}

// DefaultStore gives the folder that the imichi command uses when no store is
// named: imichi/store, where the system has programs keep a user's data.
func DefaultStore() (string, error) {
	var dir string
	var err error
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(xdg):
		dir = xdg
	case runtime.GOOS == "windows":
		dir, err = os.UserCacheDir() // LocalAppData, which does not roam
	case runtime.GOOS == "darwin":
		dir, err = os.UserConfigDir() // Application Support
	default:
		dir, err = os.UserHomeDir()
		dir = filepath.Join(dir, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("there is no default store, since %w", err)
	}
	return filepath.Join(dir, "imichi", "store"), nil
}
