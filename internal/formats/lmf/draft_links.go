package lmf

import (
	"cmp"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
)

// concept gives a concept's synset, which is at first one with no words.
func (d *draft) concept(id graph.ID) *synset {
	key := synsetKey{concept: d.ontology.Code(id)}
	if d.synsetOf[key] == nil {
		c := d.ontology.Concept(id)
		set := &synset{
			ID: d.ownID(string(c.Code)), ILI: iliOf(c.Details), POS: "u", Lexicalized: "false", Identifier: string(c.Code),
			Title: d.ontology.Label(id, d.lang), Definitions: lists.AppendNew(nil, cmp.Or(definitionIn(c.Details, d.lang), c.Labels[d.lang])),
		}
		d.synsetOf[key], d.synsets, d.concepts = set, append(d.synsets, set), append(d.concepts, id)
	}
	return d.synsetOf[key]
}

func (s *synset) hasWords() bool { return s.Lexicalized != "false" }

// linkConcepts adds the concepts above those that senses have, and the other relations
// of those that have words. Relations between mere classes mean little without their counts.
func (d *draft) linkConcepts() {
	for i := 0; i < len(d.concepts); i++ { // the list grows
		for _, parent := range d.ontology.Parents(d.concepts[i]) {
			d.relate(d.concept(d.concepts[i]), "hypernym", "hyponym", d.concept(parent))
		}
	}
	_, relTypes := relationTable()
	for _, id := range d.concepts {
		from := d.concept(id)
		if !from.hasWords() {
			continue
		}
		for _, e := range d.ontology.Out(id) {
			to, forward := d.synsetOf[synsetKey{concept: d.ontology.Code(e.To)}], relTypes[counterpart{e.Type, false}]
			switch {
			case to == nil || !to.hasWords() || to == from || e.Type == graph.IsA:
			case forward == "":
				d.add(&from.Relations, from.ID, relation{Type: "other", Target: to.ID, Other: string(e.Type)})
			default:
				d.relate(from, forward, relTypes[counterpart{e.Type, true}], to)
			}
		}
	}
}

func (d *draft) linkSenses(from member, l lexicon.Link) {
	to, ok := d.written[l.Target]
	switch {
	case !ok || from == to:
	case l.Kind == lexicon.Hypernym:
		d.relate(from.synset, "hypernym", "hyponym", to.synset)
	case l.Kind == lexicon.Synonym:
		d.relate(from.synset, "similar", "similar", to.synset)
	default:
		d.add(&from.sense().Relations, from.sense().ID, relation{Type: "also", Target: to.sense().ID})
	}
}

// relate states a relation from both ends, unless they are one synset.
func (d *draft) relate(from *synset, forward, backward string, to *synset) {
	if from != to {
		d.add(&from.Relations, from.ID, relation{Type: forward, Target: to.ID})
		d.add(&to.Relations, to.ID, relation{Type: backward, Target: from.ID})
	}
}

// add adds a relation to those of the element with that id, unless it has it.
func (d *draft) add(relations *[]relation, id string, r relation) {
	if key := (relationKey{id, r}); !d.related[key] {
		d.related[key], *relations = true, append(*relations, r)
	}
}
