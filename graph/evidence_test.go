package graph

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

func TestEvidenceAsPeopleWriteIt(t *testing.T) {
	require.Equal(t, []WordPair{{"ja", "ご飯を食べる", 12}, {"", "eat rice", 1}, {"en", "x=y", 1}, {"", "Note: a=b", 3}},
		Evidence("ja:ご飯を食べる=12| eat rice ||en: x=y|Note: a=b = 3").Pairs())
}

func TestRepeatsJoinTheirEvidence(t *testing.T) {
	concepts := []Concept{{Code: "eat"}, {Code: "rice"}, {Code: "food"}}
	o := must.Get(New(concepts, nil, []Relation{
		{"eat", "theme", "rice", 3, "ko:밥을 먹다=2|en:eat rice", false}, {"eat", "theme", "rice", 2, "en:eat rice=2", true},
		{"eat", "theme", "food", 9, "", true}, {"eat", "theme", "food", 1, "", true}, {"eat", "agent", "rice", 1, "as written", false},
	}))
	require.Equal(t, []Relation{
		{"eat", "theme", "food", 10, "", true}, {"eat", "agent", "rice", 1, "as written", false}, {"eat", "theme", "rice", 5, "en:eat rice=3|ko:밥을 먹다=2", false},
	}, o.Relations())
	require.Equal(t, 1, o.NumPooled())
	require.Equal(t, Evidence("as written"), o.Evidence(slices.Collect(o.Edges())[1]))
}

func TestEvidenceIsStoredWhateverTheOrderOfRows(t *testing.T) {
	concepts, codes := []Concept{{Code: "a"}, {Code: "b"}}, rapid.SampledFrom([]Code{"a", "b"})
	row := rapid.Custom(func(t *rapid.T) Relation {
		evidence := rapid.StringOfN(rapid.SampledFrom([]rune("en:=|1 語")), 0, 12, -1).Draw(t, "evidence")
		return Relation{codes.Draw(t, "source"), rapid.SampledFrom(fewTypes[:2]).Draw(t, "type"), codes.Draw(t, "target"), 1, Evidence(evidence), rapid.Bool().Draw(t, "pooled")}
	})
	testkit.Property(t, func(t *rapid.T) {
		rows := rapid.SliceOf(row).Draw(t, "rows")
		o := must.Get(New(concepts, nil, rows))
		require.Equal(t, o.Digest(), must.Get(New(concepts, nil, rapid.Permutation(rows).Draw(t, "shuffled"))).Digest())
		require.Equal(t, o.Digest(), must.Get(New(concepts, nil, o.Relations())).Digest())
		require.Equal(t, o.Relations(), must.Get(Decode(must.Get(o.MarshalBinary()))).Relations())
	})
}

func FuzzEvidence(f *testing.F) {
	f.Add("ja:ご飯を食べる=12|eat rice|x=99999999999999999999")
	f.Fuzz(func(t *testing.T, s string) {
		written := EvidenceOf(Evidence(s).Pairs())
		require.Equal(t, written, EvidenceOf(written.Pairs()))
	})
}
