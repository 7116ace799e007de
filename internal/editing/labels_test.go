package editing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/wsd"
)

const byTheShore = "Children play by the shore and watch the water near the quay."

// correctLabel gives the edit that corrects a word of byTheShore. Answer is the rest of its fields.
func correctLabel(word, answer string) string {
	start := strings.Index(byTheShore, word)
	return fmt.Sprintf(`{"op": "correct", "lexicon": "en-labels", "text": %q, "start": %d, "end": %d, %s}`, byTheShore, start, start+len(word), answer)
}

// labelled gives the words of a text that have concepts, once it has checked that the text's mentions agree.
func (s site) labelled(text string) string {
	s.t.Helper()
	knowledge := s.active()
	var words, mentions []string
	for _, w := range must.Get(knowledge.Disambiguate(s.t.Context(), wsd.Request{Text: text, Lexicon: "en-labels", Explain: true})).Words {
		if w.Sense != nil {
			words = append(words, w.Surface+"="+string(w.Sense.ID))
		}
	}
	for _, m := range must.Get(must.Get(knowledge.Model("en-labels")).Mentions(s.t.Context(), text)) {
		mentions = append(mentions, text[m.Start:m.End]+"="+string(knowledge.Ontology.Code(m.Concept)))
	}
	assert.Equal(s.t, words, mentions)
	return strings.Join(words, " ")
}

func TestLabelsTakeCorrections(t *testing.T) {
	for _, test := range []struct{ word, answer, want string }{
		{"shore", `"concept": "70"`, "shore=70 water=01"},
		{"shore", `"sense": "70"`, "shore=70 water=01"},
		{"shore", `"as": "name"`, "water=01"},
		{"water", `"as": "no-word"`, "shore=00"},
		{"quay", `"concept": "00"`, "shore=00 water=01 quay=00"},
		{"the water", `"concept": "00"`, "shore=00 the water=00"},
	} {
		s := newSite(t)
		s.edit(correctLabel(test.word, test.answer))
		assert.Equal(t, test.want, s.labelled("It is late. "+byTheShore), test)
		s.reimport(changedRiver(t, "wealth", "riches"))
		assert.Equal(t, test.want, s.labelled(byTheShore), test)
		s.revert(1)
		assert.Equal(t, "shore=00 water=01", s.labelled(byTheShore), test)
	}
}

func TestACorrectedLabelHoldsInLikeSentencesAndThroughAMerge(t *testing.T) {
	s := newSite(t)
	change := s.edit(correctLabel("shore", `"concept": "70"`)).Changes[0]
	assert.Contains(t, change.Before, "00")
	assert.Equal(t, "shore=70 water=01", s.labelled("Children often play by the shore and watch the water."))
	assert.Equal(t, "shore=00", s.labelled("A rocky shore lay ahead."))
	s.edit(`{"op": "merge", "concept": "70", "into": "71"}`)
	assert.Equal(t, "shore=71 water=01", s.labelled(byTheShore))
}

func TestOnlyLabelsAreCorrectedToConcepts(t *testing.T) {
	s := newSite(t)
	for line, want := range map[string]string{
		correctLabel("shore", `"concept": "nonesuch"`):                                  "concept: there is no such concept",
		strings.Replace(correctLabel("shore", `"concept": "70"`), "en-labels", "en", 1): "any other to a sense",
	} {
		_, err := s.try(editing.Draft{Edits: parse(t, line)})
		assert.ErrorContains(t, err, want)
	}
}

func TestAnEditThatItsLexiconRefusesIsReported(t *testing.T) {
	s := newSite(t)
	s.edit(correctLabel("shore", `"concept": "70"`), correctLabel("water", `"as": "name"`))
	assert.Len(t, s.edit(`{"op": "deprecate", "concept": "70"}`).Unapplied, 1)
	assert.Equal(t, "shore=00", s.labelled(byTheShore))

	unapplied := editing.Unapplied(s.active())
	require.Len(t, unapplied, 1)
	assert.Equal(t, "shore", unapplied[0].Edit.Surface())
	assert.Contains(t, unapplied[0].Unapplied, "en-labels does not take it")

	s.revert(2)
	assert.Equal(t, "shore=70", s.labelled(byTheShore))
}
