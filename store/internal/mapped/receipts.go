package mapped

import (
	"os"
	"path/filepath"
	"time"

	"github.com/imichi-dev/imichi/internal/derived"
)

// A receipt says that a file passed its check. It is an empty file, named for the
// state of the other, so any write to that, and any file put in its place, voids it.
const (
	// receiptLife bounds how long damage goes unseen that changes no state, as a failing disk's does.
	receiptLife = time.Hour
	// Large is the size in bytes from which a file is worth a receipt, or a place in
	// a [Cache]. A smaller one is checked in a few milliseconds.
	Large = 16 << 20
)

// settled is how long a file must have been left alone. File systems count time in steps of up to 2 s,
// so a second write soon after the first may leave the same state. Tests shorten it.
var settled = 2 * time.Second

// A state is what the system says of a file without reading it.
type state struct {
	name    string // a hash of the file's name, device, inode, size, mtime and ctime
	size    int64
	changed time.Time // the ctime, which no program can set back
}

// checkOnce calls check, unless the file has a receipt.
func checkOnce(receipts derived.Folder, file *os.File, check func() error) error {
	before, known := stateOf(file)
	if !known || receipts == "" || before.size < Large || time.Since(before.changed) < settled {
		return check()
	}
	receipt := filepath.Join(string(receipts), before.name)
	if info, err := os.Stat(receipt); err == nil && isValid(info) {
		return nil
	}
	if err := check(); err != nil {
		return err
	}
	// Without a receipt, the next run checks again.
	receipts.RemoveWhere(func(info os.FileInfo) bool { return !isValid(info) })
	if os.MkdirAll(string(receipts), 0o700) == nil {
		_ = os.WriteFile(receipt, nil, 0o600)
	}
	return nil
}

func isValid(receipt os.FileInfo) bool { return time.Since(receipt.ModTime()).Abs() < receiptLife }
