package finder

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

func TestALanguageWithNoWeightsKeepsTheAnalysersWords(t *testing.T) {
	english, _ := languages.For("en")
	o := must.Get(graph.New([]graph.Concept{{Code: "0"}}, nil, nil))
	table := dict.Build(lists.Map([]string{"river", "bank", "river bank"}, func(lemma string) lexicon.Sense {
		return lexicon.Sense{ID: lexicon.SenseID(lemma), Lemma: lemma, POS: text.Noun.Set()}
	}), o, english)
	a := english.Analyse("An otter on the river bank.", &table)
	f, p := New(&table, nil), passage.Read(a, &table, nil)
	found := f.Find(a, &p, dict.Bind(&table, "xx", o))
	assert.Equal(t, []string{"otter", "river bank"}, lists.Map(found, func(f Finding) string { return f.Lemma.Spelling }))
	assert.Equal(t, []Kind{Unlisted, Listed}, lists.Map(found, func(f Finding) Kind { return f.Kind }))
}

func TestChoosingAgainTakesTheLikelierRivals(t *testing.T) {
	at := func(kind Kind, start, end int, p float32) Finding {
		return Finding{Span: text.Span{Start: start, End: end}, Kind: kind, Probability: p}
	}
	long, left, right := at(Listed, 0, 9, 0.6), at(Listed, 0, 4, 0.7), at(Listed, 5, 9, 0.55)
	for name, c := range map[string]struct{ findings, rivals, want []Finding }{
		"two words for one":      {[]Finding{long}, []Finding{right, left}, []Finding{left, right}},
		"less likely than one":   {[]Finding{left, right}, []Finding{long}, []Finding{left, right}},
		"a word for a name":      {[]Finding{at(Name, 0, 9, 0.8)}, []Finding{long}, []Finding{long}},
		"part of a name":         {[]Finding{at(Name, 0, 9, 0.8)}, []Finding{left}, []Finding{at(Name, 0, 9, 0.8)}},
		"where there was none":   {[]Finding{right}, []Finding{left}, []Finding{left, right}},
		"unlikely, and no other": {nil, []Finding{at(Listed, 0, 4, 0.4)}, nil},
	} {
		before := slices.Clone(c.findings)
		got, changed := ChooseAgain(c.findings, c.rivals, func(f *Finding) float32 { return f.Probability })
		assert.Equal(t, c.want, got, name)
		assert.Equal(t, !assert.ObjectsAreEqual(c.want, before), changed, name)
		assert.Equal(t, before, c.findings, name)
	}
}
