package kb_test

import (
	"context"
	"io"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit/tinybert"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
	training "github.com/imichi-dev/imichi/wsd/train"
)

// firstEquivalents gives each word's first equivalent, or "" if it has none.
func firstEquivalents(t *testing.T, knowledge *kb.KnowledgeBase, sentence string, lang text.Lang) (lemmas []string) {
	t.Helper()
	answer, err := knowledge.Disambiguate(t.Context(), wsd.Request{Text: sentence, Equivalents: []text.Lang{lang}})
	require.NoError(t, err)
	for _, w := range answer.Words {
		lemmas = append(lemmas, "")
		if w.Sense != nil && len(w.Sense.Equivalents[lang]) > 0 {
			lemmas[len(lemmas)-1] = w.Sense.Equivalents[lang][0].Lemma
		}
	}
	return lemmas
}

func TestTheChosenSenseChoosesTheWord(t *testing.T) {
	got := firstEquivalents(t, must.Get(starter.KnowledgeBase()), "배를 타고 섬에 가서 배를 먹었다", "ja")
	assert.Equal(t, []string{"船", "乗る", "島", "行く", "梨", "食べる"}, got)
}

func sense(id, lemma string, pos text.POS, translations ...string) lexicon.Sense {
	return lexicon.Sense{ID: lexicon.SenseID(id), Lemma: lemma, POS: pos.Set(), Gloss: lemma, Translations: translations}
}

func with(s lexicon.Sense, change func(*lexicon.Sense)) lexicon.Sense {
	change(&s)
	return s
}

func from(origin string, s lexicon.Sense) lexicon.Sense {
	return with(s, func(s *lexicon.Sense) { s.Origin = origin })
}

func inSynset(synset, gloss string, s lexicon.Sense) lexicon.Sense {
	return with(s, func(s *lexicon.Sense) { s.Synset, s.Gloss = synset, gloss })
}

// dictionaries holds a small invented lexicon for each language.
var dictionaries = sync.OnceValue(func() (volumes []*kb.Volume) {
	for _, lex := range []*lexicon.Lexicon{
		{Name: "en", Lang: "en", Senses: []lexicon.Sense{
			inSynset("1-n", "a firm that keeps money", sense("bank.1", "bank", text.Noun)),
			inSynset("2-n", "the land beside a river", sense("bank.2", "bank", text.Noun)),
			inSynset("3-n", "a place for lessons", sense("school.1", "school", text.Noun)),
		}},
		{Name: "ja", Lang: "ja", Senses: []lexicon.Sense{
			sense("j1", "岸", text.Noun, "bank (of a river)"),
			sense("j2", "学園", text.Noun, "school"),
			sense("j3", "学校", text.Noun, "school"),
			sense("j4", "工夫", text.Noun, "device"),
			sense("j5", "勉強", text.Noun, "study"),
			sense("j6", "演奏会", text.Noun, "concert"),
			sense("j7", "コンサート", text.Noun, "concert"),
			sense("j8", "撤回", text.Verb, "cancellation"),
			with(sense("j9", "林檎", text.Noun, "apple"), func(s *lexicon.Sense) { s.Reading, s.Marks = "りんご", []lexicon.Mark{lexicon.MarkKana} }),
			sense("j10", "経済", text.Noun, "economy"),
			sense("j11", "乗用車", text.Noun, "car"),
			with(sense("j12", "車", text.Noun, "car"), func(s *lexicon.Sense) { s.Frequency = 20 }),
			sense("j13", "空", text.Noun, "sky"),
		}},
		{Name: "ko", Lang: "ko", Senses: []lexicon.Sense{
			from("學校", sense("k1", "학교", text.Noun, "school")),
			from("工夫", sense("k2", "공부", text.Noun, "study")),
			from("concert", sense("k3", "콘서트", text.Noun)),
			sense("k4", "취소하다", text.Verb, "cancel"),
			sense("k5", "사과", text.Noun, "an apple"),
			from("經濟", sense("k6", "경제", text.Noun)),
			sense("k7", "자동차", text.Noun, "car"),
			sense("k8", "하늘", text.Noun, "空"),
			sense("k9", "구름", text.Noun, "cloud"),
		}},
	} {
		volumes = append(volumes, must.Get(kb.Train(context.Background(), lex, later, nil)))
	}
	return volumes
})

func TestEachKindOfEvidenceLinks(t *testing.T) {
	knowledge := kb.New(later, dictionaries(), nil)
	for _, c := range []struct{ why, korean, japanese string }{
		{"the same characters break a tie", "학교", "学校"},
		{"a translation beats a false friend", "공부", "勉強"},
		{"a loanword meets a loanword", "콘서트", "コンサート"},
		{"a verb meets a verbal noun", "취소했다", "撤回"},
		{"kana, where that is usual", "사과", "りんご"},
		{"hanja alone", "경제", "経済"},
		{"the usual word", "자동차", "車"},
		{"a translation into the language itself", "하늘", "空"},
		{"nothing shared, nothing given", "구름", ""},
	} {
		assert.Equal(t, []string{c.japanese}, firstEquivalents(t, knowledge, c.korean, "ja"), c.why)
	}
	assert.Equal(t, []string{"하늘"}, firstEquivalents(t, knowledge, "空", "ko"))
	assert.Equal(t, []string{"학교"}, firstEquivalents(t, knowledge, "school", "ko"))
	assert.Equal(t, []string{""}, firstEquivalents(t, knowledge, "school", "en"), "the text's own language")
}

