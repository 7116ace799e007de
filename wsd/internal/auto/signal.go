package auto

import (
	"sync"

	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// A signal is one number about a candidate, for the rankers to weigh.
type signal struct {
	name string
	// usual is the weight that training starts from, and that a lexicon with little
	// text keeps. It is about what the packs learn.
	usual float32
	// Evidence speaks of a signal only where the winner's value is above the runner-up's.
	// It says wording if that value is positive, and otherwise against, since the lead is
	// then the runner-up's loss. Each must be true of every such pair, or else be empty.
	wording, against string
	quick            bool // every candidate gets it, and not only the finalists
	prior            bool // the context has no bearing on it
	measure          func(m *measurer, c candidate) float32
	// quote, if set, gives the sentence of the lexicon that the signal rests on.
	// Where there is none, evidence leaves the signal out.
	quote func(m *measurer, c candidate) string
}

// A candidate is one of an instance's, with its index there.
type candidate struct {
	*classify.Candidate
	index int
}

// A measurer measures the signals of one instance, and holds what they share.
type measurer struct {
	Classifier
	*classify.Instance
	surroundings                space.Surroundings
	topic, phrase               vectors.Packed
	keys                        featureKeys
	writing                     writing
	nearest, nearestRunning     nearestUses
	classSums, runningClassSums classSums
	quickRows                   []float32
	fullRows                    []float32
}

var measurers = sync.Pool{New: func() any { return new(measurer) }}

// measurer sums up an instance's context. The caller releases it.
func (c Classifier) measurer(in *classify.Instance) *measurer {
	m := measurers.Get().(*measurer)
	m.Classifier, m.Instance, m.nearest, m.nearestRunning = c, in, noNearestUses, noNearestUses
	m.keys.gather(in.Context)
	m.prefetchQuick()
	m.classSums.forget()
	m.runningClassSums.forget()
	m.writing = readWriting(in)
	c.Space.Around(&m.surroundings, in.Passage, in.At, in.Links)
	m.topic.Set(&m.surroundings.Topic)
	m.phrase.Set(&m.surroundings.Phrase)
	return m
}

func (m *measurer) release() {
	m.Classifier, m.Instance = Classifier{}, nil
	measurers.Put(m)
}

func (m *measurer) candidate(i int) candidate { return candidate{&m.Candidates[i], i} }

// measureQuickly gives the quick signals, a row for each candidate.
func (m *measurer) measureQuickly() []float32 {
	m.quickRows = m.quickRows[:0]
	for i := range m.Candidates {
		m.quickRows = m.appendSignals(m.quickRows, signals[:quickSignals], i)
	}
	return m.quickRows
}

// measureFully gives all the signals, a row for each chosen candidate. It follows measureQuickly.
func (m *measurer) measureFully(chosen []int) []float32 {
	whole := m.Instance
	for _, c := range chosen {
		m.prefetchFull(m.Candidates[c].Sense)
	}
	m.Instance, m.fullRows = whole.Among(chosen), m.fullRows[:0]
	for i, c := range chosen {
		m.fullRows = append(m.fullRows, m.quickRows[c*quickSignals:][:quickSignals]...)
		m.fullRows = m.appendSignals(m.fullRows, signals[quickSignals:], i)
	}
	m.Instance = whole
	return m.fullRows
}

func (m *measurer) appendSignals(row []float32, some []signal, i int) []float32 {
	c := m.candidate(i)
	for s := range some {
		row = append(row, some[s].measure(m, c))
	}
	return row
}
