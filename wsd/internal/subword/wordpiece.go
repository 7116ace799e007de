package subword

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/text"
)

// wordPiece has the settings of BERT's own tokenizer.
type wordPiece struct {
	Lowercase, StripAccents, SplitHan bool
	LongestWord                       int32 // in characters; a longer one is unknown
}

// continuation begins each piece but a word's first.
const continuation = "##"

// ideographs are what BERT takes for Chinese characters, which is not all of Unicode's Han.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func (t *Tokenizer) splitWordPiece(s string) (tokens []Token) {
	var w word
	flush := func() {
		tokens = t.appendLongestPieces(tokens, &w)
		w.reset()
	}
	for start, size := 0, 0; start < len(s); start += size {
		var written rune
		written, size = utf8.DecodeRuneInString(s[start:])
		for _, r := range t.WordPiece.normalise(written) {
			alone := unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r) || t.WordPiece.SplitHan && unicode.Is(ideographs, r)
			if alone || unicode.IsSpace(r) {
				flush()
			}
			if !unicode.IsSpace(r) {
				w.add(string(r), text.Span{Start: start, End: start + size})
			}
			if alone {
				flush()
			}
		}
	}
	flush()
	return tokens
}

func (p *wordPiece) normalise(r rune) string {
	if r != '\t' && r != '\n' && r != '\r' && (r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)) {
		return ""
	}
	s := string(r)
	if p.StripAccents && r >= utf8.RuneSelf {
		s = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, norm.NFD.String(s))
	}
	if p.Lowercase {
		s = strings.ToLower(s)
	}
	return s
}

// appendLongestPieces takes the longest piece at each step. If that fails, the whole word is unknown.
func (t *Tokenizer) appendLongestPieces(tokens []Token, w *word) []Token {
	before, spelling := len(tokens), string(w.bytes)
	tooLong := utf8.RuneCountInString(spelling) > int(t.WordPiece.LongestWord)
	for start, prefix := 0, ""; start < len(spelling); prefix = continuation {
		rest, piece := prefix+spelling[start:min(len(spelling), start+int(t.Longest))], int32(-1)
		for ; !tooLong && len(rest) > len(prefix); rest = rest[:len(rest)-1] {
			if piece = t.Pieces.Find(rest); piece >= 0 {
				break
			}
		}
		if piece < 0 {
			return append(tokens[:before], w.token(t.Unknown, 0, len(spelling)))
		}
		end := start + len(rest) - len(prefix)
		tokens, start = append(tokens, w.token(t.IDs[piece], start, end)), end
	}
	return tokens
}
