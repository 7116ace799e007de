package lattice

import (
	"iter"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Both widths are in the dictionaries' units of cost.
const (
	beam   = 7000 // a morpheme this far behind the best that ends with it is dropped
	margin = 2500 // a path this far behind the best is a rival
)

// Impossible is the extra cost that rules a morpheme out, wherever another will do.
const Impossible = 1 << 16

// A Morpheme is an entry at a place in the text, in bytes.
type Morpheme struct {
	ID         ID
	Start, End int
}

// A Rival is a morpheme off the best path.
type Rival struct {
	Morpheme
	Behind int // how much more the best path through it costs, before review
}

// A Reviewer gives an extra cost to each morpheme that competes with another.
type Reviewer interface{ Review(Morpheme) int }

// Options adjust a search.
type Options struct {
	Sounds    bool // entries are also found by their readings
	SoundCost int  // what they then cost more
}

// A Search holds the memory that searches reuse. Its zero value is ready.
type Search struct {
	scanner
	nodes   []node
	endings []ending // by byte
	links   []link
	live    []int32 // the nodes on the best path or a rival
	path    []Morpheme
	rivals  []Rival
}

// A node is a morpheme with the cost of the best path that ends in it. Node 0 is unused.
type node struct {
	cost        int64
	id          ID
	start, end  int32
	weight      int32
	behind      int32
	from, to    int32 // links[from:to] lead to the nodes that may precede it
	best, peer  int32 // the best of those, once reviewed; the next node that ends in the same place
	left, right int16
}

// An ending sums up the nodes that end in one place.
type ending struct {
	least  int64 // their least cost
	latest int32 // 0 if there are none
}

// A link is what the inner loop needs of a node, laid out to be read in order.
type link struct {
	cost  int64
	node  int32
	right int32
}

// Best gives the cheapest cut of a sentence once the reviewer has been heard,
// and its rivals, both in text order. No morpheme holds a space. The results
// last until the next call.
func (s *Search) Best(d *Dictionary, options Options, sentence string, r Reviewer) (path []Morpheme, rivals []Rival) {
	s.reset(d, options, sentence)
	s.forward()
	s.backward()
	s.review(r)
	s.path, s.rivals = s.path[:0], s.rivals[:0]
	for i := s.nodes[len(s.nodes)-1].best; i > 1; i = s.nodes[i].best {
		s.path = append(s.path, s.nodes[i].morpheme())
		s.nodes[i].behind = Impossible
	}
	slices.Reverse(s.path)
	for _, i := range s.live[:len(s.live)-1] {
		if n := &s.nodes[i]; n.behind <= margin && n.weight < Impossible/2 {
			s.rivals = append(s.rivals, Rival{n.morpheme(), int(n.behind)})
		}
	}
	s.text = ""
	return s.path, s.rivals
}

// Met yields the dictionary's entries of two letters or more that the latest search met, in text order.
func (s *Search) Met() iter.Seq[Morpheme] {
	return func(yield func(Morpheme) bool) {
		for _, m := range s.matches {
			id, end := m.entries.bounds()
			if !s.Known(id) || m.end-m.start == int32(s.letters[m.start].size) {
				continue
			}
			for ; id < end; id++ {
				if !yield(Morpheme{id, int(m.start), int(m.end)}) {
					return
				}
			}
		}
	}
}

// Cost gives the cost of the latest best path.
func (s *Search) Cost() int { return int(s.nodes[len(s.nodes)-1].cost) }

func (n *node) morpheme() Morpheme { return Morpheme{n.id, int(n.start), int(n.end)} }

// forward finds the cheapest path to every morpheme. Node 1 is the start of the
// sentence, and the last node its end.
func (s *Search) forward() {
	s.nodes, s.links = append(s.nodes[:0], node{}, node{}), s.links[:0]
	s.endings = append(s.endings[:0], make([]ending, len(s.text)+1)...)
	s.endings[0].latest = 1
	for at := 0; ; at++ {
		if s.endings[at].latest == 0 {
			continue
		}
		from := s.gather(s.endings[at])
		start := s.skipSpace(at)
		if start == len(s.text) {
			cost := cheapest(s.links[from:], s.Connections.row(0))
			s.nodes = append(s.nodes, node{cost: cost, start: int32(start), from: from, to: int32(len(s.links))})
			return
		}
		spaced := start > at && isLetterBefore(s.text, at)
		for _, m := range s.scan(start) {
			s.connect(m, from, spaced)
		}
	}
}

func isLetterBefore(s string, at int) bool {
	r, _ := utf8.DecodeLastRuneInString(s[:at])
	return unicode.IsLetter(r)
}

func (s *Search) skipSpace(at int) int {
	for at < len(s.letters) && s.letters[at].category == other && unicode.IsSpace(s.letters[at].rune) {
		at += int(s.letters[at].size)
	}
	return at
}

// gather links the nodes that end in one place and are within the beam. It gives the first link.
func (s *Search) gather(e ending) (from int32) {
	from = int32(len(s.links))
	for i := e.latest; i != 0; i = s.nodes[i].peer {
		if n := &s.nodes[i]; n.cost <= e.least+beam {
			s.links = append(s.links, link{n.cost, i, int32(n.right)})
		}
	}
	return from
}

// connect adds a node for each entry of a match, unless it is outside the beam already.
// The links from the one given may precede them.
func (s *Search) connect(m match, from int32, spaced bool) {
	first, end := m.entries.bounds()
	links, e, extra := s.links[from:], s.endings[m.end], int32(0)
	if s.BySound(first) {
		extra = int32(s.SoundCost)
	}
	if e.latest == 0 {
		e.least = math.MaxInt64 - beam
	}
	for i, entry := range s.Entries[first:end] {
		weight := int32(entry.Weight) + extra
		if spaced {
			weight += int32(s.AfterSpace[entry.Kind])
		}
		cost := cheapest(links, s.Connections.row(entry.Left)) + int64(weight)
		if cost > e.least+beam {
			continue
		}
		s.nodes = append(s.nodes, node{
			cost: cost, id: first + ID(i), start: m.start, end: m.end, weight: weight, behind: Impossible,
			from: from, to: int32(len(s.links)), peer: e.latest, left: entry.Left, right: entry.Right,
		})
		e = ending{min(e.least, cost), int32(len(s.nodes) - 1)}
	}
	s.endings[m.end] = e
}

// cheapest gives the least cost of a link with its connection in a row.
func cheapest(links []link, row []int16) int64 {
	least := int64(math.MaxInt64)
	for _, l := range links {
		least = min(least, l.cost+int64(row[l.right]))
	}
	return least
}

// backward finds the nodes on a path within the margin, and how far behind each is.
func (s *Search) backward() {
	s.live = s.live[:0]
	for i := int32(len(s.nodes) - 1); i > 1; i-- {
		n := &s.nodes[i]
		if n.behind > margin {
			continue
		}
		s.live = append(s.live, i)
		costs, base := s.Connections.row(n.left), int64(n.behind+n.weight)-n.cost
		for _, l := range s.links[n.from:n.to] {
			p := &s.nodes[l.node]
			p.behind = min(p.behind, int32(base+l.cost+int64(costs[l.right])))
		}
	}
	slices.Reverse(s.live)
}

// review searches again, among the few live nodes, with the reviewer's costs.
func (s *Search) review(r Reviewer) {
	var covered int32
	for k, i := range s.live {
		n := &s.nodes[i]
		if k < len(s.live)-1 && (n.start < covered || s.nodes[s.live[k+1]].start < n.end) { // it has a rival
			n.weight += int32(r.Review(n.morpheme()))
		}
		covered = max(covered, n.end)
		costs, least := s.Connections.row(n.left), int64(math.MaxInt64)
		for _, l := range s.links[n.from:n.to] {
			if p := &s.nodes[l.node]; p.behind <= margin {
				if c := p.cost + int64(costs[l.right]); c <= least {
					least, n.best = c, l.node
				}
			}
		}
		n.cost = least + int64(n.weight)
	}
}
