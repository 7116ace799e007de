package bert

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/imichi-dev/imichi/text"
)

// A Cache keeps one encoder's vectors in a file, by text and span.
//
// The file is a row of records: a key, a scale, the cells, and a checksum. Writers only
// append, so several may share it, and a reader passes over whatever is not a whole record.
type Cache struct {
	Encoder *Encoder
	Stem    string // how the file's path begins; empty to keep nothing
}

// path ends in a number, which must be raised with any change to the vectors that the same layers give.
func (c Cache) path() string { return fmt.Sprintf("%s-%d-layers.v1", c.Stem, c.Encoder.layers) }

type key [16]byte

// whole stands for all of a text, with the marks at its ends.
var whole = text.Span{Start: -1}

func keyOf(s string, span text.Span) key {
	sum := sha256.Sum256(append(binary.AppendVarint(binary.AppendVarint(nil, int64(span.Start)), int64(span.End)), s...))
	return key(sum[:])
}

// each calls do with every vector of an encoding, and its key.
func (e *Encoding) each(q Query, do func(key, *Vector)) {
	do(keyOf(q.Text, whole), &e.Whole)
	for i, span := range q.Spans {
		do(keyOf(q.Text, span), &e.Spans[i])
	}
}

// saveBytes is how much text is encoded between two writes: a few seconds' work.
const saveBytes = 1 << 18

// Encode is like [Encoder.Encode], but encodes only the texts for which the file lacks a
// vector, and adds theirs as it goes. It tells progress how many of those are done.
func (c Cache) Encode(ctx context.Context, queries []Query, progress func(done, total int)) ([]Encoding, error) {
	encodings, known := make([]Encoding, len(queries)), map[key]Vector{}
	for i, q := range queries {
		encodings[i].Spans = make([]Vector, len(q.Spans))
		encodings[i].each(q, func(k key, _ *Vector) { known[k] = Vector{} })
	}
	file := io.Discard
	if c.Stem != "" {
		opened, err := c.load(known)
		if err != nil {
			return nil, fmt.Errorf("reading the encodings that were kept: %w", err)
		}
		defer opened.Close()
		file = opened
	}
	var missing []Query
	for i, q := range queries {
		complete := true
		encodings[i].each(q, func(k key, _ *Vector) { complete = complete && known[k].Cells != nil })
		if !complete {
			missing = append(missing, q)
		}
	}
	done := 0
	for _, group := range groupBy(missing, saveBytes, func(q Query) int { return len(q.Text) }) {
		progress(done, len(missing))
		if err := c.add(ctx, group, known, file); err != nil {
			return nil, err
		}
		done += len(group)
	}
	for i, q := range queries {
		encodings[i].each(q, func(k key, v *Vector) { *v = known[k] })
	}
	return encodings, nil
}

// add encodes the queries, and puts their new vectors in known and in the file.
func (c Cache) add(ctx context.Context, queries []Query, known map[key]Vector, file io.Writer) error {
	encodings, err := c.Encoder.Encode(ctx, queries)
	if err != nil {
		return err
	}
	var records []byte
	for i, q := range queries {
		encodings[i].each(q, func(k key, v *Vector) {
			if known[k].Cells == nil {
				known[k], records = *v, appendRecord(records, k, *v)
			}
		})
	}
	if _, err := file.Write(records); err != nil {
		return fmt.Errorf("keeping the encodings: %w", err)
	}
	return nil
}

func appendRecord(data []byte, k key, v Vector) []byte {
	start := len(data)
	data = binary.LittleEndian.AppendUint32(append(data, k[:]...), math.Float32bits(v.Scale))
	for _, cell := range v.Cells {
		data = append(data, byte(cell))
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data[start:]))
}

// load fills in those of the wanted vectors that the file has, and leaves it open for appending.
func (c Cache) load(wanted map[key]Vector) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(c.Stem), 0o755); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(c.path(), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	const cellsAt = len(key{}) + 4
	reader, sumAt := bufio.NewReaderSize(file, 1<<20), cellsAt+c.Encoder.Width()
	for {
		record, err := reader.Peek(sumAt + crc32.Size)
		if errors.Is(err, io.EOF) {
			return file, nil
		}
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		if crc32.ChecksumIEEE(record[:sumAt]) != binary.LittleEndian.Uint32(record[sumAt:]) {
			record = record[:1] // a writer was stopped here, and the next record may begin at any byte
		} else if _, ok := wanted[key(record)]; ok {
			v := Vector{make([]int8, c.Encoder.Width()), math.Float32frombits(binary.LittleEndian.Uint32(record[len(key{}):]))}
			for i := range v.Cells {
				v.Cells[i] = int8(record[cellsAt+i])
			}
			wanted[key(record)] = v
		}
		_, _ = reader.Discard(len(record)) // they are in the buffer
	}
}
