package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/imichi-dev/imichi/graph"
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
	dir      string
	mapFiles bool
	mapped   mappings
}

func (f *folder) String() string { return f.dir }
func (f *folder) remote() bool   { return false }
func (f *folder) close() error   { return f.mapped.close() }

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

func (f *folder) part(ctx context.Context, digest string) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	name := digest + partSuffix
	read := os.ReadFile
	if f.mapFiles {
		read = f.mapped.read
	}
	file, err := read(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: %s is missing", ErrDamaged, name)
	}
	if err != nil {
		return nil, err
	}
	size := len(file) - crc32.Size
	if size < 0 || binary.LittleEndian.Uint32(file[size:]) != checksum(digest, file[:size]) {
		return nil, fmt.Errorf("%w: %s fails its checksum", ErrDamaged, name)
	}
	return file[:size:size], nil
}

// checksum ties a part's bytes to its digest. The digest itself is checked when
// the part is written; on each read it would take ten times as long as this.
func checksum(digest string, data []byte) uint32 {
	table := crc32.MakeTable(crc32.Castagnoli)
	return crc32.Update(crc32.Checksum([]byte(digest), table), table, data)
}
