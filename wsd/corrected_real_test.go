package wsd_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/eval"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A runningSet is a development set of running text, with its model and that model's wrong answers.
type runningSet struct {
	*eval.Set
	model *wsd.Model
	wrong []wrongAnswer
}

// A wrongAnswer is a labelled word that lacks its sense, or a sense shown where there is none.
type wrongAnswer struct {
	record int
	right  lexicon.Correction
}

func runningSets(t *testing.T) (sets []*runningSet) {
	for _, pack := range []string{"en-wordnet", "ja-jmdict", "ko-krdict"} {
		set := &runningSet{Set: must.Get(eval.Read(testkit.Bench(t, pack[:2]+"-running-dev.jsonl.gz"), ""))}
		set.model = must.Get(realPack(t, pack).Model(pack))
		for i := range set.Records {
			set.wrong = append(set.wrong, set.errorsIn(set.model, i)...)
		}
		sets = append(sets, set)
	}
	return sets
}

func (s *runningSet) answer(m *wsd.Model, record int) []wsd.Word {
	return must.Get(m.Disambiguate(context.Background(), wsd.Request{Text: s.Records[record].Text})).Words
}

func overlap(t *eval.Target, w *wsd.Word) bool { return t.Start < w.End && w.Start < t.End }

func (s *runningSet) errorsIn(m *wsd.Model, record int) (wrong []wrongAnswer) {
	r := &s.Records[record]
	words, offsets := s.answer(m, record), text.NewOffsets(r.Text, text.Codepoint)
	add := func(start, end int, right lexicon.Correction) {
		right.Text, right.Span = r.Text, text.Span{Start: must.Get(offsets.ToByte(start)), End: must.Get(offsets.ToByte(end))}
		wrong = append(wrong, wrongAnswer{record, right})
	}
	for _, t := range r.Targets {
		shown := func(right bool) bool {
			return slices.ContainsFunc(words, func(w wsd.Word) bool {
				return overlap(&t, &w) && w.Sense != nil && slices.Contains(t.Gold, w.Sense.ID) == right
			})
		}
		switch {
		case len(t.Gold) > 0 && !shown(true):
			add(t.Start, t.End, lexicon.Correction{Sense: t.Gold[0]})
		case len(t.Gold) == 0 && shown(false) && t.Kind == "name":
			add(t.Start, t.End, lexicon.Correction{Kind: lexicon.Name})
		case len(t.Gold) == 0 && shown(false):
			add(t.Start, t.End, lexicon.Correction{Kind: lexicon.Grammar})
		}
	}
	for _, w := range words {
		if w.Sense != nil && !slices.ContainsFunc(r.Targets, func(t eval.Target) bool { return overlap(&t, &w) }) {
			add(w.Start, w.End, lexicon.Correction{Kind: lexicon.Grammar})
		}
	}
	return wrong
}

func rightAnswers(wrong []wrongAnswer) (corrections []lexicon.Correction) {
	for _, w := range wrong {
		corrections = append(corrections, w.right)
	}
	return corrections
}

// lacking gives those of some wrong answers that are not among others.
func lacking(some, others []wrongAnswer) []wrongAnswer {
	return slices.DeleteFunc(slices.Clone(some), func(w wrongAnswer) bool { return slices.Contains(others, w) })
}

// TestAHundredCorrections corrects 100 of the wrong answers in the three sets, in each of five draws.
func TestAHundredCorrections(t *testing.T) {
	sets := runningSets(t)
	var all []wrongAnswer
	for _, set := range sets {
		all = append(all, set.wrong...)
	}
	for seed := range uint64(5) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		for _, set := range sets {
			others := lacking(set.wrong, all[:100])
			drawn := lacking(set.wrong, others)
			m := corrected(t, set.model, rightAnswers(drawn)...)
			var after []wrongAnswer
			for i := range set.Records {
				after = append(after, set.errorsIn(m, i)...)
			}
			mended, broken := len(lacking(others, after)), len(lacking(after, others))
			t.Logf("draw %d, %s: %d of %d wrong answers corrected; of the other words, %d are mended and %d broken", seed, set.Name(), len(drawn), len(set.wrong), mended, broken)
			for _, w := range lacking(after, others) {
				t.Logf("broken: %q in record %s", w.right.Surface(), set.Records[w.record].ID)
			}
			assert.Equal(t, drawn, lacking(drawn, after), "all that were corrected are right")
			assert.GreaterOrEqual(t, mended, broken, "the other words are no worse")
		}
	}
}

