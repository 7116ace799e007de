package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A draft is a sentence with its words.
type draft struct {
	Source, Text string
	Sample       lexicon.Sample
	Words        []word
}

// spans counts the words that will have a label, if the draft is right.
func (d *draft) spans() (n int) {
	for _, w := range d.Words {
		if !w.Alternative {
			n++
		}
	}
	return n
}

// A batchWriter writes a run of batches for one labeller, who sees each sense once.
type batchWriter struct {
	dictionary dictionary
	shown      map[string]text.POSSet // by headword
}

// writeRun shares drafts among the named batches, each written as NAME.txt, to be
// read, and as NAME.json, to be checked against. The batches are of about the same
// length, so the first, which has the most senses to show, has the fewest sentences.
func writeRun(d dictionary, names []string, drafts []*draft) error {
	w := batchWriter{d, map[string]text.POSSet{}}
	senses, total := make([]string, len(drafts)), 0
	for i, s := range drafts {
		for _, word := range s.Words {
			for _, o := range word.Offers {
				senses[i] += w.newSenses(o)
			}
		}
		total += len(senses[i]) + len(s.showAll())
	}
	next, written := 0, 0
	for n, name := range names {
		var b strings.Builder
		first := next
		for ; next < len(drafts) && written*len(names) < total*(n+1); next++ {
			shown := drafts[next].showAll()
			fmt.Fprintf(&b, "%s#%d %s\n\n", senses[next], next-first+1, shown)
			written += len(senses[next]) + len(shown)
		}
		stored, err := json.Marshal(drafts[first:next])
		if err := errors.Join(err, os.WriteFile(name+".txt", []byte(b.String()), fileMode), os.WriteFile(name+".json", stored, fileMode)); err != nil {
			return err
		}
	}
	return nil
}

// showAll writes the sentence on one line, and its words on the next.
func (d *draft) showAll() string {
	shown := strings.Map(oneLine, d.Text) + "\n"
	for n := range d.Words {
		shown += " " + d.show(n)
	}
	return shown
}

// newSenses gives a line with the offer's senses, unless they have all been shown.
func (w batchWriter) newSenses(o offer) string {
	var fresh text.POSSet
	for _, s := range w.dictionary[o.Headword] {
		if s.POS&w.shown[o.Headword] == 0 {
			fresh |= s.POS & o.POS
		}
	}
	if fresh == 0 {
		return ""
	}
	w.shown[o.Headword] |= fresh
	return describe(o.Headword, w.dictionary[o.Headword], fresh) + "\n"
}

func oneLine(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// show writes word n as "3:surface>headword/headword". A star follows if silence
// answers it, a question mark if it has no candidate; an alternative is in brackets.
func (d *draft) show(n int) string {
	w := d.Words[n]
	surface := strings.Map(oneLine, d.Text[w.Start:w.End])
	heads := lists.Map(w.Offers, func(o offer) string { return o.Headword })
	shown := fmt.Sprintf("%d:%s", n+1, surface)
	if offered := strings.Join(heads, "/"); offered != "" && offered != strings.ToLower(surface) {
		shown += ">" + offered
	}
	switch {
	case w.Alternative:
		return "[" + shown + "]"
	case w.Default != "":
		return shown + "*"
	case len(w.Offers) == 0:
		return shown + "?"
	}
	return shown
}
