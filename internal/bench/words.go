package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// A wordsPeer is the Python library that a language's text is also given to, by peers/words.py.
type wordsPeer struct {
	name, module string
	target       float64
}

var wordsPeers = map[text.Lang]wordsPeer{
	"ko": {"Kiwi's `tokenize`", "kiwipiepy", 2},
	"ja": {"Sudachi, with lemmas and readings", "sudachipy", 0.5},
	"en": {"NLTK's tagger, lemmatiser and `lesk`", "nltk", 3},
}

func (b *bench) hasPeer(peer wordsPeer) bool {
	err := b.command(b.python, "-c", "import "+peer.module).Run()
	if err != nil {
		b.omit(peer.name, "no "+peer.module+": give -python")
	}
	return err == nil
}

// words sets tag --jsonl beside each language's peer, on one core. Both warm up
// on other sentences, and see those that are timed only once.
func (b *bench) words() {
	for _, v := range lexicons(b.knowledgeBase()) {
		warmUp, sentences, peer := b.treebank(v.Lang, "dev"), b.sentences(v.Lang), wordsPeers[v.Lang]
		speed := func(run usage) quantity {
			return quantity{float64(utf8.RuneCountInString(strings.Join(sentences, ""))) / run.time.value, " characters/s"}
		}
		work, input := "`tag --jsonl` on one core, "+v.Name, grouped(len(sentences))+" sentences"
		ours := speed(b.typical(func() usage { return b.tagLines(1, v.Name, warmUp, sentences) }))
		if !b.hasPeer(peer) {
			b.budget(work, input, ours, 0)
			continue
		}
		b.compare(work, input, ours, peer.name, speed(b.typical(func() usage {
			out := b.output(b.python, b.peer("words.py"), string(v.Lang), b.data, b.writeLines(warmUp), b.writeLines(sentences))
			return usage{time: quantity{must(strconv.ParseFloat(strings.TrimSpace(out), 64)), seconds}}
		})), peer.target)
	}
}

// brief asks for the words of a text with no candidates.
func brief(lexicon, s string) wsd.Request {
	return wsd.Request{Text: s, Lexicon: lexicon, MaxCandidates: new(0)}
}

// tagLines pipes sentences through tag --jsonl. Its clock starts once those of
// the warm-up have been answered.
func (b *bench) tagLines(cores int, lexicon string, warmUp, sentences []string) usage {
	cmd := b.pinned(cores, "tag", "--jsonl", "--store", b.store)
	cmd.Stderr = os.Stderr
	in, answers := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
	answers.Buffer(make([]byte, 1<<20), 16<<20)
	check(cmd.Start())
	defer in.Close()
	converse := func(texts []string) quantity {
		var requests bytes.Buffer
		for _, s := range texts {
			check(json.NewEncoder(&requests).Encode(brief(lexicon, s)))
		}
		return timed(func() {
			go in.Write(requests.Bytes()) //nolint:errcheck // a failure shows as missing answers
			for i := range texts {
				if !answers.Scan() {
					check(fmt.Errorf("tag --jsonl answered %d lines of %d", i, len(texts)))
				}
			}
		})
	}
	converse(warmUp)
	run := usage{converse(sentences), peakMemory(cmd.Process)}
	check(in.Close())
	check(cmd.Wait())
	return run
}
