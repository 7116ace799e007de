package pages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/api/internal/pages"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
)

func TestSearchPutsTheExactMatchFirst(t *testing.T) {
	v := visit(t, small())
	for query, want := range map[string]string{
		"river": "002 river", "ＲＩＶＥＲ": "002 river", "川": "002 river", "0": "0 nature", "00": "00 waters", "000": "000 riverbed",
		"C++ (": "c++ ( c++ (",
	} {
		page := v.get(address("search", "q", query))
		equal(t, page.texts(".entries a")[0], want)
		testkit.Contains(t, page.texts(".entries li")[0], "exact")
		suggested := v.get(address("search", "q", query, "part", "suggestions")).all("role=option")[0]
		equal(t, suggested.attr("href"), page.all(".entries a")[0].attr("href"))
	}
	testkit.Contains(t, v.get("/search?q=.*").text(".empty"), "No code, label or word matches")
}

func TestLabelsSwitchAndNameTheirLanguage(t *testing.T) {
	v := visit(t, small())
	page := v.get("/concept?code=30&sort=count")
	japanese := v.get(page.all(".languages lang=ja")[0].attr("href"))
	equal(t, japanese.text("h1 lang=ja"), "飲む")
	equal(t, japanese.text(".routes lang=en"), "action") // it has no Japanese label
	equal(t, japanese.text("aria-sort=descending"), "Count")
	equal(t, v.get(japanese.all("#relations .concept")[0].attr("href")).text("h1"), "水")
	equal(t, v.get("/concept?code=002&lang=ko").text("h1 lang=ko"), "강")
	equal(t, v.get("/concept?code=002&lang=xx").text("h1 lang=en"), "river")
}

func TestConceptShowsEveryRouteAndItsWords(t *testing.T) {
	v := visit(t, small())
	equal(t, v.get("/concept?code=dog").text(".routes bdi"), "nature | animal | canine | pet")
	page := v.get("/concept?code=001")
	equal(t, page.text(".tree aria-current=page"), "001 river bank")
	link := page.all(".words a")[0].attr("href")
	_, anchor, _ := strings.Cut(link, "#")
	testkit.Contains(t, v.get(link).text("#"+anchor), "the land beside a river", "We fished")
	testkit.Contains(t, v.get("/word?lemma=drink").text(".facts"), "its clause is negative", "in the negative", "often with from", "003 water")
}

func TestRelationsAreFilteredAndSorted(t *testing.T) {
	v := visit(t, small())
	for query, want := range map[string]string{
		"direction=in&relations=owner-of": "dog", "relations=source&sort=count": "river | river bank",
		"relations=source&sort=mi": "river bank | river", "relations=agent": "",
		"min_count=4&sort=count": "water | river", "class=5": "dog", "class=00&relations=source&min_count=3": "river",
		"class=7": "", "class=7&pooled=true": "society",
	} {
		equal(t, v.get("/concept?code=30&"+query).text("#relations tbody .concept bdi"), want)
	}
	equal(t, v.get("/concept?code=30").text(".chips a"), "all types | theme 2 | source 2 | reason 1 | owner-of 1")
	equal(t, v.get("/concept?code=30&min_count=2&pooled=true").text(".chips a"), "all types | theme 2 | source 2 | owner-of 1")
}

func TestRelationsShowWhatTheyRestOn(t *testing.T) {
	v := visit(t, small())
	for _, target := range []string{"/concept?code=30", "/relations?from=3&to=0", "/paths?from=30&to=003&relations=theme&k=1"} {
		equal(t, v.get(target).text(".pairs li"), "drink water 7 | 水を飲む 2")
	}
	equal(t, v.get("/concept?code=30&pooled=true").text("tbody .badge"), "pooled")
	equal(t, v.get("/relations?from=3&to=7").text("tbody .badge"), "")
	equal(t, v.get("/relations?from=3&to=7&pooled=true").text("tbody .badge"), "pooled")
	testkit.Contains(t, v.get("/concept?code=30&relations=source").text(".meanings dd"), "starts from the target")
}

