package languages_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

func Example() {
	s := "배를 탔다."
	analyser, _ := languages.For(languages.Detect(s))
	for _, w := range analyser.Analyse(s, nil).Words {
		fmt.Println(s[w.Start:w.End], w.Lemmas[0].Spelling)
	}
	// Output:
	// 배 배
	// 탔 타다
}

func TestDetect(t *testing.T) {
	for want, texts := range map[text.Lang][]string{
		"ko": {"눈", "\u1102\u116E\u11AB", "大韓民國의 憲法", "iPhone을 샀다", "「はい」라고 말했다"},
		"ja": {"犬", "ﾊﾞｽ", "東京大学", "Microsoft Officeを使う", "「네」と言った"},
		"en": {"bank", "ＢＵＳ", "The word 犬 means dog.", "", "123 🍣", "собака"},
	} {
		for _, s := range texts {
			assert.Equal(t, want, languages.Detect(s), s)
		}
	}
}

// everything is a vocabulary that lists every spelling, and counts the bytes asked.
type everything struct{ asked int }

func (v *everything) Lookup(s string) text.POSSet { v.asked += len(s); return ^text.POSSet(1) }
func (v *everything) Extends(s string) bool       { v.asked += len(s); return true }

func TestSpansCutTheirSurfaceOutOfAnyText(t *testing.T) {
	pieces := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"犬が", "走った", "ﾊﾞｽ", "ハ\u3099", "㍿", "𠮷", "🍣", "は", "を", "勉強し", "(", ")", "「", "」", "。", ".", "、", " ", "\n",
		"부자는", "\u1107\u116E", "\u11AB", "썼다", "고마웠", "할 수 있는", "ㅋㅋ", "와", "The", "İ", "ﬁsh", "can't", "\u200B", "\u0301", "\x00", "\xff",
		"書(か)", "橋《はし》", "|", "いた", "ー", "〜", "っっ", "すげえ", "學", "ワカリマセン", "がっこう", "3つ", "ありません", "(^o^)", "\uFFFC", "(漢)",
		"봣", "엽니다", "바꼈", "좋아용", "이가", "http://a.jp/",
		"-", "'", "’", "n't", "'s", "``", "@", "www.", "-LRB-", "\n\n", "½", "\u212A", "Mr", "cannot", "dogs ", "that ", "was eaten ", "by ", "and ",
	}))
	for _, lang := range languages.All() {
		analyser, _ := languages.For(lang)
		t.Run(string(lang), func(t *testing.T) {
			testkit.Property(t, func(t *rapid.T) {
				s := strings.Join(rapid.SliceOfN(pieces, 0, 20).Draw(t, "pieces"), "")
				checkAnalysis(t, analyser.Analyse(s, nil))
				checkAnalysis(t, analyser.Analyse(s, &everything{}))
			})
		})
	}
}

func checkAnalysis(t *rapid.T, a *text.Analysis) {
	respelled := strings.ContainsFunc(a.Text, func(r rune) bool { return r >= 'ᄀ' }) // or may be, so that forms differ from the text
	for _, unit := range []text.Unit{text.Codepoint, text.UTF16, text.Byte} {
		offsets := text.NewOffsets(a.Text, unit)
		for _, token := range a.Tokens {
			start, err := offsets.ToByte(offsets.FromByte(token.Start))
			require.NoError(t, err)
			end, err := offsets.ToByte(offsets.FromByte(token.End))
			require.NoError(t, err)
			require.Equal(t, token.Span, text.Span{Start: start, End: end})
		}
	}
	for i, token := range a.Tokens {
		require.Less(t, token.Start, token.End)
		if surface := a.Text[token.Start:token.End]; utf8.ValidString(surface) && !respelled {
			require.Contains(t, text.Fold(surface), token.Form)
		}
		if i > 0 {
			require.LessOrEqual(t, a.Tokens[i-1].Start, token.Start)
		}
	}
	for i, w := range a.Words {
		require.Equal(t, text.Span{Start: a.Tokens[w.First].Start, End: a.Tokens[w.Last].End}, w.Span)
		require.NotEmpty(t, w.Lemmas[0].Spelling)
		if i > 0 {
			require.Less(t, a.Words[i-1].Last, w.First)
		}
	}
	spans := map[text.Span]bool{}
	for _, w := range a.Words {
		spans[w.Span] = true
	}
	for i, w := range a.Rivals {
		require.False(t, spans[w.Span], "a second word at %v", w.Span)
		spans[w.Span] = true
		require.True(t, i == 0 || a.Rivals[i-1].Start <= w.Start)
	}
	for _, w := range slices.Concat(a.Words, a.Rivals) {
		require.NotEmpty(t, w.Lemmas)
		for _, token := range a.Tokens[w.First : w.Last+1] {
			require.False(t, token.Opaque)
			require.True(t, token.Start < w.End && w.Start < token.End)
		}
	}
	for _, arc := range a.Arcs {
		require.NotEqual(t, arc.Governor, arc.Dependent)
		require.Equal(t, a.Tokens[arc.Governor].Sentence, a.Tokens[arc.Dependent].Sentence)
	}
}

// hostile holds units that, repeated, strain some part of an analyser.
var hostile = []string{
	"ヷ", "アイ", "あ", "a", "1", "犬", "犬の", "犬を", "犬は", "犬と", "走る", "(", "「", "\u0301", "㍿", "가", "개의 ", " ",
	"なー", "書(か)", "書(", "ヲ", "きょ", "學", "봣다", "좋아용 ", "(^", "ㅋ",
	"a.", "a-", "a ", "a'", ". ", "a@", "up ", "dogs and ", "sang and ", "to go ",
}

func repeated(unit string, length int) string {
	return strings.Repeat(unit, length/utf8.RuneCountInString(unit))
}

func TestWorkIsLinearOnHostileText(t *testing.T) {
	for _, lang := range languages.All() {
		analyser, _ := languages.For(lang)
		work := func(s string) int {
			var v everything
			a := analyser.Analyse(s, &v)
			return v.asked + len(a.Tokens) + len(a.Arcs) + len(s)
		}
		for _, unit := range hostile {
			assert.Less(t, work(repeated(unit, 8000)), 6*work(repeated(unit, 2000)), "%s: %q", lang, unit)
		}
		assert.NotEmpty(t, analyser.Analyse(repeated("ヷ", text.MaxLength), nil).Tokens)
	}
}

// TestADictionaryLoadsOnceWhenFirstNeeded runs in a process of its own, in which none is loaded.
func TestADictionaryLoadsOnceWhenFirstNeeded(t *testing.T) {
	if os.Getenv("IMICHI_TEST_FRESH") == "" {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "IMICHI_TEST_FRESH=1")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return
	}
	allocatedMB := func() uint64 {
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return m.TotalAlloc >> 20
	}
	for _, lang := range languages.All() {
		analyser, _ := languages.For(lang)
		analyser.Case("subject")
	}
	require.Less(t, allocatedMB(), uint64(20))
	analyser, _ := languages.For("ja")
	var requests sync.WaitGroup
	for range 20 {
		requests.Go(func() { assert.Len(t, analyser.Analyse("犬が走る。", nil).Words, 2) })
	}
	requests.Wait()
	assert.Less(t, allocatedMB(), uint64(500), "two loads would allocate more")
}
