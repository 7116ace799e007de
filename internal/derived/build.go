package derived

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/cespare/xxhash/v2"
)

// build tells this program from every other, or is empty if nothing does. It is
// found at the start, since an upgrade may replace the executable while it runs.
var build = func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	return identify(path)
}()

// identify hashes an executable's size, its time and its first bytes. There the
// linker puts the build ID, a hash of all the rest, which would be slow to read.
func identify(path string) string {
	const head = 32 << 10 // bytes; as far as the go command itself looks for the ID
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return ""
	}
	hash := xxhash.New()
	fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
	if modules, ok := debug.ReadBuildInfo(); ok { // in a shared library, the executable is another's
		fmt.Fprintln(hash, modules)
	}
	if _, err := io.Copy(hash, io.LimitReader(file, head)); err != nil {
		return ""
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
