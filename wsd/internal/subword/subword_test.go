package subword

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

const wordPieceFile = `{
	"added_tokens": [{"content": "[SEP]", "special": true}],
	"normalizer": {"type": "BertNormalizer", "lowercase": true, "handle_chinese_chars": true, "strip_accents": null},
	"pre_tokenizer": {"type": "BertPreTokenizer"},
	"model": {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 8,
		"vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "cafe": 3, "caf": 4, "##s": 5, "$": 6, "川": 7, "s": 8}}}`

// unigramFile has one rule, which turns & into "ab".
var unigramFile = func() string {
	trie := make([]uint32, 256)
	trie['&'], trie['&'^1] = '&'|leafFlag|1<<10, valueFlag
	rules := append(must.Get(binary.Append(binary.LittleEndian.AppendUint32(nil, 1024), binary.LittleEndian, trie)), "ab\x00"...)
	return fmt.Sprintf(`{
		"added_tokens": [{"content": "<s>", "special": true}],
		"normalizer": {"type": "Precompiled", "precompiled_charsmap": %q},
		"pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, {"type": "Metaspace"}]},
		"model": {"unk_id": 0, "vocab": [["<unk>", 0], ["<s>", 0], ["</s>", 0], ["▁", -1], ["▁ab", -3], ["▁a", -1], ["bc", -1], ["c", -2], ["川", -2]]}}`,
		base64.StdEncoding.EncodeToString(rules))
}()

func TestTokensAndTheirText(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{wordPieceFile, "CAFÉS $川川", `["3 CAFÉ" "5 S" "6 $" "7 川" "7 川"]`},
		{wordPieceFile, "ca\u200bf cafx cafesssss", `["4 ca\u200bf" "0 cafx" "0 cafesssss"]`},
		{wordPieceFile, "[SEP]", `["0 [" "0 SEP" "0 ]"]`},
		{wordPieceFile, " \xff ", `[]`},
		{unigramFile, "abc", `["5 a" "6 bc"]`},
		{unigramFile, "  &\n川", `["4 &" "3 川" "8 川"]`},
		{unigramFile, "a山山川", `["5 a" "0 山山" "8 川"]`},
		{unigramFile, "a<s>", `["5 a" "0 <s>"]`},
	} {
		tokenizer := must.Get(Parse([]byte(c.file), 9))
		got := []string{}
		for _, token := range tokenizer.Split(c.text) {
			got = append(got, fmt.Sprint(token.ID, " ", c.text[token.Start:token.End]))
		}
		require.Equal(t, c.want, fmt.Sprintf("%q", got))
	}
}

func requireSound(t require.TestingT, tokenizer *Tokenizer, s string) {
	var last Token
	for _, token := range tokenizer.Split(s) {
		require.True(t, token.ID >= 0 && token.ID < 9 && last.Start <= token.Start && last.End <= token.End, token)
		require.True(t, token.Start < token.End && token.End <= len(s), token)
		last = token
	}
}

func TestTokensLieInOrderWithinAnyText(t *testing.T) {
	for _, file := range []string{wordPieceFile, unigramFile} {
		tokenizer := must.Get(Parse([]byte(file), 9))
		testkit.Property(t, func(t *rapid.T) {
			requireSound(t, &tokenizer, rapid.String().Draw(t, "text")+string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")))
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add(wordPieceFile, "Cafés $川")
	f.Add(unigramFile, "abc &▁川\xff")
	f.Fuzz(func(t *testing.T, file, s string) {
		if tokenizer, err := Parse([]byte(file), 9); err == nil {
			requireSound(t, &tokenizer, s)
		}
	})
}
