package ko

import (
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
	"github.com/imichi-dev/imichi/text/internal/lattice"
)

// unspacedCost is the cost of writing a free-standing word against its neighbour.
const unspacedCost = 3000

func (korean) Cost(entry headfinal.Entry, before, after string) int {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch head, tail := entry.At(0), entry.At(entry.Len()-1); {
	case head.Role == headfinal.Determiner && isSyllable(previous),
		head.Role == headfinal.Conjunction && (isSyllable(previous) || head.POS == text.NoPOS && isSyllable(next)):
		return unspacedCost
	case tail.Role == headfinal.Verb, tail.Role == headfinal.Adjective, tail.Role == headfinal.Auxiliary:
		if stem, ok := strings.CutSuffix(tail.Lemma(), "다"); ok && !stemFits(stem, tail.Form(), next) {
			return lattice.Impossible
		}
	}
	return 0
}

// stemFits rules out the stems that the dictionary offers whatever the ending:
// 쓸다 is 쓰 only before ㄴ, ㅂ, 시 or 오, and 듣다 is 들 only before a vowel.
func stemFits(stem, form string, next rune) bool {
	listed, _ := utf8.DecodeLastRuneInString(stem)
	written, _ := utf8.DecodeLastRuneInString(form)
	if !isSyllable(listed) || !isSyllable(written) || !isSyllable(next) {
		return true
	}
	switch final(listed) {
	case '갈':
		drops := initial(next) == '나' || initial(next) == '사' && next != '서' || next == '오'
		return drops == (final(written) != '갈')
	case '갇', '갓':
		return written == listed || initial(next) == '아'
	case '가', '갑', '갛': // the stem may contract, or change its last letter
		return true
	}
	return written == listed
}
