package editing_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

func TestEditsToAConcept(t *testing.T) {
	s := newSite(t)
	published := s.edit(
		`{"op": "label", "concept": "00", "lang": "EN", "text": " riverside "}`,
		`{"op": "label", "concept": "00", "lang": "en", "text": "strand", "kind": "alternative"}`,
		`{"op": "label", "concept": "00", "lang": "en", "text": "shoar", "kind": "hidden"}`,
		`{"op": "unlabel", "concept": "00", "lang": "ko", "text": "물가"}`,
		`{"op": "define", "concept": "00", "lang": "en", "text": "Land by water."}`,
		`{"op": "define", "concept": "00", "lang": "ja", "text": "水のそば"}`,
		`{"op": "undefine", "concept": "00", "lang": "ja"}`,
		`{"op": "move", "concept": "00", "parents": ["01", "3"]}`,
		`{"op": "relate", "source": "00", "relation": "is-a", "target": "7"}`,
		`{"op": "unrelate", "source": "00", "relation": "is-a", "target": "3"}`,
		`{"op": "deprecate", "concept": "00", "replacement": "01"}`,
	)
	assert.Equal(t, graph.Concept{Code: "00", Parents: []graph.Code{"01", "7"}, Labels: map[string]string{"en": "riverside"}, Details: graph.Details{
		AltLabels: []graph.Text{{Lang: "en", Value: "strand"}}, HiddenLabels: []graph.Text{{Lang: "en", Value: "shoar"}},
		Definitions: []graph.Text{{Lang: "en", Value: "Land by water."}}, Deprecated: true, ReplacedBy: []graph.Code{"01"},
	}}, concept(t, s.active(), "00"))
	moved := published.Changes[7]
	assert.Equal(t, []string{"the parents of concept 00", "under 0 nature", "under 01 water, 3 action"}, []string{moved.Thing, moved.Before, moved.After})

	s.edit(`{"op": "undeprecate", "concept": "00"}`)
	assert.False(t, concept(t, s.active(), "00").Deprecated)
}

func TestEditsToRelations(t *testing.T) {
	s := newSite(t)
	s.edit(
		`{"op": "relate", "source": "30", "relation": "location", "target": "00", "count": 50}`,
		`{"op": "relate", "source": "30", "relation": "location", "target": "70", "count": 0.5}`,
		`{"op": "unrelate", "source": "31", "relation": "theme", "target": "71"}`,
	)
	k := s.active()
	assert.Equal(t, []float64{50, 0.5, 0, 4},
		[]float64{count(k, "30", "location", "00"), count(k, "30", "location", "70"), count(k, "31", "theme", "71"), count(k, "31", "agent", "70")})
}

func TestAMergeMovesChildrenRelationsLabelsAndSenses(t *testing.T) {
	s := newSite(t)
	s.edit(
		`{"op": "add-concept", "concept": "F1", "parents": ["70"], "labels": {"en": "lender"}}`,
		`{"op": "relate", "source": "31", "relation": "agent", "target": "71", "count": 3}`,
		`{"op": "merge", "concept": "70", "into": "71"}`,
	)
	k := s.active()
	assert.Equal(t, []graph.Code{"71"}, concept(t, k, "F1").Parents)
	assert.Equal(t, []float64{0, 7}, []float64{count(k, "31", "agent", "70"), count(k, "31", "agent", "71")})
	assert.Contains(t, concept(t, k, "71").AltLabels, graph.Text{Lang: "en", Value: "finance"})
	assert.Equal(t, []graph.Code{"71"}, concept(t, k, "70").ReplacedBy)
	assert.Equal(t, "bank.1 71 wealth", answerFor(t, k, "The bank lends money.", "bank"))
}

func TestANewCountKeepsTheEvidenceThatAMergeBrought(t *testing.T) {
	s, table := newSite(t), filepath.Join(t.TempDir(), "relations-money.tsv")
	require.NoError(t, os.WriteFile(table, []byte("source\trelation\ttarget\tevidence\n30\treason\t70\ten:pay bank=1\n30\treason\t71\ten:pay cash=1\n"), 0o600))
	s.reimport(importer.Options{Sources: []string{table}})
	s.edit(`{"op": "merge", "concept": "70", "into": "71"}`, `{"op": "relate", "source": "30", "relation": "reason", "target": "71", "count": 9}`)
	o := s.active().Ontology
	edge, _ := o.EdgeOf(graph.Relation{Source: "30", Type: "reason", Target: "71"})
	assert.ElementsMatch(t, []string{"en:pay bank=1", "en:pay cash=1"}, o.Evidence(edge).Items())
}

