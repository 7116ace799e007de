package labels

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

// longestAcronym is the most letters in capitals that are taken for an acronym, and not for emphasis.
const longestAcronym = 5

// keepsAcronym keeps an acronym and an ordinary word apart, for a label of one word.
func (s *surface) keepsAcronym(term string) bool {
	written := strings.Join(s.words, "")
	switch length := utf8.RuneCountInString(term); {
	case length == 1 && hasCapital(term):
		return written == term
	case isAcronym(term):
		return strings.TrimSuffix(term, "s") == strings.TrimSuffix(written, "s") && !s.isShouted()
	case isAcronym(written) && len(s.words) == 1 && !s.index.capitals:
		return len(written) > longestAcronym || s.inCapitals()
	}
	return true
}

// inCapitals reports whether the surface's line has no small letter nearby.
func (s *surface) inCapitals() bool {
	const reach = 30 // bytes
	all := s.Text.Text
	before, after := all[max(s.span.Start-reach, 0):s.span.Start], all[s.span.End:min(s.span.End+reach, len(all))]
	after, _, _ = strings.Cut(after, "\n")
	return !hasSmall(before[strings.LastIndex(before, "\n")+1:]) && !hasSmall(after)
}

// isShouted reports whether the surface is an ordinary word in prose that is all in capitals. A
// function word in capitals nearby tells prose from a list of acronyms.
func (s *surface) isShouted() bool {
	const reach = 4 // tokens
	for i := max(s.first-reach, 0); i < min(s.last+reach+1, len(s.Tokens)); i++ {
		if (i < s.first || i > s.last) && s.Tokens[i].POS == text.NoPOS && hasCapital(s.Text.written[i]) {
			return !s.Tokens[s.first].Unknown && s.inCapitals()
		}
	}
	return false
}

// isOrdinary reports whether token i is a word of the language, if it is written in small letters.
func (t *Text) isOrdinary(i int) bool {
	const shortestWord = 3 // the dictionary lists most pairs of letters, as abbreviations
	token := &t.Tokens[i]
	return token.POS == text.NoPOS || !token.Unknown && len(t.written[i]) >= shortestWord
}

// keepsSymbols keeps "A stars" from "a star", and "AIDS patients" from "aids patients".
func (s *surface) keepsSymbols(terms []string, exact bool) bool {
	for i := s.first; i <= s.last; i++ {
		written := s.Text.written[i]
		isSymbol := (i == s.first || len(written) == 1) && isAmong(written, s.index.symbols)
		at := slices.IndexFunc(terms, func(term string) bool { return strings.EqualFold(term, written) })
		keepsCase := at >= 0 && (isSymbol && hasCapital(terms[at]) || isAcronym(terms[at]) && len(terms) > 1 && s.isOrdinary(i))
		if !keepsCase {
			continue
		}
		// A sentence gives its first word a capital, so only a plural shows that A is no article.
		opens := isSymbol && (i == 0 || s.Tokens[i-1].Sentence != s.Tokens[i].Sentence)
		if written != terms[at] || opens && (!exact || !s.index.isPlural(terms[len(terms)-1])) {
			return false
		}
	}
	return true
}
