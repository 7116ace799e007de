package table_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
)

type files map[string]string

func (f files) fs() fstest.MapFS {
	folder := fstest.MapFS{}
	for name, content := range f {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func (f files) read(opts table.Options) *source.Source {
	var src source.Source
	table.Read(&src, source.Input{FS: f.fs(), Path: ".", Name: "src"}, opts)
	return &src
}

func gzipped(s string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(s))
	_ = w.Close()
	return b.String()
}

func workbook(fill func(book *excelize.File, sheet string) []error) string {
	book := excelize.NewFile()
	for _, err := range fill(book, book.GetSheetName(0)) {
		must.Get(0, err)
	}
	return must.Get(book.WriteToBuffer()).String()
}

func TestConceptsAsPeopleSaveThem(t *testing.T) {
	const clean = "code\tparent\tlabel:ko\n0\t\t자연\n07\t0\t눈, 비\n08\t0\t물\n"
	want := fmt.Sprint([]graph.Concept{
		{Code: "0", Labels: map[string]string{"ko": "자연"}},
		{Code: "07", Parents: []graph.Code{"0"}, Labels: map[string]string{"ko": "눈, 비"}},
		{Code: "08", Parents: []graph.Code{"0"}, Labels: map[string]string{"ko": "물"}},
	})
	utf16 := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))
	for name, content := range (files{
		"concepts.tsv":             clean,
		"concepts-windows.tsv":     "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"concepts-old-mac.tsv":     strings.ReplaceAll(clean, "\n", "\r"),
		"concepts-nfd.tsv":         norm.NFD.String(clean),
		"concepts-unicode.txt":     utf16,
		"concepts-pasted.tsv":      "```tsv\n" + clean + "```\n",
		"concepts.tsv.gz":          gzipped(clean),
		"concepts-twice.tsv":       "# draft\n" + strings.Replace(clean, "08", "\n\t\t\n# wet\ncode\tparent\tlabel:ko\n08", 1),
		"concepts-prefixes.tsv":    "code\tlabel\n0\t자연\n07\t눈, 비\n08\t물",
		"concepts-no-parents.tsv":  strings.ReplaceAll(clean, "\t0\t", "\t\t"),
		"CONCEPTS (1).CSV":         "Label (KO), Code, Parent,\n자연, 0\n\"눈, 비\", \"07\", 0,\n물,08,0,,\n",
		"Thesaurus - concepts.csv": "sep=;\nMy thesaurus\n\ncode;parent;label_ko\n0;;자연\n07;0;눈, 비\n08;0;물\n",
		"concepts.xlsx": workbook(func(b *excelize.File, s string) []error {
			zeros := must.Get(b.NewStyle(&excelize.Style{CustomNumFmt: new("00")}))
			return []error{
				b.SetSheetRow(s, "B2", &[]any{"code", "parent", "label:ko"}), b.SetSheetRow(s, "B3", &[]any{0, nil, "자연"}),
				b.SetSheetRow(s, "B4", &[]any{7, 0, "눈, 비"}), b.SetSheetRow(s, "B5", &[]any{8, nil, "물"}),
				b.SetCellStyle(s, "B4", "B5", zeros), b.MergeCell(s, "C4", "C5"),
			}
		}),
	}) {
		t.Run(name, func(t *testing.T) {
			if got := fmt.Sprint(must.Get(table.Ontology(files{name: content, "~$concepts.xlsx": "lock"}.fs())).Concepts()); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestNamedEncodings(t *testing.T) {
	for name, c := range map[string]struct {
		enc   encoding.Encoding
		label string
	}{"Shift-JIS": {japanese.ShiftJIS, "表示①"}, "euc-kr": {korean.EUCKR, "똠방각하"}} {
		f := files{"concepts.csv": must.Get(c.enc.NewEncoder().String("code,label:xx\n0," + c.label))}
		src := f.read(table.Options{Encoding: must.Get(table.Encoding(name))})
		if src.Findings.Failed() || src.Concepts[0].Labels["xx"] != c.label {
			t.Errorf("%s: %v %v", name, src.Concepts, src.Findings.List())
		}
	}
}

func TestCounts(t *testing.T) {
	const refused = 0
	for cell, want := range map[string]float64{
		"\t12": 12, "\t1.234": 1.234, "\t1.5E+03": 1500, "\t１２": 12, "\t1,5": 1.5, "\t0,125": 0.125, "\t1,234.5": 1234.5, "\t1,234,567": 1234567,
		";1.234,5": 1234.5, ";1\u00a0234,5": 1234.5, ";1'234": 1234, ";2.5": 2.5,
		"\t1,234": refused, ";1.234": refused, "\t-1": refused, "\t0": refused, "\tNaN": refused, "\tInf": refused, "\tmany": refused, "\t1e999": refused,
	} {
		content := strings.ReplaceAll("source,relation,target,count\na,theme,b", ",", cell[:1]) + cell
		src := files{"relations.csv": content}.read(table.Options{})
		if rows := src.Relations[0].Rows; src.Findings.Failed() != (want == refused) || want != refused && rows[0].Count != want {
			t.Errorf("%q: %v %v", cell, rows, src.Findings.List())
		}
	}
}

func TestWorkbookCountIgnoresItsFormat(t *testing.T) {
	src := files{"relations.xlsx": workbook(func(b *excelize.File, s string) []error {
		return []error{
			b.SetSheetRow(s, "A1", &[]any{"source", "relation", "target", "count"}), b.SetSheetRow(s, "A2", &[]any{"a", "Has Member", "b", 1234.25}),
			b.SetCellStyle(s, "D2", "D2", must.Get(b.NewStyle(&excelize.Style{NumFmt: 3}))),
		}
	})}.read(table.Options{})
	if got := src.Relations[0].Rows; len(got) != 1 || got[0] != (graph.Relation{Source: "a", Type: "has-member", Target: "b", Count: 1234.25}) {
		t.Error(got)
	}
}

func TestTypedQuotationMarksSurvive(t *testing.T) {
	src := files{"examples.tsv": "sense\ttext\na\t\"No,\" he said.\na\t\"Go on\nb\tand on.\"\nb\t\"say \"\"no\"\"\"\n"}.read(table.Options{})
	var got []string
	for _, a := range src.Lexicons[0].Additions {
		got = append(got, a.Example)
	}
	if want := `["No," he said. "Go on and on." say "no"]`; fmt.Sprint(got) != want || len(got) != 4 {
		t.Errorf("got %q", got)
	}
}

func TestLexiconTables(t *testing.T) {
	folder := files{
		"concepts.tsv":       "code\tlabel:ko\n3\t행동\n31\t먹기\n9\t물품\n",
		"사전/senses.tsv":      "id\tlemma\tpos\tgloss\tconcepts\nmeok.1\t먹다\t동사\t음식을 삼키다\t31\n\t밥\t\t끼니\n",
		"사전/words.tsv":       "concept\tnoun\tverb\n31\t식사\t먹다|들다\n9\t밥|밥\n",
		"사전/valency.tsv":     "sense\tcase\tconcepts\nmeok.1\t를\t9\nmeok.1\tobject\t9|31\n",
		"사전/tagged-news.tsv": "text\n\\[속보\\] 밥을 [먹었|meok.1]다.\n",
	}.fs()
	lex := must.Get(table.Lexicon(folder, "사전", must.Get(table.Ontology(folder))))
	got := fmt.Sprintln(lex.Name, lex.Lang, len(lex.Senses[0].Valency), lex.Senses[0].Valency[0].Concepts, lex.Tagged)
	for _, s := range lex.Senses {
		got += fmt.Sprintf("%s %v %s\n", s.ID, s.POS.List(), s.Gloss)
	}
	const want = `사전 ko 1 [9 31] [{[속보] 밥을 먹었다.  [{{16 22} 먹다 [meok.1] }]  random}]
meok.1 [verb] 음식을 삼키다
밥.fd45e7 [noun verb adj adv] 끼니
식사.noun.31 [noun] 먹기
들다.verb.31 [verb] 먹기
밥.noun.9 [noun] 물품
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("code,parent,label:en\n0,,\"a \"\"b\"\"\"\n00,0,c\n", "source;relation;target;count\n0;theme;00;1,5\n", "text\n[a|x@b][c|@name]\\[\n")
	f.Fuzz(func(t *testing.T, concepts, relations, tagged string) {
		src := files{"concepts.csv": concepts, "relations.tsv": relations, "tagged.tsv": tagged, "senses.tsv": "id\tlemma\nx\tb\n"}.read(table.Options{})
		o := src.Ontology(nil)
		if o == nil {
			if !src.Findings.Failed() {
				t.Fatal("no ontology, and no error")
			}
			return
		}
		for _, p := range src.Lexicons[0].Resolve(nil, o, &src.Findings).Tagged {
			for _, tag := range p.Tags {
				if tag.Start >= tag.End || tag.End > len(p.Text) {
					t.Fatalf("a tag lies outside its text: %+v", p)
				}
			}
		}
	})
}

// BenchmarkOntology reads tables of the starter's size.
func BenchmarkOntology(b *testing.B) {
	concepts, relations := []byte("code\tlabel:en\n"), []byte("source\trelation\ttarget\tcount\n")
	for i := range 1000 {
		concepts = fmt.Appendf(concepts, "%03d\tconcept %d\n", i, i)
		for j := range 200 {
			relations = fmt.Appendf(relations, "%03d\t%s\t%03d\t%.1f\n", i, []string{"agent", "theme"}[j/100], j%100*10+i*j%10, 1+float64(i*j%97)/10)
		}
	}
	folder := files{"concepts.tsv": string(concepts), "relations.tsv.gz": gzipped(string(relations))}.fs()
	for b.Loop() {
		must.Get(table.Ontology(folder))
	}
}

func TestEmptyParentsNestOnlyClassMarks(t *testing.T) {
	for codes, links := range map[string]int{
		"c1 c2 c10": 0, "car carpet": 0, "1 2 3 4 5 6 7 8 9 10 11 12": 0,
		"4 43 430": 2, "0 00 01": 2, "1.1 1.10": 1,
	} {
		content := "code\tparent\n" + strings.ReplaceAll(codes, " ", "\t\n")
		o := must.Get(table.Ontology(files{"concepts.tsv": content}.fs()))
		if got := o.Len() - len(o.Roots()); got != links {
			t.Errorf("%s: %d concepts have a parent, want %d", codes, got, links)
		}
	}
}

func TestRelationsCutShort(t *testing.T) {
	for rows, refused := range map[string]bool{
		"a,theme,b,2\na,agent,b": true, "a,theme,b,2\na,agent,b,\n\n": true,
		"a,agent,b\na,theme,b,2": false, "a,theme,b,2\na,make,b\nb,make,a": false, "a,theme,b,2\na,is-a,b": false, "a,theme,b": false,
	} {
		src := files{"relations.csv": "source,relation,target,count\n" + rows}.read(table.Options{})
		if src.Findings.Failed() != refused {
			t.Errorf("%q: %v", rows, src.Findings.List())
		}
	}
}

func TestRegionIsKeptOnlyWhereItTellsColumnsApart(t *testing.T) {
	src := files{"concepts.csv": "code,label:ja-JP,alt:ja_JP,label:EN,label:en-GB,label:pt-BR\n0,色,カラー,color,colour,cor\n"}.read(table.Options{})
	c := src.Ontology(nil).Concepts()[0]
	if got := fmt.Sprint(c.Labels, c.AltLabels); got != "map[en:color en-gb:colour ja:色 pt-br:cor] [{ja カラー}]" {
		t.Error(got)
	}
}
