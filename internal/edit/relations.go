package edit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
)

// keyOf gives a relation's [graph.Relation.Key].
func keyOf(source graph.Code, t graph.RelationType, target graph.Code) graph.Relation {
	return graph.Relation{Source: source, Type: t, Target: target}
}

// compareKeys orders relations as [graph.Ontology.Relations] does.
func compareKeys(a, b graph.Relation) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target), cmp.Compare(a.Type, b.Type))
}

// EditedRelations lists the keys of the relations that edits have added, changed or removed, sorted. None is is-a.
func (s *State) EditedRelations() []graph.Relation {
	return slices.SortedFunc(maps.Keys(s.relations), compareKeys)
}

// relation gives the rows that add up to a relation as it now is.
func (s *State) relation(t graph.Relation) []graph.Relation {
	if rows, edited := s.relations[t]; edited {
		return rows
	}
	return s.importedRelation(t)
}

func (s *State) importedRelation(t graph.Relation) []graph.Relation {
	if r, ok := s.imported.RelationOf(t); ok {
		return []graph.Relation{r}
	}
	return nil
}

func (s *State) setRelation(t graph.Relation, rows []graph.Relation) {
	s.everRelated.add(t.Source, t)
	s.everRelated.add(t.Target, t)
	if s.relations[t] = rows; len(rows) == 0 && s.importedRelation(t) == nil {
		delete(s.relations, t) // or a chain of merges would leave a trace of each step
	}
}

func total(rows []graph.Relation) (count float64) {
	for _, r := range rows {
		count += r.Count
	}
	return count
}

func countOf(rows []graph.Relation) string {
	if len(rows) == 0 {
		return ""
	}
	const digits = 6 // counts in shares have long fractions
	return "count " + strconv.FormatFloat(total(rows), 'g', digits, 64)
}

func (s *State) relate(rec *Record) *Error {
	e := &rec.Edit
	if e.Relation == graph.IsA {
		return s.link(rec)
	}
	if !slices.Contains(s.types, e.Relation) {
		return fault("relation", "there is no such type; there are %s", join(s.types[:min(len(s.types), MaxList)]))
	}
	t := keyOf(e.Source, e.Relation, e.Target)
	before, after := s.relation(t), []graph.Relation(nil)
	if e.Op == Relate {
		if err := cmp.Or(s.usable("source", e.Source), s.usable("target", e.Target)); err != nil {
			return err
		}
		after = []graph.Relation{{Source: e.Source, Type: e.Relation, Target: e.Target, Count: e.Count}}
		evidence := lists.AppendNew(nil, lists.Map(before, func(r graph.Relation) graph.Evidence { return r.Evidence })...)
		if len(evidence) > 0 { // it stays, also that of the rows which merges have brought
			after[0].Evidence = graph.JoinEvidence(evidence)
		}
	} else if len(before) == 0 {
		return s.absent("relation", "there is no such relation")
	}
	s.setRelation(t, after)
	if !s.replaying {
		rec.Before, rec.After = countOf(before), countOf(after)
	}
	return nil
}

// moveRelations puts into in the place of from in every relation, and counts those.
// A link between the two is dropped, unless its type is one that text is counted in.
func (s *State) moveRelations(from, into graph.Code) (moved int) {
	var triples []graph.Relation
	if id, ok := s.imported.Lookup(from); ok {
		for _, e := range slices.Concat(s.imported.Out(id), s.imported.In(id)) {
			triples = append(triples, keyOf(s.imported.Code(e.From), e.Type, s.imported.Code(e.To)))
		}
	}
	triples = slices.AppendSeq(triples, maps.Keys(s.everRelated[from]))
	slices.SortFunc(triples, compareKeys)
	swap := func(code graph.Code) graph.Code {
		if code == from {
			return into
		}
		return code
	}
	counted := graph.RelationTypes()
	for _, t := range triples {
		rows, next := s.relation(t), keyOf(swap(t.Source), t.Type, swap(t.Target))
		s.setRelation(t, nil)
		if len(rows) == 0 || next.Source == next.Target && t.Source != t.Target && !slices.Contains(counted, t.Type) {
			continue
		}
		for _, r := range rows {
			r.Source, r.Target = next.Source, next.Target
			s.setRelation(next, append(s.relation(next), r))
		}
		moved++
	}
	return moved
}
