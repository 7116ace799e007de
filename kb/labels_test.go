package kb_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// thesaurusOf reads a concept a line: its code, any parent after <, and its labels with | between them. The
// first label in each language is preferred. One that begins with ~ is hidden, and a code that begins with ! is deprecated.
func thesaurusOf(lines string) *kb.KnowledgeBase {
	var concepts []graph.Concept
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		head, labels, _ := strings.Cut(strings.TrimSpace(line), " ")
		code, parent, hasParent := strings.Cut(head, "<")
		c := graph.Concept{Code: graph.Code(strings.TrimPrefix(code, "!")), Labels: map[string]string{}}
		if c.Deprecated = code[0] == '!'; hasParent {
			c.Parents = []graph.Code{graph.Code(parent)}
		}
		for label := range strings.SplitSeq(labels, "|") {
			switch lang := string(languages.Detect(label)); {
			case label[0] == '~':
				c.HiddenLabels = append(c.HiddenLabels, graph.Text{Lang: lang, Value: label[1:]})
			case c.Labels[lang] != "":
				c.AltLabels = append(c.AltLabels, graph.Text{Lang: lang, Value: label})
			default:
				c.Labels[lang] = label
			}
		}
		concepts = append(concepts, c)
	}
	return kb.New(must.Get(graph.New(concepts, nil, nil)), nil, nil)
}

var science = sync.OnceValue(func() *kb.KnowledgeBase {
	return thesaurusOf(`
		sky Astronomy|天文学|천문학
		hole<sky Black holes|~Black wholes|ブラックホール|블랙홀
		huge<hole Supermassive black holes|超大質量ブラックホール|초대질량 블랙홀
		nebula<sky Nebulae
		lens<sky Gravitational lenses
		birth<sky Star formation
		pulsar<sky Pulsars|パルサー|펄사
		astar<sky A stars
		law<sky Brenner's law
		ring<sky Öberg rings
		gas<sky Warm hazy inner medium|WHIM
		planet<sky Planets|惑星|행성
		hermes<planet Mercury (planet)|수성
		venus<planet Venus|금성
		moon<sky The Moon
		metal Metals|금속
		quick<metal Mercury|水銀
		tin<metal Tin
		lead<metal Lead
		paint<metal 물감
		aqueous<paint 수성
		tool Tools & machines
		chip<tool GPU
		lang<tool C++
		desk<tool IT services
		aid<tool Aids
		ill AIDS patients
		pc<tool コンピューター
		test<tool DNA鑑定
		flow 流れ
		sort Sorting
		ofstar<sky Of stars
		info Information
		city 首都|수도
		run run|走る|달리다
		study give up|勉強する|공부하다
		!old Aether`)
})

// tagged gives each word that has a sense, as surface=code.
func tagged(t *testing.T, knowledge *kb.KnowledgeBase, r wsd.Request) string {
	t.Helper()
	answer, err := knowledge.Disambiguate(t.Context(), r)
	require.NoError(t, err)
	var words []string
	for _, w := range answer.Words {
		if w.Sense != nil {
			words = append(words, fmt.Sprintf("%s=%s", w.Surface, w.Sense.Concept.Code))
		}
	}
	return strings.Join(words, ", ")
}

