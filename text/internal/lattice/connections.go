package lattice

import (
	"encoding/binary"
	"slices"

	"github.com/ikawaha/kagome-dict/dict"
)

// connections holds the cost of one morpheme after another: in the row of the
// later, at the column of the earlier. Row and column 0 are the sentence's ends.
type connections struct {
	Columns int32
	Costs   []int16
}

func (c *connections) row(left int16) []int16 { return c.Costs[int(left)*int(c.Columns):] }

// newConnections also gives the row of each of kagome's left contexts, and the column of
// each right one. A search waits on this table most, so it is made to suit the processor's
// cache: contexts that cost the same share a place, which leaves a third of the Korean
// table, and those that searches meet most lie side by side.
func newConnections(src *dict.Dict, surfaces []string) (c connections, rowOf, columnOf []int16) {
	table := &src.Connection
	lefts, rights := byUse(src, surfaces)
	lefts, rowOf = distinct(lefts, rights, func(left, right int) int16 { return table.At(right, left) })
	rights, columnOf = distinct(rights, lefts, table.At)
	c = connections{int32(len(rights)), make([]int16, 0, len(lefts)*len(rights))}
	for _, left := range lefts {
		for _, right := range rights {
			c.Costs = append(c.Costs, table.At(right, left))
		}
	}
	return c, rowOf, columnOf
}

// byUse gives all the left and right contexts: that of the sentence's ends, and then those
// that searches meet most. The dictionary's own surfaces stand in for text.
func byUse(src *dict.Dict, surfaces []string) (lefts, rights []int) {
	const sampled = 64 // one surface in so many is enough
	leftUses, rightUses := make([]int, src.Connection.Col), make([]int, src.Connection.Row)
	for i := 0; i < len(surfaces); i += sampled {
		for at := range surfaces[i] {
			src.Index.CommonPrefixSearchCallback(surfaces[i][at:], func(number, _ int) {
				leftUses[src.Morphs[number].LeftID]++
				rightUses[src.Morphs[number].RightID]++
			})
		}
	}
	order := func(uses []int) (contexts []int) {
		for context := range uses {
			contexts = append(contexts, context)
		}
		slices.SortStableFunc(contexts[1:], func(a, b int) int { return uses[b] - uses[a] })
		return contexts
	}
	return order(leftUses), order(rightUses)
}

// distinct groups all the contexts of one side by their costs beside some of the other.
// It gives the first context of each group, and the group of each context.
func distinct(contexts, others []int, cost func(context, other int) int16) (firsts []int, groupOf []int16) {
	groups, groupOf := map[string]int16{}, make([]int16, len(contexts))
	var costs []byte
	for _, context := range contexts {
		costs = costs[:0]
		for _, other := range others {
			costs = binary.LittleEndian.AppendUint16(costs, uint16(cost(context, other)))
		}
		group, ok := groups[string(costs)]
		if !ok {
			group, firsts = int16(len(firsts)), append(firsts, context)
			groups[string(costs)] = group
		}
		groupOf[context] = group
	}
	return firsts, groupOf
}
