package holdout_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
)

func Example() {
	held := holdout.New([]string{"The otter slept."}, nil)
	lex := &lexicon.Lexicon{Raw: []string{"It rained . The otter slept .", "The otter swam."}}
	dropped := held.Filter(lex)
	fmt.Println(dropped.Raw, lex.Raw)
	// Output: 1 [The otter swam.]
}

func TestHasText(t *testing.T) {
	held := holdout.New([]string{"수달이 강에서 잔다.", "バスは来ない。", "No.", "」", " "}, nil)
	for line, want := range map[string]bool{
		"수달이강에서\u00a0 잔다 .":            true,
		norm.NFD.String("수달이 강에서 잔다."): true,
		"ﾊﾞｽは来ない｡":                     true,
		"어디 있어? 수달이 강에서 잔다. 조용히 해.":    true,
		"수달이 강에서":                      false,
		"no.":                          true,
		"Is it? No. It is not.":        true,
		"She plays the piano.":         false,
		"」":                            true,
		"「雨だ。」":                        false,
		"":                             false,
	} {
		assert.Equal(t, want, held.HasText(line), line)
	}
}

func TestLongTextsAreFoundAnywhere(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		texts := rapid.SliceOf(rapid.StringMatching(`[a가]{6,9}`)).Draw(t, "texts")
		line := rapid.StringMatching(`[a가]{0,40}`).Draw(t, "line")
		want := slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(line, s) })
		require.Equal(t, want, holdout.New(texts, nil).HasText(line))
	})
}

func TestFilter(t *testing.T) {
	shared := []string{"The otter slept.", "An otter dives."}
	lex := &lexicon.Lexicon{
		Senses: []lexicon.Sense{{Examples: shared}, {Examples: shared}},
		Tagged: []lexicon.Passage{{Text: "Other words.", Doc: "d1"}, {Text: "The otter slept ."}, {Text: "Kept.", Doc: "d2"}, {Text: "No document."}},
		Raw:    []string{"THE OTTER SLEPT."},
	}
	var none *holdout.Set
	assert.Zero(t, none.Filter(lex))
	assert.False(t, none.HasText("a") || none.HasDoc("d1"))

	dropped := holdout.New([]string{"The otter slept."}, []string{"d1", ""}).Filter(lex)
	assert.Equal(t, holdout.Dropped{Examples: 2, Passages: 2, Raw: 1}, dropped)
	assert.Equal(t, []string{"An otter dives."}, lex.Senses[1].Examples)
	assert.Equal(t, []lexicon.Passage{{Text: "Kept.", Doc: "d2"}, {Text: "No document."}}, lex.Tagged)
}

func write(t *testing.T, dir, name, content string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestRead(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(`{"text": "from gzip", "doc": "d1", "targets": []}`))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	dir, other := t.TempDir(), t.TempDir()
	write(t, dir, "a.jsonl.gz", zipped.String())
	write(t, dir, "b.jsonl", "\ufeff{\"text\": \"from a folder\"}\r\n\r\n")
	write(t, dir, "README.md", "not a benchmark")

	held, err := holdout.Read(dir, write(t, other, "c.txt", "plain one\r\nplain two"),
		write(t, other, "63", `{"text": "from a pipe"}`), write(t, other, "d.txt", "\xff\xfew\x00i\x00d\x00e\x00"))
	require.NoError(t, err)
	for _, line := range []string{"from gzip", "from a folder", "plain one", "plain two", "from a pipe", "wide"} {
		assert.True(t, held.HasText(line), line)
	}
	assert.False(t, held.HasText("not a benchmark"))
	assert.True(t, held.HasDoc("d1"))
}

func TestReadRefuses(t *testing.T) {
	dir := t.TempDir()
	for want, path := range map[string]string{
		"broken.jsonl:2: ":                           write(t, dir, "broken.jsonl", "{\"text\": \"a\"}\n{"),
		`textless.jsonl:1: the record has no "text"`: write(t, dir, "textless.jsonl", `{"sentence": "a"}`),
		"legacy.txt:1: the text is not UTF-8":        write(t, dir, "legacy.txt", "\x82\xa0"),
		"empty.txt has no texts":                     write(t, dir, "empty.txt", "\n"),
		"plain.jsonl.gz: its name ends in .gz":       write(t, dir, "plain.jsonl.gz", "this is not compressed"),
		"missing.txt":                                filepath.Join(dir, "missing.txt"),
		"has no texts":                               t.TempDir(),
	} {
		_, err := holdout.Read(path)
		assert.ErrorContains(t, err, want)
	}
}
