package subjects_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

type request = subjects.SubjectRequest

func concept(code, parent graph.Code, en, ja string) graph.Concept {
	c := graph.Concept{Code: code, Labels: map[string]string{"en": en, "ja": ja}}
	if parent != "" {
		c.Parents = []graph.Code{parent}
	}
	return c
}

var farming = []graph.Concept{
	concept("farm", "", "Farming", "農業"), concept("soil", "farm", "Soil erosion", "土壌侵食"), concept("rice", "farm", "Rice", "米"),
	concept("field", "farm", "Rice fields", "水田"), concept("goat", "farm", "Goats", "山羊"), concept("tax", "", "Taxes", "税金"),
}

func thesaurus(concepts ...graph.Concept) *kb.KnowledgeBase {
	return kb.New(must.Get(graph.New(concepts, nil, nil)), nil, nil)
}

// listed gives each subject as its code and its mentions. A scattered one has ~ before it.
func listed(t *testing.T, knowledge *kb.KnowledgeBase, r request) (rows []string) {
	t.Helper()
	list, err := subjects.Find(t.Context(), knowledge, r)
	require.NoError(t, err)
	for _, s := range list.Subjects {
		row := string(s.Code)
		for _, m := range s.Mentions {
			row += map[bool]string{false: "|", true: "|~"}[m.Scattered] + string([]rune(r.Text)[m.Start:m.End])
		}
		rows = append(rows, row)
	}
	return rows
}

func TestSubjectsComeByWeightWithTheirMentions(t *testing.T) {
	knowledge := thesaurus(farming...)
	const s = "Taxes rose. A goat got into the rice field, and other rice fields were lost."
	assert.Equal(t, []string{"field|rice field|rice fields", "goat|goat", "tax|Taxes"}, listed(t, knowledge, request{Text: s}))
	list := must.Get(subjects.Find(t.Context(), knowledge, request{Text: s, Limit: 1, LabelLang: "ja"}))
	assert.Equal(t, []any{3, 1, "水田", "en-labels"}, []any{list.Total, len(list.Subjects), list.Subjects[0].Label, list.Lexicon})
	assert.NotNil(t, must.Get(subjects.Find(t.Context(), knowledge, request{Text: "Hello."})).Subjects)
}

func TestALabelsWordsMayStandApart(t *testing.T) {
	knowledge := thesaurus(farming...)
	assert.Equal(t, []string{"soil|~erosion of the soil"}, listed(t, knowledge, request{Text: "We fear the erosion of the soil."}))
	assert.Equal(t, []string{"soil|~土壌の侵食"}, listed(t, knowledge, request{Text: "土壌の侵食が進む。"}))
	assert.Empty(t, listed(t, knowledge, request{Text: "We fear erosion. The soil is thin, erosion or not."}))

	knowledge = thesaurus(concept("1", "", "Coastal erosion", ""), concept("2", "", "Renal failure", ""),
		concept("3", "", "Price inflation", ""), concept("4", "", "AIDS patients", ""))
	assert.Equal(t, []string{"3|~Prices inflate"}, listed(t, knowledge, request{Text: "Prices inflate when the state aids its patients."}))
	assert.ElementsMatch(t, []string{"1|~erosion of the coast", "2|~kidney failure"}, listed(t, knowledge, request{Text: "He saw the erosion of the coast, and died of kidney failure."}))
}

func TestOffsetsIndexWhatWasSent(t *testing.T) {
	assert.Equal(t, []string{"field|rice</b> fields"}, listed(t, thesaurus(farming...), request{Text: `<p class="goats">🌾 <b>rice</b> fields</p>`, Format: wsd.HTML}))
	assert.Equal(t, []string{"soil|土壌\n侵食"}, listed(t, thesaurus(farming...), request{Text: "これは土壌\n侵食だ。", LineBreaks: wsd.IgnoreBreaks}))
}

func TestALongDocumentLosesNoMention(t *testing.T) {
	const times = 1500
	sentence := "They say that soil erosion harms the land" + strings.Repeat(" ", 30) + "there. "
	r := request{Text: strings.Repeat(sentence, times)}
	mentions := must.Get(subjects.Find(t.Context(), thesaurus(farming...), r)).Subjects[0].Mentions
	require.Len(t, mentions, times)
	assert.Equal(t, "soil erosion", r.Text[mentions[times-1].Start:mentions[times-1].End])

	_, err := subjects.FindShort(t.Context(), thesaurus(farming...), r)
	assert.ErrorContains(t, err, "the limit is 100000")
}

