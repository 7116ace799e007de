package lattice

import (
	"cmp"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/prefetch"
)

// maxUnknown is the length in bytes at which an unknown word is cut.
const maxUnknown = 256

// A scanner lists the morphemes that may begin at each place in one text, which
// it must be given in order.
type scanner struct {
	*Dictionary
	Options
	text    string
	letters []letter // by the byte at which each begins
	runEnd  int      // of the latest run of characters of one category
	matches []match  // all so far
}

// A letter is a character of the text, decoded once.
type letter struct {
	rune
	size, category uint8
}

// A match is a stretch of the text with the entries, or the classes of unknown word, that it may be.
type match struct {
	entries    run
	start, end int32
}

func (s *scanner) reset(d *Dictionary, options Options, text string) {
	s.Dictionary, s.Options, s.text, s.runEnd, s.matches = d, options, text, 0, s.matches[:0]
	s.letters = append(s.letters[:0], make([]letter, len(text))...)
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		s.letters[at] = letter{r, uint8(size), d.category(r)}
		at += size
	}
	s.fetchAhead(&d.Spellings)
	if options.Sounds {
		s.fetchAhead(&d.Sounds)
	}
}

// fetchAhead prefetches the nodes of each two letters, and of each three if the first two may be a node.
func (s *scanner) fetchAhead(t *trie) {
	var one, two prefixHash // of the latest letters, or 0
	for at := 0; at < len(s.letters); at += int(s.letters[at].size) {
		l := s.letters[at]
		if l.category == other {
			one, two = 0, 0
			continue
		}
		prefetch.At(&t.Nodes[first(l.rune)])
		if two != 0 {
			prefetch.At(&t.Nodes[t.home(two.with(l.rune))])
		}
		if one != 0 {
			two = one.with(l.rune)
			prefetch.At(&t.Nodes[t.home(two)])
		}
		one = prefixHash(0).with(l.rune)
	}
}

// scan gives the matches that begin at a place.
func (s *scanner) scan(at int) []match {
	l, from := s.letters[at], len(s.matches)
	if l.category == other {
		s.symbol(at)
		return s.matches[from:]
	}
	s.prefixes(&s.Spellings, at)
	if s.Options.Sounds {
		s.prefixes(&s.Dictionary.Sounds, at)
	}
	if len(s.matches) == from || s.Categories[l.category].Always {
		s.unknown(at)
	}
	return s.matches[from:]
}

func (s *scanner) add(entries run, start, end int) {
	first, _ := entries.bounds()
	prefetch.At(&s.Entries[first])
	s.matches = append(s.matches, match{entries, int32(start), int32(end)})
}

func (s *scanner) prefixes(t *trie, at int) {
	l := s.letters[at]
	for node, hash, end := first(l.rune), prefixHash(0).with(l.rune), at; node != 0; node = t.next(node, l.rune, hash) {
		end += int(l.size)
		if entries := t.Nodes[node].Entries; entries != 0 {
			s.add(entries, at, end)
		}
		if end == len(s.letters) {
			return
		}
		l = s.letters[end]
		hash = hash.with(l.rune)
	}
}

func (s *scanner) unknown(at int) {
	l := s.letters[at]
	c, end := &s.Categories[l.category], at+int(l.size)
	if 'ぁ' <= l.rune && l.rune <= 'ゖ' { // a run of hiragana would swallow the rest of the clause
		s.add(c.Unknown, at, end)
		return
	}
	if !c.Grouped || s.runEnd < end {
		s.runEnd = end
	}
	for c.Grouped && s.runEnd < min(len(s.letters), at+maxUnknown) && s.letters[s.runEnd].category == l.category {
		s.runEnd += int(s.letters[s.runEnd].size)
	}
	s.add(c.Unknown, at, s.runEnd)
	if '가' <= l.rune && l.rune <= '힣' {
		s.add(c.Unknown, at, end) // particles and endings may follow in the same script
	}
}

// symbol offers a punctuation mark or symbol alone. The Japanese dictionary
// lists only the full-width forms, which normalisation has taken away.
func (s *scanner) symbol(at int) {
	l := s.letters[at]
	entries := s.Spellings.Nodes[first(l.rune)].Entries
	if '!' <= l.rune && l.rune <= '~' {
		entries = cmp.Or(s.Spellings.Nodes[l.rune+toFullWidth].Entries, entries)
	}
	s.add(cmp.Or(entries, s.Categories[other].Unknown), at, at+int(l.size))
}
