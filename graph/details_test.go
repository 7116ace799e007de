package graph

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

var ferry = Details{
	IRI:          "http://example.org/ferry",
	AltLabels:    []Text{{"en", "RoRo"}, {"en", "ferryboat"}},
	HiddenLabels: []Text{{"en", "fery"}},
	Readings:     []Text{{"ja-hira", "わたしぶね"}},
	Definitions:  []Text{{"en", "a boat that plies between two banks"}},
	Notes:        []Note{{"scope", "en", "not for liners"}},
	Mappings:     []Mapping{{"exact", "http://example.com/1"}},
	Schemes:      []Group{{"urn:craft", map[string]string{"en": "Craft"}}},
	Collections:  []Group{{"by use", map[string]string{}}},
}

func thesaurus() *Ontology {
	return must.Get(New([]Concept{
		{Code: "boat"},
		{Code: "ferry", Parents: []Code{"boat"}, Labels: map[string]string{"en": "ferry", "ja": "渡し船"}, Details: ferry},
		{Code: "old", Labels: map[string]string{"en": "ferry"}, Details: Details{Deprecated: true, ReplacedBy: []Code{"ferry"}}},
	}, nil, nil))
}

func TestDetailsAreKept(t *testing.T) {
	o := thesaurus()
	repeated := append(o.Concepts(), Concept{Code: "ferry", Details: Details{AltLabels: []Text{{"en", "ferryboat"}, {"en", "RoRo"}}, Schemes: []Group{{ID: "urn:craft"}}}})
	for _, same := range []*Ontology{o, must.Get(Decode(must.Get(o.MarshalBinary()))), must.Get(New(repeated, nil, nil))} {
		require.Equal(t, o.Digest(), same.Digest())
		require.Equal(t, ferry, same.Concept(1).Details)
		require.True(t, same.Details(0).IsZero())
		require.Equal(t, []Code{"ferry"}, same.Details(2).ReplacedBy)
		require.Equal(t, []bool{false, false, true}, []bool{same.Deprecated(0), same.Deprecated(1), same.Deprecated(2)})
	}
}

func TestOnlyDetailsRaiseTheFormat(t *testing.T) {
	require.EqualValues(t, 1, must.Get(labelled().MarshalBinary())[len(magic)])
	require.EqualValues(t, 2, must.Get(thesaurus().MarshalBinary())[len(magic)])
}

func TestNewRefusesDetails(t *testing.T) {
	for want, d := range map[string]Details{
		`cannot be replaced by "z"`:     {ReplacedBy: []Code{"z"}},
		`cannot be replaced by "ferry"`: {ReplacedBy: []Code{"ferry"}},
		`"x" is no kind of note`:        {Notes: []Note{{Kind: "x"}}},
		`"x" is no kind of mapping`:     {Mappings: []Mapping{{Kind: "x"}}},
		`"a b" is no IRI`:               {Mappings: []Mapping{{"exact", "a b"}}},
		"two IRIs":                      {IRI: "urn:other"},
	} {
		_, err := New(append(thesaurus().Concepts(), Concept{Code: "ferry", Details: d}), nil, nil)
		require.ErrorContains(t, err, want)
	}
}

func TestDamagedDetailsAreRefusedOrUsable(t *testing.T) {
	data := must.Get(thesaurus().MarshalBinary())
	for i := range len(data) - crc32.Size {
		for _, flip := range []byte{1, 2, 0x80, 0xff} {
			body := slices.Clone(data[:len(data)-crc32.Size])
			body[i] ^= flip
			if o, err := Decode(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))); err == nil {
				require.Len(t, o.Concepts(), 3)
			} else {
				require.True(t, errors.Is(err, ErrFormat), err)
			}
		}
	}
}

func TestSearchFindsEveryKindOfName(t *testing.T) {
	o := must.Get(New(append(thesaurus().Concepts(),
		Concept{Code: "roro", Labels: map[string]string{"en": "Ferryboat"}, Details: Details{Readings: []Text{{"ja-kana", "カー フェリー"}}}},
	), nil, nil))
	for query, want := range map[string]string{
		"ferry": "=ferry =old roro", "ferryboat": "=roro =ferry(ferryboat)", "RoR": "ferry(RoRo) roro", "fery": "=ferry", "err": "ferry roro old",
		"わたし": "ferry(わたしぶね)", "かーふぇりー": "=roro(カー フェリー)", "http://example.org/ferry": "=ferry", "plies": "",
	} {
		var got []string
		for _, m := range o.Search(query) {
			found := map[bool]string{true: "="}[m.Exact] + string(o.Code(m.ID))
			if by, ok := o.FoundBy(m.ID, query); ok {
				found += "(" + by.Value + ")"
			}
			got = append(got, found)
		}
		require.Equal(t, want, strings.Join(got, " "), query)
	}
}

func TestSearchMissesNothing(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("ab川か")), 1, 5, -1)
	testkit.Property(t, func(t *rapid.T) {
		var concepts []Concept
		query, want := word.Draw(t, "query"), 0
		for i, label := range rapid.SliceOfN(word, 1, 30).Draw(t, "labels") {
			concepts = append(concepts, Concept{Code: Code(strconv.Itoa(i)), Details: Details{AltLabels: []Text{{"en", label}}}})
			if strings.Contains(label, query) {
				want++
			}
		}
		require.Len(t, must.Get(New(concepts, nil, nil)).Search(query), want)
	})
}

func TestADeprecatedConceptStaysWhileALiveOneIsUnderIt(t *testing.T) {
	dead := Details{Deprecated: true}
	o := must.Get(New([]Concept{
		{Code: "0", Details: dead}, {Code: "1", Parents: []Code{"0"}, Details: dead}, {Code: "2", Parents: []Code{"1"}},
		{Code: "3", Parents: []Code{"0"}, Details: Details{Deprecated: true, ReplacedBy: []Code{"2"}}},
	}, nil, nil))
	require.Equal(t, []bool{false, false, false, true}, []bool{o.Retired(0), o.Retired(1), o.Retired(2), o.Retired(3)})
	require.Equal(t, []ID{3}, o.Replaces(2))
}
