package pages_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/imichi-dev/imichi/internal/testkit"
)

const document = "Sampling suits every field. A field 3 is no science, and sampling is no field 3. We like sampling."

func TestTheDocumentIsTheText(t *testing.T) {
	v := visit(t, thesaurus())
	page := v.get(address("subjects", "text", document, "subject", "urn:t:79"))
	equal(t, page.text(".document"), document)
	equal(t, page.text(".document .chosen"), "field 3 | field 3")
	testkit.Contains(t, v.get(address("subjects", "text", "Hello.")).text(".empty"), "no concept")

	long := url.Values{"text": {strings.Repeat(document+"\r\n", 100)}}
	testkit.Contains(t, v.parse(v.send(http.MethodPost, "/subjects", long.Encode()), http.StatusOK).text(".subjects button"), "300 mentions")
	long.Set("text", strings.Repeat("a", 100_001))
	testkit.Contains(t, v.parse(v.send(http.MethodPost, "/subjects", long.Encode()), http.StatusUnprocessableEntity).text(".failure"), "limit")
}

func TestLabelsAreExplainedOnThePage(t *testing.T) {
	page := visit(t, thesaurus()).get(address("disambiguate", "text", "We like science.", "word", "8-15", "sense", "urn:t:1"))
	equal(t, page.all(".candidates a")[0].attr("href"), "./concept?code=urn%3At%3A1")
	testkit.Contains(t, visit(t, thesaurus()).get(address("disambiguate", "text", "We like science.")).text(".glossary"), "en-labels")
}

// subjectTests are of a thesaurus that has no lexicon.
func subjectTests(b browser) {
	site := serve(b.T, thesaurus())

	b.run("document, subject, mentions, concept", func(b browser) {
		b.do(chromedp.Navigate(site))
		b.load(click(".masthead [href$=subjects]"))
		b.do(focus("textarea"), press(document))
		b.load(click(".composer .primary"))
		b.reads(".subjects li:last-child bdi", "science")
		b.load(click(".subjects li:last-child button"))
		b.reads(".document .chosen", "science")
		b.shows(":target", "science")
		b.load(click(".subjects [aria-current] a"))
		b.reads("h1", "science")
	})

	b.run("a label leads to its concept", func(b browser) {
		b.open(site, "disambiguate", "text", "We like the sciences and an ecole.")
		b.shows(".passage button:last-of-type small", "Écoles")
		b.do(click(".passage button:last-of-type"))
		b.shows(".candidates", "Écoles < science")
		b.load(click(".candidates a"))
		b.reads("h1", "Écoles")
	})
}