func TestEditsToSensesAndAnswers(t *testing.T) {
	s := newSite(t)
	require.Equal(t, "bank.1 70 finance", answerFor(t, s.active(), flood, "bank"))
	published := s.publish(editing.Draft{Edits: sampleEdits(t)})
	assert.Equal(t, "a business that keeps money (bank.1)", published.Changes[4].Before)
	added := s.edit(
		`{"op": "add-sense", "lexicon": "en", "lemma": "weir", "pos": "noun", "gloss": "a low dam", "concepts": ["01"]}`,
		`{"op": "gloss", "lexicon": "en", "sense": "river.1", "gloss": "running water"}`,
		`{"op": "correct", "lexicon": "en", "text": "🙂 We met river there.", "start": 10, "end": 15, "offsets": "utf16", "as": "name"}`,
		`{"op": "correct", "lexicon": "en", "text": "It is a money thing.", "start": 8, "end": 13, "as": "no-word"}`,
	).Changes[0].Edit.Sense
	k := s.active()
	assert.Equal(t, "bank.2 00 riverside", answerFor(t, k, flood, "bank"))
	assert.Equal(t, "bank.1 F1 lender", answerFor(t, k, "The bank lends money.", "bank"))
	assert.Equal(t, string(added)+" 01 water", answerFor(t, k, "They built two weirs.", "weirs"))
	assert.Equal(t, "name", answerFor(t, k, "🙂 We met river there.", "river"))
	assert.Empty(t, answerFor(t, k, "It is a money thing.", "money"))
	assert.Equal(t, "running water", must.Get(k.Model("en")).Lookup("river")[0].Gloss)
}

func TestAnImpossibleEditNamesItsFieldAndPublishesNothing(t *testing.T) {
	s := newSite(t)
	s.edit(`{"op": "merge", "concept": "31", "into": "30"}`)
	before := s.active().Version
	for line, want := range map[string]string{
		`{"op": "label", "concept": "000", "lang": "en", "text": "x"}`:                                      "concept: there is no such concept",
		`{"op": "label", "concept": "00", "lang": "en", "text": "shore", "kind": "hidden"}`:                 "text: it is the concept's preferred label",
		`{"op": "unlabel", "concept": "00", "lang": "en", "text": "x"}`:                                     "text: the concept has no such label",
		`{"op": "undefine", "concept": "00", "lang": "en"}`:                                                 "lang: the concept has no definition",
		`{"op": "add-concept", "concept": "00", "labels": {"en": "x"}}`:                                     "concept: there is a concept with this code",
		`{"op": "add-concept", "concept": "F", "parents": ["F"], "labels": {"en": "x"}}`:                    "parents[0]: there is no such concept",
		`{"op": "move", "concept": "0", "parents": ["3", "00"]}`:                                            "parents[1]: it is the concept or lies under it",
		`{"op": "relate", "source": "0", "relation": "is-a", "target": "0"}`:                                "target: it is the concept or lies under it",
		`{"op": "merge", "concept": "0", "into": "00"}`:                                                     "into: it lies under the concept",
		`{"op": "merge", "concept": "30", "into": "31"}`:                                                    "into: the concept is deprecated; use 30",
		`{"op": "undeprecate", "concept": "31"}`:                                                            "concept: it was merged into 30",
		`{"op": "deprecate", "concept": "30", "replacement": "30"}`:                                         "replacement: it must be another",
		`{"op": "relate", "source": "30", "relation": "them", "target": "00", "count": 1}`:                  "relation: there is no such type",
		`{"op": "unrelate", "source": "30", "relation": "theme", "target": "00"}`:                           "relation: there is no such relation",
		`{"op": "gloss", "lexicon": "fr", "sense": "bank.1", "gloss": "x"}`:                                 "lexicon: it is not among the lexicons that were imported: en",
		`{"op": "gloss", "lexicon": "en", "sense": "bank.1", "lemma": "river", "gloss": "x"}`:               "sense: the lexicon has no such sense",
		`{"op": "file", "lexicon": "en", "sense": "bank.1", "concepts": ["70", "9"]}`:                       "concepts[1]: there is no such concept",
		`{"op": "add-sense", "lexicon": "en", "sense": "bank.1", "lemma": "x", "pos": "adj", "gloss": "x"}`: "sense: the lexicon has a sense with this id",
		`{"op": "correct", "lexicon": "en", "text": "A bank.", "start": 2, "end": 6, "sense": "bank.9"}`:    "sense: the lexicon has no such sense",
		`{"op": "correct", "lexicon": "en", "text": "A bank.", "start": 2, "end": 6, "sense": "river.1"}`:   "sense: it is a sense of another word",
	} {
		_, err := s.try(editing.Draft{Edits: parse(t, `{"op": "label", "concept": "0", "lang": "en", "text": "world"}`, line)})
		var fault *edit.Error
		if assert.ErrorAs(t, err, &fault, line) {
			assert.Contains(t, fault.Error(), "edit 2: "+want)
		}
	}
	assert.Equal(t, before, s.active().Version)
}

