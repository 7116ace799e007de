package ko_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/ko"
	"github.com/imichi-dev/imichi/text/internal/texttest"
)

func analyse(s, vocabulary string) *text.Analysis {
	return ko.Analyser.Analyse(s, texttest.Vocabulary(vocabulary))
}

func ExampleAnalyser() {
	a := ko.Analyser.Analyse("용기에 물을 담았다.", nil)
	for _, arc := range a.Arcs {
		fmt.Println(a.Tokens[arc.Dependent].Lemma, arc.Case, a.Tokens[arc.Governor].Lemma)
	}
	// Output:
	// 용기 에 담다
	// 물 를 담다
}

func TestWords(t *testing.T) {
	for _, c := range []struct{ name, text, vocabulary, want string }{
		{"unlisted words are words", "편지를 썼다.", "", "편지/noun 쓰다/verb"},
		{"listed with 하다", "공부했다.", "공부하다/verb 공부/noun", "공부하다/verb"},
		{"listed as a noun", "공부했다.", "공부/noun 하다/verb", "공부/noun"},
		{"root and 하다", "깨끗한 방", "깨끗하다/adj", "깨끗하다/adj 방/noun"},
		{"cut wrongly by the dictionary", "초롱초롱한 눈", "초롱초롱하다/adj", "초롱초롱하다/adj 눈/noun"},
		{"compound verb", "방에 들어갔다.", "들어가다/verb", "방/noun 들어가다/verb"},
		{"two conjugations", "음악을 들었다.", "듣다/verb 들다/verb", "음악/noun 듣다/verb|들다/verb"},
		{"the vocabulary chooses", "음악을 들었다.", "들다/verb", "음악/noun 들다/verb"},
		{"ㄷ changes only before a vowel", "짐을 들고 간다.", "듣다/verb 들다/verb", "짐/noun 들다/verb 가다/verb"},
		{"ㄹ stays before 고", "글을 쓰고 잔다.", "쓰다/verb 쓸다/verb", "글/noun 쓰다/verb 자다/verb"},
		{"ㄹ drops before 는", "글을 쓰는 사람", "쓰다/verb 쓸다/verb", "글/noun 쓰다/verb|쓸다/verb 사람/noun"},
		{"the commoner verb", "학교에 가는 길", "가다/verb 갈다/verb", "학교/noun 가다/verb|갈다/verb 길/noun"},
		{"ㅅ drops and nothing contracts", "집을 지었다.", "짓다/verb", "집/noun 짓다/verb"},
		{"a stem in a vowel stays as it is", "용기를 내서 말했다.", "나다/verb 내다/verb 말하다/verb", "용기/noun 내다/verb|나다/verb 말하다/verb"},
		{"마셔요 is of 마시다", "주스를 마셔요.", "마시다/verb 말다/verb", "주스/noun 마시다/verb"},
		{"마셔요 after a verb", "끓여서 마셔요.", "마시다/verb", "끓이다/verb 마시다/verb"},
		{"마셔요 in a prohibition", "울지 마셔요.", "마시다/verb", "울다/verb"},
		{"a determiner is not its noun", "한 남자가 새 차를 샀다.", "한/noun 새/noun", "남자/noun 차/noun 사다/verb"},
		{"verb or adjective", "약이 썼다.", "쓰다/verb 쓰다/adj", "약/noun 쓰다/verb|쓰다/adj"},
		{"end of a number", "300만원", "만원/noun 원/noun", "원/noun"},
		{"contracted compound", "꿈이 이뤄졌다.", "이루어지다/verb", "꿈/noun 이루어지다/verb"},
		{"familiar name", "보람이가 웃었다.", "", "보람/noun 웃다/verb"},
		{"hanja", "의사(醫師)가 웃었다.", "", "의사/noun 웃다/verb"},
		{"auxiliary", "책을 읽고 있다.", "있다/verb", "책/noun 읽다/verb"},
		{"no auxiliary", "책이 집에 있다.", "있다/verb", "책/noun 집/noun 있다/verb"},
		{"listed pronoun and dependent noun", "그가 먹은 것", "그/noun 것/noun", "그/noun 먹다/verb 것/noun"},
		{"unlisted pronoun and dependent noun", "그가 먹은 것", "", "먹다/verb"},
	} {
		assert.Equal(t, c.want, texttest.Words(analyse(c.text, c.vocabulary)), c.name)
	}
}

func TestTermWithASpace(t *testing.T) {
	v := text.NewWordList()
	v.Add("가정 교육", text.Noun.Set())
	assert.Equal(t, "가정 교육/noun 받다/verb", texttest.Words(ko.Analyser.Analyse("가정 교육을 받았다.", v)))
}

