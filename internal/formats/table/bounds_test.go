package table_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
)

// measure reads the files, and gives the megabytes that it allocated and those that the source keeps.
func measure(f files) (src *source.Source, allocated, kept int) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	src = f.read(table.Options{})
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(f)
	return src, int(after.TotalAlloc-before.TotalAlloc) >> 20, (int(after.HeapAlloc) - int(before.HeapAlloc)) >> 20
}

func faults(src *source.Source) (list []string) {
	for _, f := range src.Findings.List() {
		list = append(list, fmt.Sprint(f.Code, ":", f.Line))
	}
	return list
}

func TestRepeatedRowsTakeNoMemory(t *testing.T) {
	const copies = 1_000_000
	src, _, kept := measure(files{
		"concepts.tsv.gz":  gzipped("code\n" + strings.Repeat("a\nb\n", copies/2) + "c\n"),
		"relations.tsv.gz": gzipped("source\trelation\ttarget\n" + strings.Repeat("a\ttheme\tb\n", copies) + "b\ttheme\tc\n"),
		"words.tsv.gz":     gzipped("concept\tnoun\na\t" + strings.Repeat("x|", copies) + "y\n"),
	})
	assert.Less(t, kept, 50)
	assert.Equal(t, []graph.Relation{{Source: "a", Type: "theme", Target: "b", Count: copies}, {Source: "b", Type: "theme", Target: "c", Count: 1}}, src.Ontology(nil).Relations())
	words := src.Lexicons[0].Words
	assert.Equal(t, "y", words[len(words)-1].Lemma)
	assert.Empty(t, faults(src))
}

func TestCopiesThatWouldBeKeptAreLimited(t *testing.T) {
	examples := func(n int) files { return files{"examples.tsv": "sense\ttext\n" + strings.Repeat("a\tb\n", n)} }
	assert.Len(t, examples(100_000).read(table.Options{}).Lexicons[0].Additions, 100_000)
	assert.Equal(t, []string{"too-large:110001"}, faults(examples(200_000).read(table.Options{})))
}

func TestWideRows(t *testing.T) {
	for row, want := range map[string][]string{
		strings.Repeat("\t", 1<<20):        nil,
		strings.Repeat("\t", 20<<20):       {"too-large:3"},
		strings.Repeat("\t", 20_000) + "x": {"too-large:3"},
	} {
		src, allocated, _ := measure(files{"concepts.tsv": "code\tlabel\na\tb\n" + row + "\n"})
		assert.Equal(t, want, faults(src))
		assert.Less(t, allocated, 100)
	}
}

func TestALongFileIsReadInPieces(t *testing.T) {
	const rows = 5000
	var content strings.Builder
	content.WriteString("code,label:ko\n")
	for i := range rows {
		fmt.Fprintf(&content, "# %s\nc%d,\"물\n%d\"\n", strings.Repeat("물", 4000), i, i)
	}
	src, _, kept := measure(files{"concepts.csv": content.String()})
	assert.Less(t, kept, 10)
	require.Len(t, src.Concepts, rows)
	for i, c := range src.Concepts {
		require.Equal(t, fmt.Sprintf("c%d 물\n%d %d", i, i, 3*i+3), fmt.Sprint(c.Code, " ", c.Labels["ko"], " ", c.Line))
	}
	src = files{"concepts.csv": content.String() + "\xff"}.read(table.Options{})
	assert.Equal(t, []string{fmt.Sprint("bad-encoding:", 3*rows+2)}, faults(src))
}

func TestAFilePastTheLimitIsNotHeld(t *testing.T) {
	const mebibyte = 1 << 20
	huge := strings.Repeat(gzipped(strings.Repeat("\n", mebibyte)), source.MaxFileSize/mebibyte+1)
	src, allocated, _ := measure(files{"concepts.tsv.gz": huge})
	assert.Equal(t, []string{"too-large:0"}, faults(src))
	assert.Less(t, allocated, 100)
}

func asWorkbook(t *table.Table) string {
	var b bytes.Buffer
	must.Get(0, table.WriteWorkbook(&b, []*table.Table{t}))
	return b.String()
}

// withSheetXML gives a workbook of two concepts, with its sheet's XML edited.
func withSheetXML(edit func(string) string) string {
	book := asWorkbook(&table.Table{Name: "concepts", Header: []string{"code"}, Rows: [][]string{{"a"}, {"b"}}})
	var b bytes.Buffer
	out := zip.NewWriter(&b)
	for _, part := range must.Get(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		content := string(must.Get(io.ReadAll(must.Get(part.Open()))))
		if strings.HasPrefix(part.Name, "xl/worksheets/") {
			content = edit(content)
		}
		must.Get(io.WriteString(must.Get(out.Create(part.Name)), content))
	}
	must.Get(0, out.Close())
	return b.String()
}

func TestASheetIsNotHeld(t *testing.T) {
	book := withSheetXML(func(s string) string {
		return strings.Replace(s, "</sheetData>", `<row r="1048576"><c r="A1048576" t="str"><v>z</v></c></row></sheetData>`, 1)
	})
	src, allocated, _ := measure(files{"concepts.xlsx": book})
	require.Len(t, src.Concepts, 3)
	assert.Equal(t, 1048576, src.Concepts[2].Line)
	assert.Less(t, allocated, 50)
}

func TestADamagedSheetIsRefused(t *testing.T) {
	for _, edit := range []func(string) string{
		func(s string) string { return strings.Split(s, `<row r="3"`)[0] },
		func(s string) string { return strings.Replace(s, ">b<", ">"+strings.Repeat("b", 17<<20)+"<", 1) },
	} {
		assert.Equal(t, []string{"unreadable:0"}, faults(files{"concepts.xlsx": withSheetXML(edit)}.read(table.Options{})))
	}
}

func TestAWorkbookKeepsEveryCharacter(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"\x1b", "\x01", "\uFFFF", "\uFDD0", "_", "x", "_x001B_", "_x0041", "_x005F_", "<&", "물"}))
	testkit.Property(t, func(t *rapid.T) {
		line := "a" + strings.Join(pieces.Draw(t, "pieces"), "") + "z"
		src := files{"raw.xlsx": asWorkbook(&table.Table{Name: "raw", Header: []string{"text"}, Rows: [][]string{{line}}})}.read(table.Options{})
		require.Equal(t, []string{line}, src.Lexicons[0].Raw)
	})
}
