package skos

import (
	"errors"
	"slices"

	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/packed"
)

var storedFormat = packed.Format{Magic: "imis", Number: 1}

// stored is the form in which a store keeps statements. Terms are numbered
// through the IRIs, the literals and the blank nodes, in that order.
type stored struct {
	IRIs     []string        `json:"iris"`
	Literals []storedLiteral `json:"literals"`
	Blanks   int             `json:"blanks"`
	Triples  []node          `json:"triples"` // subject, predicate and object in turn
}

type storedLiteral struct {
	Value    string `json:"value"`
	Lang     string `json:"lang,omitempty"`
	Datatype string `json:"type,omitempty"`
}

// pack gives the stored form of settled statements.
func (s *statements) pack() ([]byte, error) {
	form := stored{Triples: make([]node, 0, 3*len(s.list))}
	for _, t := range s.terms {
		switch t.Kind {
		case rdf.IRI:
			form.IRIs = append(form.IRIs, t.Value)
		case rdf.Literal:
			form.Literals = append(form.Literals, storedLiteral{t.Value, t.Lang, t.Datatype})
		default:
			form.Blanks++
		}
	}
	for _, t := range s.list {
		form.Triples = append(form.Triples, t.subject, t.predicate, t.object)
	}
	return storedFormat.Pack(form)
}

// unpack reads what pack wrote. No data at all are no statements.
func unpack(data []byte) (*statements, error) {
	var form stored
	if data != nil {
		if err := storedFormat.Unpack(data, &form); err != nil {
			return nil, err
		}
	}
	size := len(form.IRIs) + len(form.Literals) + form.Blanks
	if len(form.Triples)%3 != 0 || form.Blanks < 0 || size > len(form.Triples) || slices.ContainsFunc(form.Triples, func(n node) bool { return n < 0 || int(n) >= size }) {
		return nil, errors.New("its statements do not fit its terms")
	}
	s := &statements{terms: make([]rdf.Term, 0, size), found: map[string]node{}}
	for _, iri := range form.IRIs {
		s.terms = append(s.terms, rdf.Term{Kind: rdf.IRI, Value: iri})
	}
	for _, l := range form.Literals {
		s.terms = append(s.terms, rdf.Term{Kind: rdf.Literal, Value: l.Value, Lang: l.Lang, Datatype: l.Datatype})
	}
	for range form.Blanks {
		s.blank()
	}
	for t := range slices.Chunk(form.Triples, 3) {
		s.list = append(s.list, statement{subject: t[0], predicate: t[1], object: t[2]})
	}
	s.index()
	return s, nil
}
