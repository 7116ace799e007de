package vectors_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

func packed(v vectors.Vector) *vectors.Packed {
	p := new(vectors.Packed)
	p.Set(&v)
	return p
}

func TestPackedCosineIsCloseToTheExactOne(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var a, b vectors.Vector
		for d := range a {
			a[d], b[d] = float32(random.NormFloat64()), float32(random.NormFloat64())
		}
		b.Add(rapid.Float32Range(-5, 5).Draw(t, "likeness"), &a)
		p, q, c := packed(a), packed(b), b.Compact()
		a.Normalise()
		b.Normalise()
		want := a.Dot(&b)
		if got := p.Cosine(q); math.Abs(float64(got-want)) > 0.005 {
			t.Fatalf("cosine = %v, want %v", got, want)
		}
		if got := c.Cosine(p); math.Abs(float64(got-want)) > 0.05 {
			t.Fatalf("cosine with four bits = %v, want %v", got, want)
		}
	})
}

func TestPackKeepsTheDirectionOfAFewLargeValues(t *testing.T) {
	a, b := vectors.Vector{0: 1, 1: 0.3}, vectors.Vector{0: 0.3, 1: 1}
	p, q := packed(a), packed(b)
	if got, want := p.Cosine(q), 0.6/1.09; math.Abs(float64(got)-want) > 0.02 {
		t.Errorf("cosine = %v, want %v", got, want)
	}
	if got := p.Cosine(new(vectors.Packed)); got != 0 {
		t.Errorf("cosine with zero = %v", got)
	}
}

// topics writes sentences that each draw on one of several sets of ten terms.
func topics(count int) (sentences [][]int32) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count * 200 {
		var sentence []int32
		for range 6 {
			sentence = append(sentence, int32(i%count*10+random.IntN(10)))
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

func TestLearnIsRepeatableAndLeavesUnseenTermsZero(t *testing.T) {
	first, second := vectors.Learn(topics(8), 81), vectors.Learn(topics(8), 81)
	if !slices.Equal(first, second) {
		t.Error("two runs differ")
	}
	if first[80] != (vectors.Vector{}) {
		t.Error("a term that never occurs has a vector")
	}
}

func ExampleLearn() {
	v := vectors.Learn(topics(8), 80)
	fmt.Println("one topic:", v[0].Dot(&v[1]) > 0.5)
	fmt.Println("two topics:", v[0].Dot(&v[11]) > 0.5)
	// Output:
	// one topic: true
	// two topics: false
}
