package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/neural"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// An Encoder is a pretrained model to train with.
type Encoder struct {
	Weights []byte // as [ReadEncoder] gives them
	// Cache, if set, is how the paths begin of the files that keep what these weights
	// have encoded, so that it is not paid for again.
	Cache string
}

// ReadEncoder gives the stored form of a pretrained model, from the paths of its
// config.json, tokenizer.json and model.safetensors.
func ReadEncoder(config, tokenizer, tensors string) ([]byte, error) {
	return bert.Read(config, tokenizer, tensors)
}

// An encoderTrial is a word of validation, whose quick probabilities are known only
// once the rankers are fitted.
type encoderTrial struct {
	neural.Trial
	sample rank.Sample // empty for a word with one candidate
}

// foldOf numbers the folds of both validations.
func foldOf(document passage.Key, running bool) neural.Fold {
	if running {
		return neural.FirstRunning + neural.Fold(document%runningFolds)
	}
	return neural.Fold(document % folds)
}

func newEncoderTrial(in *classify.Instance, text corpus.TextNo, fold neural.Fold, right []bool) encoderTrial {
	return encoderTrial{Trial: neural.Trial{
		Place: neural.Place{Text: text, Span: passage.SpanOf(in.Analysis, in.At), Fold: fold}, Right: right,
		Question: neural.Question{Senses: in.Senses(), Quick: []float32{1}, Word: 1},
	}}
}

// learnEncoder fills the encoder's tables. It follows all other training, and changes none of it.
func (t *trainer) learnEncoder(ctx context.Context, with *Encoder, progress func(stage string)) error {
	encoder, err := bert.Open(with.Weights)
	if err != nil {
		return err
	}
	material := t.encoderMaterial()
	*t = trainer{Model: t.Model} // the rest is much memory, and needed no more
	t.Neural, err = neural.Learn(ctx, material, encoder, func(ctx context.Context, encoder *bert.Encoder, queries []bert.Query) ([]bert.Encoding, error) {
		var told time.Time
		defer progress("training with the encoder")
		return bert.Cache{Encoder: encoder, Stem: with.Cache}.Encode(ctx, queries, func(done, total int) {
			if time.Since(told) > 30*time.Second {
				told = time.Now()
				progress(fmt.Sprintf("encoding texts: %d of %d", done, total))
			}
		})
	})
	return err
}

func (t *trainer) encoderMaterial() *neural.Material {
	m := &neural.Material{Texts: t.corpus.Texts, Senses: make([]neural.Sense, len(t.lex.Senses))}
	for i, sense := range t.lex.Senses {
		s, own := dict.SenseNo(i), &m.Senses[i]
		*own = neural.Sense{Lemma: sense.Lemma, Gloss: sense.Gloss, Synset: t.Dictionary.Senses[s].Synset, Contested: t.definitions.Contested(s)}
		if own.Contested {
			for relative, weight := range t.definitions.Relatives(s) {
				own.Relatives = append(own.Relatives, neural.Relative{Sense: relative, Weight: weight})
			}
		}
	}
	for s, uses := range classify.NewTrainingSet(&t.Resources, t.corpus, t.corpus.Uses).BySense {
		for _, u := range uses {
			if u.At != passage.Nowhere {
				m.Senses[s].Uses = append(m.Senses[s].Uses, neural.Place{Text: u.Text, Span: u.Span, Fold: foldOf(u.Document, isRunning(&u))})
			}
		}
	}
	t.addEnglish(m)
	for i := range t.running.encoderTrials { // validation found its words before they were calibrated
		t.running.encoderTrials[i].Word = t.Finder.Calibration.Apply(t.running.encoderTrials[i].Word)
	}
	others := t.otherSamples()
	if t.corpus.HasRunningText {
		others /= 3 // in cross-validation, more of them cost accuracy on running text
	}
	for _, trial := range slices.Concat(seq.Sample(t.encoderTrials, others), t.running.encoderTrials) {
		if len(trial.Senses) > 1 {
			trial.Quick = t.Rankers.Probabilities(trial.sample)
		}
		m.Trials = append(m.Trials, trial.Trial)
	}
	return m
}

// addEnglish adds the lexicon's English text. A document is in the same fold as its translation.
func (t *trainer) addEnglish(m *neural.Material) {
	m.English, m.Texts = map[dict.SenseNo]neural.English{}, slices.Clip(m.Texts)
	change := func(id lexicon.SenseID, do func(*neural.English)) {
		if senses := t.Dictionary.SensesWithID(id); len(senses) > 0 { // or it was withdrawn
			synset := m.Senses[senses[0]].Synset
			english := m.English[synset]
			do(&english)
			m.English[synset] = english
		}
	}
	for _, g := range t.lex.English.Glosses {
		change(g.Sense, func(e *neural.English) { e.Lemma, e.Gloss = g.Lemma, g.Gloss })
	}
	for _, p := range t.lex.English.Tagged {
		use := neural.Place{Text: corpus.TextNo(len(m.Texts)), Fold: foldOf(passage.KeyOf(cmp.Or(p.Doc, p.Text)), false)}
		m.Texts = append(m.Texts, p.Text)
		for _, tag := range p.Tags {
			use.Span = tag.Span
			for _, id := range tag.Senses {
				change(id, func(e *neural.English) { e.Uses = append(e.Uses, use) })
			}
		}
	}
}
