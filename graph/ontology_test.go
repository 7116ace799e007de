package graph

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
)

func TestMutualInformation(t *testing.T) {
	// The two rows for rice add up to 6, and N = 6+2+4+4 = 16.
	//
	//	                  n  n(s,r,·)  n(·,·,t)  ratio  MI
	//	eat theme rice    6     8         6       2     log₂ 3
	//	eat theme fish    2     8         6       2/3   log₂ 5/3
	//	eat agent man     4     4         4       4     log₂ 5
	//	swim agent fish   4     4         6       8/3   log₂ 11/3
	o := build("eat theme rice 4.5; eat theme fish 2; eat agent man 4; swim agent fish 4; eat theme rice 1.5; rice is-a food")
	c := math.Log2(5) + 1
	for _, want := range []struct {
		Relation
		mi float64
	}{
		{rel("eat", "theme", "rice", 6), math.Log2(3)},
		{rel("eat", "theme", "fish", 2), math.Log2(5.0 / 3)},
		{rel("eat", "agent", "man", 4), math.Log2(5)},
		{rel("swim", "agent", "fish", 4), math.Log2(11.0 / 3)},
	} {
		e, _ := o.Edge(o.id(want.Source), want.Type, o.id(want.Target))
		wantNear(t, fmt.Sprint("count of ", want), e.Count, want.Count)
		wantNear(t, fmt.Sprint("MI of ", want), e.MI, want.mi)
		wantNear(t, fmt.Sprint("penalty of ", want), e.Penalty, c-want.mi)
	}
	counts := o.TypeCounts()
	if o.NumRelations() != 5 || len(counts) != 30 || counts[IsA] != 1 || counts["theme"] != 2 || counts["agent"] != 2 {
		t.Errorf("%d relations, by type %v", o.NumRelations(), counts)
	}
}

func TestEveryViewOfTheEdgesAgrees(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		o := drawOntology(t)
		where := func(keep func(Edge) bool) []Edge {
			return slices.DeleteFunc(slices.Collect(o.Edges()), func(e Edge) bool { return !keep(e) })
		}
		if low := where(func(e Edge) bool { return e.Penalty < 1 }); len(low) > 0 {
			t.Fatalf("penalties under 1: %v", low)
		}
		for a := range ID(o.Len()) {
			out, in := where(func(e Edge) bool { return e.From == a }), where(func(e Edge) bool { return e.To == a })
			outs, ins := o.Degree(a)
			if !slices.Equal(o.Out(a), lightestFirst(out)) || !slices.Equal(o.In(a), lightestFirst(in)) || outs != len(out) || ins != len(in) {
				t.Fatalf("concept %d: Out %v, In %v", a, o.Out(a), o.In(a))
			}
			for b := range ID(o.Len()) {
				var got []Edge
				for _, kind := range o.types {
					if e, ok := o.EdgeOf(Relation{Source: o.Code(a), Type: kind, Target: o.Code(b)}); ok {
						got = append(got, e)
					}
				}
				if !slices.Equal(got, where(func(e Edge) bool { return e.From == a && e.To == b })) {
					t.Fatalf("the edges from %d to %d are %v", a, b, got)
				}
			}
		}
	})
}

func TestLongListsHaveAStableOrder(t *testing.T) {
	var rows []string
	for i := 20_000; i >= 0; i-- {
		rows = append(rows, fmt.Sprintf("%05d is-a top; top theme %05[1]d 1", i))
	}
	o := build(strings.Join(rows, ";"))
	children, edges := o.Children(o.id("top")), o.Out(o.id("top"))
	for i := range 20_001 {
		if children[i] != ID(i) || edges[i].To != ID(i) {
			t.Fatalf("item %d is child %d and edge %v", i, children[i], edges[i])
		}
	}
}

func TestOnlyContentDecidesTheDigest(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		concepts, relations := drawInput(t)
		o := must.Get(New(concepts, fewTypes, relations))
		concepts, relations = rapid.Permutation(concepts).Draw(t, "concepts"), rapid.Permutation(relations).Draw(t, "relations")
		for how, same := range map[string]*Ontology{
			"shuffled": must.Get(New(concepts, []RelationType{"likes"}, relations)),
			"rebuilt":  must.Get(New(o.Concepts(), o.ExtraTypes(), o.Relations())),
			"decoded":  must.Get(Decode(must.Get(o.MarshalBinary()))),
		} {
			if same.Digest() != o.Digest() || !reflect.DeepEqual(same.Concepts(), o.Concepts()) ||
				!slices.Equal(slices.Collect(same.Edges()), slices.Collect(o.Edges())) {
				t.Fatalf("the %s ontology differs", how)
			}
		}
		concepts[0].Labels["ko"] = "개념"
		if must.Get(New(concepts, fewTypes, relations)).Digest() == o.Digest() {
			t.Fatal("a new label left the digest as it was")
		}
	})
}