func TestLabelsAreWords(t *testing.T) {
	for kind, cases := range map[string]map[string]string{
		"inflection": {
			"It fell into a black hole.":                  "black hole=hole",
			"One nebula hides the gravitational lens.":    "nebula=nebula, gravitational lens=lens",
			"She ran, and then she gave up.":              "ran=run, gave up=study",
			"This book is about sorting, and sorts well.": "sorting=sort",
			"We bought two GPUs.":                         "GPUs=chip",
			"犬が走った。彼は勉強しなかった。":                            "走っ=run, 勉強し=study",
			"아이가 달렸고 나는 공부했다.":                            "달렸=run, 공부했=study",
			"블랙홀은 무겁다. 펄사가 돈다. 펄사는 작다. 우리는 펄사에서는 살 수 없다.": "블랙홀=hole, 펄사=pulsar, 펄사=pulsar, 펄사=pulsar",
		},
		"spelling": {
			"The black-hole mass, or ＢＬＡＣＫ ＨＯＬＥＳ.":   "black-hole=hole, ＢＬＡＣＫ ＨＯＬＥＳ=hole",
			"Brenner’s law shapes each Oberg ring.":  "Brenner’s law=law, Oberg ring=ring",
			"It was about tools and machines in C++": "tools and machines=tool, C++=lang",
			"We wrote it in C.":                      "",
			"A full moon hid the black wholes.":      "moon=moon, black wholes=hole",
			"コンピュータでDNA鑑定をした。":                       "コンピュータ=pc, DNA鑑定=test",
			"초대질량블랙홀과 블랙 홀":                          "초대질량블랙홀=huge, 블랙 홀=hole",
		},
		"the longest wins": {
			"A supermassive black hole is a black hole.": "supermassive black hole=huge, black hole=hole",
			"超大質量ブラックホールはブラックホールだ。":                      "超大質量ブラックホール=huge, ブラックホール=hole",
		},
		"acronyms and symbols": {
			"The WHIM was found on a whim.":        "WHIM=gas",
			"Whim is no guide.":                    "",
			"HE BOUGHT IT ON A WHIM LAST YEAR":     "",
			"Teaching aids explain AIDS.":          "aids=aid",
			"It is a star among the A stars.":      "A stars=astar",
			"Millions of stars are no Of stars.":   "Of stars=ofstar",
			"Keywords:\nGPU, WHIM, CPU":            "GPU=chip, WHIM=gas",
			"This drug aids patients.":             "",
			"A star is hot.":                       "",
			"The firm says it services the cars.":  "",
			"The firm sells IT services to banks.": "IT services=desk",
		},
		"accidents": {
			"The geese flew in formation.":              "",
			"We saw a star, formation or not.":          "",
			"The sky was black. Holes were dug.":        "",
			"This may lead to pipes that contain lead.": "lead=lead",
			"See https://example.org/planets for more.": "",
			"내일 비가 올 수도 있다.":                            "",
			"彼は流れに乗り、水は流れた。":                            "流れ=flow",
			"서울은 수도이다.":                                 "수도=city",
		},
		"deprecated": {"Light needs no aether.": ""},
		"shared labels": {
			"Mercury is smaller than Venus.":       "Mercury=hermes, Venus=venus",
			"Mercury is softer than tin.":          "Mercury=quick, tin=tin",
			"We saw the Moon. Mercury rose later.": "the Moon=moon, Mercury=hermes",
			"금성과 수성을 보았다.":                         "금성=venus, 수성=hermes",
			"수성 물감을 샀다.":                           "수성=aqueous, 물감=paint",
		},
	} {
		t.Run(kind, func(t *testing.T) {
			for sentence, want := range cases {
				assert.Equal(t, want, tagged(t, science(), wsd.Request{Text: sentence}), sentence)
			}
		})
	}
}

func TestAThesaurusInCapitalsHasNoAcronyms(t *testing.T) {
	loud := thesaurusOf("1 WATER\n2 GROUND WATER\n3 SOIL MOISTURE")
	assert.Equal(t, "water=1, ground water=2", tagged(t, loud, wsd.Request{Text: "The water is ground water."}))
}

func TestASharedLabelSaysHowItWasResolved(t *testing.T) {
	first := func(s string) wsd.Word {
		return must.Get(science().Disambiguate(t.Context(), wsd.Request{Text: s, Explain: true})).Words[0]
	}
	w := first("Mercury is smaller than Venus.")
	assert.Equal(t, []any{wsd.Chosen, wsd.Ontology, 2}, []any{w.Status, w.Method, len(w.Candidates)})
	assert.Greater(t, w.Confidence, float32(0.9))
	assert.Equal(t, "Mercury < Metals", w.Candidates[1].Gloss)
	assert.Equal(t, graph.Code("venus"), w.Evidence[0].Path.Steps[1].To)

	w = first("Mercury is small.")
	assert.Equal(t, []any{wsd.Fallback, lexicon.SenseID("quick")}, []any{w.Status, w.Sense.ID})
	assert.Empty(t, tagged(t, science(), wsd.Request{Text: "Mercury is small.", MinConfidence: 0.9}))
	assert.Equal(t, "black holes", first("Black wholes").Lemma, "a hidden label is not shown")
}

func TestALabelOfManyConceptsIsResolved(t *testing.T) {
	var lines strings.Builder
	for i := range 100 {
		fmt.Fprintf(&lines, "r%d Region %[1]d\nh%[1]d<r%[1]d History\n", i)
	}
	assert.Equal(t, "history=h73, Region 73=r73", tagged(t, thesaurusOf(lines.String()), wsd.Request{Text: "A history of Region 73."}))
}

