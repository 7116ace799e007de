package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

func (s *versioned) Publish(ctx context.Context, knowledge *kb.KnowledgeBase, base wsd.Version) error {
	err := s.publish(ctx, knowledge, base)
	if s.mend && errors.Is(err, errCatalog) {
		if base, err = s.mendCatalog(ctx); err == nil {
			err = s.publish(ctx, knowledge, base)
		}
	}
	return err
}

func (s *versioned) publish(ctx context.Context, knowledge *kb.KnowledgeBase, base wsd.Version) error {
	return s.change(ctx, func(w writer, c catalog) error {
		e := describe(knowledge)
		active, _ := c.find("")
		switch active.Version {
		case knowledge.Version: // the wish is granted already, whatever the base was
			e.Base, e.Published = active.Base, active.Published
		case base:
			e.Base, e.Published = base, s.now().UTC()
		default:
			return fmt.Errorf("%w: the active version is now %s, not %s; nothing was published, so import again",
				ErrConflict, cmp.Or(active.Version, "none"), cmp.Or(base, "none"))
		}
		if len(c) == 0 {
			if err := w.commit(ctx, nil); err != nil {
				return err
			}
		}
		next := c.with(e)
		if err := w.sweep(ctx, next); err != nil {
			return err
		}
		// Checking the parts that two versions share would take seconds, and edits must not.
		onlyEdits := !s.mend && e.Version != active.Version && e.imported() == active.imported()
		err := s.stage(ctx, w, knowledge, onlyEdits)
		if err == nil {
			s.progress("activating " + string(knowledge.Version))
			err = w.commit(ctx, next.activated(knowledge.Version, s.now().UTC()).thinned())
		}
		if err == nil {
			s.settling.Go(func() { s.settle(w) })
		}
		if slices.ContainsFunc(diskFull, func(full error) bool { return errors.Is(err, full) }) {
			return errors.Join(err, s.reclaim(ctx, w))
		}
		return err
	})
}

// settle finishes a drawing while the version is already in use. No answer depends on that, so it fails nothing.
func (s *versioned) settle(w writer) {
	if err := w.settle(s.life); err != nil && s.life.Err() == nil {
		s.progress("leaving the weights in the graph to the next change: " + err.Error())
	}
}

// reclaim gives a full disk back the room that a failed publish took.
func (s *versioned) reclaim(ctx context.Context, w writer) error {
	c, err := s.soundCatalog(ctx) // afresh: a commit can fail after it took effect
	if err != nil {
		return err
	}
	return w.sweep(ctx, c)
}

// stage writes whatever of knowledge the backend lacks, or holds damaged.
func (s *versioned) stage(ctx context.Context, w writer, knowledge *kb.KnowledgeBase, onlyEdits bool) error {
	if !onlyEdits {
		if err := s.stageImported(ctx, w, knowledge); err != nil {
			return err
		}
	}
	for _, l := range knowledge.Layers {
		if onlyEdits && l.Kind != kb.Edits {
			continue
		}
		if err := s.stagePart(ctx, w, "layer "+l.Name, l.Digest, l.Content); err != nil {
			return err
		}
	}
	switch {
	case s.mend:
		return w.draw(ctx, knowledge, drawAfresh)
	case onlyEdits:
		return w.draw(ctx, knowledge, drawQuickly)
	}
	return w.draw(ctx, knowledge, drawMissing)
}

func (s *versioned) stageImported(ctx context.Context, w writer, knowledge *kb.KnowledgeBase) error {
	if err := s.stagePart(ctx, w, "the ontology", knowledge.Imported.Digest(), knowledge.Imported.MarshalBinary); err != nil {
		return err
	}
	for _, v := range knowledge.Volumes {
		if err := s.stagePart(ctx, w, "the model of "+v.Name, v.ModelDigest, v.Model); err != nil {
			return err
		}
		if err := s.stagePart(ctx, w, "the source of "+v.Name, v.SourceDigest, v.Source); err != nil {
			return err
		}
		if v.Encoder != nil {
			if err := s.stagePart(ctx, w, "the encoder of "+v.Name, v.Encoder.Digest, v.Weights); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *versioned) stagePart(ctx context.Context, w writer, what, digest string, fetch kb.Part) error {
	if err := s.copyPart(ctx, digest, io.Discard); !errors.Is(err, ErrDamaged) {
		return err
	}
	s.progress("storing " + what)
	data, err := fetch()
	if err != nil {
		return err
	}
	if kb.Digest(data) != digest {
		return fmt.Errorf("%s does not match its digest", what)
	}
	return w.putPart(ctx, digest, data)
}
