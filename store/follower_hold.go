package store

import (
	"context"
	"io"
	"time"

	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store/internal/mapped"
	"github.com/imichi-dev/imichi/wsd"
)

// heldParts are the models and encoders that a version answers from, by digest.
type heldParts map[string]heldPart

type heldPart struct {
	data []byte
	file *mapped.Copy // nil if data is in memory
}

// release lets go of the parts that are not among others. They can be read for a while yet.
func (parts heldParts) release(others heldParts, after time.Duration) {
	for digest, p := range parts {
		if p.file != nil && others[digest].file != p.file {
			p.file.Release(after)
		}
	}
}

// hold makes knowledge's volumes answer without the store, and notes in parts
// what that takes. It fetches only what the current version lacks.
func (f *Follower) hold(ctx context.Context, knowledge *kb.KnowledgeBase, parts heldParts) error {
	for _, v := range knowledge.Volumes {
		key, model, err := f.usableModel(ctx, v, v.RetrainedKey(knowledge.Imported.Digest()), parts)
		if err != nil {
			return err
		}
		parts[key] = model
		if key == v.ModelDigest {
			v.Model = model.fetch
		}
		v.Usable, v.Remote = func() ([]byte, bool, error) { return model.data, key != v.ModelDigest, nil }, false
		if v.Encoder == nil {
			continue
		}
		weights, ok := f.find(ctx, v.Encoder.Digest, parts)
		if !ok {
			if weights.data, err = v.Weights(); err != nil {
				return err
			}
		}
		parts[v.Encoder.Digest], v.Weights = weights, weights.fetch
	}
	return nil
}

func (p heldPart) fetch() ([]byte, error) { return p.data, nil }

// usableModel is [kb.Volume.UsableModel], and gives the model's digest or its key as a retrained one.
func (f *Follower) usableModel(ctx context.Context, v *kb.Volume, retrainedKey string, parts heldParts) (key string, model heldPart, err error) {
	if model, ok := f.parts[v.ModelDigest]; ok { // which spares the store a question
		return v.ModelDigest, model, nil
	}
	for _, key := range []string{retrainedKey, v.ModelDigest} {
		if model, ok := f.find(ctx, key, parts); ok && !wsd.Outdated(v.Lang, model.data) {
			return key, model, nil
		} else if model.file != nil {
			model.file.Release(0)
		}
	}
	var retrained bool
	if model.data, retrained, err = v.UsableModel(); retrained {
		return retrainedKey, model, err
	}
	return v.ModelDigest, model, err
}

// find gives a part that is held already, or else a mapped copy of it if that is wanted and
// can be had. If not, the caller reads it into memory, which also words any failure.
func (f *Follower) find(ctx context.Context, digest string, parts heldParts) (_ heldPart, ok bool) {
	for _, held := range []heldParts{parts, f.parts} {
		if p, ok := held[digest]; ok {
			return p, true
		}
	}
	s, ok := f.store.(*versioned)
	if !ok || !f.options.MapModels {
		return heldPart{}, false
	}
	file, err := mapped.NewCopy(derived.InUserCache("parts"), func(w io.Writer) error { return s.copyPart(ctx, digest, w) })
	if err != nil {
		return heldPart{}, false
	}
	return heldPart{file.Bytes(), file}, true
}
