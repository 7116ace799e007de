package imichi

import (
	"context"
	"errors"
	"io"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/parallel"
)

// The types of editing. As JSON they are those of the HTTP API.
type (
	// An Edit is one change. docs/editing.md lists the ops and their fields.
	Edit = edit.Edit
	// A Draft holds some edits, or the ID of a set to revert.
	Draft = editing.Draft
	// A Signature says who publishes a draft, and why.
	Signature = editing.Signature
	// Published names the new version, and the set that the draft has become.
	Published = editing.Published
	// A Probe holds the texts and the paths that a preview compares.
	Probe = editing.Probe
	// A Pair is the ends of such a path.
	Pair = editing.Pair
	// A Preview says what publishing a draft would change.
	Preview = editing.Preview
	// An EditSet is one entry of the history.
	EditSet = editing.EditSet
	// An EditFilter keeps to the edits that concern a concept, a word or a lexicon.
	EditFilter = editing.Filter
	// An EditError names an edit that cannot be made, and its field.
	EditError = edit.Error
	// A ConflictError names what others have changed since [Draft.Seen].
	ConflictError = editing.ConflictError
)

// ReadEdits reads a file of edits in UTF-8, one JSON object a line. Its errors begin with name and the line.
func ReadEdits(r io.Reader, name string) ([]Edit, error) {
	listing, err := edit.Read(r, name, nil)
	if err != nil {
		return nil, err
	}
	return listing.Edits, nil
}

// Publish puts a draft on top of a store's active version, all or nothing, with no
// training. Engines that are open keep their versions. A fault in the arguments is
// an [*EditError], a [*ConflictError] or a [*RequestError].
func Publish(ctx context.Context, options Options, d Draft, by Signature) (published *Published, err error) {
	if options.Version != "" {
		return nil, errors.New("edits go on top of the active version, so the options must name none")
	}
	s, err := openStore(ctx, options)
	if err != nil {
		return nil, err
	}
	err = parallel.Catch(func() error {
		published, err = editing.Publish(ctx, editing.Direct(s), d, by)
		return err
	})
	return published, errors.Join(s.Close(), err)
}

// Preview tries a draft on the engine's version, and changes nothing.
func (e *Engine) Preview(ctx context.Context, d Draft, probe Probe) (preview *Preview, err error) {
	err = parallel.Catch(func() error {
		preview, err = editing.Try(ctx, e.knowledge, d, probe)
		return err
	})
	return preview, err
}

// History lists the sets of edits in the engine's version, the latest first.
func (e *Engine) History(filter EditFilter) []EditSet { return editing.History(e.knowledge, filter) }
