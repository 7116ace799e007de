// Package neural is what auto adds when it has a pretrained encoder: a second opinion
// on the words that the quick rankers doubt.
//
// The encoder is frozen. Its vector for the word is compared with those of each
// sense's uses, gloss and relatives, and a ranker joins those likenesses to the
// quick probability. Another judges whether the span is a word of the lexicon at all.
package neural

import (
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/rank"
)

// Tables are what a model stores for its encoder.
type Tables struct {
	Layers     int32 // how many of the encoder's are run
	Space      space
	Vectors    bert.Vectors // in that space, of length 1
	Profiles   []profile    // by sense
	Uses       flat.Lists[dict.SenseNo, exemplar]
	Classifier classifier

	// These are by a profile's English. The first of each is empty.
	EnglishGlosses []englishGloss
	EnglishUses    flat.Lists[int32, englishUse]

	Ranker     rank.Ranker      // of senses
	Confidence rank.Calibration // from the favourite's probability to that of its being right
	Spans      rank.Ranker      // of a span as a word, against no word; empty without running text
}

// A vectorNo is an index of Tables.Vectors. The first is the zero vector.
type vectorNo = int32

type profile struct {
	Gloss, Headword vectorNo // of "headword: gloss": the whole, and the headword in it
	RelativesGloss  vectorNo // the glosses of the senses that are linked to it
	RelativesUses   vectorNo // their headwords and their uses
	English         int32    // what English text says of its synset
	Meaning         int32    // its synset's place in a classifier; 0 for none
}

type englishGloss struct{ Whole, Headword vectorNo }

type englishUse struct {
	Word vectorNo
	Fold Fold
}

// An exemplar is one use of a sense.
type exemplar struct {
	Word, Sentence vectorNo
	Text           corpus.TextNo
	Fold           Fold
}

// A Fold is the uses that validation held out together.
type Fold int32

const (
	// FirstRunning is the first fold of running text. Those of other text come before it.
	FirstRunning Fold = 64
	// noFold is that of a word that is being answered.
	noFold Fold = -1
)

func (t *Tables) keep(v bert.Vector) vectorNo {
	if v.Scale == 0 {
		return 0
	}
	return t.Vectors.Add(v)
}
