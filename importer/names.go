package importer

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text/languages"
)

// The layers that a source with concepts makes.
const (
	ownConcepts   = "ontology/concepts"
	ownRelations  = "ontology/relations"
	ownStatements = "ontology/statements"
)

// tableName names the layer of one of the ontology's tables. A sheet goes by its workbook.
func tableName(file string) string {
	if sheet := strings.LastIndex(strings.ToLower(file), ".xlsx"); sheet >= 0 {
		file = file[:sheet+len(".xlsx")]
	}
	stem, _ := source.Input{Path: filepath.ToSlash(file)}.Split()
	return layerName("ontology", stem, file)
}

// layerName names a layer for the part that it adds to, and for the stem of its
// file or folder. Unrelated sources often share a stem that is only the name of
// that part, of a table or of a language, so such a stem gets the name of the
// folder that it is in. Path is the source's, or that of a file in it.
func layerName(part, stem, path string) string {
	_, isLanguage := languages.For(source.LangNamed(stem))
	if stem != part && !isLanguage && !table.IsName(stem) {
		return part + "/" + stem
	}
	if abs, err := filepath.Abs(path); err == nil { // it was read, so this does not fail
		path = abs
	}
	elements := strings.Split(path, string(filepath.Separator))
	for i, element := range slices.Backward(elements) {
		if i > 0 && (element == stem || strings.HasPrefix(element, stem+".")) {
			return part + "/" + elements[i-1] + "/" + stem
		}
	}
	return part + "/./" + stem
}
