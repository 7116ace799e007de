package corpus

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
)

const header = "# Model-labelled, CC BY-SA 4.0. Columns: source, sentence hash, part, labels. See docs/corpus.md.\n"

// Format gives the label file of some rows.
func Format(rows []Row) string {
	var b strings.Builder
	b.WriteString(header)
	for _, row := range rows {
		labels := lists.Map(row.Labels, Label.String)
		fmt.Fprintf(&b, "%s\t%s\t%s\t%s\n", row.Source, row.Sentence, row.Sample, strings.Join(labels, " "))
	}
	return b.String()
}

// String gives the label as a file has it: "0-2=name", or "3-5=ID#HASH|ID#HASH".
func (l Label) String() string {
	senses := lists.Map(l.Senses, func(s SenseRef) string { return string(s.ID) + "#" + s.Hash })
	return fmt.Sprintf("%d-%d=%s%s", l.Start, l.End, l.Kind, strings.Join(senses, "|"))
}

// Parse reads what [Format] gives.
func Parse(content string) ([]Row, error) {
	var rows []Row
	for i, line := range strings.Split(content, "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		row, err := parseRow(fields)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func parseRow(fields []string) (Row, error) {
	if len(fields) < 3 {
		return Row{}, errors.New("a row begins with a source, a hash and a part")
	}
	sample, known := lexicon.ParseSample(fields[2])
	if !known {
		return Row{}, fmt.Errorf("the part is %q, and not %s, %s or %s", fields[2], lexicon.Random, lexicon.Chosen, lexicon.Seen)
	}
	row := Row{Source: fields[0], Sentence: fields[1], Sample: sample}
	end := 0
	for _, field := range fields[3:] {
		l, ok := parseLabel(field)
		if !ok {
			return row, fmt.Errorf("%q is neither START-END=KIND nor START-END=ID#HASH", field)
		}
		if l.Start < end || l.End <= l.Start {
			return row, fmt.Errorf("the span of %q is empty, or begins before the last one ends", field)
		}
		row.Labels, end = append(row.Labels, l), l.End
	}
	return row, nil
}

func parseLabel(field string) (Label, bool) {
	span, value, _ := strings.Cut(field, "=")
	from, to, _ := strings.Cut(span, "-")
	start, startErr := strconv.Atoi(from)
	end, endErr := strconv.Atoi(to)
	l, ok := Label{Start: start, End: end}, startErr == nil && endErr == nil
	if kind := lexicon.TagKind(value); kind.IsSenseless() {
		l.Kind = kind
		return l, ok
	}
	for sense := range strings.SplitSeq(value, "|") {
		id, hash, _ := strings.Cut(sense, "#")
		l.Senses, ok = append(l.Senses, SenseRef{lexicon.SenseID(id), hash}), ok && id != "" && hash != ""
	}
	return l, ok
}
