package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// catalog reads the catalogue. A store without one is empty only if it holds
// nothing else, since the first writer commits an empty one before any part.
func (s *versioned) catalog(ctx context.Context) (catalog, error) {
	data, err := s.readCatalog(ctx)
	if err == nil && data == nil {
		var holds bool
		if holds, err = s.holdsParts(ctx); !holds {
			return nil, err
		}
		// The first writer may have begun since we looked.
		if data, err = s.readCatalog(ctx); err == nil && data == nil {
			return nil, damagedCatalog("is missing")
		}
	}
	if err != nil {
		return nil, err
	}
	return decodeCatalog(data)
}

// soundCatalog reads a catalogue that can be trusted to say what is in use.
func (s *versioned) soundCatalog(ctx context.Context) (catalog, error) {
	c, err := s.catalog(ctx)
	if i := slices.IndexFunc(c, Entry.altered); i >= 0 {
		return nil, errAltered(c[i])
	}
	return c, err
}

// errCatalog marks the damage that [Store.Repair] is for.
var errCatalog = errors.New("its catalogue")

func damagedCatalog(format string, args ...any) error {
	return fmt.Errorf("%w: %w %s; 'imichi versions --repair' restores it", ErrDamaged, errCatalog, fmt.Sprintf(format, args...))
}

func errAltered(e Entry) error { return damagedCatalog("was altered in version %s", e.Version) }

func (s *versioned) Repair(ctx context.Context) error {
	if c, err := s.catalog(ctx); err == nil && len(c) == 0 { // an empty store stays untouched
		return s.locate(ErrEmpty)
	}
	return s.locked(ctx, func(w writer) error {
		c, err := s.restoredCatalog(ctx, w, false)
		if err != nil {
			return err
		}
		e, err := c.find("")
		if err != nil {
			return err
		}
		knowledge, err := s.check(ctx, e)
		if err != nil {
			return err
		}
		if err := w.draw(ctx, knowledge, drawAfresh); err != nil {
			return err
		}
		return w.commit(ctx, c)
	})
}

// mendCatalog leaves the store with a sound catalogue, and names its active version.
func (s *versioned) mendCatalog(ctx context.Context) (active wsd.Version, err error) {
	err = s.locked(ctx, func(w writer) error {
		c, err := s.restoredCatalog(ctx, w, true)
		active = c.active()
		return err
	})
	return active, err
}

// restoredCatalog gives the catalogue, and first replaces a damaged one with its
// remains, which may be none only if orEmpty is set. The lost one may have named
// more than they do, so the other parts are kept from the next sweep.
func (s *versioned) restoredCatalog(ctx context.Context, w writer, orEmpty bool) (catalog, error) {
	c, err := s.soundCatalog(ctx)
	if !errors.Is(err, errCatalog) {
		return c, err
	}
	if c, err = s.remains(ctx); err != nil {
		return nil, err
	}
	if len(c) == 0 && !orEmpty {
		return nil, fmt.Errorf("%w: its catalogue has no sound copy; restore that from a backup, "+
			"or import with --replace, which sets the old parts aside", ErrDamaged)
	}
	s.progress("restoring the catalogue")
	if err := w.setAside(ctx, c); err != nil {
		return nil, err
	}
	return c, w.commit(ctx, c)
}

// remains gives the best that is left of a damaged catalogue: its copy, or else
// its unaltered versions if the active one is among them, or else nothing.
func (s *versioned) remains(ctx context.Context) (catalog, error) {
	for _, read := range []func(context.Context) ([]byte, error){s.readCatalogCopy, s.readCatalog} {
		data, err := read(ctx)
		if err != nil {
			return nil, err
		}
		c, err := decodeCatalog(data)
		if errors.Is(err, ErrNewerFormat) {
			return nil, err
		}
		if c = slices.DeleteFunc(c, Entry.altered); c.active() != "" {
			return c, nil
		}
	}
	return nil, nil
}

// Salvage reads only a version's history of edits and the concepts under them, so it serves
// when the rest is damaged. The concepts are nil if they are too, or if there are no edits.
func Salvage(ctx context.Context, from Store, version wsd.Version) (h *edit.History, concepts *graph.Ontology, err error) {
	s, ok := from.(*versioned)
	if !ok {
		return nil, nil, fmt.Errorf("%s did not come from store.Open: %w", from, errors.ErrUnsupported)
	}
	e, err := s.entry(ctx, version)
	if err != nil {
		return nil, nil, s.locate(err)
	}
	i := slices.IndexFunc(e.Layers, isEdits)
	if i < 0 {
		return new(edit.History), nil, nil
	}
	data, err := s.lazy(e.Version, "the edits", e.Layers[i].Digest)()
	if err != nil {
		return nil, nil, err
	}
	for _, l := range e.Layers {
		if l.Kind == kb.Concepts {
			if hierarchy, err := s.part(ctx, l.Digest); err == nil {
				concepts, _ = graph.Decode(hierarchy)
			}
		}
	}
	h, err = edit.Unpack(data)
	return h, concepts, err
}
