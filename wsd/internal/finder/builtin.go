package finder

import (
	"bytes"
	"compress/gzip"
	"embed"
	"io"
	"sync"
	"unsafe"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/text"
)

// builtIn has each language's weights for a lexicon with little tagged text of
// its own. The README there says how they are made.
//
//go:embed builtin/*.gz
var builtIn embed.FS

var unpacked sync.Map // a function that gives the weights, by language

// baseWeights gives the built-in weights that f's own are added to. It is nil if f does without, or the language has none.
func (f *Finder) baseWeights(lang text.Lang) Weights {
	if f.Alone {
		return nil
	}
	load, ok := unpacked.Load(lang)
	if !ok {
		load, _ = unpacked.LoadOrStore(lang, sync.OnceValue(func() Weights {
			packed, err := builtIn.ReadFile("builtin/" + string(lang) + ".gz")
			if err != nil {
				return nil
			}
			table := must.Get(io.ReadAll(must.Get(gzip.NewReader(bytes.NewReader(packed)))))
			return unsafe.Slice((*int8)(unsafe.Pointer(unsafe.SliceData(table))), len(table))
		}))
	}
	return load.(func() Weights)()
}
