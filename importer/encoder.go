package importer

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/imichi-dev/imichi/internal/hub"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd/train"
)

// What [Options].Encoder may be, besides a folder or a name on the model hub.
const (
	DefaultEncoder = "default" // the one that suits each lexicon's language
	NoEncoder      = "none"    // takes a lexicon's encoder away
)

// planEncoders settles which lexicons get the encoder that the import asks for: those
// that it names, or if it names none, all of them. Any other keeps what it has.
func (b *build) planEncoders(ctx context.Context) error {
	if b.Encoder == "" {
		return nil
	}
	b.encoded = slices.Clone(b.Packs)
	for _, rows := range b.src.Lexicons {
		b.encoded = append(b.encoded, rows.Name)
	}
	if len(b.encoded) == 0 {
		b.encoded = slices.Collect(maps.Keys(b.plans))
	}
	for _, name := range b.encoded {
		plan := b.plans[name]
		if plan == nil || plan.volume == nil {
			continue
		}
		wanted, err := b.encoderOf(ctx, name)
		if err != nil {
			return err
		}
		if has := plan.volume.Encoder; (has == nil) != (wanted == nil) || has != nil && has.Digest != wanted.Digest {
			plan.volume = nil
		}
	}
	if b.Encoder == DefaultEncoder || b.Encoder == NoEncoder {
		return nil
	}
	_, err := b.readEncoder(ctx, b.Encoder) // now, so that a fault is found before a pack is built
	return err
}

// chooseEncoders gives each lexicon that is to be trained its encoder.
func (b *build) chooseEncoders(ctx context.Context) (err error) {
	for _, name := range slices.Sorted(maps.Keys(b.plans)) {
		plan := b.plans[name]
		if plan.volume != nil {
			continue
		}
		if plan.encoder, err = b.encoderOf(ctx, name); err != nil {
			return err
		}
		if plan.encoder != nil {
			plan.notes = append(plan.notes, "with the encoder "+plan.encoder.Credit.Source)
			if plan.encoder.Cache, err = b.encodingsPath(plan.encoder.Digest); err != nil {
				return err
			}
		}
	}
	return nil
}

// encoderOf gives a lexicon's encoder, or nil. A new extension has that of its base.
func (b *build) encoderOf(ctx context.Context, name string) (*kb.Encoder, error) {
	if slices.Contains(b.encoded, name) {
		switch b.Encoder {
		case NoEncoder:
			return nil, nil
		case DefaultEncoder:
			return b.readEncoder(ctx, hub.Default(b.plans[name].lang))
		}
		return b.readEncoder(ctx, b.Encoder)
	}
	if v := volumeNamed(b.base, name); v != nil {
		return v.TrainedWith(), nil
	}
	if l := b.lowest(name); l.Kind == kb.Extension {
		return b.encoderOf(ctx, l.Over)
	}
	return nil, nil
}

// readEncoder gets a model and gives it its stored form, once.
func (b *build) readEncoder(ctx context.Context, model string) (*kb.Encoder, error) {
	if e, ok := b.encoders[model]; ok {
		return e, nil
	}
	b.progress("reading the encoder %s", model)
	m, err := b.Hub.Get(ctx, model)
	var weights []byte
	if err == nil {
		weights, err = train.ReadEncoder(m.Paths[hub.Config], m.Paths[hub.Tokenizer], m.Paths[hub.Tensors])
	}
	if err != nil {
		return nil, fmt.Errorf("the encoder: %w", err)
	}
	b.encoders[model] = &kb.Encoder{
		EncoderInfo: kb.EncoderInfo{Credit: m.Credit, Revision: m.Revision, Digest: kb.Digest(weights)},
		Weights:     func() ([]byte, error) { return weights, nil },
	}
	return b.encoders[model], nil
}

// encodingsPath says where an encoder's encodings are kept: beside the downloads.
func (b *build) encodingsPath(digest string) (string, error) {
	dir, err := b.Hub.Cache.Folder()
	if err == nil {
		dir = filepath.Join(dir, "encodings")
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep encodings; name a folder with --cache: %w", err)
	}
	return filepath.Join(dir, digest), nil
}
