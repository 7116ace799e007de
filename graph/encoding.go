package graph

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// The binary form is magic, a version byte, the content, and a CRC-32 of all
// those. Integers are varints. It holds counts but no weights, so that its
// bytes do not depend on how a machine rounds a logarithm.
//
// Version 2 adds sections to the content, each a tag and then its data. An
// empty section is left out, and an ontology with no section is written as
// version 1, so that its digest is the same in every release.
const (
	magic         = "imichi-graph"
	formatVersion = 2
)

// The tags of the sections, in the order in which they are written.
const (
	detailsSection byte = iota + 1
	evidenceSection
	pooledSection
)

// MarshalBinary returns the form that [Decode] reads. Equal ontologies give
// equal bytes. The error is always nil.
func (o *Ontology) MarshalBinary() ([]byte, error) { return o.encode(), nil }

// Digest returns the SHA-256 of the binary form, in hexadecimal.
func (o *Ontology) Digest() string { return o.digest() }

func (c *content) hash() string {
	sum := sha256.Sum256(c.encode())
	return hex.EncodeToString(sum[:])
}

func (c *content) encode() []byte {
	b := make([]byte, 0, 32*len(c.codes)+12*len(c.links.items))
	b = append(append(b, magic...), 1)
	b = appendStrings(b, c.codes)
	b = appendStrings(b, c.types)
	b = appendStrings(b, c.langs)
	for _, labels := range c.labels {
		b = appendStrings(b, labels)
	}
	b = appendLists(b, &c.parents, func(b []byte, id ID) []byte { return appendInt(b, int(id)) })
	b = appendLists(b, &c.links, func(b []byte, l link) []byte {
		b = appendInt(appendInt(b, int(l.to)), int(l.kind))
		return binary.LittleEndian.AppendUint64(b, math.Float64bits(l.count))
	})
	size := len(b)
	if b = c.appendSections(b); len(b) > size {
		b[len(magic)] = formatVersion
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

func (c *content) appendSections(b []byte) []byte {
	if c.details != nil {
		b = c.appendDetails(append(b, detailsSection))
	}
	if c.evidence != nil {
		b = c.appendEvidence(append(b, evidenceSection))
	}
	if slices.ContainsFunc(c.links.items, func(l link) bool { return l.pooled }) {
		b = c.appendPooled(append(b, pooledSection))
	}
	return b
}

func appendInt(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendStrings[S ~string](b []byte, list []S) []byte {
	b = appendInt(b, len(list))
	for _, s := range list {
		b = appendString(b, s)
	}
	return b
}

func appendString[S ~string](b []byte, s S) []byte { return append(appendInt(b, len(s)), s...) }

func appendLists[T any](b []byte, l *lists[T], item func([]byte, T) []byte) []byte {
	b = appendInt(b, len(l.items))
	for id := range ID(len(l.start) - 1) {
		b = appendInt(b, len(l.of(id)))
		for _, x := range l.of(id) {
			b = item(b, x)
		}
	}
	return b
}

// Decode reads what [Ontology.MarshalBinary] wrote, and keeps no reference to
// data. Bytes that are damaged or of another version give an [ErrFormat].
func Decode(data []byte) (*Ontology, error) {
	end := len(data) - crc32.Size
	switch {
	case end <= len(magic) || !bytes.HasPrefix(data, []byte(magic)):
		return nil, fmt.Errorf("%w: the header is missing", ErrFormat)
	case data[len(magic)] == 0 || data[len(magic)] > formatVersion:
		return nil, fmt.Errorf("%w: format version %d, but this program reads up to %d", ErrFormat, data[len(magic)], formatVersion)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, fmt.Errorf("%w: the checksum is wrong", ErrFormat)
	}
	d := decoder{rest: data[len(magic)+1 : end]}
	c := d.content()
	if data[len(magic)] > 1 {
		d.sections(&c)
	}
	if d.failed || len(d.rest) > 0 {
		return nil, fmt.Errorf("%w: the content is malformed", ErrFormat)
	}
	o, err := derive(c)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrFormat, err)
	}
	return o, nil
}

// A decoder reads zeros once it has failed, so that it is checked only at the end.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) require(ok bool) {
	if !ok {
		*d = decoder{failed: true}
	}
}

func (d *decoder) content() content {
	c := content{codes: readSet[Code](d), types: readSet[RelationType](d), langs: readSet[string](d)}
	n := len(c.codes)
	isa, ok := c.kindOf(IsA)
	d.require(ok && len(c.types) <= MaxTypes)
	for i := range c.langs {
		c.labels = append(c.labels, readStrings[string](d))
		d.require(len(c.labels[i]) == n)
	}
	c.parents = readLists(d, n, func(list []ID) {
		for i := range list {
			list[i] = ID(d.below(n))
			d.require(i == 0 || list[i-1] < list[i])
		}
	})
	c.links = readLists(d, n, func(list []link) {
		for i := range list {
			l := link{to: ID(d.below(n)), kind: kind(d.below(len(c.types))), count: d.float()}
			d.require(l.kind != isa && validCount(l.count) && (i == 0 || list[i-1].compare(l) < 0))
			list[i] = l
		}
	})
	return c
}

func (d *decoder) sections(c *content) {
	if d.section(detailsSection) {
		d.details(c)
	}
	if d.section(evidenceSection) {
		d.evidence(c)
	}
	if d.section(pooledSection) {
		d.pooled(c)
	}
}

// section reports whether the section with the tag comes next, and enters it.
func (d *decoder) section(tag byte) (found bool) {
	d.rest, found = bytes.CutPrefix(d.rest, []byte{tag})
	return found
}

// below reads an integer that must be less than limit.
func (d *decoder) below(limit int) int {
	n, size := binary.Uvarint(d.rest)
	if d.require(size > 0 && n < uint64(limit)); d.failed {
		return 0
	}
	d.rest = d.rest[size:]
	return int(n)
}

// length reads a number of items to come, each of which takes a byte or more.
func (d *decoder) length() int {
	n := d.below(math.MaxInt32)
	d.require(n <= len(d.rest))
	return min(n, len(d.rest))
}

func (d *decoder) float() float64 {
	if d.require(len(d.rest) >= 8); d.failed {
		return 0
	}
	bits := binary.LittleEndian.Uint64(d.rest)
	d.rest = d.rest[8:]
	return math.Float64frombits(bits)
}

func (d *decoder) bytes() (b []byte) {
	n := d.length()
	b, d.rest = d.rest[:n], d.rest[n:]
	return b
}

func readStrings[S ~string](d *decoder) []S {
	list := make([]S, d.length())
	for i := range list {
		list[i] = S(d.bytes())
	}
	return list
}

func readSet[S ~string](d *decoder) []S {
	list := readStrings[S](d)
	for i := 1; i < len(list); i++ {
		d.require(list[i-1] < list[i])
	}
	return list
}

func readLists[T any](d *decoder, n int, fill func([]T)) lists[T] {
	l := lists[T]{make([]int32, n+1), make([]T, d.length())}
	for id := range ID(n) {
		l.start[id+1] = l.start[id] + int32(d.below(len(l.items)-int(l.start[id])+1))
		fill(l.of(id))
	}
	d.require(int(l.start[n]) == len(l.items))
	return l
}
