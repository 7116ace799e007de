package packs

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

func ExampleNames() {
	fmt.Println(Names())
	// Output: [en-wordnet ja-jmdict ja-wordnet ko-krdict]
}

func hypernym(id lexicon.SenseID) lexicon.Link {
	return lexicon.Link{Kind: lexicon.Hypernym, Target: id}
}
func related(id lexicon.SenseID) lexicon.Link { return lexicon.Link{Kind: lexicon.Related, Target: id} }

func TestPresentDaySharesAddToWordNetsCounts(t *testing.T) {
	const key = "otter%1:05:00::"
	before := senseOf(t, build(t, "en-wordnet", nil), "otter", key).Frequency
	presentDayShares()[key] = 50
	defer delete(presentDayShares(), key)
	assert.GreaterOrEqual(t, senseOf(t, build(t, "en-wordnet", nil), "otter", key).Frequency, before*1.5+leastEstimatedUses/2)
}

func TestEstimatedSharesAddToKrdictsGrades(t *testing.T) {
	key := shorthash.Sense("수달", "강에서 헤엄치며 사는 짐승.")
	krShares()[key] = 50
	defer delete(krShares(), key)
	assert.InDelta(t, 0.75+leastEstimatedUses/2, senseOf(t, build(t, "ko-krdict", nil), "수달", "1.2").Frequency, 0)
}

func TestKrdict(t *testing.T) {
	r := build(t, "ko-krdict", holdout.New([]string{"수달이 헤엄을 치네.", "수달 영화는 지루했다."}, nil))
	assert.Equal(t, lexicon.Sense{
		ID: "1.2", Lemma: "수달", POS: text.Noun.Set(), Entry: "1", Gloss: "강에서 헤엄치며 사는 짐승.", Reading: "水獺", Origin: "水獺",
		Translations: []string{"otter", "river dog"}, Frequency: 0.75,
		Examples: []string{"수달 가족.", "수달이 조개를 깼다."},
		Links:    []lexicon.Link{{Kind: lexicon.Synonym, Target: "3.2"}, hypernym("2.1")},
	}, senseOf(t, r, "수달", "1.2"), "the synonym is the sense that links back, not the most alike")
	assert.Equal(t, []lexicon.Link{hypernym("2.1")}, senseOf(t, r, "물개", "3.1").Links, "이르는 말 is passed over")
	assert.NotContains(t, senseOf(t, r, "물개", "3.2").Links, hypernym("2.1"), "the definition is negated")

	verb := senseOf(t, r, "수달하다", "5.1")
	assert.Equal(t, []lexicon.Link{hypernym("6.1"), related("4.1")}, verb.Links, "the hanja choose the homograph")
	assert.Equal(t, []string{"옛말이다.", "주로 '수달하여'로 쓴다.", "pattern: 1이 2를 수달하다"}, verb.Notes)
	assert.Equal(t, "털이 난 생물.", senseOf(t, r, "짐승", "2.1").Gloss)
	assert.Equal(t, map[string]string{"1": "동식물 > 동물류"}, r.Categories)
	assert.Equal(t, map[string][]wordnet.ID{"수달": {"00000030-n"}}, r.Hints)
	assert.Equal(t, []string{
		"7 senses, 1 tagged passages, 2 raw sentences",
		"held out 1 examples, 0 tagged passages, 1 raw sentences",
		"skipped links to entries that are not in the export: 1",
		"skipped older copies of an entry: 1",
		"skipped spellings from other dictionaries: 1",
	}, r.Summary())
}

