package svm

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

// The default ν, and LIBSVM's -e. So small a ν is Shirai and Tamagaki's; the
// gradient shrinks with it, and LIBSVM's usual tolerance would stop at once.
const (
	DefaultNu        = 0.0001
	DefaultTolerance = 1e-7
)

// Options are the settings of training. A field left at 0 takes its default.
type Options struct {
	Nu float64 // LIBSVM's -n: the most training errors allowed, as a share of the rows
}

// Train fits a model to rows, each a set of distinct feature ids, and their
// labels. The same input gives the same model. It panics unless there is one
// label a row.
//
// Where two classes overlap, as when one row has both labels, the optimum at a
// small ν is a weight vector of zero, and LIBSVM's answer is rounding noise.
// Train raises ν for that pair until the classes come apart; if they never do,
// the larger wins. It lowers a ν that is too large to be feasible for a pair.
func Train(rows [][]int32, labels []int32, opts Options) *Model {
	if len(rows) != len(labels) {
		panic("svm: the numbers of rows and labels differ")
	}
	d := newDataset(rows, labels)
	k := len(d.classes)
	l := layout{classes: d.classes, biases: make([]float32, k*(k-1)), starts: []int32{0}}
	coefs := make([]float64, len(rows)*(k-1)) // a block for every row

	s := solver{gram: newGram(d)}
	for a := range k {
		for b := a + 1; b < k; b++ {
			bias := s.separate(a, b, cmp.Or(opts.Nu, DefaultNu), DefaultTolerance)
			l.biases[a*(k-1)+slot(a, b)] = float32(bias)
			for i, at := range [2]int{slot(a, b), slot(b, a)} {
				for row, alpha := range s.sides[i].alpha {
					coefs[(s.sides[i].first+row)*(k-1)+at] = alpha
				}
			}
		}
	}
	if k > 1 {
		l.addFeatures(d, coefs)
	}
	return l.pack()
}

// addFeatures turns the coefficients of rows into the shares of features.
func (l *layout) addFeatures(d *dataset, coefs []float64) {
	width := len(l.classes) - 1
	support := make([]bool, len(d.rows))
	for row := range support {
		support[row] = slices.Max(coefs[row*width:][:width]) > 0
	}
	l.features, l.columns = make([]int32, 0, len(d.features)), make([]int32, 0, len(d.features))
	var (
		columnOf = make(map[string]int32, len(d.rows))
		key      []byte
		rows     []int32
	)
	for f, feature := range d.features {
		key, rows = key[:0], rows[:0]
		for _, row := range d.rowsWith(int32(f)) {
			if support[row] {
				key, rows = binary.AppendUvarint(key, uint64(row)), append(rows, row)
			}
		}
		if len(rows) == 0 {
			continue
		}
		column, ok := columnOf[string(key)]
		if !ok {
			column = l.addColumn(d, rows, coefs)
			columnOf[string(key)] = column
		}
		l.features, l.columns = append(l.features, feature), append(l.columns, column)
	}
}

func (l *layout) addColumn(d *dataset, rows []int32, coefs []float64) (column int32) {
	width := len(l.classes) - 1
	for owned := range seq.Runs(rows, func(row int32) int32 { return d.classOf[row] }) {
		l.owners = append(l.owners, d.classOf[owned[0]])
		for i := range width {
			var share float64
			for _, row := range owned {
				share += coefs[int(row)*width+i]
			}
			l.shares = append(l.shares, float32(share))
		}
	}
	l.starts = append(l.starts, int32(len(l.owners)))
	return int32(len(l.starts) - 2)
}
