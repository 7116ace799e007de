package importer_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/hub"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packs/fetch"
	"github.com/imichi-dev/imichi/internal/testkit/tinybert"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

const sealSenses = "id, lemma, pos, gloss\nseal.1, seal, noun, a wax stamp\nseal.2, seal, noun, a sea animal\n"

func withEncoders(knowledge *kb.KnowledgeBase) (names []string) {
	for _, v := range knowledge.Volumes {
		if v.Encoder != nil {
			names = append(names, v.Name)
		}
	}
	return names
}

func chosenFor(t *testing.T, knowledge *kb.KnowledgeBase, r wsd.Request, word string) lexicon.SenseID {
	at := strings.Index(r.Text, word)
	r.Targets = []wsd.Target{{Start: at, End: at + len(word)}}
	return must.Get(knowledge.Disambiguate(t.Context(), r)).Words[0].Sense.ID
}

func TestLexiconKeepsItsEncoderUntilItIsTakenAway(t *testing.T) {
	model, cache := tinybert.New("sea animal walrus", "wax stamp").Write(t), t.TempDir()
	var encoded bool
	build := func(base *kb.KnowledgeBase, encoder string, sources ...string) *kb.KnowledgeBase {
		encoded = false
		knowledge, _ := mustBuild(t, base, importer.Options{
			Sources: sources, Encoder: encoder, Hub: hub.Client{Cache: fetch.Cache{Dir: cache}},
			Progress: func(stage string) { encoded = encoded || strings.Contains(stage, "encoding texts") },
		})
		return knowledge
	}
	seals := files{"en/lexicon.tsv": "name\nseals\n", "en/senses.tsv": sealSenses}.folder(t, "seals")
	plain := build(nil, "", seals)
	require.Empty(t, must.Get(os.ReadDir(cache)))

	first := build(nil, model, seals)
	require.True(t, encoded)
	require.Equal(t, []string{"seals"}, withEncoders(first), "the starter's lexicon was not named")
	require.EqualValues(t, "seal.2", chosenFor(t, first, wsd.Request{Text: "A walrus met a seal."}, "seal"))

	again := build(first, "", seals)
	require.False(t, encoded, "the encodings were kept")
	require.Equal(t, first.Version, again.Version)

	more := files{"en/lexicon.tsv": "name, extends\nmore, seals\n", "en/senses.tsv": "id, lemma, pos, gloss\nseal.3, seal, noun, a ring\n"}.folder(t, "more")
	require.Equal(t, []string{"more", "seals"}, withEncoders(build(first, "", more)))

	all := build(first, model)
	require.Equal(t, []string{"ja-starter", "seals"}, withEncoders(all))
	require.Equal(t, all.Version, build(all, model).Version)
	require.Equal(t, plain.Version, build(all, importer.NoEncoder).Version)
}

// TestDefaultEncoder downloads the model for English, 91 MB, into the user's cache.
func TestDefaultEncoder(t *testing.T) {
	if os.Getenv("IMICHI_TEST_HUB") == "" {
		t.Skip("IMICHI_TEST_HUB is not set")
	}
	glosses := files{"en/lexicon.tsv": "name\nglosses\n", "en/senses.tsv": sealSenses +
		"crane.1, crane, noun, a tall wading bird\ncrane.2, crane, noun, a machine that lifts heavy loads\n" +
		"bat.1, bat, noun, a club used in ball games\nbat.2, bat, noun, a flying mammal of the night\n"}
	knowledge, _ := mustBuild(t, nil, importer.Options{
		Sources: []string{glosses.folder(t, "glosses")}, Encoder: importer.DefaultEncoder, Hub: hub.Client{Endpoint: os.Getenv("HF_ENDPOINT")},
	})
	// No sentence shares a content word with a gloss.
	for sentence, want := range map[string]lexicon.SenseID{
		"The notary pressed her seal onto the envelope.":   "seal.1",
		"A seal dived under the ice after a herring.":      "seal.2",
		"The crane built its nest in the marsh.":           "crane.1",
		"A crane swung the steel girder onto the roof.":    "crane.2",
		"He swung the bat and hit a home run.":             "bat.1",
		"A bat flitted out of the cave to feed on insects": "bat.2",
	} {
		word, _, _ := strings.Cut(string(want), ".")
		require.Equal(t, want, chosenFor(t, knowledge, wsd.Request{Text: sentence}, word), sentence)
	}
	v := knowledge.Volumes[slices.IndexFunc(knowledge.Volumes, func(v *kb.Volume) bool { return v.Name == "glosses" })]
	require.Equal(t, "apache-2.0", v.Credits[0].Licence)

	// These are the first dimensions of the mean state, at length 1, that floats give.
	vector := must.Get(must.Get(wsd.OpenEncoder(must.Get(v.Weights()))).Embed(t.Context(), []string{"The naïve crane didn't nest."}))[0]
	require.InDeltaSlice(t, []float32{0.003, 0.039, -0.019, 0.013, 0.043, -0.118, -0.091, -0.051}, vector[:8], 0.012)
}
