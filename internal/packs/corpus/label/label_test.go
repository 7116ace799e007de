package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

const sentence = "Mr. Baker saw 3 river otters on the bank."

// silentTagger answers every request with no words.
func silentTagger(_ context.Context, requests io.Reader, answers io.Writer) error {
	lines, err := io.ReadAll(requests)
	_, _ = io.WriteString(answers, strings.Repeat("{}\n", strings.Count(string(lines), "\n")))
	return err
}

// drafted drafts one batch of invented reviews, and gives its name.
func drafted(t testing.TB, spans int, labelled []corpus.Row, sentences ...string) string {
	o := order{
		lexicon: &lexicon.Lexicon{Lang: "en"}, labelled: labelled, tagger: silentTagger,
		spans: spans, batchSpans: spans, run: 1, dir: filepath.Join(t.TempDir(), "batches"),
	}
	for _, s := range [][2]string{
		{"baker", "bread"}, {"bank", "money"}, {"bank", "shore"}, {"otter", "animal"}, {"otter", "fur"},
		{"river", "stream"}, {"river otter", "animal"}, {"see", "look"}, {"spot", "notice"},
	} {
		pos := text.Noun
		if s[0] == "see" || s[0] == "spot" {
			pos = text.Verb
		}
		o.lexicon.Senses = append(o.lexicon.Senses, lexicon.Sense{ID: lexicon.SenseID(headword(s[0]) + "." + s[1]), Lemma: s[0], Gloss: s[1], POS: pos.Set()})
	}
	for _, s := range sentences {
		o.sentences = append(o.sentences, packs.Sentence{Passage: lexicon.Passage{Text: s}, Source: "ewt", Genre: "reviews"})
	}
	require.NoError(t, o.draft(t.Context(), io.Discard))
	return filepath.Join(o.dir, "01")
}

// checked gives the report on some answers, and the labels as surface=value.
func checked(t *testing.T, batch, answers string) (report, labels string) {
	require.NoError(t, os.WriteFile(batch+".answers", []byte(answers), fileMode))
	var out strings.Builder
	if err := run(t.Context(), []string{"check", batch, batch + ".tsv"}, &out); err != nil {
		return out.String() + err.Error(), ""
	}
	content, err := os.ReadFile(batch + ".tsv")
	require.NoError(t, err)
	rows, err := corpus.Parse(string(content))
	require.NoError(t, err)
	for _, row := range rows {
		for _, l := range row.Labels {
			labels += " " + sentence[l.Start:l.End] + "=" + string(l.Kind)
			for _, s := range l.Senses {
				labels += "/" + string(s.ID)
			}
		}
	}
	return out.String(), labels
}

func TestDraftAndCheck(t *testing.T) {
	batch := drafted(t, 100, nil, sentence)
	shown, err := os.ReadFile(batch + ".txt")
	require.NoError(t, err)
	assert.Contains(t, string(shown), "bank <noun> 1) money 2) shore\n#1 "+sentence+
		"\n 1:Mr.? 2:Baker 3:saw>see* 4:3* 5:river otters>river_otter* [6:river] [7:otters>otter] 8:bank\n")

	for answers, want := range map[string]string{
		"1 1=M 2=N 8=bank2": " Mr.=missing Baker=name saw=/see.look 3=number river otters=/river_otter.animal bank=/bank.shore",
		"1 8=bank1\n1 1-2=N 6=river1 7=otter1,2 8=bank1\r\n1+ 8=bank2 \"saw\"=spot1+see1": " Mr. Baker=name saw=/spot.notice/see.look 3=number" +
			" river=/river.stream otters=/otter.animal/otter.fur bank=/bank.shore",
		"1 SKIP": "",
	} {
		report, labels := checked(t, batch, answers)
		assert.Equal(t, want, labels, report)
		assert.NotContains(t, report, errUnfinished.Error())
	}
	for answers, want := range map[string]string{
		"":                                "1 sentences have no answer",
		"2 1=N":                           "01.answers:1: a line begins with a sentence's number, from 1 to 1",
		"1 1-2=N":                         "no answer for 8:bank",
		"1 1-2=N 7=bank2":                 "7=bank2 (otters): that word does not offer bank",
		"1 1-2=N 8=bank3":                 "choose from: bank <noun> 1) money 2) shore",
		"1 1-2=N 8=2":                     "write the headword before",
		"1 1-2=N 9=bank1":                 "the words run from 1 to 8",
		"1 1-2=N 2=baker1 8=bank2":        "overlaps",
		"1 1-2=N 6=river1 8=bank2":        "no answer for [7:otters>otter]",
		`1 1-2=N 8=bank2 "saw"=spot`:      "choose from: spot <verb> 1) notice",
		`1 1-2=N 8=bank2 "saw"=saw`:       "the dictionary lacks saw",
		`1 1-2=N 8=bank2 "r"=G`:           "the surface occurs 5 times",
		`1 1-2=N 8=bank2 "elsewhere"=G`:   "no such surface",
		`1 1-2=N 8=bank2 and some prose.`: "an item looks like",
	} {
		report, labels := checked(t, batch, answers)
		assert.Contains(t, report, want)
		assert.Empty(t, labels)
	}
}

func draftsOf(t testing.TB, batch string) (drafts []*draft) {
	stored, err := os.ReadFile(batch + ".json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(stored, &drafts))
	return drafts
}

func TestChosenPartSeeksWordsNotYetSeen(t *testing.T) {
	const rare, done = "The otter is here.", "The otter was there."
	sentences := []string{rare, done}
	for i := range 60 {
		sentences = append(sentences, fmt.Sprintf("The bank is here%s", strings.Repeat("!", i+1)))
	}
	parts, texts := map[lexicon.Sample]int{}, []string{}
	for _, d := range draftsOf(t, drafted(t, 300, []corpus.Row{{Sentence: shorthash.Sentence(done)}}, sentences...)) {
		parts[d.Sample]++
		texts = append(texts, d.Text)
	}
	assert.Contains(t, texts, rare)
	assert.NotContains(t, texts, done)
	assert.InDelta(t, randomShare, float64(parts[lexicon.Random])/float64(len(texts)), 0.06)
}

func FuzzAnswer(f *testing.F) {
	batch := drafted(f, 100, nil, sentence)
	d := draftsOf(f, batch)[0]
	dict, err := readDictionary(filepath.Join(filepath.Dir(batch), dictionaryFile))
	require.NoError(f, err)
	f.Add(`1-2=N 8=bank1,2 "r"3=G "saw"=see#1+spot1`)
	f.Fuzz(func(t *testing.T, answer string) {
		if labels, problems := d.labels(answer, dict); len(problems) == 0 {
			_, err := corpus.Parse(corpus.Format([]corpus.Row{{Source: "ewt", Sentence: "hash", Labels: labels}}))
			require.NoError(t, err)
		}
	})
}
