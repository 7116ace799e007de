// Package flat lays a struct of arrays out as bytes that can be used where
// they lie: opening a model of any size copies nothing and parses nothing.
//
// A value may be made of structs with exported fields, of numbers and arrays,
// and of slices whose elements hold no pointers. The bytes are little-endian.
package flat

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// ErrLayout says that the bytes were not written from the type being read.
var ErrLayout = errors.New("the data does not have the expected layout")

// A header is a field's fingerprint and its size in bytes. Fields start on
// multiples of align.
const headerSize, align = 16, 8

// Append adds the struct that v points to to data, whose length must be a
// multiple of 8.
func Append(data []byte, v any) []byte {
	fields := leaves(reflect.ValueOf(v).Elem(), "")
	size := 0
	for _, f := range fields {
		size += headerSize + len(f.memory()) + align
	}
	data = slices.Grow(data, size)
	for _, f := range fields {
		memory := f.memory()
		data = binary.LittleEndian.AppendUint64(data, f.fingerprint())
		data = binary.LittleEndian.AppendUint64(data, uint64(len(memory)))
		data = append(data, memory...)
		data = append(data, make([]byte, -len(memory)&(align-1))...)
	}
	return data
}

// Open fills the struct that v points to. Its slices share data's memory, so
// data must start on a multiple of 8 and must not change.
func Open(data []byte, v any) error {
	for _, f := range leaves(reflect.ValueOf(v).Elem(), "") {
		if len(data) < headerSize || binary.LittleEndian.Uint64(data) != f.fingerprint() {
			return fmt.Errorf("%w at %s", ErrLayout, f.path)
		}
		size := binary.LittleEndian.Uint64(data[8:])
		data = data[headerSize:]
		if size > uint64(len(data)&^(align-1)) {
			return fmt.Errorf("%w: %s is cut short", ErrLayout, f.path)
		}
		f.set(data[:size])
		data = data[(size+align-1)&^(align-1):]
	}
	if len(data) > 0 {
		return fmt.Errorf("%w: it goes on after the last field", ErrLayout)
	}
	return nil
}

// A leaf is a field that is one run of memory.
type leaf struct {
	path  string
	value reflect.Value
}

func leaves(v reflect.Value, path string) []leaf {
	if v.Kind() != reflect.Struct {
		return []leaf{{path, v}}
	}
	var all []leaf
	for field, value := range v.Fields() {
		all = append(all, leaves(value, path+"."+field.Name)...)
	}
	return all
}

// unit is the size of an element, or of the whole field if it is no slice.
func (f leaf) unit() int {
	if f.value.Kind() == reflect.Slice {
		return int(f.value.Type().Elem().Size())
	}
	return int(f.value.Type().Size())
}

func (f leaf) fingerprint() uint64 { return xxhash.Sum64String(f.path + " " + layout(f.value.Type())) }

func (f leaf) memory() []byte {
	if f.value.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(f.value.UnsafePointer()), f.value.Len()*f.unit())
	}
	return unsafe.Slice((*byte)(f.value.Addr().UnsafePointer()), f.unit())
}

func (f leaf) set(data []byte) {
	switch {
	case f.value.Kind() != reflect.Slice:
		copy(f.memory(), data)
	case len(data) > 0:
		f.value.Set(reflect.SliceAt(f.value.Type().Elem(), unsafe.Pointer(&data[0]), len(data)/f.unit()))
	}
}
