// Package console prints imichi's results for people to read.
//
// Columns line up whatever the script. Colour and wrapping are for terminals
// only, and no text from a user or a source can send a terminal a command.
package console

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Printer writes to one stream. Nothing need show before [Printer.Flush].
type Printer struct {
	out    *bufio.Writer
	width  int // of the terminal; 0 if the stream is none
	colour bool
}

// New gives a printer for w. It honours NO_COLOR and TERM=dumb.
func New(w io.Writer) *Printer {
	p := &Printer{out: bufio.NewWriterSize(w, 64<<10)}
	if f, ok := w.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && enableEscapes(f) {
			p.width, p.colour = width, os.Getenv("NO_COLOR") == ""
		}
	}
	return p
}

// Write passes bytes through unchanged.
func (p *Printer) Write(b []byte) (int, error) { return p.out.Write(b) }

// Flush writes what is pending, and reports the first write that failed.
func (p *Printer) Flush() error { return p.out.Flush() }

// JSON prints a value: indented on a terminal, and otherwise on one line.
func (p *Printer) JSON(v any) error {
	e := Encoder(p.out)
	if p.width > 0 {
		e.SetIndent("", "  ")
	}
	return e.Encode(v)
}

// Encoder writes JSON with <, > and & as they are.
func Encoder(w io.Writer) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e
}

// Say prints a line.
func (p *Printer) Say(format string, args ...any) { p.line(plain.f(format, args...)) }

// Warn prints a warning at once.
func (p *Printer) Warn(format string, args ...any) {
	p.line(yellow.of("warning: "), plain.f(format, args...))
	p.Flush()
}

// Fail prints an error at once.
func (p *Printer) Fail(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		p.line(red.of("imichi: "), plain.of(line))
	}
	p.Flush()
}

// A style is the parameter of a terminal's Select Graphic Rendition command.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// A span is harmless text in one style. Only [style.of] makes one from outside text.
type span struct {
	text  string
	style style
}

func (s style) of(text string) span { return span{harmless(text), s} }

func (s style) f(format string, args ...any) span { return s.of(fmt.Sprintf(format, args...)) }

// harmless turns tabs and line breaks into spaces, and spells out the characters
// that would command a terminal or reorder the text around them.
func harmless(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
			b.WriteByte(' ')
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func (p *Printer) put(spans ...span) {
	for _, s := range spans {
		if p.colour && s.style != plain && s.text != "" {
			fmt.Fprintf(p.out, "\x1b[%sm%s\x1b[0m", s.style, s.text)
		} else {
			fmt.Fprint(p.out, s.text)
		}
	}
}

func (p *Printer) line(spans ...span) {
	p.put(spans...)
	fmt.Fprintln(p.out)
}

// count gives a number with commas between its thousands.
func count(n int) string {
	return message.NewPrinter(language.English).Sprint(n)
}

// decimal gives a number to two places at most.
func decimal(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 2, 64), "0"), ".")
}
