// Package seq has the operations on slices that package slices lacks.
package seq

import (
	"iter"
	"slices"
)

// Runs yields each stretch of neighbouring items that have the same key.
func Runs[T any, K comparable](items []T, key func(T) K) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			for k := key(items[start]); end < len(items) && key(items[end]) == k; {
				end++
			}
			if !yield(items[start:end]) {
				return
			}
		}
	}
}

// Sample picks at most n items, evenly from first to last.
func Sample[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[i*len(items)/n]
	}
	return picked
}

// Zeroed gives a slice of n zero values, in the old one's memory if it fits.
func Zeroed[T any](old []T, n int) []T {
	old = slices.Grow(old[:0], n)[:n]
	clear(old)
	return old
}

// UpTo gives the numbers from 0 to n-1.
func UpTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// Highest gives the index of the first highest score, or -1 if there is none.
func Highest(scores []float32) int { return HighestExcept(scores, -1) }

// HighestExcept is like [Highest], but leaves one index out.
func HighestExcept(scores []float32, except int) int {
	best := -1
	for i, s := range scores {
		if i != except && (best < 0 || s > scores[best]) {
			best = i
		}
	}
	return best
}
