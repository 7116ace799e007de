package store

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// locked runs f as the only writer.
func (s *versioned) locked(ctx context.Context, f func(writer) error) error {
	// Locking creates or migrates the store, so one of a newer format is refused first.
	if _, err := s.catalog(ctx); err != nil && !errors.Is(err, errCatalog) {
		return s.locate(err)
	}
	w, err := s.lock(ctx, s.progress)
	if err != nil {
		return s.locate(err)
	}
	defer w.unlock()
	return s.locate(f(w))
}

// change runs f as the only writer, on the catalogue as it then stands, if that is sound.
func (s *versioned) change(ctx context.Context, f func(writer, catalog) error) error {
	return s.locked(ctx, func(w writer) error {
		c, err := s.soundCatalog(ctx)
		if err != nil {
			return err
		}
		if err := s.keepOntologiesAsParts(ctx, w, c); err != nil {
			return err
		}
		return f(w, c)
	})
}

// keepOntologiesAsParts stores each ontology that can only be read from its
// graph, as in a Neo4j of format 1, so that no edit to the graph can harm it.
func (s *versioned) keepOntologiesAsParts(ctx context.Context, w writer, c catalog) error {
	active, _ := c.find("")
	seen := map[string]bool{}
	for _, e := range c {
		if seen[e.Ontology] {
			continue
		}
		seen[e.Ontology] = true
		err := s.seePart(ctx, e.Ontology) // reading them all would slow each change by all the versions that are kept
		if e.Ontology == active.Ontology {
			err = s.copyPart(ctx, e.Ontology, io.Discard)
		}
		if !errors.Is(err, ErrDamaged) {
			continue
		}
		if o, err := s.ontology(ctx, e.Ontology); err == nil {
			if err := s.stagePart(ctx, w, "the ontology of "+string(e.Version), e.Ontology, o.MarshalBinary); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *versioned) Activate(ctx context.Context, version wsd.Version) (wsd.Version, error) {
	if _, err := s.Active(ctx); err != nil { // an empty store stays untouched
		return "", err
	}
	err := s.change(ctx, func(w writer, c catalog) error {
		e, err := c.find(version)
		if err != nil {
			return err
		}
		version = e.Version
		s.progress("checking " + string(version))
		knowledge, err := s.check(ctx, e)
		if err != nil {
			return err
		}
		if err := w.draw(ctx, knowledge, drawMissing); err != nil {
			return err
		}
		return w.commit(ctx, c.activated(version, s.now().UTC()))
	})
	if err != nil {
		return "", err
	}
	return version, nil
}

// check reads all of a version that a server would.
func (s *versioned) check(ctx context.Context, e Entry) (*kb.KnowledgeBase, error) {
	knowledge, err := s.assemble(ctx, e)
	if err != nil {
		return nil, err
	}
	for _, v := range knowledge.Volumes {
		model, err := s.part(ctx, v.ModelDigest)
		if err != nil {
			return nil, s.explain(ctx, e.Version, "the model of "+v.Name, err)
		}
		if v.Encoder != nil {
			if _, err := v.Weights(); err != nil {
				return nil, err
			}
		}
		if !wsd.Outdated(v.Lang, model) {
			continue
		}
		if _, err := v.Lexicon(); err != nil {
			return nil, err
		}
	}
	return knowledge, nil
}

func (s *versioned) Prune(ctx context.Context, keep int) (removed []wsd.Version, err error) {
	if keep < 0 {
		return nil, fmt.Errorf("the number of versions to keep must be 0 or more, not %d", keep)
	}
	if versions, err := s.Versions(ctx); len(versions) == 0 { // an empty store stays untouched
		return nil, err
	}
	err = s.change(ctx, func(w writer, c catalog) error {
		kept, old := c.pruned(keep, s.now())
		if len(old) > 0 {
			s.progress("removing old versions")
			if err := w.commit(ctx, kept); err != nil {
				return err
			}
			removed = old
		}
		return w.sweep(ctx, kept)
	})
	return removed, err
}