func TestLongListsShowEachItemOnce(t *testing.T) {
	v := visit(t, large())
	for start, c := range map[string]struct {
		items string
		total int
	}{"/tree?code=hub": {".tree .concept", manyChildren}, "/concept?code=hub": {"#relations tbody .concept", manyRelations}} {
		seen, shown := map[string]bool{}, 0
		for page := v.get(start); ; page = v.get(page.all("rel=next")[0].attr("href")) {
			items := page.all(c.items)
			for _, item := range items {
				seen[item.attr("href")] = true
			}
			shown += len(items)
			equal(t, len(items) <= 50, true)
			testkit.Contains(t, strings.ReplaceAll(page.text(".pager span"), ",", ""), fmt.Sprintf("%d of %d", shown, c.total))
			if len(page.all("rel=next")) == 0 {
				break
			}
		}
		equal(t, shown, c.total)
		equal(t, len(seen), c.total)
	}
	testkit.Contains(t, v.get("/tree?code=hub&offset=999999").text(".pager"), "The list ends at 20,001")
}

func TestPictureSaysHowManyItLeftOut(t *testing.T) {
	page := visit(t, large()).get("/concept?code=hub")
	equal(t, len(page.all(".picture a"))-len(page.all(".picture .edge")), 11)
	testkit.Contains(t, page.text("figcaption"), "11 links drawn, 24,990 left out")
	testkit.Contains(t, visit(t, small()).get("/concept?code=dog").text("figcaption"), "3 links drawn, none left out")
}

func TestWideAndDeepHierarchiesGiveSmallPages(t *testing.T) {
	v := visit(t, large())
	page := v.get(address("concept", "code", "http://example.org/terms/12345"))
	equal(t, page.text(".tree aria-current=page"), "12345 term 12345")
	equal(t, page.text(".tree .more"), "12,320 before | 7,641 more")
	equal(t, visit(t, small()).get(address("concept", "code", hostile[0])).text(".tree aria-current=page"), hostile[0]) // a long code is left out
	page = v.get("/concept?code=level3000")
	testkit.Contains(t, page.text("details"), "2,990 more levels", "first 20 routes")
	equal(t, len(page.all("a")) < 300, true)
}

func TestEveryPageAnswersWithoutALexicon(t *testing.T) {
	v, unlabelled := visit(t, large()), visit(t, kb.New(must.Get(graph.New([]graph.Concept{{Code: "0"}}, nil, nil)), nil, nil))
	for _, target := range []string{"/", "/disambiguate", "/subjects", "/overview"} {
		testkit.Contains(t, unlabelled.get(target).text(".empty"), "no lexicon")
		v.get(target)
	}
	testkit.Contains(t, v.expect(http.StatusUnprocessableEntity, address("disambiguate", "text", "강")).text(".failure"), "no lexicon for ko")
	testkit.Contains(t, v.get("/members?code=hub").text(".empty"), "No word")
	testkit.Contains(t, v.get("/paths?from=hub&to=level3").text(".empty"), "No path")
}

func TestFailuresArePagesThatNameTheCause(t *testing.T) {
	v := visit(t, small())
	for target, want := range map[string]string{
		"/concept?code=30&sort=size": "sort: it must be", "/concept?code=30&offset=x": "offset: it must be a whole number",
		"/concept?code=30&min_count=NaN": "min_count", "/concept?code=30&pooled=maybe": "pooled",
		"/tree?offset=-1": "offset", "/search?q=a&kind=b": "kind", "/search?q=%zz": "wrongly encoded",
		"/paths?from=30&to=003&k=0": "k: it must be from 1", "/paths?from=30&to=003&isa_weight=NaN": "isa_weight",
		"/paths?from=30&to=003&relations=x": "relations", "/disambiguate?text=bank&method=x": "method",
		"/disambiguate?text=bank&word=x": "word", "/disambiguate?text=bank&word=2-99": "outside the text",
	} {
		testkit.Contains(t, v.expect(http.StatusUnprocessableEntity, target).text(".failure"), want)
	}
	testkit.Contains(t, v.expect(http.StatusNotFound, "/word?lemma=florbix").text("main"), "no such word", "Search for “florbix”")
	page := v.expect(http.StatusNotFound, "/paths?from=30&to=nowhere")
	equal(t, page.all("aria-invalid=true")[0].attr("value"), "nowhere")
	equal(t, v.expect(http.StatusNotFound, "/a/b/c").all("rel=stylesheet")[0].attr("href"), "./../../assets/workbench.css")
	equal(t, v.send(http.MethodGet, "/v1/concepts/x", "").Header().Get("Content-Type"), "application/problem+json")
}

