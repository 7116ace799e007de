package kb

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

// EditsLayer names the one layer of the kind [Edits].
const EditsLayer = "edits"

func isEdits(l *Layer) bool { return l.Kind == Edits }

// ImportedLayers gives the layers that lie under the edits.
func (knowledge *KnowledgeBase) ImportedLayers() []*Layer {
	return slices.DeleteFunc(slices.Clone(knowledge.Layers), isEdits)
}

// ImportedVersion names what the version would be without its edits.
func (knowledge *KnowledgeBase) ImportedVersion() wsd.Version {
	return knowledge.versionWith(knowledge.ImportedLayers())
}

// Replay gives what a history makes of the version's imported ontology and lexicons.
func (knowledge *KnowledgeBase) Replay(h *edit.History) *edit.State {
	names := make([]string, len(knowledge.Volumes))
	for i, v := range knowledge.Volumes {
		names[i] = v.Name
	}
	return edit.Replay(h, knowledge.Imported, names)
}

// WithEdits gives the version that has the same imports and another history.
// The two share their models, so nothing is trained or fetched again.
func (knowledge *KnowledgeBase) WithEdits(h *edit.History) (*KnowledgeBase, error) {
	data, err := h.Pack()
	if err != nil {
		return nil, fmt.Errorf("packing the edits: %w", err)
	}
	state := knowledge.Replay(h)
	info := LayerInfo{Name: EditsLayer, Kind: Edits, Rows: state.Len(), Unapplied: len(state.Unapplied), Digest: Digest(data)}
	layers := knowledge.ImportedLayers()
	if h.Latest() > 0 {
		layers = append(layers, &Layer{info, func() ([]byte, error) { return data, nil }})
	}
	return knowledge.with(state, layers)
}

// WithStoredEdits applies the layer of edits that [New] was given, if any.
func (knowledge *KnowledgeBase) WithStoredEdits() (*KnowledgeBase, error) {
	i := slices.IndexFunc(knowledge.Layers, isEdits)
	if i < 0 {
		return knowledge, nil
	}
	data, err := knowledge.Layers[i].Content()
	if err != nil {
		return nil, err
	}
	h, err := edit.Unpack(data)
	if err != nil {
		return nil, fmt.Errorf("layer %s: %w", EditsLayer, err)
	}
	return knowledge.with(knowledge.Replay(h), knowledge.Layers)
}

// with gives a version that shares with knowledge whatever the other edits leave as it is.
func (knowledge *KnowledgeBase) with(state *edit.State, layers []*Layer) (*KnowledgeBase, error) {
	next := *knowledge
	next.Edits, next.Layers, next.Version = state, layers, knowledge.versionWith(layers)
	sameOntology := state.SameOntology(knowledge.Edits)
	if !sameOntology {
		o, err := state.Ontology()
		if err != nil {
			return nil, fmt.Errorf("applying the edits: %w", err)
		}
		next.setOntology(o)
	}
	next.readyModels()
	next.Succeed(knowledge)
	if sameOntology {
		next.shareModels(knowledge)
	}
	return &next, nil
}

func (knowledge *KnowledgeBase) amendedSource(v *Volume) (*lexicon.Lexicon, error) {
	lex, err := v.Lexicon()
	if err != nil {
		return nil, err
	}
	a := knowledge.Edits.Amendments(v.Name)
	lex, refused := lex.Amended(a, knowledge.Ontology)
	knowledge.models[v.Name].noteRefused(knowledge.Edits, v.Name, a, refused)
	return lex, nil
}

// NoteSenses adds to a history the imported senses that some edits are the first to name.
func (knowledge *KnowledgeBase) NoteSenses(h *edit.History, edits []edit.Edit) error {
	found := make([][]lexicon.Sense, len(knowledge.Volumes))
	err := cmp.Or(parallel.Map(len(found), func(i int) (err error) {
		v, named := knowledge.Volumes[i], map[lexicon.SenseID]bool{}
		for _, e := range edits {
			if e.Lexicon == v.Name && e.Sense != "" {
				named[e.Sense] = true
			}
		}
		// The model has the added senses that it was trained on, but they were not imported.
		for _, s := range slices.Concat(h.Lexicons[v.Name].Senses, h.Lexicons[v.Name].Trained.Added) {
			delete(named, s.ID)
		}
		if len(named) > 0 {
			found[i], err = knowledge.importedSenses(v, named)
		}
		return err
	})...)
	for i, v := range knowledge.Volumes {
		if base := h.Lexicons[v.Name]; len(found[i]) > 0 {
			base.Senses = slices.Concat(base.Senses, found[i])
			h.Lexicons[v.Name] = base
		}
	}
	return err
}

// importedSenses finds senses in the model, or if that is remote in the source, which is far smaller.
func (knowledge *KnowledgeBase) importedSenses(v *Volume, ids map[lexicon.SenseID]bool) (senses []lexicon.Sense, _ error) {
	if v.Remote {
		lex, err := decode(v, v.Source, func(data []byte) (*lexicon.Lexicon, error) { return lexicon.UnpackSenses(data, ids) })
		if err != nil {
			return nil, err
		}
		return edit.BaseSenses(lex, ids, knowledge.Imported), nil
	}
	m, err := knowledge.models[v.Name].trained()
	if err != nil {
		return nil, err
	}
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		for _, detail := range m.SensesWithID(id) {
			s := lexicon.Sense{ID: id, Lemma: detail.Lemma, Gloss: detail.Gloss}
			for _, c := range detail.Concepts {
				s.Concepts = append(s.Concepts, c.Code)
			}
			senses = append(senses, s)
		}
	}
	return senses, nil
}