func TestEquivalentsFollowEdits(t *testing.T) {
	knowledge := kb.New(later, dictionaries(), nil)
	assert.Equal(t, []string{""}, firstEquivalents(t, knowledge, "구름", "en"))
	assert.Equal(t, []string{"空"}, firstEquivalents(t, knowledge, "하늘", "ja"))
	edited := must.Get(knowledge.WithEdits(&edit.History{
		Sets: []edit.Set{{ID: 1, Records: []edit.Record{
			{Edit: edit.Edit{Op: edit.AddSense, Lexicon: "en", Sense: "cloud.1", Lemma: "cloud", POS: "noun", Gloss: "vapour"}},
		}}},
		Lexicons: map[string]edit.Base{"ja": {Trained: edit.Training{Added: []lexicon.Sense{{ID: "j13", Lemma: "空"}}}}},
	}))
	assert.Equal(t, []string{"cloud"}, firstEquivalents(t, edited, "구름", "en"), "an added sense")
	assert.Equal(t, []string{""}, firstEquivalents(t, edited, "하늘", "ja"), "one that was added, trained on and reverted")
}

func TestASenseHasItsOwnSynsetOrItsEnglishEquivalents(t *testing.T) {
	senseOf := func(word string, langs ...text.Lang) *wsd.SenseRef {
		return must.Get(kb.New(later, dictionaries(), nil).Disambiguate(t.Context(), wsd.Request{Text: word, Lang: languages.Detect(word), Equivalents: langs})).Words[0].Sense
	}
	own, inferred := senseOf("school"), senseOf("岸", "ko")
	assert.Equal(t, []any{"3-n", false}, []any{own.Synset, own.SynsetInferred})
	assert.Equal(t, []any{"2-n", true}, []any{inferred.Synset, inferred.SynsetInferred})
	assert.Empty(t, senseOf("岸").Synset)
}

func TestARequestWithoutEquivalentsOpensNoOtherLexicon(t *testing.T) {
	broken := &kb.Volume{Info: kb.Info{Name: "en", Lang: "en"}, Model: func() ([]byte, error) { return nil, io.ErrUnexpectedEOF }}
	knowledge := kb.New(later, []*kb.Volume{broken, dictionaries()[2]}, nil)
	_, err := knowledge.Disambiguate(t.Context(), wsd.Request{Text: "학교"})
	require.NoError(t, err)
	_, err = knowledge.Disambiguate(t.Context(), wsd.Request{Text: "학교", Equivalents: []text.Lang{"en"}})
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestBadLanguagesAreRefused(t *testing.T) {
	knowledge := kb.New(later, dictionaries()[1:], nil)
	for want, langs := range map[string][]text.Lang{
		"equivalents[0]: it must be one of":                        {"fr"},
		"equivalents[1]: it must be one of":                        {"ja", "ja"},
		"equivalents[1]: the knowledge base has no lexicon for en": {"ja", "en"},
	} {
		_, err := knowledge.Disambiguate(t.Context(), wsd.Request{Text: "학교", Equivalents: langs})
		assert.ErrorContains(t, err, want)
	}
}

func TestAModelOfFormat1GivesEquivalents(t *testing.T) {
	old := must.Get(volume1(model1()).Retrain(t.Context(), later, nil))
	assert.Equal(t, []string{"bank"}, firstEquivalents(t, kb.New(later, []*kb.Volume{old, dictionaries()[1]}, nil), "岸", "en"))
}

func TestEncoderWeighsEquivalentsAgain(t *testing.T) {
	weights := must.Get(training.ReadEncoder(tinybert.Files(tinybert.New("犬 hound", "cur").Write(t))))
	encoder := &kb.Encoder{EncoderInfo: kb.EncoderInfo{Digest: kb.Digest(weights)}, Weights: func() ([]byte, error) { return weights, nil }}
	o := must.Get(starter.KnowledgeBase()).Ontology
	ja := &lexicon.Lexicon{Name: "ja", Lang: "ja", Senses: []lexicon.Sense{sense("j", "犬", text.Noun, "cur", "hound")}}
	en := &lexicon.Lexicon{Name: "en", Lang: "en", Senses: []lexicon.Sense{sense("cur", "cur", text.Noun), sense("hound", "hound", text.Noun)}}
	first := func(ofJapanese, ofEnglish *kb.Encoder, method wsd.Method) string {
		knowledge := kb.New(o, []*kb.Volume{must.Get(kb.TrainWith(t.Context(), ja, o, ofJapanese, nil)), must.Get(kb.TrainWith(t.Context(), en, o, ofEnglish, nil))}, nil)
		answer := must.Get(knowledge.Disambiguate(t.Context(), wsd.Request{Text: "犬", Lang: "ja", Method: method, Equivalents: []text.Lang{"en"}}))
		return answer.Words[0].Sense.Equivalents["en"][0].Lemma
	}
	assert.Equal(t, "hound", first(encoder, nil, ""))
	assert.Equal(t, "cur", first(encoder, nil, wsd.Fast))
	assert.Equal(t, "cur", first(nil, encoder, wsd.Auto), "an English lexicon's encoder may know no Japanese")
}
