package lexicon

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/imichi-dev/imichi/internal/packed"
)

// Format 2 names each field by its JSON tag, which must never change. Format 1
// had the same names with capitals, which package json passes over.
var format = packed.Format{Magic: "imis", Number: 2}

// Pack gives the lexicon in the form that a store keeps.
func (lex *Lexicon) Pack() ([]byte, error) { return format.Pack(lex) }

// Unpack reads what [Lexicon.Pack] wrote, in this release or an earlier one.
func Unpack(data []byte) (*Lexicon, error) {
	var lex Lexicon
	if err := format.Unpack(data, &lex); err != nil {
		return nil, err
	}
	return &lex, nil
}

// UnpackSenses is [Unpack] for only the senses that have some ids. It reads no
// further than the list of senses, and decodes none of the others.
func UnpackSenses(data []byte, ids map[SenseID]bool) (*Lexicon, error) {
	lex := new(Lexicon)
	return lex, format.Read(data, func(content io.Reader) error {
		in := jsontext.NewDecoder(content, jsontext.AllowDuplicateNames(true)) // which spares the check for them
		if found, err := enterList(in, "senses"); !found {
			return err
		}
		var scratch jsontext.Decoder
		for in.PeekKind() != ']' {
			sense, err := in.ReadValue()
			if err != nil {
				return err
			}
			if ids[idOf(sense, &scratch)] {
				lex.Senses = append(lex.Senses, Sense{})
				if err := json.Unmarshal(sense, &lex.Senses[len(lex.Senses)-1]); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// enterList reads an object up to the first item of the list that has a name, in any case.
func enterList(in *jsontext.Decoder, name string) (found bool, err error) {
	for _, err = in.ReadToken(); err == nil && in.PeekKind() == '"'; err = in.SkipValue() {
		var member jsontext.Token
		if member, err = in.ReadToken(); err == nil && strings.EqualFold(member.String(), name) && in.PeekKind() == '[' {
			_, err = in.ReadToken()
			return err == nil, err
		}
	}
	return false, err
}

// idOf reads a packed sense's id, which is its first field, with a decoder that it may reuse.
func idOf(sense []byte, in *jsontext.Decoder) SenseID {
	in.Reset(bytes.NewBuffer(sense))
	var token jsontext.Token
	for range 3 { // the brace, the name and the value
		token, _ = in.ReadToken() // the sense has been read as valid JSON
	}
	return SenseID(token.String())
}
