package editing_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/wsd"
)

func TestHistoryOfAConceptAndOfAWord(t *testing.T) {
	s := newSite(t)
	s.publish(editing.Draft{Edits: sampleEdits(t)})
	s.edit(`{"op": "gloss", "lexicon": "en", "sense": "river.1", "gloss": "running water"}`)
	s.revert(1)
	for filter, want := range map[editing.Filter]string{
		{}:                            "3:5 2:1 1:5 ",
		{Concept: "F1"}:               "3:3 1:3 ",
		{Word: "Bank"}:                "3:2 1:2 ",
		{Word: "river", Set: 2}:       "2:1 ",
		{Word: "bank", Lexicon: "ja"}: "",
	} {
		var got string
		for _, set := range editing.History(s.active(), filter) {
			got += fmt.Sprintf("%d:%d ", set.ID, len(set.Changes))
		}
		assert.Equal(t, want, got, "%+v", filter)
	}
	sets := editing.History(s.active(), editing.Filter{Concept: "00"})
	assert.Equal(t, []any{"Ann", 1, "riverside", "shore", 3}, []any{sets[0].Author, sets[0].Reverts, sets[0].Changes[0].Before, sets[0].Changes[0].After, sets[1].RevertedBy})
}

func TestARevertKeepsTheEditsThatNeededIt(t *testing.T) {
	s := newSite(t)
	s.edit(`{"op": "add-concept", "concept": "F1", "labels": {"en": "lender"}}`, `{"op": "label", "concept": "0", "lang": "en", "text": "first"}`)
	s.edit(`{"op": "relate", "source": "31", "relation": "agent", "target": "F1", "count": 5}`, `{"op": "label", "concept": "0", "lang": "en", "text": "second"}`)
	unapplied := s.revert(1).Unapplied
	require.Len(t, unapplied, 1)
	assert.Equal(t, "relation 31 agent F1; target: there is no such concept", unapplied[0].Thing+"; "+unapplied[0].Unapplied)
	assert.Equal(t, "second", concept(t, s.active(), "0").Labels["en"])
	assert.Len(t, must.Get(editing.Export(s.active(), editing.Filter{})), 1)

	_, err := s.try(editing.Draft{Revert: 1})
	assert.EqualError(t, err, "revert: set 3 has reverted it already")
	s.revert(3)
	assert.Equal(t, 5.0, count(s.active(), "31", "agent", "F1"))
	assert.Empty(t, editing.Unapplied(s.active()))
}

func TestWhichEditsConflict(t *testing.T) {
	const (
		label   = `{"op": "label", "concept": "00", "lang": "en", "text": "coast"}`
		alt     = `{"op": "label", "concept": "00", "lang": "en", "text": "strand", "kind": "alternative"}`
		relate  = `{"op": "relate", "source": "30", "relation": "location", "target": "00", "count": 1}`
		merge   = `{"op": "merge", "concept": "00", "into": "01"}`
		file    = `{"op": "file", "lexicon": "en", "sense": "bank.2", "concepts": ["00"]}`
		correct = `{"op": "correct", "lexicon": "en", "text": "A bank by a river.", `
	)
	for _, test := range []struct{ first, second, thing string }{
		{label, `{"op": "label", "concept": "00", "lang": "en", "text": "beach"}`, "the label of concept 00 in en"},
		{label, `{"op": "label", "concept": "00", "lang": "ko", "text": "강변"}`, ""},
		{label, label, ""},
		{label, relate, ""},
		{alt, `{"op": "label", "concept": "00", "lang": "en", "text": "beach", "kind": "alternative"}`, ""},
		{relate, `{"op": "unrelate", "source": "30", "relation": "location", "target": "00"}`, "relation 30 location 00"},
		{`{"op": "move", "concept": "00", "parents": []}`, `{"op": "relate", "source": "00", "relation": "is-a", "target": "3"}`, "the parents of concept 00"},
		{merge, file, "concept 00"},
		{relate, merge, "relation 30 location 00"},
		{file, `{"op": "file", "lexicon": "en", "sense": "bank.2", "concepts": []}`, "the concepts of sense bank.2 of en"},
		{file, `{"op": "gloss", "lexicon": "en", "sense": "bank.2", "gloss": "a slope"}`, ""},
		{correct + `"start": 2, "end": 6, "as": "name"}`, correct + `"start": 2, "end": 6, "sense": "bank.1"}`, "the answer for “bank” in “A bank by a river.”"},
		{correct + `"start": 2, "end": 6, "as": "name"}`, correct + `"start": 12, "end": 17, "as": "name"}`, ""},
	} {
		s := newSite(t)
		s.edit(test.first)
		_, err := s.try(editing.Draft{Edits: parse(t, test.second), Seen: new(0)})
		if test.thing == "" {
			assert.NoError(t, err, test.second)
		} else {
			assert.EqualError(t, err, "Ann changed "+test.thing+" meanwhile, in set 1; nothing was published")
		}
	}
}

