package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/imichi-dev/imichi/internal/textfile"
)

// MaxFileSize is the most bytes that a file may hold, once unpacked.
const MaxFileSize = 1 << 30

// An Input is a file or a folder to read.
type Input struct {
	FS   fs.FS
	Path string // within FS
	Name string // what findings call it: the path as the user gave it
}

// Join gives the input of that name in the folder.
func (in Input) Join(name string) Input {
	return Input{in.FS, path.Join(in.Path, name), filepath.Join(in.Name, name)}
}

// Split gives the input's own name and, in lower case, its extension, both
// without ".gz" or ".xz".
func (in Input) Split() (stem, ext string) {
	name, _ := textfile.CutCompression(path.Base(in.Path))
	ext = path.Ext(name)
	return strings.TrimSuffix(name, ext), strings.ToLower(ext)
}

// Stem gives the name of a folder, or that of a file without its extension.
func (in Input) Stem() string {
	if info, err := fs.Stat(in.FS, in.Path); err == nil && info.IsDir() {
		return path.Base(path.Join(filepath.ToSlash(filepath.Base(in.Name)), in.Path))
	}
	stem, _ := in.Split()
	return stem
}

// ReadFile gives the file's bytes, unpacked if it is compressed. If it
// cannot, or the file is blank, it adds a finding and reports false.
func (s *Source) ReadFile(in Input) ([]byte, bool) {
	data, err := in.read()
	if err == nil && len(bytes.TrimSpace(data)) == 0 {
		err = errBlank
	}
	if err != nil {
		s.Unreadable(in, err)
		return nil, false
	}
	return data, true
}

// ErrTooLarge is the error of an input that holds more than [MaxFileSize].
var ErrTooLarge = errors.New("too large")

var errBlank = errors.New("blank")

// A SyntaxError says where and why a file could not be parsed.
type SyntaxError struct {
	Line int
	Err  error
}

// Syntaxf gives a [*SyntaxError].
func Syntaxf(line int, format string, args ...any) error {
	return &SyntaxError{line, fmt.Errorf(format, args...)}
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unreadable adds the finding for an input that could not be opened, read or parsed.
func (s *Source) Unreadable(in Input, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	syntax, isSyntax := errors.AsType[*SyntaxError](err)
	switch at := (Place{File: in.Name}); {
	case isSyntax && errors.Is(syntax.Err, textfile.ErrNotUTF8):
		s.Findings.Add(BadEncoding, Place{in.Name, syntax.Line}, "%v; save the file as UTF-8", syntax.Err)
	case isSyntax:
		s.Findings.Add(BadSyntax, Place{in.Name, syntax.Line}, "%v", syntax.Err)
	case errors.Is(err, ErrTooLarge):
		s.Findings.Add(TooLarge, at, "the file holds more than %d MiB; split it into several", MaxFileSize>>20)
	case errors.Is(err, errBlank):
		s.Findings.Add(Empty, at, "the file is empty; fill it or remove it")
	default:
		s.Findings.Add(Unreadable, at, "cannot read it: %v", err)
	}
}

func (in Input) read() ([]byte, error) {
	file, err := in.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, file.size+bytes.MinRead))
	_, err = buffer.ReadFrom(file)
	return buffer.Bytes(), err
}
