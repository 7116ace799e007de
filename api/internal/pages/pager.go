package pages

import "github.com/imichi-dev/imichi/internal/browse"

// window gives the part of a list that the visitor asks for.
func (v *visit) window(limit int) browse.Window {
	w := browse.Window{Limit: limit}
	v.readInt("offset", &w.Offset)
	return w
}

// pageOf gives the part of a whole list that falls in a window.
func pageOf[T any](list []T, w browse.Window) (*browse.Page[T], error) {
	rest := list[min(max(w.Offset, 0), len(list)):]
	return pageWith(rest[:min(len(rest), w.Limit)], len(list), w)
}

// pageWith makes a page of the items that fall in a window on a list of some length.
func pageWith[T any](items []T, total int, w browse.Window) (*browse.Page[T], error) {
	if w.Offset < 0 {
		return nil, &browse.Error{Field: "offset", Message: "it must not be negative"}
	}
	return &browse.Page[T]{Total: total, Offset: w.Offset, Limit: w.Limit, Items: items}, nil
}

// A pager says which part of a list is shown, and leads to the others.
type pager struct {
	From, To, Total             int // From counts from 1, and is past To if nothing is shown
	First, Previous, Next, Last string
}

// pagerOf makes links that end in fragment.
func pagerOf[T any](v *visit, page *browse.Page[T], fragment string) pager {
	p := pager{From: page.Offset + 1, To: page.Offset + len(page.Items), Total: page.Total}
	at := func(offset int) string { return v.Here("offset", max(offset, 0)) + fragment }
	last := (page.Total - 1) / page.Limit * page.Limit
	if page.Offset > 0 {
		p.First, p.Previous = at(0), at(min(page.Offset-page.Limit, last))
	}
	if p.To < page.Total {
		p.Next, p.Last = at(p.To), at(last)
	}
	return p
}
