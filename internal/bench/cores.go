package main

import (
	"io"
	"net/http"
	"runtime"
	"slices"

	"github.com/imichi-dev/imichi/api"
)

const sentencesASecond = " sentences/s"

// cores sets tag --jsonl and the batch route on two cores beside one.
func (b *bench) cores() {
	if runtime.NumCPU() < 2 {
		b.omit("Two cores", "the machine has one")
		return
	}
	const target = 1.7
	corpus, korean := b.corpus(), b.knowledgeBase().DefaultLexicon("ko")
	for _, sentences := range [][]string{corpus[:len(corpus)/10], corpus} {
		speed := func(cores int) quantity {
			run := b.typical(func() usage { return b.tagLines(cores, korean, sentences[:1], sentences) })
			return quantity{float64(len(sentences)) / run.time.value, sentencesASecond}
		}
		b.compare("`tag --jsonl` on two cores", grouped(len(sentences))+" Korean sentences", speed(2), "one core", speed(1), target)
	}

	one := b.serve(b.store, 1)
	defer one.stop()
	two := b.serve(b.store, 2)
	defer two.stop()
	for _, size := range []int{api.MaxBatch / 10, api.MaxBatch} {
		size = scaled(b, size)
		b.compare("The batch route on two cores", grouped(size)+" Korean sentences a batch",
			b.batches(two, korean, corpus, size), "one core", b.batches(one, korean, corpus, size), target)
	}
}

// batches has one client send a corpus in batches, one after another.
func (b *bench) batches(s server, lexicon string, corpus []string, size int) quantity {
	var bodies [][]byte
	for sentences := range slices.Chunk(corpus[:len(corpus)/size*size], size) {
		bodies = append(bodies, batch(lexicon, sentences))
	}
	c := s.connect()
	defer c.Close()
	send := func(_, i int) { c.call(http.MethodPost, batchRoute, bodies[i%len(bodies)], io.Discard) }
	send(0, 0) // loads the analyser
	b.rate(window/2, 1, send)
	return quantity{float64(size) * b.rate(window, 1, send), sentencesASecond}
}
