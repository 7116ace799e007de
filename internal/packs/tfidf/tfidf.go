// Package tfidf compares sets of terms, giving rare terms more weight.
package tfidf

import (
	"math"
	"slices"
)

// A Bag is a set of terms, as sorted numbers.
type Bag []int32

// An Index knows how many bags have each term.
type Index struct {
	numbers map[string]int32
	counts  []int // by term: the bags that have it
	bags    int
}

// Add makes a bag. All bags are made before any two are compared.
func (x *Index) Add(terms []string) Bag {
	if x.numbers == nil {
		x.numbers = map[string]int32{}
	}
	b := make(Bag, len(terms))
	for i, term := range terms {
		number, ok := x.numbers[term]
		if !ok {
			number = int32(len(x.counts))
			x.numbers[term] = number
			x.counts = append(x.counts, 0)
		}
		b[i] = number
	}
	slices.Sort(b)
	b = slices.Compact(b)
	for _, number := range b {
		x.counts[number]++
	}
	x.bags++
	return b
}

// Cosine compares two bags, with terms weighted by inverse document frequency.
func (x *Index) Cosine(a, b Bag) float64 {
	var shared, sizeA, sizeB float64
	for _, term := range a {
		weight := x.squaredWeight(term)
		sizeA += weight
		if _, ok := slices.BinarySearch(b, term); ok {
			shared += weight
		}
	}
	if shared == 0 {
		return 0
	}
	for _, term := range b {
		sizeB += x.squaredWeight(term)
	}
	return shared / math.Sqrt(sizeA*sizeB)
}

// WeightIn gives a term's weight if the bag has it, and otherwise 0.
func (x *Index) WeightIn(b Bag, term string) float64 {
	if number, known := x.numbers[term]; known && slices.Contains(b, number) {
		return math.Sqrt(x.squaredWeight(number))
	}
	return 0
}

func (x *Index) squaredWeight(term int32) float64 {
	idf := math.Log(float64(x.bags+1) / float64(x.counts[term]))
	return idf * idf
}