func TestPagesNeedTheKeyAndAVersion(t *testing.T) {
	locked := visitor{t, api.New(api.Fixed(small()), api.Config{Keys: []string{"k3y-0123456789abcdef"}})}
	waiting := visitor{t, api.New(api.Fixed(nil), api.Config{})}
	for _, p := range pages.All() {
		testkit.Contains(t, locked.expect(http.StatusUnauthorized, p.Route).text(".failure"), "give it as the password")
		testkit.Contains(t, waiting.expect(http.StatusServiceUnavailable, p.Route).text(".failure"), "no version is loaded yet")
	}
}

func TestTextStaysText(t *testing.T) {
	v := visit(t, small())
	for _, s := range hostile {
		for target, where := range map[string]string{
			address("concept", "code", s): "h1", address("concept", "code", "70"): "#relations", address("tree", "code", "7"): ".tree",
			address("word", "lemma", s): ".definition", address("members", "code", s): ".entries", address("search", "q", s): ".entries",
			address("search", "q", s, "part", "suggestions"): "role=option", address("paths", "from", "70", "to", s): ".chain",
			address("disambiguate", "text", s+" bank"): "textarea", address("overview"): "#lexicons",
			address("subjects", "text", s+" bank"): ".document",
		} {
			page := v.get(target)
			testkit.Contains(t, page.text(where), s)
			inert(t, page)
		}
		page := v.expect(http.StatusNotFound, address("concept", "code", s+"x"))
		testkit.Contains(t, page.text("main"), s)
		inert(t, page)
	}
}

// inert checks that a page has no script or style but the assets.
func inert(t *testing.T, page element) {
	t.Helper()
	for n := range page.Descendants() {
		e := element{n}
		source := e.attr("src")
		inline := slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "style" || strings.HasPrefix(a.Key, "on") })
		foreign := n.Type == html.ElementNode && slices.Contains([]string{"script", "style", "img"}, n.Data) && !strings.HasPrefix(source, "./assets/")
		if inline || foreign || e.attr("id") == "x" || strings.HasPrefix(e.attr("href"), "javascript:") {
			t.Errorf("a page holds <%s %v>", n.Data, n.Attr)
		}
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	v := visit(t, small())
	queue, seen := []string{"/", address("disambiguate", "text", sentence)}, map[string]bool{}
	for len(queue) > 0 {
		w := v.send(http.MethodGet, queue[0], "")
		testkit.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self'; style-src 'self';")
		if w.Code != http.StatusOK {
			t.Fatalf("%s has status %d", queue[0], w.Code)
		}
		for _, a := range v.parse(w, http.StatusOK).all("a") {
			link, err := url.Parse(a.attr("href"))
			if err != nil || !strings.HasPrefix(link.Path, "./") || link.Path == "./docs" || strings.HasPrefix(link.Path, "./v1/") {
				continue
			}
			// One link of each shape is followed: a page with a set of parameters, or a concept.
			shape := []string{link.Path, link.Query().Get("code")}
			for name := range link.Query() {
				shape = append(shape, name)
			}
			if key := fmt.Sprint(slices.Sorted(slices.Values(shape))); !seen[key] {
				link.Fragment, seen[key] = "", true
				queue = append(queue, link.String())
			}
		}
		queue = queue[1:]
	}
	equal(t, len(seen) > 100, true)
}
