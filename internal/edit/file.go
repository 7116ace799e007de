package edit

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding"

	"github.com/imichi-dev/imichi/internal/textfile"
)

// MaxSet is the most edits that one set, and so one file, may have.
const MaxSet = 100_000

// maxListed is the number of faulty lines after which reading stops, so that a
// file of another kind is refused at once.
const maxListed = 10

// A Listing is a file of edits that has been read.
type Listing struct {
	Name  string
	Edits []Edit
	lines []int
}

// Read reads edits, one JSON object a line, and checks each. Enc is nil for
// UTF-8. The error names the file, and each of the first faulty lines.
func Read(r io.Reader, name string, enc encoding.Encoding) (*Listing, error) {
	l := &Listing{Name: name}
	var faults []error
	for line := range textfile.Lines(r, enc) {
		if len(l.Edits) == MaxSet {
			return nil, fmt.Errorf("%s:%d: the limit is %d edits; split the file", name, line.Number, MaxSet)
		}
		e, err := parse(line)
		if err != nil {
			if faults = append(faults, fmt.Errorf("%s:%d: %w", name, line.Number, err)); len(faults) == maxListed {
				break
			}
		}
		l.Edits, l.lines = append(l.Edits, e), append(l.lines, line.Number)
	}
	if len(l.Edits)+len(faults) == 0 {
		return nil, fmt.Errorf("%s: it has no edits", name)
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return l, nil
}

// reading takes 4.0 for an offset, as a data frame writes a column that has gaps.
var reading = json.JoinOptions(json.RejectUnknownMembers(true), json.WithUnmarshalers(json.UnmarshalFunc(func(data []byte, n *int) (err error) {
	*n, err = strconv.Atoi(strings.TrimSuffix(string(data), ".0"))
	return err
})))

func parse(line textfile.Line) (e Edit, err error) {
	if line.Err != nil {
		return e, line.Err
	}
	if err := json.Unmarshal([]byte(line.Text), &e, reading); err != nil {
		return e, explain(err)
	}
	e, fault := e.Checked()
	if fault != nil {
		return e, errors.New(fault.Cause())
	}
	return e, nil
}

// jsonKinds says how JSON writes each kind of field.
var jsonKinds = map[reflect.Kind]string{
	reflect.String: "a string, in quotes", reflect.Slice: "a list of strings", reflect.Map: "an object",
	reflect.Float64: "a number", reflect.Pointer: "a whole number", // an offset
}

// explain words a failure to decode in the file's terms, and not in Go's.
func explain(err error) error {
	const expected = `each line must be one JSON object, such as {"op": "label", "concept": "311", "lang": "en", "text": "dining"}`
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("at byte %d: %w; %s", e.ByteOffset+1, e.Err, expected)
	}
	e, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok || e.JSONPointer == "":
		return errors.New(expected)
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("%.40q is no field of an edit", e.JSONPointer.LastToken())
	}
	return fmt.Errorf("%.40s: it must be %s", e.JSONPointer[1:], jsonKinds[e.GoType.Kind()])
}

// Locate gives an [*Error] about one of the file's edits its file and line.
// Any other error it leaves as it is.
func (l *Listing) Locate(err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		return fmt.Errorf("%s:%d: %s: %s", l.Name, l.lines[e.Index], l.Edits[e.Index].Thing(), e.Cause())
	}
	return err
}

// Write writes edits as [Read] takes them.
func Write(w io.Writer, edits []Edit) error {
	lines := jsontext.NewEncoder(w, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true), json.Deterministic(true))
	for i := range edits {
		if err := json.MarshalEncode(lines, &edits[i]); err != nil {
			return err
		}
	}
	return nil
}
