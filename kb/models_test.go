package kb_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

func TestEditsThatAModelOrItsSourceRefusesAreReported(t *testing.T) {
	o, senses := science().Ontology, []lexicon.Sense{
		{ID: "tin.1", Lemma: "tin", POS: text.Noun.Set(), Gloss: "a metal"},
		{ID: "tin.2", Lemma: "tin", POS: text.Noun.Set(), Gloss: "a can"},
	}
	volume := must.Get(kb.Train(t.Context(), &lexicon.Lexicon{Name: "tins", Lang: "en", Senses: senses[:1]}, o, nil))
	// The history believes in a sense that the lexicon lacks.
	h := &edit.History{Sets: []edit.Set{{ID: 1}}, Lexicons: map[string]edit.Base{"tins": {Senses: senses}}}
	for _, s := range senses {
		h.Sets[0].Records = append(h.Sets[0].Records, edit.Record{Edit: edit.Edit{Op: edit.Gloss, Lexicon: "tins", Sense: s.ID, Gloss: "new"}, Words: []string{"tin"}})
	}
	for _, gloss := range []func(*kb.KnowledgeBase) string{
		func(k *kb.KnowledgeBase) string { return must.Get(k.Model("tins")).Lookup("tin")[0].Gloss },
		func(k *kb.KnowledgeBase) string { return must.Get(k.Lexicon("tins")).Senses[0].Gloss },
	} {
		knowledge := must.Get(kb.New(o, []*kb.Volume{volume}, nil).WithEdits(h))
		assert.Equal(t, "new", gloss(knowledge))
		assert.Len(t, knowledge.Unapplied(), 1)
		assert.Contains(t, knowledge.Refused()[edit.Ref{Set: 1, Index: 1}], "lexicon tins does not take it")
	}
}
