package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
	"unsafe"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A site is an empty place for a store, with the means to look and meddle
// behind the store's back.
type site struct {
	location string
	options  Options
	// census counts everything that is there, for comparing.
	census func() string
	// The damages, by name, that can befall a stored ontology or part.
	ontologyDamage, partDamage map[string]func(digest string)
	// setCatalog replaces the catalogue, or with the empty string removes it.
	setCatalog func(content string)
	// age marks the store as written by a later release.
	age func()
}

// open gives a store on the site that tells progress of each stage of a write.
func (s site) open(t testing.TB, progress func(stage string)) Store {
	t.Helper()
	options := s.options
	options.Progress = progress
	store := must.Get(Open(t.Context(), s.location, options))
	t.Cleanup(func() { store.Close() })
	return store
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

// ontologyOf makes a small ontology. Each count gives another.
func ontologyOf(t testing.TB, count float64) *graph.Ontology {
	t.Helper()
	return must.Get(graph.New([]graph.Concept{
		{Code: "0", Labels: map[string]string{"en": "nature", "ja": "自然"}},
		{Code: "00", Parents: []graph.Code{"0"}, Labels: map[string]string{"en": "shore"}},
		{Code: "7", Labels: map[string]string{"en": "society", "ko": "사회"}},
		{Code: "000", Parents: []graph.Code{"00", "7"}},
	}, nil, []graph.Relation{
		{Source: "7", Type: "location", Target: "00", Count: count},
		{Source: "7", Type: "has-member", Target: "00", Count: 0.1, Evidence: "en:a`b=2|ja:岸の人=1"},
		{Source: "000", Type: "theme", Target: "000", Count: 3, Pooled: true},
	}))
}

func train(t testing.TB, o *graph.Ontology, name string, senses ...lexicon.Sense) *kb.Volume {
	t.Helper()
	return must.Get(kb.Train(t.Context(), &lexicon.Lexicon{Name: name, Lang: "ja", Senses: senses}, o, func(string) {}))
}

func noun(id lexicon.SenseID, lemma, gloss string, concept graph.Code) lexicon.Sense {
	return lexicon.Sense{ID: id, Lemma: lemma, POS: text.Noun.Set(), Gloss: gloss, Concepts: []graph.Code{concept}}
}

// edition makes a knowledge base of two lexicons. The count decides its
// ontology, and the gloss its second lexicon.
func edition(t testing.TB, count float64, gloss string) *kb.KnowledgeBase {
	t.Helper()
	o := ontologyOf(t, count)
	return kb.New(o, []*kb.Volume{
		train(t, o, "banks", noun("bank.1", "bank", "a firm that keeps money", "7"), noun("bank.2", "bank", "the side of a river", "00")),
		train(t, o, "clubs", noun("club.1", "club", gloss, "7")),
	}, map[text.Lang]string{"ja": "clubs"})
}

// withModel gives a volume whose model is size bytes that compress by about half.
func withModel(v *kb.Volume, size int) *kb.Volume {
	model, random := make([]byte, size), rand.New(rand.NewPCG(1, 2))
	for i := range model {
		model[i] = byte(random.IntN(16))
	}
	info := v.Info
	info.ModelDigest = kb.Digest(model)
	return &kb.Volume{Info: info, Model: func() ([]byte, error) { return model, nil }, Source: v.Source}
}

// publish publishes each knowledge base over whatever is active.
func publish(t testing.TB, s Store, kbs ...*kb.KnowledgeBase) {
	t.Helper()
	for _, knowledge := range kbs {
		base, _ := s.Active(t.Context())
		if err := s.Publish(t.Context(), knowledge, base); err != nil {
			t.Fatal(err)
		}
	}
}

// wantActive checks that the active version is want, byte for byte.
func wantActive(t testing.TB, s Store, want *kb.KnowledgeBase) {
	t.Helper()
	wantSame(t, must.Get(s.Load(t.Context(), "")), want)
}

func wantSame(t testing.TB, got, want *kb.KnowledgeBase) {
	t.Helper()
	if got.Version != want.Version || got.Ontology.Digest() != want.Ontology.Digest() {
		t.Fatalf("got version %s, want %s", got.Version, want.Version)
	}
	for i, v := range got.Volumes {
		model := must.Get(v.Model())
		if !bytes.Equal(model, must.Get(want.Volumes[i].Model())) || !bytes.Equal(must.Get(v.Source()), must.Get(want.Volumes[i].Source())) {
			t.Fatalf("the parts of %s differ", v.Name)
		}
		if len(model) > 0 && uintptr(unsafe.Pointer(&model[0]))%8 != 0 {
			t.Fatalf("the model of %s is not aligned", v.Name)
		}
	}
}

// readAll gives the first error met in reading the whole of the active version.
func readAll(t testing.TB, s Store) error {
	knowledge, err := s.Load(t.Context(), "")
	if err != nil {
		return err
	}
	for _, v := range knowledge.Volumes {
		_, modelErr := v.Model()
		_, sourceErr := v.Source()
		err = cmp.Or(err, modelErr, sourceErr)
	}
	return err
}

// afterGrace sets the store's clock to when all that is retired now may be pruned.
func afterGrace(s Store) {
	v := s.(*versioned)
	now := v.now
	v.now = func() time.Time { return now().Add(Grace + time.Minute) }
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// denseOntology draws distinct relations of the first few types over a decimal tree.
func denseOntology(size, relations, types int) *graph.Ontology {
	concepts := make([]graph.Concept, size)
	for i := range concepts {
		name := fmt.Sprint(i)
		concepts[i] = graph.Concept{Code: graph.Code(name), Labels: map[string]string{"en": "concept " + name, "ja": "概念" + name, "ko": "개념" + name}}
		if i >= 10 {
			concepts[i].Parents = []graph.Code{concepts[i/10-1].Code}
		}
	}
	random, counted := rand.New(rand.NewPCG(3, 4)), graph.RelationTypes()[1:]
	var drawn []graph.Relation
	for seen := map[graph.Relation]bool{}; len(drawn) < relations; {
		r := graph.Relation{Source: concepts[random.IntN(size)].Code, Type: counted[random.IntN(types)], Target: concepts[random.IntN(size)].Code}
		if !seen[r] {
			seen[r] = true
			r.Count = 1 + 10*random.ExpFloat64()
			drawn = append(drawn, r)
		}
	}
	return must.Get(graph.New(concepts, nil, drawn))
}
