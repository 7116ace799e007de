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
type Reviewer interface {
	// Expect names all that may be reviewed or chosen, so that what is kept of them can be prefetched.
	Expect([]Morpheme)
	Review(Morpheme) int
}

// Options adjust a search.
type Options struct {
	Sounds    bool // entries are also found by their readings
	SoundCost int  // what they then cost more
}

// A Search holds the memory that searches reuse. Its zero value is ready.
//
// A search waits mostly on memory. So it goes over the sentence in several short passes,
// each of which reads one of the dictionary's tables at places that do not depend on
// what it has just read there. The processor then fetches many of them at once.
type Search struct {
	scanner
	nodes  []node
	places []place
	latest []int32 // by byte: the latest node that ends there, or 0
	links  []link
	live   []int32 // the nodes on the best path or a rival
	path   []Morpheme
	rivals []Rival
}

// A node is a morpheme with the cost of the best path that ends in it. Node 0 is
// unused, node 1 is the start of the sentence, and the last node its end.
type node struct {
	cost        int64
	id          ID
	place, end  int32 // an index into places, and a byte
	weight      int32
	behind      int32
	best, peer  int32 // the best node to precede it, once reviewed; the one before that has the same end
	left, right int16
}

// A place is where some nodes begin.
type place struct {
	previous, start int32 // the byte at which the morphemes before end, and the one after any space there
	matches, nodes  int32 // where its own end
	from, to        int32 // links[from:to] lead to the nodes that may precede its own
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
	s.findPlaces()
	s.addNodes()
	s.forward()
	s.backward()
	s.announce(r)
	s.review(r)
	s.path, s.rivals = s.path[:0], s.rivals[:0]
	for i := s.nodes[len(s.nodes)-1].best; i > 1; i = s.nodes[i].best {
		s.path = append(s.path, s.morpheme(&s.nodes[i]))
		s.nodes[i].behind = Impossible
	}
	slices.Reverse(s.path)
	for _, i := range s.live[:len(s.live)-1] {
		if n := &s.nodes[i]; n.behind <= margin && n.weight < Impossible/2 {
			s.rivals = append(s.rivals, Rival{s.morpheme(n), int(n.behind)})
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

func (s *Search) morpheme(n *node) Morpheme {
	return Morpheme{n.id, int(s.places[n.place].start), int(n.end)}
}

// findPlaces scans wherever a match ends. The last place is the end of the sentence.
func (s *Search) findPlaces() {
	s.places, s.latest = s.places[:0], append(s.latest[:0], make([]int32, len(s.text)+1)...)
	s.latest[0] = 1
	for at := 0; ; at += int(s.letters[at].size) {
		if s.latest[at] == 0 {
			continue
		}
		start := s.skipSpace(at)
		if start < len(s.text) {
			for _, m := range s.scan(start) {
				s.latest[m.end] = 1
			}
		}
		s.places = append(s.places, place{previous: int32(at), start: int32(start), matches: int32(len(s.matches))})
		if start == len(s.text) {
			return
		}
	}
}

// addNodes adds a node for each entry of each match.
func (s *Search) addNodes() {
	clear(s.latest[1:])
	count := 3
	for _, m := range s.matches {
		count += m.entries.count()
	}
	nodes, next, done := slices.Grow(s.nodes[:0], count)[:count], int32(2), int32(0)
	nodes[1] = node{}
	for k := range s.places {
		p := &s.places[k]
		spaced := p.start > p.previous && isLetterBefore(s.text, int(p.previous))
		for _, m := range s.matches[done:p.matches] {
			first, end := m.entries.bounds()
			peer, extra := s.latest[m.end], int32(0)
			if s.BySound(first) {
				extra = int32(s.SoundCost)
			}
			for id := first; id < end; id++ {
				e, n := &s.Entries[id], &nodes[next]
				n.id, n.place, n.end, n.behind, n.peer = id, int32(k), m.end, Impossible, peer
				if n.weight, n.left, n.right = int32(e.Weight)+extra, e.Left, e.Right; spaced {
					n.weight += int32(s.AfterSpace[e.Kind])
				}
				peer, next = next, next+1
			}
			s.latest[m.end] = peer
		}
		p.nodes, done = next, p.matches
	}
	nodes[next] = node{place: int32(len(s.places) - 1)}
	s.nodes, s.places[len(s.places)-1].nodes = nodes, next+1
}

// forward finds the cheapest path to every morpheme.
func (s *Search) forward() {
	s.links = slices.Grow(s.links[:0], len(s.nodes))
	done := int32(2)
	for k := range s.places {
		p := &s.places[k]
		s.gather(p)
		s.Connections.connect(s.links[p.from:p.to], s.nodes[done:p.nodes])
		done = p.nodes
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

// gather links the nodes that end before a place and are within the beam.
func (s *Search) gather(p *place) {
	links, least := s.links[len(s.links):], int64(math.MaxInt64)
	for i := s.latest[p.previous]; i != 0; i = s.nodes[i].peer {
		n := &s.nodes[i]
		links, least = append(links, link{n.cost, i, int32(n.right)}), min(least, n.cost)
	}
	kept := 0
	for _, l := range links {
		links[kept] = l
		kept += int(uint64(l.cost-least-beam-1) >> 63) // 1 within the beam; a branch would often be mispredicted
	}
	p.from, p.to = int32(len(s.links)), int32(len(s.links)+kept)
	s.links = s.links[:p.to]
}

// connect gives each node the cost of the cheapest way to it through one of the links.
// It takes them in pairs, which halves the work of going over the links.
func (c *connections) connect(links []link, nodes []node) {
	for i := 0; i < len(nodes); i += 2 {
		a, b := &nodes[i], &nodes[min(i+1, len(nodes)-1)]
		rowA, rowB := c.row(a.left), c.row(b.left)
		leastA, leastB := int64(math.MaxInt64), int64(math.MaxInt64)
		for _, l := range links {
			leastA, leastB = min(leastA, l.cost+int64(rowA[l.right])), min(leastB, l.cost+int64(rowB[l.right]))
		}
		a.cost, b.cost = leastA+int64(a.weight), leastB+int64(b.weight)
	}
}

// linksTo gives the links to the nodes that may precede one.
func (s *Search) linksTo(n *node) []link { return s.links[s.places[n.place].from:s.places[n.place].to] }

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
		for _, l := range s.linksTo(n) {
			p := &s.nodes[l.node]
			p.behind = min(p.behind, int32(base+l.cost+int64(costs[l.right])))
		}
	}
	slices.Reverse(s.live)
}

// announce tells the reviewer of the live nodes, but for the end of the sentence.
func (s *Search) announce(r Reviewer) {
	morphemes := s.path[:0] // its memory is free until the path is chosen
	for _, i := range s.live[:len(s.live)-1] {
		morphemes = append(morphemes, s.morpheme(&s.nodes[i]))
	}
	r.Expect(morphemes)
	s.path = morphemes
}

// review searches again, among the few live nodes, with the reviewer's costs.
func (s *Search) review(r Reviewer) {
	var covered int32
	start := func(i int32) int32 { return s.places[s.nodes[i].place].start }
	for k, i := range s.live {
		n := &s.nodes[i]
		if k < len(s.live)-1 && (start(i) < covered || start(s.live[k+1]) < n.end) { // it has a rival
			n.weight += int32(r.Review(s.morpheme(n)))
		}
		covered = max(covered, n.end)
		costs, least := s.Connections.row(n.left), int64(math.MaxInt64)
		for _, l := range s.linksTo(n) {
			if p := &s.nodes[l.node]; p.behind <= margin {
				if c := p.cost + int64(costs[l.right]); c <= least {
					least, n.best = c, l.node
				}
			}
		}
		n.cost = least + int64(n.weight)
	}
}
