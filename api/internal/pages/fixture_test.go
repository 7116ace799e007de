package pages_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// hostile strings are each a concept's code and label, a word, its gloss and its example.
var hostile = []string{
	"<script>alert(1)</script>", `"><img src=x onerror=alert(1)>`, "</textarea></title><b id=x>", "=1+1", "a`]->() detach delete",
	"javascript:alert(1)", "http://example.org/a/b#c?d=1&e", "c++ (", "100%", "..", "{{.}}",
}

const sentence = "We drank from the bank of the river."

// concept takes its labels in English, Japanese and Korean, with | between them.
func concept(code graph.Code, labels string, parents ...graph.Code) graph.Concept {
	c := graph.Concept{Code: code, Parents: parents, Labels: map[string]string{}}
	for i, label := range strings.Split(labels, "|") {
		c.Labels[[]string{"en", "ja", "ko"}[i]] = label
	}
	return c
}

func relation(source graph.Code, t graph.RelationType, target graph.Code, count float64) graph.Relation {
	return graph.Relation{Source: source, Type: t, Target: target, Count: count}
}

var small = sync.OnceValue(func() *kb.KnowledgeBase {
	concepts := []graph.Concept{
		concept("0", "nature|自然|자연"), concept("00", "waters|河川", "0"), concept("000", "riverbed|川底", "00"),
		concept("001", "river bank|川岸", "00"), concept("002", "river|川|강", "00"), concept("003", "water|水", "00"),
		concept("01", "animal", "0"), concept("010", "canine", "01"), concept("5", "pet"), concept("dog", "dog", "010", "5"),
		concept("3", "action"), concept("30", "drink|飲む", "3"), concept("7", "society"), concept("70", "finance", "7"),
	}
	relations := []graph.Relation{
		relation("30", "theme", "003", 9), relation("30", "theme", "002", 1), relation("30", "source", "001", 2),
		relation("30", "source", "002", 4), relation("002", "contains", "003", 7), relation("dog", "owner-of", "30", 3),
		relation("30", "reason", "30", 1), {Source: "30", Type: "theme", Target: "7", Count: 2, Pooled: true},
	}
	relations[0].Evidence, relations[4].Evidence = "en:drink water=7|ja:水を飲む=2", graph.JoinItems(hostile)
	sense := func(id lexicon.SenseID, pos text.POS, lemma, gloss string, code graph.Code, examples ...string) lexicon.Sense {
		return lexicon.Sense{ID: id, Lemma: lemma, POS: pos.Set(), Gloss: gloss, Concepts: []graph.Code{code}, Examples: examples}
	}
	lex := &lexicon.Lexicon{Name: "en-small", Lang: "en", Senses: []lexicon.Sense{
		sense("bank.1", text.Noun, "bank", "a firm that keeps money", "70", "The bank lent us money."),
		sense("bank.2", text.Noun, "bank", "the land beside a river", "001", "We fished from the bank of the river."),
		sense("river.1", text.Noun, "river", "a large stream", "002", slices.Repeat([]string{"The river is wide."}, 20)...),
		sense("drink.1", text.Verb, "drink", "to swallow a liquid", "30"),
		sense("cafe.1", text.Noun, "cafe", "(in towns) a small restaurant that serves coffee; a tea room", "7", "The bank is by the cafe."),
		sense("fall.1", text.Verb, "fall", "to drop", "3"), sense("fall.2", text.Verb, "fall", "to lessen", "3"),
		sense("fell.1", text.Verb, "fell", "to cut down; to hew", "3"), sense("banks.1", text.Noun, "Banks", "a botanist", "3"),
	}}
	lex.Senses[7].Translations = []string{"to cut down", "to hew"}
	drink := &lex.Senses[3]
	drink.Notes, drink.Conditions = []string{"often with from"}, []grammar.Condition{{Kind: "negation", Note: "in the negative"}}
	drink.Valency = []lexicon.Restriction{{Case: "theme", Concepts: []graph.Code{"003"}}}
	for _, s := range hostile {
		concepts, relations = append(concepts, concept(graph.Code(s), s, "7")), append(relations, relation("70", "theme", graph.Code(s), 1))
		lex.Senses = append(lex.Senses, sense(lexicon.SenseID(s), text.Noun, s, s, graph.Code(s), s))
		lex.Credits = append(lex.Credits, lexicon.Credit{Source: s, Licence: "CC0", URL: s})
	}
	o := must.Get(graph.New(concepts, nil, relations))
	return kb.New(o, []*kb.Volume{must.Get(kb.Train(context.Background(), lex, o, nil))}, nil)
})

const manyChildren, manyRelations, manyLevels = 20_001, 5_000, 3_000

