// Package perceptron is a multiclass averaged perceptron over hashed features,
// whose trained form is small: a byte a weight, and only the weights that matter.
package perceptron

import (
	"math"
	"math/bits"
)

// A Feature is the hash of a fact about what is being classified.
type Feature uint32

// Hash gives the feature that stands for a string.
func Hash(s string) Feature {
	h := Feature(2166136261)
	for i := range len(s) {
		h = (h ^ Feature(s[i])) * 16777619
	}
	return h
}

// And gives the feature that holds when both do. Order matters.
func (f Feature) And(g Feature) Feature {
	return Feature((uint64(f)<<32 | uint64(g) + 1) * 0x9E3779B97F4A7C15 >> 32)
}

// Scores holds a score for each class.
type Scores [MaxClasses]int32

// MaxClasses bounds the number of classes.
const MaxClasses = 64

// A Set is a set of classes: class c is bit c.
type Set uint64

// First gives the set of the classes below n.
func First(n int) Set { return 1<<n - 1 }

// Only gives the set of one class.
func Only(class int) Set { return 1 << class }

// Best gives the class of a set with the highest score, the lowest among
// equals, or -1 if the set is empty.
func (s *Scores) Best(among Set) int {
	if among == 0 {
		return -1
	}
	best := int64(math.MinInt64) // a score above its class, so that no branch decides
	for ; among != 0; among &= among - 1 {
		c := bits.TrailingZeros64(uint64(among)) & (MaxClasses - 1)
		best = max(best, int64(s[c])*MaxClasses+int64(MaxClasses-1-c))
	}
	return MaxClasses - 1 - int(best&(MaxClasses-1))
}
