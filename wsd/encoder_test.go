package wsd_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit/tinybert"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
	training "github.com/imichi-dev/imichi/wsd/train"
)

// tinyEncoder knows more words of each topic than the lexicon of seals does.
func tinyEncoder(t *testing.T) *kb.Encoder {
	weights := must.Get(training.ReadEncoder(tinybert.Files(tinybert.New(
		"animal sea swims fish walrus ice hunts", "stamp wax letter signed envelope clerk", "pipe leak rubber valve plumber tap", "seal",
	).Write(t))))
	return &kb.Encoder{EncoderInfo: kb.EncoderInfo{Digest: kb.Digest(weights)}, Weights: func() ([]byte, error) { return weights, nil }}
}

func seal(id lexicon.SenseID, gloss string, examples ...string) lexicon.Sense {
	return lexicon.Sense{ID: id, Lemma: "seal", POS: text.Noun.Set(), Gloss: gloss, Examples: examples}
}

func trainSeals(t *testing.T, e *kb.Encoder, senses ...lexicon.Sense) *kb.KnowledgeBase {
	o := toyOntology()
	return kb.New(o, []*kb.Volume{must.Get(kb.TrainWith(t.Context(), &lexicon.Lexicon{Name: "seals", Lang: "en", Senses: senses}, o, e, nil))}, nil)
}

const atSea, atDesk, atSink = "The walrus hunts a seal.", "The clerk signed a seal.", "The plumber has a valve seal."

func TestEncoderJudgesByGlossesAlone(t *testing.T) {
	knowledge := trainSeals(t, tinyEncoder(t), seal("stamp", "wax stamp"), seal("animal", "sea animal"))
	for sentence, want := range map[string]lexicon.SenseID{atSea: "animal", atDesk: "stamp"} {
		w := ask(t, knowledge, wsd.Request{Text: sentence}, "seal")
		require.Equal(t, []any{want, wsd.Chosen, wsd.Auto}, []any{idOf(w), w.Status, w.Method}, sentence)
		require.Equal(t, wsd.Fallback, ask(t, knowledge, wsd.Request{Text: sentence, Method: wsd.Fast}, "seal").Status)
	}
	require.Equal(t, wsd.Fallback, ask(t, knowledge, wsd.Request{Text: "seal", Lang: "en"}, "seal").Status, "a word alone has no context")
}

func TestFastIsAutoWithoutTheEncoder(t *testing.T) {
	senses := []lexicon.Sense{seal("stamp", "wax stamp", "The seal is on the letter."), seal("animal", "sea animal", "The seal swims.")}
	plain, encoded := trainSeals(t, nil, senses...), trainSeals(t, tinyEncoder(t), senses...)
	for _, sentence := range []string{atSea, "A seal swims by.", "A letter with a seal."} {
		want := ask(t, plain, wsd.Request{Text: sentence}, "seal")
		if want.Method == wsd.Auto {
			want.Method = wsd.Fast
		}
		for _, knowledge := range []*kb.KnowledgeBase{plain, encoded} {
			require.Equal(t, want, ask(t, knowledge, wsd.Request{Text: sentence, Method: wsd.Fast}, "seal"))
		}
	}
}

func TestEncodersEvidenceQuotesTheNearestUse(t *testing.T) {
	knowledge := trainSeals(t, tinyEncoder(t),
		seal("stamp", "", "The wax stamp a seal."), seal("animal", "", "The pipe leak a seal.", "The sea fish a seal."))
	w := ask(t, knowledge, wsd.Request{Text: atSea, Explain: true}, "seal")
	require.EqualValues(t, "animal", idOf(w))
	i := slices.IndexFunc(w.Evidence, func(e wsd.Evidence) bool { return e.Signal == "encoder-nearest-use" })
	require.GreaterOrEqual(t, i, 0, w.Evidence)
	require.Equal(t, "The sea fish a seal.", w.Evidence[i].Example)
	require.Equal(t, []wsd.Method{wsd.Auto, wsd.Fast}, []wsd.Method{w.Verdicts[0].Method, w.Verdicts[1].Method})
	require.Equal(t, w.Verdicts, ask(t, knowledge, wsd.Request{Text: atSea, Explain: true, Method: wsd.Baseline}, "seal").Verdicts)
}

func TestEncoderReadsEditedGlosses(t *testing.T) {
	amended := func(a lexicon.Amendments, senses ...lexicon.Sense) (answers []lexicon.SenseID) {
		m, refused := must.Get(trainSeals(t, tinyEncoder(t), senses...).Model("seals")).Amend(a)
		require.Empty(t, refused)
		for _, sentence := range []string{atSea, atSink} {
			words := must.Get(m.Disambiguate(t.Context(), wsd.Request{Text: sentence})).Words
			answers = append(answers, idOf(words[len(words)-1]))
		}
		return answers
	}
	animal, want := seal("animal", "sea animal"), []lexicon.SenseID{"animal", "ring"}
	require.Equal(t, want, amended(lexicon.Amendments{Added: []lexicon.Sense{seal("ring", "rubber pipe")}}, animal))
	require.Equal(t, want, amended(lexicon.Amendments{Glosses: []lexicon.GlossChange{{Sense: "ring", Gloss: "rubber pipe"}}}, animal, seal("ring", "wax stamp")))
}

