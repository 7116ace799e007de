package flat

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/imichi-dev/imichi/internal/prefetch"
)

// Lists is a list of lists in two arrays, numbered by K. The zero value is empty.
type Lists[K ~int32, T any] struct {
	Ends  []uint32
	Items []T
}

// Join makes Lists of a slice of slices.
func Join[K ~int32, T any](lists [][]T) Lists[K, T] {
	size := 0
	for _, list := range lists {
		size += len(list)
	}
	l := Lists[K, T]{make([]uint32, 0, len(lists)), make([]T, 0, size)}
	for _, list := range lists {
		l.Add(list)
	}
	return l
}

// Add appends a list and gives its number.
func (l *Lists[K, T]) Add(items []T) K {
	l.Items = append(l.Items, items...)
	l.Ends = append(l.Ends, uint32(len(l.Items)))
	return K(len(l.Ends) - 1)
}

// With gives n lists: the changed ones, and otherwise those of l, or past its end
// empty ones. It leaves l as it is, and shares what it can of its memory.
func (l *Lists[K, T]) With(n int, changed map[K][]T) Lists[K, T] {
	next, kept, size := Lists[K, T]{slices.Clip(l.Ends), slices.Clip(l.Items)}, l.Len(), len(l.Items)
	for i, list := range changed {
		kept, size = min(kept, int(i)), size+len(list)
	}
	if kept < l.Len() {
		start, _ := l.Range(K(kept))
		next = Lists[K, T]{append(make([]uint32, 0, n), l.Ends[:kept]...), append(make([]T, 0, size), l.Items[:start]...)}
	}
	for _, i := range slices.Sorted(maps.Keys(changed)) {
		next.catchUp(l, int(i))
		next.Add(changed[i])
	}
	next.catchUp(l, n)
	return next
}

// catchUp adds lists until there are n: those that other has under the same numbers, and then empty ones.
func (l *Lists[K, T]) catchUp(other *Lists[K, T], n int) {
	if first, end := l.Len(), min(n, other.Len()); first < end {
		start, _ := other.Range(K(first))
		shift := uint32(len(l.Items)) - start
		l.Items = append(l.Items, other.Items[start:other.Ends[end-1]]...)
		for _, e := range other.Ends[first:end] {
			l.Ends = append(l.Ends, e+shift)
		}
	}
	for l.Len() < n {
		l.Add(nil)
	}
}

// Prefetch starts to fetch where a list is.
func (l *Lists[K, T]) Prefetch(i K) { prefetch.At(&l.Ends[i]) }

// Len is the number of lists.
func (l *Lists[K, T]) Len() int { return len(l.Ends) }

// Range tells where list i lies in Items.
func (l *Lists[K, T]) Range(i K) (start, end uint32) {
	if i > 0 {
		start = l.Ends[i-1]
	}
	return start, l.Ends[i]
}

// At gives list i.
func (l *Lists[K, T]) At(i K) []T {
	start, end := l.Range(i)
	return l.Items[start:end:end]
}

// Extended gives items, followed by zero values up to a length of n. It leaves items as it is.
func Extended[T any](items []T, n int) []T {
	return append(slices.Clip(items), make([]T, n-len(items))...)
}

// Strings is a list of strings in two arrays. The zero value is empty.
type Strings[K ~int32] struct{ Bytes Lists[K, byte] }

// Add appends a string and gives its number.
func (s *Strings[K]) Add(item string) K { return s.Bytes.Add([]byte(item)) }

// Len is the number of strings.
func (s *Strings[K]) Len() int { return s.Bytes.Len() }

// At gives string i, which shares the list's memory.
func (s *Strings[K]) At(i K) string {
	b := s.Bytes.At(i)
	return unsafe.String(unsafe.SliceData(b), len(b))
}
