package wsd

import (
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// A SenseSummary is what it takes to compare a sense with those of other lexicons.
type SenseSummary struct {
	ID                    lexicon.SenseID
	Lemma, Gloss, Reading string
	Origin                string // folded
	Translations, Notes   []string
	POS                   text.POSSet
	Synset                string
	Concepts              []graph.ID // the likeliest first
	Rank                  int        // how many senses of its entry come before it
	Frequency             float32    // the lexicon's own figure
	Running, Tagged       float32    // its uses in running text, and in all tagged text

	marks dict.Marks
}

// Has reports whether the dictionary gives the sense any of the marks.
func (s *SenseSummary) Has(marks ...lexicon.Mark) bool {
	return s.marks != 0 && s.marks&dict.MarksOf(marks...) != 0
}

// Summaries is the number of senses. They are numbered from 0, in dictionary order.
func (m *Model) Summaries() int { return len(m.dict.Senses) }

// Summary gives the sense with a number.
func (m *Model) Summary(number int) SenseSummary {
	d, counts, s := m.dict, &m.trained.Counts, dict.SenseNo(number)
	row := &d.Senses[s]
	return SenseSummary{
		ID: d.ID(s), Lemma: d.Lemma(s), Gloss: d.Strings.At(row.Gloss), Reading: d.Strings.At(row.Reading),
		Origin: d.Strings.At(row.Origin), Translations: d.List(row.Translations), POS: text.POSSet(row.POS),
		Synset: d.Strings.At(row.SynsetName), Rank: int(row.Rank), marks: row.Marks,
		Notes: d.List(row.Notes), Frequency: row.Frequency, Running: counts.Running[s], Tagged: counts.Tagged[s],
		Concepts: d.Nodes(d.Concepts.At(s)),
	}
}

// FirstSynonym gives the number of the first sense of a sense's synset, which may be its own.
func (m *Model) FirstSynonym(number int) int { return int(m.dict.Senses[number].Synset) }

// Number gives the number of a sense, for [Model.Summary], and whether the model has it.
func (m *Model) Number(ref *SenseRef) (int, bool) {
	for _, s := range m.dict.SensesWithID(ref.ID) {
		if m.dict.Lemma(s) == ref.Lemma {
			return int(s), true
		}
	}
	return 0, false
}

// FrequencyRank gives the place of a lemma among the commonest of all the
// lexicon's text, tagged or not, from 0; and whether it is among them.
func (m *Model) FrequencyRank(lemma string) (int, bool) {
	term := m.trained.Space.Terms.Find(passage.KeyOf(text.Fold(lemma)))
	return int(term), term != dict.None
}
