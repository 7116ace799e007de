package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"sync"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd/internal/neural"
)

// A stored model begins with a [Header]. Its tables follow, as package flat lays
// them out. Raise the format, once a release, when their numbers change meaning.
const magic, format = "imim", 2

// A model that was trained with an encoder has a part of its own in front of all that: an
// [EncoderHeader], the size of the encoder's tables, and those tables.
const encoderMagic, encoderFormat = "imie", 1

// sizeBytes is the length of the number that gives the size of the encoder's tables.
const sizeBytes = 8

// Header gives the bytes that begin each model of a language that this release
// trains: four letters, the format's number, the fingerprint of the tables'
// layout, and the analyser's version.
func Header(lang text.Lang) []byte {
	return binary.LittleEndian.AppendUint64(headerOf(magic, format, tablesLayout()), uint64(languages.Version(lang)))
}

// EncoderHeader is like [Header], for the encoder's tables.
func EncoderHeader() []byte { return headerOf(encoderMagic, encoderFormat, encoderLayout()) }

// Reflection is slow, and a store asks for these for every model of every version.
var tablesLayout, encoderLayout = sync.OnceValue(flat.Fingerprint[Tables]), sync.OnceValue(flat.Fingerprint[neural.Tables])

func headerOf(magic string, format uint32, layout uint64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32([]byte(magic), format), layout)
}

// cutEncoderPart gives the encoder's tables, if stored begins with this release's, and the rest.
func cutEncoderPart(stored []byte) (tables, rest []byte) {
	if body, ok := bytes.CutPrefix(stored, EncoderHeader()); ok && len(body) >= sizeBytes {
		if size, body := binary.LittleEndian.Uint64(body), body[sizeBytes:]; size <= uint64(len(body)) {
			return body[:size], body[size:]
		}
	}
	return nil, stored
}

// Outdated reports whether stored is a model with another [Header] or [EncoderHeader].
func Outdated(lang text.Lang, stored []byte) bool {
	_, rest := cutEncoderPart(stored)
	return bytes.HasPrefix(rest, []byte(encoderMagic)) || bytes.HasPrefix(rest, []byte(magic)) && !bytes.HasPrefix(rest, Header(lang))
}

// Encode gives the model's stored form.
func (m *Model) Encode() []byte {
	var stored []byte
	if m.Neural != nil {
		stored = append(EncoderHeader(), make([]byte, sizeBytes)...)
		start := len(stored)
		stored = flat.Append(stored, m.Neural)
		binary.LittleEndian.PutUint64(stored[start-sizeBytes:], uint64(len(stored)-start))
	}
	return flat.Append(append(stored, Header(m.Analyser.Lang())...), m.Tables)
}

// Decode gives the tables of a stored model, and its encoder's or nil. They share its memory.
func Decode(lang text.Lang, stored []byte) (t *Tables, n *neural.Tables, err error) {
	encoderPart, rest := cutEncoderPart(stored)
	body, ok := bytes.CutPrefix(rest, Header(lang))
	if !ok {
		return nil, nil, errors.New("it is not a model that this release trained")
	}
	if encoderPart != nil {
		n = new(neural.Tables)
		err = flat.Open(encoderPart, n)
	}
	t = new(Tables)
	return t, n, errors.Join(err, flat.Open(body, t))
}
