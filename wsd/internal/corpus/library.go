package corpus

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
)

// A TextNo numbers one of a corpus's texts.
type TextNo int32

// A Library is what a model keeps of its corpus.
type Library struct {
	Texts        flat.Strings[TextNo] // the tagged text and the examples, for evidence to quote
	Examples     flat.Lists[dict.SenseNo, TextNo]
	Fingerprints []uint64 // of all the texts, raw ones too; sorted
}

// Has reports whether the corpus had this sentence, spacing aside.
func (l *Library) Has(sentence string) bool {
	_, found := slices.BinarySearch(l.Fingerprints, fingerprint(sentence))
	return found
}

func fingerprint(sentence string) uint64 {
	return xxhash.Sum64String(strings.Join(strings.Fields(text.Fold(sentence)), ""))
}

// Amended gives the library with the examples of a dictionary's new senses.
func (l *Library) Amended(changes *dict.Changes) Library {
	next := *l // the arrays of an opened model have no spare capacity, so to append is to copy
	for _, s := range changes.Senses {
		next.Examples.Add(lists.Map(s.Examples, next.Texts.Add))
	}
	return next
}
