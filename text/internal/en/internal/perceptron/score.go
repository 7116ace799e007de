package perceptron

import "github.com/imichi-dev/imichi/internal/prefetch"

// Score sets each class's score to the sum of its weights.
//
// Whether a model has a feature, and how it holds it, is as good as random. So the
// loops here decide by masks, and not by branches that the processor would mispredict.
func (m *Model) Score(features []Feature, scores *Scores) {
	var room [MaxFeatures]slot
	found := m.find(features, &room)
	*scores = Scores{}
	if m.narrow {
		addLanes(found, scores)
		return
	}
	var rows [MaxFeatures]uint32
	inRows, inline := 0, 0
	for _, s := range found {
		isRow := int(s >> 23 & 1) // of the classes, only inRow has that bit
		rows[inRows%MaxFeatures], found[inline] = uint32(s>>24), s
		inRows, inline = inRows+isRow, inline+int(s&1)-isRow
	}
	m.addRows(rows[:inRows], scores)
	for _, s := range found[:inline] {
		scores[s>>16%MaxClasses] += int32(int8(s >> 24))
		scores[s>>32%MaxClasses] += int32(int8(s >> 40))
		scores[s>>48%MaxClasses] += int32(int8(s >> 56))
	}
}

// find gives the slot of each feature, or 0.
func (m *Model) find(features []Feature, room *[MaxFeatures]slot) []slot {
	found, slots, size := room[:len(features)], m.slots, m.size()
	for _, f := range features {
		prefetch.At(&slots[home(f, size)])
	}
	for k, f := range features {
		i, check := home(f, size), f.check()
		near := (*[window]slot)(slots[i:])
		s := near[0].or(check, near[1].or(check, near[2].or(check, near[3])))
		for i += window; !s.decides(check); i++ { // seldom
			s = slots[i&(size-1)]
		}
		found[k] = s
	}
	return found
}

// decides reports whether a slot ends the search for a feature: it is the feature's, or free.
func (s slot) decides(check uint16) bool { return uint16(s) == check&-uint16(s&1) }

// or gives the slot if it decides, and else a later one.
func (s slot) or(check uint16, later slot) slot {
	if s.decides(check) {
		return s
	}
	return later
}

// addLanes adds up the slots of a narrow model.
func addLanes(found []slot, scores *Scores) {
	var lanes slot
	for _, s := range found {
		lanes += s >> 16
	}
	for class := range inlinePairs {
		scores[class] = int32(int16(lanes))
		lanes = (lanes - slot(int16(lanes))) >> 16
	}
}

// addRows adds up some rows, eight classes at a time, in lanes of 16 bits.
func (m *Model) addRows(numbers []uint32, scores *Scores) {
	const lowBytes = 0x00FF00FF00FF00FF
	rows, bias := m.rows, int32(len(numbers))*rowBias
	for word := range min(m.width, len(row{})) {
		var even, odd uint64
		for _, number := range numbers {
			weights := rows[number][word]
			even, odd = even+weights&lowBytes, odd+weights>>8&lowBytes
		}
		sums := scores[8*word:][:8]
		for i := 0; i < 8; i += 2 {
			sums[i], sums[i+1] = int32(uint16(even))-bias, int32(uint16(odd))-bias
			even, odd = even>>16, odd>>16
		}
	}
}
