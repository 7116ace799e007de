package editing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/user"
	"strings"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/store"
	"github.com/imichi-dev/imichi/wsd"
)

// A Target is where edits are published. A [store.Follower] is one, and [Direct] makes one of a store.
type Target interface {
	// Latest gives the active version, or fails with [store.ErrEmpty].
	Latest(ctx context.Context) (*kb.KnowledgeBase, error)
	Publish(ctx context.Context, knowledge *kb.KnowledgeBase, base wsd.Version) error
}

// Direct gives a target that loads the store's active version each time.
func Direct(s store.Store) Target { return direct{s} }

type direct struct{ store.Store }

func (d direct) Latest(ctx context.Context) (*kb.KnowledgeBase, error) { return d.Load(ctx, "") }

// Base gives the version that edits go on top of, and the name of the active
// one. An empty store has none, and starts from the starter as it does for an import.
func Base(ctx context.Context, target Target) (knowledge *kb.KnowledgeBase, active wsd.Version, err error) {
	if knowledge, err = target.Latest(ctx); err == nil {
		return knowledge, knowledge.Version, nil
	}
	if errors.Is(err, store.ErrEmpty) {
		knowledge, _, err = importer.Build(ctx, nil, importer.Options{Starter: starter.FS})
	}
	return knowledge, "", err
}

// A Signature says who publishes a set, and why.
type Signature struct {
	Author  string `json:"author,omitempty" doc:"By default the name of the editor's key, or else of the user who runs the server."`
	Message string `json:"message,omitempty" doc:"Why. Required, except for a revert."`
}

func (s Signature) checked(d Draft) (Signature, error) {
	s.Author, s.Message = strings.TrimSpace(s.Author), strings.TrimSpace(s.Message)
	if s.Author == "" {
		s.Author = LocalUser()
	}
	if s.Message == "" && d.Revert == 0 {
		return s, wsd.Invalid("message", "it is empty; say why the edits are made")
	}
	s.Message = cmp.Or(s.Message, fmt.Sprintf("Revert set %d", d.Revert))
	if fault := cmp.Or(edit.CheckName("author", s.Author), edit.CheckText("message", s.Message)); fault != nil {
		return s, wsd.Invalid(fault.Field, "%s", fault.Message)
	}
	return s, nil
}

// LocalUser names the user who runs this process.
func LocalUser() string {
	if u, err := user.Current(); err == nil && u.Username != "" {
		return u.Username
	}
	return "unknown" // as in a container whose user has only a number
}

// Published describes a set that has just been published.
type Published struct {
	Version wsd.Version `json:"version" doc:"The new one."`
	ID      int         `json:"id" doc:"The set's."`
	Outcome
}

// A ConflictError lists the edits to things that others have changed meanwhile.
type ConflictError struct{ Conflicts []edit.Conflict }

func (e *ConflictError) Error() string {
	message := e.Conflicts[0].String()
	if more := len(e.Conflicts) - 1; more > 0 {
		message += fmt.Sprintf(", and %d more of the edits conflict", more)
	}
	return message + "; nothing was published"
}

// Publish adds a draft to the history and makes the result the active version,
// all or nothing. If another version is published meanwhile, the draft goes on top of that.
//
// A fault in an edit is an [*edit.Error], any other in the arguments a
// [*wsd.RequestError], and a conflict a [*ConflictError].
func Publish(ctx context.Context, target Target, d Draft, by Signature) (*Published, error) {
	d, err := d.checked()
	if err == nil {
		by, err = by.checked(d)
	}
	if err != nil {
		return nil, err
	}
	for { // a round is lost only to a writer who succeeds
		knowledge, active, err := Base(ctx, target)
		if err != nil {
			return nil, err
		}
		h := knowledge.Edits.History
		d.Seen = cmp.Or(d.Seen, new(h.Latest()))
		if conflicts := d.conflicts(knowledge.Edits); len(conflicts) > 0 {
			return nil, &ConflictError{conflicts}
		}
		next, err := d.apply(ctx, knowledge, by, false)
		if err != nil {
			return nil, err
		}
		switch err := target.Publish(ctx, next, active); {
		case err == nil:
			return &Published{next.Version, h.Latest() + 1, outcomeOf(knowledge, next)}, nil
		case !errors.Is(err, store.ErrConflict):
			return nil, err
		}
	}
}

// PublishImport publishes what an import built over base, and gives what it
// published. Edits that came while it was building go on top. Active is the
// name of base, which may be nil.
func PublishImport(ctx context.Context, target Target, built, base *kb.KnowledgeBase, active wsd.Version) (*kb.KnowledgeBase, error) {
	for next := built; ; {
		conflict := target.Publish(ctx, next, active)
		if !errors.Is(conflict, store.ErrConflict) || base == nil {
			return next, conflict
		}
		latest, err := target.Latest(ctx)
		if err != nil || latest.Version == active {
			return nil, conflict
		}
		if next, err = importer.CatchUp(built, base, latest); errors.Is(err, importer.ErrDiverged) {
			return nil, conflict
		} else if err != nil {
			return nil, err
		}
		active = latest.Version
	}
}
