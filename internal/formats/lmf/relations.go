package lmf

import (
	"cmp"
	_ "embed"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/tsv"
)

//go:embed relations.tsv
var relationsTSV string

// A counterpart is the ontology's relation for one of WN-LMF's.
type counterpart struct {
	kind     graph.RelationType
	reversed bool
}

// relationTable gives the counterpart of each relType, and the first relType of each counterpart.
var relationTable = sync.OnceValues(func() (counterparts map[string]counterpart, relTypes map[counterpart]string) {
	counterparts, relTypes = map[string]counterpart{}, map[counterpart]string{}
	for _, row := range tsv.Rows(relationsTSV, 3) {
		c := counterpart{graph.RelationType(row[1]), row[2] == "reversed"}
		counterparts[row[0]], relTypes[c] = c, cmp.Or(relTypes[c], row[0])
	}
	return counterparts, relTypes
})

func counterparts() map[string]counterpart {
	all, _ := relationTable()
	return all
}

// relations gives each relation between concepts once, though a wordnet states it from both ends.
//
// A concept has the parents that its owner gives it. Another wordnet's
// hierarchy may run the other way, and the two together would have cycles.
func (j *joining) relations() []source.Relations {
	var all []source.Relations
	seen := map[graph.Relation]bool{}
	for _, f := range j.owners {
		relations := source.Relations{File: f.name, Verbatim: true}
		for _, w := range f.byHypernyms() {
			for i := range w.synsets {
				for _, stated := range w.synsets[i].Relations {
					if r, ok := f.relation(&w.synsets[i], stated, seen); ok {
						relations.Add(r, w.synsets[i].Place.Line)
					}
				}
			}
		}
		all = append(all, relations)
	}
	return all
}

// relation gives what a synset's relation says of concepts, if that is new and is to be kept.
func (f *file) relation(from *synset, stated relation, seen map[graph.Relation]bool) (_ graph.Relation, ok bool) {
	to := f.synsets[stated.Target]
	if to == nil {
		f.left["synset relations leading out of the file"]++
		return graph.Relation{}, false
	}
	c, ok := counterparts()[stated.Type]
	if c.reversed {
		from, to = to, from
	}
	r := graph.Relation{Source: from.concept.Code, Type: c.kind, Target: to.concept.Code, Count: 1}
	if !ok || seen[r] {
		return r, false
	}
	if seen[r] = true; c.kind != graph.IsA {
		return r, true
	}
	if r.Source != graph.Code(from.ID) {
		f.left["hypernyms of synsets that another wordnet has placed"]++
		return r, false
	}
	from.concept.hypernyms = append(from.concept.hypernyms, r.Target)
	return r, true
}
