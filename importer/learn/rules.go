package learn

import (
	_ "embed"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/formats/table"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/starter"
	"github.com/imichi-dev/imichi/text"
)

// DefaultRules is the built-in rules table, to copy and edit.
//
//go:embed data/rules.tsv
var DefaultRules string

// Rules turn a syntactic relation into a semantic one: Kang's figure 3.
type Rules struct {
	ontology *graph.Ontology
	bySlot   map[slot][]*rule // in the table's order

	starter importer.Descent // of the ontology from the starter's hierarchy
	skipped int              // rules that are for the starter's hierarchy, when this is another
}

type slot struct {
	lang text.Lang
	name text.Case
}

type rule struct {
	pos                 text.POSSet // of the governor; empty for any
	governor, dependent []bool      // by concept; nil for any
	outcome
}

// An outcome is the relation that a rule, a pointer or a phrase shows between two concepts.
type outcome struct {
	relation graph.RelationType
	reverse  bool // it leads from the second to the first
}

// reverse, under the heading direction, sets [outcome.reverse].
const reverse = "reverse"

func (o outcome) edge(first, second graph.ID) edge {
	if o.reverse {
		return edge{second, first, o.relation}
	}
	return edge{first, second, o.relation}
}

// ignored is the relation of a rule whose triples are not counted.
const ignored graph.RelationType = "-"

var ruleColumns = []string{"lang", "case", "pos", "governor", "dependent", "relation", "direction", "hierarchy"}

// forStarter, under the heading hierarchy, says that a rule's codes are the starter's.
const forStarter = "starter"

var starterHierarchy = sync.OnceValue(func() *graph.Ontology {
	var src source.Source
	table.Read(&src, source.Input{FS: starter.FS, Path: ".", Name: forStarter}, table.Options{Only: []string{"concepts"}})
	return src.Ontology(nil)
})

// BuiltInRules gives [DefaultRules] for an ontology. Unless its hierarchy is the
// starter's, edited or not, those are the rules by case alone.
func BuiltInRules(o *graph.Ontology) *Rules {
	return must.Get(ParseRules(DefaultRules, o))
}

// decide gives the relation of the first of the rules that fits.
func decide(rules []*rule, t Triple, governor, dependent graph.ID) edge {
	for _, r := range rules {
		if (r.pos == 0 || r.pos.Has(t.Governor.POS)) && (r.governor == nil || r.governor[governor]) && (r.dependent == nil || r.dependent[dependent]) {
			return r.edge(governor, dependent)
		}
	}
	return edge{relation: ignored}
}
