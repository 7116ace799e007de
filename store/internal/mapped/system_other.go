//go:build !unix

package mapped

import "os"

// stateOf knows nothing where files have no ctime, so those are checked each time.
func stateOf(*os.File) (_ state, known bool) { return state{}, false }

func readSparingly([]byte) {}
func evict([]byte)         {}
