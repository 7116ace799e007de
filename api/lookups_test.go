package api_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/wsd"
)

var lookups = []string{
	"/v1/ontology", "/v1/overview", "/v1/lexicons", "/v1/search?q=riv", "/v1/words/bank", "/v1/paths?from=30&to=003",
	"/v1/similarity?from=001&to=002", "/v1/concepts", "/v1/concepts/00", "/v1/concepts/00/children",
	"/v1/concepts/30/relations", "/v1/concepts/70/words",
}

func TestEveryLookupNamesItsVersionAndRevalidates(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	other := newClient(t, ontologyOnly(small().Ontology.Concepts(), nil), api.Config{})
	for _, target := range lookups {
		r := c.get(target)
		equal(t, as[struct{ Version string }](r).Version, small().Version)
		equal(t, r.Header().Get("Imichi-Version"), small().Version)
		tag := r.Header().Get("ETag")
		equal(t, c.get(target, "If-None-Match", `"old", `+tag).want(http.StatusNotModified).Body.Len(), 0)
		if other.get(target, "If-None-Match", tag).Code == http.StatusNotModified {
			t.Errorf("%s: the ETag outlives its version", target)
		}
	}
}

func TestLookups(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	summary := as[browse.Summary](c.get("/v1/ontology"))
	equal(t, []int{summary.Concepts, summary.Relations, summary.RelationTypes["is-a"]}, []int{21, 22, 18})

	detail := as[browse.ConceptDetail](c.get("/v1/concepts/002?lang=ja"))
	equal(t, detail.Routes, "[[0 自然 00 河川 002 川]]")
	equal(t, []any{detail.Outgoing, detail.Incoming, detail.Words}, "[map[contains:1] map[source:1] [{en-small en 1}]]")

	counts := func(query string) (counts []float64) {
		for _, r := range as[browse.Page[browse.Relation]](c.get("/v1/concepts/" + query)).Items {
			counts = append(counts, r.Count)
		}
		return counts
	}
	equal(t, counts("30/relations?sort=count"), "[9 4 2]")
	equal(t, counts("30/relations"), "[2 4 9]")
	equal(t, counts("30/relations?relations=theme&relations=location"), "[2 9]")
	equal(t, counts("002/relations?direction=in"), "[4]")
	equal(t, counts("30/relations?min_count=4"), "[4 9]")
	equal(t, counts("30/relations?class=002"), "[4]")
	c.get("/v1/concepts/30/relations?class=nothing").refused(404, "class")

	equal(t, as[browse.Page[browse.Member]](c.get("/v1/concepts/70/words")).Total, 2)
	equal(t, as[browse.Page[browse.Member]](c.get("/v1/concepts/70/words?lang=en")).Total, 2)
	equal(t, as[browse.Page[browse.Member]](c.get("/v1/concepts/70/words?lang=ko")).Total, 0)
	c.get("/v1/words/bank?lang=ko").refused(404, "lemma")
	equal(t, as[browse.WordDetail](c.get("/v1/words/BANK?lang=en")).Entries[0].Senses[1].Gloss, "the land beside a river")
	equal(t, as[browse.WordDetail](c.get("/v1/words/and%2For")).Lemma, "and/or")
	equal(t, as[browse.LexiconList](c.get("/v1/lexicons")).Lexicons[0].Credits[0].Licence, "CC0")
	likeness := as[browse.Likeness](c.get("/v1/similarity?from=bank&to=river"))
	equal(t, []any{likeness.Similarity, likeness.From.Code, likeness.Ancestor.Code}, []any{2.0 / 3, "001", "00"})
}