func TestJMdict(t *testing.T) {
	r := build(t, "ja-jmdict", nil)
	assert.Equal(t, lexicon.Sense{
		ID: "10.2", Lemma: "滑る", Variants: []string{"すべる", "滑べる"}, POS: text.Verb.Set(), Entry: "10",
		Gloss: "to flunk", Reading: "すべる", Translations: []string{"to flunk"}, Frequency: (4 + 1.5) / 4,
		Marks: []lexicon.Mark{lexicon.MarkSlang}, RareSpellings: []string{"滑べる"},
		Examples: []string{"川獺は試験に滑った。"}, Notes: []string{"as 〜に滑る", "tag: v5r"},
	}, senseOf(t, r, "滑る", "10.2"))
	assert.Contains(t, senseOf(t, r, "滑る", "10.1").Variants, "辷る", "only the first sense allows it")

	verbalNoun := senseOf(t, r, "落第", "20.1")
	assert.Equal(t, []text.POS{text.Noun, text.Verb}, verbalNoun.POS.List())
	assert.Equal(t, []lexicon.Link{related("10.2")}, verbalNoun.Links)
	assert.True(t, senseOf(t, r, "また落第", "40.1").POS.Has(text.Noun))

	assert.Equal(t, []string{"滑った/滑る/10.1", "滑った/滑る/10.2", "すべった/滑る/10.1", "落第/落第/20.1", "獺川/name"}, tagsOf(r), "the two senses have changed places")
	assert.Equal(t, []string{
		"書き直された文だ。", "獺祭りがある", "川獺が町に現れた。",
		"やあ、こんばんは。", "川獺を飼っています。", "それは1ばんの話ですね。", "昨日は雪で滑りました。", "それは2ばんの話ですね。",
	}, r.Lexicon.Raw)
	assert.Equal(t, map[string]int{
		"Tanaka words in sentences edited since":     3,
		"Tanaka words that fit no entry, or several": 12,
		"rows about synsets that WordNet 3.0 lacks":  1,
		"index lines whose sentence is gone":         1,
	}, r.Skipped)
}

func TestJMdictLearnsNothingFromHeldOutText(t *testing.T) {
	r := build(t, "ja-jmdict", holdout.New([]string{"川獺は試験に滑った。"}, nil))
	assert.Equal(t, holdout.Dropped{Examples: 1, Passages: 1}, r.HeldOut)
	assert.InDelta(t, 3+1.5, senseOf(t, r, "滑る", "10.1").Frequency, 0)
	assert.Equal(t, []string{"滑った/滑る/10.2", "すべった/滑る/10.2", "落第/落第/20.1", "獺川/name"}, tagsOf(r), "one example is too little to renumber by")
}

func TestEnglishWordNet(t *testing.T) {
	r := build(t, "en-wordnet", nil)
	var otters []lexicon.SenseID
	for _, s := range r.Lexicon.Senses {
		if text.Fold(s.Lemma) == "otter" {
			otters = append(otters, s.ID)
		}
	}
	assert.Equal(t, []lexicon.SenseID{"otter%1:05:01::", "otter%1:05:00::", "otter%2:38:00::"}, otters)

	otter := senseOf(t, r, "otter", "otter%1:05:00::")
	assert.Equal(t, "00000030-n", otter.Synset)
	assert.InDelta(t, 3, otter.Frequency, 0)
	assert.Equal(t, []lexicon.Link{hypernym("swimmer%1:05:00::"), related("otter%2:38:00::")}, otter.Links)
	dog := senseOf(t, r, "river dog", "river_dog%1:05:00::")
	assert.Equal(t, otter.Examples, dog.Examples)
	assert.Equal(t, otter.Links[:1], dog.Links)
	assert.Equal(t, []lexicon.Link{related("glide%2:38:00::")}, senseOf(t, r, "slide", "slide%2:38:00::").Links, "the cycle is cut")
	assert.Equal(t, []string{"frame: Something ----s"}, senseOf(t, r, "glide", "glide%2:38:00::").Notes)
	assert.Equal(t, []string{"position: p"}, senseOf(t, r, "adrip", "adrip%5:00:00:wet:00").Notes)

	assert.Equal(t, "Tom & Co 's adrip river dogs glided .", r.Lexicon.Tagged[0].Text)
	assert.Equal(t, []string{
		"Tom & Co/name", "adrip/adrip/adrip%5:00:00:wet:00", "river dogs/river dog/river_dog%1:05:00::", "Otters/otter/otter%1:05:00::/otter%1:05:01::",
	}, tagsOf(r))
	assert.Equal(t, 1, r.Skipped["SemCor 3.0 tags that name no sense"])
}

func TestJapaneseWordNet(t *testing.T) {
	r := build(t, "ja-wordnet", nil)
	assert.Equal(t, lexicon.Sense{
		ID: "00000030-n", Lemma: "川獺", POS: text.Noun.Set(), Synset: "00000030-n", Gloss: "川の獣; 魚を捕る",
		Translations: []string{"otter", "Otter", "river dog"}, Frequency: 1.5, Examples: []string{"川獺が潜る"},
		Links: []lexicon.Link{hypernym("00000010-n"), related("00000010-v")},
	}, senseOf(t, r, "川獺", "00000030-n"))
	assert.Equal(t, []string{"川獺/川獺/00000030-n", "滑走し/滑走する/00000010-v", "獺川/name"}, tagsOf(r))
	assert.Subset(t, r.Lexicon.Raw, []string{"水に住む獣", "落第は困る。"})
	assert.Equal(t, 1, r.Skipped["rows about synsets that WordNet 3.0 lacks"])
}

