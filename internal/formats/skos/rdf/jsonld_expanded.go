package rdf

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/piprate/json-gold/ld"
)

// This file turns expanded JSON-LD into statements. json-gold's own ToRDF needs
// the whole document at once, and drops in silence any IRI that is relative.

// terms gives the term for an expanded object, or for each in a list of them,
// having added the statements within.
func (p *jsonLD) terms(expanded any) ([]Term, error) {
	var terms []Term
	for _, item := range ld.Arrayify(expanded) {
		object, _ := item.(map[string]any)
		if object == nil {
			continue
		}
		read := p.node
		if ld.IsValue(object) {
			read = p.literal
		} else if ld.IsList(object) {
			read = p.collection
		}
		term, err := read(object)
		if err != nil {
			return nil, err
		}
		terms = append(terms, term)
	}
	return terms, nil
}

func (p *jsonLD) collection(object map[string]any) (Term, error) {
	items, err := p.terms(object["@list"])
	return p.list(items, p.line), err
}

func (p *jsonLD) identify(id string) Term {
	if label, ok := strings.CutPrefix(id, "_:"); ok {
		return p.labelled(label)
	}
	return p.reference(p.base, id)
}

func (p *jsonLD) node(object map[string]any) (subject Term, err error) {
	if id, ok := object["@id"].(string); ok {
		subject = p.identify(id)
	} else {
		subject = p.blank()
	}
	for _, key := range ld.GetOrderedKeys(object) {
		switch value := object[key]; key {
		case "@type":
			for _, class := range ld.Arrayify(value) {
				if class, ok := class.(string); ok {
					p.add(subject, Type, p.identify(class), p.line)
				}
			}
		case "@graph", "@included":
			_, err = p.terms(value)
		case "@reverse":
			reverse, _ := value.(map[string]any)
			for _, key := range ld.GetOrderedKeys(reverse) {
				err = cmp.Or(err, p.property(subject, key, reverse[key], true))
			}
		default:
			if !ld.IsKeyword(key) {
				err = p.property(subject, key, value, false)
			}
		}
		if err != nil {
			return Term{}, err
		}
	}
	return subject, nil
}

func (p *jsonLD) property(node Term, key string, values any, reversed bool) error {
	if strings.HasPrefix(key, "_:") {
		return fmt.Errorf("the property %s is a blank node, which RDF does not allow", key)
	}
	predicate := p.reference(p.base, key).Value
	others, err := p.terms(values)
	for _, other := range others {
		if reversed {
			p.add(other, predicate, node, p.line)
		} else {
			p.add(node, predicate, other, p.line)
		}
	}
	return err
}

// literal follows JSON-LD 1.1's "Object to RDF Conversion".
func (p *jsonLD) literal(object map[string]any) (Term, error) {
	const leastWrittenAsDouble = 1e21
	datatype, _ := object["@type"].(string)
	if datatype == "@json" {
		text, err := json.Marshal(object["@value"])
		canonical := jsontext.Value(text)
		err = cmp.Or(err, canonical.Canonicalize())
		return Term{Kind: Literal, Value: string(canonical), Datatype: Namespace + "JSON"}, err
	}
	t := Term{Kind: Literal}
	switch value := object["@value"].(type) {
	case string:
		t.Value = value
	case bool:
		t.Value, t.Datatype = strconv.FormatBool(value), XSD+"boolean"
	case float64:
		if value != math.Trunc(value) || math.Abs(value) >= leastWrittenAsDouble || datatype == XSD+"double" {
			t.Value, t.Datatype = ld.GetCanonicalDouble(value), XSD+"double"
		} else {
			t.Value, t.Datatype = strconv.FormatFloat(value+0, 'f', 0, 64), XSD+"integer" // adding 0 turns -0 into 0
		}
	default:
		return Term{}, fmt.Errorf("the @value %v is no string, number or boolean", value)
	}
	if datatype != "" {
		t.Datatype = p.reference(p.base, datatype).Value
	}
	tag, _ := object["@language"].(string)
	var ok bool
	if t.Lang, ok = p.language(tag); !ok {
		return Term{}, fmt.Errorf("the @language %q is no language tag like en or ja-Hira", tag)
	}
	return t, nil
}
