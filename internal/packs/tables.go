package packs

import (
	"embed"
	"strconv"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/text"
)

//go:embed data/*.tsv
var tables embed.FS

// table reads an embedded table of two columns when it is first needed. The
// tables are part of the program, so a fault in one panics.
func table[T any](name string, value func(string) (T, error)) func() map[string]T {
	return sync.OnceValue(func() map[string]T {
		rows, _, err := splitRows(string(must.Get(tables.ReadFile("data/"+name))), 2)
		if err != nil {
			panic(name + ": " + err.Error())
		}
		values := make(map[string]T, len(rows))
		for _, row := range rows {
			if values[row[0]], err = value(row[1]); err != nil {
				panic(name + ": " + err.Error())
			}
		}
		return values
	})
}

func asString[S ~string](s string) (S, error) { return S(s), nil }

func asNumber(s string) (float64, error) { return strconv.ParseFloat(s, 64) }

// asPOSSet reads parts of speech separated by spaces, or "-" for none.
func asPOSSet(s string) (text.POSSet, error) {
	var set text.POSSet
	for name := range strings.FieldsSeq(strings.TrimPrefix(s, "-")) {
		pos, err := text.ParsePOS(name)
		if err != nil {
			return 0, err
		}
		set |= pos.Set()
	}
	return set, nil
}
