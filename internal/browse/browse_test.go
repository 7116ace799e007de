package browse_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// rivers has one root above two classes, and two lexicons with the same words.
func rivers() *kb.KnowledgeBase {
	concept := func(code graph.Code, label string, parents ...graph.Code) graph.Concept {
		return graph.Concept{Code: code, Parents: parents, Labels: map[string]string{"en": label}}
	}
	o := must.Get(graph.New([]graph.Concept{
		concept("top", "all"), concept("0", "nature", "top"), concept("3", "action", "top"),
		concept("00", "river", "0"), concept("01", "river bank", "0"), concept("30", "fishing", "3"), concept("31", "saving", "3", "0"),
	}, nil, []graph.Relation{
		{Source: "30", Type: "location", Target: "01", Count: 6}, {Source: "00", Type: "contains", Target: "00", Count: 1},
		{Source: "00", Type: "reason", Target: "30", Count: 1},
	}))
	var senses []lexicon.Sense
	for i, s := range [][2]string{{"bank", "31"}, {"bank", "01"}, {"river", "00"}, {"riverside", "01"}, {"rivet", "3"}} {
		senses = append(senses, lexicon.Sense{ID: lexicon.SenseID(fmt.Sprint(i)), Lemma: s[0], POS: text.Noun.Set(), Concepts: []graph.Code{graph.Code(s[1])}})
	}
	var volumes []*kb.Volume
	for _, name := range []string{"a", "b"} {
		volumes = append(volumes, must.Get(kb.Train(context.Background(), &lexicon.Lexicon{Name: name, Lang: "en", Senses: senses}, o, nil)))
	}
	return kb.New(o, volumes, map[text.Lang]string{"en": "b"})
}

func ExamplePaths() {
	list := must.Get(browse.Paths(context.Background(), rivers(), browse.Name{Text: "fishing"}, browse.Name{Text: "bank"}, graph.DefaultQuery(), "en"))
	step := list.Paths[0].Steps[0]
	fmt.Println("bank is a", list.To.Matched, "with", len(list.To.Concepts), "concepts")
	fmt.Println(list.Labels[step.From], step.Relation, list.Labels[step.To])
	// Output:
	// bank is a word with 2 concepts
	// fishing location river bank
}

func ExampleSearch() {
	for _, hit := range must.Get(browse.Search(rivers(), browse.SearchQuery{Text: " River"})).Items {
		fmt.Println(hit.Kind, hit.Label, hit.Lexicon+string(hit.Code), hit.Exact)
	}
	// Output:
	// concept river 00 true
	// word river b true
	// word river a true
	// concept river bank 01 false
	// word riverside b false
	// word riverside a false
}

func checkWindow[T any](t *rapid.T, list func(browse.Window) (*browse.Page[T], error)) {
	w := browse.Window{Offset: rapid.IntRange(0, 9).Draw(t, "offset"), Limit: rapid.IntRange(1, 9).Draw(t, "limit")}
	all, page := must.Get(list(browse.Window{})).Items, must.Get(list(w))
	if want := all[min(w.Offset, len(all)):min(w.Offset+w.Limit, len(all))]; page.Total != len(all) || !reflect.DeepEqual(page.Items, want) {
		t.Fatalf("got %v of %d, want %v of %d", page.Items, page.Total, want, len(all))
	}
}

func TestAPageIsASliceOfItsList(t *testing.T) {
	knowledge := rivers()
	testkit.Property(t, func(t *rapid.T) {
		query := rapid.SampledFrom([]string{"r", "river", "0", "bank", " "}).Draw(t, "query")
		checkWindow(t, func(w browse.Window) (*browse.Page[browse.Hit], error) {
			return browse.Search(knowledge, browse.SearchQuery{Text: query, Window: w})
		})
		checkWindow(t, func(w browse.Window) (*browse.Page[browse.Member], error) {
			return browse.Members(knowledge, "01", browse.Scope{}, w)
		})
	})
}

func TestARelationWithItselfIsListedOnce(t *testing.T) {
	if page := must.Get(browse.Relations(rivers(), "00", browse.RelationQuery{})); page.Total != 2 {
		t.Errorf("got %v", page.Items)
	}
}

func TestPooledRemaindersAreListedOnRequest(t *testing.T) {
	o := rivers().Ontology
	knowledge := kb.New(must.Get(graph.New(o.Concepts(), nil, []graph.Relation{
		{Source: "30", Type: "location", Target: "00", Count: 6, Evidence: "ko:강에서 낚다=4"}, {Source: "30", Type: "location", Target: "0", Count: 1, Pooled: true},
	})), nil, nil)
	listed := must.Get(browse.Relations(knowledge, "30", browse.RelationQuery{})).Items
	if len(listed) != 1 || !reflect.DeepEqual(listed[0].Evidence, []graph.WordPair{{Lang: "ko", Words: "강에서 낚다", Count: 4}}) {
		t.Errorf("got %v", listed)
	}
	all := must.Get(browse.Relations(knowledge, "30", browse.RelationQuery{Pooled: true, Order: browse.ByCount})).Items
	if len(all) != 2 || !all[1].Pooled || browse.Ontology(knowledge).Pooled != 1 {
		t.Errorf("got %v", all)
	}
}

func TestEveryTypeHasAMeaning(t *testing.T) {
	for _, name := range graph.RelationTypes() {
		if browse.Meaning(name) == "" {
			t.Errorf("%s has none", name)
		}
	}
}

func TestWordsKeepToTheBudget(t *testing.T) {
	q := graph.DefaultQuery()
	q.Budget = 1
	if _, err := browse.Paths(t.Context(), rivers(), browse.Name{Text: "bank"}, browse.Name{Text: "river"}, q, ""); !errors.Is(err, graph.ErrBudget) {
		t.Errorf("got %v", err)
	}
}

func TestClassMap(t *testing.T) {
	m := browse.Overview(rivers(), "en").Map
	if len(m.Classes) != 2 || m.Classes[0].Concepts != 4 || m.Classes[1].Concepts != 2 {
		t.Errorf("classes: %#v", m.Classes)
	}
	// Of 8 counts, 6 leave action and 7 reach nature.
	if cell := m.Cells[1][0]; cell.Count != 6 || math.Abs(cell.MI-math.Log2(6.0*8/(6*7)+1)) > 1e-12 || m.Cells[1][1].MI != 0 {
		t.Errorf("cells: %v", m.Cells)
	}

	var roots []graph.Concept
	for i := range browse.MaxClasses + 6 {
		roots = append(roots, graph.Concept{Code: graph.Code(fmt.Sprint(i))})
	}
	m = browse.Overview(kb.New(must.Get(graph.New(roots, nil, nil)), nil, nil), "").Map
	if len(m.Cells) != browse.MaxClasses || m.LeftOut != 6 {
		t.Errorf("%d classes shown, and %d left out", len(m.Cells), m.LeftOut)
	}
}
