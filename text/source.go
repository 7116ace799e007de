package text

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Source is the text that a reader sees in what was sent, with the maps between the two.
type Source struct {
	Text   string
	Ruby   []Ruby       // the writer's own, in order, with spans in Text
	layers []Normalised // each rewrites the one before, and the first what was sent
}

// PlainSource reads s as it stands, or with its wrapped lines joined.
func PlainSource(s string, joinLines bool) *Source {
	source := &Source{Text: s}
	if joinLines {
		source.joinLines(func(gap string) bool { return lineBreaks(gap) == 1 })
	}
	return source
}

func (s *Source) rewrite(edits []Edit) {
	if len(edits) > 0 {
		layer := Rewrite(s.Text, edits)
		s.Text, s.layers = layer.Text, append(s.layers, layer)
	}
}

// Sent gives the span of what was sent that a span of Text comes from.
func (s *Source) Sent(at Span) Span {
	for _, layer := range slices.Backward(s.layers) {
		at = layer.Original(at.Start, at.End)
	}
	return at
}

// Seen gives the span of Text that a span of what was sent became. It is empty if that was all markup.
func (s *Source) Seen(at Span) Span {
	for _, layer := range s.layers {
		at = layer.Rewritten(at)
	}
	return at
}

// IsAlphanumeric reports whether r is a letter or a number of any script.
func IsAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// Unspaced reports whether r is of a script that is written without spaces.
func Unspaced(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// lineGap matches line breaks with the blanks around them.
var lineGap = regexp.MustCompile(`[ \t]*[\r\n\x{2028}][ \t\r\n\x{2028}]*`)

func lineBreaks(gap string) int {
	return strings.Count(gap, "\n") + strings.Count(gap, "\r") - strings.Count(gap, "\r\n") + strings.Count(gap, lineSeparator)
}

// joinLines takes out the gaps that only wrap a line. It leaves a space, unless
// the script has none or the line ends in a hyphen.
func (s *Source) joinLines(wraps func(gap string) bool) {
	var edits []Edit
	for _, match := range lineGap.FindAllStringIndex(s.Text, -1) {
		gap := Span{match[0], match[1]}
		if !wraps(s.Text[gap.Start:gap.End]) {
			continue
		}
		stem, hyphenated := strings.CutSuffix(s.Text[:gap.Start], "-")
		before, _ := utf8.DecodeLastRuneInString(stem)
		after, _ := utf8.DecodeRuneInString(s.Text[gap.End:])
		if Unspaced(before) || Unspaced(after) || hyphenated && unicode.IsLetter(before) {
			edits = append(edits, Edit{gap, ""})
		} else {
			edits = append(edits, Edit{gap, " "})
		}
	}
	s.rewrite(edits)
}
