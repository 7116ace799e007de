// Package conllu reads CoNLL-U, the format of the Universal Dependencies
// treebanks (https://universaldependencies.org/format.html).
package conllu

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
)

// maxLine is the length of the longest line that is read, in bytes.
const maxLine = 1 << 20

// A Sentence is a dependency tree.
type Sentence struct {
	ID    string // from the sent_id comment
	Text  string // from the text comment
	Line  int    // where it begins, counted from 1
	Words []Word // the word with ID n is Words[n-1]
}

// A Word is a syntactic word. A field that the file leaves unspecified (_) is
// empty, except for Form.
type Word struct {
	Form, Lemma string
	UPOS, XPOS  string
	Feats       string
	Head        int // the ID of its head; 0 for the root, or if unspecified
	Deprel      string
	Deps        string // the enhanced graph: head:relation pairs, joined by |
	Misc        string
}

// Read streams the sentences of r, leaving out multiword tokens (1-2) and empty
// nodes (1.1). It ends at the first error, which names its line.
func Read(r io.Reader) iter.Seq2[Sentence, error] {
	return func(yield func(Sentence, error) bool) {
		in := reader{lines: bufio.NewScanner(r)}
		in.lines.Buffer(nil, maxLine)
		for {
			s, err := in.next()
			if errors.Is(err, io.EOF) || !yield(s, err) || err != nil {
				return
			}
		}
	}
}

type reader struct {
	lines *bufio.Scanner
	line  int
}

func (r *reader) next() (Sentence, error) {
	var s Sentence
	for r.lines.Scan() {
		r.line++
		line := strings.TrimPrefix(r.lines.Text(), "\uFEFF")
		if strings.TrimSpace(line) == "" {
			if len(s.Words) > 0 {
				break
			}
			continue
		}
		if s.Line == 0 {
			s.Line = r.line
		}
		if err := s.add(line); err != nil {
			return Sentence{}, onLine(r.line, err)
		}
	}
	if err := r.lines.Err(); err != nil {
		return Sentence{}, onLine(r.line+1, err)
	}
	if len(s.Words) == 0 {
		return Sentence{}, io.EOF
	}
	for i, w := range s.Words {
		if w.Head > len(s.Words) {
			return Sentence{}, onLine(s.Line, fmt.Errorf("word %d has head %d, but the sentence has %d words", i+1, w.Head, len(s.Words)))
		}
	}
	return s, nil
}

func (s *Sentence) add(line string) error {
	if comment, ok := strings.CutPrefix(line, "#"); ok {
		key, value, _ := strings.Cut(comment, "=")
		switch strings.TrimSpace(key) {
		case "sent_id":
			s.ID = strings.TrimSpace(value)
		case "text":
			s.Text = strings.TrimSpace(value)
		}
		return nil
	}
	f := strings.Split(line, "\t")
	if len(f) != 10 {
		return fmt.Errorf("a word needs 10 tab-separated fields, and this has %d", len(f))
	}
	if strings.ContainsAny(f[0], "-.") {
		return nil
	}
	if want := strconv.Itoa(len(s.Words) + 1); f[0] != want {
		return fmt.Errorf("the word's ID is %q where %s is due", f[0], want)
	}
	for i := 2; i < len(f); i++ {
		if f[i] == "_" {
			f[i] = ""
		}
	}
	head, err := strconv.Atoi(f[6])
	if f[6] != "" && (err != nil || head < 0) {
		return fmt.Errorf("the head %q is not a word's ID", f[6])
	}
	s.Words = append(s.Words, Word{Form: f[1], Lemma: f[2], UPOS: f[3], XPOS: f[4], Feats: f[5], Head: head, Deprel: f[7], Deps: f[8], Misc: f[9]})
	return nil
}

func onLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }
