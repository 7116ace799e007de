package wsd_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// grownOntology is the toy one with two concepts that training never saw.
func grownOntology() *graph.Ontology {
	o := toyOntology()
	return must.Get(graph.New(append(o.Concepts(),
		graph.Concept{Code: "F", Labels: map[string]string{"en": "trading"}, Parents: []graph.Code{"77"}},
		graph.Concept{Code: "F1", Labels: map[string]string{"en": "derivative"}, Parents: []graph.Code{"F"}},
	), nil, o.Relations()))
}

func open(v *kb.Volume, o *graph.Ontology, detached ...graph.Code) *wsd.Model {
	return must.Get(wsd.NewOpener(o).Open(v.Name, v.Lang, must.Get(v.Model()), detached...))
}

func toyModel() *wsd.Model { return open(toy().Volumes[0], grownOntology()) }

func starterModel(lang text.Lang) *wsd.Model {
	knowledge := must.Get(starter.KnowledgeBase())
	return must.Get(knowledge.Model(knowledge.Defaults[lang]))
}

func amend(t *testing.T, m *wsd.Model, a lexicon.Amendments) *wsd.Model {
	t.Helper()
	amended, errs := m.Amend(a)
	require.Empty(t, errs)
	return amended
}

// wordAt gives the word that overlaps the last place where a text has a surface, or else a blank one.
func wordAt(t *testing.T, m *wsd.Model, r wsd.Request, surface string) wsd.Word {
	t.Helper()
	r.Offsets = text.Byte
	start := strings.LastIndex(r.Text, surface)
	require.GreaterOrEqual(t, start, 0)
	for _, w := range must.Get(m.Disambiguate(t.Context(), r)).Words {
		if w.Start < start+len(surface) && start < w.End {
			return w
		}
	}
	return wsd.Word{}
}

func senseAt(t *testing.T, m *wsd.Model, sentence, surface string) lexicon.SenseID {
	t.Helper()
	return idOf(wordAt(t, m, wsd.Request{Text: sentence}, surface))
}

