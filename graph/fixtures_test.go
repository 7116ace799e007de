package graph

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
)

// parse reads rows such as "dog is-a pet; walk theme dog 3; loner".
func parse(rows string) (concepts []Concept, relations []Relation) {
	for row := range strings.SplitSeq(rows, ";") {
		f := strings.Fields(row)
		concepts = append(concepts, Concept{Code: Code(f[0])})
		if len(f) == 1 {
			continue
		}
		concepts = append(concepts, Concept{Code: Code(f[2])})
		if len(f) == 3 {
			concepts = append(concepts, Concept{Code: Code(f[0]), Parents: []Code{Code(f[2])}})
			continue
		}
		count, _ := strconv.ParseFloat(f[3], 64)
		relations = append(relations, rel(Code(f[0]), RelationType(f[1]), Code(f[2]), count))
	}
	return concepts, relations
}

func build(rows string) *Ontology {
	concepts, relations := parse(rows)
	return must.Get(New(concepts, nil, relations))
}

func (o *Ontology) id(code Code) ID {
	id, ok := o.Lookup(code)
	if !ok {
		panic("no concept " + code)
	}
	return id
}

// show writes a path as "A theme B up C".
func show(p Path) string {
	var words []string
	for i, s := range p.Steps {
		if i == 0 {
			words = append(words, string(s.From))
		}
		if s.Relation != IsA {
			words = append(words, string(s.Relation))
		}
		if s.Direction != Forward {
			words = append(words, string(s.Direction))
		}
		words = append(words, string(s.To))
	}
	return strings.Join(words, " ")
}

func near(a, b, tolerance float64) bool {
	return a == b || !math.IsInf(a, 0) && !math.IsInf(b, 0) && math.Abs(a-b) <= tolerance*max(1, a, b)
}

func wantNear(tb testing.TB, what string, got, want float64) {
	tb.Helper()
	if !near(got, want, 1e-12) {
		tb.Errorf("%s = %v, want %v", what, got, want)
	}
}

var fewTypes = []RelationType{"agent", "theme", "likes"}

// drawInput draws a small ontology. Few types and few counts make the caps bind
// and costs tie. Its shape comes from a seed, since rapid's own choices lean to
// graphs too sparse for either.
func drawInput(t *rapid.T) (concepts []Concept, relations []Relation) {
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	n := 1 + rng.IntN(9)
	codes := rng.Perm(n)
	code := func(i int) Code { return Code(strconv.Itoa(codes[i])) }
	for i := range n {
		c := Concept{Code: code(i), Labels: map[string]string{"en": fmt.Sprint("concept ", i)}}
		for range min(i, rng.IntN(3)) {
			c.Parents = append(c.Parents, code(rng.IntN(i)))
		}
		concepts = append(concepts, c)
	}
	types, counts := 1+rng.IntN(len(fewTypes)), []float64{1, 1, 2, 0.1, 7, 300}[:1+rng.IntN(6)]
	for range rng.IntN(3 * n) {
		r := rel(code(rng.IntN(n)), fewTypes[rng.IntN(types)], code(rng.IntN(n)), counts[rng.IntN(len(counts))])
		relations = append(relations, r)
	}
	return concepts, relations
}

func drawOntology(t *rapid.T) *Ontology {
	concepts, relations := drawInput(t)
	return must.Get(New(concepts, fewTypes, relations))
}

func drawQuery(t *rapid.T) Query {
	q := Query{
		Score:        rapid.SampledFrom([]Score{Sum, Product}).Draw(t, "score"),
		IsAWeight:    rapid.SampledFrom([]float64{1, 4, 1.5, 2, 1000}).Draw(t, "isa_weight"),
		MaxRepeat:    rapid.SampledFrom([]int{1, 2, Unlimited, 0}).Draw(t, "max_repeat"),
		MaxTurns:     rapid.SampledFrom([]int{1, 0, Unlimited, 2}).Draw(t, "max_turns"),
		MaxHops:      rapid.SampledFrom([]int{5, 3, Unlimited, 2, 4, 1}).Draw(t, "max_hops"),
		PreferDirect: rapid.Bool().Draw(t, "prefer_direct"),
		Direction:    rapid.SampledFrom([]Direction{Forward, Both}).Draw(t, "direction"),
		K:            rapid.SampledFrom([]int{1, 3, 2, 20}).Draw(t, "k"),
		Budget:       DefaultBudget,
	}
	if rapid.Bool().Draw(t, "filter") {
		q.Relations = rapid.SliceOfN(rapid.SampledFrom(append(fewTypes, IsA)), 1, 4).Draw(t, "relations")
	}
	return q
}

// synthetic returns a ten-way tree of n concepts with about m distinct
// relations, whose types, ends and counts are skewed as in a corpus.
func synthetic(n, m int) *Ontology {
	rng := rand.New(rand.NewPCG(1, 2))
	concepts := make([]Concept, n)
	for i := range concepts {
		concepts[i].Code = Code(strconv.Itoa(i))
		if i >= 10 {
			concepts[i].Parents = []Code{concepts[i/10-1].Code}
		}
	}
	types := RelationTypes()[1:]
	leaves := concepts[max(0, n/10-1):]
	end, kind := rand.NewZipf(rng, 1.01, float64(n)/20, uint64(len(leaves)-1)), rand.NewZipf(rng, 1.6, 2, uint64(len(types)-1))
	count, sources := rand.NewZipf(rng, 2, 1, 10_000), rng.Perm(len(leaves))
	relations := make([]Relation, m)
	for i := range relations {
		relations[i] = rel(
			leaves[sources[end.Uint64()]].Code, types[kind.Uint64()], leaves[end.Uint64()].Code, float64(1+count.Uint64()),
		)
	}
	return must.Get(New(concepts, nil, relations))
}

func rel(source Code, t RelationType, target Code, count float64) Relation {
	return Relation{Source: source, Type: t, Target: target, Count: count}
}
