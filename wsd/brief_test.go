package wsd_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/wsd"
)

func TestABriefAnswerSaysNothingTwice(t *testing.T) {
	count := func(r wsd.Request) (counts []int) {
		r.Text = "生物を食べた"
		answer := string(must.Get(json.Marshal(answerOf("ja", r))))
		for _, field := range []string{`"evidence":`, `"reading":"せいぶつ"`, `"reading":"たべる"`} {
			counts = append(counts, strings.Count(answer, field))
		}
		return counts
	}
	assert.Equal(t, []int{2, 3, 2}, count(wsd.Request{}))
	assert.Equal(t, []int{2, 2, 1}, count(wsd.Request{MaxCandidates: new(0), Explain: true}))
	assert.Equal(t, []int{0, 1, 1}, count(wsd.Request{MaxCandidates: new(0)}), "the reading of 食べる is not that of 食べた")
	assert.Equal(t, "たべ", answerOf("ja", wsd.Request{Text: "たべた"}).Words[0].Reading)
	assert.Empty(t, answerOf("ja", wsd.Request{Text: "たべた", MaxCandidates: new(0)}).Words[0].Reading)
}

func TestABriefAnswerNamesOnlyAMethodThatWasNotAskedFor(t *testing.T) {
	methodOf := func(r wsd.Request) wsd.Method {
		r.Text = "The pitcher threw the bat."
		return must.Get(toy().Disambiguate(t.Context(), r)).Words[2].Method
	}
	assert.Equal(t, wsd.Auto, methodOf(wsd.Request{}))
	assert.Empty(t, methodOf(wsd.Request{MaxCandidates: new(0)}))
	assert.Equal(t, methodOf(wsd.Request{Method: "kang"}), methodOf(wsd.Request{Method: "kang", MaxCandidates: new(0)}))
	assert.NotEmpty(t, methodOf(wsd.Request{Method: "kang"}))
}
