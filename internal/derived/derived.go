// Package derived keeps what a program takes long to compute from data that
// seldom changes, so that its next run only maps a file into memory.
//
// The files are a cache. One that is missing, damaged or another build's is
// made again, and where none can be written the result stays in memory.
package derived

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/edsrzf/mmap-go"
)

// A Folder holds derived files. The empty one keeps nothing.
type Folder string

// InUserCache gives the folder imichi/name in the user's cache folder, or the
// empty one if there is none. A test gets one only among the temporary files.
func InUserCache(name string) Folder {
	dir, err := os.UserCacheDir()
	if xdg := os.Getenv("XDG_CACHE_HOME"); filepath.IsAbs(xdg) { // on every system, like XDG_DATA_HOME
		dir, err = xdg, nil
	}
	if err != nil || testing.Testing() && !strings.HasPrefix(dir, filepath.Clean(os.TempDir())) {
		return ""
	}
	return Folder(filepath.Join(dir, "imichi", name))
}

// Get gives the bytes that this build of the program keeps under name, and
// calls compute if there are none. They are read-only, last until the process
// ends, and if mapped start on a page. The only error is that of compute.
func (f Folder) Get(name string, compute func() ([]byte, error)) ([]byte, error) {
	return f.GetFor(name, "", compute)
}

// GetFor is [Folder.Get] for bytes that also depend on some input, which has a digest.
func (f Folder) GetFor(name, digest string, compute func() ([]byte, error)) ([]byte, error) {
	if f == "" || build == "" {
		return compute()
	}
	path := filepath.Join(string(f), name+"."+build+url.PathEscape(digest))
	if kept, ok := read(path); ok {
		return kept, nil
	}
	data, err := compute()
	if err != nil {
		return nil, err
	}
	if f.write(path, data) == nil {
		f.prune(name)
		if kept, ok := read(path); ok { // unlike data, it is shared between processes
			return kept, nil
		}
	}
	return data, nil
}

// A file ends with a trailer: the length of its data, and a checksum.
const trailerSize = 8 + crc32.Size

// trailer covers the file's name too, so that no file passes for another.
func trailer(path string, data []byte) []byte {
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(filepath.Base(path))), crc32.IEEETable, data)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(nil, uint64(len(data))), sum)
}

// read maps a file, if it is whole.
func read(path string) (data []byte, ok bool) {
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	mapped, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, false
	}
	if size := len(mapped) - trailerSize; size >= 0 && bytes.Equal(mapped[size:], trailer(path, mapped[:size])) {
		return mapped[:size:size], true
	}
	_ = mapped.Unmap() // at worst it stays mapped, unused
	return nil, false
}

// write puts a new file in place of any old one, which other processes may have
// mapped. It need not reach the disk first: a torn file fails its checksum.
func (f Folder) write(path string, data []byte) error {
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return err
	}
	draft, err := os.CreateTemp(string(f), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	_, errTrailer := draft.Write(trailer(path, data))
	if err := errors.Join(err, errTrailer, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// keptBuilds is how many files of one name are kept, so that a few
// programs or inputs which take turns do not undo each other's work.
const keptBuilds = 4

// prune removes all but the latest files of a name. Drafts that killed processes
// left count among them.
func (f Folder) prune(name string) {
	seen := 0
	f.RemoveWhere(func(info os.FileInfo) bool {
		if !strings.HasPrefix(info.Name(), name+".") {
			return false
		}
		seen++
		return seen > keptBuilds
	})
}

// RemoveWhere removes those of the folder's files that a test chooses. It sees the latest first.
func (f Folder) RemoveWhere(unwanted func(os.FileInfo) bool) {
	entries, _ := os.ReadDir(string(f))
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if unwanted(file) {
			_ = os.Remove(filepath.Join(string(f), file.Name())) // the next writer tries again
		}
	}
}
