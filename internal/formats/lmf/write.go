package lmf

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
)

// The Python package wn tells a document's version by exactly these first two lines.
const prolog = xml.Header + `<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
`

// A Writer writes one document, with a wordnet for each lexicon.
type Writer struct {
	out      *bufio.Writer
	encoder  *xml.Encoder
	ontology *graph.Ontology
	version  string
	ids      map[string]int // those that are taken, with how many times each has been asked for
}

// NewWriter begins a document of wordnets that have that version, and whose concepts are those of o.
func NewWriter(w io.Writer, o *graph.Ontology, version string) *Writer {
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(prolog) // a failure stays in out until it is flushed
	encoder := xml.NewEncoder(out)
	encoder.Indent("  ", "  ")
	return &Writer{out: out, encoder: encoder, ontology: o, version: version, ids: map[string]int{}}
}

// Close ends the document.
func (w *Writer) Close() error {
	err := w.encoder.Close()
	_, _ = w.out.WriteString("\n</LexicalResource>\n")
	return errors.Join(err, w.out.Flush())
}

// Write writes a lexicon as a wordnet that stands by itself. One with no senses
// is passed over, since a wordnet must have an entry.
func (w *Writer) Write(lex *lexicon.Lexicon) error {
	if len(lex.Senses) == 0 {
		return nil
	}
	d := newDraft(w, lex)
	var licences, sources []string
	for _, c := range lex.Credits {
		licences, sources = lists.AppendNew(licences, c.Licence), lists.AppendNew(sources, strings.Join(slices.DeleteFunc([]string{c.Source, c.Holder, c.Licence, c.URL}, isEmpty), ", "))
	}
	attribute := func(name, value string) xml.Attr { return xml.Attr{Name: xml.Name{Local: name}, Value: value} }
	start := xml.StartElement{Name: xml.Name{Local: "Lexicon"}, Attr: []xml.Attr{
		attribute("id", d.id), attribute("label", cmp.Or(lex.Title, lex.Name)), attribute("language", string(lex.Lang)),
		attribute("email", ""), attribute("license", strings.Join(licences, "; ")), attribute("version", w.version),
	}}
	if len(sources) > 0 {
		start.Attr = append(start.Attr, attribute("dc:source", strings.Join(sources, "; ")))
	}
	children := struct {
		Entries []*entry  `xml:"LexicalEntry"`
		Synsets []*synset `xml:"Synset"`
		Frames  []frame   `xml:"SyntacticBehaviour"`
	}{d.entries, d.synsets, d.frames}
	return w.encoder.EncodeElement(children, start)
}

func isEmpty(s string) bool { return s == "" }

// newID gives an XML name like the one wanted, which the document does not have yet.
func (w *Writer) newID(wanted string) string {
	wanted = strings.Map(func(r rune) rune {
		if isNameChar(r) {
			return r
		}
		return '_'
	}, wanted)
	if wanted == "" || strings.ContainsAny(wanted[:1], "0123456789.-") {
		wanted = "_" + wanted
	}
	id := wanted
	for w.ids[id] > 0 {
		w.ids[wanted]++
		id = wanted + "-" + strconv.Itoa(w.ids[wanted])
	}
	w.ids[id] = 1
	return id
}

// isNameChar reports whether a character may stand in an id. It keeps to those
// that every edition of XML allows, since parsers differ on the rest.
func isNameChar(r rune) bool {
	for _, span := range [][2]rune{
		{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {'-', '.'}, {'_', '_'},
		{'ぁ', 'ゔ'}, {'ァ', 'ヺ'}, {'一', '龥'}, {'가', '힣'},
	} {
		if span[0] <= r && r <= span[1] {
			return true
		}
	}
	return false
}
