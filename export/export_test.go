package export_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/kb"
)

// hostile holds the labels of testdata/source that could pass for code.
var hostile = []string{"=1+1", `<script>alert("x")</script>`, "a`]->() DETACH DELETE"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func imported(t *testing.T, path string) *kb.KnowledgeBase {
	t.Helper()
	knowledge, report, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{path}})
	check(t, err)
	if len(report.Findings) > 0 {
		t.Errorf("findings: %v", report.Findings)
	}
	return knowledge
}

func exported(t *testing.T, format export.Format) (*kb.KnowledgeBase, []string) {
	t.Helper()
	knowledge := imported(t, "testdata/source")
	paths, err := export.Write(t.Context(), filepath.Join(t.TempDir(), "out"), knowledge, format)
	check(t, err)
	return knowledge, paths
}

func TestTablesImportAsTheSameVersion(t *testing.T) {
	for _, format := range []export.Format{export.TSV, export.CSV, export.XLSX} {
		knowledge, paths := exported(t, format)
		if again := imported(t, filepath.Dir(paths[0])); again.Version != knowledge.Version {
			changes, err := importer.Diff(t.Context(), knowledge, again, nil)
			t.Errorf("%s: %+v %v", format, changes, err)
		}
	}
}

func TestCodesOfAnOlderOntologySurvive(t *testing.T) {
	concepts, out := filepath.Join(t.TempDir(), "concepts.tsv"), t.TempDir()
	check(t, os.WriteFile(concepts, []byte("code\n07\n"), 0o600))
	knowledge, _, err := importer.Build(t.Context(), imported(t, "testdata/source"), importer.Options{Sources: []string{concepts}})
	check(t, err)
	_, err = export.Write(t.Context(), out, knowledge, export.TSV)
	check(t, err)
	again, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{out}})
	check(t, err)
	for i, v := range knowledge.Volumes {
		if again.Volumes[i].SourceDigest != v.SourceDigest {
			t.Errorf("lexicon %s changed", v.Name)
		}
	}
}

func TestFormulasStayText(t *testing.T) {
	_, paths := exported(t, export.CSV)
	data, err := os.ReadFile(paths[0])
	check(t, err)
	if !bytes.Contains(data, []byte(",'=1+1,")) {
		t.Errorf("no guarded formula in %s", data)
	}

	_, paths = exported(t, export.XLSX)
	book, err := excelize.OpenFile(paths[0])
	check(t, err)
	defer book.Close()
	for cell, want := range map[string]string{"A3": "007", "C3": "=1+1"} {
		value, err := book.GetCellValue("concepts", cell)
		check(t, err)
		kind, err := book.GetCellType("concepts", cell)
		check(t, err)
		if value != want || kind != excelize.CellTypeInlineString {
			t.Errorf("%s is %q of type %d", cell, value, kind)
		}
	}
}

func TestTurtle(t *testing.T) {
	knowledge, paths := exported(t, export.SKOS)
	for _, path := range []string{paths[0], filepath.Dir(paths[0])} {
		if imported(t, path).Ontology.Digest() != knowledge.Ontology.Digest() {
			t.Errorf("%s: the ontology changed", path)
		}
	}
	if _, err := exec.LookPath("rapper"); err != nil {
		t.Skip("rapper is not installed")
	}
	converted, err := exec.CommandContext(t.Context(), "rapper", "-q", "-i", "turtle", "-o", "rdfxml-abbrev", paths[0]).Output()
	check(t, err)
	check(t, os.WriteFile(paths[0]+".rdf", converted, 0o600))
	if imported(t, paths[0]+".rdf").Ontology.Digest() != knowledge.Ontology.Digest() {
		t.Error("the ontology changed on its way through rapper")
	}
}

func TestGraphML(t *testing.T) {
	knowledge, paths := exported(t, export.GraphML)
	data, err := os.ReadFile(paths[0])
	check(t, err)
	var doc struct {
		Values []string `xml:"graph>node>data"`
		Edges  []struct {
			Data []string `xml:"data"`
		} `xml:"graph>edge"`
	}
	check(t, xml.Unmarshal(data, &doc))
	if len(doc.Edges) != knowledge.Ontology.NumRelations() {
		t.Errorf("%d edges, want %d", len(doc.Edges), knowledge.Ontology.NumRelations())
	}
	for _, label := range hostile {
		if !slices.Contains(doc.Values, label) {
			t.Errorf("no label %s", label)
		}
	}
}

func TestNothingIsOverwrittenOrLeftBehind(t *testing.T) {
	knowledge, dir := imported(t, "testdata/source"), t.TempDir()
	mine := filepath.Join(dir, "relations.tsv")
	check(t, os.WriteFile(mine, []byte("mine"), 0o600))
	if _, err := export.Write(t.Context(), dir, knowledge, export.TSV); !errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), mine) {
		t.Errorf("got %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := export.Write(cancelled, dir, knowledge, export.CSV); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(mine); len(entries) != 1 || string(data) != "mine" {
		t.Errorf("the folder holds %v, and the file %q", entries, data)
	}
}

func ExampleTurtle() {
	o, _ := graph.New([]graph.Concept{{Code: "05", Labels: map[string]string{"ja": "動物"}}}, nil, nil)
	var b strings.Builder
	_ = export.Turtle(&b, o)
	fmt.Println(strings.Split(b.String(), "\n\n")[1])
	// Output:
	// <urn:imichi:concept:05> a skos:Concept ;
	// 	skos:notation "05" ;
	// 	skos:prefLabel "動物"@ja ;
	// 	skos:inScheme <urn:imichi:ontology> ;
	// 	skos:topConceptOf <urn:imichi:ontology> .
}
