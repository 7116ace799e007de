package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
)

// A claim is a lexicon's claim to be its language's default. The highest wins, and 0 is none.
type claim int

const (
	newLexicon claim = iota + 1
	newPack
	statedDefault
)

// train trains one lexicon at a time, and lets go of each when it is done.
func (b *build) train(ctx context.Context) (*kb.KnowledgeBase, error) {
	b.src = source.Source{}
	claims := map[text.Lang]claim{}
	var volumes []*kb.Volume
	for _, name := range lists.Unique(slices.Concat(b.Packs, slices.Sorted(maps.Keys(b.plans)))) {
		if lang := b.plans[name].lang; b.claims[name] > claims[lang] {
			b.defaults[lang], claims[lang] = name, b.claims[name]
		}
		volume, err := b.volume(ctx, name)
		if err != nil {
			return nil, err
		}
		volumes = append(volumes, volume)
	}
	var layers []*kb.Layer
	for _, l := range b.sortedLayers() {
		if err := l.pack(); err != nil {
			return nil, err
		}
		layers = append(layers, new(l.Layer))
	}
	return kb.New(b.ontology, volumes, b.defaults, layers...).WithEdits(b.trainedEdits(volumes))
}

func (b *build) volume(ctx context.Context, name string) (v *kb.Volume, err error) {
	plan := b.plans[name]
	if plan.volume != nil {
		if v, err = plan.volume.Renewed(b.base.Imported); err != nil {
			return nil, err
		}
	} else {
		if v, err = kb.TrainWith(ctx, cmp.Or(plan.amended, plan.lexicon), b.edited, plan.encoder, func(stage string) { b.progress("%s: %s", name, stage) }); err != nil {
			return nil, fmt.Errorf("training %s: %w", name, err)
		}
		if err := plan.keepEditsOutOf(v); err != nil {
			return nil, err
		}
		if l := b.lowest(name); l.lexicon == plan.lexicon { // nothing is added, so the source is packed already
			l.Digest, l.Content = v.SourceDigest, v.Source
			l.close()
		}
		plan.lexicon, plan.amended = nil, nil
	}
	if !maps.EqualFunc(v.Detached, plan.detached, slices.Equal) {
		v = new(*v)
		v.Detached = plan.detached
	}
	return v, nil
}

// sortedLayers gives the ontology's layers and then each lexicon's. Additions and
// anchors keep the order in which they came, since the later ones prevail.
func (b *build) sortedLayers() []*layer {
	key := func(l *layer) string {
		switch {
		case l.Kind == kb.Additions:
			return l.Over + "\x00\x01"
		case l.makesLexicon():
			return l.Name + "\x00"
		case l.Kind == kb.Anchors:
			return "\x02"
		case onTop(l.LayerInfo):
			return "\x01" + l.Name
		}
		return "\x00" + l.Name
	}
	return slices.SortedStableFunc(slices.Values(b.layers), func(x, y *layer) int { return strings.Compare(key(x), key(y)) })
}
