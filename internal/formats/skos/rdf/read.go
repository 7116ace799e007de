package rdf

import (
	"io"

	"github.com/imichi-dev/imichi/internal/formats/sniff"
	"github.com/imichi-dev/imichi/internal/source"
)

// A syntax is a way to write RDF.
type syntax struct {
	format sniff.Format
	// parse gives a fault of the text as a [*source.SyntaxError].
	parse func(r io.Reader, base string, out *output) error
}

// syntaxes gives the syntax that an extension stands for.
var syntaxes = map[string]syntax{
	".ttl": {sniff.Turtle, parseTurtle}, ".turtle": {sniff.Turtle, parseTurtle}, ".n3": {sniff.Turtle, parseTurtle},
	".nt":  {sniff.Turtle, parseNTriples},
	".rdf": {sniff.RDFXML, parseXML}, ".xml": {sniff.RDFXML, parseXML},
	".jsonld": {sniff.JSONLD, parseJSONLD}, ".json": {sniff.JSONLD, parseJSONLD},
}

// extensions gives each format's usual extension.
var extensions = map[sniff.Format]string{sniff.Turtle: ".ttl", sniff.RDFXML: ".rdf", sniff.JSONLD: ".jsonld"}

// Reads reports whether files with the extension, like ".ttl", hold RDF.
// Those that name a vocabulary, like ".owl", may be in any syntax.
func Reads(ext string) bool {
	_, ok := syntaxes[ext]
	return ok || ext == ".owl" || ext == ".rdfs" || ext == ".skos"
}

// Read calls each with a file's statements as it comes to them. At the first
// fault it adds a finding and reports false.
func Read(src *source.Source, in source.Input, each func(Triple)) bool {
	s, ok := syntaxOf(src, in)
	if !ok {
		return false
	}
	out := newOutput(each)
	file, err := in.Open()
	if err == nil {
		defer file.Close()
		err = s.parse(file, "", out)
	}
	if err != nil {
		src.Unreadable(in, err)
		return false
	}
	if lines := out.undefinedKeys; len(lines) > 0 {
		src.Findings.Add(source.LeftOut, source.Place{File: in.Name, Line: lines[0]},
			"left out keys that the @context gives no IRI, in %s from this one on; define them there, or give it a @vocab", source.Count(len(lines), "node"))
	}
	return true
}

func syntaxOf(src *source.Source, in source.Input) (syntax, bool) {
	seems, ok := sniff.File(src, in)
	if !ok {
		return syntax{}, false
	}
	_, ext := in.Split()
	named, isNamed := syntaxes[ext]
	fitting, isKnown := extensions[seems]
	switch {
	case isNamed && isKnown && seems != named.format:
		src.Findings.Add(source.BadSyntax, source.Place{File: in.Name, Line: 1}, "this seems to be %s, though %s stands for %s; rename it to end in %s", seems.Name, ext, named.format.Name, fitting)
		return syntax{}, false
	case isNamed:
		return named, true
	case isKnown:
		return syntaxes[fitting], true
	}
	return syntaxes[".ttl"], true // of the three, only Turtle has no sure beginning
}
