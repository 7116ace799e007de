package learn_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
)

// tabs lets a test write ", " for a tab.
func tabs(s string) string { return strings.ReplaceAll(s, ", ", "\t") }

func starterConcepts() string { return string(must.Get(fs.ReadFile(starter.FS, "concepts.tsv"))) }

// knowledge has the starter's hierarchy, so that all the built-in rules apply.
var knowledge = sync.OnceValue(func() *kb.KnowledgeBase { return knowledgeOver(starterConcepts()) })

// knowledgeOver files a few words under a table of concepts.
func knowledgeOver(concepts string) *kb.KnowledgeBase {
	tables := fstest.MapFS{"concepts.tsv": {Data: []byte(concepts)}}
	for name, content := range map[string]string{
		"ja/words.tsv": "concept, noun, verb\n016, 川\n056, 魚\n311, , 食べる\n505, 子供\n963, 箸\n",
		"en/words.tsv": "concept, noun, verb\n016, river\n056, fish\n311, , eat\n505, child\n963, fork\n",
		"ko/words.tsv": "concept, noun, verb\n056, 물고기\n307, , 타다\n311, , 먹다\n505, 아이\n",
		"ko/senses.tsv": "id, lemma, pos, concepts, examples\n" +
			"pear, 배, noun, 914, 배를 먹었다.|아이가 배를 먹는다.|맛있는 배를 먹자.\nboat, 배, noun, 994, 배를 탔다.|아이가 배를 탄다.|큰 배를 타자.\n",
	} {
		tables[name] = &fstest.MapFile{Data: []byte(tabs(content))}
	}
	knowledge, _, err := importer.Build(context.Background(), nil, importer.Options{Starter: tables})
	if err != nil {
		panic(err)
	}
	return knowledge
}