func TestNewRefuses(t *testing.T) {
	ab := []Concept{{Code: "a"}, {Code: "b", Labels: map[string]string{"en": "bee"}}}
	for want, c := range map[string]struct {
		concept  Concept
		relation Relation
	}{
		`concept "": the code is empty`:                   {},
		`concept "a": unknown parent "z"`:                 {concept: Concept{Code: "a", Parents: []Code{"z"}}},
		`concept "b": two labels in "en": "bee" and "be"`: {concept: Concept{Code: "b", Labels: map[string]string{"en": "be"}}},
		"<z, theme, b>: unknown source":                   {ab[0], rel("z", "theme", "b", 1)},
		"<a, theme, z>: unknown target":                   {ab[0], rel("a", "theme", "z", 1)},
		"<a, likes, b>: undeclared type":                  {ab[0], rel("a", "likes", "b", 1)},
		"the count 0 is not":                              {ab[0], rel("a", "theme", "b", 0)},
		"the count NaN is not":                            {ab[0], rel("a", "theme", "b", math.NaN())},
		"the count +Inf is not":                           {ab[0], rel("a", "theme", "b", inf)},
		"too large or too small":                          {ab[0], rel("a", "theme", "b", 1e300)},
		"a is-a a":                                        {ab[0], rel("a", IsA, "a", 0)},
	} {
		_, err := New(append(slices.Clip(ab), c.concept), nil, []Relation{c.relation})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}

func TestDeclaredTypes(t *testing.T) {
	var extra []RelationType
	for i := range MaxTypes - 30 {
		extra = append(extra, RelationType(fmt.Sprint("x", i)))
	}
	o := must.Get(New([]Concept{{Code: "a"}, {Code: "b"}}, extra, []Relation{rel("a", "x9999", "b", 1)}))
	wantPaths(t, must.Get(Decode(must.Get(o.MarshalBinary()))), "a", "b", DefaultQuery(), "a x9999 b")
	for _, refused := range [][]RelationType{{""}, append(extra, "one more")} {
		if _, err := New(nil, refused, nil); err == nil {
			t.Errorf("%d types, the last %q, were accepted", len(refused), refused[len(refused)-1])
		}
	}
}

func TestAnEmptyOntology(t *testing.T) {
	o := must.Get(Decode(must.Get(must.Get(New(nil, nil, nil)).MarshalBinary())))
	if o.Len() != 0 || len(o.Roots()) != 0 || len(o.Search("a")) != 0 || len(o.Types()) != 30 {
		t.Errorf("%d concepts, %d types", o.Len(), len(o.Types()))
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	data := must.Get(build("a is-a P; b is-a P; b is-a Q; a theme b 2; a agent P 1").MarshalBinary())
	for i := range data {
		if _, err := Decode(data[:i]); !errors.Is(err, ErrFormat) {
			t.Fatalf("cut at byte %d: %v", i, err)
		}
		for _, flip := range []byte{1, 2, 0x80, 0xff} {
			damaged := slices.Clone(data)
			damaged[i] ^= flip
			if _, err := Decode(damaged); !errors.Is(err, ErrFormat) {
				t.Fatalf("byte %d changed: %v", i, err)
			}
			// With the checksum mended, the bytes are refused or make a usable ontology.
			body := damaged[:len(damaged)-crc32.Size]
			if o, err := Decode(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))); err == nil {
				must.Get(o.Paths(t.Context(), 0, ID(o.Len()-1), DefaultQuery()))
			} else if !errors.Is(err, ErrFormat) {
				t.Fatalf("byte %d changed: %v", i, err)
			}
		}
	}
}

func labelled() *Ontology {
	return must.Get(New([]Concept{
		{Code: "000", Labels: map[string]string{"en": "River", "ja": "川"}},
		{Code: "00", Labels: map[string]string{"en": "river bank", "ja": "河川"}},
		{Code: "0", Labels: map[string]string{"en": "riverbed"}},
		{Code: "1", Labels: map[string]string{"en": "driver"}},
		{Code: "2", Labels: map[string]string{"en": "a tidal river"}},
		{Code: "3", Labels: map[string]string{"en": "bus", "ja": "バス"}},
		{Code: "4", Labels: map[string]string{"en": "C++ (language)"}},
		{Code: "5", Labels: map[string]string{"ko": "강", "ja": ""}},
		{Code: "60"},
	}, nil, nil))
}

func TestSearch(t *testing.T) {
	o := labelled()
	for query, want := range map[string]string{
		"river":              "=000 0 00 2 1",
		" RIVER\u3000 bank ": "=00",
		"川":                  "=000 00",
		"0":                  "=0 00 000",
		"００":                 "=00 000",
		"ＢＵＳ":                "=3",
		"ﾊﾞｽ":                "=3",
		"\u1100\u1161\u11bc": "=5",
		"C++ (":              "4",
		".*":                 "",
		" ":                  "",
	} {
		var got []string
		for _, m := range o.Search(query) {
			got = append(got, map[bool]string{true: "="}[m.Exact]+string(o.Code(m.ID)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Search(%q) = %v, want %s", query, got, want)
		}
	}
}

func TestLabelFallsBack(t *testing.T) {
	o := labelled()
	for code, want := range map[Code]string{"000": "川", "0": "riverbed", "5": "강", "60": "60"} {
		if got := o.Label(o.id(code), "ja"); got != want {
			t.Errorf("Label(%s) = %q, want %q", code, got, want)
		}
	}
}
