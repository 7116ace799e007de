// Package fetch downloads files into a cache.
//
// A download goes on from where it was interrupted, is bounded in size, and is
// checked against its pinned hash before it takes its place in the cache.
// Several processes may share one cache.
package fetch

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// layout is the version of the cache's layout, and the name of its top folder.
const layout = "v1"

// A File is something to download.
type File struct {
	URL      string
	MaxBytes int64
	// SHA256 pins the file. It is empty for one that its publisher replaces from
	// time to time; the first copy that arrives is then kept.
	SHA256 string
	// Sum, if set, checks a download and gives the hash that SHA256 pins, in place
	// of the hash of its bytes: for archives that are packed anew on request.
	Sum func(path string) (string, error)
}

// A Cache is a folder of downloads. Its zero value uses the user's cache folder.
type Cache struct {
	Dir    string       // empty for imichi/downloads in [os.UserCacheDir]
	Client *http.Client // nil for [http.DefaultClient]
	// Progress, if set, is told the bytes of a file that have arrived, and their
	// total, which is -1 until it is known. It is not called for a cached file.
	Progress func(name string, done, total int64)
	// Patience is how long a server may stay silent; zero means a minute. The
	// first pause before a retry is a hundredth of it.
	Patience time.Duration
}

// Get gives the path of the file in the cache, downloading it if it is not there
// or no longer has its pinned hash. The path ends in the URL's file name.
func (c Cache) Get(ctx context.Context, f File) (string, error) {
	target, err := c.place(f)
	if err == nil {
		err = c.ensure(ctx, f, target)
	}
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w", f.URL, err)
	}
	return target, nil
}

// Has reports whether the cache has a copy of the file, without checking it.
func (c Cache) Has(f File) bool {
	target, err := c.place(f)
	if err == nil {
		_, err = os.Stat(target)
	}
	return err == nil
}

// Remove removes the cache's copy of the file, if it has one.
func (c Cache) Remove(f File) error {
	target, err := c.place(f)
	if err != nil {
		return err
	}
	return os.RemoveAll(target)
}

// Folder says where the cache is.
func (c Cache) Folder() (string, error) {
	if c.Dir != "" {
		return c.Dir, nil
	}
	user, err := os.UserCacheDir()
	return filepath.Join(user, "imichi", "downloads"), err
}

// place gives the path that the file has in the cache, in a folder of its own.
func (c Cache) place(f File) (string, error) {
	address, err := url.Parse(f.URL)
	if err != nil {
		return "", err
	}
	name := path.Base(address.Path)
	if name == "." || !filepath.IsLocal(name) {
		return "", errors.New("the address names no file")
	}
	dir, err := c.Folder()
	if err != nil {
		return "", err
	}
	key := sha256.Sum256([]byte(f.URL + "\n" + f.SHA256))
	return filepath.Join(dir, layout, hex.EncodeToString(key[:8]), name), nil
}

func (c Cache) ensure(ctx context.Context, f File, target string) error {
	cached := func() bool {
		_, err := os.Stat(target)
		return err == nil && (f.SHA256 == "" || f.check(target) == nil)
	}
	if cached() {
		return nil
	}
	// The partial file has the final name, which tells Sum its format.
	dir, name := filepath.Split(target)
	partial := filepath.Join(dir, ".partial")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if cached() {
		return nil
	}
	if err := os.MkdirAll(partial, 0o755); err != nil {
		return err
	}
	t := transfer{Cache: c, File: f, path: filepath.Join(partial, name)}
	if err := t.run(ctx); err != nil {
		return err
	}
	err := f.check(t.path)
	if err == nil {
		err = os.Rename(t.path, target)
	}
	return errors.Join(err, os.RemoveAll(partial))
}

func (f File) check(path string) error {
	sum := f.Sum
	if sum == nil {
		sum = func(path string) (string, error) { return Digest(path) }
	}
	got, err := sum(path)
	if err == nil && f.SHA256 != "" && got != f.SHA256 {
		return fmt.Errorf("its SHA-256 is %s, not the pinned %s", got, f.SHA256)
	}
	return err
}

// Digest gives the SHA-256 of some files, one after the other, in hexadecimal.
func Digest(paths ...string) (string, error) {
	hash := sha256.New()
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, f)
		if err := errors.Join(err, f.Close()); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
