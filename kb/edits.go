package kb

import (
	"fmt"
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/internal/edit"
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

func (knowledge *KnowledgeBase) with(state *edit.State, layers []*Layer) (*KnowledgeBase, error) {
	next := *knowledge
	next.Edits, next.Layers = state, layers
	// If the ontology stays, so do the table of path costs and the index of labels.
	if !state.SameOntology(knowledge.Edits) {
		o, err := state.Ontology()
		if err != nil {
			return nil, fmt.Errorf("applying the edits: %w", err)
		}
		next.setOntology(o)
	}
	next.complete()
	return &next, nil
}

// An openModel is a lexicon's model, without its edits and with them.
type openModel struct {
	trained, amended *wsd.Model
	refused          []edit.Refusal
}

func (knowledge *KnowledgeBase) open(v *Volume) (openModel, error) {
	trained, err := v.open(knowledge.opener, knowledge.stored[v.Name])
	if err != nil {
		return openModel{}, err
	}
	amended, refused := trained.Amend(knowledge.Edits.ModelAmendments(v.Name))
	return openModel{trained, amended, knowledge.Edits.Refusals(v.Name, refused)}, nil
}

// NoteSenses adds to a history the imported senses that some edits are the first to name.
func (knowledge *KnowledgeBase) NoteSenses(h *edit.History, edits []edit.Edit) error {
	for _, v := range knowledge.Volumes {
		base, named := h.Lexicons[v.Name], map[lexicon.SenseID]bool{}
		for _, e := range edits {
			if e.Lexicon == v.Name && e.Sense != "" {
				named[e.Sense] = true
			}
		}
		// The model has the added senses that it was trained on, but they were not imported.
		for _, s := range slices.Concat(base.Senses, base.Trained.Added) {
			delete(named, s.ID)
		}
		if len(named) == 0 {
			continue
		}
		m, err := knowledge.opened(v.Name)
		if err != nil {
			return err
		}
		base.Senses = slices.Clip(base.Senses)
		for _, id := range slices.Sorted(maps.Keys(named)) {
			for _, detail := range m.trained.SensesWithID(id) {
				s := lexicon.Sense{ID: id, Lemma: detail.Lemma, Gloss: detail.Gloss}
				for _, c := range detail.Concepts {
					s.Concepts = append(s.Concepts, c.Code)
				}
				base.Senses = append(base.Senses, s)
			}
		}
		h.Lexicons[v.Name] = base
	}
	return nil
}

// Refusals opens the named lexicon, and lists the edits that its model cannot take.
func (knowledge *KnowledgeBase) Refusals(name string) ([]edit.Refusal, error) {
	m, err := knowledge.opened(name)
	return m.refused, err
}

func (knowledge *KnowledgeBase) amendedSource(v *Volume) (*lexicon.Lexicon, error) {
	lex, err := v.Lexicon()
	if amendments := knowledge.Edits.Amendments(v.Name); err == nil && !amendments.IsZero() {
		lex, _ = lex.Amended(amendments, knowledge.Ontology) // what it refuses, the history lists as unapplied
	}
	return lex, err
}