// large has no lexicon. Its hub has many children and many relations of equal
// penalty, and its last level has more routes to the top than could be listed.
var large = sync.OnceValue(func() *kb.KnowledgeBase {
	concepts := []graph.Concept{concept("hub", "hub"), concept("level0", "level 0"), concept("twin0", "twin 0")}
	var relations []graph.Relation
	for i := range manyChildren {
		code := graph.Code(fmt.Sprintf("http://example.org/terms/%05d", i))
		if concepts = append(concepts, concept(code, fmt.Sprint("term ", i), "hub")); i < manyRelations {
			relations = append(relations, relation("hub", "theme", code, 1))
		}
	}
	at := func(kind string, level int) graph.Code { return graph.Code(fmt.Sprint(kind, level)) }
	for i := 1; i <= manyLevels; i++ {
		parents := []graph.Code{at("level", i-1)}
		if i <= 50 {
			parents = append(parents, at("twin", i-1))
			concepts = append(concepts, concept(at("twin", i), fmt.Sprint("twin ", i), parents...))
		}
		concepts = append(concepts, concept(at("level", i), fmt.Sprint("level ", i), parents...))
	}
	return kb.New(must.Get(graph.New(concepts, nil, relations)), nil, nil)
})

const manyParents = 25

// thesaurus has codes that say nothing of order. Its concept 0 has more parents than routes are listed.
var thesaurus = sync.OnceValue(func() *kb.KnowledgeBase {
	concepts := []graph.Concept{concept("urn:t:0", "sampling"), concept("urn:t:1", "science"), concept("urn:t:99", "Écoles", "urn:t:1")}
	for i := range manyParents {
		code := graph.Code(fmt.Sprint("urn:t:", 80-i))
		concepts = append(concepts, concept(code, fmt.Sprint("field ", i+2), "urn:t:1"))
		concepts[0].Parents = append(concepts[0].Parents, code)
	}
	return kb.New(must.Get(graph.New(concepts, nil, nil)), nil, nil)
})

// address gives a page's URL, with parameters as names and values in turn.
func address(page string, pairs ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		query.Add(pair[0], pair[1])
	}
	return "/" + page + "?" + query.Encode()
}

// A visitor reads pages in process, as a browser without script would.
type visitor struct {
	testing.TB
	handler http.Handler
}

func visit(t testing.TB, knowledge *kb.KnowledgeBase) visitor {
	return visitor{t, api.New(api.Fixed(knowledge), api.Config{})}
}

func (v visitor) send(method, target, form string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, must.Get(must.Get(url.Parse("http://localhost/")).Parse(target)).String(), strings.NewReader(form))
	r.Header.Set("Accept", "text/html")
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	w := httptest.NewRecorder()
	v.handler.ServeHTTP(w, r)
	return w
}

func (v visitor) parse(w *httptest.ResponseRecorder, status int) element {
	v.Helper()
	if kind := w.Header().Get("Content-Type"); w.Code != status || !strings.HasPrefix(kind, "text/html") {
		v.Fatalf("status %d with %s, want %d: %.3000s", w.Code, kind, status, w.Body)
	}
	return element{must.Get(html.Parse(w.Body))}
}

func (v visitor) expect(status int, target string) element {
	v.Helper()
	target, _, _ = strings.Cut(target, "#")
	return v.parse(v.send(http.MethodGet, target, ""), status)
}

func (v visitor) get(target string) element {
	v.Helper()
	return v.expect(http.StatusOK, target)
}

type element struct{ *html.Node }

func (e element) attr(name string) string {
	if i := slices.IndexFunc(e.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return e.Attr[i].Val
	}
	return ""
}

// all follows a series of descendants, each a tag, a .class, an #id or name=value.
func (e element) all(selector string) (found []element) {
	step, rest, more := strings.Cut(selector, " ")
	name, value, byAttr := strings.Cut(step, "=")
	for n := range e.Descendants() {
		d := element{n}
		matches := n.Type == html.ElementNode && (n.Data == step || "#"+d.attr("id") == step || byAttr && d.attr(name) == value ||
			step[0] == '.' && slices.Contains(strings.Fields(d.attr("class")), step[1:]))
		if matches && more {
			found = append(found, d.all(rest)...)
		} else if matches {
			found = append(found, d)
		}
	}
	return found
}

// texts gives what each match reads as, with its spaces collapsed.
func (e element) texts(selector string) (texts []string) {
	for _, match := range e.all(selector) {
		var b strings.Builder
		for n := range match.Descendants() {
			if n.Type == html.TextNode {
				b.WriteString(n.Data)
			}
		}
		texts = append(texts, strings.Join(strings.Fields(b.String()), " "))
	}
	return texts
}

func (e element) text(selector string) string { return strings.Join(e.texts(selector), " | ") }

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
