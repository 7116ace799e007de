package flat

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// Fingerprint stands for the layout of T: the order, names and types of its
// fields, at any depth. The names of types do not count, as they decide no byte.
func Fingerprint[T any]() uint64 { return xxhash.Sum64String(layout(reflect.TypeFor[T]())) }

// layout writes a type out in full.
func layout(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct:
		var fields []string
		for field := range t.Fields() {
			fields = append(fields, fmt.Sprint(field.Name, "@", field.Offset, " ", layout(field.Type)))
		}
		return "{" + strings.Join(fields, "; ") + "}"
	case reflect.Slice:
		return "[]" + layout(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), layout(t.Elem()))
	}
	return fmt.Sprint(t.Kind(), "/", t.Size())
}