func TestHeldOutDocumentCountsInBothLanguages(t *testing.T) {
	held := holdout.New(nil, []string{"br-x01"})
	ja := build(t, "ja-wordnet", held)
	assert.Equal(t, []string{"獺川/name"}, tagsOf(ja), "only Wikipedia's name is left")
	require.Len(t, ja.Lexicon.English.Tagged, 1)
	assert.NotEqual(t, "br-x01", ja.Lexicon.English.Tagged[0].Doc)
	assert.Contains(t, ja.Lexicon.English.Tagged[0].Tags[0].Senses, lexicon.SenseID("00000030-n"))
	assert.InDelta(t, 0.5, senseOf(t, ja, "川獺", "00000030-n").Frequency, 0)
	assert.Len(t, build(t, "en-wordnet", held).Lexicon.Tagged, 1)
}

func TestArchiveFormatChangesOnlyTheRecordedHashes(t *testing.T) {
	for _, name := range Names() {
		want, zipped := build(t, name, nil).Lexicon, newSite(t, ".zip")
		var shown []lexicon.Credit
		zipped.Notice = func(c lexicon.Credit) { shown = append(shown, c) }
		got, err := Build(t.Context(), name, zipped, nil, nil)
		require.NoError(t, err)
		for i, credit := range got.Lexicon.Credits[:len(shown)] {
			assert.Len(t, credit.SHA256, 64)
			assert.NotEqual(t, want.Credits[i].SHA256, credit.SHA256)
			want.Credits[i].SHA256, credit.SHA256 = credit.SHA256, ""
			assert.Equal(t, credit, shown[i])
		}
		assert.Equal(t, want, got.Lexicon)
	}
}

func TestBrokenMemberIsNamed(t *testing.T) {
	for _, c := range []struct{ pack, member, content, want string }{
		{"ko-krdict", "data/entries/a.yaml", "import:\n  - [", "a.yaml: yaml: line 2"},
		{"ja-jmdict", "term_bank_1.json", `[["犬", "いぬ"]]`, "term_bank_1.json: row 1 has 2 of 8 columns"},
		{"ja-jmdict", "term_bank_1.json", `[`, "term_bank_1.json is not JSON"},
		{"ja-jmdict", "jpn_sentences.tsv", "1\tjpn\t犬\n2 jpn 猫\n3 jpn 鳥", "jpn_sentences.tsv: line 2 has 1 of 3 columns"},
		{"ja-wordnet", "data/br-x01.xml", "<KAF>\n<text>", "br-x01.xml: XML syntax error on line 2"},
		{"en-wordnet", "tagfiles/br-x02", "<s>\n<wf pos=NN>cut", "br-x02: line 2: the token is not closed"},
	} {
		s := newSite(t, ".zip")
		s.edits = map[string]string{c.member: c.content}
		_, err := Build(t.Context(), c.pack, s, nil, nil)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestBuildRefuses(t *testing.T) {
	dir := t.TempDir()
	_, err := Build(t.Context(), "klingon", Folder(dir), nil, nil)
	require.ErrorContains(t, err, "the packs are en-wordnet, ja-jmdict")
	_, err = Build(t.Context(), "ko-krdict", Folder(dir), nil, nil)
	require.ErrorContains(t, err, "the data folder needs ko/krdict/entries.tar.gz")

	ctx, cancel := context.WithCancel(t.Context())
	_, err = Build(ctx, "en-wordnet", newSite(t, ".zip"), nil, func(string) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
}

func TestFolder(t *testing.T) {
	data := t.TempDir()
	dir := filepath.Join(data, "en", "wordnet-3.0")
	require.NoError(t, os.CopyFS(dir, os.DirFS("../formats/wordnet/testdata")))
	archive := filepath.Join(dir, "WNdb-3.0.tar.gz")

	writeArchive(t, archive, os.DirFS("../formats/wordnet/testdata"))
	db, err := WordNet(t.Context(), Folder(data))
	require.NoError(t, err)
	assert.Len(t, db.Synsets, 9)

	require.NoError(t, os.Truncate(archive, 200))
	_, err = WordNet(t.Context(), Folder(data))
	require.ErrorContains(t, err, "WNdb-3.0.tar.gz: unexpected EOF")

	writeArchive(t, archive, os.DirFS("testdata/en"))
	_, err = WordNet(t.Context(), Folder(data))
	require.ErrorContains(t, err, "there is no index.sense in")
}
