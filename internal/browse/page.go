package browse

import (
	"cmp"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// The bounds of a [Window].
const (
	DefaultLimit = 50
	MaxLimit     = 1000
	MaxOffset    = 1_000_000_000
)

// A Window chooses a part of a list. The zero value is its first [DefaultLimit] items.
type Window struct{ Offset, Limit int }

// Shows reports whether the item at an index of the list falls in the window.
func (w Window) Shows(i int) bool { return i >= w.Offset && i-w.Offset < cmp.Or(w.Limit, DefaultLimit) }

// A Page is a part of a list. Within one version the list's order is fixed,
// so consecutive pages hold each item exactly once.
type Page[T any] struct {
	Version wsd.Version `json:"version"`
	Total   int         `json:"total" doc:"The length of the whole list."`
	Offset  int         `json:"offset"`
	Limit   int         `json:"limit"`
	Items   []T         `json:"items" nullable:"false"`
}

// newPage starts a page of an empty list.
func newPage[T any](knowledge *kb.KnowledgeBase, w Window) (*Page[T], error) {
	switch {
	case w.Offset < 0 || w.Offset > MaxOffset:
		return nil, invalid("offset", "it must be from 0 to %d", MaxOffset)
	case w.Limit < 0 || w.Limit > MaxLimit:
		return nil, invalid("limit", "it must be from 1 to %d", MaxLimit)
	}
	return &Page[T]{Version: knowledge.Version, Offset: w.Offset, Limit: cmp.Or(w.Limit, DefaultLimit), Items: []T{}}, nil
}

// grow counts n more items in the whole list, and gives the range of those n that
// falls on this page. The caller appends just that range to Items.
func (p *Page[T]) grow(n int) (start, end int) {
	start = min(max(p.Offset-p.Total, 0), n)
	end = min(start+p.Limit-len(p.Items), n)
	p.Total += n
	return start, end
}

// extend counts the items in the whole list, and converts and appends those that fall on this page.
func extend[A, T any](p *Page[T], items []A, describe func(A) T) {
	start, end := p.grow(len(items))
	p.Items = append(p.Items, lists.Map(items[start:end], describe)...)
}
