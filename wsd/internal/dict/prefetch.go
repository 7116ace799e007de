package dict

import (
	"slices"

	"github.com/imichi-dev/imichi/internal/prefetch"
	"github.com/imichi-dev/imichi/text"
)

var _ text.Prefetcher = (*Table)(nil)

// Prefetch implements [text.Prefetcher]. A look-up reads three places in turn, each found from
// the one before. This takes each step for many spellings at once, so that their waits overlap.
func (t *Table) Prefetch(spellings []string) {
	var cells [32]*SpellingNo
	stored := &t.Spellings.Bytes
	for batch := range slices.Chunk(spellings, len(cells)) {
		for k, spelling := range batch {
			cells[k] = &t.Spellings.Table[t.Spellings.Home(spelling)]
			prefetch.At(cells[k])
			t.Prefixes.Prefetch(spelling)
		}
		for _, cell := range cells[:len(batch)] {
			if i := *cell - 1; i != None {
				stored.Prefetch(i)
				prefetch.At(&t.FirstWord[i])
			}
		}
		for _, cell := range cells[:len(batch)] {
			if i := *cell - 1; i != None {
				if spelling := stored.At(i); len(spelling) > 0 {
					prefetch.At(&spelling[0])
				}
				if w := t.FirstWord[i]; int(w) < len(t.Words) {
					prefetch.At(&t.Words[w])
				}
			}
		}
	}
}
