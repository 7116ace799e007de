package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/subjects"
	"github.com/imichi-dev/imichi/text"
)

const subjectsRoute = "/v1/subjects"

func TestSubjectsAreAnsweredWithTheirMentions(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	list := as[subjects.SubjectList](c.post(subjectsRoute, `{"text": "🚌 The river joins a river.", "offsets": "utf16", "label_lang": "ja", "limit": null}`))
	equal(t, list.Version, small().Version)
	equal(t, list.Subjects, []subjects.Subject{{Code: "002", Label: "川", Score: 1, Mentions: []subjects.Mention{{Start: 7, End: 12}, {Start: 21, End: 26}}}})
}

func TestBadRequestsForSubjectsNameTheField(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	for field, bodies := range map[string][]any{
		"text":    {`{"text": ""}`, subjects.SubjectRequest{Text: strings.Repeat("a", text.MaxLength+1)}, subjects.SubjectRequest{Text: strings.Repeat("ﷺ", 9000)}},
		"limit":   {subjects.SubjectRequest{Text: secret, Limit: -1}},
		"lexicon": {subjects.SubjectRequest{Text: secret, Lexicon: "none"}},
		"lang":    {subjects.SubjectRequest{Text: secret, Lang: "ko"}},
		"explain": {`{"text": "a", "explain": true}`},
	} {
		for _, body := range bodies {
			c.post(subjectsRoute, body).refused(http.StatusUnprocessableEntity, field)
		}
	}
	c.post(subjectsRoute, subjects.SubjectRequest{Text: strings.Repeat("a ", text.MaxLength/2)}).want(http.StatusOK)
}
