package importer

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/imichi-dev/imichi/internal/formats/archive"
	"github.com/imichi-dev/imichi/internal/formats/lmf"
	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/formats/sniff"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/source"
)

// A reader adds files and folders to a source, each by the format that its name
// calls for. Wordnets wait in their set until they can be joined.
type reader struct {
	src      *source.Source
	wordnets *lmf.Set
	tables   table.Options
}

// isDocument reports whether files with the extension hold RDF or WN-LMF.
func isDocument(ext string) bool { return rdf.Reads(ext) || ext == ".lmf" }

// isSurelyDocument leaves out JSON, of which a folder may hold any kind.
func isSurelyDocument(ext string) bool { return isDocument(ext) && ext != ".json" }

func (r reader) path(path string) {
	in := source.Input{Name: path}
	abs, err := filepath.Abs(path)
	if err != nil {
		r.src.Unreadable(in, err)
		return
	}
	in.FS, in.Path = os.DirFS(filepath.Dir(abs)), filepath.Base(abs)
	files := len(r.src.Files)
	r.read(in)
	if len(r.src.Files) == files && !r.src.Findings.Failed() {
		r.src.Findings.Add(source.Empty, source.Place{File: path}, "it holds no table; name a table for what it holds, like concepts.tsv or senses.csv, and give RDF files and subject lists by their own names; "+
			"a subject list has a column named uri, or begins each row with one")
	}
}

func (r reader) read(in source.Input) {
	info, err := fs.Stat(in.FS, in.Path)
	switch _, ext := in.Split(); {
	case err != nil:
		r.src.Unreadable(in, err)
	case info.IsDir():
		files := len(r.src.Files)
		if table.Read(r.src, in, r.tables); len(r.src.Files) == files {
			r.documents(in)
		}
	case table.Reads(ext):
		table.Read(r.src, in, r.tables)
	case ext == archive.Extension:
		archive.Read(r.src, in, func(ext string) bool { return table.Reads(ext) || isSurelyDocument(ext) }, r.read)
	case isDocument(ext):
		if format, ok := sniff.File(r.src, in); format == sniff.LMF {
			r.wordnets.Read(r.src, in)
		} else if ok {
			skos.Read(r.src, in)
		}
	default:
		r.src.Findings.Add(source.Unreadable, source.Place{File: in.Name},
			"the name gives no format that is read; those are tables (.tsv, .csv, .txt, .xlsx), SKOS and OWL (.ttl, .nt, .rdf, .owl, .jsonld), WN-LMF (.xml) and .tar, each with or without .gz or .xz")
	}
}

// documents reads a folder that has no tables: its one document, as in a SKOS
// export, or else the wordnets in it and in its folders, as in the Open Multilingual Wordnet.
func (r reader) documents(folder source.Input) {
	files, folders := listDocuments(folder)
	if len(files) == 1 {
		r.read(files[0])
		return
	}
	for _, inner := range folders {
		more, _ := listDocuments(inner)
		files = append(files, more...)
	}
	isWordnet := func(in source.Input) bool {
		format, _ := sniff.File(new(source.Source), in) // any fault is reported if it is read
		return format == sniff.LMF
	}
	if !slices.ContainsFunc(files, isWordnet) {
		return
	}
	for _, in := range files {
		if isWordnet(in) {
			r.wordnets.Read(r.src, in)
		} else {
			r.src.Findings.Add(source.LeftOut, source.Place{File: in.Name}, "left out, since it is not WN-LMF as the files beside it are; import it by its own name")
		}
	}
}

func listDocuments(folder source.Input) (files, folders []source.Input) {
	entries, _ := fs.ReadDir(folder.FS, folder.Path) // reading its tables has reported any fault
	for _, e := range entries {
		in := folder.Join(e.Name())
		switch _, ext := in.Split(); {
		case e.Name()[0] == '.':
		case e.IsDir():
			folders = append(folders, in)
		case isSurelyDocument(ext):
			files = append(files, in)
		}
	}
	return files, folders
}
