package text_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
)

func ExampleNormalise() {
	original := "ﾊﾞｽに乗る"
	n := text.Normalise(original)
	span := n.Original(0, len("バス"))
	fmt.Println(n.Text, original[span.Start:span.End])
	// Output: バスに乗る ﾊﾞｽ
}

func ExampleOffsets() {
	offsets := text.NewOffsets("🍣と酒", text.UTF16)
	fmt.Println(offsets.FromByte(len("🍣と")))
	fmt.Println(offsets.ToByte(1))
	// Output:
	// 3
	// 0 offset 1, in utf16 units, splits a character
}

func TestFold(t *testing.T) {
	for s, want := range map[string]string{
		"ＢＵＳ": "bus", "ハ\u3099ス": "バス", "㍿": "株式会社", norm.NFD.String("부자"): "부자",
		"\uFEFFsoft\u00ADware": "software", "": "",
	} {
		assert.Equal(t, want, text.Fold(s))
	}
}

// Fold passes over some letters without a look at Unicode's tables.
func TestFoldAgreesWithUnicodeOnEveryLetter(t *testing.T) {
	for r := range rune(0xD800) {
		if s := "ハ" + string(r); unicode.IsLetter(r) && text.Fold(s) != strings.ToLower(text.Normalise(s).Text) {
			t.Fatalf("%U is folded to %q", r, text.Fold(s))
		}
		if s := string(r); text.Fold(s) == s && norm.NFKC.String(s) != s {
			t.Fatalf("%U is left as it is", r)
		}
	}
}

func TestNormalTextCostsNoAllocation(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() { text.Normalise("Café “부자”, 犬が走る。") }))
}

func TestNormaliseIsNFKCWithAMapBack(t *testing.T) {
	letters := rapid.SampledFrom([]rune("aé ﬁ㍿ハﾊﾞﾟ\u3099\u0301\u0323가\u1100\u1161\u11A8ㄱㅏㆍ𠮷…"))
	testkit.Property(t, func(t *rapid.T) {
		s := rapid.StringOfN(letters, 0, 12, -1).Draw(t, "text")
		n := text.Normalise(s)
		require.Equal(t, norm.NFKC.String(s), n.Text)
		for at, r := range n.Text {
			span := n.Original(at, at+len(string(r)))
			require.Contains(t, norm.NFKC.String(s[span.Start:span.End]), string(r))
		}
	})
}

func TestOffsetsAgreeWithEachEncoding(t *testing.T) {
	lengths := map[text.Unit]func(string) int{
		text.Byte:      func(s string) int { return len(s) },
		text.Codepoint: func(s string) int { return len([]rune(s)) },
		text.UTF16:     func(s string) int { return len(utf16.Encode([]rune(s))) },
	}
	testkit.Property(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "text")
		for unit, length := range lengths {
			offsets, bytes := text.NewOffsets(s, unit), map[int]int{}
			for b := range s + "." {
				bytes[length(s[:b])] = b
				require.Equal(t, length(s[:b]), offsets.FromByte(b))
			}
			for n := -1; n <= length(s)+1; n++ {
				got, err := offsets.ToByte(n)
				want, valid := bytes[n]
				require.Equal(t, valid, err == nil, "%s offset %d", unit, n)
				require.Equal(t, want, got)
			}
		}
	})
}

func TestParseUnit(t *testing.T) {
	unit, err := text.ParseUnit("")
	require.NoError(t, err)
	assert.Equal(t, text.Codepoint, unit)
	_, err = text.ParseUnit("utf32")
	assert.ErrorContains(t, err, "codepoint, utf16, byte")
}

// spaced reads tokens as a word if the list has them, with spaces between.
type spaced struct {
	*text.WordList
	forms []string
}

func (s spaced) Extends(first, last int) bool {
	return s.WordList.Extends(strings.Join(s.forms[first:last+1], " "))
}

func (s spaced) Read(lemmas []text.Lemma, first, last int) []text.Lemma {
	spelling := strings.Join(s.forms[first:last+1], " ")
	for _, pos := range s.Lookup(spelling).List() {
		lemmas = append(lemmas, text.Lemma{Spelling: spelling, POS: pos})
	}
	return lemmas
}

func TestJoinTakesTheLongestWordWithinASentence(t *testing.T) {
	j := spaced{text.NewWordList(), strings.Fields("a hot dog hot dog")}
	for _, spelling := range []string{"hot", "dog", "Hot Dog", "hot dog hot plate"} {
		j.Add(spelling, text.Noun.Set())
	}
	j.Add("dog", text.Verb.Set())
	tokens := []text.Token{{}, {}, {}, {}, {Sentence: 1}}
	assert.Equal(t, "[{{0 0} 1 2 [{hot dog noun}] } {{0 0} 3 3 [{hot noun}] } {{0 0} 4 4 [{dog noun} {dog verb}] }]",
		fmt.Sprint(text.Join(tokens, j)))
}

func TestRewriteMapsBack(t *testing.T) {
	n := text.Rewrite("書(か)いタカ", []text.Edit{{Span: text.Span{Start: 3, End: 8}}, {Span: text.Span{Start: 11, End: 17}, With: "たか"}})
	assert.Equal(t, "書いたか", n.Text)
	assert.Equal(t, text.Span{Start: 0, End: 11}, n.Original(0, 6))
	assert.Equal(t, text.Span{Start: 11, End: 14}, n.Original(6, 9))
}
