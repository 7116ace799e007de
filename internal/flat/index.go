package flat

import (
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/imichi-dev/imichi/internal/prefetch"
)

// An Index is a sorted list of distinct strings with a hash table over it.
type Index[K ~int32] struct {
	Strings[K]
	Table []K // open addressing; a string's number plus one, or 0
}

// NewIndex indexes keys, which must be sorted and distinct.
func NewIndex[K ~int32](keys []string) Index[K] {
	x := Index[K]{Table: make([]K, 2<<bits.Len(uint(len(keys))))}
	for _, key := range keys {
		x.Table[x.cell(key)] = x.Add(key) + 1
	}
	return x
}

// With gives the index with more keys, which take the next numbers. One that it has
// already is found under its new number. The result is not sorted. It leaves x as it is.
func (x *Index[K]) With(keys []string) Index[K] {
	if len(keys) == 0 {
		return *x
	}
	next, first := Index[K]{Strings[K]{x.Bytes.With(x.Len(), nil)}, slices.Clone(x.Table)}, x.Len()
	for _, key := range keys {
		next.Add(key)
	}
	if 4*next.Len() > 3*len(next.Table) { // a fuller table is slow to search
		next.Table, first = make([]K, 2<<bits.Len(uint(next.Len()))), 0
	}
	for i := K(first); int(i) < next.Len(); i++ {
		next.Table[next.cell(next.At(i))] = i + 1
	}
	return next
}

// cell gives the cell that holds key, or the empty one where it belongs.
func (x *Index[K]) cell(key string) uint64 {
	i, mask := x.Home(key), uint64(len(x.Table)-1)
	for x.Table[i] != 0 && x.At(x.Table[i]-1) != key {
		i = (i + 1) & mask
	}
	return i
}

// Home gives the first cell that a search for key reads.
func (x *Index[K]) Home(key string) uint64 { return xxhash.Sum64String(key) & uint64(len(x.Table)-1) }

// Find gives the number of key, or -1.
func (x *Index[K]) Find(key string) K { return x.Table[x.cell(key)] - 1 }

// WithPrefix gives the half-open range of the strings that begin with prefix, in a sorted index.
func (x *Index[K]) WithPrefix(prefix string) (start, end K) {
	first := sort.Search(x.Len(), func(i int) bool { return x.At(K(i)) >= prefix })
	count := sort.Search(x.Len()-first, func(i int) bool { return !strings.HasPrefix(x.At(K(first+i)), prefix) })
	return K(first), K(first + count)
}

// A Filter is a set of strings that now and then admits a stranger.
type Filter struct{ Bits []uint64 }

// NewFilter makes an empty filter with room for about n strings.
func NewFilter(n int) Filter { return Filter{make([]uint64, 1<<bits.Len(uint(n/8)))} }

func (f *Filter) place(key string) (word *uint64, mask uint64) {
	h := xxhash.Sum64String(key)
	return &f.Bits[h&uint64(len(f.Bits)-1)], 1<<(h>>58) | 1<<(h>>52&63) | 1<<(h>>46&63)
}

// Add puts key in the set.
func (f *Filter) Add(key string) {
	word, mask := f.place(key)
	*word |= mask
}

// Prefetch starts to fetch what [Filter.Has] reads for key.
func (f *Filter) Prefetch(key string) {
	word, _ := f.place(key)
	prefetch.At(word)
}

// Has reports whether key may be in the set.
func (f *Filter) Has(key string) bool {
	word, mask := f.place(key)
	return *word&mask == mask
}