func TestEncodersAnswerDependsOnTheSentenceAlone(t *testing.T) {
	knowledge := trainSeals(t, tinyEncoder(t), seal("stamp", "wax stamp"), seal("animal", "sea animal"))
	alone := ask(t, knowledge, wsd.Request{Text: atSea}, "seal")
	seen := 0
	for _, w := range must.Get(knowledge.Disambiguate(t.Context(), wsd.Request{Text: strings.Repeat(atSea+" ", 50)})).Words {
		if w.Surface == "seal" {
			seen++
			require.Equal(t, alone.Candidates, w.Candidates)
		}
	}
	require.Equal(t, 50, seen)
}

// TestEncoderLearnsFromRunningText has enough text for the rankers, the projection and the judge of spans.
func TestEncoderLearnsFromRunningText(t *testing.T) {
	lex := &lexicon.Lexicon{Name: "seals", Lang: "en", Senses: []lexicon.Sense{seal("stamp", "one kind"), seal("animal", "another kind")}}
	// Only the encoder reads the words within an address.
	cues := map[lexicon.SenseID][]string{"animal": {"sea", "fish"}, "stamp": {"wax", "letter"}, "": {"pipe", "leak"}}
	sentence := func(cue string, i int) string {
		return fmt.Sprintf("http://%s.example/%d seal", cue, i)
	}
	for i := range 5100 {
		id := []lexicon.SenseID{"animal", "stamp", "animal", "stamp", ""}[i%5]
		s := sentence(cues[id][i/5%2], i)
		tag := lexicon.Tag{Span: text.Span{Start: len(s) - len("seal"), End: len(s)}, Lemma: "seal", Senses: []lexicon.SenseID{id}}
		if id == "" {
			tag.Kind, tag.Senses = lexicon.Missing, nil
		}
		lex.Tagged = append(lex.Tagged, lexicon.Passage{Text: s, Coverage: lexicon.AllWords, Tags: []lexicon.Tag{tag}})
	}
	o := toyOntology()
	knowledge := kb.New(o, []*kb.Volume{must.Get(kb.TrainWith(t.Context(), lex, o, tinyEncoder(t), nil))}, nil)
	answer := func(cue string, method wsd.Method) wsd.Word {
		return ask(t, knowledge, wsd.Request{Text: sentence(cue, 6000), Method: method}, "seal")
	}
	for cue, want := range map[string]lexicon.SenseID{"walrus": "animal", "envelope": "stamp"} {
		require.Equal(t, want, idOf(answer(cue, wsd.Auto)))
		require.Greater(t, answer(cue, wsd.Auto).Confidence, answer(cue, wsd.Fast).Confidence)
	}
	require.Less(t, answer("valve", wsd.Auto).Confidence, answer("valve", wsd.Fast).Confidence, "the lexicon lacks that sense")
}

func TestEncodingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	lex := &lexicon.Lexicon{Name: "seals", Lang: "en", Senses: []lexicon.Sense{seal("stamp", "wax stamp"), seal("animal", "sea animal")}}
	_, err := kb.TrainWith(ctx, lex, toyOntology(), tinyEncoder(t), func(stage string) {
		if strings.HasPrefix(stage, "encoding") {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
}

func TestLabelsBorrowTheEncoderOfTheirLanguage(t *testing.T) {
	concept := func(code graph.Code, label string, parents ...graph.Code) graph.Concept {
		return graph.Concept{Code: code, Labels: map[string]string{"en": label}, Parents: parents}
	}
	ring := concept("ring", "seal")
	ring.Definitions = []graph.Text{{Lang: "en", Value: "rubber pipe"}}
	o := must.Get(graph.New([]graph.Concept{concept("animals", "sea animal"), concept("animal", "seal", "animals"), ring}, nil, nil))
	knowledge := kb.New(o, trainSeals(t, tinyEncoder(t), seal("any", "")).Volumes, nil)
	for sentence, want := range map[string]lexicon.SenseID{atSea: "animal", atSink: "ring"} {
		w := ask(t, knowledge, wsd.Request{Text: sentence, Lexicon: "en-labels", Explain: true}, "seal")
		require.Equal(t, []any{want, wsd.Chosen, "encoder-gloss-topic"}, []any{idOf(w), w.Status, w.Evidence[0].Signal})
		require.Equal(t, wsd.Fallback, ask(t, knowledge, wsd.Request{Text: sentence, Lexicon: "en-labels", Method: wsd.Fast}, "seal").Status)
	}
}

func TestCorrectionCountsInASentenceThatOnlyTheEncoderFindsAlike(t *testing.T) {
	const corrected = "The sea fish a seal."
	trained := must.Get(trainSeals(t, tinyEncoder(t), seal("stamp", "", "The wax stamp a seal."), seal("other", "", "The pipe leak a seal.")).Model("seals"))
	for _, want := range []lexicon.SenseID{"stamp", "other"} {
		m, _ := trained.Amend(lexicon.Amendments{Corrections: []lexicon.Correction{{Text: corrected, Span: text.Span{Start: 15, End: 19}, Sense: want}}})
		for range 2 { // the second time, its vectors are remembered
			words := must.Get(m.Disambiguate(t.Context(), wsd.Request{Text: atSea, Explain: true})).Words
			w := words[len(words)-1]
			require.Equal(t, []any{want, wsd.Auto, corrected}, []any{idOf(w), w.Method, w.Evidence[0].Example})
		}
	}
}

func TestEncoderJudgesASenseWithoutUsesByItsRelatives(t *testing.T) {
	linked := func(id, to lexicon.SenseID) lexicon.Sense {
		s := seal(id, "")
		s.Links = []lexicon.Link{{Kind: lexicon.Hypernym, Target: to}}
		return s
	}
	noun := func(lemma, gloss string) lexicon.Sense {
		return lexicon.Sense{ID: lexicon.SenseID(lemma), Lemma: lemma, POS: text.Noun.Set(), Gloss: gloss}
	}
	knowledge := trainSeals(t, tinyEncoder(t), linked("a", "stamp"), linked("b", "animal"), noun("stamp", "wax"), noun("animal", "sea fish"))
	score := func(sentence string, method wsd.Method) float32 {
		candidates := ask(t, knowledge, wsd.Request{Text: sentence, Method: method}, "seal").Candidates
		return candidates[slices.IndexFunc(candidates, func(c wsd.Candidate) bool { return c.ID == "b" })].Score
	}
	require.Equal(t, score(atSea, wsd.Fast), score(atDesk, wsd.Fast))
	require.Greater(t, score(atSea, wsd.Auto), float32(0.55))
	require.Less(t, score(atDesk, wsd.Auto), float32(0.45))
}

func TestEncoderFavoursADictionarysFirstSenseWhereGlossesSayNothing(t *testing.T) {
	score := func(senses []lexicon.Sense) float32 {
		w := ask(t, trainSeals(t, tinyEncoder(t), senses...), wsd.Request{Text: atSea}, "seal")
		require.EqualValues(t, "first", w.Candidates[0].ID)
		return w.Candidates[0].Score
	}
	glossary := []lexicon.Sense{seal("first", "wax stamp"), seal("second", "wax stamp")}
	dictionary := slices.Clone(glossary)
	for i := range 10_000 {
		lemma := fmt.Sprint("word", i)
		dictionary = append(dictionary, lexicon.Sense{ID: lexicon.SenseID(lemma), Lemma: lemma, POS: text.Noun.Set()})
	}
	require.Greater(t, score(dictionary), score(glossary)+0.15)
}

// TestEncoderLearnsFromEnglishText has Japanese senses that nothing but English sentences tell apart.
func TestEncoderLearnsFromEnglishText(t *testing.T) {
	weights := must.Get(training.ReadEncoder(tinybert.Files(tinybert.New("sea fish 海 魚", "wax letter 紙 蝋", "seal 印").Write(t))))
	encoder := &kb.Encoder{EncoderInfo: kb.EncoderInfo{Digest: kb.Digest(weights)}, Weights: func() ([]byte, error) { return weights, nil }}
	lex := &lexicon.Lexicon{Name: "seals", Lang: "ja"}
	for id, cue := range []string{"sea", "wax"} {
		id := lexicon.SenseID(fmt.Sprint(id))
		lex.Senses = append(lex.Senses, lexicon.Sense{ID: id, Lemma: "印", POS: text.Noun.Set()})
		lex.English.Glosses = append(lex.English.Glosses, lexicon.EnglishGloss{Sense: id, Lemma: "seal"})
		lex.English.Tagged = append(lex.English.Tagged, lexicon.Passage{Text: "seal " + cue, Tags: []lexicon.Tag{{Span: text.Span{End: 4}, Senses: []lexicon.SenseID{id}}}})
	}
	o := toyOntology()
	knowledge := kb.New(o, []*kb.Volume{must.Get(kb.TrainWith(t.Context(), must.Get(lexicon.Unpack(must.Get(lex.Pack()))), o, encoder, nil))}, nil)
	score := func(sentence string) float32 {
		candidates := ask(t, knowledge, wsd.Request{Text: sentence, Lang: "ja", Targets: []wsd.Target{{Start: 4, End: 5, Reading: wsd.Reading{Lemma: "印"}}}}, "印").Candidates
		return candidates[slices.IndexFunc(candidates, func(c wsd.Candidate) bool { return c.ID == "1" })].Score
	}
	require.Greater(t, score("紙、蝋、印"), score("魚、海、印")+0.05)
}
