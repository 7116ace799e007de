package rdf

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file measures the tokens at the start of a text. Each function gives a
// length in bytes, which is 0 if there is no such token. The names in capitals
// are those of Turtle's grammar, whose classes of character are XML's.

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isHex(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

var nameLetters = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0xC0, Hi: 0xD6, Stride: 1}, {Lo: 0xD8, Hi: 0xF6, Stride: 1}, {Lo: 0xF8, Hi: 0x2FF, Stride: 1},
		{Lo: 0x370, Hi: 0x37D, Stride: 1}, {Lo: 0x37F, Hi: 0x1FFF, Stride: 1}, {Lo: 0x200C, Hi: 0x200D, Stride: 1},
		{Lo: 0x2070, Hi: 0x218F, Stride: 1}, {Lo: 0x2C00, Hi: 0x2FEF, Stride: 1}, {Lo: 0x3001, Hi: 0xD7FF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFDCF, Stride: 1}, {Lo: 0xFDF0, Hi: 0xFFFD, Stride: 1},
	},
	R32: []unicode.Range32{{Lo: 0x10000, Hi: 0xEFFFF, Stride: 1}},
}

// isNameLetter is PN_CHARS_BASE.
func isNameLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r))
	}
	return unicode.Is(nameLetters, r)
}

// isLabelStart is what may begin a blank node's label: PN_CHARS_U, or a digit.
func isLabelStart(r rune) bool { return isNameLetter(r) || r == '_' || '0' <= r && r <= '9' }

// isNameChar is PN_CHARS.
func isNameChar(r rune) bool {
	return isLabelStart(r) || r == '-' || r == 0xB7 || 0x300 <= r && r <= 0x36F || r == 0x203F || r == 0x2040
}

// isXMLName reports whether s is an NCName, as rdf:ID and rdf:nodeID must be.
func isXMLName(s string) bool {
	return s != "" && nameLength(s, func(r rune) bool { return isNameLetter(r) || r == '_' }) == len(strings.TrimRight(s, ".")) && s[0] != '.'
}

// nameLength measures a keyword, a prefix or a label, which may hold full stops but not end with one.
func nameLength(s string, mayBegin func(rune) bool) (n int) {
	for i, r := range s {
		switch {
		case i == 0 && !mayBegin(r):
			return 0
		case isNameChar(r):
			n = i + utf8.RuneLen(r)
		case r != '.':
			return n
		}
	}
	return n
}

// localLength measures PN_LOCAL, what follows a prefix.
func localLength(s string) (n int) {
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case isLabelStart(r) || r == ':' || i > 0 && isNameChar(r):
		case r == '.' && i > 0:
			i++
			continue
		case r == '%' && i+2 < len(s) && isHex(s[i+1]) && isHex(s[i+2]):
			size = len("%00")
		case r == '\\' && i+1 < len(s) && strings.IndexByte(`_~.-!$&'()*+,;=/?#@%`, s[i+1]) >= 0:
			size = len(`\.`)
		default:
			return n
		}
		i += size
		n = i
	}
	return n
}

// languageTagLength measures LANGTAG, without its @.
func languageTagLength(s string) (n int) {
	inSubtag := false
	for i := range len(s) {
		switch c := s[i]; {
		case isLetter(c) || inSubtag && isDigit(c):
			n = i + 1
		case c == '-' && i > 0 && n == i:
			inSubtag = true
		default:
			return n
		}
	}
	return n
}

// numberLength measures INTEGER, DECIMAL or DOUBLE, and gives its datatype.
func numberLength(s string) (n int, datatype string) {
	after := func(i int, chars string) int {
		if i < len(s) && strings.IndexByte(chars, s[i]) >= 0 {
			return i + 1
		}
		return i
	}
	afterDigits := func(i int) int {
		for i < len(s) && isDigit(s[i]) {
			i++
		}
		return i
	}
	sign := after(0, "+-")
	whole := afterDigits(sign)
	point := after(whole, ".")
	fraction := afterDigits(point)
	e := after(fraction, "eE")
	exponentSign := after(e, "+-")
	switch exponent := afterDigits(exponentSign); {
	case whole == sign && fraction == point:
		return 0, ""
	case e > fraction && exponent > exponentSign:
		return exponent, XSD + "double"
	case fraction > point:
		return fraction, XSD + "decimal"
	}
	return whole, XSD + "integer"
}
