package store

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"

	"github.com/imichi-dev/imichi/kb"
)

type folderWriter struct {
	*folder
	held     *flock.Flock
	progress func(stage string)
}

func (f *folder) lock(ctx context.Context, progress func(string)) (writer, error) {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return nil, err
	}
	// A lock can be had on a read-only folder too, where it would only hold others up.
	probe, err := os.CreateTemp(f.dir, "*"+draftSuffix)
	if err != nil {
		return nil, err
	}
	probe.Close()
	os.Remove(probe.Name())

	held := flock.New(f.path(lockName), flock.SetPermissions(0o666))
	ok, err := held.TryLock()
	if err == nil && !ok {
		progress(stageWaiting)
		_, err = held.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return &folderWriter{f, held, progress}, nil
}

func (w *folderWriter) unlock() { w.held.Close() }

func (w *folderWriter) putPart(ctx context.Context, digest string, data []byte) error {
	return w.replace(ctx, digest+partSuffix, func(file io.Writer) error { return writePart(file, digest, writing(data)) })
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func (w *folderWriter) draw(context.Context, *kb.KnowledgeBase, drawMode) error { return nil }

func (w *folderWriter) settle(context.Context) error { return nil }

func (w *folderWriter) commit(ctx context.Context, c catalog) error {
	data, err := c.encode()
	if err != nil {
		return err
	}
	if err := w.replace(ctx, catalogName, writing(data)); err != nil {
		return err
	}
	// The change has taken effect, and the previous copy still serves for a repair.
	if err := w.replace(context.WithoutCancel(ctx), copyName, writing(data)); err != nil {
		w.progress("the catalogue's copy is out of date: " + err.Error())
	}
	return nil
}

// replace writes a file so that, even across a power cut, it has either its old
// content or all of the new.
func (w *folderWriter) replace(ctx context.Context, name string, fill func(io.Writer) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	draft, err := os.Create(w.path(name + draftSuffix))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// Windows refuses for as long as a server is reading the old file.
	if err := robustio.Rename(draft.Name(), w.path(name)); err != nil {
		return err
	}
	return syncDir(w.dir)
}

func syncDir(path string) error {
	if runtime.GOOS == "windows" { // which cannot sync a folder
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}
