package textfile

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/ulikunitz/xz"
)

// The extensions of compressed files.
const (
	Gzip = ".gz"
	XZ   = ".xz"
)

// CutCompression parts a file's name from its last extension, if that is [Gzip] or [XZ] in any case.
func CutCompression(name string) (plain, compression string) {
	if ext := strings.ToLower(filepath.Ext(name)); ext == Gzip || ext == XZ {
		return name[:len(name)-len(ext)], ext
	}
	return name, ""
}

// Unpack gives the content of a file of that name, which is read from r.
// An xz file may ask for a dictionary of 128 MiB at most, twice that of xz -9.
func Unpack(name string, r io.Reader) (unpacked io.Reader, err error) {
	_, compression := CutCompression(name)
	switch compression {
	case Gzip:
		unpacked, err = gzip.NewReader(r)
	case XZ:
		unpacked, err = xz.NewReader(bufio.NewReader(r))
	default:
		return r, nil
	}
	if err != nil {
		return nil, fmt.Errorf("its name ends in %s, but it is not compressed that way: %w", compression, err)
	}
	return unpacked, nil
}
