package importer

import (
	"cmp"
	"context"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/wsd"
)

// Changes lists how one knowledge base differs from another.
type Changes struct {
	From      wsd.Version      `json:"from"`
	To        wsd.Version      `json:"to"`
	Concepts  []ConceptChange  `json:"concepts"`  // by code
	Relations []RelationChange `json:"relations"` // by source, type and target
	// Penalties holds the relations that keep their count and change their
	// penalty, since it depends on all counts. The largest change comes first.
	Penalties   []RelationChange   `json:"penalties"`
	Lexicons    []LexiconChange    `json:"lexicons"`    // by name
	Layers      []LayerChange      `json:"layers"`      // those that add to another, and the RDF statements, by name
	Corrections []CorrectionChange `json:"corrections"` // by lexicon and text
	Answers     []AnswerChange     `json:"answers"`     // in the order of the requests
}

// None reports whether nothing differs.
func (c *Changes) None() bool {
	return len(c.Concepts)+len(c.Relations)+len(c.Penalties)+len(c.Lexicons)+len(c.Layers)+len(c.Corrections)+len(c.Answers) == 0
}

// A Change is a value before and after. One of the two is nil if it was added or removed.
type Change[T any] struct {
	Action Action `json:"action"` // Added, Removed or Changed
	Before *T     `json:"before,omitempty"`
	After  *T     `json:"after,omitempty"`
}

func change[T any](before, after *T) Change[T] {
	switch {
	case before == nil:
		return Change[T]{Added, before, after}
	case after == nil:
		return Change[T]{Removed, before, after}
	}
	return Change[T]{Changed, before, after}
}

// A ConceptChange is a concept that came, went, moved, or has other labels or details.
type ConceptChange struct {
	Code graph.Code `json:"code"`
	Change[ConceptState]
}

// A ConceptState is a concept in one version.
type ConceptState struct {
	Parents []graph.Code      `json:"parents,omitempty"`
	Labels  map[string]string `json:"labels,omitempty"`
	graph.Details
}

// A RelationChange is a relation whose weight changed. Is-a links are their concepts' parents.
type RelationChange struct {
	Source graph.Code         `json:"source"`
	Type   graph.RelationType `json:"relation"`
	Target graph.Code         `json:"target"`
	Change[Weight]
}

// A Weight is a relation in one version.
type Weight struct {
	Count   float64 `json:"count"`
	MI      float64 `json:"mi"`
	Penalty float64 `json:"penalty"`
}

// A LayerChange is a layer that came, went, has other rows, or applies more or fewer of them.
type LayerChange struct {
	Name string `json:"name"`
	Change[kb.LayerInfo]
}

// Diff compares two knowledge bases, and their answers to any requests.
func Diff(ctx context.Context, before, after *kb.KnowledgeBase, requests []wsd.Request) (*Changes, error) {
	c := &Changes{From: before.Version, To: after.Version, Concepts: diffConcepts(before.Ontology, after.Ontology)}
	c.Relations, c.Penalties = diffRelations(before.Ontology, after.Ontology)
	c.Layers, c.Corrections = diffLayers(before, after), diffCorrections(before, after)
	var err error
	if c.Lexicons, err = diffLexicons(before, after); err != nil {
		return nil, err
	}
	if c.Answers, err = diffAnswers(ctx, before, after, requests); err != nil {
		return nil, err
	}
	return c, nil
}

// A pair is what two versions have under one key.
type pair[K comparable, V any] struct {
	key           K
	before, after *V
}

// pairs matches the values of two maps, in the order of their keys.
func pairs[K comparable, V any](before, after map[K]*V, compare func(a, b K) int) []pair[K, V] {
	all := make([]pair[K, V], 0, len(after))
	for key, value := range after {
		all = append(all, pair[K, V]{key, before[key], value})
	}
	for key, value := range before {
		if after[key] == nil {
			all = append(all, pair[K, V]{key, value, nil})
		}
	}
	slices.SortFunc(all, func(a, b pair[K, V]) int { return compare(a.key, b.key) })
	return all
}

func diffLayers(before, after *kb.KnowledgeBase) []LayerChange {
	states := func(knowledge *kb.KnowledgeBase) map[string]*kb.LayerInfo {
		all := map[string]*kb.LayerInfo{}
		for _, l := range knowledge.Layers {
			if onTop(l.LayerInfo) || l.Kind == kb.Statements {
				all[l.Name] = &l.LayerInfo
			}
		}
		return all
	}
	changes := []LayerChange{}
	for _, p := range pairs(states(before), states(after), cmp.Compare) {
		if p.before == nil || p.after == nil || p.before.Digest != p.after.Digest || p.before.Unapplied != p.after.Unapplied {
			changes = append(changes, LayerChange{p.key, change(p.before, p.after)})
		}
	}
	return changes
}

func diffConcepts(before, after *graph.Ontology) []ConceptChange {
	states := func(o *graph.Ontology) map[graph.Code]*ConceptState {
		all := make(map[graph.Code]*ConceptState, o.Len())
		for _, c := range o.Concepts() {
			all[c.Code] = &ConceptState{c.Parents, c.Labels, c.Details}
		}
		return all
	}
	changes := []ConceptChange{}
	for _, p := range pairs(states(before), states(after), cmp.Compare) {
		if p.before == nil || p.after == nil || !slices.Equal(p.before.Parents, p.after.Parents) || !maps.Equal(p.before.Labels, p.after.Labels) ||
			!reflect.DeepEqual(p.before.Details, p.after.Details) {
			changes = append(changes, ConceptChange{p.key, change(p.before, p.after)})
		}
	}
	return changes
}

func diffRelations(before, after *graph.Ontology) (relations, penalties []RelationChange) {
	relations, penalties = []RelationChange{}, []RelationChange{}
	if before.Digest() == after.Digest() {
		return relations, penalties
	}
	weights := func(o *graph.Ontology) map[graph.Relation]*Weight {
		all := make(map[graph.Relation]*Weight, o.NumRelations())
		for e := range o.Edges() {
			all[graph.Relation{Source: o.Code(e.From), Type: e.Type, Target: o.Code(e.To)}] = &Weight{e.Count, e.MI, e.Penalty}
		}
		return all
	}
	order := func(a, b graph.Relation) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Target, b.Target))
	}
	const rounding = 1e-9
	shift := func(c RelationChange) float64 { return math.Abs(c.After.Penalty - c.Before.Penalty) }
	for _, p := range pairs(weights(before), weights(after), order) {
		c := RelationChange{p.key.Source, p.key.Type, p.key.Target, change(p.before, p.after)}
		if c.Action != Changed || p.before.Count != p.after.Count {
			relations = append(relations, c)
		} else if shift(c) > rounding {
			penalties = append(penalties, c)
		}
	}
	slices.SortStableFunc(penalties, func(a, b RelationChange) int { return cmp.Compare(shift(b), shift(a)) })
	return relations, penalties
}
