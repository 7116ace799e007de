package flat_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/testkit"
)

type record struct {
	Weight float32
	Pair   [2]int32
	Odd    []byte
	Lists  flat.Lists[int32, int32]
}

func TestOpenGivesBackWhatWasAppended(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		want := record{
			Weight: rapid.Float32().Draw(t, "weight"),
			Pair:   [2]int32{1, rapid.Int32().Draw(t, "second")},
			Odd:    rapid.SliceOf(rapid.Byte()).Draw(t, "odd"),
			Lists:  flat.Join[int32](rapid.SliceOf(rapid.SliceOf(rapid.Int32())).Draw(t, "lists")),
		}
		data := flat.Append(nil, &want)
		var got record
		if err := flat.Open(data, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
		cut := rapid.IntRange(0, len(data)-1).Draw(t, "cut")
		if err := flat.Open(data[:cut], new(record)); !errors.Is(err, flat.ErrLayout) {
			t.Fatalf("cut to %d of %d bytes: %v", cut, len(data), err)
		}
	})
}

type holder[T any] struct {
	Rows []T
	Last int32
}

// differs checks that B is told from A, by its fingerprint and on opening.
func differs[A, B any](t *testing.T, change string) {
	if flat.Fingerprint[A]() == flat.Fingerprint[B]() {
		t.Errorf("%s: the fingerprint is the same", change)
	}
	if err := flat.Open(flat.Append(nil, new(A)), new(B)); !errors.Is(err, flat.ErrLayout) {
		t.Errorf("%s: opening gave %v", change, err)
	}
}

func TestEveryChangeOfLayoutIsSeen(t *testing.T) {
	type ab = struct{ A, B int32 }
	type ba = struct{ B, A int32 }
	differs[ab, ba](t, "fields reordered")
	differs[ab, struct{ A int32 }](t, "the last field dropped")
	differs[holder[int32], holder[int64]](t, "wider elements")
	differs[holder[int32], holder[float32]](t, "other elements of the same size")
	differs[holder[ab], holder[ba]](t, "an element's fields reordered")
	differs[holder[ab], holder[struct{ A, C int32 }]](t, "an element's field renamed")
	differs[holder[[2]struct{ In ab }], holder[[2]struct{ In ba }]](t, "fields reordered deep in an element")
	differs[struct{ A int32 }, struct{ A []int32 }](t, "a number made a slice")

	type id int32
	if flat.Fingerprint[holder[id]]() != flat.Fingerprint[holder[int32]]() {
		t.Error("naming a type changed the fingerprint")
	}
}

func TestIndexAndFilterAgreeWithAList(t *testing.T) {
	word := rapid.StringMatching("[ab川]{0,4}")
	testkit.Property(t, func(t *rapid.T) {
		keys := slices.Compact(slices.Sorted(slices.Values(rapid.SliceOf(word).Draw(t, "keys"))))
		index, filter := flat.NewIndex[int32](keys), flat.NewFilter(len(keys))
		for _, key := range keys {
			filter.Add(key)
		}
		probe := word.Draw(t, "probe")
		if got, want := index.Find(probe), slices.Index(keys, probe); int(got) != want || want >= 0 && !filter.Has(probe) {
			t.Fatalf("Find = %d, want %d; Has = %v", got, want, filter.Has(probe))
		}
		start, end := index.WithPrefix(probe)
		for i, key := range keys {
			if inside := int(start) <= i && i < int(end); inside != strings.HasPrefix(key, probe) {
				t.Fatalf("WithPrefix = %d to %d, but key %d is %q", start, end, i, key)
			}
		}
	})
}

func Example() {
	type table struct{ Words flat.Index[int32] }
	data := flat.Append(nil, &table{flat.NewIndex[int32]([]string{"river", "riverbed", "road"})})

	var opened table
	err := flat.Open(data, &opened)
	fmt.Println(opened.Words.Find("road"), err)
	// Output: 2 <nil>
}
