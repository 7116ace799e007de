package train

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

var oneConcept = must.Get(graph.New([]graph.Concept{{Code: "0"}}, nil, nil))

// nouns gives a lexicon whose only tagged text has "moth" as a name.
func nouns() *lexicon.Lexicon {
	lex := &lexicon.Lexicon{Name: "nouns", Lang: "en", Tagged: []lexicon.Passage{{
		Text: "a moth", Coverage: lexicon.SomeWords, Tags: []lexicon.Tag{{Span: text.Span{Start: 2, End: 6}, Kind: lexicon.Name}},
	}}}
	for _, lemma := range []string{"moth", "river", "bank", "ball", "hill", "dog", "cash", "club"} {
		lex.Senses = append(lex.Senses, lexicon.Sense{ID: lexicon.SenseID(lemma), Lemma: lemma, POS: text.Noun.Set()})
	}
	return lex
}

func TestTrainingCanBeCancelledAtEveryStage(t *testing.T) {
	var stages []string
	must.Get(Run(t.Context(), nouns(), oneConcept, func(stage string) { stages = append(stages, stage) }))
	require.NotEmpty(t, stages)
	for _, last := range stages {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Run(ctx, nouns(), oneConcept, func(stage string) {
			if stage == last {
				cancel()
			}
		})
		cancel()
		assert.ErrorIs(t, err, context.Canceled, last)
	}
}

func TestAFewTagsLeaveOtherWordsAlone(t *testing.T) {
	probabilities := func(lex *lexicon.Lexicon) map[string]float32 {
		m := must.Get(run(t.Context(), lex, oneConcept, func(string) {}))
		a := m.Analyse("Our Dog took the cash from Club Hill to the river bank, and dropped the ball.")
		p, found := passage.Read(a, &m.Dictionary, nil), map[string]float32{}
		for _, f := range m.Find(a, &p) {
			found[a.Text[f.Start:f.End]] = f.Probability
		}
		return found
	}
	untagged := nouns()
	untagged.Tagged = nil
	assert.InDeltaMapValues(t, probabilities(untagged), probabilities(nouns()), 0.01)
}

func TestADictionarysFrequenciesAreBelieved(t *testing.T) {
	lex := &lexicon.Lexicon{Name: "counted", Lang: "en"}
	for i := range plenty {
		lex.Senses = append(lex.Senses, lexicon.Sense{ID: lexicon.SenseID(fmt.Sprint(i)), Lemma: fmt.Sprint("word", i), POS: text.Noun.Set(), Frequency: 1})
	}
	lex.Senses = append(lex.Senses,
		lexicon.Sense{ID: "shore", Lemma: "bank", POS: text.Noun.Set(), Frequency: 1},
		lexicon.Sense{ID: "lender", Lemma: "bank", POS: text.Noun.Set(), Frequency: 30})
	m := must.Get(run(t.Context(), lex, oneConcept, func(string) {}))
	in := m.NewInstance()
	in.Analysis = m.Analyse("the bank")
	p := m.Read(in.Analysis)
	bank := m.Find(in.Analysis, &p)[0]
	in.MoveTo(&p, bank.At)
	in.Propose(bank.Words, bank.Shares, nil)
	assert.Equal(t, lexicon.SenseID("lender"), m.Dictionary.ID(in.Candidates[0].Sense))
	assert.InDelta(t, 30.0/31, in.Verdict(classify.Auto).Scores[0], 0.04)
}
