package labels

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
)

//go:embed words.tsv
var wordsTSV string

// A language is what it takes to compare one language's labels with its text.
type language struct {
	analyser text.Analyser
	nouns    text.NounInflector // nil if nouns have one form

	and, articles, symbols, optional, particles []string // the rows of words.tsv

	derivations derivations
}

func newLanguage(analyser text.Analyser) *language {
	l := &language{analyser: analyser, derivations: readDerivations(analyser.Lang())}
	l.nouns, _ = analyser.(text.NounInflector)
	classes := map[string]*[]string{"and": &l.and, "article": &l.articles, "symbol": &l.symbols, "optional": &l.optional, "particle": &l.particles}
	for _, row := range tsv.Rows(wordsTSV, 3) {
		if text.Lang(row[0]) == analyser.Lang() {
			*classes[row[1]] = strings.Fields(row[2])
		}
	}
	return l
}

// joiners are the marks that may be put in or left out between a term's words.
const joiners = `-‐‒–—−/_.'’ʼ"“”‘・·゠=`

// key gives the form in which normalised text is compared: its words in lower case
// and in the singular, run together. So the key of a phrase is those of its tokens joined.
func (l *language) key(s string) string {
	var key string
	for word := range words(s) {
		if word == "&" && l.and != nil {
			word = l.and[0]
		}
		if isAcronym(word) {
			word = strings.TrimSuffix(word, "s") // no rule for words would shorten GPUs
		}
		if word = strings.ToLower(word); l.nouns != nil {
			word = l.nouns.Singular(word)
		}
		key += word
	}
	return key
}

// words yields the words of normalised text, without a possessive 's, and each
// mark that is no joiner, such as the signs of C++ and a decimal point.
func words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(s); {
			r, size := utf8.DecodeRuneInString(s[at:])
			kept := true
			switch {
			case isWordLetter(r):
				size = wordLength(s[at:])
			case strings.ContainsRune("'’ʼ", r) && strings.EqualFold(s[at+size:at+size+wordLength(s[at+size:])], "s"):
				size, kept = size+len("s"), false
			case r != '.' || at == 0 || at+1 == len(s) || !isDigit(s[at-1]) || !isDigit(s[at+1]):
				kept = !unicode.IsSpace(r) && !strings.ContainsRune(joiners, r)
			}
			if kept && !yield(s[at:at+size]) {
				return
			}
			at += size
		}
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordLetter(r rune) bool {
	return unicode.IsLetter(r) && r != 'ʼ' || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// wordLength gives the length of the letters and digits that begin s. An
// alphabet's word ends where another kind of script begins, as in DNA鑑定.
func wordLength(s string) int {
	var wide bool
	for i, r := range s {
		if i == 0 {
			wide = isWide(r)
		}
		if !isWordLetter(r) || isWide(r) != wide {
			return i
		}
	}
	return len(s)
}

func isWide(r rune) bool {
	return r >= utf8.RuneSelf && (text.Unspaced(r) || unicode.Is(unicode.Hangul, r))
}

func startsWide(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return isWide(r)
}

// isAcronym reports whether a word has a capital after its first letter: MHD, mRNA.
func isAcronym(word string) bool {
	_, size := utf8.DecodeRuneInString(word)
	return hasCapital(word[size:])
}

func hasCapital(s string) bool { return strings.ContainsFunc(s, unicode.IsUpper) }

func hasSmall(s string) bool { return strings.ContainsFunc(s, unicode.IsLower) }

// bare gives a label without its article and its qualifier, and that qualifier:
// "Mercury" and "planet" for "Mercury (planet)".
func (l *language) bare(label string) (term, qualifier string) {
	term = label
	if open := strings.LastIndex(term, "("); open > 0 && strings.HasSuffix(term, ")") {
		// In an alphabet, brackets that touch a word are part of it: SU(3).
		if before, _ := utf8.DecodeLastRuneInString(term[:open]); before == ' ' || isWide(before) {
			term, qualifier = strings.TrimSpace(term[:open]), term[open+1:len(term)-1]
		}
	}
	if first, rest, ok := strings.Cut(term, " "); ok && isAmong(first, l.articles) {
		term = rest
	}
	return term, qualifier
}

// isAmong reports whether a list has a word, whatever its case.
func isAmong(word string, list []string) bool {
	return slices.ContainsFunc(list, func(listed string) bool { return strings.EqualFold(listed, word) })
}
