package edit

import (
	"fmt"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
)

func (s *State) move(rec *Record) *Error {
	c, err := s.existing("concept", rec.Edit.Concept)
	if err != nil {
		return err
	}
	return s.reparent(rec, c, rec.Edit.Parents, func(i int) string { return item("parents", i) })
}

// link adds or removes one parent.
func (s *State) link(rec *Record) *Error {
	e := &rec.Edit
	c, err := s.existing("source", e.Source)
	if err != nil {
		return err
	}
	parents := without(c.Parents, e.Target)
	if e.Op == Relate {
		parents = append(parents, e.Target)
	} else if len(parents) == len(c.Parents) {
		return s.absent("target", "it is no parent of the source")
	}
	return s.reparent(rec, c, parents, func(int) string { return "target" })
}

func (s *State) reparent(rec *Record, c *graph.Concept, parents []graph.Code, field func(i int) string) *Error {
	rec.Before = s.place(c)
	err := s.setParents(c, parents, field)
	rec.After = s.place(c)
	return err
}

// setParents checks the parents that are new to c. Field names the one at fault.
func (s *State) setParents(c *graph.Concept, parents []graph.Code, field func(i int) string) *Error {
	for i, parent := range parents {
		if slices.Contains(c.Parents, parent) {
			continue
		}
		if err := s.usable(field(i), parent); err != nil {
			return err
		}
		if s.under(parent, c.Code) {
			return fault(field(i), "it is the concept or lies under it, so the hierarchy would have a cycle")
		}
	}
	c.Parents = slices.Sorted(slices.Values(parents))
	s.put(c)
	return nil
}

func (s *State) place(c *graph.Concept) string {
	if len(c.Parents) == 0 {
		return "at the top"
	}
	return "under " + s.named(c.Parents...)
}

// under reports whether a concept is top, or lies under it.
func (s *State) under(code, top graph.Code) bool {
	seen := map[graph.Code]bool{}
	for pending := []graph.Code{code}; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; !seen[next] {
			seen[next], pending = true, append(pending, s.parents(next)...)
		}
	}
	return seen[top]
}

func (s *State) children(code graph.Code) (children []*graph.Concept) {
	if id, ok := s.imported.Lookup(code); ok {
		for _, child := range s.imported.Children(id) {
			if code := s.imported.Code(child); s.concepts[code] == nil {
				children = append(children, s.find(code))
			}
		}
	}
	for child := range s.everUnder[code] {
		if c := s.concepts[child]; slices.Contains(c.Parents, code) {
			children = append(children, c)
		}
	}
	return children
}

// merge gives one concept's children, relations, labels and senses to another.
// The first stays, deprecated, so that its code still leads somewhere.
func (s *State) merge(rec *Record) *Error {
	from, err := s.unmerged(rec.Edit.Concept)
	if err != nil {
		return err
	}
	if err := s.usableOther("into", rec.Edit.Into, from); err != nil {
		return err
	}
	into := s.find(rec.Edit.Into)
	if s.under(into.Code, from.Code) {
		return fault("into", "it lies under the concept; move it out first, or merge the other way")
	}
	absorbed := s.absorbed[into.Code] + s.absorbed[from.Code] + 1
	if absorbed > MaxList { // each merge goes through all the labels, children and relations that earlier ones gathered
		return fault("into", "it would stand for %d merged concepts, and the limit is %d", absorbed, MaxList)
	}
	s.absorbed[into.Code] = absorbed
	children := s.children(from.Code)
	for _, child := range children {
		child.Parents = append(without(without(child.Parents, from.Code), into.Code), into.Code)
		s.put(child)
	}
	relations := s.moveRelations(from.Code, into.Code)
	takeLabels(into, from)
	rec.Before = fmt.Sprintf("%s; children: %d, relations: %d", s.status(from), len(children), relations)
	rec.After = "merged into " + s.named(into.Code)
	from.Deprecated, from.ReplacedBy = true, []graph.Code{into.Code}
	s.put(from)
	s.put(into)
	s.merges, s.mergedTo[from.Code] = append(s.merges, lexicon.Merge{From: from.Code, Into: into.Code}), into.Code
	return nil
}

// takeLabels makes one concept's labels alternative or hidden labels of another.
func takeLabels(into, from *graph.Concept) {
	add := func(list *[]graph.Text, labels ...graph.Text) {
		for _, l := range labels {
			if into.Labels[l.Lang] != l.Value && !slices.Contains(into.AltLabels, l) && !slices.Contains(into.HiddenLabels, l) {
				*list = append(*list, l)
			}
		}
	}
	for _, lang := range sortedKeys(from.Labels) {
		add(&into.AltLabels, graph.Text{Lang: lang, Value: from.Labels[lang]})
	}
	add(&into.AltLabels, from.AltLabels...)
	add(&into.HiddenLabels, from.HiddenLabels...)
}

// Merged lists the concepts that were merged into others, sorted.
func (s *State) Merged() []graph.Code { return sortedKeys(s.mergedTo) }

// Survivor gives the concept that a code leads to after all merges.
func (s *State) Survivor(code graph.Code) graph.Code {
	for s.mergedTo[code] != "" {
		code = s.mergedTo[code]
	}
	return code
}

// MergedInto gives the concept that one was merged into, or "".
func (s *State) MergedInto(code graph.Code) graph.Code { return s.mergedTo[code] }
