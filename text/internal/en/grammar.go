package en

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/syntax"
)

var (
	//go:embed tags.tsv
	tagsTSV string
	//go:embed words.tsv
	wordsTSV string
	//go:embed endings.tsv
	endingsTSV string
	//go:embed irregular.tsv
	irregularTSV string
	//go:embed cases.tsv
	casesTSV string
	//go:embed informal.tsv
	informalTSV string
)

// A class is a set of the closed classes that words.tsv describes.
type class uint16

const (
	title class = 1 << iota
	abbreviation
	numbering
	opener
	clitic
	prefix
	verbPrefix
	function
	negation
	auxiliary
	relative
	spatial
	particle
	place
	timeWord
	adverbial
)

var classNames = []string{
	"title", "abbreviation", "numbering", "opener", "clitic", "prefix", "verb-prefix", "function", "negation", "auxiliary", "relative", "spatial", "particle", "place", "time", "adverbial",
}

// A grammar holds the tables.
type grammar struct {
	tags       [len(syntax.Tags)]tagInfo
	content    []syntax.Tag    // the tags of content words, in the table's order
	inflected  []syntax.Tag    // one tag for each part of speech and suffix
	irregulars map[string]bool // every irregular form
	classes    map[string]class
	informal   map[string]informal // by how it is written
	cases      map[string]text.Case
}

// A tagInfo is what the tables say of one tag.
type tagInfo struct {
	pos        text.POS
	inflection string
	suffix     string
	also       []syntax.Tag
	endings    []ending
	irregular  map[string]string // from form to lemma
}

// tables reads the embedded tables. It panics on a fault in them.
var tables = sync.OnceValue(func() *grammar {
	g := &grammar{irregulars: map[string]bool{}, classes: map[string]class{}, informal: map[string]informal{}, cases: map[string]text.Case{}}
	for _, row := range rows(tagsTSV, 5) {
		pos := must.Get(text.ParsePOS(row[1]))
		tag := tagsNamed(row[0])[0]
		g.tags[tag] = tagInfo{pos: pos, inflection: row[2], suffix: row[3], also: tagsNamed(row[4])}
		if row[3] != "" && !slices.ContainsFunc(g.inflected, func(t syntax.Tag) bool { return g.tags[t].pos == pos && g.tags[t].suffix == row[3] }) {
			g.inflected = append(g.inflected, tag)
		}
		if pos != text.NoPOS {
			g.content = append(g.content, tag)
		}
	}
	for _, row := range rows(wordsTSV, 2) {
		for word := range strings.FieldsSeq(row[1]) {
			g.classes[word] |= 1 << slices.Index(classNames, row[0])
		}
	}
	for _, row := range rows(informalTSV, 3) {
		g.informal[strings.ReplaceAll(row[0], "+", "")] = informal{strings.Split(row[0], "+"), strings.Fields(row[1]), strings.Fields(row[2])}
	}
	for _, row := range rows(endingsTSV, 4) {
		for _, tag := range tagsNamed(row[0]) {
			info := &g.tags[tag]
			info.endings = append(info.endings, ending{strings.Replace(row[1], "*", info.suffix, 1), strings.Fields(row[2]), row[3]})
		}
	}
	for _, row := range rows(irregularTSV, 3) {
		for _, tag := range tagsNamed(row[0]) {
			g.tags[tag].addIrregular(row[1], strings.Fields(row[2]))
		}
		for form := range strings.FieldsSeq(row[2]) {
			g.irregulars[form] = true
		}
	}
	for _, row := range rows(casesTSV, 2) {
		for marker := range strings.SplitSeq(row[1], ", ") {
			g.cases[marker] = text.Case(row[0])
		}
	}
	return g
})

func (g *grammar) caseOf(marker string) text.Case { return cmp.Or(g.cases[marker], text.Case(marker)) }

// addIrregular keeps the earlier lemma of a form that has two.
func (t *tagInfo) addIrregular(lemma string, forms []string) {
	if t.irregular == nil {
		t.irregular = map[string]string{}
	}
	for _, form := range forms {
		if t.irregular[form] == "" {
			t.irregular[form] = lemma
		}
	}
}

func (g *grammar) is(word string, c class) bool { return g.classes[word]&c != 0 }

// rows reads a table in which - stands for an empty cell.
func rows(table string, width int) [][]string {
	all := tsv.Rows(table, width)
	for _, row := range all {
		for i, cell := range row {
			if cell == "-" {
				row[i] = ""
			}
		}
	}
	return all
}

func tagsNamed(names string) (tags []syntax.Tag) {
	for name := range strings.FieldsSeq(names) {
		i := slices.Index(syntax.Tags[:], name)
		if i < 0 {
			panic("en: there is no tag " + name)
		}
		tags = append(tags, syntax.Tag(i))
	}
	return tags
}
