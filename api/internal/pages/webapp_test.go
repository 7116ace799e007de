package pages_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/api/internal/apitest"
	"github.com/imichi-dev/imichi/internal/must"
)

// serveWebApp serves the page of docs/guides/web-app.md, and on another origin the API that it calls.
func serveWebApp(t *testing.T) string {
	page := string(must.Get(os.ReadFile("../../../testdata/webapp/index.html")))
	site := httptest.NewUnstartedServer(nil)
	origin := "http://" + site.Listener.Addr().String()
	server := httptest.NewServer(api.New(api.Fixed(apitest.Starter(t)), api.Config{Origins: []string{origin}}))
	t.Cleanup(server.Close)
	site.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, strings.ReplaceAll(page, "http://"+api.DefaultAddr, server.URL))
	})
	site.Start()
	t.Cleanup(site.Close)
	return site.URL
}

func TestTheGuidesWebAppInChromium(t *testing.T) {
	b, site := launch(t), serveWebApp(t)
	gloss := func(b browser, text, target string) {
		b.do(chromedp.Navigate(site))
		b.shows("main", "hang") // the page's own example is answered
		b.holds("(f => { f.text.value = %q; f.target.value = %q; f.requestSubmit(); return true })(document.forms[0])", text, target)
	}

	b.run("furigana and equivalents after an emoji", func(b browser) {
		gloss(b, "🎨絵をかけて、歩いた。", "en")
		b.reads("ruby", "絵え", "歩ある")
		b.reads(".word small", "painting", "hang", "walk")
		b.shows(".word[title*=ぶら下げる]", "かけて")
	})
	b.run("markup stays text, and an unknown word has no gloss", func(b browser) {
		gloss(b, "<b> 배를 타고 florbix 섬에", "ja")
		b.reads("main", "<b> 배船를 타고乗る florbix 섬島에")
	})
	b.run("a refusal is shown", func(b browser) {
		gloss(b, strings.Repeat("a", 100_001), "ja")
		b.shows("main", "No answer: text")
	}, http.StatusUnprocessableEntity)
}
