//go:build unix

package mapped

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

func stateOf(file *os.File) (_ state, known bool) {
	var s unix.Stat_t
	if unix.Fstat(int(file.Fd()), &s) != nil {
		return state{}, false
	}
	hash := sha256.Sum256(fmt.Appendln(nil, filepath.Base(file.Name()), s.Dev, s.Ino, s.Size, s.Mtim, s.Ctim))
	return state{fmt.Sprintf("%.16x", hash), s.Size, time.Unix(s.Ctim.Unix())}, true
}

// Advice that is not taken costs only memory.

// readSparingly keeps the system from fetching the pages around one that is read.
func readSparingly(data []byte) { _ = unix.Madvise(data, unix.MADV_RANDOM) }

// evict takes pages out of the process's memory. Reading one brings it back.
func evict(data []byte) { _ = unix.Madvise(data, unix.MADV_DONTNEED) }
