package train

import (
	"context"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/finder"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
)

// runningFolds is less than folds to save time: running text is scarce, so all of
// its folds are tried, and each trains the finder again.
const runningFolds = 5

// runningTrials are what validation found in running text.
type runningTrials struct {
	samples       []rank.Sample  // of the words with both right and wrong candidates
	encoderTrials []encoderTrial // of every word found, and of their rivals
	// The rest are of the texts that were drawn at random, which alone show how often
	// an answer is right.
	random []rank.Sample  // of every word that has a right candidate and another
	words  []rank.Outcome // whether each word found has a right candidate
}

func (r *runningTrials) add(other runningTrials) {
	r.samples, r.random, r.words = append(r.samples, other.samples...), append(r.random, other.random...), append(r.words, other.words...)
	r.encoderTrials = append(r.encoderTrials, other.encoderTrials...)
}

// validateOnRunningText cross-validates as answering will run: with the words
// that the finder finds.
func (t *trainer) validateOnRunningText(ctx context.Context) {
	for fold := passage.Key(0); fold < runningFolds && ctx.Err() == nil; fold++ {
		inFold := func(document passage.Key) bool { return document%runningFolds == fold }
		var learning sync.WaitGroup
		learning.Go(func() {
			t.Finder.Learn(slices.DeleteFunc(slices.Clone(t.lessons), func(l finder.Lesson) bool {
				return l.Coverage == lexicon.AllWords && inFold(l.Document)
			}), t.lex.Lang)
		})
		_, kept := split(t.corpus.Uses, func(u *corpus.Use) bool { return isRunning(u) && inFold(u.Document) })
		t.learnCommon(kept, nil)
		learning.Wait()
		held := slices.DeleteFunc(slices.Clone(t.corpus.Tagged), func(text corpus.TaggedText) bool {
			return text.Coverage != lexicon.AllWords || !inFold(text.Document)
		})
		for _, trials := range parallel.Map(len(held), func(i int) runningTrials { return t.tryText(&held[i]) }) {
			t.running.add(trials)
		}
	}
	t.Finder.Calibration = rank.Calibrate(t.running.words)
}

func (t *trainer) tryText(tagged *corpus.TaggedText) (trials runningTrials) {
	in, p := t.NewInstance(), &t.corpus.Passages[tagged.Text]
	in.Analysis = t.Analyse(t.corpus.Texts[tagged.Text])
	random := tagged.Sample == lexicon.Random
	var rivals []finder.Finding
	findings := t.Finder.FindWithRivals(in.Analysis, p, t.Resources.Dict, &rivals)
	for i, found := range append(findings, rivals...) {
		if found.Kind != finder.Listed {
			continue
		}
		in.Propose(found.Words, found.Shares, nil)
		right := lists.Map(in.Candidates, func(c classify.Candidate) bool {
			return slices.ContainsFunc(tagged.Tags, func(tag corpus.Tag) bool {
				return passage.Fit(tag.Span, found.Span) > 0 && slices.Contains(tag.Senses, c.Sense)
			})
		})
		anyRight, isRival := slices.Contains(right, true), i >= len(findings) // only the encoder learns from a rival
		if random && !isRival {
			trials.words = append(trials.words, rank.Outcome{Probability: found.Probability, Right: anyRight})
		}
		in.MoveTo(p, found.At)
		trial := newEncoderTrial(in, tagged.Text, foldOf(tagged.Document, true), right)
		trial.Word, trial.Doubt, trial.Rival, trial.Random = found.Probability, found.Doubt, isRival, random
		if len(right) > 1 {
			trial.sample = t.Auto().Sample(in, right)
		}
		if trials.encoderTrials = append(trials.encoderTrials, trial); !anyRight || len(right) == 1 || isRival {
			continue
		}
		if auto.Contested(right) {
			trials.samples = append(trials.samples, trial.sample)
		}
		if random {
			trials.random = append(trials.random, trial.sample)
		}
	}
	return trials
}
