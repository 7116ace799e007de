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
	sentence := func(lang text.Lang) string { return longest(b.sentences(lang)[:20]) }
	tag := func(lang text.Lang, args ...string) quantity {
		return b.typicalRun(slices.Concat([]string{"tag", "--lang", string(lang)}, args, []string{"--", sentence(lang)})...).time
	}
	for _, lang := range languages.All() {
		b.budget(work, "The built-in starter, "+string(lang), tag(lang), fromStarter)
	}
	var sudachi quantity
	if b.hasPeer(wordsPeers["ja"]) {
		const script = "import sys, sudachipy; print([(m.dictionary_form(), m.reading_form()) for m in sudachipy.Dictionary().tokenizer().tokenize(sys.argv[1])])"
		s := sentence("ja")
		sudachi = b.typicalTime(func() { b.output(b.python, "-c", script, s) })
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
	for _, c := range b.copies("Servers") {
		b.serverMemory(c.kind, c.location, knowledge)
	}
	if b.shared == nil {
		return
	}
	// As after importing the Korean pack into an empty store.
	korean := slices.DeleteFunc(slices.Clone(lexicons(knowledge)), func(v *kb.Volume) bool { return v.Lang != "ko" })
	b.publish(b.shared.uri, knowledge.Ontology, korean...)
	defer b.publish(b.shared.uri, knowledge.Ontology, lexicons(knowledge)...)
	var replica server
	ready := timed(func() { replica = b.serve(b.shared.uri, runtime.NumCPU()) })
	replica.stop()
	b.budget("A replica is ready, from Neo4j", knowledge.Defaults["ko"], ready, 15)
}

// serverMemory reads a server's peak after it has answered all the sentences in every lexicon. That counts
// each page of a mapped file that it has read, although the system may share those, or take them back.
func (b *bench) serverMemory(kind, store string, knowledge *kb.KnowledgeBase) {
	s := b.serve(store, runtime.NumCPU())
	defer s.stop()
	var names []string
	for _, v := range lexicons(knowledge) {
		names = append(names, v.Name)
		chunks := slices.Collect(slices.Chunk(b.sentences(v.Lang), api.MaxBatch/4))
		for some := range slices.Chunk(chunks, clients) {
			b.rate(0, len(some), func(client, _ int) {
				c := s.connect()
				defer c.Close()
				c.call(http.MethodPost, batchRoute, batch(v.Name, some[client]), io.Discard)
			})
		}
	}
	b.budget("A server's peak memory, from "+kind, strings.Join(names, ", "), peakMemory(s.process), 900)
	b.budget("Its memory that is no mapped file", "At the end", fromKiB(procField(fmt.Sprint(s.process.Pid, "/status"), "RssAnon")), 0)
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
