package finder

import (
	"math"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// wordFacts is what the lexicon says of a word, over all its senses. Counts are
// kept as grades, which grow by one as the count doubles.
type wordFacts struct {
	AllMarks, AnyMarks uint16      // of all its senses, and of any
	Listed             text.POSSet // the parts of speech of its spelling, function words' too
	Frequency          uint8       // the greatest of the lexicon's own figures
	Examples, Tagged   uint8       // its uses, running text aside
	Senses             uint8
	Headword           bool // it is spelled as the headword of some sense
	RarelySpelled      bool // in all its senses
	// Capitals says whether some headword has a capital (1), some has none (2), or both.
	Capitals uint8
	_        uint8 // padding
}

func grade(count float32) uint8 { return uint8(math.Ceil(math.Log2(float64(count) + 1))) }

// gatherFacts describes each word. It leaves the running text out of the counts,
// as the weights are learned from that and must not lean on them.
func gatherFacts(d *dict.Table, uses []corpus.Use) []wordFacts {
	examples, tagged := make([]float32, len(d.Words)), make([]float32, len(d.Words))
	for _, u := range uses {
		switch u.Kind {
		case corpus.Example:
			examples[u.AsWritten(d)]++
		case corpus.Tagged:
			tagged[u.AsWritten(d)]++
		}
	}
	facts := make([]wordFacts, len(d.Words))
	for w := range dict.WordNo(len(facts)) {
		facts[w] = factsOf(d, w, grade(examples[w]), grade(tagged[w]))
	}
	return facts
}

func factsOf(d *dict.Table, w dict.WordNo, examples, tagged uint8) wordFacts {
	senses := d.WordSenses.At(w)
	f := wordFacts{
		AllMarks: math.MaxUint16, RarelySpelled: true, Listed: d.Lookup(d.Spelling(w)),
		Examples: examples, Tagged: tagged, Senses: grade(float32(len(senses))),
	}
	for _, s := range senses {
		sense := &d.Senses[s]
		f.AllMarks, f.AnyMarks = f.AllMarks&uint16(sense.Marks), f.AnyMarks|uint16(sense.Marks)
		f.Headword = f.Headword || sense.Spelling == d.Words[w].Spelling
		if !d.RarelySpelled(s, w) {
			f.RarelySpelled, f.Frequency = false, max(f.Frequency, grade(sense.Frequency))
		}
		capital := strings.ContainsFunc(d.Lemma(s), unicode.IsUpper)
		f.Capitals |= uint8(bits(capital, !capital))
	}
	return f
}

// Amended gives the finder for a dictionary that has changed.
func (f *Finder) Amended(d *dict.Table, changes *dict.Changes) Finder {
	next := *f
	if len(changes.Words) > 0 {
		next.Facts = make([]wordFacts, len(d.Words))
		copy(next.Facts, f.Facts)
	}
	for w, trained := range changes.Words {
		var was wordFacts
		if trained != dict.None {
			was = f.Facts[trained]
		}
		next.Facts[w] = factsOf(d, w, was.Examples, was.Tagged)
	}
	return next
}

// A nature says what kind of lexicon this is, which decides what its silence means.
type nature struct {
	Full    bool // a word that it lacks is likelier a name than a common word
	Counted bool // a word that it has no counts for is rare
}

func natureOf(facts []wordFacts) nature {
	const fullWords, countedWords = 20_000, 5000 // a learner's dictionary, and the words of daily life
	counted := 0
	for _, f := range facts {
		if f.Frequency+f.Examples+f.Tagged > 0 {
			counted++
		}
	}
	return nature{len(facts) >= fullWords, counted >= countedWords}
}

func (n nature) key() key { return bits(n.Full, n.Counted) }
