package neural

import (
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// Material is all that training reads.
type Material struct {
	Texts  []string // by corpus.TextNo
	Senses []Sense
	Trials []Trial
	// English is nil unless the lexicon is in another language, and has English text about its senses.
	English map[dict.SenseNo]English // by synset
}

// A Sense is what is known of one.
type Sense struct {
	Lemma, Gloss string
	Synset       dict.SenseNo // the first sense that means the same
	Contested    bool         // another sense shares a spelling with it
	Relatives    []Relative
	Uses         []Place
}

// English is what English text says of a synset. A multilingual encoder can compare that with any language.
type English struct {
	Lemma, Gloss string
	Uses         []Place
}

// A Relative is a sense that means something close to another.
type Relative struct {
	Sense  dict.SenseNo
	Weight float32
}

// A Place is a word in one of the texts.
type Place struct {
	Text corpus.TextNo
	Span text.Span
	Fold Fold
}

// A Question is what the quick rankers and the finder made of a word.
type Question struct {
	Senses []dict.SenseNo
	Quick  []float32 // their probabilities
	// Word is the probability that the span is a word with one of those senses, and Doubt
	// that it is a name or a fragment. They are 1 and 0 for a word that the caller gave.
	Word, Doubt float32
	Rival       bool // the finder read the stretch in another way
}

// A Trial is a question from validation, with its answer.
type Trial struct {
	Place
	Question
	Right []bool // by sense; none is, if the span is no such word
	// Random says that its text is a fair sample of running text.
	Random bool
}
