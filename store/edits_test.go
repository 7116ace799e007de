package store

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
)

// Edits to an [edition].
const (
	renameShore = `{"op": "label", "concept": "00", "lang": "en", "text": "coast"}`
	addPier     = `{"op": "add-sense", "lexicon": "banks", "sense": "pier.1", "lemma": "pier", "pos": "noun", "gloss": "a jetty", "concepts": ["00"]}`
	glossBank   = `{"op": "gloss", "lexicon": "banks", "sense": "bank.1", "gloss": "a lender"}`
)

// edited gives a version with one more set of edits.
func edited(t testing.TB, knowledge *kb.KnowledgeBase, lines ...string) *kb.KnowledgeBase {
	t.Helper()
	h, edits := knowledge.Edits.History.Clone(), must.Get(edit.Read(strings.NewReader(strings.Join(lines, "\n")), "test", nil)).Edits
	require.NoError(t, knowledge.NoteSenses(h, edits))
	state, set := knowledge.Replay(h), edit.Set{ID: h.Latest() + 1}
	for i, e := range edits {
		record, fault := state.Apply(e, edit.Ref{Set: set.ID, Index: i})
		require.Nil(t, fault, lines[i])
		set.Records = append(set.Records, record)
	}
	h.Sets = append(h.Sets, set)
	return must.Get(knowledge.WithEdits(h))
}

func reverted(knowledge *kb.KnowledgeBase, id int) *kb.KnowledgeBase {
	h := knowledge.Edits.History.Clone()
	h.Sets = append(h.Sets, edit.Set{ID: h.Latest() + 1, Reverts: id})
	return must.Get(knowledge.WithEdits(h))
}

func testEditsWriteOnlyTheirHistory(t *testing.T, site site) {
	var stages []string
	s, first := site.open(t, func(stage string) { stages = append(stages, stage) }), edition(t, 1, "a society")
	publish(t, s, first)
	stages = nil
	next := edited(t, first, renameShore, addPier)
	publish(t, s, next)
	wantActive(t, s, next)
	assert.Subset(t, []string{"storing layer edits", "drawing the edits", "activating " + string(next.Version)}, stages)

	// The edits can be read when the rest cannot.
	for _, damage := range site.ontologyDamage {
		damage(first.Ontology.Digest())
		break
	}
	wantError(t, readAll(t, s), ErrDamaged)
	h, _, err := Salvage(t.Context(), s, "")
	require.NoError(t, err)
	assert.Equal(t, next.Edits.History.Sets, h.Sets)
}

func testEditsOutliveTheirVersions(t *testing.T, site site) {
	s, first := site.open(t, nil), edition(t, 1, "a society")
	knowledge := edited(t, first, addPier)
	publish(t, s, first, knowledge)
	for i := range keptEdited + 2 {
		knowledge = edited(t, knowledge, strings.Replace(renameShore, "coast", fmt.Sprint("coast ", i), 1))
		publish(t, s, knowledge)
	}
	versions := must.Get(s.Versions(t.Context()))
	assert.Len(t, versions, keptEdited+1)
	assert.Equal(t, first.Version, versions[keptEdited].Version)

	afterGrace(s)
	assert.Len(t, must.Get(s.Prune(t.Context(), 0)), keptEdited)
	loaded := must.Get(s.Load(t.Context(), ""))
	wantSame(t, loaded, knowledge)
	assert.Equal(t, keptEdited+3, loaded.Edits.History.Latest())
	assert.Equal(t, "coast 11", must.Get(loaded.Model("banks")).Lookup("pier")[0].Concept.Label)
}

func testReplicasFollowEditsWithoutModels(t *testing.T, site site) {
	first := edition(t, 1, "a society")
	publish(t, site.open(t, nil), first)
	editor, replica := NewFollower(site.open(t, nil), FollowerOptions{}), NewFollower(site.open(t, nil), FollowerOptions{})
	next := edited(t, must.Get(editor.Latest(t.Context())), renameShore, addPier)
	require.NoError(t, replica.Refresh(t.Context()))
	for _, damage := range site.partDamage { // so that nobody can read them again
		for _, v := range first.Volumes {
			damage(v.ModelDigest)
		}
		break
	}
	require.NoError(t, editor.Publish(t.Context(), next, first.Version))
	assert.Same(t, next, editor.Current())
	assert.Equal(t, "coast", must.Get(must.Get(replica.Latest(t.Context())).Model("banks")).Lookup("pier")[0].Concept.Label)
}

// testEditsOutliveMigration edits a version of format 1, whose models are outdated, and then imports over it.
func testEditsOutliveMigration(t *testing.T, s Store) {
	const sentence = "She paid the money into her bank."
	old := must.Get(s.Load(t.Context(), ""))
	name := old.Defaults["en"]
	firm := must.Get(old.Model(name)).SensesWithID("bank.1")[0].Concept.Code
	publish(t, s, edited(t, old,
		fmt.Sprintf(`{"op": "label", "concept": %q, "lang": "en", "text": "company"}`, firm),
		fmt.Sprintf(`{"op": "gloss", "lexicon": %q, "sense": "bank.1", "gloss": "a lender"}`, name)))
	for _, layers := range []bool{false, true} {
		knowledge := must.Get(s.Load(t.Context(), ""))
		assert.Equal(t, layers, len(knowledge.ImportedLayers()) > 0)
		assert.Equal(t, "bank.1 company", senseIn(t, knowledge, sentence, "bank"))
		assert.Equal(t, "a lender", must.Get(knowledge.Model(name)).SensesWithID("bank.1")[0].Gloss)
		if !layers {
			migrated, _, err := importer.Build(t.Context(), knowledge, importer.Options{})
			publish(t, s, must.Get(migrated, err))
		}
	}
}
