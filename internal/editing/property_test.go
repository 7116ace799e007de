package editing_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

// Each has "bank" from 4 to 8.
var sentences = []string{flood, "The bank lends money.", "The bank of the river has a weir, where we sat."}

// anEdit draws from few names, so that edits often meet. Some are impossible.
func anEdit(t *rapid.T) edit.Edit {
	codes := rapid.SampledFrom([]graph.Code{"0", "00", "01", "30", "31", "70", "71", "F1", "F2"})
	code := func() graph.Code { return codes.Draw(t, "code") }
	some := append([]graph.Code{}, rapid.SliceOfNDistinct(codes, 0, 2, rapid.ID).Draw(t, "codes")...)
	word := rapid.SampledFrom([]string{"shore", "bank", "weir"}).Draw(t, "word")
	kind := rapid.SampledFrom([]edit.LabelKind{"", edit.Alternative, edit.Hidden}).Draw(t, "kind")
	sense := rapid.SampledFrom([]lexicon.SenseID{"bank.1", "bank.2", "river.1", "new.1"}).Draw(t, "sense")
	link := rapid.SampledFrom(append(river().Ontology.Relations(), graph.Relation{Source: code(), Type: "theme", Target: code()})).Draw(t, "link")
	sentence := rapid.SampledFrom(sentences).Draw(t, "sentence")
	return rapid.SampledFrom([]edit.Edit{
		{Op: edit.AddConcept, Concept: "F1", Parents: some, Labels: map[string]string{"en": word}},
		{Op: edit.AddConcept, Concept: "F2", Parents: some, Labels: map[string]string{"ja": word}},
		{Op: edit.Label, Concept: code(), Lang: "en", Text: word, Kind: kind},
		{Op: edit.Unlabel, Concept: "00", Lang: "en", Text: word, Kind: kind},
		{Op: edit.Define, Concept: code(), Lang: "en", Text: word},
		{Op: edit.Undefine, Concept: code(), Lang: "en"},
		{Op: edit.Move, Concept: code(), Parents: some},
		{Op: edit.Merge, Concept: code(), Into: code()},
		{Op: edit.Deprecate, Concept: code(), Replacement: code()},
		{Op: edit.Undeprecate, Concept: code()},
		{Op: edit.Relate, Source: link.Source, Relation: link.Type, Target: link.Target, Count: rapid.Float64Range(edit.MinCount, edit.MaxCount).Draw(t, "count")},
		{Op: edit.Relate, Source: code(), Relation: graph.IsA, Target: code()},
		{Op: edit.Unrelate, Source: link.Source, Relation: link.Type, Target: link.Target},
		{Op: edit.AddSense, Lexicon: "en", Sense: "new.1", Lemma: word, POS: "noun", Gloss: word, Concepts: some},
		{Op: edit.Gloss, Lexicon: "en", Sense: sense, Gloss: word},
		{Op: edit.File, Lexicon: "en", Sense: sense, Concepts: some},
		{Op: edit.Correct, Lexicon: "en", Text: sentence, Start: new(4), End: new(8), Sense: sense},
		{Op: edit.Correct, Lexicon: "en", Text: sentence, Start: new(4), End: new(8), As: edit.AsName},
	}).Draw(t, "edit")
}

// A memory is a target that keeps its version as a store would, but not on a disk.
type memory struct{ knowledge *kb.KnowledgeBase }

func (m *memory) Latest(context.Context) (*kb.KnowledgeBase, error) { return m.knowledge, nil }

func (m *memory) Publish(_ context.Context, k *kb.KnowledgeBase, _ wsd.Version) (err error) {
	m.knowledge, err = kb.New(k.Imported, k.Volumes, k.Defaults, k.Layers...).WithStoredEdits()
	return err
}

// content gives the ontology, and all that is answered for the sentences.
func content(knowledge *kb.KnowledgeBase) string {
	all := []any{knowledge.Ontology.Digest()}
	for _, s := range sentences {
		all = append(all, must.Get(knowledge.Disambiguate(context.Background(), wsd.Request{Text: s, Explain: true})).Words)
	}
	return string(must.Get(json.Marshal(all)))
}

func TestAnyEditsRevertedGiveTheFirstOntologyAndAnswers(t *testing.T) {
	first := content(river())
	testkit.Property(t, func(t *rapid.T) {
		target, steps := &memory{river()}, []string{first}
		publish := func(target *memory, d editing.Draft) bool {
			_, err := editing.Publish(t.Context(), target, d, ann)
			if _, impossible := errors.AsType[*edit.Error](err); !impossible {
				require.NoError(t, err)
			}
			k := target.knowledge
			_, refused := must.Get(k.Model("en")).Amend(k.Edits.ModelAmendments("en"))
			require.Empty(t, refused, "the model takes whatever the history does")
			return err == nil
		}
		var ids []int
		for _, edits := range rapid.SliceOfN(rapid.SliceOfN(rapid.Custom(anEdit), 1, 2), 4, 16).Draw(t, "sets") {
			if publish(target, editing.Draft{Edits: edits}) {
				ids, steps = append(ids, len(steps)), append(steps, content(target.knowledge))
			}
		}
		last := target.knowledge
		if elsewhere := (&memory{river()}); len(ids) > 0 {
			require.True(t, publish(elsewhere, editing.Draft{Edits: must.Get(editing.Export(last, editing.Filter{}))}))
			require.Equal(t, steps[len(ids)], content(elsewhere.knowledge), "the exported edits, as one set")
		}

		for _, id := range slices.Backward(ids) {
			publish(target, editing.Draft{Revert: id})
			require.Equal(t, steps[id-1], content(target.knowledge), "after reverting set %d", id)
		}
		target.knowledge = last
		for _, id := range rapid.Permutation(ids).Draw(t, "order") {
			publish(target, editing.Draft{Revert: id})
		}
		require.Equal(t, first, content(target.knowledge), "after reverting in any order")
	})
}
