package text

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which spellings are compared: that of [Normalise], in
// lower case.
func Fold(s string) string {
	for _, r := range s {
		if !isPlainLetter(r) && (r >= utf8.RuneSelf || 'A' <= r && r <= 'Z') {
			return strings.ToLower(Normalise(s).Text)
		}
	}
	return s
}

// IsBlank reports whether an analyser would see nothing in s.
func IsBlank(s string) bool { return strings.TrimSpace(Normalise(s).Text) == "" }

// A Normalised is a text in the form that analysers read, with a map back to
// the original.
type Normalised struct {
	Text  string
	edits []edit // in text order
}

// An edit says that a stretch of the original became one of the normal text.
type edit struct{ original, normal Span }

// Normalise puts s in NFKC, and drops the invisible characters that would cut
// a word in two: soft hyphens, joiners, variation selectors and the like. Case
// is kept. It allocates nothing if s is normal already.
func Normalise(s string) Normalised {
	var (
		out    []byte
		edits  []edit
		copied int // s[:copied] is accounted for in out
	)
	for at := 0; at < len(s); {
		at += stablePrefix(s[at:])
		if at == len(s) {
			break
		}
		segment, normal := nextSegment(s[at:])
		end := at + len(segment)
		if normal != segment {
			if r, size := utf8.DecodeRuneInString(segment); size < len(segment) && strings.HasPrefix(normal, string(r)) {
				at, normal = at+size, normal[size:] // the base character is unchanged
			}
			out = append(out, s[copied:at]...)
			edits = append(edits, edit{Span{at, end}, Span{len(out), len(out) + len(normal)}})
			out, copied = append(out, normal...), end
		}
		at = end
	}
	if edits == nil {
		return Normalised{Text: s}
	}
	return Normalised{string(append(out, s[copied:]...)), edits}
}

// An Edit replaces a stretch of a text.
type Edit struct {
	Span
	With string
}

// Rewrite makes the edits, which are in text order and do not overlap, and keeps
// the map back to s. It allocates nothing if there are none.
func Rewrite(s string, edits []Edit) Normalised {
	if len(edits) == 0 {
		return Normalised{Text: s}
	}
	var n Normalised
	out, copied := make([]byte, 0, len(s)), 0
	for _, e := range edits {
		out = append(out, s[copied:e.Start]...)
		if !sameWidths(s[e.Start:e.End], e.With) { // else each character keeps its own place
			n.edits = append(n.edits, edit{e.Span, Span{len(out), len(out) + len(e.With)}})
		}
		out, copied = append(out, e.With...), e.End
	}
	n.Text = string(append(out, s[copied:]...))
	return n
}

// sameWidths reports whether the characters of a and b begin at the same bytes.
func sameWidths(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if utf8.RuneStart(a[i]) != utf8.RuneStart(b[i]) {
			return false
		}
	}
	return true
}

// stablePrefix gives the length of a prefix that is sure to stay as it is. It
// stops short of the last character before a doubtful one, as they may combine.
func stablePrefix(s string) int {
	previous := 0
	for i, r := range s {
		stable := r < 0x80 || 0x3001 <= r && r <= 0x301F || r == '・' || isPlainLetter(r) // the range is CJK punctuation
		if !stable {
			return previous
		}
		previous = i
	}
	return len(s)
}

// isPlainLetter is a quick test for the kana, Han and Hangul that most text in those scripts is made of.
func isPlainLetter(r rune) bool {
	return '가' <= r && r <= '힣' || '一' <= r && r <= '鿿' || 'ぁ' <= r && r <= 'ゖ' || 'ァ' <= r && r <= 'ヾ' && r != '・'
}

// nextSegment gives the first character of s with its combining marks, and
// their normal form.
func nextSegment(s string) (segment, normal string) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return s[:size], ""
	case r == utf8.RuneError:
		return s[:size], s[:size]
	}
	end := max(size, norm.NFKC.NextBoundaryInString(s, true))
	if !utf8.ValidString(s[:end]) {
		end = size
	}
	return s[:end], norm.NFKC.String(s[:end])
}

// Original gives the span of the original text that became Text[start:end].
// Where that cuts the expansion of one character (㍿ to 株式会社), the span covers
// the whole character, so it is empty only if start equals end.
func (n Normalised) Original(start, end int) Span {
	if n.edits == nil {
		return Span{start, end}
	}
	return Span{n.source(start).Start, n.source(end - 1).End}
}

// Rewritten gives the span of Text that a span of the original became. Where that
// cuts an edit, the span takes in all that the edit wrote.
func (n Normalised) Rewritten(original Span) Span {
	start := n.target(original.Start).Start
	return Span{start, max(start, n.target(original.End-1).End)}
}

// target gives the bytes of Text that one byte of the original became.
func (n Normalised) target(b int) Span {
	if i := sort.Search(len(n.edits), func(i int) bool { return n.edits[i].original.Start > b }); i > 0 {
		return carry(b, n.edits[i-1].original, n.edits[i-1].normal)
	}
	return Span{b, b + 1}
}

// source gives the original bytes that one byte of Text comes from.
func (n Normalised) source(b int) Span {
	if i := sort.Search(len(n.edits), func(i int) bool { return n.edits[i].normal.Start > b }); i > 0 {
		return carry(b, n.edits[i-1].normal, n.edits[i-1].original)
	}
	return Span{b, b + 1}
}

// carry takes a byte from one side of the latest edit before it to the other.
func carry(b int, from, to Span) Span {
	if b < from.End {
		return to
	}
	b += to.End - from.End
	return Span{b, b + 1}
}