func TestEditorsAtTheSameMomentMergeOrConflict(t *testing.T) {
	const editors = 6
	s, errs := newSite(t), make([]error, 2*editors)
	var running sync.WaitGroup
	for i := range errs {
		line := fmt.Sprintf(`{"op": "add-concept", "concept": "F%d", "labels": {"en": "new"}}`, i)
		if i >= editors {
			line = fmt.Sprintf(`{"op": "label", "concept": "0", "lang": "en", "text": "name %d"}`, i)
		}
		edits := parse(t, line)
		running.Go(func() { _, errs[i] = s.try(editing.Draft{Edits: edits, Seen: new(0)}) })
	}
	running.Wait()
	assert.NoError(t, errors.Join(errs[:editors]...))
	assert.Equal(t, editors-1, strings.Count(errors.Join(errs[editors:]...).Error(), "the label of concept 0 in en"))
	assert.Equal(t, river().Ontology.Len()+editors, s.active().Ontology.Len())
}

func TestAPreviewGivesWhatFollowsAndPublishesNothing(t *testing.T) {
	s := newSite(t)
	s.edit(`{"op": "correct", "lexicon": "en", "text": "` + flood + `", "start": 4, "end": 8, "sense": "bank.2"}`)
	before := s.active()
	draft := editing.Draft{Edits: parse(t,
		`{"op": "unrelate", "source": "30", "relation": "location", "target": "00"}`,
		`{"op": "relate", "source": "30", "relation": "location", "target": "01", "count": 2}`,
		`{"op": "file", "lexicon": "en", "sense": "bank.2", "concepts": ["01"]}`,
	)}
	p := must.Get(editing.Try(t.Context(), before, draft, editing.Probe{
		Requests: []wsd.Request{{Text: "Money is lent. We sat on the bank of the river."}}, Paths: []editing.Pair{{From: "00", To: "0"}}, Lang: "ko",
	}))
	assert.Equal(t, before.Version, s.active().Version)
	assert.Equal(t, []string{"count 6", "", "00 shore", "01 water"}, []string{p.Changes[0].Before, p.Changes[0].After, p.Changes[2].Before, p.Changes[2].After})
	require.Len(t, p.Answers, 1)
	assert.Equal(t, []any{"We sat on the bank of the river.", 29, "00 shore", "01 water"},
		[]any{p.Answers[0].Text, p.Answers[0].Start, p.Answers[0].Before.Concept().String(), p.Answers[0].After.Concept().String()})
	require.Len(t, p.Corrections, 1)
	assert.Equal(t, flood, p.Corrections[0].Text)
	require.Len(t, p.Paths, 2) // the pair that was asked for keeps its path
	assert.Equal(t, []int{2, 1}, []int{len(p.Paths[1].Before.Steps), len(p.Paths[1].After.Steps)})
	assert.Equal(t, "물가", p.Labels["00"])

	s.publish(draft)
	changes := must.Get(importer.Diff(t.Context(), before, s.active(), nil))
	assert.Equal(t, len(changes.Relations)+len(changes.Penalties), p.PenaltiesMoved)
	assert.Equal(t, changes.Penalties[0].After.Penalty, p.Penalties[2].After)
}
