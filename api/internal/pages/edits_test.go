package pages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

func TestWithoutTheRightAPageSaysHowToGetIt(t *testing.T) {
	for want, v := range map[string]visitor{
		"start it with --edit":  visit(t, small()),
		"Give an editor’s key":  serveEditable(t, small(), api.Config{Editors: []api.Editor{{Name: "Ann", Key: editorKey}}}).visitor,
		"only from its own mac": {t, api.New(serveEditable(t, small(), api.Config{}).store, api.Config{Edit: true})},
	} {
		for _, target := range []string{"/concept?code=002", "/word?lemma=bank", address("disambiguate", "text", sentence), "/history", "/draft", "/queue"} {
			page := v.get(target)
			testkit.Contains(t, page.text(".rights"), want)
			equal(t, len(page.all(".action"))+len(page.all(".pencil"))+len(page.all("#editor")), 0)
		}
	}
}

func TestSignInAsksUntilTheKeyIsAnEditors(t *testing.T) {
	site := serveEditable(t, small(), api.Config{Keys: []string{readerKey}, Editors: []api.Editor{{Name: "Ann", Key: editorKey}}})
	signIn := func(key, to string) string {
		r, w := httptest.NewRequest(http.MethodGet, address("sign-in", "to", to), nil), httptest.NewRecorder()
		r.SetBasicAuth("", key)
		site.handler.ServeHTTP(w, r)
		return fmt.Sprint(w.Code, " ", len(w.Header()["Www-Authenticate"]) > 0, " ", w.Header().Get("Location"))
	}
	equal(t, signIn(readerKey, "draft"), "401 true ")
	equal(t, signIn(editorKey, "concept?code=a%2Fb"), "303 false ./concept?code=a%2Fb")
	equal(t, signIn(editorKey, "//example.org/"), "303 false ./draft")
}

func TestHistoryIsFilteredPagedAndExported(t *testing.T) {
	site := serveEditable(t, small(), api.Config{Edit: true})
	var many []string
	for i := range 120 {
		many = append(many, label("5", fmt.Sprint("pet ", i)))
	}
	site.publish("Ann", "Many", many...)
	for i := range 21 {
		site.publish("Bo", fmt.Sprint("Try ", i), label("002", fmt.Sprint("river ", i)))
	}
	site.publish("Cy", "Gloss", `{"op": "gloss", "lexicon": "en-small", "sense": "bank.1", "gloss": "a lender"}`)

	equal(t, site.get("/history?offset=20").text(".message"), "Try 1 | Try 0 | Many")
	testkit.Contains(t, site.get("/concept?code=5").text("#history"), "Ann", "pet 7", "112 more edits")
	equal(t, site.get("/history?set=1&offset=119").text(".values"), "pet 118 pet 119")
	page := site.get("/concept?code=002")
	equal(t, len(page.all("#history .message")), 5)
	testkit.Contains(t, site.get(page.all("#history a")[0].attr("href")).text(".heading h2"), "21 sets about 002 river 20")
	equal(t, site.get("/word?lemma=Bank").text("#history .values"), "a firm that keeps money a lender")
	equal(t, len(site.get("/word?lemma=river").all("#history")), 0)

	export := site.get("/history?word=bank&lang=ja").all("#export")[0].attr("href")
	equal(t, site.send(http.MethodGet, export, "").Body.String(), `{"op": "gloss", "lexicon": "en-small", "sense": "bank.1", "gloss": "a lender"}`+"\n")
	for _, target := range []string{"/history?set=99", "/revert?set=99", "/revert"} {
		testkit.Contains(t, site.expect(http.StatusNotFound, target).text(".failure"), "no such set")
	}
	testkit.Contains(t, site.expect(http.StatusUnprocessableEntity, "/history?offset=-1").text(".failure"), "offset")
}

func TestAPreviewOutlivesAFaultyTextButNotAFaultyDraft(t *testing.T) {
	site := serveEditable(t, small(), api.Config{Edit: true})
	preview := func(status int, edits, lexicon string) element {
		return site.parse(site.send(http.MethodPost, "/draft?part=preview", url.Values{"edits": {edits}, "text": {sentence}, "lexicon": {lexicon}}.Encode()), status)
	}
	page := preview(http.StatusOK, `[{"edit": `+label("002", "stream")+`}]`, "gone")
	equal(t, page.text("#changes ins"), "stream")
	testkit.Contains(t, page.text("#answers .failure"), "lexicon:")
	for edits, want := range map[string]string{"{": "JSON list", "[]": "give either", `[{"edit": {"op": "correct"}}]`: "edits[0].lexicon"} {
		testkit.Contains(t, preview(http.StatusUnprocessableEntity, edits, "").text(".failure"), want)
	}
}

