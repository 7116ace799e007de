package train

import (
	"context"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/kang"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/shirai"
)

const (
	folds = 8
	// enoughTrials ends cross-validation before every fold has had its turn.
	enoughTrials = 60_000
	// enoughBesideRunningText replaces it where there is running text. auto then learns
	// mostly from that, and the papers' methods need fewer trials.
	enoughBesideRunningText = 30_000
	// maxWordTrials keeps a few very frequent words from swamping a fold.
	maxWordTrials = 200
)

// A trial is how all the classifiers did on a use that they were not trained on.
type trial struct {
	classify.Trial
	encoderTrial
	misleading bool // for auto; see [isFair]
}

// validate cross-validates: it trains without one fold of the uses, tries every
// classifier on that fold, and sets weights and thresholds by the trials of several folds.
func (t *trainer) validate(ctx context.Context) {
	t.CaseWeights = shirai.WeighCases(nil)
	realistic := t.realisticUses()
	enough := enoughTrials
	if t.corpus.HasRunningText {
		enough = enoughBesideRunningText
	}
	var given, read []trial // with the lemma known, and with the analyser's readings
	for fold := passage.Key(0); fold < folds && len(given) < enough && ctx.Err() == nil; fold++ {
		held, kept := split(t.corpus.Uses, func(u *corpus.Use) bool { return u.Document%folds == fold && realistic(u) })
		turns := map[dict.WordNo]int{}
		tried, _ := split(held, func(u *corpus.Use) bool {
			if u.At == passage.Nowhere || len(u.Senses) > 1 && len(u.Senses) == len(t.Dictionary.WordSenses.At(u.Word)) {
				return false
			}
			turns[u.Word]++
			return turns[u.Word] <= maxWordTrials
		})
		if len(tried) == 0 {
			continue
		}
		t.learnBackground(kept)
		t.learnPapers(t.learnCommon(kept, held))
		byLemma := func(u corpus.Use) []dict.WordNo { return []dict.WordNo{u.Word} }
		if len(given) == 0 {
			t.CaseWeights = shirai.WeighCases(slices.Concat(tryEach(t, tried, byLemma, func(in *classify.Instance, _ *corpus.Use, right []bool) []shirai.CaseTrial {
				return t.Examples().TryCases(in, right)
			})...))
		}
		given = append(given, tryEach(t, tried, byLemma, t.try)...)
		misread := slices.DeleteFunc(tried, func(u corpus.Use) bool { return slices.Equal(u.Read, byLemma(u)) })
		read = append(read, tryEach(t, seq.Sample(misread, enough/folds), func(u corpus.Use) []dict.WordNo { return u.Read }, t.try)...)
	}
	trials := lists.Map(given, func(t trial) classify.Trial { return t.Trial })
	t.Combination, t.Cascades = shirai.Combine(trials), kang.Tune(trials)
	for by := range classify.Auto {
		t.Correctness[by] = classify.Correctness(by, trials).Smoothed(0.5)
	}
	fair := slices.DeleteFunc(slices.Concat(given, read), func(t trial) bool { return t.misleading })
	t.encoderTrials = lists.Map(fair, func(t trial) encoderTrial { return t.encoderTrial })
	t.samples = lists.Map(t.encoderTrials, func(t encoderTrial) rank.Sample { return t.sample })
	// A blanked signal keeps its usual weight. Running text would teach a true one.
	switch {
	case t.corpus.HasRunningText:
	case !t.plentiful(isTagged): // examples show rare senses as often as common ones
		auto.Blank(t.samples, auto.CommonnessSignals()...)
	case orderedByFrequency(&t.Dictionary): // an order that was counted in the tagged text gives its answers away
		auto.Blank(t.samples, "position", "first", "rank")
	}
}

// isFair reports whether a trial of an example can teach auto. Where senses have an example
// or two, the one that is held out would teach it to choose the sense with the fewest.
func isFair(in *classify.Instance) bool {
	const leastUses = 3
	return !slices.ContainsFunc(in.Candidates, func(c classify.Candidate) bool { return c.Uses() < leastUses })
}

// plenty is enough uses of ambiguous words to learn weights from.
const plenty = 2000

// plentiful reports whether ambiguous words have plenty of uses that pass a test.
func (t *trainer) plentiful(test func(*corpus.Use) bool) bool {
	found := 0
	for i := range t.corpus.Uses {
		if u := &t.corpus.Uses[i]; test(u) && t.Dictionary.Ambiguous(u.Word) {
			found++
		}
	}
	return found >= plenty
}

func isTagged(u *corpus.Use) bool  { return u.Kind == corpus.Tagged }
func isExample(u *corpus.Use) bool { return u.Kind == corpus.Example }

// realisticUses gives a test for the uses that are fit to validate on, running
// text aside: tagged text if there is plenty, or else whole sentences if there are
// plenty, or else any.
func (t *trainer) realisticUses() func(*corpus.Use) bool {
	inSentence := func(u *corpus.Use) bool {
		return isTagged(u) || isExample(u) && t.corpus.IsSentence(u.Text)
	}
	for _, test := range []func(*corpus.Use) bool{isTagged, inSentence} {
		if t.plentiful(test) {
			return test
		}
	}
	return func(u *corpus.Use) bool { return !isRunning(u) }
}

// tryEach runs a test on each use that has right and wrong candidates among
// the senses of the given words. It analyses the text as answering would.
func tryEach[T any](t *trainer, uses []corpus.Use, words func(corpus.Use) []dict.WordNo, test func(in *classify.Instance, u *corpus.Use, right []bool) T) []T {
	byText := slices.Collect(seq.Runs(uses, func(u corpus.Use) corpus.TextNo { return u.Text }))
	return slices.Concat(parallel.Map(len(byText), func(i int) (results []T) {
		in := t.NewInstance()
		for _, u := range byText[i] {
			in.Propose(words(u), nil, nil)
			right := lists.Map(in.Candidates, func(c classify.Candidate) bool { return slices.Contains(u.Senses, c.Sense) })
			if !auto.Contested(right) {
				continue
			}
			if in.Analysis == nil {
				in.Analysis = t.Analyse(t.corpus.Texts[u.Text])
			}
			in.MoveTo(&t.corpus.Passages[u.Text], u.At)
			results = append(results, test(in, &u, right))
		}
		return results
	})...)
}

func (t *trainer) try(in *classify.Instance, u *corpus.Use, right []bool) trial {
	result := trial{classify.Trial{Word: in.Words[0]}, newEncoderTrial(in, u.Text, foldOf(u.Document, false), right), false}
	result.misleading = !t.corpus.HasRunningText && isExample(u) && !isFair(in)
	result.sample = t.Auto().Sample(in, right)
	for by := range classify.Auto {
		v := in.Verdict(by)
		result.Outcomes[by] = classify.Outcome{Answered: v.Answered, Right: right[v.Best], Strength: kang.Strength(v)}
	}
	return result
}