// TestCorrectionsMendOtherSentences corrects all the wrong answers in four fifths of
// each set's sentences, and scores the rest, for each fifth.
func TestCorrectionsMendOtherSentences(t *testing.T) {
	const folds = 5
	for _, set := range runningSets(t) {
		var after []wrongAnswer
		var decided, right, confidence float32
		for fold := range folds {
			held := func(w wrongAnswer) bool { return w.record%folds == fold }
			m := corrected(t, set.model, rightAnswers(slices.DeleteFunc(slices.Clone(set.wrong), held))...)
			for i := fold; i < len(set.Records); i += folds {
				after = append(after, set.errorsIn(m, i)...)
				for _, w := range set.answer(m, i) {
					if w.Method != wsd.Corrected {
						continue
					}
					decided, confidence = decided+1, confidence+w.Confidence
					if slices.ContainsFunc(set.Records[i].Targets, func(t eval.Target) bool {
						return overlap(&t, &w) && (slices.Contains(t.Gold, idOf(w)) || w.Status == wsd.Name && t.Kind == "name")
					}) {
						right++
					}
				}
			}
		}
		mended, broken := len(lacking(set.wrong, after)), len(lacking(after, set.wrong))
		t.Logf("%s: of %d wrong answers %d are mended, and %d right ones broken; corrections decided %g, with a mean confidence of %.2f, and %.2f of those are right",
			set.Name(), len(set.wrong), mended, broken, decided, confidence/decided, right/decided)
		assert.Greater(t, mended, broken)
	}
}

// TestCorrectionsMendTheirPhraseElsewhere corrects every wrong sense, and asks about the
// same word with only the two found words either side of it, where that is answered wrongly too.
func TestCorrectionsMendTheirPhraseElsewhere(t *testing.T) {
	const kept = 2
	for _, set := range runningSets(t) {
		m := corrected(t, set.model, rightAnswers(set.wrong)...)
		var wrong, mended float64
		for _, w := range set.wrong {
			c := w.right
			answer := func(m *wsd.Model, s string) []wsd.Word {
				return must.Get(m.Disambiguate(t.Context(), wsd.Request{Text: s, Offsets: text.Byte})).Words
			}
			words := answer(m, c.Text)
			i := slices.IndexFunc(words, func(w wsd.Word) bool { return w.Start == c.Start })
			if c.Kind != lexicon.Word || i < 0 || i <= kept && i+kept+1 >= len(words) {
				continue
			}
			start, end := words[max(i-kept, 0)].Start, len(c.Text)
			if i+kept+1 < len(words) {
				end = words[i+kept+1].Start
			}
			right := func(m *wsd.Model) bool {
				return slices.ContainsFunc(answer(m, c.Text[start:end]), func(w wsd.Word) bool { return start+w.Start < c.End && c.Start < start+w.End && idOf(w) == c.Sense })
			}
			if !right(set.model) {
				if wrong++; right(m) {
					mended++
				}
			}
		}
		t.Logf("%s: %g of %g such phrases are mended", set.Name(), mended, wrong)
		assert.Greater(t, mended/wrong, 0.8)
	}
}

// BenchmarkAmend amends the largest pack.
func BenchmarkAmend(b *testing.B) {
	m := must.Get(realPack(b, "ja-jmdict").Model("ja-jmdict"))
	var corrections []lexicon.Correction
	for i := range 10_000 {
		s := m.Summary(i)
		corrections = append(corrections, correction("きのう["+s.Lemma+"]の話を聞いた。", s.ID))
	}
	for name, a := range map[string]lexicon.Amendments{
		"corrections": {Corrections: corrections},
		"filing":      {Filings: []lexicon.Filing{{Sense: m.Summary(0).ID, Concepts: []graph.Code{"311"}}}},
		"word":        {Added: []lexicon.Sense{sense("イミチ.1", text.Noun, "311", "a tagger")}},
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, errs := m.Amend(a); errs != nil {
					b.Fatal(errs)
				}
			}
		})
	}
}
