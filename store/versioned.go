package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// A backend is the place where a store keeps things. What it gives back it has
// checked: anything missing or altered is [ErrDamaged].
type backend interface {
	// readCatalog and readCatalogCopy give nil for what is absent, and check nothing.
	readCatalog(ctx context.Context) ([]byte, error)
	readCatalogCopy(ctx context.Context) ([]byte, error)
	// holdsParts reports whether there is anything that a sweep could remove.
	holdsParts(ctx context.Context) (bool, error)
	ontology(ctx context.Context, digest string) (*graph.Ontology, error)
	// part gives bytes that start at a multiple of 8 in memory.
	part(ctx context.Context, digest string) ([]byte, error)
	// copyPart writes a part to w a little at a time, and then checks it, whatever was checked before.
	copyPart(ctx context.Context, digest string, w io.Writer) error
	// seePart fails if a part is missing, and reads none of it.
	seePart(ctx context.Context, digest string) error
	// lock waits until there is no other writer, and says so if that takes a
	// while. A process that dies loses its lock.
	lock(ctx context.Context, progress func(stage string)) (writer, error)
	// remote reports whether parts come over a network.
	remote() bool
	close() error
	String() string
}

const stageWaiting = "waiting for another writer"

// A writer changes a backend while it holds the lock. Each put replaces
// whatever stood under the same digest, such as the remains of a killed writer.
type writer interface {
	putPart(ctx context.Context, digest string, data []byte) error
	// draw lays a version out for people to explore, if the backend has a use for
	// that. Its edits show once the next commit has made it active.
	draw(ctx context.Context, knowledge *kb.KnowledgeBase, how drawMode) error
	// commit replaces the catalogue atomically and durably, and its copy.
	commit(ctx context.Context, c catalog) error
	// sweep removes all that no version of c uses.
	sweep(ctx context.Context, c catalog) error
	// setAside puts the present catalogue, and all that no version of c uses,
	// where no sweep reaches them.
	setAside(ctx context.Context, c catalog) error
	unlock()
	// settle draws, after the commit and without the lock, what a quick drawing has left.
	settle(ctx context.Context) error
}

// A drawMode says how thoroughly a version is drawn.
type drawMode int

const (
	drawQuickly drawMode = iota // what is missing, and of the edits only what has changed
	drawMissing                 // what is missing, and all the edits
	drawAfresh
)

// versioned is the one implementation of [Store]: the rules, over any backend.
type versioned struct {
	backend
	progress func(stage string)
	mend     bool // as in Options
	now      func() time.Time
	life     context.Context // of parts, which are fetched after Load returns
	end      context.CancelFunc
	settling sync.WaitGroup
}

func (s *versioned) Close() error {
	s.settling.Wait()
	s.end()
	return s.locate(s.close())
}

// locate says in an error which store it is about.
func (s *versioned) locate(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s, err)
}

func (s *versioned) Active(ctx context.Context) (wsd.Version, error) {
	e, err := s.entry(ctx, "")
	return e.Version, s.locate(err)
}

func (s *versioned) Versions(ctx context.Context) ([]Entry, error) {
	c, err := s.catalog(ctx)
	return c, s.locate(err)
}

func (s *versioned) entry(ctx context.Context, version wsd.Version) (Entry, error) {
	c, err := s.catalog(ctx)
	if s.mend && (errors.Is(err, errCatalog) || slices.ContainsFunc(c, Entry.altered)) {
		if left, _ := s.remains(ctx); len(left) > 0 { // as Publish will restore it
			c, err = left, nil
		}
	}
	if err != nil {
		return Entry{}, err
	}
	return c.find(version)
}

func (s *versioned) Load(ctx context.Context, version wsd.Version) (*kb.KnowledgeBase, error) {
	e, err := s.entry(ctx, version)
	if err != nil {
		return nil, s.locate(err)
	}
	knowledge, err := s.assemble(ctx, e)
	return knowledge, s.locate(err)
}

func (s *versioned) assemble(ctx context.Context, e Entry) (*kb.KnowledgeBase, error) {
	if e.altered() {
		return nil, errAltered(e)
	}
	o, err := s.ontology(ctx, e.Ontology)
	if err != nil {
		return nil, s.explain(ctx, e.Version, "the ontology", err)
	}
	volumes := make([]*kb.Volume, len(e.Volumes))
	for i, info := range e.Volumes {
		volumes[i] = &kb.Volume{
			Info:   info,
			Remote: s.remote(),
			Model:  s.lazy(e.Version, "the model of "+info.Name, info.ModelDigest),
			Source: s.lazy(e.Version, "the source of "+info.Name, info.SourceDigest),
		}
		if info.Encoder != nil {
			volumes[i].Weights = s.lazy(e.Version, "the encoder of "+info.Name, info.Encoder.Digest)
		}
		s.renewable(e, volumes[i], o)
	}
	layers := make([]*kb.Layer, len(e.Layers))
	for i, info := range e.Layers {
		layers[i] = &kb.Layer{LayerInfo: info, Content: s.lazy(e.Version, "layer "+info.Name, info.Digest)}
	}
	return kb.New(o, volumes, e.Defaults, layers...).WithStoredEdits()
}

func (s *versioned) lazy(version wsd.Version, what, digest string) kb.Part {
	return func() ([]byte, error) {
		data, err := s.part(s.life, digest)
		if err != nil {
			return nil, s.locate(s.explain(s.life, version, what, err))
		}
		return data, nil
	}
}

// explain words the failure to read some of a version. An old version that was
// pruned meanwhile is no damage.
func (s *versioned) explain(ctx context.Context, version wsd.Version, what string, err error) error {
	if errors.Is(err, ErrDamaged) {
		if _, gone := s.entry(ctx, version); errors.Is(gone, ErrUnknownVersion) {
			return gone
		}
	}
	return fmt.Errorf("reading %s in version %s: %w", what, version, err)
}
