package mapped

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/imichi-dev/imichi/internal/derived"
)

// A Cache is a folder of files that were fetched from elsewhere. Only its owner can read it.
type Cache string

// cacheSize is how many bytes a cache may hold: the models of all the packs, twice over.
const cacheSize = 3 << 30

// Put keeps what fill writes under a name, and removes the oldest files that there is then no room for.
// The file need not reach the disk first: a torn one fails its check.
func (c Cache) Put(name string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(string(c), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(string(c), name+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), filepath.Join(string(c), name)); err != nil {
		return err
	}
	var total int64
	derived.Folder(c).RemoveWhere(func(info os.FileInfo) bool {
		total += info.Size()
		return total > cacheSize && info.Name() != name
	})
	return nil
}
