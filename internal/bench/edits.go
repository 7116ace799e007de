package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// edits times a set of edits until it is live, in a store of each kind, before and after a long history.
func (b *bench) edits() {
	knowledge := b.knowledgeBase()
	defer b.dropCopies()
	for _, c := range b.copies("Edits") {
		b.editStore(c.kind, c.location, knowledge)
	}
}

func (b *bench) editStore(kind, store string, knowledge *kb.KnowledgeBase) {
	const set, history, limit = 20, 10_000, 2 // edits, edits and seconds
	drawer := b.newDrawer(knowledge)
	s := b.serve(store, runtime.NumCPU(), "--edit", "--poll", "100ms", "--timeout", "5m")
	defer s.stop()
	send := func(route string, edits []edit.Edit) {
		c := s.connect()
		defer c.Close()
		c.call(http.MethodPost, route, must(json.Marshal(map[string]any{"message": "benchmark", "edits": edits})), io.Discard)
	}
	byRoute := func() usage {
		edits := drawer.draw(set)
		return usage{time: timed(func() { send("/v1/edits", edits); s.await(edits) })}
	}
	// The command ends only when all the weights in Neo4j's graph are up to date, which no answer waits for.
	var ends []quantity
	byCommand := func() (live usage) {
		edits := drawer.draw(set)
		var file bytes.Buffer
		check(edit.Write(&file, edits))
		path, ended := b.writeLines([]string{file.String()}), make(chan error, 1)
		ends = append(ends, timed(func() {
			go func() { ended <- try(func() { b.output(b.binary, "edit", path, "--store", store, "-m", "benchmark") }) }()
			err := try(func() { live.time = timed(func() { s.await(edits) }) })
			check(cmp.Or(<-ended, err))
		}))
		return live
	}
	measure := func(input string) {
		ends = nil
		b.budget("20 edits by `imichi edit` to "+kind+", until a replica answers by them", input, b.typical(byCommand).time, limit)
		b.budget("The same, until the command has ended too", input, median(ends), 0)
		b.budget("A preview of 20 edits, from "+kind, input, b.typicalTime(func() { send("/v1/edits/preview", drawer.draw(set)) }), 0)
		b.budget("A page of history, from "+kind, input, b.typicalTime(func() { s.get("/history") }), 0)
		b.budget("20 edits by `POST` to "+kind+", until the server answers by them", input, b.typical(byRoute).time, limit)
	}
	byRoute()   // which loads the analysers
	byCommand() // and this fills the command's cache
	measure("No history")
	large := drawer.draw(scaled(b, history))
	b.budget("One set of 10,000 edits by `POST` to "+kind, "No history", timed(func() { send("/v1/edits", large) }), 0)
	byCommand() // which leaves Neo4j no weights to write meanwhile
	measure("10,000 earlier edits")
}

// await waits until the server shows a label of the set, and checks that it answers by the corrections.
func (s server) await(edits []edit.Edit) {
	c := s.connect()
	defer c.Close()
	var label edit.Edit // the last, since two may be of one concept
	for _, e := range edits {
		if e.Op == edit.Label {
			label = e
		}
	}
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		var concept strings.Builder
		if c.call(http.MethodGet, "/v1/concepts/"+url.PathEscape(string(label.Concept)), nil, &concept); strings.Contains(concept.String(), label.Text) {
			break
		}
		if time.Now().After(giveUp) {
			check(errors.New("the edits never became live"))
		}
	}
	for _, e := range edits {
		if e.Op != edit.Correct {
			continue
		}
		var answer strings.Builder
		request := wsd.Request{Text: e.Text, Lexicon: e.Lexicon, MaxCandidates: new(0), Targets: []wsd.Target{{Start: *e.Start, End: *e.End}}}
		c.call(http.MethodPost, "/v1/disambiguate", must(json.Marshal(request)), &answer)
		if !strings.Contains(answer.String(), `"id":`+string(must(json.Marshal(e.Sense)))) {
			check(fmt.Errorf("a correction to %s is not live: %s", e.Sense, &answer))
		}
	}
}

// A drawer makes up edits of most kinds, for all the lexicons. A quarter are corrections.
type drawer struct {
	random      *rand.Rand
	ontology    *graph.Ontology
	corrections []edit.Edit // each of another word, to the sense that is second best
	drawn       int
}

func (b *bench) newDrawer(knowledge *kb.KnowledgeBase) *drawer {
	const sentences = 300 // for each lexicon, which gives more words than are corrected
	d := &drawer{random: rand.New(rand.NewPCG(1, 0)), ontology: knowledge.Ontology}
	for _, v := range lexicons(knowledge) {
		texts := b.sentences(v.Lang)
		for _, s := range texts[:min(len(texts), sentences)] {
			for _, w := range must(knowledge.Disambiguate(b.ctx, wsd.Request{Text: s, Lexicon: v.Name})).Words {
				if len(w.Candidates) > 1 {
					d.corrections = append(d.corrections, edit.Edit{Op: edit.Correct, Lexicon: v.Name, Text: s, Start: &w.Start, End: &w.End, Sense: w.Candidates[1].ID})
				}
			}
		}
	}
	d.random.Shuffle(len(d.corrections), reflect.Swapper(d.corrections))
	return d
}

func (d *drawer) draw(n int) (edits []edit.Edit) {
	concept := func() graph.Code { return d.ontology.Code(graph.ID(d.random.IntN(d.ontology.Len()))) }
	correction := func() edit.Edit { d.drawn++; return d.corrections[d.drawn%len(d.corrections)] }
	for len(edits) < n {
		word := correction()
		name := fmt.Sprint("bench", d.drawn)
		added := graph.Code(name)
		edits = append(edits,
			edit.Edit{Op: edit.Label, Concept: concept(), Lang: "en", Text: name},
			edit.Edit{Op: edit.AddConcept, Concept: added, Parents: []graph.Code{concept()}, Labels: map[string]string{"en": name}},
			edit.Edit{Op: edit.Relate, Source: concept(), Relation: "theme", Target: added, Count: 3},
			edit.Edit{Op: edit.Relate, Source: concept(), Relation: "agent", Target: concept(), Count: 5},
			edit.Edit{Op: edit.Move, Concept: added, Parents: []graph.Code{concept()}},
			edit.Edit{Op: edit.Define, Concept: concept(), Lang: "en", Text: name},
			edit.Edit{Op: edit.Gloss, Lexicon: word.Lexicon, Sense: word.Sense, Gloss: name},
			edit.Edit{Op: edit.File, Lexicon: word.Lexicon, Sense: word.Sense, Concepts: []graph.Code{added}},
			edit.Edit{Op: edit.AddSense, Lexicon: word.Lexicon, Lemma: name, POS: "noun", Gloss: name, Concepts: []graph.Code{added}},
			word, correction(), correction(),
		)
	}
	return edits[:n]
}
