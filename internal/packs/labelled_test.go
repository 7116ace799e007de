package packs

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

func useLabelFiles(t *testing.T, files fs.FS) {
	before := labelFiles
	t.Cleanup(func() { labelFiles = before })
	labelFiles = files
}

func useLabels(t *testing.T, pack string, rows ...corpus.Row) {
	useLabelFiles(t, fstest.MapFS{"labels/" + pack + "/01.tsv": {Data: []byte(corpus.Format(rows))}})
}

func refTo(id lexicon.SenseID, lemma, gloss string) []corpus.SenseRef {
	return []corpus.SenseRef{corpus.Ref(&lexicon.Sense{ID: id, Lemma: lemma, Gloss: gloss})}
}

func TestASpaceAloneIsNoName(t *testing.T) {
	var s Sentence
	for _, piece := range []string{"カワウソ", "\u3000", "商会"} {
		s.add(piece, "ORGANIZATION", true)
	}
	assert.Len(t, s.Tags, 2)
}

func TestLabelsBecomePassages(t *testing.T) {
	const sentence = "달수는 수달 3마리를 보았다."
	useLabels(t, "ko-krdict",
		corpus.Row{Source: "gsd", Sentence: shorthash.Sentence(sentence), Sample: lexicon.Chosen, Labels: []corpus.Label{
			{Start: 0, End: 2, Kind: lexicon.Name},
			{Start: 4, End: 6, Senses: refTo("1.7", "수달", "강에서 헤엄치며 사는 짐승.")},
			{Start: 7, End: 8, Kind: lexicon.Number},
		}},
		corpus.Row{Source: "klue-nli", Sentence: shorthash.Sentence("수달이 나오는 장면만 좋았다."), Labels: []corpus.Label{
			{Start: 0, End: 2, Senses: refTo("1.2", "수달", "예전의 뜻풀이.")},
		}},
		corpus.Row{Source: "gsd", Sentence: shorthash.Sentence("없어진 문장.")},
	)
	r := build(t, "ko-krdict", nil)
	assert.Equal(t, []string{"달수/name", "수달/수달/1.2", "3/number", "달수/name", "강촌/name"}, tagsOf(r), "sense 7 is now 2")
	var described [][]any
	for _, p := range r.Lexicon.Tagged {
		described = append(described, []any{p.Coverage, p.Sample})
	}
	assert.Equal(t, [][]any{
		{lexicon.SomeWords, lexicon.Random}, {lexicon.AllWords, lexicon.Chosen}, {lexicon.AllNames, lexicon.Random},
	}, described)
	assert.NotContains(t, r.Lexicon.Raw, r.Lexicon.Tagged[0].Text)
	assert.Equal(t, 1, r.Skipped["labelled sentences that their corpus no longer has"])
	assert.Equal(t, 1, r.Skipped["labels of senses that the dictionary has reworded or removed"])
	assert.Contains(t, r.Lexicon.Credits, corpus.Credit)

	r = build(t, "ko-krdict", holdout.New([]string{"달수는수달 3마리를 보았다."}, nil))
	assert.Equal(t, []string{"달수/name", "강촌/name"}, tagsOf(r))
	assert.Equal(t, holdout.Dropped{Passages: 1}, r.HeldOut)
}

func TestLabelsReplaceTanakaTags(t *testing.T) {
	const sentence = "川獺は試験に滑った。"
	useLabels(t, "ja-jmdict", corpus.Row{Source: "tatoeba", Sentence: shorthash.Sentence(sentence)})
	var coverages []lexicon.Coverage
	for _, p := range build(t, "ja-jmdict", nil).Lexicon.Tagged {
		if p.Text == sentence {
			coverages = append(coverages, p.Coverage)
		}
	}
	assert.Equal(t, []lexicon.Coverage{lexicon.AllWords}, coverages)
}

func textsOf(t *testing.T, lang text.Lang, source string, held *holdout.Set) (texts []string) {
	sentences, err := Sentences(t.Context(), lang, newSite(t, ".zip"), held)
	require.NoError(t, err)
	for _, s := range sentences {
		if s.Source == source {
			texts = append(texts, s.Text)
		}
	}
	return texts
}

func TestOnlyTrainSplitsAreRead(t *testing.T) {
	assert.Equal(t, []string{"獺川は春の川+", "獺祭りがある"}, textsOf(t, "ja", "wikipedia", nil))
	assert.Equal(t, []string{"Best otters in town!", "They glide all day."}, textsOf(t, "en", "ewt", nil))
}

func TestHeldOutSentenceTakesItsDocument(t *testing.T) {
	held := holdout.New([]string{"川獺を飼っています。", "やあ、こんばんは。"}, nil)
	assert.Equal(t, []string{"昨日は雪で滑りました。", "それは2ばんの話ですね。"}, textsOf(t, "ja", "chat", held), "a greeting takes none")
}

func TestEmbeddedLabelsParse(t *testing.T) {
	for _, p := range catalogue {
		rows, err := corpus.Read(corpus.Files, p.name)
		require.NoError(t, err)
		require.NotEmpty(t, rows, p.name)
		known, seen := map[string]bool{}, map[string]bool{}
		for _, source := range textSources[p.lang] {
			known[source.name] = true
		}
		for _, row := range rows {
			require.True(t, known[row.Source] && !seen[row.Sentence], "%s %s is of no corpus, or labelled twice", row.Source, row.Sentence)
			seen[row.Sentence] = true
		}
	}
}

func FuzzNameReaders(f *testing.F) {
	f.Add("## klue-1\tx\n가\tB-PS\n나\tI-PS\n")
	f.Add("# S-ID:1\n* -1D\n獺 獺 獺 名詞 6 普通名詞 1 * 0 * 0 NIL <NE:PERSON:tail>\nEOS\n")
	f.Fuzz(func(t *testing.T, content string) {
		for _, parseOne := range []func(archive.Member) ([]Sentence, error){parseKlueNames, parseKNP} {
			sentences, _ := parseOne(archive.Member{Content: content})
			for _, s := range sentences {
				requireConsistent(t, &lexicon.Lexicon{Tagged: []lexicon.Passage{s.Passage}})
			}
		}
	})
}
