package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// thesaurus imports a very large generated thesaurus, and times its pages.
func (b *bench) thesaurus() {
	const pageBudget = 0.05 // seconds
	size := scaled(b, 500_000)
	input, file, store := grouped(size)+" concepts", filepath.Join(b.tempDir(), "thesaurus.ttl"), b.tempDir()
	label := writeThesaurus(file, size)
	imported := b.imichi("import", file, "--store", store)
	b.budget("An import of SKOS", input, imported.time, 5*60)
	b.budget("Its peak memory", input, imported.memory, 4000)
	b.budget("Its export as SKOS", input, b.imichi("export", b.tempDir(), "--format", "skos", "--store", store).time, 0)

	var s server
	b.budget("A server is ready", input, timed(func() { s = b.serve(store, runtime.NumCPU()) }), 15)
	defer s.stop()
	c := s.connect()
	defer c.Close()
	search := func(query string) string { return "/search?q=" + url.QueryEscape(query) }
	for _, page := range [][2]string{
		{"Search for a label", search(label)},
		{"Search for its first three letters", search(label[:3])},
		{"Search for one letter, which most labels have", search("a")},
		{"Search for two kanji", search("一丁")},
		{"Search with no match", search("qqq zzz")},
		{"Suggestions for two letters", search("ra") + "&part=suggestions"},
		{"A concept's page", fmt.Sprint("/concept?code=c", size-2)},
		{"The tree", "/tree"},
		{"The index", "/index?letter=K"},
		{"The front page", "/"},
	} {
		get := func() usage { return usage{time: timed(func() { c.call(http.MethodGet, page[1], nil, io.Discard) })} }
		get()
		b.budget(page[0], input, b.typical(get).time, pageBudget)
	}
	b.budget("The server's peak memory", input, peakMemory(s.process), 2000)
}

// writeThesaurus writes a tree with ten children a concept. Each has labels in
// English and Japanese, an alternative label and a definition; one in ten has a
// related concept, and one in fifty is deprecated. It gives the last label.
func writeThesaurus(path string, size int) (label string) {
	random := rand.New(rand.NewPCG(1, 2))
	words := func(n int) string {
		const consonants, vowels = "bcdfghklmnprstvw", "aeiou"
		var s strings.Builder
		for range n {
			for range 2 + random.IntN(3) {
				s.WriteByte(consonants[random.IntN(len(consonants))])
				s.WriteByte(vowels[random.IntN(len(vowels))])
			}
			s.WriteByte(' ')
		}
		return strings.TrimSpace(s.String())
	}
	kanji := func() rune { return '一' + random.Int32N(2000) }
	file := must(os.Create(path))
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix : <http://example.org/t/> .")
	for i := range size {
		label = words(1 + random.IntN(3))
		fmt.Fprintf(out, `:c%d a skos:Concept ; skos:inScheme :scheme ; skos:prefLabel "%s"@en, "%c%c%c"@ja ; skos:altLabel "%s"@en ; skos:definition "%s"@en`,
			i, label, kanji(), kanji(), kanji(), words(2), words(10))
		if i >= 10 {
			fmt.Fprintf(out, " ; skos:broader :c%d", i/10-1)
		}
		if i%10 == 5 {
			fmt.Fprintf(out, " ; skos:related :c%d", random.IntN(i))
		}
		if i%50 == 20 {
			fmt.Fprint(out, " ; owl:deprecated true")
		}
		fmt.Fprintln(out, " .")
	}
	check(out.Flush())
	check(file.Close())
	return label
}