func TestLabelsAnswerEveryKindOfRequest(t *testing.T) {
	const s = "A supermassive black hole ate Mercury."
	ask := func(r wsd.Request) string { r.Text = s; return tagged(t, science(), r) }
	assert.Equal(t, "black hole=hole", ask(wsd.Request{Targets: []wsd.Target{{Start: 15, End: 25}, {Start: 26, End: 29}}}))
	assert.Equal(t, "supermassive black hole=huge", ask(wsd.Request{Targets: []wsd.Target{{At: new(16)}}}))
	assert.Equal(t, "Mercury=quick", ask(wsd.Request{Targets: []wsd.Target{{Start: 30, End: 37, Reading: wsd.Reading{Senses: []lexicon.SenseID{"quick"}}}}}))
	assert.Equal(t, "hole=pulsar", ask(wsd.Request{Targets: []wsd.Target{{Start: 21, End: 25, Reading: wsd.Reading{Lemma: "pulsar"}}}}))
	assert.Equal(t, "supermassive black hole=huge, Mercury=hermes", ask(wsd.Request{Words: wsd.AllWords, Method: wsd.Kang}))

	_, err := science().Disambiguate(t.Context(), wsd.Request{Text: s, Targets: []wsd.Target{{Start: 30, End: 37, Reading: wsd.Reading{Senses: []lexicon.SenseID{"old"}}}}})
	assert.ErrorContains(t, err, "not a sense of lexicon en-labels")

	sense := must.Get(science().Disambiguate(t.Context(), wsd.Request{Text: "black holes", LabelLang: "ko", Equivalents: []text.Lang{"ja"}})).Words[0].Sense
	assert.Equal(t, []string{"블랙홀", "ブラックホール"}, []string{sense.Concept.Label, sense.Equivalents["ja"][0].Lemma})
}

func TestLabelsAreTheDefaultOnlyWhereNoLexiconIsTheUsers(t *testing.T) {
	before := thesaurusOf("1 Rivers").Ontology
	over := func(name string, o *graph.Ontology, layers ...*kb.Layer) *kb.KnowledgeBase {
		lex := &lexicon.Lexicon{Name: name, Lang: "en", Senses: []lexicon.Sense{{ID: "river.1", Lemma: "river", POS: text.Noun.Set(), Concepts: []graph.Code{"1"}}}}
		return kb.New(o, []*kb.Volume{must.Get(kb.Train(context.Background(), lex, before, nil))}, nil, layers...)
	}
	after := science().Ontology
	assert.Equal(t, "en-mine", over("en-mine", after).DefaultLexicon("en"))
	assert.Equal(t, "ja-labels", over("en-mine", after).DefaultLexicon("ja"))
	assert.Equal(t, "en-starter", over("en-starter", before).DefaultLexicon("en"))
	assert.Empty(t, over("en-starter", before).DefaultLexicon("ja"))
	assert.Equal(t, "en-labels", over("en-starter", after).DefaultLexicon("en"))
	additions := &kb.Layer{LayerInfo: kb.LayerInfo{Name: "mine", Kind: kb.Additions, Over: "en-starter"}}
	assert.Equal(t, "en-starter", over("en-starter", after, additions).DefaultLexicon("en"))
	assert.Equal(t, "Venus=venus", tagged(t, over("en-mine", after), wsd.Request{Text: "Venus", Lexicon: "en-labels"}))

	onlyAlternative := graph.Concept{Code: "1", Labels: map[string]string{"en": "Rivers"}, Details: graph.Details{AltLabels: []graph.Text{{Lang: "ja", Value: "河川"}}}}
	assert.Equal(t, []string{"en-labels", "ja-labels"}, kb.New(must.Get(graph.New([]graph.Concept{onlyAlternative}, nil, nil)), nil, nil).LexiconNames())
}

func TestLabelledWordsNeverOverlapAndAreAnsweredAlikeAsTargets(t *testing.T) {
	pieces := []string{"black", "hole", "supermassive", "Mercury", "A", "stars", "WHIM", "-", "'s", ". ", " ", " ", " ", "\n", "㍿", "ブラック", "ホール", "走っ", "た", "펄사", "가", "공부했", "수성", "(", "🙂"}
	testkit.Property(t, func(r *rapid.T) {
		s := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 20).Draw(r, "pieces"), "")
		request := wsd.Request{Text: s, Lang: rapid.SampledFrom(languages.All()).Draw(r, "lang"), Offsets: text.Byte}
		end := 0
		for _, w := range must.Get(science().Disambiguate(t.Context(), request)).Words {
			if w.Sense == nil {
				continue
			}
			require.GreaterOrEqual(r, w.Start, end)
			end, request.Targets = w.End, []wsd.Target{{Start: w.Start, End: w.End}}
			require.Equal(r, w.Sense, must.Get(science().Disambiguate(t.Context(), request)).Words[0].Sense)
		}
	})
}
