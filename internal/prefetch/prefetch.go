// Package prefetch asks the processor for memory that is about to be read.
//
// A read from a large table that no cache holds takes as long as hundreds of
// instructions. Code that knows several such places ahead can have them all fetched at once.
package prefetch

import "unsafe"

// At starts to fetch what p points to, and does not wait for it. It has no other effect.
func At[T any](p *T) { line(unsafe.Pointer(p)) }

// lineSize is the bytes that are fetched at once.
const lineSize = 64

// All is like [At], for all of some items.
func All[T any](items []T) {
	start, size := unsafe.Pointer(unsafe.SliceData(items)), uintptr(len(items))*unsafe.Sizeof(items[0])
	for offset := uintptr(0); offset < size; offset += lineSize - (uintptr(start)+offset)%lineSize {
		line(unsafe.Add(start, offset))
	}
}
