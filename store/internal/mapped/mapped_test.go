//go:build unix

package mapped

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/derived"
	"github.com/imichi-dev/imichi/internal/must"
)

var errUnsound = errors.New("it is not all zeros")

// A site is a large file of zeros, and a place for its receipts.
type site struct {
	path, receipts string
	checks         int
}

func newSite(t *testing.T) *site {
	usual := settled
	settled = 20 * time.Millisecond // some ticks of the kernel's clock
	t.Cleanup(func() { settled = usual })
	s := &site{path: filepath.Join(t.TempDir(), "model"), receipts: filepath.Join(t.TempDir(), "new")}
	require.NoError(t, os.WriteFile(s.path, make([]byte, Large), 0o666))
	return s
}

func (s *site) check(content io.Reader, _ int64) error {
	if s.checks++; !bytes.Equal(must.Get(io.ReadAll(content)), make([]byte, Large)) {
		return errUnsound
	}
	return nil
}

// run maps the file as a new process would, a while after the last change.
func (s *site) run() error {
	time.Sleep(2 * settled)
	files := Files{Receipts: derived.Folder(s.receipts)}
	_, err := files.Map(s.path, s.check)
	return errors.Join(err, files.Close())
}

func alter(path string) error {
	file := must.Get(os.OpenFile(path, os.O_WRONLY, 0))
	_, err := file.WriteAt([]byte{1}, Large/2)
	return errors.Join(err, file.Close())
}

func TestReceiptIsVoidAfterAnyChange(t *testing.T) {
	for name, damage := range map[string]func(path string) error{
		"altered":   alter,
		"cut short": func(path string) error { return os.Truncate(path, Large-1) },
		"replaced": func(path string) error {
			return errors.Join(os.WriteFile(path+"2", bytes.Repeat([]byte{1}, Large), 0o666), os.Rename(path+"2", path))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			require.NoError(t, errors.Join(s.run(), s.run()))
			require.Equal(t, 1, s.checks)

			written := must.Get(os.Stat(s.path)).ModTime()
			require.NoError(t, errors.Join(damage(s.path), os.Chtimes(s.path, written, written)))
			require.ErrorIs(t, s.run(), errUnsound)
			require.ErrorIs(t, s.run(), errUnsound, "a failed check earns no receipt")
		})
	}
}

func TestReceiptExpires(t *testing.T) {
	for _, age := range []time.Duration{receiptLife, -2 * receiptLife} { // the clock may have been set back
		s, then := newSite(t), time.Now().Add(-age)
		require.NoError(t, s.run())
		require.NoError(t, os.Chtimes(must.Get(filepath.Glob(filepath.Join(s.receipts, "*")))[0], then, then))
		require.NoError(t, errors.Join(s.run(), s.run()))
		require.Equal(t, 2, s.checks)
	}
}

func TestFileIsCheckedEachTimeWithoutReceipts(t *testing.T) {
	s := newSite(t)
	settled = time.Hour
	for range 2 {
		files := Files{Receipts: derived.Folder(s.receipts)}
		must.Get(files.Map(s.path, s.check))
		require.NoError(t, files.Close())
	}
	require.Equal(t, 2, s.checks, "a file that was just written")

	settled, s.receipts = 0, filepath.Join(s.path, "under-a-file")
	require.NoError(t, errors.Join(s.run(), s.run()))
	require.Equal(t, 4, s.checks, "a folder that cannot be written")
}

func TestCloseReportsDamageButNotATouch(t *testing.T) {
	s, files := newSite(t), Files{}
	must.Get(files.Map(s.path, s.check))
	require.NoError(t, os.Chtimes(s.path, time.Unix(1, 0), time.Unix(1, 0)))
	require.NoError(t, files.Close())

	must.Get(files.Map(s.path, s.check))
	require.NoError(t, alter(s.path))
	require.ErrorContains(t, files.Close(), "model was altered while it was in use")
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error { _, err := w.Write(data); return err }
}

func TestCopyHasNoNameAndOutlastsItsRelease(t *testing.T) {
	dir, data := t.TempDir(), bytes.Repeat([]byte("abc"), pieceSize)
	c := must.Get(NewCopy(derived.Folder(dir), writing(data)))
	c.Release(time.Hour)
	require.Equal(t, data, c.Bytes())

	_, err := NewCopy(derived.Folder(dir), func(io.Writer) error { return errUnsound })
	require.ErrorIs(t, err, errUnsound)
	require.Empty(t, must.Get(os.ReadDir(dir)))
}

func TestCacheKeepsTheLatestThatFit(t *testing.T) {
	dir := t.TempDir()
	for i, name := range []string{"oldest", "older"} { // sparse, so they take no room
		path, then := filepath.Join(dir, name), time.Unix(int64(i+1), 0)
		require.NoError(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, cacheSize/2), os.Chtimes(path, then, then)))
	}
	require.ErrorIs(t, Cache(dir).Put("failed", func(io.Writer) error { return errUnsound }), errUnsound)
	require.NoError(t, Cache(dir).Put("new", writing([]byte("a model"))))
	require.Equal(t, []string{filepath.Join(dir, "new"), filepath.Join(dir, "older")}, must.Get(filepath.Glob(filepath.Join(dir, "*"))))
}
