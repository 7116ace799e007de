package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
)

// Layers lists a version's layers. Where it records none, as in catalogue format
// 1, its concepts, its relations and each of its lexicons stand for one.
func Layers(knowledge *kb.KnowledgeBase) ([]kb.LayerInfo, error) {
	layers, err := layersOf(knowledge)
	if err != nil {
		return nil, err
	}
	infos := make([]kb.LayerInfo, len(layers))
	for i, l := range layers {
		if err := l.pack(); err != nil {
			return nil, err
		}
		infos[i] = l.LayerInfo
	}
	for _, l := range knowledge.Layers {
		if l.Kind == kb.Edits {
			infos = append(infos, l.LayerInfo)
		}
	}
	return infos, nil
}

func layersOf(knowledge *kb.KnowledgeBase) (layers []*layer, err error) {
	for _, l := range knowledge.ImportedLayers() {
		layers = append(layers, &layer{Layer: *l})
	}
	if len(layers) > 0 {
		return layers, nil
	}
	if layers, err = ontologyLayers(knowledge.Imported); err != nil {
		return nil, err
	}
	for _, v := range knowledge.Volumes {
		l := newLayer(v.Name, kb.Tables)
		l.Rows, l.Digest, l.Content, l.Merged = v.Senses, v.SourceDigest, v.Source, true
		layers = append(layers, l)
	}
	return layers, nil
}

// loadBase takes up the layers and lexicons that the import starts from.
func (b *build) loadBase(context.Context) (err error) {
	b.plans, b.defaults, b.claims = map[string]*lexiconPlan{}, map[text.Lang]string{}, map[string]claim{}
	switch {
	case b.base != nil:
		b.ontology = b.base.Imported
		maps.Copy(b.defaults, b.base.Defaults)
		for _, v := range b.base.Volumes {
			b.plans[v.Name] = &lexiconPlan{lang: v.Lang, volume: v, detached: v.Detached}
		}
		b.layers, err = layersOf(b.base)
	case len(b.src.Concepts) == 0 && b.Starter != nil:
		if err = b.startFromStarter(); err != nil {
			err = fmt.Errorf("the starter: %w", err)
		}
	}
	return err
}

// readStarter reads the named tables of the starter, or with no names all.
func (b *build) readStarter(only ...string) *source.Source {
	starter := new(source.Source)
	table.Read(starter, source.Input{FS: b.Starter, Path: ".", Name: "starter"}, table.Options{Only: only})
	return starter
}

func (b *build) startFromStarter() (err error) {
	b.progress("reading the starter")
	starter := b.readStarter()
	if b.ontology = starter.Ontology(nil); b.ontology == nil {
		return starter.Findings.Err()
	}
	if b.layers, err = ontologyLayers(b.ontology); err != nil {
		return err
	}
	for _, draft := range starter.Lexicons {
		lex := draft.Resolve(nil, b.ontology, &starter.Findings)
		l := newLayer(lex.Name, kb.Tables)
		l.lexicon, l.Rows = lex, len(lex.Senses)
		b.layers, b.plans[lex.Name] = append(b.layers, l), &lexiconPlan{lang: lex.Lang}
	}
	return starter.Findings.Err()
}

// removeLayers takes away the layers that the options name.
func (b *build) removeLayers(context.Context) error {
	for _, name := range lists.Unique(b.Remove) {
		if name == kb.EditsLayer && b.storedEdits().Latest() > 0 {
			continue // applyEdits sees to it
		}
		i := slices.IndexFunc(b.layers, func(l *layer) bool { return l.Name == name })
		if i < 0 {
			names := lists.Map(b.layers, func(l *layer) string { return l.Name })
			return fmt.Errorf("there is no layer %q to remove; the layers are %s", name, cmp.Or(strings.Join(names, ", "), "none"))
		}
		l := b.layers[i]
		if l.Kind == kb.Concepts {
			return fmt.Errorf("%s cannot be removed; import other concepts to replace it", name)
		}
		if plan := b.plans[name]; l.Kind == kb.Extension && b.defaults[plan.lang] == name {
			b.defaults[plan.lang] = l.Over
		}
		b.layers = slices.Delete(b.layers, i, i+1)
		b.touch(l)
	}
	return nil
}

// readDetached records the detached codes of a base that has no record of them,
// for each lexicon whose rows the import may need.
func (b *build) readDetached(context.Context) error {
	if b.base == nil || len(b.base.ImportedLayers()) > 0 {
		return nil
	}
	for _, v := range b.base.Volumes {
		replaced := slices.ContainsFunc(b.src.Lexicons, func(l *source.Lexicon) bool {
			return cmp.Or(l.Name, l.Origin) == v.Name && l.HasSenses() && l.Extends == ""
		})
		if l := b.lowest(v.Name); l != nil && !replaced {
			detached, err := v.DetachedCodes(b.base.Imported)
			if err != nil {
				return err
			}
			l.Detached, b.plans[v.Name].detached = detached, detached
		}
	}
	return nil
}

// namesake gives the position of the layer that l would replace, or -1.
func (b *build) namesake(l *layer) int {
	return slices.IndexFunc(b.layers, func(other *layer) bool {
		return other.Name == l.Name && other.lexiconName() == l.lexiconName() && (other.Kind == kb.Anchors) == (l.Kind == kb.Anchors)
	})
}

// put adds a layer of this import: in its namesake's place, or else on top.
func (b *build) put(l *layer) {
	l.fresh, l.Rows = true, l.size()
	if i := b.namesake(l); i >= 0 {
		b.layers[i], l.replaces = l, b.layers[i]
	} else {
		b.layers = append(b.layers, l)
	}
	b.touch(l)
}

// touch has what the layer is part of made again.
func (b *build) touch(l *layer) {
	name := l.lexiconName()
	switch {
	case l.Kind == kb.Anchors: // they serve the next pack that is built
	case name == "":
		b.ontologyChanged = true
	case b.plans[name] == nil:
		b.plans[name] = &lexiconPlan{}
	default:
		b.plans[name].volume = nil
	}
}

// named gives the layer that one of that name and kind would replace, or nil.
func (b *build) named(name string, kind kb.LayerKind) *layer {
	if i := b.namesake(newLayer(name, kind)); i >= 0 {
		return b.layers[i]
	}
	return nil
}

// lowest gives the layer that makes the named lexicon, or nil.
func (b *build) lowest(name string) *layer { return b.named(name, kb.Tables) }

// stack gives the layers of the named lexicon, the lowest first.
func (b *build) stack(name string) []*layer {
	stack := []*layer{b.lowest(name)}
	for _, l := range b.layers {
		if l.Kind == kb.Additions && l.Over == name {
			stack = append(stack, l)
		}
	}
	return stack
}

// weighted counts the relations other than is-a.
func weighted(o *graph.Ontology) int { return o.NumRelations() - o.TypeCounts()[graph.IsA] }
