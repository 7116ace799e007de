package equivalents

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
	"github.com/imichi-dev/imichi/wsd/train"
)

func TestAReviewedWordWinsUntilItsSenseIsReworded(t *testing.T) {
	o := must.Get(graph.New([]graph.Concept{{Code: "1"}}, nil, nil))
	linkable := func(lang text.Lang, senses ...lexicon.Sense) *Lexicon {
		trained := must.Get(train.Run(t.Context(), &lexicon.Lexicon{Name: "test", Lang: lang, Senses: senses}, o, nil))
		m := must.Get(wsd.NewOpener(o).Open("test", lang, trained.Stored))
		return New(m, m, new(Index), o)
	}
	noun := text.Noun.Set()
	japanese := linkable("ja",
		lexicon.Sense{ID: "j1", Lemma: "物体", POS: noun, Gloss: "thing", Translations: []string{"thing"}},
		lexicon.Sense{ID: "j2", Lemma: "事", Reading: "こと", POS: noun, Gloss: "matter", Marks: []lexicon.Mark{lexicon.MarkKana}})
	for gloss, word := range map[string]string{"in kana": "こと", "in kanji": "事"} {
		hash := shorthash.Sense("것", gloss)
		reviewedByHash()[hash] = []string{word}
		t.Cleanup(func() { delete(reviewedByHash(), hash) })
	}

	for gloss, want := range map[string]string{"in kana": "こと", "in kanji": "事", "reworded": "物体"} {
		korean := linkable("ko", lexicon.Sense{ID: "k1", Lemma: "것", POS: noun, Gloss: gloss, Translations: []string{"thing"}})
		found := must.Get(japanese.Equivalents(t.Context(), korean, &wsd.SenseRef{ID: "k1", Lemma: "것"}, text.Noun, true))
		require.NotEmpty(t, found, gloss)
		assert.Equal(t, want, found[0].Lemma, gloss)
	}
}

func TestEachReviewedRowNamesWordsOfTheOtherLanguage(t *testing.T) {
	for table, script := range map[string]string{reviewedKorean: `^\P{Hangul}+$`, reviewedJapanese: `^[\p{Hangul} ]+$`} {
		for _, row := range tsv.Rows(table, 3) {
			require.Regexp(t, `^[a-z2-7]{8}$`, row[1], row[0])
			require.Regexp(t, script, row[2], row[0])
		}
	}
}
