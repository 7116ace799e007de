package equivalents

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/internal/tsv"
)

// English is a poor pivot for the commonest words, whose translations fit many
// others. So tables name the Japanese word for krdict's commonest senses, and
// the Korean word for JMdict's.
var (
	//go:embed reviewed/ko-krdict.tsv
	reviewedKorean string
	//go:embed reviewed/ja-jmdict.tsv
	reviewedJapanese string
)

// reviewedByHash gives each reviewed sense's words, the best first.
var reviewedByHash = sync.OnceValue(func() map[string][]string {
	words := map[string][]string{}
	for _, row := range slices.Concat(tsv.Rows(reviewedKorean, 3), tsv.Rows(reviewedJapanese, 3)) {
		words[row[1]] = strings.Fields(row[2])
	}
	return words
})

// reviewedWords gives the words that the tables name for a sense. One that was reworded has none.
func reviewedWords(m *meaning) []string { return reviewedByHash()[shorthash.Sense(m.Lemma, m.Gloss)] }

// reviewedAs is 1 if b's word is the first that was named for a, a half if it is the second, and otherwise 0.
func reviewedAs(a, b *meaning) float64 {
	if i := slices.IndexFunc(a.reviewed, func(word string) bool { return word == b.headword || word == b.spelling() }); i >= 0 {
		return 1 / float64(1+i)
	}
	return 0
}
