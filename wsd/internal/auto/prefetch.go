package auto

import (
	"github.com/imichi-dev/imichi/internal/prefetch"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
)

// Each signal reads its own part of a model that no cache holds. These functions ask for
// those parts together, before the signals are measured one by one. They change no answer.

// prefetchQuick asks for what the quick signals read.
func (m *measurer) prefetchQuick() {
	offset := senseOffset(m.Candidates[0].Sense)
	m.Weights.prefetch(m.keys.all, offset)
	m.Running.Weights.prefetch(m.keys.all, offset)
	for i := range m.Candidates {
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
