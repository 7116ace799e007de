package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/packs/corpus"
	"github.com/imichi-dev/imichi/internal/shorthash"
	"github.com/imichi-dev/imichi/text"
)

// skipAnswer leaves out a sentence that is not in the language, or cannot be understood.
const skipAnswer = "SKIP"

var errUnfinished = errors.New("the batch is not finished")

// check reads the answers in NAME.answers to the batch NAME, reports what is wrong
// with them, and writes the labels of the finished sentences.
func check(name, labelFile string, report io.Writer) error {
	var drafts []*draft
	stored, err := os.ReadFile(name + ".json")
	if err == nil {
		err = json.Unmarshal(stored, &drafts)
	}
	dict, dictErr := readDictionary(filepath.Join(filepath.Dir(name), dictionaryFile))
	answers, answersErr := readAnswers(name+".answers", len(drafts))
	if err := cmp.Or(err, dictErr, answersErr); err != nil {
		return err
	}
	var rows []corpus.Row
	var out strings.Builder
	var unanswered []int
	spans, faulty := 0, 0
	for i, d := range drafts {
		answer, ok := answers[i+1]
		if !ok {
			unanswered = append(unanswered, i+1)
		}
		if !ok || answer == skipAnswer {
			continue
		}
		labels, problems := d.labels(answer, dict)
		if len(problems) > 0 {
			faulty++
			fmt.Fprintf(&out, "#%d %s\n  %s\n", i+1, d.Text, strings.Join(problems, "\n  "))
			continue
		}
		rows, spans = append(rows, corpus.Row{Source: d.Source, Sentence: shorthash.Sentence(d.Text), Sample: d.Sample, Labels: labels}), spans+len(labels)
	}
	if len(unanswered) > 0 {
		fmt.Fprintf(&out, "%d sentences have no answer, beginning with %v.\n", len(unanswered), unanswered[:min(len(unanswered), 10)])
	}
	fmt.Fprintf(&out, "%d of %d sentences are labelled, with %d spans; %d have problems.\n", len(rows), len(drafts), spans, faulty)
	_, err = io.WriteString(report, out.String())
	if err := cmp.Or(err, os.WriteFile(labelFile, []byte(corpus.Format(rows)), fileMode)); err != nil {
		return err
	}
	if faulty+len(unanswered) > 0 {
		return errUnfinished
	}
	return nil
}

// readAnswers gives each sentence's answer by its number. A later line replaces
// the earlier ones, or adds to them if a + follows the number.
func readAnswers(path string, sentences int) (map[int]string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	answers := map[int]string{}
	for i, line := range strings.Split(string(content), "\n") {
		first, answer, _ := strings.Cut(strings.TrimSpace(line), " ")
		if first == "" {
			continue
		}
		number, adds := strings.CutSuffix(strings.TrimPrefix(first, "#"), "+")
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || n > sentences {
			return nil, fmt.Errorf("%s:%d: a line begins with a sentence's number, from 1 to %d", path, i+1, sentences)
		}
		if adds {
			answer = answers[n] + " " + answer
		}
		answers[n] = strings.TrimSpace(answer)
	}
	return answers, nil
}

// labels gives the labels that an answer makes, in order, or what is wrong with it.
func (d *draft) labels(answer string, dict storedDictionary) (labels []corpus.Label, problems []string) {
	items, problems := d.items(answer)
	defaults, unanswered := d.silentWords(items)
	if len(unanswered) > 0 {
		problems = append(problems, "no answer for "+strings.Join(unanswered, " "))
	}
	items = append(items, defaults...)
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.Start, b.Start) })
	offsets := text.NewOffsets(d.Text, text.Codepoint)
	for i, it := range items {
		l, err := dict.label(it)
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s (%s): %v", it.written, d.Text[it.Start:it.End], err))
		}
		if i > 0 && items[i-1].Overlaps(it.Span) {
			problems = append(problems, fmt.Sprintf("%s overlaps %s: answer the sentence again, with one of them", it.written, items[i-1].written))
		}
		l.Start, l.End = offsets.FromByte(it.Start), offsets.FromByte(it.End)
		labels = append(labels, l)
	}
	return labels, problems
}

// items reads an answer. Of two items for the same span, the later counts.
func (d *draft) items(answer string) (items []item, problems []string) {
	for answer != "" {
		it, rest, err := d.cutItem(answer)
		if answer = strings.TrimSpace(rest); err != nil {
			problems = append(problems, fmt.Sprintf("%s: %v; answer the sentence again", it.written, err))
			continue
		}
		items = append(slices.DeleteFunc(items, func(earlier item) bool { return earlier.Span == it.Span }), it)
	}
	return items, problems
}

// silentWords goes through the words that no item touches. It gives the defaults
// of those that have one, and shows those that need an answer: the others of the
// draft, and the parts left over where a word was answered by its parts.
func (d *draft) silentWords(items []item) (defaults []item, unanswered []string) {
	touched := func(span text.Span) bool {
		return slices.ContainsFunc(items, func(it item) bool { return it.Overlaps(span) })
	}
	for n, w := range d.Words {
		leftOver := slices.ContainsFunc(d.Words, func(whole word) bool {
			return !whole.Alternative && whole.Start <= w.Start && w.End <= whole.End && touched(whole.Span)
		})
		switch {
		case touched(w.Span) || w.Alternative && !leftOver:
		case w.Default != "":
			defaults = append(defaults, item{written: d.show(n), Span: w.Span, value: w.Default})
		default:
			unanswered = append(unanswered, d.show(n))
		}
	}
	return defaults, unanswered
}
