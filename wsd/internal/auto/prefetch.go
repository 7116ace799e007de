package auto

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/prefetch"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// Each signal reads its own part of a model that no cache holds. These functions ask for
// those parts together, before the signals are measured one by one. They change no answer.

// PrefetchWords asks for the rows that answering some words will read first, and that tell where the rest is.
// A word's senses have neighbouring rows, so its commonest stands for all. Each loop's waits overlap.
func (c Classifier) PrefetchWords(r *classify.Resources, words []dict.WordNo) {
	d, counts := r.Dict, r.Counts
	for _, w := range words {
		prefetch.All(counts.ByWord.At(w))
	}
	for _, w := range words {
		senses := counts.ByWord.At(w)
		if len(senses) == 0 {
			continue
		}
		s := senses[0].Sense
		prefetch.All(d.Senses[s : s+1])
		if d.Concepts.Prefetch(s); len(senses) == 1 {
			continue
		}
		for _, column := range [...][]float32{counts.Frequency, counts.Tagged, counts.Examples, counts.Running, counts.SynsetTagged} {
			prefetch.At(&column[s])
		}
		prefetch.All(c.Profiles.Senses[s : s+1])
		c.Profiles.Exemplars.Prefetch(s)
		c.Running.Profiles.Means.Prefetch(s)
		c.Running.Profiles.Exemplars.Prefetch(s)
		c.Fillers.BySense.Prefetch(s)
		d.RareSpellings.Prefetch(s)
		d.Hypernyms.Prefetch(s)
	}
	for _, w := range words {
		if senses := counts.ByWord.At(w); len(senses) > 0 {
			row := &d.Senses[senses[0].Sense]
			d.Strings.Bytes.Prefetch(row.Gloss)
			d.IDs.Bytes.Prefetch(row.ID)
			prefetch.All(d.Concepts.At(senses[0].Sense))
		}
	}
}

// prefetchQuick asks for what the quick signals read.
func (m *measurer) prefetchQuick() {
	for i, c := range m.Candidates {
		const together = 16 // senses, whose weights mostly share a cache line
		if !slices.ContainsFunc(m.Candidates[:i], func(earlier classify.Candidate) bool { return earlier.Sense/together == c.Sense/together }) {
			m.Weights.prefetch(m.keys.all, senseOffset(c.Sense))
			m.Running.Weights.prefetch(m.keys.all, senseOffset(c.Sense))
		}
		p := m.profile(m.candidate(i))
		m.prefetchVectors(p.Topic, p.Phrase, p.Gloss, p.Relatives)
		prefetch.All(m.Running.Profiles.Means.At(m.Candidates[i].Sense))
	}
}

// prefetchFull asks for what the other signals read of a finalist.
func (m *measurer) prefetchFull(s dict.SenseNo) {
	m.prefetchVectors(m.Profiles.Senses[s].RelativesUses)
	prefetch.All(m.Profiles.Exemplars.At(s))
	prefetch.All(m.Running.Profiles.Exemplars.At(s))
	if classes := appendClasses(make([]passage.Key, 0, maxClasses), m.Dict, s); len(classes) > 0 { // the first is its concept, which differs most among senses
		m.Weights.prefetch(m.keys.close(), classes[0])
		m.Running.Weights.prefetch(m.keys.close(), classes[0])
	}
	const mostFillers = 64 // more are searched, and not read
	fillers := m.Fillers.BySense.At(s)
	prefetch.All(fillers[:min(len(fillers), mostFillers)])
}

func (m *measurer) prefetchVectors(numbers ...vectorNo) {
	for _, n := range numbers {
		if n != 0 {
			prefetch.All(m.Profiles.Vectors[n : n+1])
		}
	}
}

func (w *featureWeights) prefetch(keys []passage.Key, offset passage.Key) {
	if len(w.Table) == 0 {
		return
	}
	for _, k := range keys {
		prefetch.At(&w.Table[(k+offset)&passage.Key(len(w.Table)-1)])
	}
}
