package train

import (
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/auto"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// otherTextTrust softens the probabilities of a model that has no running text.
// Validation tried it on text like its own, and users' text is seldom as like.
// It was chosen on the development sets.
const otherTextTrust = 0.8

// dictionaryOrderWeight is that of a sense's place, in a lexicon that has a dictionary's wealth of examples,
// and neither frequencies nor tagged text. Dictionaries put common senses first, which their examples cannot show.
// It was chosen on the English development sets.
const dictionaryOrderWeight = 1.5

// frequencyWeight is that of a sense's frequency, in a lexicon that has a dictionary's wealth of those and no
// tagged text to share their job. It was chosen on the running sets, with the packs' senses alone.
const frequencyWeight = 1.5

// Beside running text, the rankers learn from so many other samples for each of
// its own, which keeps them good on the lexicon's other text. A dictionary's
// examples get less, since they show rare senses as often as common ones.
const taggedShare, exampleShare = 1.5, 0.2

// contenderShare is [auto.Rankers.Contender] for a screen that has learned from running text. Below it,
// the final changed no F1 of the running development sets, and no other's by a tenth of a point.
const contenderShare = 0.05

// fitRankers fits auto's rankers to the samples of validation.
func (t *trainer) fitRankers(without ...string) {
	if !t.corpus.HasRunningText {
		t.Rankers = auto.FitRankers(t.samples, without)
		t.Rankers.Trust = otherTextTrust
		switch {
		case t.plentiful(isTagged):
		case hasManyFrequencies(&t.Dictionary):
			t.Rankers.Fix("frequency", frequencyWeight)
		case t.plentiful(isExample):
			t.Rankers.Fix("position", dictionaryOrderWeight)
		}
		return
	}
	t.Rankers = auto.FitRankers(slices.Concat(seq.Sample(t.samples, t.otherSamples()), t.running.samples), without)
	t.Rankers.Contender = contenderShare
	t.Correctness[classify.Auto] = t.Rankers.Calibrate(t.running.random).Share()
}

// otherSamples is how many of the samples that are not of running text to learn from.
func (t *trainer) otherSamples() int {
	if !t.corpus.HasRunningText {
		return len(t.samples)
	}
	share := float32(exampleShare)
	if t.plentiful(isTagged) {
		share = taggedShare
	}
	return int(share * float32(len(t.running.samples)))
}

func hasManyFrequencies(d *dict.Table) bool {
	counted := 0
	for i := range d.Senses {
		if d.Senses[i].Frequency > 0 {
			counted++
		}
	}
	return counted >= plenty
}

// orderedByFrequency reports whether the lexicon lists senses by its own counts:
// they fall from one sense to the next twenty times as often as they rise.
func orderedByFrequency(d *dict.Table) bool {
	var falls, rises int
	for w := range dict.WordNo(len(d.Words)) {
		senses := d.WordSenses.At(w)
		for i := 1; i < len(senses); i++ {
			if step := d.Senses[senses[i]].Frequency - d.Senses[senses[i-1]].Frequency; step < 0 {
				falls++
			} else if step > 0 {
				rises++
			}
		}
	}
	return falls > 20*rises
}
