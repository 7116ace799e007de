package graph

// lists packs one list for each concept into a flat array.
type lists[T any] struct {
	start []int32 // list i is items[start[i]:start[i+1]]
	items []T
}

func (l *lists[T]) of(id ID) []T {
	from, to := l.start[id], l.start[id+1]
	return l.items[from:to:to]
}

// push adds the next concept's list. The caller has begun start with a 0.
func (l *lists[T]) push(list []T) {
	l.items = append(l.items, list...)
	l.start = append(l.start, int32(len(l.items)))
}

// invert turns lists that point at concepts into lists of what points at each.
func invert[T, U any](l *lists[T], flip func(owner ID, index int32) (ID, U)) lists[U] {
	n := len(l.start) - 1
	next := make([]int32, n+2)
	for owner := range ID(n) {
		for i := l.start[owner]; i < l.start[owner+1]; i++ {
			to, _ := flip(owner, i)
			next[to+2]++
		}
	}
	for i := 2; i < len(next); i++ {
		next[i] += next[i-1]
	}
	items := make([]U, len(l.items))
	for owner := range ID(n) {
		for i := l.start[owner]; i < l.start[owner+1]; i++ {
			to, item := flip(owner, i)
			items[next[to+1]] = item
			next[to+1]++
		}
	}
	return lists[U]{next[:n+1], items}
}

// A queue is a binary min-heap. It does without container/heap, whose interface
// calls would take most of a search's time.
type queue []entry

type entry struct {
	cost float64
	item int32
}

func (q *queue) push(cost float64, item int32) {
	h := append(*q, entry{})
	i := len(h) - 1
	for ; i > 0 && h[(i-1)/2].cost > cost; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = entry{cost, item}
	*q = h
}

func (q *queue) pop() entry {
	h := *q
	top, last := h[0], h[len(h)-1]
	i := 0
	for child := 1; child < len(h)-1; child = 2*i + 1 {
		if h[child+1].cost < h[child].cost {
			child++
		}
		if last.cost <= h[child].cost {
			break
		}
		h[i], i = h[child], child
	}
	h[i] = last
	*q = h[:len(h)-1]
	return top
}
