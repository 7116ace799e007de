// Package textfile reads users' text a line at a time.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the most bytes that a line may have.
const MaxLine = 16 << 20

// The faults of a single line. Reading goes on after them.
var (
	ErrTooLong = fmt.Errorf("the line is longer than the limit of %d bytes", MaxLine)
	ErrNotUTF8 = errors.New("the text is not UTF-8")
)

// Open opens a file, and unpacks it if its name ends in ".gz" or ".xz".
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	unpacked, err := Unpack(path, file)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return struct {
		io.Reader
		io.Closer
	}{unpacked, file}, nil
}

// Extension gives a name's extension in lower case, ".gz" and ".xz" aside.
func Extension(name string) string {
	plain, _ := CutCompression(name)
	return strings.ToLower(filepath.Ext(plain))
}

// Decode gives r as UTF-8. A byte order mark overrules enc, and with a nil enc
// the bytes pass unchecked.
func Decode(r io.Reader, enc encoding.Encoding) io.Reader {
	if enc == nil {
		enc = encoding.Nop
	}
	return transform.NewReader(r, unicode.BOMOverride(enc.NewDecoder()))
}

// A Line is a line without its ending, or the reason that it could not be read.
type Line struct {
	Number int // from 1
	Text   string
	Err    error
}

// Lines decodes r and gives its lines as they arrive, blank ones aside. A
// failure to read is the last of them.
func Lines(r io.Reader, enc encoding.Encoding) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in := bufio.NewReader(Decode(r, enc))
		for n, last := 1, false; !last; n++ {
			text, err := readLine(in)
			line := Line{Number: n}
			switch last = err != nil; {
			case last && !errors.Is(err, io.EOF):
				line.Err = err
			case len(text) > MaxLine:
				line.Err = ErrTooLong
			case !utf8.ValidString(text):
				line.Err = ErrNotUTF8
			case strings.TrimSpace(text) == "":
				continue
			default:
				line.Text = strings.TrimRight(text, "\r\n")
			}
			if !yield(line) {
				return
			}
		}
	}
}

// readLine reads a whole line, but keeps little more than [MaxLine] of it.
func readLine(in *bufio.Reader) (string, error) {
	var line strings.Builder
	for {
		part, err := in.ReadSlice('\n')
		if line.Len() <= MaxLine {
			line.Write(part)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line.String(), err
		}
	}
}
