// Package sniff tells from its first bytes what a document seems to be.
package sniff

import (
	"regexp"
	"sync"

	"github.com/imichi-dev/imichi/internal/source"
)

// A Format is a kind of file. The zero value is an unknown one.
type Format struct {
	Name string // as it reads after "this seems to be"
	// Advice says what to do with a format that is not read, and is empty for one that is.
	Advice string
}

// The formats that are read.
var (
	Turtle = Format{Name: "Turtle"} // or N-Triples
	RDFXML = Format{Name: "RDF/XML"}
	JSONLD = Format{Name: "JSON-LD"}
	LMF    = Format{Name: "WN-LMF"}
)

// headSize leaves room for the licences and entities that stand before a root element.
const headSize = 256 << 10

type signature struct {
	pattern *regexp.Regexp
	format  Format
}

// signatures are tried in order, each at the start of the file.
var signatures = sync.OnceValue(func() []signature {
	const (
		prolog   = `(?s:\s|<\?[^?]*\?>|<!--(?:[^-]|-[^-])*-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*`
		comments = `(?:\s|#[^\r\n]*[\r\n])*`
		convert  = "save it as Turtle or RDF/XML"
	)
	starts := func(pattern, name, advice string) signature {
		return signature{regexp.MustCompile(`^(?:` + pattern + `)`), Format{name, advice}}
	}
	return []signature{
		starts(`\x1f.\x08`, "compressed with gzip", "add .gz to its name"),
		starts(`.7zXZ\x00`, "compressed with xz", "add .xz to its name"),
		starts(`PK\x03\x04`, "a zip archive", "unpack it"),
		starts(`version https://git-lfs`, "a Git LFS pointer", "fetch the file itself with git lfs pull"),
		starts(`(?i)\s*<!DOCTYPE\s+html|`+prolog+`<html[\s>]`, "a web page", "download the file itself, by the page's link to the raw file"),
		starts(prolog+`<JMdict[\s>]`, "JMdict", "import that dictionary with --pack ja-jmdict"),
		starts(prolog+`<LexicalResource[^>]*>\s*(?:<(?:GlobalInformation|Lexicon)[^>]*>\s*)?<feat\s`,
			"ISO LMF as the Korean Basic Dictionary (krdict) has it, and not WN-LMF", "import that dictionary with --pack ko-krdict"),
		starts(prolog+`<LexicalResource[\s/>]`, LMF.Name, ""),
		starts(prolog+`<Ontology\s[^>]*(?:ontologyIRI\s*=|>\s*<(?:Prefix|Declaration)[\s>])`, "OWL/XML", convert),
		starts(comments+`(?:Prefix|Ontology)\s*(?:\(|:\s+\S*\s*<)`, "OWL in functional or Manchester syntax", convert),
		starts(`format-version:`, "an OBO file", convert),
		starts(`\s*<(?:\?xml\s|!--|!DOCTYPE\s|[\w:.-]+\s+[\w:.-]+\s*=)`, RDFXML.Name, ""),
		starts(`[\s\[]*\{\s*"`, JSONLD.Name, ""),
		starts(comments+`(?:@prefix|@base|(?i:prefix|base)\s|_:|<\w+:[^\s>]*>\s*(?:<\w+:|a\s))`, Turtle.Name, ""),
	}
})

// File gives the format that the file seems to have. If the file cannot be read,
// is blank, or has a format that is not read, it adds a finding and reports false.
func File(src *source.Source, in source.Input) (Format, bool) {
	head, err := in.Head(headSize)
	if err != nil {
		src.Unreadable(in, err)
		return Format{}, false
	}
	for _, s := range signatures() {
		if s.pattern.Match(head) {
			if s.format.Advice != "" {
				src.Findings.Add(source.Unreadable, source.Place{File: in.Name}, "this seems to be %s; %s", s.format.Name, s.format.Advice)
			}
			return s.format, s.format.Advice == ""
		}
	}
	return Format{}, true
}
