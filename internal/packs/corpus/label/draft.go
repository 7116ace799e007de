package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

//go:embed genres.tsv
var genresTSV string

const (
	// maxPool bounds the sentences of one genre that are analysed.
	maxPool = 12_000
	// maxSpans leaves out lists and run-on text, in which labellers lose their place.
	maxSpans = 60
)

// An order says what to draft.
type order struct {
	lexicon   *lexicon.Lexicon
	sentences []packs.Sentence
	labelled  []corpus.Row
	tagger    tagger

	spans, batchSpans int
	run               int // how many batches one labeller reads
	dir               string
	only              string // a corpus, or empty for the mix of genres.tsv
}

func newDrafter(lex *lexicon.Lexicon) (drafter, error) {
	analyser, ok := languages.For(lex.Lang)
	if !ok {
		return drafter{}, fmt.Errorf("the language %q has no analyser", lex.Lang)
	}
	vocabulary := text.NewWordList()
	for _, s := range lex.Senses {
		for _, spelling := range s.Spellings() {
			vocabulary.Add(spelling, s.POS)
		}
	}
	return drafter{newDictionary(lex), analyser, vocabulary, lex.Lang == "ja"}, nil
}

// draft picks sentences, writes their batches, and reports how well they cover the common words.
func (o order) draft(ctx context.Context, report io.Writer) error {
	d, err := newDrafter(o.lexicon)
	if err != nil {
		return err
	}
	labelled, fresh := o.partSentences()
	var pools [][]*candidate
	var wanted []float64
	mix := tsv.Rows(genresTSV, 3)
	if o.only != "" {
		mix = [][]string{{string(o.lexicon.Lang), "1", o.only}}
	}
	for _, row := range mix {
		share, err := strconv.ParseFloat(row[1], 64)
		if err != nil {
			return err
		}
		if text.Lang(row[0]) == o.lexicon.Lang {
			pools, wanted = append(pools, d.draftAll(ofGenres(fresh, strings.Fields(row[2])))), append(wanted, share*float64(o.spans))
		}
	}
	if err := addDoubts(ctx, o.tagger, slices.Concat(pools...)); err != nil {
		return err
	}
	c := newChooser(pools, wanted)
	for _, s := range d.draftAll(labelled) {
		c.see(s)
	}
	if err := o.writeBatches(d.dictionary, c.pick(pools, wanted), report); err != nil {
		return err
	}
	_, err = fmt.Fprintf(report, "Of the %d commonest ambiguous words, %d are seen, %d at least 3 times and %d at least %d times, earlier labels included.\n",
		len(c.common), c.coverage(1), c.coverage(3), c.coverage(enoughUses), enoughUses)
	return err
}

// partSentences gives the sentences that have sense labels, and the others, each
// once and in the order of their hashes, which is random but always the same.
func (o order) partSentences() (labelled, fresh []packs.Sentence) {
	done := map[string]bool{}
	for _, row := range o.labelled {
		done[row.Sentence] = true
	}
	byHash, hashes := map[string]packs.Sentence{}, []string{}
	for _, s := range o.sentences {
		hash := shorthash.Sentence(s.Text)
		if _, ok := byHash[hash]; !ok {
			byHash[hash], hashes = s, append(hashes, hash)
		}
	}
	slices.Sort(hashes)
	for _, hash := range hashes {
		if done[hash] {
			labelled = append(labelled, byHash[hash])
		} else {
			fresh = append(fresh, byHash[hash])
		}
	}
	return labelled, fresh
}

func ofGenres(sentences []packs.Sentence, genres []string) (pool []packs.Sentence) {
	for _, s := range sentences {
		if len(pool) < maxPool && (slices.Contains(genres, s.Source) || slices.Contains(genres, s.Source+"/"+s.Genre)) {
			pool = append(pool, s)
		}
	}
	return pool
}

// draftAll drafts sentences, and leaves out those with no words or too many.
func (d drafter) draftAll(sentences []packs.Sentence) []*candidate {
	all := parallel.Map(len(sentences), func(i int) *candidate {
		s := sentences[i]
		c := &candidate{draft: &draft{Source: s.Source, Text: s.Text, Words: d.words(s.Text)}, doubts: map[string]float64{}}
		for _, w := range c.Words {
			if !w.Alternative && len(w.Offers) > 0 && (len(w.Offers) > 1 || len(d.candidates(w.Offers[0])) > 1) {
				c.doubts[w.Offers[0].Headword] = 1
			}
		}
		return c
	})
	return slices.DeleteFunc(all, func(c *candidate) bool { return c.spans() == 0 || c.spans() > maxSpans })
}

func (o order) writeBatches(d dictionary, picked []*candidate, report io.Writer) error {
	// A second order in the same folder would part answers from their drafts.
	if err := os.Mkdir(o.dir, dirMode); err != nil {
		return err
	}
	total := 0
	for _, s := range picked {
		total += s.spans()
	}
	runSpans := o.batchSpans * o.run
	runs, before := make([][]*draft, max(1, (total+runSpans/2)/runSpans)), 0
	for _, s := range picked {
		i := before * len(runs) / total
		runs[i], before = append(runs[i], s.draft), before+s.spans()
	}
	for i, drafts := range runs {
		names := make([]string, o.run)
		for n := range names {
			names[n] = filepath.Join(o.dir, fmt.Sprintf("%02d", i*o.run+n+1))
		}
		if err := writeRun(d, names, drafts); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprintf(report, "%d sentences with %d spans, in %d batches.\n", len(picked), total, len(runs)*o.run); err != nil {
		return err
	}
	return d.write(filepath.Join(o.dir, dictionaryFile))
}
