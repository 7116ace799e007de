package subword

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// rules are SentencePiece's compiled rules of normalisation: a double-array trie in the
// form of darts-clone, whose values are offsets of replacements that each end in a zero.
type rules struct {
	Trie         []uint32
	Replacements []byte
}

func parseRules(data []byte) (r rules, _ error) {
	if len(data) == 0 {
		return r, nil
	}
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return r, errors.New("the normalizer's precompiled_charsmap is cut short")
	}
	r.Trie = make([]uint32, binary.LittleEndian.Uint32(data)/4)
	size, err := binary.Decode(data[4:], binary.LittleEndian, r.Trie)
	r.Replacements = data[4+size:]
	return r, err
}

// unit gives a node of the trie. Past the end it gives one that no byte leads to.
func (r *rules) unit(i uint32) uint32 {
	if uint64(i) >= uint64(len(r.Trie)) {
		return valueFlag
	}
	return r.Trie[i]
}

// The fields of a unit.
const (
	labelBits = 0xFF
	leafFlag  = 1 << 8
	wideFlag  = 1 << 9 // its offset is in units of 256
	valueFlag = 1 << 31
)

func offset(unit uint32) uint32 { return unit >> 10 << (unit & wideFlag >> 6) }

// replace gives the replacement of the shortest rule that s begins with, or else s.
func (r *rules) replace(s string) (_ string, found bool) {
	node := offset(r.unit(0))
	for i := 0; i < len(s) && s[i] != 0; i++ {
		node ^= uint32(s[i])
		unit := r.unit(node)
		if unit&(valueFlag|labelBits) != uint32(s[i]) {
			break
		}
		if node ^= offset(unit); unit&leafFlag != 0 {
			replacement, _, _ := bytes.Cut(r.Replacements[min(int(r.unit(node)&^valueFlag), len(r.Replacements)):], []byte{0})
			return string(replacement), true
		}
	}
	return s, false
}
