package ja_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/ja"
	"github.com/imichi-dev/imichi/text/internal/texttest"
)

func analyse(s, vocabulary string) *text.Analysis {
	return ja.Analyser.Analyse(s, texttest.Vocabulary(vocabulary))
}

func ExampleAnalyser() {
	a := ja.Analyser.Analyse("犬は水を飲んだ。", nil)
	for _, arc := range a.Arcs {
		fmt.Println(a.Tokens[arc.Dependent].Lemma, arc.Case, a.Tokens[arc.Governor].Lemma)
	}
	// Output:
	// 犬 が 飲む
	// 水 を 飲む
}

func TestWords(t *testing.T) {
	for _, c := range []struct{ name, text, vocabulary, want string }{
		{"unlisted words are words", "犬が走った。", "", "犬/noun 走る/verb"},
		{"verbal noun listed with する", "勉強した。", "勉強する/verb 勉強/verb 勉強/noun", "勉強する/verb"},
		{"verbal noun listed as a verb", "勉強した。", "勉強/verb 勉強/noun する/verb", "勉強/verb"},
		{"verbal noun listed as a noun", "勉強した。", "勉強/noun する/verb", "勉強/noun"},
		{"する alone", "宿題をした。", "する/verb", "宿題/noun する/verb"},
		{"two conjugations", "酒を愛さない。", "愛する/verb", "酒/noun 愛する/verb"},
		{"adjectival noun", "静かな町", "静か/adj", "静か/adj 町/noun"},
		{"adverb", "早く起きた。", "早い/adj 早く/adv", "早く/adv|早い/adj 起きる/verb"},
		{"potential", "字が書ける。", "書く/verb", "字/noun 書く/verb"},
		{"compound", "携帯電話会社", "携帯電話/noun 携帯/noun 電話/noun", "携帯電話/noun 会社/noun"},
		{"long vowel", "コンピュータ", "コンピューター/noun", "コンピューター/noun"},
		{"reading", "林檎を貰った。", "りんご/noun もらう/verb", "りんご/noun もらう/verb"},
		{"no reading for a name", "佐藤が来た。", "さとう/noun", "佐藤/noun 来る/verb"},
		{"rival verb", "道を通った。", "通う/verb 通る/verb", "道/noun 通る/verb|通う/verb"},
		{"idiom", "腹が立った。", "腹が立つ/verb 腹/noun 立つ/verb", "腹が立つ/verb"},
		{"idiom with a plain verb", "気をつけた。", "気をつける/verb", "気をつける/verb"},
		{"transparent phrase", "電話をかけた。", "電話をかける/verb", "電話/noun かける/verb"},
		{"function words", "家にいない。", "いない/adv 家に/adv", "家/noun いる/verb"},
		{"auxiliary", "本を読んでいる。", "いる/verb", "本/noun 読む/verb"},
		{"listed pronoun and formal noun", "彼が来たこと", "彼/noun こと/noun", "彼/noun 来る/verb こと/noun"},
		{"unlisted pronoun and formal noun", "彼が来たこと", "", "来る/verb"},
		{"conjunction", "だが雪だ。", "だが/conj だが/adv だが/noun", "雪/noun"},
		{"verb with no object", "毎朝行った。", "行く/verb 行う/verb", "毎朝/noun 行く/verb|行う/verb"},
		{"verb with an object", "式を行った。", "行く/verb 行う/verb", "式/noun 行う/verb|行く/verb"},
		{"する after a pronoun", "何するの", "する/verb", "する/verb"},
		{"end of a number", "30万人", "万人/noun 人/noun", "人/noun"},
		{"polite negative", "油断がありません。", "油断がない/adj", "油断がない/adj"},
		{"polite negative of a verb", "話になりません。", "話にならない/adj", "話にならない/adj"},
		{"honorific request", "お答えください。", "答える/verb お答え/noun", "答える/verb|お答え/noun"},
		{"honorific with になる", "お読みになる。", "読み/noun 読む/verb", "読み/noun|読む/verb なる/verb"},
		{"毎 and a time", "毎朝顔を見る。", "毎朝/noun 朝顔/noun 顔/noun", "毎朝/noun 顔/noun 見る/verb"},
		{"にかけて as a verb", "壁にかけてある。", "", "壁/noun かける/verb"},
		{"にかけて as a particle", "春から夏にかけておきる。", "", "春/noun 夏/noun おきる/verb"},
		{"capitals", "ＢＵＳに乗る", "bus/noun", "bus/noun 乗る/verb"},
	} {
		assert.Equal(t, c.want, texttest.Words(analyse(c.text, c.vocabulary)), c.name)
	}
}

func TestSpansAreOfTheTextAsSent(t *testing.T) {
	for _, c := range []struct {
		text string
		unit text.Unit
		want string
	}{
		{"🍣𠮷田さんは酒を愛する。", text.Codepoint, "愛する[8,11)"},
		{"🍣𠮷田さんは酒を愛する。", text.UTF16, "愛する[10,13)"},
		{"🍣𠮷田さんは酒を愛する。", text.Byte, "愛する[26,35)"},
		{"ﾊﾞｽに乗って駅へ行く。", text.Codepoint, "バス[0,3)"},
		{"ハ\u3099スに乗る。", text.Codepoint, "バス[0,3)"},
		{"㍿の犬が走る。", text.Codepoint, "株式会社[0,1) 犬[2,3)"},
		{"葛\U000E0100藤がある。", text.Codepoint, "葛藤[0,3)"},
	} {
		assert.Contains(t, texttest.Spans(analyse(c.text, ""), c.unit), c.want)
	}
}

