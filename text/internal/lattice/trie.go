package lattice

import (
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/must"
)

// A trie gives the entries of each surface. Looking one up waits mostly on
// memory, so a step takes a whole character and reads one node: that of a first
// character is found by its code, and the others in a hash table after those.
// A node's place there follows from its letters alone, so it can be fetched ahead.
type trie struct{ Nodes []trieNode }

// A prefixHash is the hash of the letters that lead to a node. That of none is 0.
type prefixHash uint32

func (h prefixHash) with(r rune) prefixHash {
	return prefixHash((uint64(h)<<32 | uint64(r)) * 0x9E3779B97F4A7C15 >> 32)
}

type trieNode struct {
	Parent  int32 // 0 for a first character, and for a free place in the table
	Entries run
	Letter  uint16
	Next    uint16 // has the [bit] of each letter that follows, which spares most vain look-ups
}

// plane is the size of the Basic Multilingual Plane, beyond which the dictionaries have no letter.
const plane = 1 << 16

func bit(r rune) uint16 { return 1 << (uint32(r) * 0x9E3779B1 >> 28) }

// first gives the node of a first character. Node 0 has no entries, and leads nowhere.
func first(r rune) int32 {
	if r >= plane {
		return 0
	}
	return r
}

// next gives the node that a letter leads to, or 0. The hash takes in that letter.
func (t *trie) next(parent int32, r rune, hash prefixHash) int32 {
	if t.Nodes[parent].Next&bit(r) == 0 {
		return 0
	}
	if i := t.place(parent, r, hash); t.Nodes[i].Parent != 0 {
		return i
	}
	return 0
}

// place gives where a node is in the hash table, or the free place where it belongs.
func (t *trie) place(parent int32, r rune, hash prefixHash) int32 {
	for i := t.home(hash); ; {
		if n := &t.Nodes[i]; n.Parent == parent && rune(n.Letter) == r || n.Parent == 0 {
			return int32(i)
		}
		if i++; i == len(t.Nodes) {
			i = plane
		}
	}
}

// home gives the first place in the hash table that a node may have.
func (t *trie) home(hash prefixHash) int {
	return plane + int(uint64(hash)*uint64(len(t.Nodes)-plane)>>32)
}

func (t *trie) find(surface string) run {
	r, size := utf8.DecodeRuneInString(surface)
	if size == 0 {
		return 0
	}
	node, hash := first(r), prefixHash(0).with(r)
	for _, r := range surface[size:] {
		hash = hash.with(r)
		node = t.next(node, r, hash)
	}
	return t.Nodes[node].Entries
}

// newTrie indexes sorted surfaces, whose IDs count from the one given.
func newTrie(surfaces []string, firstID ID) trie {
	type key struct {
		rest    string
		node    int32
		hash    prefixHash
		entries run
	}
	keys := make([]key, 0, len(surfaces))
	nodes, previous := 0, ""
	for i, end := 0, 0; i < len(surfaces); i = end {
		for end < len(surfaces) && surfaces[end] == surfaces[i] {
			end++
		}
		keys = append(keys, key{rest: surfaces[i], entries: newRun(firstID+ID(i), end-i)})
		nodes, previous = nodes+newLetters(previous, surfaces[i]), surfaces[i]
	}
	t := trie{make([]trieNode, plane+1+nodes*3/2)} // a fuller table is slow to search
	// Short prefixes are sought most, so they go in first and are found at the first try.
	for len(keys) > 0 {
		longer := keys[:0]
		for _, k := range keys {
			r, size := utf8.DecodeRuneInString(k.rest)
			letter, node := must.Narrow[uint16](int(r)), first(r)
			if k.hash = k.hash.with(r); k.node != 0 {
				node = t.place(k.node, r, k.hash)
				t.Nodes[k.node].Next |= bit(r)
				t.Nodes[node].Parent, t.Nodes[node].Letter = k.node, letter
			}
			if k.rest, k.node = k.rest[size:], node; k.rest == "" {
				t.Nodes[node].Entries = k.entries
			} else {
				longer = append(longer, k)
			}
		}
		keys = longer
	}
	return t
}

// newLetters counts the letters of a surface from the first in which it differs from the one before.
func newLetters(previous, surface string) int {
	at := 0
	for at < min(len(previous), len(surface)) && previous[at] == surface[at] {
		at++
	}
	for at < len(surface) && !utf8.RuneStart(surface[at]) {
		at--
	}
	return utf8.RuneCountInString(surface[at:])
}
