package lattice

import (
	"math"
	"slices"
	"sync"

	kodict "github.com/ikawaha/kagome-dict-ko"
	"github.com/ikawaha/kagome-dict/dict"
	"pgregory.net/rapid"

	"strings"
	"testing"

	"github.com/ikawaha/kagome-dict/ipa"
	"github.com/ikawaha/kagome/v2/tokenizer"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/testkit"
)

var japanese = sync.OnceValue(func() *Dictionary { return new(Compile(Recipe{Source: ipa.Dict()})) })

type reviewer func(Morpheme) int

func (reviewer) Expect([]Morpheme)       {}
func (r reviewer) Review(m Morpheme) int { return r(m) }

var indifferent = reviewer(func(Morpheme) int { return 0 })

func cut(s string, path []Morpheme) []string {
	var surfaces []string
	for _, m := range path {
		surfaces = append(surfaces, s[m.Start:m.End])
	}
	return surfaces
}

func TestCutsUnspacedTextAsKagomeDoes(t *testing.T) {
	kagome, err := tokenizer.New(ipa.Dict(), tokenizer.OmitBosEos())
	require.NoError(t, err)
	d := japanese()
	var search Search
	for s := range strings.FieldsSeq(`すもももももももものうち 東京都に住む外国人の数が増えている。
		フロルビクスは川の土手に座っていた。 昨日買った本を読まなければならなかったのに、寝てしまった。`) {
		path, _ := search.Best(d, Options{}, s, indifferent)
		assert.Equal(t, kagome.Wakati(s), cut(s, path))
	}
}

func TestTheReviewerPromotesARival(t *testing.T) {
	const s = "道を 通った"
	d := japanese()
	var search Search
	path, rivals := search.Best(d, Options{}, s, indifferent)
	require.Equal(t, []string{"道", "を", "通っ", "た"}, cut(s, path))
	require.NotEmpty(t, rivals)
	verb := path[2]
	path, _ = search.Best(d, Options{}, s, reviewer(func(m Morpheme) int {
		if m == verb {
			return Impossible
		}
		return 0
	}))
	assert.ElementsMatch(t, []string{"通う", "通る"}, []string{Features(nil, ipa.Dict(), int(verb.ID))[ipa.BaseForm], Features(nil, ipa.Dict(), int(path[2].ID))[ipa.BaseForm]})
}

// An expecter notes what it is told to expect, and reviews nothing else.
type expecter struct {
	t        *testing.T
	expected []Morpheme
}

func (e *expecter) Expect(morphemes []Morpheme) { e.expected = slices.Clone(morphemes) }
func (e *expecter) Review(m Morpheme) int {
	assert.Contains(e.t, e.expected, m)
	return 0
}

func TestTheReviewerIsToldOfThePathAndItsRivalsFirst(t *testing.T) {
	var search Search
	e := &expecter{t: t}
	all, rivals := search.Best(japanese(), Options{}, "道を通った", e)
	require.NotEmpty(t, rivals)
	for _, r := range rivals {
		all = append(all, r.Morpheme)
	}
	assert.ElementsMatch(t, all, e.expected)
}

// plainCost is the Viterbi search with nothing made fast, over kagome's own tables.
// Only the unknown words and marks are the scanner's.
func plainCost(src *dict.Dict, d *Dictionary, text string) int {
	type end struct{ cost, right int }
	var s scanner
	s.reset(d, Options{}, text)
	ends := map[int][]end{0: {{}}}
	after := func(at, left int) int {
		least := slices.MinFunc(ends[at], func(a, b end) int { return a.cost - b.cost }).cost
		best := math.MaxInt
		for _, e := range ends[at] {
			if e.cost <= least+beam {
				best = min(best, e.cost+int(src.Connection.At(e.right, left)))
			}
		}
		return best
	}
	for at := range text {
		if ends[at] == nil {
			continue
		}
		add := func(m dict.Morph, to int) {
			ends[to] = append(ends[to], end{after(at, int(m.LeftID)) + int(m.Weight), int(m.RightID)})
		}
		isMark := s.letters[at].category == other
		if !isMark {
			src.Index.CommonPrefixSearchCallback(text[at:], func(id, length int) { add(src.Morphs[id], at+length) })
		}
		for _, m := range s.scan(at) {
			for id, end := m.entries.bounds(); id < end; id++ {
				if !d.Known(id) {
					add(src.UnkDict.Morphs[id-d.FirstUnknown], int(m.end))
				} else if isMark {
					add(src.Morphs[id], int(m.end))
				}
			}
		}
	}
	return after(len(text), 0)
}

func checkCost(t require.TestingT, src *dict.Dict, d *Dictionary, s string) {
	s = strings.Join(strings.Fields(s), "")
	var search Search
	path, _ := search.Best(d, Options{}, s, indifferent)
	require.Equal(t, s, strings.Join(cut(s, path), ""))
	require.Equal(t, plainCost(src, d, s), search.Cost())
}

func TestTheCompiledDictionariesAreKagomes(t *testing.T) {
	for _, src := range []*dict.Dict{ipa.Dict(), kodict.DictShrink()} {
		var all []string
		d := new(Compile(Recipe{Source: src, Note: func(o Origin) uint32 { all = append(all, o.Surface); return uint32(o.Number) }}))
		for number, surface := range surfaces(src) {
			first, end := d.Find(surface)
			if want, _ := src.Index.Da.Find(surface); int(first) != want || ID(number) < first || ID(number) >= end || d.Entries[number].Note != uint32(number) {
				t.Fatalf("entry %d, %q, is found at %d to %d", number, surface, first, end)
			}
		}
		piece := rapid.OneOf(rapid.SampledFrom(all), rapid.StringMatching("[あ-んア-ン가-깋a-c0-2!(、𠮷]{1,3}"))
		testkit.Property(t, func(t *rapid.T) {
			checkCost(t, src, d, strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), ""))
		})
	}
}

func FuzzSearchCostsWhatKagomesTablesSay(f *testing.F) {
	for _, s := range []string{"", "東京都に住む。", "a\x00\xffｱ𠮷野家!", "フロルビクスと3人"} {
		f.Add(s)
	}
	d := japanese()
	f.Fuzz(func(t *testing.T, s string) { checkCost(t, ipa.Dict(), d, s) })
}

func TestATrieAgreesWithAList(t *testing.T) {
	word := rapid.StringMatching("[aあぃ川]{1,4}")
	testkit.Property(t, func(t *rapid.T) {
		surfaces := slices.Sorted(slices.Values(rapid.SliceOf(word).Draw(t, "surfaces")))
		index := newTrie(surfaces, 0)
		probe := rapid.OneOf(word, rapid.StringMatching("[a𠮷\\x00]{0,3}")).Draw(t, "probe")
		first, end := index.find(probe).bounds()
		for id, surface := range surfaces {
			require.Equal(t, surface == probe, first <= ID(id) && ID(id) < end, "%q is entry %d", surface, id)
		}
	})
}
