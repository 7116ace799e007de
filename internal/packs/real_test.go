package packs

import (
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/holdout"
	"github.com/imichi-dev/imichi/internal/packs/archive"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// The pins of WordNet and SemCor are of archives that a data folder does not have. WordNet's fallback is checked.
func TestRealFilesHaveThePinnedHashes(t *testing.T) {
	data := Folder(testkit.Data(t))
	for _, r := range []*Resource{krdict, krdictEnglish, klue, wiktionaryKorean, princeton, jmdict, japaneseWordNet, jsemcor,
		klueNLI, klueNames, koreanGSD, japaneseGSD, wikipediaCorpus, personaChat, ewtTrain, ewtDev} {
		paths, err := data.Locate(t.Context(), r)
		require.NoError(t, err)
		pins := r.Remote
		if r.Fallback != nil {
			pins = r.Fallback
		}
		for i, remote := range pins {
			var got string
			if remote.Sum != nil {
				got, err = remote.Sum(paths[i])
			} else {
				err = archive.Each(paths, []string{strings.Replace(path.Base(remote.URL), ".conllu", "*.conllu", 1)}, func(m archive.Member) error {
					got = fmt.Sprintf("%x", sha256.Sum256([]byte(m.Content)))
					return nil
				})
			}
			require.NoError(t, err)
			assert.Equal(t, remote.SHA256, got, remote.URL)
		}
	}
}

func TestRealPacksCoverTheDevSets(t *testing.T) {
	data, bench := Folder(testkit.Data(t)), testkit.Bench(t)
	held, err := holdout.Read(bench)
	require.NoError(t, err)
	useLabelFiles(t, corpus.Files)
	sets := map[string]string{"ko-krdict": "ko-sense", "en-wordnet": "en"}
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			r, err := Build(t.Context(), name, data, held, nil)
			require.NoError(t, err)
			requireConsistent(t, r.Lexicon)
			assert.Zero(t, held.Filter(r.Lexicon))
			for reason := range r.Skipped {
				assert.NotContains(t, reason, "label", "every label finds its sentence and its senses")
			}
			share := coverage(t, r.Lexicon, filepath.Join(bench, cmp.Or(sets[name], name)+"-dev.jsonl.gz"))
			t.Logf("%.1f%% of the targets are covered; %q", 100*share, r.Summary())
			assert.Greater(t, share, 0.99)
		})
	}
}

// coverage gives the share of a set's targets that have a gold sense among those
// of their lemma and part of speech.
func coverage(t *testing.T, lex *lexicon.Lexicon, set string) float64 {
	listed := map[[3]string]bool{}
	for _, s := range lex.Senses {
		for _, spelling := range s.Spellings() {
			for _, pos := range s.POS.List() {
				listed[[3]string{text.Fold(spelling), pos.String(), string(s.ID)}] = true
			}
		}
	}
	f, err := os.Open(set)
	require.NoError(t, err)
	defer f.Close()
	lines, err := gzip.NewReader(f)
	require.NoError(t, err)
	var covered, all float64
	for records := json.NewDecoder(lines); records.More(); {
		var record struct {
			Targets []struct {
				Lemma, POS string
				Gold       []string
			}
		}
		require.NoError(t, records.Decode(&record))
		for _, target := range record.Targets {
			all++
			if slices.ContainsFunc(target.Gold, func(id string) bool { return listed[[3]string{text.Fold(target.Lemma), target.POS, id}] }) {
				covered++
			}
		}
	}
	return covered / all
}

func BenchmarkBuild(b *testing.B) {
	data := Folder(testkit.Data(b))
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := Build(b.Context(), name, data, nil, nil)
				require.NoError(b, err)
			}
		})
	}
}
