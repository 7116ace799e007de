package rdf

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/textfile"
)

// end is what a lexer sees at the end of its input. UTF-8 never has this byte.
const end = 0xFF

// A lexer reads Turtle's tokens. It keeps the first error and then reads no more.
// A string that it gives may be part of a large piece of the file.
type lexer struct {
	input *bufio.Reader // nil once it has ended
	rest  string        // whole lines, so that only a long string can go on beyond it
	line  int
	err   error
}

func newLexer(r io.Reader) lexer {
	return lexer{input: bufio.NewReader(textfile.Decode(r, nil)), line: 1}
}

func (l *lexer) stop(err error) {
	if l.err == nil {
		l.err = err
	}
	l.input, l.rest = nil, ""
}

func (l *lexer) fail(format string, args ...any) { l.stop(source.Syntaxf(l.line, format, args...)) }

func (l *lexer) unexpected(wanted string) {
	if l.peek() == end {
		l.fail("expected %s, but the file ends", wanted)
		return
	}
	l.fail("expected %s, but found %.20q", wanted, l.rest[:strings.IndexAny(l.rest+"\n", "\r\n")])
}

// readMore adds lines to the rest, at least doubling it, and reports whether there were any.
func (l *lexer) readMore() bool {
	const piece = 64 << 10
	if l.input == nil {
		return false
	}
	var b strings.Builder
	b.WriteString(l.rest)
	_, err := io.CopyN(&b, l.input, int64(max(piece, len(l.rest))))
	if err == nil {
		var last string
		last, err = l.input.ReadString('\n')
		b.WriteString(last)
	}
	had := len(l.rest)
	switch l.rest = b.String(); {
	case err != nil && !errors.Is(err, io.EOF):
		l.stop(err)
	case !utf8.ValidString(l.rest[had:]):
		l.line += countLines(l.rest[:strings.IndexRune(l.rest, utf8.RuneError)])
		l.stop(&source.SyntaxError{Line: l.line, Err: textfile.ErrNotUTF8})
	case err != nil:
		l.input = nil
	}
	return len(l.rest) > had
}

func countLines(s string) int {
	return strings.Count(s, "\n") + strings.Count(s, "\r") - strings.Count(s, "\r\n")
}

// peek passes over space and comments, and gives the next byte, or end.
func (l *lexer) peek() byte {
	for comment := false; l.rest != "" || l.readMore(); l.rest = l.rest[1:] {
		switch c := l.rest[0]; {
		case c == '\n' || c == '\r' && !strings.HasPrefix(l.rest, "\r\n"):
			l.line++
			comment = false
		case c == '#':
			comment = true
		case !comment && c != ' ' && c != '\t' && c != '\r':
			return c
		}
	}
	return end
}

// take gives the next n bytes.
func (l *lexer) take(n int) (token string) {
	token, l.rest = l.rest[:n], l.rest[n:]
	return token
}

func (l *lexer) accept(token string) bool {
	if l.peek() != token[0] || !strings.HasPrefix(l.rest, token) {
		return false
	}
	l.take(len(token))
	return true
}

func (l *lexer) expect(token string) {
	if !l.accept(token) {
		l.unexpected("'" + token + "'")
	}
}

// iriRef reads an IRI in angle brackets.
func (l *lexer) iriRef() string {
	l.expect("<")
	n := strings.IndexAny(l.rest, ">\n")
	if n < 0 || l.rest[n] != '>' {
		l.fail("an IRI has no closing >")
		return ""
	}
	iri := l.unescape(l.take(n + 1)[:n], "")
	if i := strings.IndexFunc(iri, isBarred); i >= 0 {
		l.fail("an IRI cannot hold %q; write %s", iri[i], Escape(iri[i:i+1]))
	}
	return iri
}

// quoted reads a string, from just after the quotation mark that opens it.
func (l *lexer) quoted(mark string) string {
	for i := 0; i < len(l.rest) || l.readMore(); i++ {
		switch c := l.rest[i]; {
		case c == '\\' && i+1 < len(l.rest):
			i++
		case c == mark[0] && strings.HasPrefix(l.rest[i:], mark):
			body := l.take(i + len(mark))[:i]
			value := l.unescape(body, escapeLetters)
			if len(mark) > 1 {
				l.line += countLines(body)
			}
			return value
		case (c == '\n' || c == '\r') && len(mark) == 1:
			l.fail("a string has no closing %s on its line", mark)
		}
	}
	l.fail("a string has no closing %s", mark)
	return ""
}

// unescape replaces \u and \U with their digits, and the escapes of those letters.
func (l *lexer) unescape(s, letters string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for {
		plain, escape, found := strings.Cut(s, `\`)
		b.WriteString(plain)
		switch {
		case !found:
			return b.String()
		case escape != "" && strings.IndexByte(letters, escape[0]) >= 0:
			b.WriteByte(escaped[strings.IndexByte(escapeLetters, escape[0])])
			s = escape[1:]
		case escape != "" && escape[0]|0x20 == 'u':
			r, _, rest, err := strconv.UnquoteChar(s[len(plain):], 0)
			if err != nil {
				l.fail(`\%.9s names no character`, escape)
				return ""
			}
			b.WriteRune(r)
			s = rest
		default:
			l.fail(`\%.1s is no escape; a backslash is \\ in a string, and %%5C in an IRI`, escape)
			return ""
		}
	}
}
