package lmf

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"github.com/imichi-dev/imichi/internal/formats/xmldoc"
	"github.com/imichi-dev/imichi/internal/source"
)

// These types are WN-LMF's elements, for reading and for writing. An attribute
// with the prefix dc is only written.

// A wordnet is one Lexicon element.
type wordnet struct {
	source.Place
	attributes map[string]string
	requires   []string // the ids of other wordnets
	entries    []entry
	synsets    []synset
	frames     []frame
}

type entry struct {
	Place  source.Place `xml:"-"`
	ID     string       `xml:"id,attr"`
	Lemma  form         `xml:"Lemma"`
	Forms  []form       `xml:"Form"`
	Senses []sense      `xml:"Sense"`
	Frames []frame      `xml:"SyntacticBehaviour"`
}

type form struct {
	Written        string   `xml:"writtenForm,attr"`
	POS            string   `xml:"partOfSpeech,attr,omitempty"`
	Pronunciations []string `xml:"Pronunciation"`
}

type sense struct {
	ID         string     `xml:"id,attr"`
	Synset     string     `xml:"synset,attr"`
	Order      int        `xml:"n,attr,omitempty"` // 0 if it is not stated
	Frames     string     `xml:"subcat,attr,omitempty"`
	Identifier string     `xml:"dc:identifier,attr,omitempty"`
	Relations  []relation `xml:"SenseRelation"`
	Examples   []string   `xml:"Example"`
	Counts     []uint32   `xml:"Count"`
}

type synset struct {
	Place       source.Place `xml:"-"`
	ID          string       `xml:"id,attr"`
	ILI         string       `xml:"ili,attr"`
	POS         string       `xml:"partOfSpeech,attr"`
	Lexicalized string       `xml:"lexicalized,attr,omitempty"`
	Identifier  string       `xml:"dc:identifier,attr,omitempty"`
	Title       string       `xml:"dc:title,attr,omitempty"`
	Definitions []string     `xml:"Definition"`
	Relations   []relation   `xml:"SynsetRelation"`
	Examples    []string     `xml:"Example"`

	concept *concept // that it stands for, if any
}

type relation struct {
	Type   string `xml:"relType,attr"`
	Target string `xml:"target,attr"`
	Other  string `xml:"dc:type,attr,omitempty"` // what a relation of type "other" is
}

type frame struct {
	ID     string `xml:"id,attr"`
	Text   string `xml:"subcategorizationFrame,attr"`
	Senses string `xml:"senses,attr,omitempty"`
}

// A parser reads the wordnets of one file.
type parser struct {
	*xml.Decoder
	doc  *xmldoc.Reader
	file *file
}

// parse reads a file's wordnets, and counts the elements that it skips.
func parse(in source.Input) (*file, error) {
	r, err := in.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	doc := xmldoc.NewReader(r)
	p := parser{xml.NewTokenDecoder(doc), doc, &file{name: in.Name, left: source.Tally{}}}
	if err := p.children(func(xml.StartElement) error { return p.children(p.lexicon) }); !errors.Is(err, io.EOF) {
		return nil, err
	}
	return p.file, nil
}

func (p parser) place() source.Place { return source.Place{File: p.file.name, Line: p.doc.Line()} }

func (p parser) skip(e xml.StartElement) error {
	p.file.left["of element "+e.Name.Local]++
	return p.Skip()
}

func (p parser) lexicon(e xml.StartElement) error {
	if e.Name.Local != "Lexicon" {
		return p.skip(e)
	}
	w := &wordnet{Place: p.place(), attributes: attributes(e)}
	p.file.wordnets = append(p.file.wordnets, w)
	return p.children(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "LexicalEntry":
			return decode(p, e, &w.entries, entry{Place: p.place()})
		case "Synset":
			return decode(p, e, &w.synsets, synset{Place: p.place()})
		case "SyntacticBehaviour":
			return decode(p, e, &w.frames, frame{})
		case "Requires":
			a := attributes(e)
			w.requires = append(w.requires, cmp.Or(a["ref"], a["id"])) // version 1.4 renamed it
			return p.Skip()
		}
		return p.skip(e)
	})
}

func attributes(e xml.StartElement) map[string]string {
	values := map[string]string{}
	for _, a := range e.Attr {
		values[a.Name.Local] = source.Clean(a.Value)
	}
	return values
}

func decode[T any](p parser, e xml.StartElement, list *[]T, item T) error {
	err := p.DecodeElement(&item, &e)
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return source.Syntaxf(p.doc.Line(), "a sense's n or Count is %.20q, and must be a whole number", number.Num)
	}
	*list = append(*list, item)
	return err
}

// children visits each child of the open element, or of the document, which
// ends with [io.EOF]. The visitor reads the child to its end.
func (p parser) children(visit func(xml.StartElement) error) error {
	for {
		token, err := p.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = visit(token)
		case xml.EndElement:
			return nil
		}
		if err != nil {
			return err
		}
	}
}