func TestArcs(t *testing.T) {
	for s, want := range map[string]string{
		"猫が庭で魚を食べた。":       "猫-が-食べる 庭-で-食べる 魚-を-食べる",
		"魚は猫が食べた。":         "魚-を-食べる 猫-が-食べる",
		"猫も魚を食べる。":         "猫-が-食べる 魚-を-食べる",
		"寺が僧によって建てられた。":    "寺-を(が)-建てる 僧-が(によって)-建てる",
		"母が子供に薬を飲ませた。":     "母-が-飲む 子供-が(に)-飲む 薬-を-飲む",
		"母が焼いた魚を食べた。":      "母-が-焼く 魚-を-焼く 魚-を-食べる",
		"肉と魚を買う。":          "肉-を-買う 魚-を-買う",
		"友人と話す。":           "友人-と-話す",
		"背の高い人":            "背-が-高い",
		"古い町の寺":            "古い-modifier-町 町-が-古い 町-の-寺",
		"銀行口座をゆっくり調べる。":    "銀行-compound-口座 口座-を-調べる ゆっくり-modifier-調べる",
		"寺(てら)とは僧が住む建物。":   "寺-が-建物 僧-が-住む",
		"学生が英語を勉強することがある。": "学生-が-勉強 英語-を-勉強",
		"犬が。走る。":           "",
	} {
		assert.Equal(t, want, texttest.Arcs(analyse(s, "")), s)
	}
}

func TestTokens(t *testing.T) {
	a := analyse("田中は「行かない。」と言った。\n円は3.14だ！ 高くない", "")
	assert.Equal(t, "田中", texttest.Tokens(a, func(t text.Token) bool { return t.Name }))
	assert.Equal(t, "ない ない", texttest.Tokens(a, func(t text.Token) bool { return t.Negation }))
	assert.Equal(t, "円 は 3 . 14 だ !", texttest.Tokens(a, func(t text.Token) bool { return t.Sentence == 1 }))
	assert.Equal(t, text.Token{
		Span: text.Span{Start: 12, End: 18}, Form: "行か", Lemma: "行く", Tag: "動詞-自立", Inflection: "未然形", Reading: "いか", POS: text.Verb,
	}, a.Tokens[3])
}

func TestCase(t *testing.T) {
	for marker, want := range map[string]text.Case{"ヲ": "を", "object": "を", "にて": "で", "のみ": "のみ"} {
		assert.Equal(t, want, ja.Analyser.Case(marker))
	}
}

func TestRivals(t *testing.T) {
	for _, c := range []struct{ text, vocabulary, want string }{
		{"携帯電話", "携帯電話/noun 携帯/noun 電話/noun", "携帯=携帯/noun(part) 電話=電話/noun(part)"},
		{"電話をかけた。", "電話をかける/verb", "電話をかけ=電話をかける/verb(whole)"},
		{"腹も立つ。", "腹が立つ/verb", "腹も立つ=腹が立つ/verb(whole)"},
		{"読んでみる。", "みる/verb", "みる=みる/verb(function)"},
		{"ゾルゲルカメラ", "カメラ/noun", "カメラ=カメラ/noun(letters)"},
		{"犬が走った。", "が/noun た/noun", ""},
	} {
		assert.Equal(t, c.want, texttest.Rivals(analyse(c.text, c.vocabulary)), c.text)
	}
}

func TestTextAsPeopleWriteIt(t *testing.T) {
	for s, want := range map[string]string{
		"海で泳《およ》いだ。":       "海[0,1) 泳ぐ[2,8)",
		"｜図書館《としょかん》へ":     "図書館[1,4)",
		"野菜（きゅうり）を切る。":     "野菜[0,2) きゅうり[3,7) 切る[9,11)",
		"せんせいにてがみをわたしました。": "せんせい[0,4) てがみ[5,8) わたす[9,12)",
		"ミズヲノミマス。":         "みず[0,2) のむ[3,5)",
		"この茶はマズい。":         "茶[2,3) まずい[4,7)",
		"クリスマス":            "クリスマス[0,5)",
		"醫者に會った。":          "医者[0,2) 会う[3,5)",
		"たのしーーい！":          "たのしい[0,6)",
		"敵がつええ。":           "敵[0,1) つよい[2,5)",
		"橋は渡らへん。":          "橋[0,1) 渡る[2,4)",
		"卵を6つ買う。":          "卵[0,1) 六つ[2,4) 買う[4,6)",
	} {
		assert.Equal(t, want, texttest.Spans(analyse(s, ""), text.Codepoint), s)
	}
}

func TestFuriganaIsTheReading(t *testing.T) {
	for s, want := range map[string]string{
		"辛(から)い":        "辛い=からい",
		"辛(つら)い":        "辛い=つらい",
		"通《かよ》った":       "通う=かよっ",
		"市(いち)場(ば)":     "市場=いちば",
		"青空市場(あおぞらいちば)": "市場=いちば",
	} {
		var got []string
		for _, token := range analyse(s, "").Tokens {
			got = append(got, token.Lemma+"="+token.Reading)
		}
		assert.Contains(t, strings.Join(got, " "), want, s)
	}
}

func TestOpaqueTokens(t *testing.T) {
	a := analyse("犬https://a.example/猫 を見た🍣m(_ _)m 森(もり、1950年)", "猫/noun m/noun もり/noun")
	assert.Equal(t, "https://a.example/猫 🍣 m(_ _)m もり", texttest.Tokens(a, func(t text.Token) bool { return t.Opaque }))
	assert.Equal(t, "犬/noun 見る/verb 森/noun", texttest.Words(a))
	assert.Equal(t, "1950", texttest.Tokens(a, func(t text.Token) bool { return t.Number }))
	assert.Empty(t, a.Rivals)
}
