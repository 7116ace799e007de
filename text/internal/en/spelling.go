package en

import (
	"iter"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text/internal/en/internal/dictionary"
	"github.com/imichi-dev/imichi/text/internal/en/internal/syntax"
)

// The lengths, in letters, from which a word is taken for a slip of another.
// Shorter words have too many neighbours: a new word such as "vlog" is no slip.
const (
	shortestSwapped  = 5 // two letters swapped, or one doubled or not doubled
	shortestSlipped  = 7 // a wrong vowel, or a letter too many or too few
	longestRespelled = 24
)

// respell gives the word that an informal, stretched or misspelt form stands for,
// or "" if it is a word as it is or nothing fits. What may be a name is never
// taken for a slip, and no slip is taken for a rare word.
func (s *sheet) respell(form string, mayBeName bool) string {
	if len(form) > longestRespelled || !isSmallLetters(form) || s.isListed(form) {
		return ""
	}
	if !mayBeName && strings.HasSuffix(form, "in") && s.isEnglish(form+"g") {
		return form + "g"
	}
	for candidate := range unstretched(form) {
		if len(candidate) > 1 && s.isEnglish(candidate) {
			return candidate
		}
	}
	if mayBeName {
		return ""
	}
	for candidate := range slips(form) {
		if e := s.entries(english(), candidate); (e.Own|e.Inflected)&dictionary.Attested != 0 && s.isListed(candidate) {
			return candidate
		}
	}
	return ""
}

func isSmallLetters(s string) bool {
	for i := range len(s) {
		if s[i]-'a' > 'z'-'a' {
			return false
		}
	}
	return true
}

// isEnglish reports whether the analyser's own dictionary has a form.
func (s *sheet) isEnglish(form string) bool { return s.entries(english(), form) != syntax.Entries{} }

// isListed reports whether the vocabulary has any reading of a form.
func (s *sheet) isListed(form string) bool {
	return slices.ContainsFunc(s.content, func(tag syntax.Tag) bool { return s.isListedAs(form, tag) })
}

// isListedAs reports whether the vocabulary has a reading of a form under a tag.
func (s *sheet) isListedAs(form string, tag syntax.Tag) bool {
	s.lemmas = s.addOther(s.lemmas[:0], form, tag)
	return len(s.lemmas) > 0
}

// unstretched gives the ways to write each run of three or more equal letters
// with two or one, the longer first: goood is good before it is god.
func unstretched(form string) iter.Seq[string] {
	const mostRuns = 3
	if !isStretched(form) {
		return slices.Values([]string(nil))
	}
	candidates, runs := []string{""}, 0
	for rest := form; rest != ""; {
		n := len(rest) - len(strings.TrimLeft(rest, rest[:1]))
		pieces := []string{rest[:n]}
		if n >= 3 && runs < mostRuns {
			pieces, runs = []string{rest[:2], rest[:1]}, runs+1
		}
		var longer []string
		for _, c := range candidates {
			for _, piece := range pieces {
				longer = append(longer, c+piece)
			}
		}
		candidates, rest = longer, rest[n:]
	}
	return slices.Values(candidates)
}

// isStretched reports whether a form has three equal letters in a row.
func isStretched(form string) bool {
	for i := 2; i < len(form); i++ {
		if form[i-2] == form[i-1] && form[i-1] == form[i] {
			return true
		}
	}
	return false
}

// A slip is a kind of misspelling. Mend gives what may belong in the place of the
// first letters of rest, which follows the letter before.
type slip struct {
	shortest int // word that it is looked for in
	letters  int // that mend replaces
	mend     func(before byte, rest string) []string
}

var (
	vowels       = strings.Split("aeiou", "")
	oftenLeftOut = strings.Split("aeiounrhcstl", "")
)

// slipKinds has the commonest first. Those that change a letter leave the last
// alone, since it may be a suffix.
var slipKinds = []slip{
	{shortestSwapped, 1, func(before byte, rest string) []string { return onlyIf(rest[0] == before, "") }}, // untill
	{shortestSwapped, 0, func(_ byte, rest string) []string { return []string{rest[:1]} }},                 // ocasion
	{shortestSwapped, 2, func(_ byte, rest string) []string { return []string{rest[1:2] + rest[:1]} }},     // recieve
	{shortestSlipped, 1, func(_ byte, rest string) []string {
		return onlyIf(len(rest) > 1 && slices.Contains(vowels, rest[:1]), vowels...)
	}}, // seperate
	{shortestSlipped, 0, func(byte, string) []string { return oftenLeftOut }},                     // goverment
	{shortestSlipped, 1, func(_ byte, rest string) []string { return onlyIf(len(rest) > 1, "") }}, // arguement
}

func onlyIf(holds bool, pieces ...string) []string {
	if !holds {
		return nil
	}
	return pieces
}

// slips gives the words that a form may be a slip of. They keep its first
// letter, which people seldom get wrong.
func slips(form string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, kind := range slipKinds {
			for at := 1; len(form) >= kind.shortest && at+max(1, kind.letters) <= len(form); at++ {
				for _, piece := range kind.mend(form[at-1], form[at:]) {
					if !yield(form[:at] + piece + form[at+kind.letters:]) {
						return
					}
				}
			}
		}
	}
}