func TestTextInEditsStaysText(t *testing.T) {
	site := serveEditable(t, small(), api.Config{Edit: true})
	for i, s := range hostile {
		edits := []string{
			label(s, s+"!"), fmt.Sprintf(`{"op": "define", "concept": %[1]q, "lang": "en", "text": %[1]q}`, s),
			fmt.Sprintf(`{"op": "gloss", "lexicon": "en-small", "sense": %q, "gloss": %q}`, s, s+"!"),
			fmt.Sprintf(`{"op": "correct", "lexicon": "en-small", "text": %q, "start": 0, "end": 4, "as": "name"}`, "bank "+s),
		}
		form := url.Values{"edits": {`[{"edit": ` + strings.Join(edits, `}, {"edit": `) + `}]`}, "text": {"bank " + s}}
		pages := []element{site.parse(site.send(http.MethodPost, "/draft?part=preview", form.Encode()), http.StatusOK)}
		site.publish(s, s, edits...)
		set := fmt.Sprint(i + 1)
		for _, target := range []string{address("history", "set", set), address("revert", "set", set), address("concept", "code", s), address("word", "lemma", s)} {
			pages = append(pages, site.get(target))
		}
		for _, page := range pages {
			testkit.Contains(t, page.text(".changes"), s+"!")
			inert(t, page)
		}
		page := site.get(address("queue", "text", "river "+s))
		testkit.Contains(t, page.text("#queue"), "river")
		inert(t, page)
	}
}

func TestTheQueueHasTheLeastCertainFirst(t *testing.T) {
	site := serveEditable(t, small(), api.Config{Edit: true})
	sent := strings.Repeat("The florbix and 3 rivers fall by the bank. ", 20)
	page := site.get(address("queue", "text", sent))
	certainties := append(page.texts("#queue nav small"), site.get(address("queue", "text", sent, "offset", "50")).texts("#queue nav small")...)
	equal(t, len(certainties), 80)
	last := 0
	for _, certainty := range certainties[:60] {
		var percent int
		if _, err := fmt.Sscanf(certainty, "%d%%", &percent); err != nil || percent < last {
			t.Fatalf("%s follows %d%%", certainty, last)
		}
		last = percent
	}
	equal(t, certainties[60], "not listed")
}

func TestEveryAnswerThatIsOfferedCanBePublished(t *testing.T) {
	lex := &lexicon.Lexicon{Name: "en-irregular", Lang: "en", Senses: []lexicon.Sense{
		{ID: "good.1", Lemma: "good", POS: text.Adj.Set(), Gloss: "of worth"},
		{ID: "well.1", Lemma: "well", POS: text.Adv.Set(), Gloss: "ably"},
	}}
	o := small().Ontology
	site := serveEditable(t, kb.New(o, []*kb.Volume{must.Get(kb.Train(t.Context(), lex, o, nil))}, nil), api.Config{Edit: true})
	var offered []string
	for _, choice := range site.get(address("disambiguate", "text", "It is the best soup.", "word", "10-14")).all(".choice") {
		offered = append(offered, choice.attr("data-edit"))
	}
	testkit.Contains(t, strings.Join(offered, ""), "good.1", "well.1", "no-word")
	site.publish("Ann", "Each in turn", offered...)
}

func TestAnswersFromLabelsCanBeCorrected(t *testing.T) {
	site := serveEditable(t, kb.New(small().Ontology, nil, nil), api.Config{Edit: true})
	target := address("disambiguate", "text", "A dog swims.", "word", "2-5")
	for _, page := range []string{target, address("queue", "text", "A dog.")} {
		var offered []string
		for _, choice := range site.get(page).all(".choice") {
			offered = append(offered, choice.attr("data-edit"))
		}
		testkit.Contains(t, strings.Join(offered, ""), "en-labels", `"sense":"dog"`, "no-word")
		site.publish("Ann", "Each in turn", offered[:2]...)
	}
	testkit.Contains(t, site.get(target).text("#decision"), "a correction of this very sentence decided", "what an editor chose")
}
