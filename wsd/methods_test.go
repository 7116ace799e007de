package wsd_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

func TestEachMethodDecidesOnItsOwnEvidence(t *testing.T) {
	for _, c := range []struct {
		method, decider wsd.Method
		text, surface   string
		want            lexicon.SenseID
		evidence        string
	}{
		{wsd.Baseline, wsd.Baseline, "We sat on the river bank.", "bank", "bank.lender", "14 of the word's 21 uses"},
		{wsd.Example, wsd.Example, "The frog caught a beetle.", "caught", "catch.hunt", "like “moth” in its example"},
		{wsd.SVM, wsd.SVM, "We sat on the river bank.", "bank", "bank.shore", "“river”"},
		{wsd.SVM, wsd.Baseline, "She dropped the bat.", "bat", "bat.animal", "2 of the word's 3 uses"},
		{wsd.Valency, wsd.Valency, "He swung the bat.", "bat", "bat.club", "fits the restriction 97 gear (Csim 0.80)"},
		{wsd.Pattern, wsd.Pattern, "The frog caught a beetle.", "caught", "catch.hunt", "the class 052 insect"},
		{wsd.Cooccurrence, wsd.Cooccurrence, "The bank was far, and so was the river.", "bank", "bank.shore", "“river” nearby"},
		{wsd.Ontology, wsd.Ontology, "They robbed the bank.", "bank", "bank.lender", "from 312 robbing to 771 lender"},
		{wsd.KangLex, wsd.Baseline, "They climbed the bank.", "bank", "bank.lender", "most frequent"},
		{wsd.Kang, wsd.Ontology, "They robbed the bank.", "bank", "bank.lender", "from 312 robbing to 771 lender"},
		{wsd.Kang, wsd.Valency, "He swung the bat.", "bat", "bat.club", "restriction"},
		{wsd.Shirai, wsd.SVM, "We sat on the river bank.", "bank", "bank.shore", "“river”"},
		{wsd.Auto, wsd.Auto, "We sat on the river bank.", "bank", "bank.shore", "this sense"},
		{wsd.Auto, wsd.Auto, "He swung the bat.", "bat", "bat.club", "restriction"},
	} {
		t.Run(string(c.method)+"/"+c.text, func(t *testing.T) {
			w := ask(t, toy(), wsd.Request{Text: c.text, Method: c.method, Explain: true}, c.surface)
			var said []string
			for _, e := range w.Evidence {
				said = append(said, e.Text)
			}
			if idOf(w) != c.want || w.Method != c.decider || !strings.Contains(strings.Join(said, "\n"), c.evidence) {
				t.Errorf("%s chose %s, because %q", w.Method, idOf(w), said)
			}
			if (w.Status == wsd.Fallback) != (c.decider == wsd.Baseline) {
				t.Errorf("status %s", w.Status)
			}
		})
	}
}

func TestClassifiersAbstainWithoutEvidence(t *testing.T) {
	for _, method := range []wsd.Method{wsd.Example, wsd.Grammar, wsd.Valency, wsd.Pattern, wsd.Cooccurrence, wsd.Ontology} {
		w := ask(t, toy(), wsd.Request{Text: "Oh, the bat!", Method: method}, "bat")
		if w.Status != wsd.Abstained || w.Sense != nil || len(w.Candidates) != 2 {
			t.Errorf("%s: %+v", method, w)
		}
	}
}

// No relation joins climbing to shore, so the path goes by way of hill. That is enough
// to overrule the other sense, where it is only a little more frequent.
func TestOntologyRelaxesToAPathAndShowsItsArithmetic(t *testing.T) {
	lex := toyLexicon()
	lex.Tagged = append(lex.Tagged[:3], slices.DeleteFunc(lex.Tagged[3:], func(p lexicon.Passage) bool { return strings.Contains(p.Text, "lent") })...)
	knowledge, request := train(lex, toyOntology()), wsd.Request{Text: "They climbed the bank.", Method: wsd.KangLex, Explain: true}
	without := ask(t, knowledge, request, "bank")
	request.Method = wsd.Kang
	with := ask(t, knowledge, request, "bank")
	if idOf(without) != "bank.lender" || idOf(with) != "bank.shore" {
		t.Fatalf("got %s without the ontology and %s with it", idOf(without), idOf(with))
	}
	evidence := with.Evidence
	e := evidence[slices.IndexFunc(evidence, func(e wsd.Evidence) bool { return e.Path != nil })]
	var route []graph.Code
	var sum float64
	for _, step := range e.Path.Steps {
		route, sum = append(route, step.To), sum+step.Penalty
	}
	if diff := cmp.Diff([]graph.Code{"013", "01", "011"}, route); diff != "" || !strings.HasSuffix(e.Text, fmt.Sprintf("costs %.2f", sum)) {
		t.Errorf("penalties add up to %v, but %s; route: %s", sum, e.Text, diff)
	}
}

