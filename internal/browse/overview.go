package browse

import (
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// A Summary counts what an ontology holds.
type Summary struct {
	Version       wsd.Version                `json:"version"`
	Concepts      int                        `json:"concepts"`
	Deprecated    int                        `json:"deprecated,omitzero" doc:"How many of the concepts are."`
	Relations     int                        `json:"relations" doc:"With is-a links, and with pooled remainders."`
	Pooled        int                        `json:"pooled" doc:"How many of them are pooled remainders."`
	RelationTypes map[graph.RelationType]int `json:"relation_types" doc:"How many relations each type has."`
	Languages     []string                   `json:"languages" nullable:"false" doc:"Those that have labels."`
}

// Ontology sums up a version's ontology.
func Ontology(knowledge *kb.KnowledgeBase) *Summary {
	o := knowledge.Ontology
	return &Summary{knowledge.Version, o.Len(), len(deprecated(o)), o.NumRelations(), o.NumPooled(), o.TypeCounts(), append([]string{}, o.Languages()...)}
}

// A Panorama is the answer of [Overview]: a version's counts, lexicons and class map.
type Panorama struct {
	Summary
	Lexicons []Lexicon `json:"lexicons" nullable:"false"`
	Map      ClassMap  `json:"map"`
}

// Overview gives the counts, the credits and the class map. It reads every relation once.
func Overview(knowledge *kb.KnowledgeBase, lang string) *Panorama {
	return &Panorama{*Ontology(knowledge), Lexicons(knowledge).Lexicons, classMap(knowledge.Ontology, lang)}
}
