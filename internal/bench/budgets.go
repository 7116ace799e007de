package main

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/api"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// start times the commands that a person waits for.
func (b *bench) start() {
	const prompt, fromStarter = 0.1, 0.3 // seconds
	b.budget("`--help`", "", b.typicalRun("--help").time, prompt)
	for _, ends := range [][]string{{"311", "900"}, {"drink", "water"}} {
		work := fmt.Sprintf("`path %s %s`", ends[0], ends[1])
		b.budget(work, "The built-in starter", b.typicalRun("path", ends[0], ends[1]).time, prompt)
		b.budget(work, "The store", b.typicalRun("path", ends[0], ends[1], "--store", b.store).time, prompt)
	}

	const work = "One sentence, whole process"
	sentence := func(lang text.Lang) string {
		return slices.MaxFunc(b.sentences(lang)[:20], func(x, y string) int { return len(x) - len(y) })
	}
	tag := func(lang text.Lang, args ...string) quantity {
		args = slices.Concat([]string{"tag", "--lang", string(lang)}, args, []string{"--", sentence(lang)})
		b.imichi(args...) // the first run fills the cache
		return b.typicalRun(args...).time
	}
	for _, lang := range languages.All() {
		b.budget(work, "The built-in starter, "+string(lang), tag(lang), fromStarter)
	}
	var sudachi quantity
	if b.hasPeer(wordsPeers["ja"]) {
		const script = "import sys, sudachipy; print([(m.dictionary_form(), m.reading_form()) for m in sudachipy.Dictionary().tokenizer().tokenize(sys.argv[1])])"
		s := sentence("ja")
		sudachi = b.typical(func() usage { return usage{time: timed(func() { b.output(b.python, "-c", script, s) })} }).time
	}
	for _, v := range lexicons(b.knowledgeBase()) {
		if ours := tag(v.Lang, "--store", b.store, "--lexicon", v.Name); sudachi.value > 0 {
			b.compare(work, v.Name, ours, "Sudachi's whole run", sudachi, 0.5)
		} else {
			b.budget(work, v.Name, ours, 0)
		}
	}
}

// servers measures how soon a replica is ready, and the memory of a full server.
func (b *bench) servers() {
	knowledge := b.knowledgeBase()
	b.serverMemory("a folder", b.store, knowledge)
	if !b.hasNeo4j("Servers on Neo4j") {
		return
	}
	db := b.startNeo4j()
	defer db.close()

	// As after importing the Korean pack into an empty store.
	korean := slices.DeleteFunc(slices.Clone(knowledge.Volumes), func(v *kb.Volume) bool {
		return v.Lang != "ko" && slices.Contains(packs.Names(), v.Name)
	})
	b.publish(db.uri, knowledge.Ontology, korean...)
	var replica server
	ready := timed(func() { replica = b.serve(db.uri, runtime.NumCPU()) })
	replica.stop()
	b.budget("A replica is ready, from Neo4j", knowledge.Defaults["ko"], ready, 15)

	b.serverMemory("Neo4j", b.publish(db.uri, knowledge.Ontology, knowledge.Volumes...), knowledge)
}

// serverMemory reads a server's peak after it has answered in every lexicon.
func (b *bench) serverMemory(kind, store string, knowledge *kb.KnowledgeBase) {
	s := b.serve(store, runtime.NumCPU())
	defer s.stop()
	var names []string
	for _, v := range lexicons(knowledge) {
		names = append(names, v.Name)
		chunks := slices.Collect(slices.Chunk(b.sentences(v.Lang), api.MaxBatch/4))
		b.rate(window, clients, func(_, i int) {
			c := s.connect()
			defer c.Close()
			c.call(http.MethodPost, batchRoute, batch(v.Name, chunks[i%len(chunks)]), io.Discard)
		})
	}
	b.budget("A server's peak memory, from "+kind, strings.Join(names, ", "), peakMemory(s.process), 900)
}

// importPacks imports the packs one after another into a new store of each kind.
// A quick run imports the starter alone.
func (b *bench) importPacks() {
	into := func(kind, store string) {
		record := func(input string, run usage) {
			b.budget("An import into "+kind, input, run.time, 5*60)
			b.budget("Its peak memory", input, run.memory, 4000)
		}
		record("The starter", b.imichi("import", "--store", store))
		if b.quick {
			return
		}
		for _, name := range packs.Names() {
			record(name, b.imichi("import", "--store", store, "--data", b.data, "--pack", name))
		}
	}
	into("a folder", b.tempDir())
	if b.hasNeo4j("Imports into Neo4j") {
		db := b.startNeo4j()
		defer db.close()
		into("Neo4j", db.uri)
	}
}
