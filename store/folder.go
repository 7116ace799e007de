package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/store/internal/mapped"
)

// The names in a folder. Files with other names are left alone.
const (
	catalogName = "imichi.json"
	copyName    = "imichi.json.copy"
	asidePrefix = "set-aside-" // of a folder that a repair makes
	lockName    = "imichi.lock"
	partSuffix  = ".imichi"     // after a digest
	draftSuffix = ".imichi-tmp" // of a file being written
)

// A folder is a backend that holds the catalogue as a file, and each ontology
// and part in a file that ends with a checksum.
type folder struct {
	dir    string
	mapped *mapped.Files // nil if parts are read into memory
}

func newFolder(dir string, options Options) *folder {
	f := &folder{dir: dir}
	if options.MapFiles {
		f.mapped = &mapped.Files{Receipts: derived.InUserCache("checked")}
	}
	return f
}

func (f *folder) String() string { return f.dir }
func (f *folder) remote() bool   { return false }

func (f *folder) close() error {
	if f.mapped == nil {
		return nil
	}
	if err := f.mapped.Close(); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) readCatalog(context.Context) ([]byte, error)     { return f.readReplaced(catalogName) }
func (f *folder) readCatalogCopy(context.Context) ([]byte, error) { return f.readReplaced(copyName) }

// readReplaced reads a file that a writer may be replacing, which on Windows
// fails for a moment. It gives nil if there is none.
func (f *folder) readReplaced(name string) ([]byte, error) {
	data, err := robustio.ReadFile(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func (f *folder) ontology(ctx context.Context, digest string) (*graph.Ontology, error) {
	data, err := f.part(ctx, digest)
	if err != nil {
		return nil, err
	}
	return graph.Decode(data)
}

func (f *folder) part(ctx context.Context, digest string) (file []byte, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	path := f.path(digest + partSuffix)
	check := func(content io.Reader, size int64) error { return copyChecked(io.Discard, content, size, digest) }
	if f.mapped != nil {
		file, err = f.mapped.Map(path, check)
	} else if file, err = os.ReadFile(path); err == nil {
		err = check(bytes.NewReader(file), int64(len(file)))
	}
	if err != nil {
		return nil, missingIsDamage(err, digest)
	}
	return slices.Clip(file[:len(file)-crc32.Size]), nil
}

func (f *folder) copyPart(ctx context.Context, digest string, w io.Writer) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	file, err := os.Open(f.path(digest + partSuffix))
	if err != nil {
		return missingIsDamage(err, digest)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return copyChecked(w, file, info.Size(), digest)
}

func (f *folder) seePart(_ context.Context, digest string) error {
	_, err := os.Stat(f.path(digest + partSuffix))
	return missingIsDamage(err, digest)
}

func missingIsDamage(err error, digest string) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: %s is missing", ErrDamaged, digest+partSuffix)
	}
	return err
}

// copyChecked writes the part in a file of some size to w, and then compares its checksum.
func copyChecked(w io.Writer, file io.Reader, size int64, digest string) error {
	const bufferSize = 256 << 10 // bytes; few reads, and yet it stays in the processor's cache
	sum := newChecksum(digest)
	buffer := make([]byte, min(size+1, bufferSize))
	if _, err := io.CopyBuffer(io.MultiWriter(sum, w), io.LimitReader(file, size-crc32.Size), buffer); err != nil {
		return err
	}
	stored, err := io.ReadAll(io.LimitReader(file, crc32.Size))
	if err == nil && !bytes.Equal(stored, trailer(sum)) {
		return fmt.Errorf("%w: %s fails its checksum", ErrDamaged, digest+partSuffix)
	}
	return err
}

// writePart writes a part's file: what fill gives, and then its checksum.
func writePart(file io.Writer, digest string, fill func(io.Writer) error) error {
	sum := newChecksum(digest)
	if err := fill(io.MultiWriter(sum, file)); err != nil {
		return err
	}
	_, err := file.Write(trailer(sum))
	return err
}

// newChecksum begins one that ties a part's bytes to its digest. The digest itself is checked
// when the part is written; on each read it would take ten times as long as this.
func newChecksum(digest string) hash.Hash32 {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	sum.Write([]byte(digest))
	return sum
}

func trailer(sum hash.Hash32) []byte { return binary.LittleEndian.AppendUint32(nil, sum.Sum32()) }
