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

// newConnections also gives the row of each of kagome's left contexts, and the column
// of each right one. Contexts that cost the same share one, which leaves a third of the Korean table.
func newConnections(table *dict.ConnectionTable) (c connections, rowOf, columnOf []int16) {
	allRights := make([]int, table.Row)
	for i := range allRights {
		allRights[i] = i
	}
	lefts, rowOf := distinct(int(table.Col), allRights, func(left, right int) int16 { return table.At(right, left) })
	rights, columnOf := distinct(int(table.Row), lefts, table.At)
	c = connections{int32(len(rights)), slices.Grow(c.Costs, len(lefts)*len(rights))}
	for _, left := range lefts {
		for _, right := range rights {
			c.Costs = append(c.Costs, table.At(right, left))
		}
	}
	return c, rowOf, columnOf
}

// distinct groups n contexts by their costs beside some others. It gives the first
// context of each group, and the group of each context.
func distinct(n int, others []int, cost func(context, other int) int16) (firsts []int, groupOf []int16) {
	groups := map[string]int16{}
	var costs []byte
	for context := range n {
		costs = costs[:0]
		for _, other := range others {
			costs = binary.LittleEndian.AppendUint16(costs, uint16(cost(context, other)))
		}
		group, ok := groups[string(costs)]
		if !ok {
			group, firsts = int16(len(firsts)), append(firsts, context)
			groups[string(costs)] = group
		}
		groupOf = append(groupOf, group)
	}
	return firsts, groupOf
}
