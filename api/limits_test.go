package api_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

func TestEachLimitJustUnderAndJustOver(t *testing.T) {
	parameter := func(target string) func(client, int) reply {
		return func(c client, n int) reply { return c.get(target + fmt.Sprint(n)) }
	}
	padded := func(n int) string { return `{"text":"a"}` + strings.Repeat(" ", n-len(`{"text":"a"}`)) }
	blank := func(n int) wsd.Request { return wsd.Request{Text: strings.Repeat(" ", n)} }
	targets := func(n int, word string) wsd.Request {
		return wsd.Request{Text: word, Method: wsd.Baseline, Targets: slices.Repeat([]wsd.Target{{End: len(word)}}, n)}
	}
	withLemma := func(lemma string) wsd.Request {
		return wsd.Request{Tokens: []wsd.CallerToken{{Surface: "bank", Reading: wsd.Reading{Lemma: lemma}}}}
	}
	swollen := func(n int) string { return strings.Repeat("\ufdfa", n/33) + strings.Repeat("a", n%33) } // to n bytes in NFKC
	for _, test := range []struct {
		name, field   string
		limit, status int
		ask           func(c client, n int) reply
	}{
		{"page size", "limit", browse.MaxLimit, 422, parameter("/v1/concepts?limit=")},
		{"offset", "offset", browse.MaxOffset, 422, parameter("/v1/concepts/70/words?offset=")},
		{"k", "k", graph.MaxK, 422, parameter("/v1/paths?from=30&to=0&k=")},
		{"hops", "max_hops", graph.MaxHops, 422, parameter("/v1/paths?from=30&to=0&max_hops=")},
		{"is-a weight", "isa_weight", graph.MaxIsAWeight, 422, parameter("/v1/paths?from=30&to=0&isa_weight=")},
		{"search text", "q", 1000, 422, func(c client, n int) reply { return c.get("/v1/search?q=" + strings.Repeat("a", n)) }},
		{"body", "body", api.MaxBodyBytes, 413, func(c client, n int) reply { return c.post(single, padded(n)) }},
		{"body of undeclared length", "body", api.MaxBodyBytes, 413, func(c client, n int) reply {
			r := newRequest(http.MethodPost, single, padded(n))
			r.ContentLength = -1
			return c.do(r)
		}},
		{"JSON tokens", "body", api.MaxBodyTokens, 413, func(c client, n int) reply {
			return c.post(batch, `{"requests":[[`+strings.Repeat("0,", n-8)+`0]]}`)
		}},
		{"text, all escaped", "text", text.MaxLength, 422, func(c client, n int) reply {
			return c.post(single, `{"text":"`+strings.Repeat(`\ud83c\udf63`, n)+`"}`)
		}},
		{"targets", "targets", wsd.MaxTargets, 422, func(c client, n int) reply { return c.post(single, targets(n, "x")) }},
		{"text in NFKC", "text", wsd.MaxNormalLength, 422, func(c client, n int) reply {
			return c.post(single, wsd.Request{Text: strings.Repeat("…", n/3) + strings.Repeat(".", n%3)})
		}},
		{"id", "id", wsd.MaxFieldBytes, 422, func(c client, n int) reply {
			return c.post(single, wsd.Request{Text: "bank", ID: "é" + strings.Repeat("7", n-len("é"))})
		}},
		{"target", "targets[0]", wsd.MaxFieldBytes, 422, func(c client, n int) reply {
			return c.post(single, targets(1, strings.Repeat("a", n)))
		}},
		{"target in NFKC", "targets[0]", wsd.MaxFieldBytes, 422, func(c client, n int) reply {
			word := swollen(n)
			return c.post(single, wsd.Request{Text: word, Offsets: text.Byte, Targets: []wsd.Target{{End: len(word)}}})
		}},
		{"lemma", "tokens[0].lemma", wsd.MaxFieldBytes, 422, func(c client, n int) reply {
			return c.post(single, withLemma(strings.Repeat("a", n)))
		}},
		{"lemma in NFKC", "tokens[0].lemma", wsd.MaxFieldBytes, 422, func(c client, n int) reply {
			return c.post(single, withLemma(swollen(n)))
		}},
		{"senses", "targets[0].senses", wsd.MaxSenses, 422, func(c client, n int) reply {
			r := targets(1, "bank")
			r.Targets[0].Senses = slices.Repeat([]lexicon.SenseID{"bank.1"}, n)
			return c.post(single, r)
		}},
		{"targets' lengths", "targets", api.MaxCovered, 422, func(c client, n int) reply {
			return c.post(batch, requests{[]wsd.Request{targets(n/1000, strings.Repeat("a", 1000)), targets(n%1000, "a")}})
		}},
		{"taps", "targets", api.MaxCovered / wsd.MaxFieldBytes, 422, func(c client, n int) reply {
			return c.post(single, `{"text": "a", "targets": [{"at": 0}`+strings.Repeat(`, {"at": 0}`, n-1)+`]}`)
		}},
		{"batch", "requests", api.MaxBatch, 422, func(c client, n int) reply {
			return c.post(batch, requests{slices.Repeat([]wsd.Request{{Text: "bank"}}, n)})
		}},
		{"batch size", "requests", api.MaxSize, 422, func(c client, n int) reply {
			return c.post(batch, requests{append(slices.Repeat([]wsd.Request{blank(n / 10)}, 10), blank(n%10))})
		}},
		{"explained", "explain", api.MaxExplained, 422, func(c client, n int) reply {
			return c.post(single, wsd.Request{Text: strings.Repeat("bank ", n)[:n], Explain: true})
		}},
		{"explained in NFKC", "explain", api.MaxExplained, 422, func(c client, n int) reply {
			return c.post(single, wsd.Request{Text: strings.Repeat("…", n/3) + strings.Repeat(".", n%3), Explain: true})
		}},
		{"explained in a batch", "explain", api.MaxExplained, 422, func(c client, n int) reply {
			return c.post(batch, requests{[]wsd.Request{{Text: blank(n - 1).Text, Explain: true}, {Text: "a", Explain: true}}})
		}},
		{"candidates", "text", api.MaxCandidates / manySenses, 422, func(c client, n int) reply {
			return c.post(single, targets(n, "thing"))
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := newClient(t, small(), api.Config{Timeout: time.Hour})
			test.ask(c, test.limit).want(http.StatusOK)
			p := test.ask(c, test.limit+1).refused(test.status, test.field)
			if test.name != "candidates" && test.name != "offset" {
				testkit.Contains(t, p.Detail, fmt.Sprint(test.limit))
			}
		})
	}
}