func membersOf(m *wsd.Model, code graph.Code) (ids []lexicon.SenseID) {
	page, _ := m.Members(code, 0, 1000)
	for _, s := range page {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestAnAddedWordIsFoundInAnyInflection(t *testing.T) {
	for _, c := range []struct {
		lang      text.Lang
		lemma     string
		pos       text.POS
		sentences []string // with the word in brackets
	}{
		{"en", "swaption", text.Noun, []string{"They sold two [swaptions].", "A [swaption] expired."}},
		{"en", "blorp", text.Verb, []string{"She [blorped] the file.", "He is [blorping] it.", "It [blorps] daily."}},
		{"en", "river dragon", text.Noun, []string{"Two [river dragons] slept."}},
		{"ja", "ググる", text.Verb, []string{"名前を[ググ]った。", "すぐ[ググ]ります。", "まだ[ググ]らない。"}},
		{"ja", "量子金利", text.Noun, []string{"[量子金利]が上がった。"}},
		{"ja", "エモい", text.Adj, []string{"この曲は[エモ]かった。", "[エモ]くない。"}},
		{"ja", "ぴよぐ", text.Verb, []string{"鳥が[ぴよ]いだ。", "鳥は[ぴよ]がない。"}},
		{"ja", "ぽちめる", text.Verb, []string{"本をぽちめて、また[ぽちめ]た。", "本を[ぽちめ]られない。"}},
		{"ja", "ぽよみ", text.Noun, []string{"この[ぽよみ]を見た。"}},
		{"ko", "갓생", text.Noun, []string{"요즘 [갓생]살기가 유행이다.", "[갓생]을 산다."}},
		{"ko", "꿀찮다", text.Adj, []string{"정말 [꿀찮]았다.", "[꿀찮]은 일이다."}},
		{"ko", "뿌꾸하다", text.Verb, []string{"어제 정말 [뿌꾸]했다."}},
		{"ja", "沼む", text.Verb, []string{"昨日も[沼]んだ。"}},
		{"ja", "煮染める", text.Verb, []string{"野菜を[煮染め]た。"}},
		{"ko", "킹받다", text.Verb, []string{"어제 정말 [킹받]았다.", "너무 [킹받]아요."}},
		{"ko", "구글링하다", text.Verb, []string{"이름을 [구글링]했다."}},
		{"ko", "뽀짝거리다", text.Verb, []string{"강아지가 [뽀짝거]렸다."}},
		{"ko", "쌈뽕하다", text.Adj, []string{"옷이 [쌈뽕]해요.", "[쌈뽕]한 옷이다."}},
		{"ko", "양자금리", text.Noun, []string{"[양자금리]가 올랐다.", "[양자금리]를 내렸다."}},
	} {
		m := amend(t, starterModel(c.lang), lexicon.Amendments{Added: []lexicon.Sense{{ID: "new", Lemma: c.lemma, POS: c.pos.Set(), Gloss: "a new thing"}}})
		for _, marked := range c.sentences {
			s, span := unmark(marked)
			assert.EqualValues(t, "new", senseAt(t, m, s, s[span.Start:span.End]), marked)
		}
	}
}

// unmark takes the brackets out of a text, and gives the span that they held.
func unmark(marked string) (string, text.Span) {
	before, rest, _ := strings.Cut(marked, "[")
	word, after, _ := strings.Cut(rest, "]")
	return before + word + after, text.Span{Start: len(before), End: len(before) + len(word)}
}

func TestAnAddedJapaneseVerbHasItsEndings(t *testing.T) {
	m := amend(t, starterModel("ja"), lexicon.Amendments{Added: []lexicon.Sense{{ID: "new", Lemma: "神る", Reading: "かみる", POS: text.Verb.Set()}}})
	w := wordAt(t, m, wsd.Request{Text: "ｶﾞｽが神らなかった本を読む。"}, "神")
	assert.Equal(t, []any{"神ら", "神る", "かみら", []string{"negative", "past"}}, []any{w.Surface, w.Lemma, w.Reading, w.Inflection})
	assert.Equal(t, "読む", wordAt(t, m, wsd.Request{Text: "神らなかった本を読む。"}, "読む").Surface)
	for _, s := range []string{"精神って何だ。", "神を信じる。"} {
		assert.NotEqualValues(t, "new", senseAt(t, m, s, "神"), s)
	}
}

func TestEveryLookUpSeesAnAddedSense(t *testing.T) {
	swap := sense("swaption.1", text.Noun, "F1", "an option on a swap", "The swaption expired.")
	swap.Translations = []string{"スワップション"}
	base := toyModel()
	m := amend(t, base, lexicon.Amendments{Added: []lexicon.Sense{swap, sense("bank.tilt", text.Noun, "301", "a tilt")}})

	found := m.Lookup("Swaption")
	require.Len(t, found, 1)
	assert.Equal(t, []wsd.ConceptRef{{Code: "F1", Label: "derivative"}}, found[0].Concepts)
	assert.Equal(t, swap.Examples, found[0].Examples)
	assert.Equal(t, []lexicon.SenseID{"swaption.1"}, membersOf(m, "F1"))
	assert.Len(t, m.Senses("swaption.1"), 1)
	assert.Len(t, m.Translated("スワップション"), 1)
	assert.Equal(t, []string{"swaption"}, m.DictionaryForms("swaptions"))
	assert.Equal(t, found[0].Concepts, m.Uses("swaption", text.Noun)[0].Concepts)
	number, _ := m.Number(&found[0].SenseRef)
	assert.Equal(t, swap.Translations, m.Summary(number).Translations)
	spellings, total := m.Complete("s", 2)
	assert.Equal(t, []any{[]string{"sit", "swaption"}, 3}, []any{spellings, total})
	assert.Len(t, wordAt(t, m, wsd.Request{Text: "The bank lent money."}, "bank").Candidates, 3)
	assert.Empty(t, base.Lookup("swaption"), "the model that was amended")
}

func TestANewPartOfSpeechLeavesTheOldOneAlone(t *testing.T) {
	base := toyModel()
	m := amend(t, base, lexicon.Amendments{Added: []lexicon.Sense{sense("moth.flit", text.Verb, "30", "to flit"), sense("bank.tilt", text.Verb, "30", "to tilt")}})
	assert.EqualValues(t, "bank.tilt", senseAt(t, m, "The plane banked sharply.", "banked"))
	for _, method := range wsd.Methods() {
		for _, s := range []string{"The bat eats moths.", "Ann fished on the river bank.", "She took money to the bank."} {
			r := wsd.Request{Text: s, Method: method}
			before, after := must.Get(base.Disambiguate(t.Context(), r)).Words, must.Get(m.Disambiguate(t.Context(), r)).Words
			require.Len(t, after, len(before))
			for i := range before {
				assert.Equal(t, before[i].Sense, after[i].Sense, "%s: %s", method, s)
			}
		}
	}
}

func TestAFilingChangesTheAnswer(t *testing.T) {
	base, r := toyModel(), wsd.Request{Text: "They robbed the bank.", Method: wsd.Ontology}
	require.EqualValues(t, "bank.lender", idOf(wordAt(t, base, r, "bank")))
	m := amend(t, base, lexicon.Amendments{
		Glosses: []lexicon.GlossChange{{Sense: "bank.shore", Gloss: "a vault"}},
		Filings: []lexicon.Filing{{Sense: "bank.shore", Concepts: []graph.Code{"771", "F1"}}, {Sense: "bank.lender", Concepts: []graph.Code{"052"}}},
	})
	assert.Equal(t, &wsd.SenseRef{ID: "bank.shore", Lemma: "bank", Gloss: "a vault", Concept: &wsd.ConceptRef{Code: "771", Label: "lender"}}, wordAt(t, m, r, "bank").Sense)
	assert.Equal(t, []lexicon.SenseID{"bank.shore"}, membersOf(m, "771"))
	assert.Empty(t, membersOf(m, "011"))
	assert.Equal(t, []lexicon.SenseID{"bank.lender", "beetle.1", "moth.1"}, membersOf(m, "052"), "the most used first")
}

func TestAMergeMovesSensesAndKeepsWhatWasLearned(t *testing.T) {
	base := toyModel()
	m := amend(t, base, lexicon.Amendments{Merges: []lexicon.Merge{{From: "771", Into: "772"}, {From: "772", Into: "F1"}}})
	assert.Equal(t, []lexicon.SenseID{"bank.lender", "money.1", "cash.1"}, membersOf(m, "F1"))
	assert.Empty(t, membersOf(m, "771"))
	r := wsd.Request{Text: "Ann took the money to the bank.", Method: wsd.Pattern}
	before, after := wordAt(t, base, r, "bank"), wordAt(t, m, r, "bank")
	assert.Equal(t, before.Candidates[0], after.Candidates[0])
	assert.EqualValues(t, "F1", after.Sense.Concept.Code)
}

func TestCorrectionsBecomeTaggedText(t *testing.T) {
	source := toyLexicon()
	tagged, span := source.Tagged[0].Text, source.Tagged[0].Tags[0].Span
	name, lender := correction("[Bat] sat by the bank.", aName), correction("Bat sat by the [bank].", "bank.lender")
	lex, errs := source.Amended(lexicon.Amendments{Corrections: []lexicon.Correction{lender, name, {Text: tagged, Span: span, Kind: lexicon.Grammar}}}, toyOntology())
	require.Empty(t, errs)
	assert.Equal(t, []lexicon.Tag{{Span: span, Kind: lexicon.Grammar}}, lex.Tagged[0].Tags)
	assert.Equal(t, []lexicon.Passage{{Text: name.Text, Sample: lexicon.Chosen, Tags: []lexicon.Tag{
		{Span: name.Span, Kind: lexicon.Name}, {Span: lender.Span, Lemma: "bank", Senses: []lexicon.SenseID{"bank.lender"}},
	}}}, lex.Tagged[len(source.Tagged):])
	assert.Equal(t, toyLexicon(), source)
	assert.True(t, open(train(lex, toyOntology()).Volumes[0], toyOntology()).TrainedOn(name.Text))
}

func TestADetachedCodeCanBeFiledUnderAgain(t *testing.T) {
	m := amend(t, open(toy().Volumes[0], toyOntology(), "052"), lexicon.Amendments{Filings: []lexicon.Filing{{Sense: "cash.1", Concepts: []graph.Code{"052"}}}})
	assert.Equal(t, []lexicon.SenseID{"cash.1"}, membersOf(m, "052"))
	assert.Empty(t, m.Lookup("moth")[0].Concepts)
}

func TestImpossibleAmendmentsAreNamedAndTheRestApply(t *testing.T) {
	a := lexicon.Amendments{
		Added:   []lexicon.Sense{{ID: "x", Lemma: " ", POS: text.Noun.Set()}, sense("y.1", text.Noun, "gone", "y")},
		Glosses: []lexicon.GlossChange{{Sense: "cash.1", Gloss: "notes"}, {Sense: "y.1"}, {Sense: "cash.1", Lemma: "money"}},
		Filings: []lexicon.Filing{{Sense: "cash.1", Concepts: []graph.Code{"gone"}}},
		Merges:  []lexicon.Merge{{From: "011", Into: "gone"}, {From: "012", Into: "012"}},
		Corrections: []lexicon.Correction{
			correction("a [bank]", "bank.9"), correction("a[ ]bank", "bank.shore"),
			{Text: "é", Span: text.Span{End: 1}, Kind: lexicon.Name}, {Text: "a", Span: text.Span{End: 1}, Kind: lexicon.Number},
		},
	}
	m, errs := toyModel().Amend(a)
	var messages []string
	for _, err := range errs {
		messages = append(messages, err.Error())
	}
	assert.Equal(t, []string{
		`merge 1: the ontology has no concept "gone"`,
		"merge 2: the merges of concept 012 go round in a circle",
		"added sense 1: a sense needs an id, a part of speech and a lemma, and no spelling may be blank",
		`added sense 2: the ontology has no concept "gone"`,
		`gloss 2: the lexicon has no sense "y.1"`,
		`gloss 3: money has no sense "cash.1"`,
		`filing 1: the ontology has no concept "gone"`,
		`correction 1: the lexicon has no sense "bank.9"`,
		"correction 2: the span is blank",
		"correction 3: the span is no stretch of the text's characters",
		"correction 4: the answer must be one of a sense, a name and no word",
	}, messages)
	assert.Equal(t, "notes", m.Lookup("cash")[0].Gloss)
	_, same := toyLexicon().Amended(a, grownOntology())
	assert.Equal(t, errs, same)
}
