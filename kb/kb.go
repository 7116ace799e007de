// Package kb is one version of the knowledge: an ontology with the lexicons
// that were trained for it, the layers that both were made from, and people's
// edits on top.
package kb

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A KnowledgeBase is one ontology with any number of trained lexicons. It is
// immutable, and safe for concurrent use.
type KnowledgeBase struct {
	Version  wsd.Version
	Ontology *graph.Ontology      // with the edits
	Volumes  []*Volume            // sorted by name
	Defaults map[text.Lang]string // each language's default lexicon
	// Layers holds what the ontology and the volumes were made from, in the
	// order in which it applies. A version of catalogue format 1 has none.
	Layers []*Layer
	// Imported is the ontology without the edits. That is what a store keeps.
	Imported *graph.Ontology
	// Edits has the history of edits, which may be empty, and says which of them stand.
	Edits *edit.State

	opener          wsd.Opener
	encoders        encoders
	stored          map[string]Part // each usable model, fetched once
	models          map[string]*lazyModel
	labels          map[text.Lang]func() (*wsd.Model, error)
	correctedLabels map[text.Lang]*lazyModel
}

// New joins the parts and computes their version. It opens no
// volume. A language with no valid default gets its first lexicon.
func New(o *graph.Ontology, volumes []*Volume, defaults map[text.Lang]string, layers ...*Layer) *KnowledgeBase {
	knowledge := &KnowledgeBase{
		Imported: o,
		Volumes:  slices.SortedFunc(slices.Values(volumes), func(a, b *Volume) int { return strings.Compare(a.Name, b.Name) }),
		Defaults: map[text.Lang]string{},
		Layers:   layers,
		encoders: encodersOf(volumes),
		stored:   map[string]Part{},
	}
	for _, v := range knowledge.Volumes {
		if knowledge.Defaults[v.Lang] == "" || defaults[v.Lang] == v.Name {
			knowledge.Defaults[v.Lang] = v.Name
		}
		knowledge.stored[v.Name] = sync.OnceValues(func() ([]byte, error) {
			model, _, err := v.UsableModel()
			return model, err
		})
	}
	knowledge.Edits = knowledge.Replay(new(edit.History))
	knowledge.setOntology(o)
	knowledge.readyModels()
	knowledge.Version = knowledge.versionWith(layers)
	return knowledge
}

// setOntology sets the ontology, and all that is derived from it alone.
func (knowledge *KnowledgeBase) setOntology(o *graph.Ontology) {
	knowledge.Ontology, knowledge.opener = o, wsd.NewOpener(o)
	knowledge.addLabelLexicons()
}

// versionWith names the version as it would be with other layers.
func (knowledge *KnowledgeBase) versionWith(layers []*Layer) wsd.Version {
	var infos []Info
	for _, v := range knowledge.Volumes {
		infos = append(infos, v.Info)
	}
	var layerInfos []LayerInfo
	for _, l := range layers {
		layerInfos = append(layerInfos, l.LayerInfo)
	}
	return VersionOf(knowledge.Imported.Digest(), infos, knowledge.Defaults, layerInfos)
}

// VersionOf names a version by the digests of its parts.
func VersionOf(ontologyDigest string, volumes []Info, defaults map[text.Lang]string, layers []LayerInfo) wsd.Version {
	content := fmt.Appendln(nil, ontologyDigest)
	for _, v := range volumes {
		content = fmt.Appendf(content, "%q %s %s\n", v.Name, v.ModelDigest, v.SourceDigest)
		content = v.Detached.appendTo(content)
		if v.Encoder != nil {
			content = fmt.Appendln(content, v.Encoder.Digest)
		}
	}
	content = fmt.Appendf(content, "%q", slices.Sorted(maps.Values(defaults)))
	for _, l := range layers {
		content = l.Detached.appendTo(fmt.Appendf(content, "\n%q %q %s", l.Name, l.Over, l.Digest))
	}
	return wsd.Version(Digest(content)[:16])
}

// Load opens every volume's model, so that answering needs the store no more.
func (knowledge *KnowledgeBase) Load() error {
	for _, v := range knowledge.Volumes {
		if _, err := knowledge.Model(v.Name); err != nil {
			return err
		}
	}
	for lang := range knowledge.labels { // or the first request would wait for them
		if name := knowledge.DefaultLexicon(lang); knowledge.IsLabelLexicon(name) {
			if _, err := knowledge.Model(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// Model opens the named lexicon, once, with its edits.
func (knowledge *KnowledgeBase) Model(name string) (*wsd.Model, error) {
	if lang := knowledge.labelLang(name); lang != "" && knowledge.HasLabels(lang) {
		return knowledge.Labels(lang)
	}
	l, ok := knowledge.models[name]
	if !ok {
		return nil, knowledge.noSuchLexicon()
	}
	return l.amended()
}

// Lexicon unpacks the source of the named lexicon, and gives it with its edits.
func (knowledge *KnowledgeBase) Lexicon(name string) (*lexicon.Lexicon, error) {
	for _, v := range knowledge.Volumes {
		if v.Name == name {
			return knowledge.amendedSource(v)
		}
	}
	return nil, knowledge.noSuchLexicon()
}

func (knowledge *KnowledgeBase) noSuchLexicon() error {
	return wsd.Invalid("lexicon", "there is no such lexicon; there are %q", knowledge.LexiconNames())
}
