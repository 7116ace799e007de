package store

import (
	"slices"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

// conform runs the tests that every store passes. NewSite may reuse the place
// of the site that it gave before.
func conform(t *testing.T, newSite func(*testing.T) site) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, site)
	}{
		{"Empty", testEmpty},
		{"RoundTrip", testRoundTrip},
		{"Layers", testLayers},
		{"PartsOfAnySize", testPartsOfAnySize},
		{"TextStaysText", testTextStaysText},
		{"OnlyChangesAreWritten", testOnlyChangesAreWritten},
		{"Rollback", testRollback},
		{"Prune", testPrune},
		{"PruneSparesLoader", testPruneSparesLoader},
		{"StaleBase", testStaleBase},
		{"TwoPublishers", testTwoPublishers},
		{"WaitingEndsWithContext", testWaitingEndsWithContext},
		{"WrongDigest", testWrongDigest},
		{"Damage", testDamage},
		{"DamagedCatalogue", testDamagedCatalogue},
		{"NewerFormat", testNewerFormat},
		{"OutdatedModelIsTrainedOnce", testOutdatedModelIsTrainedOnce},
		{"InterruptedRetraining", testInterruptedRetraining},
		{"EncoderIsStoredWithItsLexicon", testEncoderIsStoredWithItsLexicon},
		{"Killed", testKilled},
		{"KilledWhileEditing", testKilledWhileEditing},
		{"EditsWriteOnlyTheirHistory", testEditsWriteOnlyTheirHistory},
		{"EditsOutliveTheirVersions", testEditsOutliveTheirVersions},
		{"ReplicasFollowEditsWithoutModels", testReplicasFollowEditsWithoutModels},
		{"Follower", testFollower},
		{"MappedModels", testMappedModels},
		{"LargeModelInCommands", testLargeModelInCommands},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, newSite(t)) })
	}
}

func testEmpty(t *testing.T, site site) {
	before := site.census()
	s := site.open(t, nil)
	_, err := s.Active(t.Context())
	wantError(t, err, ErrEmpty)
	_, err = s.Load(t.Context(), "")
	wantError(t, err, ErrEmpty)
	_, err = s.Activate(t.Context(), Previous)
	wantError(t, err, ErrEmpty)
	wantError(t, s.Repair(t.Context()), ErrEmpty)
	if versions, removed := must.Get(s.Versions(t.Context())), must.Get(s.Prune(t.Context(), 0)); len(versions)+len(removed) > 0 {
		t.Errorf("listed %v and pruned %v", versions, removed)
	}
	if after := site.census(); after != before {
		t.Errorf("an empty store came to hold %s", after)
	}
}

func testRoundTrip(t *testing.T, site site) {
	knowledge := edition(t, 1.0/3, "a society")
	publish(t, site.open(t, nil), knowledge)

	s := site.open(t, nil)
	wantActive(t, s, knowledge)
	loaded := must.Get(s.Load(t.Context(), knowledge.Version[:6]))
	if err := loaded.Load(); err != nil || loaded.Defaults["ja"] != "clubs" {
		t.Errorf("opening gave %v, with defaults %v", err, loaded.Defaults)
	}
	e := must.Get(s.Versions(t.Context()))[0]
	if !e.Active || e.Concepts != 4 || e.Relations != 6 || len(e.Volumes) != 2 || e.Published.IsZero() {
		t.Errorf("entry is %+v", e)
	}
	_, err := s.Load(t.Context(), "nonesuch")
	wantError(t, err, ErrUnknownVersion)
}

func testPartsOfAnySize(t *testing.T, site site) {
	s, o := site.open(t, nil), ontologyOf(t, 1)
	v := train(t, o, "banks", noun("bank.1", "bank", "a firm", "7"))
	for _, size := range []int{0, 3, chunkSize, chunksPerBatch*chunkSize + 1} {
		knowledge := kb.New(o, []*kb.Volume{withModel(v, size)}, nil)
		publish(t, s, knowledge)
		wantActive(t, s, knowledge)
	}
}