func TestPathsAreThoseOfTheGraph(t *testing.T) {
	c, o := newClient(t, small(), api.Config{}), small().Ontology
	from, _ := o.Lookup("30")
	to, _ := o.Lookup("000")
	for query, change := range map[string]func(*graph.Query){
		"":                             func(*graph.Query) {},
		"&k=9":                         func(q *graph.Query) { q.K = 9 },
		"&k=9&score=product":           func(q *graph.Query) { q.K, q.Score = 9, graph.Product },
		"&k=9&direction=both":          func(q *graph.Query) { q.K, q.Direction = 9, graph.Both },
		"&k=9&isa_weight=1.5":          func(q *graph.Query) { q.K, q.IsAWeight = 9, 1.5 },
		"&k=9&max_hops=3":              func(q *graph.Query) { q.K, q.MaxHops = 9, 3 },
		"&k=9&relations=theme,%20is-a": func(q *graph.Query) { q.K, q.Relations = 9, []graph.RelationType{"theme", "is-a"} },
		"&max_turns=0":                 func(q *graph.Query) { q.MaxTurns = 0 },
		"&max_repeat=0":                func(q *graph.Query) { q.MaxRepeat = 0 },
	} {
		q := graph.DefaultQuery()
		change(&q)
		want := []graph.WeightedPath{}
		for _, p := range must.Get(o.Paths(t.Context(), from, to, q)) {
			want = append(want, graph.WeightedPath{Path: p, Total: p.Cost, From: "30", To: "000"})
		}
		equal(t, as[browse.PathList](c.get("/v1/paths?from=30&to=000"+query)).Paths, want)
	}
	testkit.Contains(t, c.get("/v1/paths?from=003&to=70").Body.String(), `"paths":[]`)
	testkit.Contains(t, c.get("/v1/paths?from=0&to=0").Body.String(), `"paths":[{"cost":0,"steps":[],"total":0,"from":"0","to":"0"}]`)

	named := as[browse.PathList](c.get("/v1/paths?from=" + url.QueryEscape("飲む") + "&to=bank"))
	equal(t, []any{named.From.Matched, named.To.Matched, named.Labels}, "[label word map[001:river bank 30:drink]]")
}

func TestSearchPutsTheExactMatchFirst(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	for q, want := range map[string]graph.Code{
		"river": "002", "river bank": "001", "川": "002", "河川": "00", "0": "0", "00": "00", "000": "000",
		"C++ (": "C++ (", "ＢＵＳ": "71",
	} {
		first := as[browse.Page[browse.Hit]](c.get("/v1/search?q=" + url.QueryEscape(q))).Items[0]
		equal(t, []any{first.Code, first.Exact}, []any{want, true})
	}
	equal(t, as[browse.Page[browse.Hit]](c.get("/v1/search?q=.*")).Total, 0)
}

func TestOddCodesAndLabelsStayText(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	for _, code := range oddCodes {
		r := c.get("/v1/concepts/" + url.PathEscape(code))
		detail := as[browse.ConceptDetail](r)
		equal(t, []any{detail.Code, detail.Label}, []any{code, code})
		equal(t, r.Header().Get("Content-Type"), "application/json")
		equal(t, r.Header().Get("X-Content-Type-Options"), "nosniff")
		testkit.Contains(t, r.Header().Get("Content-Security-Policy"), "default-src 'none'")
		c.get("/v1/concepts/" + url.PathEscape(code) + "/relations").want(http.StatusOK)
		equal(t, as[browse.PathList](c.get("/v1/paths?to=7&from=" + url.QueryEscape(code))).Paths[0].Steps[0].From, code)
	}
}

func TestPagesHoldEachItemOnce(t *testing.T) {
	const children, related = 20_001, 5_000
	concepts, relations := []graph.Concept{{Code: "hub"}}, []graph.Relation(nil)
	for i := range children {
		code := graph.Code(fmt.Sprint(i))
		concepts = append(concepts, graph.Concept{Code: code, Parents: []graph.Code{"hub"}})
		if i < related {
			relations = append(relations, graph.Relation{Source: "hub", Type: "theme", Target: code, Count: 1})
		}
	}
	c := newClient(t, ontologyOnly(concepts, relations), api.Config{})
	type item struct {
		Code   graph.Code
		Target wsd.ConceptRef
	}
	for list, total := range map[string]int{"children": children, "relations": related} {
		equal(t, len(as[browse.Page[item]](c.get("/v1/concepts/hub/"+list)).Items), browse.DefaultLimit)
		seen, listed := map[item]bool{}, 0
		for offset := 0; offset < total+999; offset += 999 {
			page := as[browse.Page[item]](c.get(fmt.Sprintf("/v1/concepts/hub/%s?limit=999&offset=%d", list, offset)))
			equal(t, page.Total, total)
			for _, it := range page.Items {
				seen[it], listed = true, listed+1
			}
		}
		equal(t, []int{len(seen), listed}, []int{total, total})
	}
}

func TestLargeAnswersAreCompressed(t *testing.T) {
	c := newClient(t, small(), api.Config{})
	packed := c.get("/v1/words/thing", "Accept-Encoding", "gzip")
	equal(t, packed.Header().Get("Content-Encoding"), "gzip")
	equal(t, string(must.Get(io.ReadAll(must.Get(gzip.NewReader(packed.Body))))), c.get("/v1/words/thing").Body)
	equal(t, c.get("/v1/words/thing", "Accept-Encoding", "gzip, zstd").Header().Get("Content-Encoding"), "zstd")
	equal(t, c.get("/v1/paths?from=0&to=0", "Accept-Encoding", "gzip").Header().Get("Content-Encoding"), "")
}
