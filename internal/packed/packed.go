// Package packed gives plain data a stored form with named fields: four letters,
// the number of a format, and JSON compressed by Zstandard.
package packed

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// A Format is one kind of packed data.
type Format struct {
	Magic  string // four letters
	Number uint32 // of the format that is written; those from 1 up to it are read
}

// Pack gives the stored form of a value. Equal values give equal bytes.
func (f Format) Pack(value any) ([]byte, error) {
	packed := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Number))
	packer, err := zstd.NewWriter(packed)
	if err != nil {
		return nil, err
	}
	err = errors.Join(json.NewEncoder(packer).Encode(value), packer.Close())
	return packed.Bytes(), err
}

// Unpack fills what value points to. A field that the value lacks is an error,
// since passing over it would lose data.
func (f Format) Unpack(packed []byte, value any) error {
	return f.Read(packed, func(content io.Reader) error {
		decoder := json.NewDecoder(content)
		decoder.DisallowUnknownFields()
		return decoder.Decode(value)
	})
}

// Read gives the JSON to a function that may need only some of it.
func (f Format) Read(packed []byte, read func(content io.Reader) error) error {
	const numberSize = 4
	body, ok := bytes.CutPrefix(packed, []byte(f.Magic))
	if !ok || len(body) < numberSize {
		return errors.New("its header is missing")
	}
	if number := binary.LittleEndian.Uint32(body); number > f.Number {
		return fmt.Errorf("it is in format %d, and this release reads up to %d: it was stored by a newer one", number, f.Number)
	}
	unpacker, err := zstd.NewReader(bytes.NewReader(body[numberSize:]))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	return read(unpacker)
}
