package wsd_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// The answers of a correction that are no sense.
const aName, noWord = "a name", "no word"

// correction corrects the word in brackets.
func correction(marked string, answer lexicon.SenseID) (c lexicon.Correction) {
	switch c.Text, c.Span = unmark(marked); answer {
	case aName:
		c.Kind = lexicon.Name
	case noWord:
		c.Kind = lexicon.Grammar
	default:
		c.Sense = answer
	}
	return c
}

func corrected(t *testing.T, m *wsd.Model, corrections ...lexicon.Correction) *wsd.Model {
	t.Helper()
	return amend(t, m, lexicon.Amendments{Corrections: corrections})
}

func TestACorrectedSentenceIsRightWhereverItStands(t *testing.T) {
	m := corrected(t, toyModel(), correction("The bat slept. The [bank] lent money to Ann.", "bank.shore"))
	for _, r := range []wsd.Request{
		{Text: "The bank lent money to Ann."},
		{Text: "Bob caught a moth. The bank lent money to Ann. It rained."},
		{Text: "He wrote “The bank lent money to Ann” on the wall."},
		{Text: "The  bank lent\nmoney to Ａｎｎ.", LineBreaks: wsd.IgnoreBreaks},
		{Text: "<p>The <b>bank</b> lent money to Ann.</p>", Format: wsd.HTML},
		{Text: "The bank lent money to Ann.", Words: wsd.AllWords, MinConfidence: 1},
		{Text: "The bank lent money to Ann.", Targets: []wsd.Target{{At: new(5)}}},
		{Text: "The bank lent money to Ann.", Targets: []wsd.Target{{Start: 4, End: 8, Reading: wsd.Reading{Lemma: "bank", POS: "noun"}}}},
	} {
		r.Explain = true
		w := wordAt(t, m, r, "bank")
		assert.Equal(t, []any{lexicon.SenseID("bank.shore"), wsd.Chosen, wsd.Corrected, float32(1)}, []any{idOf(w), w.Status, w.Method, w.Confidence}, r.Text)
		assert.Equal(t, []wsd.Evidence{{Method: wsd.Corrected, Text: "a correction of this very sentence decided", Score: 1, Example: "The bank lent money to Ann."}}, w.Evidence)
		assert.Equal(t, wsd.Verdict{Method: wsd.Auto, Sense: "bank.shore", DecidedBy: wsd.Corrected}, w.Verdicts[0])
		assert.Len(t, w.Candidates, 2)
	}
	limited := wsd.Request{Text: "The bank lent money to Ann.", Targets: []wsd.Target{{Start: 4, End: 8, Reading: wsd.Reading{Senses: []lexicon.SenseID{"bank.lender"}}}}}
	assert.Equal(t, wordAt(t, toyModel(), limited, "bank"), wordAt(t, m, limited, "bank"), "the caller's word stands")
	paper := wsd.Request{Text: limited.Text, Method: wsd.SVM}
	assert.EqualValues(t, "bank.lender", idOf(wordAt(t, m, paper, "bank")))
}

func TestACorrectionTeachesLikeSentencesOnly(t *testing.T) {
	base := toyModel()
	m := corrected(t, base, correction("The [bank] lent money to Ann.", "bank.shore"))
	for _, s := range []string{"Yesterday the bank lent money to Bob.", "Two banks lend money."} {
		require.EqualValues(t, "bank.lender", senseAt(t, base, s, "bank"))
		w := wordAt(t, m, wsd.Request{Text: s, Explain: true}, "bank")
		assert.Equal(t, []any{lexicon.SenseID("bank.shore"), wsd.Corrected}, []any{idOf(w), w.Method}, s)
		assert.Contains(t, w.Evidence[0].Text, "like sentence to this answer, and that decided")
		assert.Less(t, w.Confidence, float32(0.97))
	}
	unlike := wsd.Request{Text: "They robbed a bank. The bat eats moths.", Explain: true}
	assert.Equal(t, must.Get(base.Disambiguate(t.Context(), unlike)), must.Get(m.Disambiguate(t.Context(), unlike)))
}

func TestEvidenceCreditsACorrectionOnlyIfItDecided(t *testing.T) {
	r := wsd.Request{Text: "Yesterday the bank lent money to Bob.", Explain: true}
	w := wordAt(t, corrected(t, toyModel(), correction("The [bank] lent money to Ann.", "bank.lender")), r, "bank")
	assert.Equal(t, wsd.Auto, w.Method)
	assert.Contains(t, w.Evidence[len(w.Evidence)-1].Text, "would have led anyway")
	assert.Greater(t, w.Confidence, wordAt(t, toyModel(), r, "bank").Confidence)
}

func TestCorrectionsThatDisagreeLowerTheConfidence(t *testing.T) {
	one, r := correction("The [bank] lent money to Ann.", "bank.shore"), wsd.Request{Text: "The bank lent money to Cy."}
	alone := wordAt(t, corrected(t, toyModel(), one), r, "bank")
	contested := wordAt(t, corrected(t, toyModel(), correction("The [bank] lent money to Bob.", "bank.lender"), one), r, "bank")
	assert.Less(t, contested.Confidence, alone.Confidence)
}

