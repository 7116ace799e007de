// Package archive unpacks the sources in a tar file, within limits.
package archive

import (
	"archive/tar"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/textfile"
)

// MaxEntries is the most files and folders that an archive may have. Together
// they may hold [source.MaxFileSize] bytes, like any one file.
const MaxEntries = 10000

// Extension is that of an archive, which may be compressed like any file.
const Extension = ".tar"

// Read unpacks into a temporary folder the files whose extension is wanted, and
// calls read with that folder, or with what it holds if that is one thing.
// Whatever is wrong goes to the source's findings.
func Read(src *source.Source, in source.Input, wanted func(ext string) bool, read func(source.Input)) {
	dir, err := os.MkdirTemp("", "imichi-archive-")
	if err != nil {
		src.Unreadable(in, err)
		return
	}
	defer os.RemoveAll(dir)
	stem, _ := in.Split() // a lexicon may be named for its folder
	if !filepath.IsLocal(stem) || stem == "." {
		stem = "archive"
	}
	u := &unpacker{in: in, wanted: wanted, dir: filepath.Join(dir, stem), room: source.MaxFileSize}
	switch err := u.unpack(); {
	case errors.Is(err, errTooMany):
		src.Findings.Add(source.TooLarge, source.Place{File: in.Name}, "the archive has more than %d entries; unpack it, and import the files that you need", MaxEntries)
	case err != nil:
		src.Unreadable(in, err)
	default:
		read(innermost(source.Input{FS: os.DirFS(dir), Path: stem, Name: in.Name}))
	}
}

// innermost passes through each folder that holds just one thing.
func innermost(in source.Input) source.Input {
	for {
		entries, err := fs.ReadDir(in.FS, in.Path)
		if err != nil || len(entries) != 1 {
			return in
		}
		in = in.Join(entries[0].Name())
	}
}

var errTooMany = errors.New("too many entries")

type unpacker struct {
	in     source.Input
	wanted func(ext string) bool
	dir    string
	room   int64 // the bytes that may still be written
}

func (u *unpacker) unpack() error {
	if err := os.Mkdir(u.dir, 0o700); err != nil {
		return err
	}
	file, err := u.in.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	entries := tar.NewReader(file)
	for range MaxEntries + 1 {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, file) // the checksum comes last
			return err
		}
		if err == nil {
			err = u.entry(header, entries)
		}
		if err != nil {
			return err
		}
	}
	return errTooMany
}

// entry writes a wanted file. One that is compressed is unpacked, so that it counts in full.
func (u *unpacker) entry(header *tar.Header, content io.Reader) error {
	name, _ := textfile.CutCompression(path.Clean(header.Name))
	hidden := slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return part != ".." && strings.HasPrefix(part, ".") || part == "__MACOSX"
	})
	switch {
	case hidden || header.Typeflag == tar.TypeDir || !u.wanted(textfile.Extension(header.Name)):
		return nil
	case !filepath.IsLocal(name):
		return fmt.Errorf("its entry %q leads out of the archive", header.Name)
	case header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeGNUSparse:
		return fmt.Errorf("its entry %q is a link or a device; make the archive with tar --dereference --hard-dereference", header.Name)
	case header.Size > u.room:
		return source.ErrTooLarge
	}
	content, err := textfile.Unpack(header.Name, content)
	if err == nil {
		err = u.write(filepath.Join(u.dir, name), content)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("it holds %s twice", name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", header.Name, err)
	}
	return nil
}

func (u *unpacker) write(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	n, err := io.Copy(file, io.LimitReader(content, u.room+1))
	if u.room -= n; u.room < 0 {
		err = source.ErrTooLarge
	}
	return cmp.Or(err, file.Close())
}
