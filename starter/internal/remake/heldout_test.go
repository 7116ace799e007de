package main

import (
	"context"
	"flag"
	"math"
	"math/bits"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer/learn"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
)

var split = flag.String("split", "dev", "the held-out `split` that judges the counts: dev or test")

// A trial holds the text that judges the counts, none of which is learned from.
type trial struct {
	*corpora
	readers   map[text.Lang]*learn.Reader
	sentences map[string][]learn.Passage // of each pack, those that the split holds out
}

func newTrial(t *testing.T) *trial {
	t.Helper()
	data, bench := testkit.Data(t), testkit.Bench(t)
	held, err := holdout.Read(bench)
	require.NoError(t, err)
	files, _ := filepath.Glob(filepath.Join(bench, "*-"+*split+".jsonl.gz"))
	judging, err := holdout.Read(files...)
	require.NoError(t, err)
	c, err := newCorpora(data, starter.FS, held)
	require.NoError(t, err)
	tr := &trial{c, map[text.Lang]*learn.Reader{}, map[string][]learn.Passage{}}
	c.build = func(ctx context.Context, name string) (*packs.Result, error) {
		pack, err := packs.Build(ctx, name, packs.Folder(data), nil, nil)
		if err == nil {
			tr.sentences[name] = slices.Clone(slices.DeleteFunc(learn.Passages(pack.Lexicon), func(p learn.Passage) bool {
				return !judging.HasDoc(p.Doc) && !judging.HasText(p.Text)
			}))
			held.Filter(pack.Lexicon)
		}
		return pack, err
	}
	return tr
}

// verbTriples gives the (verb, case, noun) triples of some passages.
func (tr *trial) verbTriples(t *testing.T, lang text.Lang, passages []learn.Passage) []learn.Triple {
	t.Helper()
	triples, err := find(t.Context(), tr.readers[lang], passages, nil)
	require.NoError(t, err)
	return slices.DeleteFunc(triples, func(t learn.Triple) bool {
		return t.Governor.POS != text.Verb || t.Dependent.POS != text.Noun || t.Case == text.Modifier || t.Case == text.Compound
	})
}

// TestRealPreference judges the shipped counts by held-out sentences of the
// corpora that they come from, and by treebanks of news and web text.
func TestRealPreference(t *testing.T) {
	tr := newTrial(t)
	o, err := table.Ontology(starter.FS)
	require.NoError(t, err)
	for _, c := range []struct {
		lang           text.Lang
		pack, treebank string
		floor          float64
	}{
		{"en", "en-wordnet", "en/ud-english-ewt/en_ewt", 60},
		{"ja", "ja-jmdict", "ja/ud-japanese-gsd/ja_gsd", 70},
		{"ko", "ko-krdict", "ko/ud-gsd/ko_gsd", 70},
	} {
		_, tr.readers[c.lang], err = tr.open(t.Context(), c.pack)
		require.NoError(t, err)
		trees, err := readTreebank(t.Context(), tr.corpora, c.treebank+"-ud-"+*split+".conllu.gz")
		require.NoError(t, err)
		own, other := tr.verbTriples(t, c.lang, tr.sentences[c.pack]), tr.verbTriples(t, c.lang, trees)
		for _, weight := range []float64{2, 4, 6, 8, 12} {
			q := graph.DefaultQuery()
			q.IsAWeight = weight
			percent := preference(t, o, q, own)
			t.Logf("%s, isa_weight %2g: %.1f%% of %d held-out triples, %.1f%% of %d from the treebank", c.lang, weight, percent, len(own), preference(t, o, q, other), len(other))
			if weight == graph.DefaultIsAWeight {
				assert.GreaterOrEqual(t, percent, c.floor, c.lang)
			}
		}
	}
}

// TestRealKoreanWithoutKorean tests Kang's claim that the ontology serves a
// language that it was not learned from. It takes as long as the command.
func TestRealKoreanWithoutKorean(t *testing.T) {
	tr := newTrial(t)
	require.NoError(t, tr.read(t.Context(), []string{englishPack, "ja-jmdict"}))
	relations := choose(tr.guide.Ontology, join(tr.counts), rejectedInReview())
	_, reader, err := tr.open(t.Context(), "ko-krdict")
	require.NoError(t, err)
	tr.readers["ko"] = reader
	o, err := graph.New(tr.guide.Ontology.Concepts(), nil, relations)
	require.NoError(t, err)
	korean := tr.verbTriples(t, "ko", tr.sentences["ko-krdict"])
	percent := preference(t, o, graph.DefaultQuery(), korean)
	t.Logf("%.1f%% of %d held-out triples, by %d relations", percent, len(korean), len(relations))
	require.Greater(t, percent, 60.0)
}

// preference gives how often, in percent, the true noun is nearer to its verb
// than another noun whose frequency among the triples is within a factor of two.
// A tie counts a half.
func preference(t *testing.T, o *graph.Ontology, q graph.Query, triples []learn.Triple) float64 {
	t.Helper()
	distances, err := o.Distances(q)
	require.NoError(t, err)
	// The cost of two words is that of their concepts, averaged by their shares.
	cost := func(verb, noun learn.Word) (sum float64) {
		for _, v := range verb.Shares {
			for _, n := range noun.Shares {
				sum += float64(v.Part*n.Part) * math.Min(float64(distances.Cost(v.Concept, n.Concept)), 100)
			}
		}
		return sum
	}
	frequency, bands := map[text.Lemma]uint{}, map[int][]learn.Word{}
	for _, triple := range triples {
		frequency[triple.Dependent.Lemma]++
	}
	for _, triple := range triples {
		band := bits.Len(frequency[triple.Dependent.Lemma])
		bands[band] = append(bands[band], triple.Dependent)
	}
	const draws = 10
	random, won, tried := rand.New(rand.NewPCG(1, 1)), 0.0, 0.0
	for _, triple := range triples {
		band, truth := bands[bits.Len(frequency[triple.Dependent.Lemma])], cost(triple.Governor, triple.Dependent)
		for range draws {
			other := band[random.IntN(len(band))]
			if other.Lemma == triple.Dependent.Lemma {
				continue
			}
			tried++
			if difference := cost(triple.Governor, other) - truth; math.Abs(difference) < 1e-4 {
				won += 0.5
			} else if difference > 0 {
				won++
			}
		}
	}
	return 100 * won / tried
}
