package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// DefaultInterval is how often a [Follower] asks for the active version.
const DefaultInterval = 2 * time.Second

// patience multiplies the interval after a failure that only a person can mend.
// Reading a damaged version is costly, and wrong passwords lock the user out.
const patience = 10

// FollowerOptions adjust [NewFollower]. The zero value is fine.
type FollowerOptions struct {
	// Interval is the pause between polls. The default is [DefaultInterval].
	Interval time.Duration

	// Fallback, if set, gives what to answer from until the store has a version.
	Fallback func() (*kb.KnowledgeBase, error)

	// MapModels holds each model in a mapped file of the process's own, in the user's cache
	// folder, so that only the pages in use take memory. Where no file can be written, it is
	// read into memory as usual. Nothing that came from a version, not even an answer, may then
	// be used for longer than [Grace] after another has replaced it.
	MapModels bool

	// Logger hears of each new version, failure and recovery. The default is silence.
	Logger *slog.Logger
}

// A Follower keeps a store's active version in memory. It swaps a new version
// in only when all of it is loaded, and keeps the one that it has through any
// failure. It is safe for concurrent use.
type Follower struct {
	store   Store
	options FollowerOptions
	current atomic.Pointer[kb.KnowledgeBase]
	err     atomic.Pointer[error]
	tried   chan struct{}

	refreshing sync.Mutex
	parts      heldParts // of the current version
	fromStore  bool      // the current version is not the fallback
}

// NewFollower gives a follower that has no version until it is run or refreshed.
func NewFollower(s Store, options FollowerOptions) *Follower {
	options.Interval = cmp.Or(max(options.Interval, 0), DefaultInterval)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	return &Follower{store: s, options: options, tried: make(chan struct{})}
}

// Current gives the version to answer from, or nil if there is none yet. Call
// it once for each request, so that no answer mixes two versions.
func (f *Follower) Current() *kb.KnowledgeBase { return f.current.Load() }

// Ready reports whether there is a version to answer from.
func (f *Follower) Ready() bool { return f.Current() != nil }

// Err tells why the last refresh failed, or is nil if it did not.
func (f *Follower) Err() error {
	if err := f.err.Load(); err != nil {
		return *err
	}
	return nil
}

// Tried gives a channel that is closed once the first refresh has ended, well or not.
func (f *Follower) Tried() <-chan struct{} { return f.tried }

// Run refreshes at once, and then at intervals until ctx is done.
func (f *Follower) Run(ctx context.Context) {
	for {
		wait := f.options.Interval
		if err := f.Refresh(ctx); errors.Is(err, ErrDamaged) || errors.Is(err, ErrCredentials) {
			wait *= patience
		}
		if !pause(ctx, wait) {
			return
		}
	}
}

// Refresh takes up the active version, unless it is the current one.
func (f *Follower) Refresh(ctx context.Context) error {
	f.refreshing.Lock()
	defer f.refreshing.Unlock()
	select {
	case <-f.tried:
	default:
		defer close(f.tried)
	}
	err := f.refresh(ctx)
	f.report(ctx, err)
	return err
}

// Latest refreshes, and gives the store's active version. It fails with [ErrEmpty]
// only if the follower has never had one, so that nobody starts afresh in a store that has gone missing.
func (f *Follower) Latest(ctx context.Context) (*kb.KnowledgeBase, error) {
	err := f.Refresh(ctx)
	f.refreshing.Lock()
	defer f.refreshing.Unlock()
	switch {
	case f.fromStore && errors.Is(err, ErrEmpty):
		return nil, fmt.Errorf("%s: %w: it has lost all its versions", f.store, ErrDamaged)
	case err != nil:
		return nil, err
	case !f.fromStore:
		return nil, ErrEmpty
	}
	return f.Current(), nil
}

// Publish is [Store.Publish], after which the follower has the new version at
// once. One that is the current version with other edits is not loaded again.
func (f *Follower) Publish(ctx context.Context, knowledge *kb.KnowledgeBase, base wsd.Version) error {
	f.refreshing.Lock()
	defer f.refreshing.Unlock()
	if err := f.store.Publish(ctx, knowledge, base); err != nil {
		return err
	}
	if f.fromStore && slices.Equal(f.Current().Volumes, knowledge.Volumes) {
		f.report(ctx, f.swap(knowledge))
	} else {
		f.report(ctx, f.refresh(ctx))
	}
	return nil
}

// report records and logs how the store was last found.
func (f *Follower) report(ctx context.Context, err error) {
	if ctx.Err() != nil { // no news of the store
		return
	}
	switch last := f.Err(); {
	case err != nil && (last == nil || last.Error() != err.Error()):
		f.options.Logger.Warn("cannot follow the store", "error", err, "ready", f.Ready())
	case err == nil && last != nil:
		f.options.Logger.Info("following the store again")
	}
	f.err.Store(&err)
}

func (f *Follower) refresh(ctx context.Context) error {
	active, err := f.poll(ctx)
	if errors.Is(err, ErrEmpty) && f.options.Fallback != nil && !f.fromStore {
		return f.fallBack()
	}
	if err != nil {
		return err
	}
	if current := f.Current(); current == nil || current.Version != active {
		defer f.watch(ctx)()
		knowledge, err := f.store.Load(ctx, active)
		if err != nil {
			return err
		}
		parts := heldParts{}
		if err = f.hold(ctx, knowledge, parts); err == nil {
			err = f.swap(knowledge)
		}
		if err != nil {
			parts.release(f.parts, 0)
			return err
		}
		f.parts.release(parts, Grace)
		f.parts = parts
	}
	f.fromStore = true
	return nil
}

func (f *Follower) fallBack() error {
	if f.Ready() {
		return nil
	}
	knowledge, err := f.options.Fallback()
	if err != nil {
		return err
	}
	return f.swap(knowledge)
}

func (f *Follower) swap(knowledge *kb.KnowledgeBase) error {
	if f.Ready() {
		knowledge.Succeed(f.Current())
	}
	// Opening a model applies its edits, which takes a while if they are many. Load reports any failure.
	parallel.For(len(knowledge.Volumes), func(i int) { _, _ = knowledge.Model(knowledge.Volumes[i].Name) })
	if err := knowledge.Load(); err != nil {
		return fmt.Errorf("%w: opening version %s: %w", ErrDamaged, knowledge.Version, err)
	}
	knowledge.Ontology.Prepare()
	if refused := knowledge.Refused(); len(refused) > 0 {
		f.options.Logger.Warn("some edits are kept but take no effect; the history marks them", "version", knowledge.Version, "edits", len(refused))
	}
	f.current.Store(knowledge)
	f.options.Logger.Info("took up a version", "version", knowledge.Version)
	return nil
}
