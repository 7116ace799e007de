// Package xmldoc reads the tokens of users' XML documents, and fetches nothing.
//
// It adds what [xml.Decoder] leaves out: encodings, the entities of the DOCTYPE,
// the normalising of attributes, and the checks that a document has one root,
// nothing around it, and no attribute twice.
package xmldoc

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/textfile"
)

// MaxDepth is how deeply elements may nest.
const MaxDepth = 200

// A Reader is an [xml.TokenReader]. A name's Space is its prefix as written.
// A fault of the document is a [*source.SyntaxError].
type Reader struct {
	decoder *xml.Decoder
	input   *recorder
	open    []xml.Name
	rooted  bool // the root element has begun
}

// NewReader reads a document in the encoding that it declares.
func NewReader(r io.Reader) *Reader {
	x := &Reader{input: &recorder{Reader: bufio.NewReader(textfile.Decode(r, nil))}}
	x.decoder = xml.NewDecoder(x.input)
	x.decoder.CharsetReader = func(label string, _ io.Reader) (io.Reader, error) {
		if strings.EqualFold(label, "utf-16") { // its byte order mark has seen to that
			return x.input, nil
		}
		decoded, err := charset.NewReaderLabel(label, x.input.Reader)
		x.input.Reader = bufio.NewReader(decoded)
		return x.input, err
	}
	return x
}

// Line gives the line on which the last token ends.
func (x *Reader) Line() int {
	line, _ := x.decoder.InputPos()
	return line
}

// Root reads up to the start of the root element.
func (x *Reader) Root() (xml.StartElement, error) {
	for {
		token, err := x.Token()
		if root, ok := token.(xml.StartElement); ok || err != nil {
			return root, err
		}
	}
}

// Finish reads the rest of the document, for its faults.
func (x *Reader) Finish() error {
	for {
		if _, err := x.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Token gives the next token, whose bytes are valid until the next call.
func (x *Reader) Token() (xml.Token, error) {
	x.input.read = x.input.read[:0]
	token, err := x.decoder.RawToken()
	if err != nil {
		return nil, x.explain(err)
	}
	switch token := token.(type) {
	case xml.StartElement:
		err = x.start(token)
	case xml.EndElement:
		err = x.end(token)
	case xml.CharData:
		if len(x.open) == 0 && len(bytes.TrimSpace(token)) > 0 {
			err = x.malformed("the text %.20q stands outside the root element", bytes.TrimSpace(token))
		}
	case xml.Directive:
		if x.rooted {
			err = x.malformed("<!%.20s stands after the start of the root element", token)
		} else if x.decoder.Entity, err = entities(string(token)); err != nil {
			err = &source.SyntaxError{Line: x.Line(), Err: err}
		}
	}
	if err != nil {
		return nil, err
	}
	return token, nil
}

func (x *Reader) malformed(format string, args ...any) error {
	return source.Syntaxf(x.Line(), "this is not well-formed XML: "+format, args...)
}

func (x *Reader) explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case x.input.err != nil:
		return x.input.err
	case isSyntax:
		return x.malformed("%s", syntax.Msg)
	case !errors.Is(err, io.EOF):
		return x.malformed("%v", err)
	case len(x.open) > 0:
		return x.malformed("the file ends inside <%s>", Written(x.open[len(x.open)-1]))
	case !x.rooted:
		return x.malformed("it has no element")
	}
	return io.EOF
}

// Written gives a name as it stands in the document.
func Written(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

func (x *Reader) start(e xml.StartElement) error {
	const mostAttributes = 1000 // each is compared with the others
	switch {
	case x.rooted && len(x.open) == 0:
		return x.malformed("<%s> is a second root element; give each document a file of its own", Written(e.Name))
	case len(x.open) == MaxDepth:
		return source.Syntaxf(x.Line(), "elements nest more than %d deep", MaxDepth)
	case len(e.Attr) > mostAttributes:
		return source.Syntaxf(x.Line(), "<%s> has more than %d attributes", Written(e.Name), mostAttributes)
	}
	x.open, x.rooted = append(x.open, e.Name), true
	for i, a := range e.Attr {
		if slices.ContainsFunc(e.Attr[:i], func(earlier xml.Attr) bool { return earlier.Name == a.Name }) {
			return x.malformed("<%s> has the attribute %s twice", Written(e.Name), Written(a.Name))
		}
	}
	if slices.ContainsFunc(e.Attr, func(a xml.Attr) bool { return strings.ContainsAny(a.Value, "\t\n") }) {
		x.normalise(e.Attr)
	}
	return nil
}

// normalise reads the last tag again with spaces for its tabs and line breaks,
// as XML asks. Those that are written as references, like &#10;, so remain.
func (x *Reader) normalise(attributes []xml.Attr) {
	tag := strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ").Replace(string(x.input.read))
	again := xml.NewDecoder(strings.NewReader("<" + strings.TrimPrefix(tag, "<"))) // text before it has taken the <
	again.Entity = x.decoder.Entity
	token, _ := again.RawToken() // it has been read once without a fault
	if e, ok := token.(xml.StartElement); ok {
		copy(attributes, e.Attr)
	}
}

func (x *Reader) end(e xml.EndElement) error {
	last := len(x.open) - 1
	if last < 0 {
		return x.malformed("</%s> closes no element", Written(e.Name))
	}
	if x.open[last] != e.Name {
		return x.malformed("<%s> is closed by </%s>", Written(x.open[last]), Written(e.Name))
	}
	x.open = x.open[:last]
	return nil
}

// A recorder keeps the bytes that the decoder takes, and any failure to read them.
type recorder struct {
	*bufio.Reader
	read []byte
	err  error
}

func (r *recorder) ReadByte() (byte, error) {
	b, err := r.Reader.ReadByte()
	if err == nil {
		r.read = append(r.read, b)
	} else if !errors.Is(err, io.EOF) {
		r.err = err
	}
	return b, err
}
