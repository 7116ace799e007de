package rdf

import (
	"errors"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/imichi-dev/imichi/internal/source"
)

// A jsonStream reads JSON a token or a value at a time, and knows its lines.
type jsonStream struct {
	*jsontext.Decoder
	*lineCounter
}

func newJSONStream(r io.Reader, firstLine int) *jsonStream {
	counter := &lineCounter{input: r, line: firstLine}
	return &jsonStream{jsontext.NewDecoder(counter), counter}
}

// text gives the next value as it is written, which is valid until the next read, with its line.
func (s *jsonStream) text() (text jsontext.Value, line int, err error) {
	if text, err = s.ReadValue(); err != nil {
		return nil, 0, err
	}
	return text, s.lineAt(s.InputOffset() - int64(len(text))), nil
}

// value gives the next value with its line.
func (s *jsonStream) value() (value any, line int, err error) {
	text, line, err := s.text()
	if err == nil && json.Unmarshal(text, &value) != nil { // its syntax has been checked
		err = source.Syntaxf(line, "a number is too large")
	}
	return value, line, err
}

// items calls read at each item of the list that comes next.
func (s *jsonStream) items(read func() error) error {
	_, err := s.ReadToken()
	for err == nil && s.PeekKind() != ']' {
		err = read()
	}
	if err == nil {
		_, err = s.ReadToken()
	}
	return err
}

// explain gives the line to an error of the decoder.
func (s *jsonStream) explain(err error) error {
	if s.failure != nil {
		return s.failure
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return source.Syntaxf(s.lineAt(syntax.ByteOffset), "this is not valid JSON: %v", syntax.Err)
	}
	if errors.Is(err, io.EOF) {
		return source.Syntaxf(s.lineAt(s.offset), "the file ends before any JSON")
	}
	return err
}

// A lineCounter notes the line breaks in what is read through it.
type lineCounter struct {
	input   io.Reader
	failure error   // of the input
	offset  int64   // how much has been read
	breaks  []int64 // the offsets of those that line does not count yet
	line    int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.input.Read(p)
	for i, b := range p[:n] {
		if b == '\n' {
			c.breaks = append(c.breaks, c.offset+int64(i))
		}
	}
	if c.offset += int64(n); err != nil && !errors.Is(err, io.EOF) {
		c.failure = err
	}
	return n, err
}

// lineAt gives the line of an offset, which must not be before the last one asked for.
func (c *lineCounter) lineAt(offset int64) int {
	for len(c.breaks) > 0 && c.breaks[0] < offset {
		c.breaks = c.breaks[1:]
		c.line++
	}
	return c.line
}
