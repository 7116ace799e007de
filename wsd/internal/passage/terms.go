package passage

import (
	"math/bits"

	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// A TermNo numbers a lemma that has a word vector.
type TermNo int32

// Terms gives the number of each such lemma. It is a hash table with open
// addressing, which a model can store as it is.
type Terms []termCell

type termCell struct {
	Lemma Key
	Next  TermNo // the lemma's number plus one; 0 in an empty cell
}

// NewTerms numbers distinct lemmas in their order.
func NewTerms(lemmas []Key) Terms {
	terms := make(Terms, 2<<bits.Len(uint(len(lemmas))))
	for i, lemma := range lemmas {
		*terms.cell(lemma) = termCell{lemma, TermNo(i + 1)}
	}
	return terms
}

// Find gives a lemma's number, or None.
func (t Terms) Find(lemma Key) TermNo {
	if len(t) == 0 {
		return dict.None
	}
	return t.cell(lemma).Next - 1
}

// cell gives the cell that holds a lemma, or the empty one where it belongs.
func (t Terms) cell(lemma Key) *termCell {
	for i := lemma; ; i++ {
		if c := &t[i&Key(len(t)-1)]; c.Next == 0 || c.Lemma == lemma {
			return c
		}
	}
}
