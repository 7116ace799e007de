// Package prefetch asks the processor for memory that is about to be read.
//
// A read from a large table that no cache holds takes as long as hundreds of
// instructions. Code that knows several such places ahead can have them all fetched at once.
package prefetch

import "unsafe"

// At starts to fetch what p points to, and does not wait for it. It has no other effect.
func At[T any](p *T) { line(unsafe.Pointer(p)) }