func TestTheLaterCorrectionStands(t *testing.T) {
	m := corrected(t, toyModel(),
		correction("Ann sat on the [bank] today.", aName), correction("Ann sat on the [bank] today.", "bank.lender"),
		correction("Bats fly. I saw a [bank].", "bank.lender"), correction("Moths fly. I saw a [bank].", "bank.shore"))
	assert.EqualValues(t, "bank.lender", senseAt(t, m, "Ann sat on the bank today.", "bank"))
	assert.EqualValues(t, "bank.lender", senseAt(t, m, "Bob sat on the bank today.", "bank"))
	assert.EqualValues(t, "bank.shore", senseAt(t, m, "I saw a bank.", "bank"))
	assert.EqualValues(t, "bank.lender", senseAt(t, m, "Look. Bats fly. I saw a bank.", "bank"), "each stands in its own text")
}

func TestACorrectionLeavesTheRestOfItsSentence(t *testing.T) {
	m := corrected(t, toyModel(), correction("The [bank] lent money and the bank lent money.", "bank.shore"))
	assert.EqualValues(t, "bank.lender", senseAt(t, m, "The bank lent money and the bank lent money.", "bank"))
}

func TestAShortCorrectionSettlesNoOtherSentence(t *testing.T) {
	m := corrected(t, toyModel(), correction("[bank]", "bank.shore"), correction("He dropped the [ball]", aName))
	assert.Equal(t, wsd.Corrected, wordAt(t, m, wsd.Request{Text: "bank"}, "bank").Method)
	assert.EqualValues(t, "bank.lender", senseAt(t, m, "The bank lent money to Ann.", "bank"))
	assert.NotEqual(t, wsd.Corrected, wordAt(t, m, wsd.Request{Text: "He dropped the balloon"}, "ball").Method)
}

func TestCorrectionsToANameAndToNoWord(t *testing.T) {
	const s = "We met the bat at the river."
	m := corrected(t, toyModel(), correction("We met the [bat] at the river.", aName), correction("We met the bat at the [river].", noWord))
	name := wordAt(t, m, wsd.Request{Text: s, Explain: true}, "bat")
	assert.Equal(t, []any{wsd.Name, wsd.Corrected, float32(1), s}, []any{name.Status, name.Method, name.Confidence, name.Evidence[0].Example})
	assert.Equal(t, wsd.Name, wordAt(t, m, wsd.Request{Text: "Then we met the bat at the old river."}, "bat").Status)
	assert.Zero(t, wordAt(t, m, wsd.Request{Text: s}, "river"))
	at := strings.Index(s, "river")
	for _, r := range []wsd.Request{{Words: wsd.AllWords}, {Targets: []wsd.Target{{Start: at, End: at + 5}}}, {Targets: []wsd.Target{{At: &at}}}} {
		r.Text = s
		w := wordAt(t, m, r, "river")
		assert.Equal(t, []any{wsd.Unknown, "it is no word", wsd.Corrected}, []any{w.Status, w.Reason, w.Method})
	}
}

func TestACorrectionCanCutAndJoinWords(t *testing.T) {
	base := amend(t, toyModel(), lexicon.Amendments{})
	a := lexicon.Amendments{Added: []lexicon.Sense{sense("money bank.1", text.Noun, "971", "a piggy bank")}}
	a.Corrections = []lexicon.Correction{correction("Ann robbed the money [bank].", "bank.lender"), correction("Bob sat by [Moth River] today.", aName)}
	m := amend(t, base, a)
	assert.EqualValues(t, "money.1", senseAt(t, m, "Ann robbed the money bank.", "money"), "what is left is a word")
	assert.EqualValues(t, "bank.lender", senseAt(t, m, "Bob robbed the money bank.", "bank"))
	assert.Equal(t, "Moth River", wordAt(t, m, wsd.Request{Text: "Bob sat by Moth River today."}, "River").Surface)
}

func TestTheRestOfANameStaysAName(t *testing.T) {
	r := wsd.Request{Text: "We met Mr. Bob Moth Bank today."}
	require.Contains(t, wordAt(t, toyModel(), r, "Moth").Surface, "Moth Bank")
	m := corrected(t, toyModel(), correction("We met Mr. Bob [Moth] Bank today.", "moth.1"))
	w := wordAt(t, m, r, "Bank")
	assert.Equal(t, []any{"Bank", wsd.Name}, []any{w.Surface, w.Status})
}

func TestACorrectionTeachesOtherInflections(t *testing.T) {
	for lang, c := range map[text.Lang][3]string{
		"ko": {"[배]를 먹었다.", "어제 동생이 배를 맛있게 먹어요.", "배"},
		"ja": {"電話を[かけ]た。", "明日、母に電話をかけます。", "かけ"},
	} {
		base := starterModel(lang)
		s, _ := unmark(c[0])
		candidates := wordAt(t, base, wsd.Request{Text: s}, c[2]).Candidates
		unlikely := candidates[len(candidates)-1].ID
		require.NotEqual(t, unlikely, senseAt(t, base, c[1], c[2]))
		assert.Equal(t, unlikely, senseAt(t, corrected(t, base, correction(c[0], unlikely)), c[1], c[2]), c[1])
	}
}
