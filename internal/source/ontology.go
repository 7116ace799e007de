package source

import (
	"errors"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
)

// TypeNamed gives the relation type that a name stands for: "Has Member" and
// "has_member" are has-member, and Kang's "receipient" is recipient.
func TypeNamed(name string) graph.RelationType {
	name = strings.Join(strings.FieldsFunc(text.Fold(name), func(r rune) bool { return strings.ContainsRune(" _-‐–", r) }), "-")
	switch name {
	case "receipient":
		return "recipient"
	case "isa":
		return graph.IsA
	}
	return graph.RelationType(name)
}

// Ontology checks the source's concepts and relations, and builds their
// ontology. A source with no concepts takes those of base, and its types of
// relation. If any finding so far is an error, the result may be nil.
func (s *Source) Ontology(base *graph.Ontology) *graph.Ontology {
	s.Finish()
	types := slices.Clip(s.Types)
	mentions, relations := s.Concepts, s.relations()
	if len(mentions) == 0 {
		if base == nil {
			if !s.Findings.Failed() {
				s.Findings.Add(Empty, Place{}, "there are no concepts; add a concepts table")
			}
			return nil
		}
		for _, c := range base.Concepts() {
			mentions = append(mentions, Concept{Concept: c, Top: true})
		}
		types = append(types, base.ExtraTypes()...)
		if len(s.Relations) > 0 && len(relations) == 0 {
			s.Findings.Add(Empty, Place{File: s.Relations[0].File}, "the table has a header and no rows; fill it or remove it")
		}
	}
	h := s.hierarchy(mentions)
	s.labelGroups(h.concepts)
	codes := newCodeCheck(h.concepts, &s.Findings)
	if s.Findings.Failed() {
		s.checkRelations(codes, types)
		return nil
	}
	// Package graph checks every row as it builds, so lines are sought only for rows that it refuses.
	o, err := graph.New(h.concepts, types, relations)
	if err != nil {
		s.checkRelations(codes, types)
		if !s.Findings.Failed() {
			s.Findings.Add(BadValue, s.placeOf(err, h), "%v", err)
		}
		return nil
	}
	s.checkZeros(codes)
	return o
}

// labelGroups gives the concepts' schemes and collections the labels that a groups table has for them.
func (s *Source) labelGroups(concepts []graph.Concept) {
	labels := map[string]map[string]string{}
	for _, g := range s.Groups {
		labels[g.ID] = g.Labels
	}
	for i := 0; i < len(concepts) && len(labels) > 0; i++ {
		for _, groups := range [...][]graph.Group{concepts[i].Schemes, concepts[i].Collections} {
			for j, g := range groups {
				if labels[g.ID] != nil {
					groups[j].Labels = labels[g.ID]
				}
			}
		}
	}
}

func (s *Source) relations() []graph.Relation {
	if len(s.Relations) == 1 {
		return s.Relations[0].Rows
	}
	var all []graph.Relation
	for _, set := range s.Relations {
		all = append(all, set.Rows...)
	}
	return all
}

// hierarchy links the concepts by their parents and the is-a rows, or, if
// nothing says what their parents are, by their codes' prefixes.
func (s *Source) hierarchy(mentions []Concept) *hierarchy {
	h := newHierarchy(mentions, &s.Findings)
	linked := false
	for _, set := range s.Relations {
		for i, r := range set.Rows {
			if r.Type == graph.IsA && h.has(r.Source) && h.has(r.Target) {
				h.link(r.Source, r.Target, Place{set.File, set.Lines[i]})
				linked = true
			}
		}
	}
	h.linkByPrefix(linked)
	h.check()
	return h
}

func (s *Source) checkRelations(codes *codeCheck, declared []graph.RelationType) {
	known := map[graph.RelationType]bool{}
	for _, t := range slices.Concat(graph.RelationTypes(), declared) {
		known[t] = true
	}
	for _, set := range s.Relations {
		for i, r := range set.Rows {
			at := Place{set.File, set.Lines[i]}
			codes.known(at, "source", r.Source)
			codes.known(at, "target", r.Target)
			if !known[r.Type] {
				s.Findings.Add(UnknownRelation, at, "%q is no relation type; correct it, or declare it in a relation-types table", r.Type)
			}
		}
	}
}

func (s *Source) checkZeros(codes *codeCheck) {
	for _, set := range s.Relations {
		for i := 0; i < len(set.Rows) && !set.Verbatim && !codes.zeroed[set.File]; i++ {
			r, at := set.Rows[i], Place{set.File, set.Lines[i]}
			codes.leaf(at, "source", r.Source)
			if r.Type != graph.IsA || showsZeros(r.Target) { // a parent is a branch in any case
				codes.leaf(at, "target", r.Target)
			}
		}
	}
	codes.finish()
}

// placeOf finds what an error of [graph.New] is about.
func (s *Source) placeOf(err error, h *hierarchy) Place {
	if bad, ok := errors.AsType[*graph.ConceptError](err); ok && h.has(bad.Code) {
		return h.places[h.index[bad.Code]]
	}
	if bad, ok := errors.AsType[*graph.RelationError](err); ok {
		for _, set := range s.Relations {
			if i := slices.Index(set.Rows, bad.Relation); i >= 0 {
				return Place{set.File, set.Lines[i]}
			}
		}
	}
	return Place{}
}

// CheckAnchors reports anchors to concepts that o lacks, and synsets that are anchored twice.
func (s *Source) CheckAnchors(o *graph.Ontology) {
	if len(s.Anchors) == 0 {
		return
	}
	codes := newCodeCheck(o.Concepts(), &s.Findings)
	first := make(map[string]Anchor, len(s.Anchors))
	for _, a := range s.Anchors {
		codes.leaf(a.Place, "concept", a.Concept)
		if other, ok := first[a.Synset]; !ok {
			first[a.Synset] = a
		} else if other.Concept != a.Concept {
			s.Findings.Add(BadValue, a.Place, "synset %s is anchored to %s here and to %s at %s; keep one", a.Synset, a.Concept, other.Concept, other.Place)
		}
	}
	codes.finish()
}
