package headfinal

import (
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

// offerLetters offers the listed words that do not inflect, and that begin or end
// inside a token. The dictionary has many compounds that a vocabulary lacks, and cuts
// those that it lacks itself in the wrong places.
func (s *Sheet) offerLetters() {
	for i, m := range s.Marks {
		if m.POS == text.NoPOS && m.Role != Prefix && m.Role != Determiner || m.Is(Numeral) || s.normal[m.Start] < utf8.RuneSelf {
			continue
		}
		known, previous := s.Known(i), ' '
		for at, r := range s.normal[m.Start:m.End] {
			// Within the kana of a known word, other words begin only by chance.
			if at == 0 || m.isNominal() && (!known || !isKana(r) || !isKana(previous) && r >= 'ァ') {
				s.offerFrom(i, m.Start+at)
			}
			previous = r
		}
	}
}

func (m *Mark) isNominal() bool { return m.Role == Noun || m.Role == Suffix || m.Role == Prefix }

// offerFrom offers the listed letters that begin at a place in token i. They do not run on
// into a particle or an ending, and those that begin inside the token keep to nouns.
func (s *Sheet) offerFrom(i, start int) {
	m, last := &s.Marks[i], i
	for end, count := start, 1; count <= longestPart; count++ {
		for ; end == s.Marks[last].End; last++ {
			if last+1 == len(s.Marks) {
				return
			}
			next := &s.Marks[last+1]
			if next.Spaced || !next.isNominal() && (start > m.Start || next.POS == text.NoPOS && next.Role != Copula) {
				return
			}
		}
		if count > 2 && !s.vocabulary.Extends(s.folded(start, end)) {
			return
		}
		r, size := utf8.DecodeRuneInString(s.normal[end:])
		end += size
		// offerRuns has read whole tokens.
		if count >= shortestPart(r) && (start > m.Start || end < s.Marks[last].End) {
			s.scratch = s.Add(s.scratch[:0], s.folded(start, end), text.Noun, text.Adv, text.Adj)
			s.offer(text.Span{Start: start, End: end}, s.scratch, originLetters)
		}
	}
}

// longestPart bounds, in letters, a word that is found inside others.
const longestPart = 10

// shortestPart gives the length from which letters that end in r are seldom a word by chance.
func shortestPart(r rune) int {
	if isKana(r) {
		return 3
	}
	return 2
}

func isKana(r rune) bool { return 'ぁ' <= r && r <= 'ー' }
