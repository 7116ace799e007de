// Package export writes a knowledge base to files: as tables that import again
// as the same ontology and lexicons, its ontology as SKOS or GraphML, or its lexicons as WN-LMF.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/kb"
)

// A Format is a way to write a knowledge base.
type Format string

// The formats. SKOS, which is written as Turtle, and GraphML hold the ontology only.
// LMF is WN-LMF: the lexicons as wordnets.
const (
	TSV     Format = "tsv"
	CSV     Format = "csv"
	XLSX    Format = "xlsx"
	SKOS    Format = "skos"
	GraphML Format = "graphml"
	LMF     Format = "lmf"
)

// Formats lists the formats, the usual one first.
func Formats() []Format { return []Format{TSV, CSV, XLSX, SKOS, GraphML, LMF} }

// ParseFormat reads a format's name. "turtle" and "ttl" name SKOS, and "wn-lmf" LMF.
func ParseFormat(name string) (Format, error) {
	f := Format(strings.ToLower(name))
	if f == "turtle" || f == "ttl" {
		return SKOS, nil
	}
	if f == "wn-lmf" {
		return LMF, nil
	}
	if !slices.Contains(Formats(), f) {
		return "", fmt.Errorf("there is no format %q; the formats are %s", name, Formats())
	}
	return f, nil
}

// Write writes the knowledge base into the folder dir, which it makes if need
// be, and gives the paths of the files. It overwrites nothing: if the folder has
// one of their names already, the error is an [fs.ErrExist]. After an error, no
// file has been added.
func Write(ctx context.Context, dir string, knowledge *kb.KnowledgeBase, format Format) (paths []string, err error) {
	if format, err = ParseFormat(string(format)); err != nil {
		return nil, err
	}
	d := &destination{dir: dir}
	defer func() {
		if err != nil {
			d.undo()
		}
	}()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if format == LMF {
		if err := d.create("wordnet.xml", func(w io.Writer) error { return wordnets(ctx, w, knowledge) }); err != nil {
			return nil, err
		}
		return d.files, nil
	}
	if err := d.ontology(knowledge, format); err != nil {
		return nil, err
	}
	if format == SKOS || format == GraphML {
		return d.files, nil
	}
	for i, folder := range folderNames(knowledge.Volumes) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := d.lexicon(folder, knowledge, knowledge.Volumes[i], format); err != nil {
			return nil, err
		}
	}
	return d.files, nil
}

// folderNames gives each lexicon a folder name that any file system takes, and
// that differs from the others in more than case.
func folderNames(volumes []*kb.Volume) []string {
	var names []string
	for _, v := range volumes {
		name := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
				return unicode.ToLower(r)
			}
			return '_'
		}, fmt.Sprintf("%.50s", v.Name))
		for slices.Contains(names, name) || !filepath.IsLocal(name) {
			name += "_"
		}
		names = append(names, name)
	}
	return names
}

// A destination makes files and folders that are new, and remembers them.
type destination struct {
	dir            string
	files, folders []string
}

func (d *destination) ontology(knowledge *kb.KnowledgeBase, format Format) error {
	o := knowledge.Ontology
	switch format {
	case SKOS:
		return d.create("ontology.ttl", func(w io.Writer) error { return vocabulary(w, knowledge) })
	case GraphML:
		return d.create("ontology.graphml", func(w io.Writer) error { return Graph(w, o) })
	}
	return d.tables("", "ontology", table.FromOntology(o), format)
}

func (d *destination) lexicon(folder string, knowledge *kb.KnowledgeBase, v *kb.Volume, format Format) error {
	path := filepath.Join(d.dir, folder)
	if err := os.Mkdir(path, 0o777); err != nil {
		return explain(path, err)
	}
	d.folders = append(d.folders, path)
	lex, err := knowledge.Lexicon(v.Name)
	if err != nil {
		return err
	}
	tables, err := table.FromLexicon(lex, knowledge.Ontology, knowledge.Defaults[v.Lang] == v.Name)
	if err != nil {
		return err
	}
	return d.tables(folder, "lexicon", tables, format)
}

func (d *destination) tables(folder, workbook string, tables []*table.Table, format Format) error {
	if format == XLSX {
		return d.create(filepath.Join(folder, workbook+".xlsx"), func(w io.Writer) error { return table.WriteWorkbook(w, tables) })
	}
	for _, t := range tables {
		write := t.WriteTSV
		if format == CSV {
			write = t.WriteCSV
		}
		if err := d.create(filepath.Join(folder, t.Name+"."+string(format)), write); err != nil {
			return err
		}
	}
	return nil
}

func (d *destination) create(name string, write func(io.Writer) error) error {
	path := filepath.Join(d.dir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return explain(path, err)
	}
	d.files = append(d.files, path)
	return errors.Join(write(file), file.Close())
}

func explain(path string, err error) error {
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and export overwrites nothing; name a new folder, or remove it", path, fs.ErrExist)
	}
	return err
}

// undo removes what was made, as far as it can.
func (d *destination) undo() {
	for _, path := range slices.Concat(d.files, d.folders) {
		_ = os.Remove(path)
	}
}