func TestFaultsNameTheirField(t *testing.T) {
	for field, r := range map[string]request{
		"text": {Text: strings.Repeat("a", subjects.MaxLength+1)}, "limit": {Text: "a", Limit: -1}, "lang": {Text: "쌀"},
		"lexicon": {Text: "a", Lexicon: "ko-labels"}, "format": {Text: "a", Format: "pdf"}, "offsets": {Text: "a", Offsets: "line"},
	} {
		_, err := subjects.Find(t.Context(), thesaurus(farming...), r)
		var fault *wsd.RequestError
		require.ErrorAs(t, err, &fault, field)
		assert.Equal(t, field, fault.Field)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := subjects.Find(ended, thesaurus(farming...), request{Text: "Goats."})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestALexiconAndTheLabelsCountTogether(t *testing.T) {
	noun := func(lemma string, code graph.Code) lexicon.Sense {
		return lexicon.Sense{ID: lexicon.SenseID(lemma), Lemma: lemma, POS: text.Noun.Set(), Concepts: []graph.Code{code}}
	}
	lex := &lexicon.Lexicon{Name: "en-farm", Lang: "en", Senses: []lexicon.Sense{noun("paddy", "field"), noun("rice", "rice"), noun("levy", "tax")}}
	volume := must.Get(kb.Train(t.Context(), lex, thesaurus(farming...).Ontology, nil))
	over := func(more ...graph.Concept) *kb.KnowledgeBase {
		return kb.New(thesaurus(append(more, farming...)...).Ontology, []*kb.Volume{volume}, nil)
	}
	r := request{Text: "A paddy is a rice field. There is a levy on goats."}
	assert.ElementsMatch(t, []string{"field|paddy|rice field", "tax|levy", "goat|goats"}, listed(t, over(), r))
	assert.Contains(t, listed(t, over(concept("levy", "tax", "Levies", "賦課金")), r), "levy|levy", "an added concept needs no training")

	replaced := kb.New(thesaurus(concept("1", "", "Levies", "")).Ontology, []*kb.Volume{volume}, nil)
	assert.Equal(t, []string{"1|levy"}, listed(t, replaced, r))
	assert.Equal(t, "en-labels", must.Get(subjects.Find(t.Context(), replaced, r)).Lexicon)
}

func TestTheStarterGivesOneSetOfKeys(t *testing.T) {
	knowledge := must.Get(starter.KnowledgeBase())
	var first []graph.Code
	for _, s := range []string{"The ship is on the sea, and has an island to go to.", "船が海にあり、島へ行く。", "배를 타고 바다에 있는 섬으로 간다."} {
		var codes []graph.Code
		for _, subject := range must.Get(subjects.Find(t.Context(), knowledge, request{Text: s, Limit: 3})).Subjects {
			codes = append(codes, subject.Code)
		}
		if slices.Sort(codes); first == nil {
			first = codes
		}
		assert.Len(t, codes, 3)
		assert.Equal(t, first, codes, s)
	}
}

func TestScoresAddUpAndMentionsAreInOrder(t *testing.T) {
	knowledge := thesaurus(farming...)
	testkit.Property(t, func(r *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("soil erosion rice fields goat taxes of the . , 🙂")), 1, 40).Draw(r, "words")
		s := strings.Join(words, " ")
		list := must.Get(subjects.Find(t.Context(), knowledge, request{Text: s, Offsets: text.Byte}))
		sum, last := float32(0), float32(1)
		for _, subject := range list.Subjects {
			require.True(r, 0 < subject.Score && subject.Score <= last, fmt.Sprint(list.Subjects))
			sum, last = sum+subject.Score, subject.Score
			end := 0
			for _, m := range subject.Mentions {
				require.True(r, end <= m.Start && m.Start < m.End && m.End <= len(s), fmt.Sprint(subject))
				end = m.End
			}
		}
		require.InDelta(r, min(list.Total, 1), sum, 1e-4)
	})
}

func TestImpliedSubjectsAreGivenOnlyOnRequest(t *testing.T) {
	o := must.Get(graph.New(farming, []graph.RelationType{"related"}, []graph.Relation{
		{Source: "goat", Type: "related", Target: "soil", Count: 1}, {Source: "goat", Type: "related", Target: "rice", Count: 1},
		{Source: "goat", Type: "theme", Target: "tax", Count: 1},
	}))
	r := request{Text: "Goats like rice."}
	assert.Equal(t, []string{"goat|Goats", "rice|rice"}, listed(t, kb.New(o, nil, nil), r))
	r.Implied = true
	implied := map[graph.Code][]graph.Code{}
	for _, s := range must.Get(subjects.Find(t.Context(), kb.New(o, nil, nil), r)).Subjects {
		implied[s.Code] = s.ImpliedBy
		assert.NotNil(t, s.Mentions)
	}
	assert.Equal(t, map[graph.Code][]graph.Code{"goat": nil, "rice": nil, "farm": {"goat", "rice"}, "soil": {"goat"}}, implied)
}
