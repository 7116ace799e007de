package ja

import (
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text/internal/headfinal"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// Cost rules out the function words that the dictionary also finds where they cannot stand.
func (japanese) Cost(entry headfinal.Entry, before, after string) int {
	next, _ := utf8.DecodeRuneInString(after)
	switch entry.At(0).Lemma() {
	case "毎":
		if strings.ContainsRune("朝晩日週月年", next) { // 毎朝顔を洗う has no 朝顔
			return lattice.Impossible
		}
	case "にかけて":
		// The particle ends a range. With no start to the range, and before what may be
		// an auxiliary (ある, いる, おく, ください, しまう, みる), it is the verb.
		if strings.ContainsRune("あいおくしみ", next) && !strings.Contains(before, "から") {
			return lattice.Impossible
		}
	}
	return 0
}
