package dict_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

func TestPrefetchTakesAnySpellingsAndChangesNoAnswer(t *testing.T) {
	spelling := rapid.StringMatching("[ab川]{0,3}")
	testkit.Property(t, func(t *rapid.T) {
		listed, asked := rapid.SliceOf(spelling).Draw(t, "listed"), rapid.SliceOfN(spelling, 0, 100).Draw(t, "asked")
		var senses []lexicon.Sense
		for _, lemma := range listed {
			senses = append(senses, lexicon.Sense{Lemma: lemma, POS: text.Noun.Set()})
		}
		table := dict.Vocabulary(senses)
		table.Prefetch(slices.Concat(asked, listed))
		for _, s := range asked {
			require.Equal(t, slices.Contains(listed, s), table.Lookup(s).Has(text.Noun), "%q", s)
		}
	})
}