// The senses have no concepts, so no path helps. One was seen with a shore, which is like a
// river, and the other with a lender, which is like money.
func TestOntologyExtendsExamplesToLikeConcepts(t *testing.T) {
	lex := toyLexicon()
	lex.Senses = append(lex.Senses, sense("shore.1", text.Noun, "011", "a coast"), sense("lender.1", text.Noun, "771", "a firm"),
		sense("club.1", text.Noun, "971", "a stick"),
		lexicon.Sense{ID: "skirt.evade", Lemma: "skirt", POS: text.Verb.Set(), Examples: []string{"They skirt the lender."}},
		lexicon.Sense{ID: "skirt.border", Lemma: "skirt", POS: text.Verb.Set(), Examples: []string{"They skirt the shore."}})
	o := toyOntology()
	// A club is no sibling of a shore, but both are now what is swung.
	o = must.Get(graph.New(o.Concepts(), nil, append(o.Relations(), graph.Relation{Source: "301", Type: "theme", Target: "011", Count: 20})))
	knowledge := train(lex, o)
	for object, want := range map[string]lexicon.SenseID{"river": "skirt.border", "club": "skirt.border", "money": "skirt.evade"} {
		w := ask(t, knowledge, wsd.Request{Text: "They skirt the " + object + ".", Method: wsd.Ontology}, "skirt")
		if w.Sense == nil || w.Sense.ID != want {
			t.Errorf("%s: got %+v, want %s", object, w.Sense, want)
		}
	}
}

// Neither sense of "jay" has an example, and no relation joins a river or money to either.
// But another flier was seen near a river, and another club near money.
func TestOntologyExtendsExamplesToSensesOfTheSameConcept(t *testing.T) {
	lex := toyLexicon()
	lex.Senses = append(lex.Senses, sense("jay.bird", text.Noun, "051", "a bird"), sense("jay.stick", text.Noun, "971", "a stick"),
		sense("crake.bird", text.Noun, "051", "a bird", "A crake, a river."), sense("crake.stick", text.Noun, "971", "a stick", "A crake, some money."))
	knowledge := train(lex, must.Get(graph.New(toyOntology().Concepts(), nil, nil)))
	for sentence, want := range map[string]lexicon.SenseID{"A jay, some money.": "jay.stick", "A jay, a river.": "jay.bird"} {
		if got := idOf(ask(t, knowledge, wsd.Request{Text: sentence, Method: wsd.Ontology}, "jay")); got != want {
			t.Errorf("%s: got %q, want %s", sentence, got, want)
		}
	}
}

func TestWordAloneFallsBackOnFrequency(t *testing.T) {
	for _, alone := range []string{"bank", " bank.", "“bank”"} {
		if w := ask(t, toy(), wsd.Request{Text: alone}, "bank"); w.Status != wsd.Fallback || idOf(w) != "bank.lender" {
			t.Errorf("%q: %s, %s", alone, w.Status, idOf(w))
		}
	}
}

func TestTiesGoToFrequencyThenToDictionaryOrder(t *testing.T) {
	lex := toyLexicon()
	lex.Tagged = nil
	request := wsd.Request{Text: "the bank", Method: wsd.Baseline}
	if got := idOf(ask(t, train(lex, toyOntology()), request, "bank")); got != "bank.shore" {
		t.Errorf("with no counts: %s", got)
	}
	lex.Senses[1].Frequency = 1
	if got := idOf(ask(t, train(lex, toyOntology()), request, "bank")); got != "bank.lender" {
		t.Errorf("with the lexicon's own figure: %s", got)
	}
}

func TestMinConfidenceMakesAutoAbstain(t *testing.T) {
	r := wsd.Request{Text: "It is a bat."}
	sure := ask(t, toy(), r, "bat").Confidence
	r.MinConfidence = float64(sure) - 0.001
	if w := ask(t, toy(), r, "bat"); w.Status != wsd.Chosen {
		t.Errorf("just under: %s", w.Status)
	}
	r.MinConfidence = float64(sure) + 0.001
	if w := ask(t, toy(), r, "bat"); w.Status != wsd.Abstained || w.Sense != nil {
		t.Errorf("just over: %s", w.Status)
	}
}

// Each word has two senses with two examples, and a last, rare one with one.
func TestExamplesAloneDoNotTeachAutoToPreferRareSenses(t *testing.T) {
	const words = 600
	coin := func(n int) string { return fmt.Sprintf("zo%c%c%cx", 'a'+n%26, 'a'+n/26%26, 'a'+n/26/26) }
	example := func(w, n int) string {
		cue := words + 3*(6*w+n)
		return fmt.Sprintf("The %s %s of %s is in the %s.", coin(cue), coin(w), coin(cue+1), coin(cue+2))
	}
	lex := &lexicon.Lexicon{Name: "coined", Lang: "en"}
	for w := range words {
		for s, count := range []int{2, 2, 1} {
			var examples []string
			for e := range count {
				examples = append(examples, example(w, 2*s+e))
			}
			lex.Senses = append(lex.Senses, sense(lexicon.SenseID(fmt.Sprint(coin(w), ".", s)), text.Noun, "051", "a thing", examples...))
		}
	}
	knowledge := train(lex, toyOntology())
	for w := 0; w < words; w += 20 {
		answer := func(sentence string) string {
			return string(idOf(ask(t, knowledge, wsd.Request{Text: sentence}, coin(w))))
		}
		if plain, cued := answer("The old "+coin(w)+" of wood is in the hall."), answer(example(w, 2)); plain != coin(w)+".0" || cued != coin(w)+".1" {
			t.Errorf("got %s with no cue, and %s with that of the second sense", plain, cued)
		}
	}
}