func testTextStaysText(t *testing.T, site site) {
	texts := []string{
		"a`]->() DETACH DELETE", `a\u0060]->(b) DETACH DELETE b //`, "<script>", "=1+1", `'"$key{}`, "../x",
		"IS_A", "is_a", "means", "1", "動作主", "e\u0301 \x00\n🍣", strings.Repeat("long ", 200),
	}
	var concepts []graph.Concept
	var types []graph.RelationType
	var relations []graph.Relation
	var senses []lexicon.Sense
	for _, s := range texts {
		concepts = append(concepts, graph.Concept{Code: graph.Code(s), Labels: map[string]string{"en": s, strings.ReplaceAll(s, "\x00", ""): s}})
		types = append(types, graph.RelationType(s))
		relations = append(relations, graph.Relation{Source: graph.Code(s), Type: graph.RelationType(s), Target: "1", Count: 2})
		senses = append(senses, noun(lexicon.SenseID(s), s, s, graph.Code(s)))
	}
	o := must.Get(graph.New(concepts, append(types, "unused"), relations))
	knowledge := kb.New(o, []*kb.Volume{train(t, o, texts[0], senses...)}, nil)
	s := site.open(t, nil)
	publish(t, s, knowledge)
	wantActive(t, s, knowledge)
}

func testOnlyChangesAreWritten(t *testing.T, site site) {
	publish(t, site.open(t, nil), edition(t, 1, "a society"))
	var written []string
	s := site.open(t, func(stage string) {
		if !strings.HasPrefix(stage, "activating") {
			written = append(written, stage)
		}
	})
	knowledge := edition(t, 1, "a stick")
	publish(t, s, knowledge)
	if len(written) == 0 || slices.ContainsFunc(written, func(stage string) bool { return !strings.Contains(stage, "clubs") }) {
		t.Errorf("changing one lexicon led to %q", written)
	}

	written = nil
	before := site.census()
	publish(t, s, knowledge)
	if after := site.census(); len(written) > 0 || after != before {
		t.Errorf("publishing it again led to %q, and from\n%s to\n%s", written, before, after)
	}
}

func testRollback(t *testing.T, site site) {
	s := site.open(t, nil)
	first, bad, third := edition(t, 1, "a society"), edition(t, 2, "a mistake"), edition(t, 1, "a stick")
	publish(t, s, first, bad)
	for range 2 { // the second time, past the version that was rolled back
		if got := must.Get(s.Activate(t.Context(), Previous)); got != first.Version {
			t.Fatalf("rolled back to %s, want %s", got, first.Version)
		}
		wantActive(t, s, first)
		_, err := s.Activate(t.Context(), Previous)
		wantError(t, err, ErrUnknownVersion)
		publish(t, s, third)
	}
	must.Get(s.Activate(t.Context(), bad.Version[:8]))
	wantActive(t, s, bad)
	wantVersions(t, s, third, bad, first)
}

func wantVersions(t *testing.T, s Store, want ...*kb.KnowledgeBase) {
	t.Helper()
	got := must.Get(s.Versions(t.Context()))
	if !slices.EqualFunc(got, want, func(e Entry, knowledge *kb.KnowledgeBase) bool { return e.Version == knowledge.Version }) {
		t.Fatalf("versions are %+v", got)
	}
}

func testPrune(t *testing.T, site site) {
	s := site.open(t, nil)
	a, b, c := edition(t, 1, "a society"), edition(t, 1, "a stick"), edition(t, 2, "a suit of cards")
	publish(t, s, a)
	alone := site.census()
	publish(t, s, b, c)
	must.Get(s.Activate(t.Context(), a.Version))
	afterGrace(s)

	if removed := must.Get(s.Prune(t.Context(), 1)); !slices.Equal(removed, []wsd.Version{b.Version}) {
		t.Fatalf("removed %v, want %s", removed, b.Version)
	}
	wantVersions(t, s, c, a)
	wantSame(t, must.Get(s.Load(t.Context(), c.Version)), c)

	must.Get(s.Prune(t.Context(), 0))
	wantActive(t, s, a)
	if left := site.census(); left != alone {
		t.Errorf("left\n%s\nwant\n%s", left, alone)
	}
}

func testPruneSparesLoader(t *testing.T, site site) {
	writer, old := site.open(t, nil), edition(t, 1, "a society")
	publish(t, writer, old)
	loading := must.Get(site.open(t, nil).Load(t.Context(), "")) // has fetched no part yet

	publish(t, writer, edition(t, 2, "a stick"), edition(t, 3, "a suit of cards"))
	must.Get(writer.Prune(t.Context(), 0))
	wantSame(t, loading, old)

	afterGrace(writer)
	must.Get(writer.Prune(t.Context(), 0))
	_, err := loading.Volumes[1].Source()
	wantError(t, err, ErrUnknownVersion)
}