func TestPublishingFetchesNoRemoteModel(t *testing.T) {
	volume := *river().Volumes[0]
	volume.Remote, volume.Model = true, func() ([]byte, error) { return nil, errors.New("the model was fetched") }
	remote := &memory{kb.New(river().Ontology, []*kb.Volume{&volume}, nil)}
	changes := must.Get(editing.Publish(t.Context(), remote, editing.Draft{Edits: sampleEdits(t)}, ann)).Changes
	assert.Equal(t, []string{"70 finance", "not looked up"}, []string{changes[3].Before, changes[4].Before})
	wantSampleEdits(t, must.Get(river().WithEdits(remote.knowledge.Edits.History)))
}

func TestVersionsShareTheModelsThatAnEditLeavesAlone(t *testing.T) {
	volumes := []*kb.Volume{river().Volumes[0], new(*river().Volumes[0])}
	volumes[1].Name = "other"
	s := newSite(t)
	follower := store.NewFollower(s.Store, store.FollowerOptions{})
	require.NoError(t, follower.Publish(t.Context(), kb.New(river().Ontology, volumes, nil), river().Version))
	before := follower.Current()
	must.Get(editing.Publish(t.Context(), follower, editing.Draft{Edits: sampleEdits(t)[4:]}, ann))
	assert.Same(t, must.Get(before.Model("other")), must.Get(follower.Current().Model("other")))
	assert.NotSame(t, must.Get(before.Model("en")), must.Get(follower.Current().Model("en")))
}

func TestAMergeRelatesNoConceptToItselfButByCounts(t *testing.T) {
	o := must.Get(graph.New([]graph.Concept{{Code: "a"}, {Code: "b"}}, []graph.RelationType{"related"}, []graph.Relation{
		{Source: "a", Type: "related", Target: "b", Count: 1}, {Source: "a", Type: "theme", Target: "b", Count: 2},
	}))
	target := &memory{kb.New(o, nil, nil)}
	must.Get(editing.Publish(t.Context(), target, editing.Draft{Edits: parse(t, `{"op": "merge", "concept": "a", "into": "b"}`)}, ann))
	assert.Equal(t, []graph.Relation{{Source: "b", Type: "theme", Target: "b", Count: 2}}, target.knowledge.Ontology.Relations())
}

func TestATagWithARegionMeansItsLanguage(t *testing.T) {
	s := newSite(t)
	s.edit(`{"op": "label", "concept": "00", "lang": "ja-JP", "text": "岸"}`, `{"op": "label", "concept": "00", "lang": "EN", "text": "coast"}`,
		`{"op": "label", "concept": "00", "lang": "pt-BR", "text": "beira"}`,
		`{"op": "add-concept", "concept": "F1", "labels": {"ko-KR": "항구", "en": "harbor", "en-GB": "harbour"}}`,
		`{"op": "label", "concept": "F1", "lang": "en-GB", "text": "haven"}`)
	assert.Equal(t, map[string]string{"ja": "岸", "en": "coast", "ko": "물가", "pt-br": "beira"}, concept(t, s.active(), "00").Labels)
	assert.Equal(t, map[string]string{"ko": "항구", "en": "harbor", "en-gb": "haven"}, concept(t, s.active(), "F1").Labels)
	_, err := s.try(editing.Draft{Seen: new(0), Edits: parse(t, `{"op": "label", "concept": "00", "lang": "en-US", "text": "beach"}`)})
	assert.ErrorContains(t, err, "Ann changed the label of concept 00 in en")
}

func TestALexiconOfLabelsSaysToEditTheLabels(t *testing.T) {
	_, err := newSite(t).try(editing.Draft{Edits: parse(t, `{"op": "gloss", "lexicon": "en-labels", "sense": "00", "gloss": "a beach"}`)})
	assert.ErrorContains(t, err, "add or remove a label")
}
