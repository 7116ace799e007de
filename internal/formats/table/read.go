// Package table reads and writes sources as tables: TSV, CSV or xlsx, compressed
// or not. docs/formats.md describes them.
package table

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/lexicon"
)

// Options say how to read tables.
type Options struct {
	Encoding encoding.Encoding // of text files; nil for UTF-8
	// Only, if it is not empty, names the tables to read. The rest are not opened.
	Only []string
	// Subjects, if it is not nil, takes a file that is given by itself and is one of Annif's subject lists.
	Subjects func(src *source.Source, file string, list []Subject)
}

// Encoding gives the encoding of that name, such as "shift-jis" or "euc-kr".
func Encoding(name string) (encoding.Encoding, error) {
	enc, err := htmlindex.Get(name)
	switch {
	case name == "" || enc == unicode.UTF8:
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("unknown encoding %q; try utf-8, shift-jis (for CP932), euc-jp or euc-kr (for CP949)", name)
	}
	return enc, nil
}

var textExtensions = []string{".tsv", ".csv", ".tab", ".txt"}

// Reads reports whether files with the extension, like ".csv", hold tables.
func Reads(ext string) bool { return ext == ".xlsx" || slices.Contains(textExtensions, ext) }

// Read adds to src the tables of a folder and of the folders directly in it,
// or those of one file. Whatever is wrong goes to the source's findings.
func Read(src *source.Source, in source.Input, opts Options) {
	info, err := fs.Stat(in.FS, in.Path)
	if err != nil {
		src.Unreadable(in, err)
		return
	}
	if info.IsDir() {
		readFolder(src, in, opts, true)
		return
	}
	r := &reader{src: src, opts: opts, home: in, top: true}
	r.file(in, true)
}

// Ontology reads a folder's ontology, and opens no other table.
func Ontology(fsys fs.FS) (*graph.Ontology, error) {
	var src source.Source
	Read(&src, source.Input{FS: fsys, Path: ".", Name: "."}, Options{Only: []string{conceptsTable.name, groupsTable.name, typesTable.name, relationsTable.name}})
	return src.Ontology(nil), src.Findings.Err()
}

// Lexicon reads the one lexicon in the folder dir, whose concepts are those of o.
func Lexicon(fsys fs.FS, dir string, o *graph.Ontology) (*lexicon.Lexicon, error) {
	var src source.Source
	readFolder(&src, source.Input{FS: fsys, Path: dir, Name: dir}, Options{}, false)
	if err := src.Findings.Err(); err != nil {
		return nil, err
	}
	if len(src.Lexicons) == 0 {
		return nil, fmt.Errorf("%s holds no lexicon", dir)
	}
	return src.Lexicons[0].Resolve(nil, o, &src.Findings), src.Findings.Err()
}

// A reader reads the tables of one folder, which hold one lexicon at most.
type reader struct {
	src   *source.Source
	opts  Options
	home  source.Input
	top   bool // the folder may hold an ontology
	draft *source.Lexicon
}

func readFolder(src *source.Source, in source.Input, opts Options, top bool) {
	entries, err := fs.ReadDir(in.FS, in.Path)
	if err != nil {
		src.Unreadable(in, err)
		return
	}
	r := &reader{src: src, opts: opts, home: in, top: top}
	seen := map[string]string{}
	for _, entry := range entries {
		// Hidden files, Excel's locks and the leavings of archives are no tables.
		if strings.ContainsAny(entry.Name()[:1], ".~") || entry.Name() == "__MACOSX" {
			continue
		}
		child := in.Join(entry.Name())
		stem, ext := child.Split()
		stem = strings.ToLower(stem)
		switch info, err := fs.Stat(child.FS, child.Path); {
		case err == nil && info.IsDir():
			if top {
				readFolder(src, child, opts, false)
			}
		case !Reads(ext):
			if schemaNamed(stem) != nil && slices.Contains([]string{".xls", ".ods", ".numbers"}, ext) {
				src.Findings.Add(source.LeftOut, source.Place{File: child.Name}, "left out the file; save it as xlsx, CSV or TSV")
			}
		case seen[stem] != "" && schemaNamed(stem) != nil:
			src.Findings.Add(source.DuplicateTable, source.Place{File: child.Name}, "%s holds the same table; remove one of the two", seen[stem])
		default:
			seen[stem] = child.Name
			r.file(child, false)
		}
	}
}

// file reads one file. One that the user gave by name need not be named for its table.
func (r *reader) file(in source.Input, given bool) {
	stem, ext := in.Split()
	schema := schemaNamed(stem)
	switch {
	case !r.wants(schema) && (schema != nil || ext != ".xlsx"):
	case ext == ".xlsx":
		r.workbook(in, schema, given)
	case schema == nil && !given:
		if ext != ".txt" {
			r.unnamed(sheet{name: in.Name}, false)
		}
	default:
		r.delimited(in, schema, given)
	}
}

// delimited reads a text file as the table of a schema, or with none, as the one that its header suggests.
func (r *reader) delimited(in source.Input, schema *schema, given bool) {
	text, ok := r.src.OpenText(in, r.opts.Encoding)
	if !ok {
		return
	}
	defer text.Close()
	start, ok := text.Append("", 2*maxRow)
	switch s := textSheet(in.Name, start, text); {
	case !ok:
	case schema == nil:
		r.unnamed(s, true)
	case given && schema == conceptsTable && s.findHeader(schema) == nil && r.subjects(s):
	default:
		r.table(s, schema)
	}
}

func (r *reader) wants(s *schema) bool {
	return len(r.opts.Only) == 0 || s != nil && slices.Contains(r.opts.Only, s.name)
}

// unnamed deals with a sheet that is named for no table.
func (r *reader) unnamed(s sheet, byHeader bool) {
	if byHeader {
		if h := s.identify(); h != nil {
			r.table(s, h.schema)
			return
		}
		if r.subjects(s) {
			return
		}
	}
	names := lists.Map(schemas, func(s *schema) string { return s.name })
	r.src.Findings.Add(source.LeftOut, source.Place{File: s.name}, "left out, since it is named for no table; the tables are %s", strings.Join(names, ", "))
}

func (r *reader) table(s sheet, schema *schema) {
	findings := &r.src.Findings
	if !r.wants(schema) {
		return
	}
	if !r.top && !schema.lexical {
		findings.Add(source.LeftOut, source.Place{File: s.name}, "left out, since a subfolder holds a lexicon only; move the table up, or import its folder")
		return
	}
	h := s.findHeader(schema)
	switch {
	case h == nil:
		s.missingHeader(schema, findings)
		return
	case h.repeated != "":
		findings.Add(source.BadHeader, source.Place{File: s.name, Line: h.line}, "%q names a column that the header already has; remove or rename one of the two", h.repeated)
		return
	}
	rows := newRows(s, h, findings)
	schema.read(r, rows)
	rows.reportLeftOut()
	r.src.Files = append(r.src.Files, source.File{Name: s.name, Content: schema.name, Rows: rows.count})
	if rows.count == 0 && (schema == conceptsTable || schema == sensesTable) {
		findings.Add(source.Empty, source.Place{File: s.name, Line: h.line}, "the table has a header and no rows; fill it or remove it")
	}
}