func TestHeaderLimit(t *testing.T) {
	const slack = 4096 // that net/http adds
	url, _ := serve(t, api.Fixed(small()), api.Config{})
	for length, want := range map[int]int{api.MaxHeaderBytes - 200: http.StatusNotFound, api.MaxHeaderBytes + 2*slack: 431} {
		equal(t, send(http.DefaultClient, http.MethodGet, url+"/v1/words/"+strings.Repeat("a", length), nil), want)
	}
}

// dense gives a ten-way tree of concepts, with random relations between them.
func dense(concepts, relationsEach int) *kb.KnowledgeBase {
	random, types := rand.New(rand.NewPCG(1, 2)), graph.RelationTypes()[1:14]
	code := func(i int) graph.Code { return graph.Code(fmt.Sprint(i)) }
	nodes, relations := make([]graph.Concept, concepts), []graph.Relation(nil)
	for i := range nodes {
		if nodes[i].Code = code(i); i >= 10 {
			nodes[i].Parents = []graph.Code{code(i/10 - 1)}
		}
		for range relationsEach {
			relations = append(relations, graph.Relation{
				Source: code(i), Type: types[random.IntN(len(types))], Target: code(random.IntN(concepts)), Count: 1 + 5*random.ExpFloat64(),
			})
		}
	}
	return ontologyOnly(nodes, relations)
}

func TestWorkEndsAtItsDeadline(t *testing.T) {
	hurried := api.Config{Timeout: time.Nanosecond, SearchTimeout: time.Nanosecond}
	c := newClient(t, small(), hurried)
	for _, r := range []reply{
		newClient(t, dense(1110, 30), hurried).get("/v1/paths?from=500&to=900&k=100&max_hops=32&direction=both"),
		c.post(single, wsd.Request{Text: "bank"}),
		c.post(single, wsd.Request{Text: "florbix"}),
		c.post(subjectsRoute, `{"text": "bank"}`),
		c.post(batch, requests{[]wsd.Request{{Text: "bank"}}}),
	} {
		testkit.Contains(t, r.refused(http.StatusServiceUnavailable, "").Detail, "deadline")
		equal(t, r.Header().Get("Retry-After"), 1)
	}
}

func TestAPageIsNotDrawnPastItsDeadline(t *testing.T) {
	r := newClient(t, small(), api.Config{SearchTimeout: time.Nanosecond}).get("/overview")
	testkit.Contains(t, r.refused(http.StatusServiceUnavailable, "").Detail, "deadline")
}
