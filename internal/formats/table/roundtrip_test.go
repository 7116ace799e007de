package table_test

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/grammar"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/packs/notes"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

type fataler interface{ Fatal(...any) }

// written gives a folder that holds the tables in one format.
func written(t fataler, format string, tables []*table.Table) fstest.MapFS {
	folder := fstest.MapFS{}
	save := func(name string, write func(*bytes.Buffer) error) {
		var b bytes.Buffer
		if err := write(&b); err != nil {
			t.Fatal(err)
		}
		folder[name+"."+format] = &fstest.MapFile{Data: b.Bytes()}
	}
	if format == "xlsx" {
		save("book", func(b *bytes.Buffer) error { return table.WriteWorkbook(b, tables) })
		return folder
	}
	for _, one := range tables {
		save(one.Name, func(b *bytes.Buffer) error {
			if format == "csv" {
				return one.WriteCSV(b)
			}
			return one.WriteTSV(b)
		})
	}
	return folder
}

// awkward draws text out of everything that some layer treats specially.
var awkward = rapid.Map(
	rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "0", "7", "愛", "눈", "🍣", "\uFA19", " ", "\n", `"`, "'", ",", ";", "|", `\`, "[", "]", "@", "=", "+", "-x", "#", "<", "&", "_x000D_",
	}), 1, 5),
	func(parts []string) string { return source.Clean(strings.Join(parts, "")) },
).Filter(func(s string) bool { return s != "" })

var optional = rapid.OneOf(rapid.Just(""), awkward)

var anyDetail = rapid.Custom(func(t *rapid.T) facts.Fact {
	fields := slices.DeleteFunc(facts.DetailFields(), func(f facts.Field) bool { return f == facts.IRI || f == facts.ReplacedBy })
	f := facts.Fact{Field: rapid.SampledFrom(fields).Draw(t, "field"), Value: awkward.Draw(t, "value")}
	if f.Field.HasLanguages() {
		f.Lang = rapid.SampledFrom([]string{"en", "ja-hira"}).Draw(t, "lang")
	} else if f.Field.IsMapping() {
		f.Value = "http://example.org/" + url.PathEscape(f.Value)
	}
	return f
})

func drawOntology(t *rapid.T) *graph.Ontology {
	var concepts []graph.Concept
	var codes []graph.Code
	for _, code := range rapid.SliceOfNDistinct(awkward, 1, 6, rapid.ID).Draw(t, "codes") {
		c := graph.Concept{Code: graph.Code(code), Labels: rapid.MapOf(rapid.SampledFrom([]string{"en", "ja", "zh-hant"}), awkward).Draw(t, "labels")}
		if len(codes) > 0 {
			c.Parents = rapid.SliceOfN(rapid.SampledFrom(codes), 0, 2).Draw(t, "parents")
		}
		for _, f := range rapid.SliceOfN(anyDetail, 0, 4).Draw(t, "details") {
			facts.Add(&c, f)
		}
		if len(codes) > 0 && c.Deprecated {
			c.IRI, c.ReplacedBy = fmt.Sprint("urn:x:", len(codes)), codes[:1]
		}
		for i := range c.Schemes {
			c.Schemes[i].Labels = c.Labels
		}
		concepts, codes = append(concepts, c), append(codes, c.Code)
	}
	relations := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) graph.Relation {
		return graph.Relation{
			Source: rapid.SampledFrom(codes).Draw(t, "source"), Target: rapid.SampledFrom(codes).Draw(t, "target"),
			Type: rapid.SampledFrom([]graph.RelationType{"theme", "eats"}).Draw(t, "type"), Count: rapid.Float64Range(1e-6, 1e9).Draw(t, "count"),
			Evidence: rapid.SampledFrom([]graph.Evidence{"", "", "=1+1", `ja:"ご飯"を食べる=2|a,b;c`}).Draw(t, "evidence"), Pooled: rapid.Bool().Draw(t, "pooled"),
		}
	}), 0, 5).Draw(t, "relations")
	return must.Get(graph.New(concepts, []graph.RelationType{"eats"}, relations))
}

func drawLexicon(t *rapid.T, o *graph.Ontology) *lexicon.Lexicon {
	list := rapid.SliceOfN(awkward, 0, 2)
	code := rapid.Map(rapid.IntRange(0, o.Len()-1), func(i int) graph.Code { return o.Code(graph.ID(i)) })
	lex := &lexicon.Lexicon{
		Name: awkward.Draw(t, "name"), Lang: "ja", Title: optional.Draw(t, "title"), Raw: list.Draw(t, "raw"),
		Credits: []lexicon.Credit{{Source: awkward.Draw(t, "source"), Licence: optional.Draw(t, "licence")}},
	}
	ids := rapid.SliceOfNDistinct(awkward, 1, 3, rapid.ID).Draw(t, "ids")
	for _, id := range ids {
		for _, lemma := range rapid.SliceOfNDistinct(awkward, 1, 2, rapid.ID).Draw(t, "lemmas") {
			s := lexicon.Sense{
				ID: lexicon.SenseID(id), Lemma: lemma, POS: text.POSSet(rapid.IntRange(0, 1<<text.Num-1).Draw(t, "pos") << 1),
				Variants: list.Draw(t, "variants"), Entry: optional.Draw(t, "entry"), Synset: optional.Draw(t, "synset"),
				Gloss: optional.Draw(t, "gloss"), Reading: optional.Draw(t, "reading"), Translations: list.Draw(t, "translations"),
				Concepts: rapid.SliceOfN(code, 0, 2).Draw(t, "concepts"), Coding: optional.Draw(t, "coding"),
				Frequency: rapid.Float64Range(0, 1e6).Draw(t, "frequency"), Examples: list.Draw(t, "examples"), Notes: list.Draw(t, "notes"),
				Conditions: []grammar.Condition{{Kind: grammar.After, Value: "?を|に", Note: optional.Draw(t, "note")}},
				Valency:    []lexicon.Restriction{{Case: "を", Concepts: rapid.SliceOfN(code, 1, 2).Draw(t, "fillers")}},
				Links:      []lexicon.Link{{Kind: lexicon.Hypernym, Target: lexicon.SenseID(rapid.SampledFrom(ids).Draw(t, "target"))}},
			}
			s.Marks, s.Origin = rapid.SliceOfN(rapid.SampledFrom(lexicon.Marks()), 0, 2).Draw(t, "marks"), optional.Draw(t, "origin")
			s.RareSpellings = rapid.SliceOfN(rapid.SampledFrom(append([]string{lemma}, s.Variants...)), 0, 2).Draw(t, "rare")
			before, surface := optional.Draw(t, "before"), awkward.Draw(t, "surface")
			tag := lexicon.Tag{Span: text.Span{Start: len(before), End: len(before + surface)}}
			tag.Kind = rapid.SampledFrom([]lexicon.TagKind{lexicon.Word, lexicon.Name, lexicon.Number, lexicon.Grammar, lexicon.Missing}).Draw(t, "kind")
			if tag.Kind == lexicon.Word {
				tag.Lemma, tag.Senses = lemma, []lexicon.SenseID{s.ID, lexicon.SenseID(ids[0])}[:rapid.IntRange(1, 2).Draw(t, "senses")]
			}
			lex.Senses = append(lex.Senses, s)
			lex.Tagged = append(lex.Tagged, lexicon.Passage{
				Text: before + surface + optional.Draw(t, "after"), Doc: optional.Draw(t, "doc"),
				Tags: []lexicon.Tag{tag}, Coverage: rapid.SampledFrom([]lexicon.Coverage{lexicon.SomeWords, lexicon.AllNames, lexicon.OnlySenses, lexicon.AllWords}).Draw(t, "coverage"),
				Sample: rapid.SampledFrom([]lexicon.Sample{lexicon.Random, lexicon.Chosen, lexicon.Seen}).Draw(t, "sample"),
			})
		}
	}
	return lex
}

func TestWrittenTablesReadBack(t *testing.T) {
	for _, format := range []string{"tsv", "csv", "xlsx"} {
		t.Run(format, func(t *testing.T) {
			testkit.Property(t, func(t *rapid.T) {
				o := drawOntology(t)
				lex := drawLexicon(t, o)
				folder := written(t, format, append(table.FromOntology(o), must.Get(table.FromLexicon(lex, o, true))...))
				if got := must.Get(table.Ontology(folder)); got.Digest() != o.Digest() {
					t.Fatalf("got %+v %v\nwant %+v %v", got.Concepts(), got.Relations(), o.Concepts(), o.Relations())
				}
				if diff := cmp.Diff(lex, must.Get(table.Lexicon(folder, ".", o)), cmpopts.EquateEmpty()); diff != "" {
					t.Fatal(diff)
				}
			})
		})
	}
}

func TestPacksReadBack(t *testing.T) {
	dir := testkit.Data(t)
	o := must.Get(graph.New([]graph.Concept{{Code: "0"}}, nil, nil))
	for _, name := range packs.Names() {
		t.Run(name, func(t *testing.T) {
			want := must.Get(packs.Build(t.Context(), name, packs.Folder(dir), nil, nil)).Lexicon
			notes.Compile(want)
			got := must.Get(table.Lexicon(written(t, "tsv", must.Get(table.FromLexicon(want, o, true))), ".", o))
			sameItems(t, got.Credits, want.Credits)
			sameItems(t, got.Senses, want.Senses)
			sameItems(t, got.Tagged, want.Tagged)
			sameItems(t, got.Raw, want.Raw)
		})
	}
}

func sameItems[T any](t *testing.T, got, want []T) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d items of %T, want %d", len(got), got, len(want))
	}
	differ := 0
	for i := range want {
		if fmt.Sprint(got[i]) != fmt.Sprint(want[i]) {
			if differ++; differ <= 3 {
				t.Error(cmp.Diff(want[i], got[i], cmpopts.EquateEmpty()))
			}
		}
	}
	if differ > 0 {
		t.Errorf("%d of %d items differ", differ, len(want))
	}
}
