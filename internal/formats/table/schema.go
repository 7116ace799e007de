package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/text"
)

// A schema describes one table.
type schema struct {
	name     string
	columns  []string // in the order in which rows index them
	required []string // columns that the header must have and no row may leave empty
	lexical  bool     // belongs to a lexicon
	read     func(*reader, *rows)
}

// labelColumn, followed by a colon and a language, heads a column of labels.
const labelColumn = "label"

func (s *schema) hasLabels() bool {
	return s.name == "concepts" || s.name == "subjects" || s.name == "groups"
}

func columns(names string) []string { return strings.Fields(names) }

var (
	conceptsTable  = &schema{"concepts", columns("code parent"), columns("code"), false, (*reader).concepts}
	groupsTable    = &schema{"groups", columns("group"), columns("group"), false, (*reader).groups}
	relationsTable = &schema{"relations", columns("source relation target count evidence pooled"), columns("source relation target"), false, (*reader).relations}
	typesTable     = &schema{"relation-types", columns("relation description"), columns("relation"), false, (*reader).types}
	anchorsTable   = &schema{"anchors", columns("concept synset word"), columns("concept synset"), false, (*reader).anchors}

	lexiconTable = &schema{"lexicon", columns("name lang title extends default strict"), nil, true, (*reader).about}
	creditsTable = &schema{"credits", columns("source holder licence url sha256"), columns("source"), true, (*reader).credits}
	sensesTable  = &schema{"senses", columns("id lemma pos gloss concepts variants reading translations entry synset frequency coding examples notes marks rare origin"), columns("lemma"), true, (*reader).senses}
	wordsTable   = &schema{"words", columns("concept noun verb adj adv"), columns("concept"), true, (*reader).words}
	taggedTable  = &schema{"tagged", columns("text doc coverage sample"), columns("text"), true, (*reader).tagged}
	rawTable     = &schema{"raw", columns("text"), columns("text"), true, (*reader).raw}

	// The tables that add to senses all begin with the same two columns.
	examplesTable   = &schema{"examples", columns("sense lemma text"), columns("sense text"), true, (*reader).examples}
	conditionsTable = &schema{"conditions", columns("sense lemma kind value weight note"), columns("sense kind"), true, (*reader).conditions}
	valencyTable    = &schema{"valency", columns("sense lemma case concepts"), columns("sense case concepts"), true, (*reader).valency}
	linksTable      = &schema{"links", columns("sense lemma kind target"), columns("sense kind target"), true, (*reader).links}
	codesTable      = &schema{"codes", columns("sense lemma concepts"), columns("sense"), true, (*reader).codes}

	schemas = []*schema{
		conceptsTable, groupsTable, typesTable, relationsTable, anchorsTable, lexiconTable, creditsTable, sensesTable,
		wordsTable, examplesTable, conditionsTable, valencyTable, linksTable, codesTable, taggedTable, rawTable,
	}
)

// IsName reports whether a file's name is that of a table and no more, like "Relations".
func IsName(name string) bool {
	return slices.ContainsFunc(schemas, func(s *schema) bool { return singular(s.name) == singular(text.Fold(name)) })
}

// synonyms gives other headings for columns. Plurals need no entry.
var synonyms = map[string][]string{
	"code": {"id", "concept", "concept code"}, "parent": {"parent code", "broader"},
	"relation": {"type", "relation type"}, "count": {"frequency"},
	"concept": {"code"}, "concepts": {"code", "codes"},
	"id": {"sense", "sense id"}, "sense": {"id", "sense id"},
	"lemma": {"word", "headword"}, "pos": {"part of speech"}, "gloss": {"definition"},
	"lang": {"language"}, "licence": {"license"}, "text": {"sentence", "example"},
	"adj": {"adjective"}, "adv": {"adverb"}, "doc": {"document"}, "rare": {"rare spellings"},
}

// nameParts splits a heading or a file's name into its words, folded.
func nameParts(name string) []string {
	return strings.FieldsFunc(text.Fold(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func singular(s string) string { return strings.TrimSuffix(s, "s") }

// column gives the index of the column that a heading names, or -1.
func (s *schema) column(heading string) int {
	name := singular(strings.Join(nameParts(heading), ""))
	same := func(other string) bool { return singular(strings.ReplaceAll(other, " ", "")) == name }
	if i := slices.IndexFunc(s.columns, same); i >= 0 {
		return i
	}
	return slices.IndexFunc(s.columns, func(c string) bool { return slices.ContainsFunc(synonyms[c], same) })
}

// labelLanguage reads a heading like "label:en" or "Label (en)". A bare "label"
// has the empty language.
func labelLanguage(heading string) (lang string, ok bool) {
	parts := nameParts(heading)
	if len(parts) == 0 || singular(parts[0]) != labelColumn {
		return "", false
	}
	return languageTag(parts[1:])
}

// languageTag joins the last words of a heading, and reports whether they can be a tag, or are none.
func languageTag(parts []string) (lang string, ok bool) {
	const longestCode = 3
	lang = strings.Join(parts, "-")
	return lang, len(parts) == 0 || len(parts[0]) <= longestCode && parts[0][0] >= 'a' && isPlain(lang)
}

// schemaNamed gives the table that a file's or a sheet's name stands for, or
// nil. More may follow the table's name, as in "relations-news", and a
// workbook's name may precede it, as in "Thesaurus - concepts".
func schemaNamed(name string) *schema {
	if i := strings.LastIndex(name, " - "); i >= 0 {
		if s := schemaNamed(name[i+len(" - "):]); s != nil {
			return s
		}
	}
	parts := nameParts(name)
	for n := min(2, len(parts)); n > 0; n-- {
		start := singular(strings.TrimRight(strings.Join(parts[:n], "-"), "0123456789"))
		if i := slices.IndexFunc(schemas, func(s *schema) bool { return singular(s.name) == start }); i >= 0 {
			return schemas[i]
		}
	}
	return nil
}
