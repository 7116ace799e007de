package importer

import (
	"context"

	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/notes"
	"github.com/imichi-dev/imichi/kb"
)

// buildPacks makes a layer of each pack.
func (b *build) buildPacks(ctx context.Context) error {
	for _, name := range b.Packs {
		result, err := packs.Build(ctx, name, b.Files, b.held, func(stage string) { b.progress("%s: %s", name, stage) })
		if err != nil {
			return err
		}
		coded, err := b.codePack(result)
		if err != nil {
			return err
		}
		compiled := notes.Compile(result.Lexicon).String()
		l := newLayer(name, kb.Pack)
		l.lexicon = result.Lexicon
		b.put(l)
		b.plans[name].notes = append(result.Summary(), coded, compiled)
		if err := b.recoverAdditions(l); err != nil {
			return err
		}
	}
	return nil
}
