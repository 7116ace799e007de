package perceptron

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// formatVersion is the first byte of a stored model. Features follow, each as
// four bytes of hash, a count, and that many pairs of a class and its weight.
const formatVersion = 1

// MaxFeatures bounds the features of one example.
const MaxFeatures = 64

// A Model is a trained perceptron. It is safe for concurrent use.
//
// Scoring waits mostly on memory. So the few weights that most features have
// lie in the hash table itself, and the rest in rows that add eight at a time.
type Model struct {
	slots  []slot // open addressing: a power of two, and then the first window of them again
	rows   []row
	width  int  // the words of a row that are in use
	narrow bool // it has no more classes than a slot has pairs
}

// A slot holds, from its low end, 16 bits of a feature and three pairs of a
// class and its weight; or the feature, the class inRow, and an index into rows.
// In a narrow model it holds the feature and each class's weight, in signed lanes of 16 bits.
type slot uint64

const (
	inlinePairs = 3
	inRow       = 0xFF
	window      = 4 // how many slots are read at once
)

// A row holds a byte for each class: its weight plus rowBias.
type row [MaxClasses / 8]uint64

const rowBias = 128

// check gives the bits of a feature that its slot keeps. They are odd, and
// a free slot is 0.
func (f Feature) check() uint16 { return uint16(f) | 1 }

// Open indexes the bytes that [Trainer.Pack] gave.
func Open(data string) (*Model, error) {
	if data == "" || data[0] != formatVersion {
		return nil, errors.New("the model is of another format version")
	}
	var features, rows, classes int
	end := 1
	for end+4 < len(data) {
		count := int(data[end+4])
		if features++; count > inlinePairs {
			rows++
		}
		for end += 5; count > 0 && end < len(data); count, end = count-1, end+2 {
			classes = max(classes, int(data[end])+1)
		}
		end += 2 * count
	}
	if end != len(data) || classes > MaxClasses {
		return nil, errors.New("the model is cut short or damaged")
	}
	size := max(window, 1<<bits.Len(uint(features*3/2)))
	m := &Model{
		slots: make([]slot, size+window), rows: make([]row, 0, rows),
		width: (classes + 7) / 8, narrow: classes <= inlinePairs,
	}
	for data = data[1:]; data != ""; data = data[5+2*int(data[4]):] {
		f := Feature(binary.LittleEndian.Uint32([]byte(data[:4])))
		i := home(f, size)
		for m.slots[i] != 0 {
			i = (i + 1) & (size - 1)
		}
		m.slots[i] = slot(f.check()) | m.weights(data[5:5+2*int(data[4])])<<16
	}
	copy(m.slots[size:], m.slots)
	return m, nil
}

// weights gives what a slot holds for some pairs of a class and its weight. It adds a row if they need one.
func (m *Model) weights(pairs string) (s slot) {
	switch {
	case m.narrow:
		for i := 0; i < len(pairs); i += 2 {
			s += slot(int8(pairs[i+1])) << (16 * pairs[i])
		}
	case len(pairs) <= 2*inlinePairs:
		for i := range len(pairs) {
			s |= slot(pairs[i]) << (8 * i)
		}
	default:
		var r row
		for word := range r {
			r[word] = rowBias * 0x0101010101010101
		}
		for i := 0; i < len(pairs); i += 2 {
			r[pairs[i]/8] += uint64(int8(pairs[i+1])) << (pairs[i] % 8 * 8)
		}
		s, m.rows = inRow|slot(len(m.rows))<<8, append(m.rows, r)
	}
	return s
}

// home gives the first slot that a feature may have.
func home(f Feature, size int) int { return int(uint64(f) * uint64(size) >> 32) }

func (m *Model) size() int { return len(m.slots) - window }
