package svm

import (
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// A Model is a trained classifier. It is two flat arrays, so that many models
// can be kept end to end and used in place. Its methods only read them. The
// zero Model has no classes.
type Model struct {
	Ints   []int32
	Floats []float32
}

// layout names the parts of a Model.
//
// A feature's weight for class a against class b is its share for a against b
// less its share for b against a, and it has shares only for the classes whose
// support vectors hold it. Features that occur in the same support vectors, as
// the many seen only once do, have one column of shares between them.
type layout struct {
	classes  []int32 // labels
	features []int32 // sorted
	columns  []int32 // by feature
	starts   []int32 // column c is blocks starts[c] to starts[c+1]
	owners   []int32 // by block: a class

	biases []float32 // a block for every class
	shares []float32 // each block has a value for every class but its owner
}

const headerLen = 3 // the numbers of classes, features and starts

func (l *layout) pack() *Model {
	header := []int32{int32(len(l.classes)), int32(len(l.features)), int32(len(l.starts))}
	return &Model{
		slices.Concat(header, l.classes, l.features, l.columns, l.starts, l.owners),
		slices.Concat(l.biases, l.shares),
	}
}

func (l *layout) unpack(m *Model) {
	if len(m.Ints) == 0 {
		return
	}
	k, features, starts, rest := m.Ints[0], m.Ints[1], m.Ints[2], m.Ints[headerLen:]
	l.classes, rest = rest[:k:k], rest[k:]
	l.features, rest = rest[:features], rest[features:]
	l.columns, rest = rest[:features], rest[features:]
	l.starts, l.owners = rest[:starts], rest[starts:]
	l.biases, l.shares = m.Floats[:k*(k-1)], m.Floats[k*(k-1):]
}

// slot returns the place of class b in a block that class a owns.
func slot(a, b int) int {
	if b > a {
		return b - 1
	}
	return b
}

// blocks returns the range of a feature's blocks, which is empty if it is unknown.
func (l *layout) blocks(feature int32) (from, to int) {
	i, ok := slices.BinarySearch(l.features, feature)
	if !ok {
		return 0, 0
	}
	return int(l.starts[l.columns[i]]), int(l.starts[l.columns[i]+1])
}

// Classes returns the labels in the order of their first appearance in training.
// A class is an index into this list, which the caller must not change.
func (m *Model) Classes() []int32 {
	var l layout
	l.unpack(m)
	return l.classes
}

// Weight returns what a feature adds to the decision value for class a against
// class b. It is 0 for a feature that the model does not know.
func (m *Model) Weight(feature int32, a, b int) (weight float32) {
	var l layout
	l.unpack(m)
	width := len(l.classes) - 1
	for block, end := l.blocks(feature); block < end && a != b; block++ {
		switch int(l.owners[block]) {
		case a:
			weight += l.shares[block*width+slot(a, b)]
		case b:
			weight -= l.shares[block*width+slot(b, a)]
		}
	}
	return weight
}

// A Prediction holds the result of [Model.Predict].
// The zero value is ready for use; reusing one, with any model, avoids allocation.
type Prediction struct {
	Votes []int32 // by class: how many others it beats

	sums []float32 // a block for every class
}

// Decision returns the decision value for class a against another class b: the
// pair's bias plus the [Model.Weight] of every feature. It is positive if a
// wins, and 1 for a support vector of a on the margin.
func (p *Prediction) Decision(a, b int) float32 {
	width := len(p.Votes) - 1
	return p.sums[a*width+slot(a, b)] - p.sums[b*width+slot(b, a)]
}

// Predict classifies a set of distinct features, in any order, and fills p. It
// returns the class with the most votes: among equals the first, as in LIBSVM,
// and -1 if the model has none. Its label is Classes()[class].
func (m *Model) Predict(features []int32, p *Prediction) (class int) {
	var l layout
	l.unpack(m)
	width := len(l.classes) - 1
	p.sums = append(p.sums[:0], l.biases...)
	for _, feature := range features {
		for block, end := l.blocks(feature); block < end; block++ {
			sums := p.sums[int(l.owners[block])*width:][:width]
			for i, share := range l.shares[block*width:][:width] {
				sums[i] += share
			}
		}
	}
	return p.vote(len(l.classes))
}

func (p *Prediction) vote(k int) (winner int) {
	p.Votes = seq.Zeroed(p.Votes, k)
	winner = -1
	for a := range k {
		for b := range k {
			if a == b {
				continue
			}
			if d := p.Decision(a, b); d > 0 || d == 0 && a > b { // LIBSVM gives a draw to the later class
				p.Votes[a]++
			}
		}
		if winner < 0 || p.Votes[a] > p.Votes[winner] {
			winner = a
		}
	}
	return winner
}