func TestSpansAreOfTheTextAsSent(t *testing.T) {
	for s, want := range map[string]string{
		"그 부자는 돈이 많다.":                  "부자[2,4) 돈[6,7) 많다[9,10)",
		norm.NFD.String("그 부자는 돈이 많다."): "부자[3,7) 돈[11,14) 많다[17,20)",
		"  간장을\t\t넣었다.\u2028국이 짜다.":     "간장[2,4) 넣다[7,8) 국[12,13) 짜다[15,16)",
		"배를 탔다.":   "배[0,1) 타다[3,4)",
		"정말 고마웠다.": "정말[0,2) 고맙다[3,6)",
	} {
		assert.Equal(t, want, texttest.Spans(analyse(s, norm.NFD.String("부자/noun")), text.Codepoint))
	}
}

func TestArcs(t *testing.T) {
	for s, want := range map[string]string{
		"아이가 집에서 밥을 먹었다.":  "아이-이-먹다 집-에서-먹다 밥-를-먹다",
		"밥은 동생이 먹었다.":      "밥-를-먹다 동생-이-먹다",
		"동생도 밥을 먹고 있다.":    "동생-이-먹다 밥-를-먹다",
		"어머니가 만든 음식을 먹었다.": "어머니-이-만들다 음식-를-만들다 음식-를-먹다",
		"사과와 배를 샀다.":       "사과-를-사다 배-를-사다",
		"친구와 싸웠다.":         "친구-와-싸우다",
		"마을의 작은 학교":        "마을-의-학교 작다-modifier-학교 학교-이-작다",
		"은행 계좌를 빨리 만들었다.":  "은행-compound-계좌 계좌-를-만들다 빨리-modifier-만들다",
		"학생은 책을 읽을 수 있다.":  "학생-이-읽다 책-를-읽다",
		"소식을 신문을 통해 알렸다.":  "소식-를-알리다 신문-를-통하다",
		"다리가 주민에게 발견되었다.":  "다리-를(이)-발견 주민-이(에게)-발견",
	} {
		assert.Equal(t, want, texttest.Arcs(analyse(s, "")), s)
	}
}

func TestTokens(t *testing.T) {
	name := func(t text.Token) bool { return t.Name }
	a := analyse("경기 김포의 한 공장에서 불이 났다. 물은 안 나왔고 차도 오지 않았다.", "경기/noun")
	assert.Equal(t, "경기 김포", texttest.Tokens(a, name))
	assert.Equal(t, "안 않다", texttest.Tokens(a, func(t text.Token) bool { return t.Negation && t.Sentence == 1 }))
	assert.Empty(t, texttest.Tokens(analyse("축구 경기 결과를 보았다.", "경기/noun"), name))
}

func TestCase(t *testing.T) {
	for marker, want := range map[string]text.Case{"을": "를", "object": "를", "가": "이", "한테": "에게", "로": "으로"} {
		assert.Equal(t, want, ko.Analyser.Case(marker))
	}
}

func TestRivals(t *testing.T) {
	for _, c := range []struct{ text, vocabulary, want string }{
		{"공부했다.", "공부하다/verb 공부/noun", "공부=공부/noun(part)"},
		{"어이 없다.", "어이없다/adj", "어이 없=어이없다/adj(whole)"},
		{"먹어 보았다.", "보다/verb", "보=보다/verb(function)"},
		{"고속도로", "도로/noun", "도로=도로/noun("},
	} {
		assert.Contains(t, texttest.Rivals(analyse(c.text, c.vocabulary)), c.want, c.text)
	}
}

func TestTextAsPeopleWriteIt(t *testing.T) {
	for s, want := range map[string]string{
		"고마웡ㅋㅋ":    "고맙다[0,3)",
		"ㅠㅠ새벽에 봣다": "새벽[2,4) 보다[6,7)",
		"돈이 잇다.":   "돈[0,1) 있다[3,4)",
		"대를 잇고":    "대[0,1) 잇다[3,4)",
		"둘이 사겼다.":  "사귀다[3,5)",
		"문을 엽니다.":  "문[0,1) 열다[3,4)",
		"제주 여행":    "제주[0,2) 여행[3,5)",
	} {
		assert.Equal(t, want, texttest.Spans(analyse(s, "여행/noun"), text.Codepoint), s)
	}
	assert.Equal(t, "돈/noun 있다/adj|잇다/verb", texttest.Words(analyse("돈이 잇다.", "있다/adj 잇다/verb")), "what is written stays a reading")
}