func file(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func run(input string, opts learn.Options) (*learn.Counts, error) {
	if input != "" {
		opts.Inputs, opts.Stdin = []string{learn.Stdin}, strings.NewReader(input)
	}
	return learn.Run(context.Background(), knowledge(), opts)
}

func describe(c *learn.Counts) string {
	var rows []string
	for _, r := range c.Relations(0) {
		rows = append(rows, fmt.Sprint(r.Source, " ", r.Type, " ", r.Target, " ", r.Count))
	}
	return strings.Join(rows, "; ")
}

func learned(t *testing.T, input string, opts learn.Options) string {
	t.Helper()
	counts, err := run(input, opts)
	require.NoError(t, err)
	return describe(counts)
}

func Example() {
	corpus := strings.NewReader("子供が箸で魚を食べた。\n아이가 물고기를 먹었다.\nThe child ate a fish.\n")
	counts, err := learn.Run(context.Background(), knowledge(), learn.Options{Inputs: []string{learn.Stdin}, Stdin: corpus})
	if err == nil {
		err = learn.Write(os.Stdout, counts.Relations(0))
	}
	fmt.Println(err)
	// Output:
	// source	relation	target	count	evidence
	// 311	agent	505	3	en:child eat=1|ja:子供が食べる=1|ko:아이가 먹다=1
	// 311	instrument	963	1	ja:箸で食べる=1
	// 311	theme	056	3	en:eat fish=1|ja:魚を食べる=1|ko:물고기를 먹다=1
	// <nil>
}

func TestTheDependentsConceptDecidesTheRelation(t *testing.T) {
	require.Equal(t, "311 instrument 963 1; 311 location 016 1", learned(t, "箸で食べる。\n川で食べる。", learn.Options{}))
	require.Equal(t, "311 accompanier 505 1; 311 instrument 963 1", learned(t, "We eat with a fork.\nWe eat with a child.", learn.Options{}))
	require.Equal(t, "056 location 016 1", learned(t, "川の魚", learn.Options{}))
}

func TestNounsOnNounsAreNotThemesByDefault(t *testing.T) {
	counts, err := run("箸の魚", learn.Options{})
	require.ErrorIs(t, err, learn.ErrNoRelations)
	require.Equal(t, 1, counts.NoRule)
}

func TestDisambiguationLeavesOutDoubtfulWords(t *testing.T) {
	lex := &lexicon.Lexicon{Name: "en", Lang: "en"}
	for i, s := range [][2]string{{"eat", "311"}, {"fish", "056"}, {"date", "914"}, {"date", "142"}, {"date", "521"}, {"date", "380"}, {"perch", "056"}, {"perch", "056"}, {"perch", "056"}} {
		pos := map[bool]text.POS{true: text.Verb, false: text.Noun}[i == 0]
		lex.Senses = append(lex.Senses, lexicon.Sense{ID: lexicon.SenseID(fmt.Sprint(i)), Lemma: s[0], POS: pos.Set(), Concepts: []graph.Code{graph.Code(s[1])}})
	}
	o := knowledge().Ontology
	english := kb.New(o, []*kb.Volume{must.Get(kb.Train(t.Context(), lex, o, nil))}, nil)
	// The senses of perch are as doubtful as those of date, but agree on the concept.
	input := file(t, "a.txt", "We eat a date.\nWe eat a perch.\nWe eat with Fish today.\n")
	counts, err := learn.Run(t.Context(), english, learn.Options{Inputs: []string{input}, Disambiguate: true})
	require.NoError(t, err)
	require.Equal(t, "311 theme 056 1", describe(counts))
}

func TestAmbiguousWords(t *testing.T) {
	const sentence = "배를 먹었다."
	require.Equal(t, "311 theme 914 0.5; 311 theme 994 0.5", learned(t, sentence, learn.Options{}))
	require.Equal(t, "311 theme 914 1", learned(t, sentence, learn.Options{Disambiguate: true}))
	require.Equal(t, "307 agent 505 1; 307 theme 994 3; 311 agent 505 1; 311 theme 914 3", learned(t, "", learn.Options{Lang: "ko", OwnText: true}))
}

func TestKnownRelationsSharpenShares(t *testing.T) {
	o, err := graph.New(knowledge().Ontology.Concepts(), nil, []graph.Relation{
		{Source: "311", Type: "theme", Target: "914", Count: 1}, {Source: "307", Type: "theme", Target: "994", Count: 99},
	})
	require.NoError(t, err)
	counts, err := learn.Run(t.Context(), kb.New(o, knowledge().Volumes, nil), learn.Options{Inputs: []string{file(t, "a.txt", "배를 먹었다.")}})
	require.NoError(t, err)
	require.Equal(t, "311 theme 914 1", describe(counts))
}

func TestCoNLLU(t *testing.T) {
	tree := func(words ...string) string {
		var s string
		for i, word := range words {
			f := append(strings.Fields(word), "_")
			s += fmt.Sprintf("%d\t%s\t%s\t%s\t_\t_\t%s\t%s\t_\t%s\n", i+1, f[0], f[1], f[2], f[3], f[4], f[5])
		}
		return s + "\n"
	}
	for want, input := range map[string]string{
		"311 agent 505 1; 311 theme 056 1": tree("Fish fish NOUN 3 nsubj:pass", "are be AUX 3 aux:pass", "eaten eat VERB 0 root", "by by ADP 5 case", "children child NOUN 3 obl:agent"),
		"311 instrument 963 1":             tree("箸 箸 NOUN 3 obl SpaceAfter=No", "で で ADP 1 case SpaceAfter=No", "食べる 食べる VERB 0 root"),
		"311 theme 994 1":                  tree("배를 배+를 NOUN 2 obj Sense=boat", "먹었다 먹+었+다 VERB 0 root"),
		"311 theme 914 1":                  tree("Eat eat VERB 0 root", "quinces quince NOUN 1 obj Concept=914"),
		"311 agent 056 1":                  tree("Eat eat VERB 0 root", "fish fish NOUN 1 nsubj"), // the tree overrules the analyser
	} {
		require.Equal(t, want, learned(t, "# sent_id = 1\n"+input, learn.Options{}))
	}
	_, err := run(tree("배를 배+를 NOUN 2 obj Sense=belly", "먹었다 먹+었+다 VERB 0 root"), learn.Options{})
	require.ErrorContains(t, err, "standard input:1: 배를 has Sense=belly")
}

func TestCountsOfSeparateRunsAddUp(t *testing.T) {
	sentences := rapid.SliceOfN(rapid.SampledFrom([]string{"배를 먹었다.", "아이가 배를 탄다.", "A child eats fish.", "魚を食べる。"}), 1, 30)
	testkit.Property(t, func(t *rapid.T) {
		a, b := strings.Join(sentences.Draw(t, "a"), "\n"), strings.Join(sentences.Draw(t, "b"), "\n")
		var counts [3]*learn.Counts
		for i, input := range []string{a, b, b + "\n" + a} {
			var err error
			counts[i], err = run(input, learn.Options{})
			require.NoError(t, err)
		}
		left := map[graph.Relation]float64{} // in thousandths
		for i, sign := range []float64{-1, -1, 1} {
			for _, r := range counts[i].Relations(0) {
				left[r.Key()] += sign * math.Round(1000*r.Count)
			}
		}
		for r, units := range left {
			require.Zero(t, units, r)
		}
		require.Equal(t, counts[2].Counted, counts[0].Counted+counts[1].Counted)
	})
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	const clean = "子供が食べる。\n魚を食べる。\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	shiftJIS, _ := japanese.ShiftJIS.NewEncoder().String(clean)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, clean)
	require.NoError(t, packer.Close())
	folder := filepath.Dir(file(t, "a.txt", clean))
	require.NoError(t, os.WriteFile(filepath.Join(folder, ".DS_Store"), []byte{0, 0xff}, 0o600))
	for name, opts := range map[string]learn.Options{
		"Windows":   {Inputs: []string{file(t, "a.txt", "\uFEFF"+strings.ReplaceAll(clean, "\n", "\r\n\r\n"))}},
		"NFD":       {Inputs: []string{file(t, "a.txt", norm.NFD.String(clean))}},
		"UTF-16":    {Inputs: []string{file(t, "a.txt", utf16)}},
		"Shift JIS": {Inputs: []string{file(t, "a.txt", shiftJIS)}, Encoding: "shift-jis"},
		"gzip":      {Inputs: []string{file(t, "a.txt.GZ", packed.String())}},
		"folder":    {Inputs: []string{folder}},
	} {
		require.Equal(t, "311 agent 505 1; 311 theme 056 1", learned(t, "", opts), name)
	}
	_, err := run("魚を食べる。\n"+shiftJIS, learn.Options{})
	require.ErrorContains(t, err, "standard input:2: this is not text in the encoding expected")
	_, err = run("", learn.Options{Inputs: []string{file(t, "cut.txt.gz", packed.String()[:packed.Len()-4])}})
	require.ErrorContains(t, err, "cut.txt.gz: unexpected EOF")
}

func TestALineOfAnyLength(t *testing.T) {
	require.Equal(t, "311 theme 056 20000", learned(t, strings.Repeat("魚を食べる。", 20000), learn.Options{}))
	_, err := run(strings.Repeat("ヷ", 30000), learn.Options{})
	require.ErrorIs(t, err, learn.ErrNoRelations)
}

func TestHoldout(t *testing.T) {
	counts, err := run("子供が 魚を食べる。\n箸で食べる。\n", learn.Options{Holdout: []string{file(t, "test.jsonl", `{"text": "子供が魚を食べる。"}`)}})
	require.NoError(t, err)
	require.Equal(t, "311 instrument 963 1", describe(counts))
	require.Equal(t, learn.Tally{Passages: 2, HeldOut: 1, Counted: 1}, counts.Tally)
}

func TestBadOptions(t *testing.T) {
	for want, opts := range map[string]learn.Options{
		"nothing to learn from":     {},
		"missing.txt":               {Inputs: []string{"missing.txt"}},
		`no lexicon "fr"`:           {OwnText: true, Lexicon: "fr"},
		`no lexicon for "fr"`:       {OwnText: true, Lang: "fr"},
		"lexicon ja is for ja, not": {OwnText: true, Lang: "ko", Lexicon: "ja"},
		"name the lexicon":          {OwnText: true},
	} {
		_, err := run("", opts)
		require.ErrorContains(t, err, want)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := learn.Run(ctx, knowledge(), learn.Options{Inputs: []string{file(t, "a.txt", strings.Repeat("魚を食べる。\n", 5000))}})
	require.ErrorIs(t, err, context.Canceled)
}
