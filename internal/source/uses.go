package source

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
)

// PassesStrictly reports whether the lexicon's codes, written as tables, would
// be read again without an error: o has them all, and they seem to lack no zeros.
func PassesStrictly(lex *lexicon.Lexicon, o *graph.Ontology) bool {
	lacking := func(code graph.Code) bool {
		_, ok := o.Lookup(code)
		return !ok
	}
	var concepts []graph.Code
	for _, s := range lex.Senses {
		if slices.ContainsFunc(s.Codes(), lacking) {
			return false
		}
		concepts = append(concepts, s.Concepts...)
	}
	return !seemToLackZeros(concepts, o)
}

// Codes lists the codes of each row that can have any.
func (l *Lexicon) Codes() (rows [][]graph.Code) {
	for _, s := range l.Senses {
		rows = append(rows, s.Codes())
	}
	for _, w := range l.Words {
		rows = append(rows, []graph.Code{w.Concept})
	}
	for _, a := range l.Additions {
		if a.Restriction != nil {
			rows = append(rows, a.Restriction.Concepts)
		} else {
			rows = append(rows, a.Codes)
		}
	}
	return rows
}
