package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// How much more ten times the input may take.
const (
	linear = 13 // n log n, at these sizes
	flat   = 2  // a stream, with the collector's slack
)

// growth compares what an input takes with what ten times as much does.
func (b *bench) growth() {
	b.ontologyGrowth()
	b.corpusGrowth()
	b.textGrowth()
}

func (b *bench) grew(work string, small, large usage, memoryLimit float64) {
	span := func(from, to quantity) string { return fmt.Sprintf("%v → %v", from, to) }
	b.budget(work, "Time: "+span(small.time, large.time), large.time.over(small.time), linear)
	b.budget(work, "Memory: "+span(small.memory, large.memory), large.memory.over(small.memory), memoryLimit)
}

func (b *bench) ontologyGrowth() {
	measure := func(multiple int) (imported, searched usage) {
		var store string
		tables := b.tempDir()
		must(export.Write(b.ctx, tables, kb.New(b.kang(multiple, 1), nil, nil), export.TSV))
		imported = b.typical(func() usage {
			store = b.tempDir()
			return b.imichi("import", tables, "--store", store)
		})
		return imported, b.typicalRun("path", "20", "50", "--store", store)
	}
	smallImport, smallPath := measure(1)
	largeImport, largePath := measure(10)
	b.grew("`import` of ten times Kang's ontology", smallImport, largeImport, linear)
	b.grew("`path` on ten times Kang's ontology", smallPath, largePath, linear)
}

func (b *bench) corpusGrowth() {
	corpus := b.corpus()
	tenth := corpus[:len(corpus)/10]
	korean := b.knowledgeBase().DefaultLexicon("ko")
	tag := func(lines []string) usage { return b.tagLines(runtime.NumCPU(), korean, lines[:1], lines) }
	b.grew("`tag --jsonl` of ten times the lines", tag(tenth), tag(corpus), flat)

	learn := func(sentences []string) usage {
		return b.typicalRun("learn", b.writeLines(sentences), "--lang", "ko", "--store", b.store)
	}
	b.grew("`learn` from ten times the corpus", learn(tenth), learn(corpus), flat)
}

// textGrowth sets the longest text that a request may have beside its ten parts,
// each on its own. Memory is the bytes allocated.
func (b *bench) textGrowth() {
	defer oneCore()()
	knowledge, length := b.knowledgeBase(), scaled(b, text.MaxLength)
	for _, lang := range languages.All() {
		all := []rune(strings.Join(b.sentences(lang), " "))
		long := slices.Repeat(all, length/len(all)+1)[:length]
		measure := func(parts int) usage {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wall := timed(func() {
				for part := range slices.Chunk(long, length/parts) {
					must(knowledge.Disambiguate(b.ctx, wsd.Request{Text: string(part), Lang: lang}))
				}
			})
			runtime.ReadMemStats(&after)
			allocated := float64(after.TotalAlloc-before.TotalAlloc) / 1e6
			return usage{quantity{wall.value / float64(parts), seconds}, quantity{allocated / float64(parts), megabytes}}
		}
		measure(10) // loads the analyser and the model
		b.grew("One text ten times as long, "+knowledge.Defaults[lang],
			b.typical(func() usage { return measure(10) }), b.typical(func() usage { return measure(1) }), linear)
	}
}
