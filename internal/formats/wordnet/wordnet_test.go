package wordnet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
)

func fixture() map[string]string {
	files := map[string]string{}
	for _, name := range wordnet.FileNames() {
		content, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			panic(err)
		}
		files[name] = string(content)
	}
	return files
}

func Example() {
	db, err := wordnet.Parse(fixture())
	if err != nil {
		panic(err)
	}
	for _, w := range db.Senses("Otter", text.Noun) {
		fmt.Println(w.Key, w.Count, w.Synset.Lexname, "is a", w.Synset.Hypernyms[0].Words[0].Lemma)
	}
	// Output:
	// otter%1:05:01:: 7 noun.animal is a beast
	// otter%1:05:00:: 3 noun.animal is a swimmer
}

func TestParse(t *testing.T) {
	db, err := wordnet.Parse(fixture())
	require.NoError(t, err)

	otter := db.Synset("00000030-n")
	assert.Equal(t, `a swimmer called "water dog" by some`, otter.Definition)
	assert.Equal(t, []string{"the otter dives", "an otter's den"}, otter.Examples)
	assert.Equal(t, "river dog", db.Sense("river_dog%1:05:00::").Lemma)
	assert.Equal(t, otter.Words[0].Key, otter.Words[1].Key, "words that differ in case share a key")

	verb := db.Sense("otter%2:38:00::")
	assert.Equal(t, wordnet.Symbol("+"), otter.Pointers[1].Symbol)
	assert.Same(t, verb, otter.Pointers[1].To)
	assert.Equal(t, []string{"Something ----s", "Somebody ----s something"}, verb.Frames)
	assert.Equal(t, []string{"Something ----s"}, db.Sense("glide%2:38:00::").Frames)

	satellite := db.Sense("adrip%5:00:00:wet:00")
	assert.Equal(t, wordnet.ID("00000020-a"), satellite.Synset.ID)
	assert.Equal(t, "p", satellite.Position)
}

func TestHypernymCycleIsCut(t *testing.T) {
	db, err := wordnet.Parse(fixture())
	require.NoError(t, err)
	assert.Len(t, db.Synset("00000010-v").Hypernyms, 1)
	assert.Empty(t, db.Synset("00000020-v").Hypernyms)
}

func TestParseRefuses(t *testing.T) {
	for _, c := range []struct{ file, old, broken, want string }{
		{"data.noun", "~ 00000020", "~ 00000099", "data.noun:2: there is no synset 00000099-n"},
		{"data.noun", "v 0102", "v 0109", "data.noun:4: the pointer to 00000010-v names a word"},
		{"data.verb", "+ 08", "+ 09", "data.verb:1: a verb frame"},
		{"data.adv", "r 01", "r zz", `data.adv:1: "zz" is not a number`},
		{"index.sense", "00000020 1 0", "00000020", "index.sense:1: the line ends early"},
	} {
		files := fixture()
		files[c.file] = strings.Replace(files[c.file], c.old, c.broken, 1)
		_, err := wordnet.Parse(files)
		assert.ErrorContains(t, err, c.want)
	}
	_, err := wordnet.Parse(nil)
	assert.ErrorContains(t, err, "lexnames is missing")
}

func TestDamagedFilesGiveAnErrorOrWholeSynsets(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		files := fixture()
		name := rapid.SampledFrom(wordnet.FileNames()).Draw(t, "file")
		at := rapid.IntRange(0, len(files[name])-1).Draw(t, "at")
		files[name] = files[name][:at] + rapid.StringMatching(`[0-9a "|\n]?`).Draw(t, "damage") + files[name][at+1:]
		if db, err := wordnet.Parse(files); err == nil {
			for _, s := range db.Synsets {
				require.NotEmpty(t, s.Words)
			}
		}
	})
}
