package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
)

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// EditedConcepts lists the concepts that edits have added or changed, sorted.
func (s *State) EditedConcepts() []graph.Code { return sortedKeys(s.concepts) }

// find gives a concept as it now is, or nil. A change to it counts once it is passed to put.
func (s *State) find(code graph.Code) *graph.Concept {
	if c := s.concepts[code]; c != nil {
		return c
	}
	return s.findImported(code)
}

func (s *State) findImported(code graph.Code) *graph.Concept {
	if id, ok := s.imported.Lookup(code); ok {
		return new(s.imported.Concept(id))
	}
	return nil
}

// parents gives those that a concept now has.
func (s *State) parents(code graph.Code) (parents []graph.Code) {
	if c := s.concepts[code]; c != nil {
		return c.Parents
	}
	id, _ := s.imported.Lookup(code)
	for _, parent := range s.imported.Parents(id) {
		parents = append(parents, s.imported.Code(parent))
	}
	return parents
}

func (s *State) put(c *graph.Concept) {
	s.concepts[c.Code] = c
	for _, parent := range c.Parents {
		s.everUnder.add(parent, c.Code)
	}
}

// existing is find for a code that an edit's field gives.
func (s *State) existing(field string, code graph.Code) (*graph.Concept, *Error) {
	if c := s.find(code); c != nil {
		return c, nil
	}
	return nil, fault(field, "there is no such concept")
}

// usable refuses a concept that nothing new may lead to.
func (s *State) usable(field string, code graph.Code) *Error {
	if id, ok := s.imported.Lookup(code); ok && s.concepts[code] == nil && !s.imported.Deprecated(id) {
		return nil // as most are, and this copies nothing
	}
	switch c, err := s.existing(field, code); {
	case err != nil || !c.Deprecated || s.inUse[code]:
		return err
	case len(c.ReplacedBy) > 0:
		return fault(field, "the concept is deprecated; use %s", join(c.ReplacedBy))
	}
	return fault(field, "the concept is deprecated")
}

// named gives codes with their labels, for people.
func (s *State) named(codes ...graph.Code) string {
	if s.replaying {
		return ""
	}
	names := make([]string, len(codes))
	for i, code := range codes {
		names[i] = string(code)
		if c := s.find(code); c != nil && len(c.Labels) > 0 {
			names[i] += " " + cmp.Or(c.Labels["en"], c.Labels[sortedKeys(c.Labels)[0]])
		}
	}
	return join(names)
}

func (s *State) addConcept(rec *Record) *Error {
	e := &rec.Edit
	c := s.find(e.Concept)
	// An import may have brought the same concept since, as an export of it does.
	if c != nil && (!s.replaying || s.concepts[e.Concept] != nil) {
		return fault("concept", "there is a concept with this code already")
	}
	c = cmp.Or(c, &graph.Concept{Code: e.Concept, Labels: map[string]string{}})
	if err := s.setParents(c, e.Parents, func(i int) string { return item("parents", i) }); err != nil {
		return err
	}
	maps.Copy(c.Labels, e.Labels)
	var labels []string
	for _, lang := range sortedKeys(c.Labels) {
		labels = append(labels, c.Labels[lang])
	}
	rec.After = strings.Join(labels, " / ") + ", " + s.place(c)
	return nil
}

func (s *State) label(rec *Record) *Error {
	e := &rec.Edit
	c, err := s.existing("concept", e.Concept)
	if err != nil {
		return err
	}
	label := graph.Text{Lang: e.Lang, Value: e.Text}
	list := map[LabelKind]*[]graph.Text{Alternative: &c.AltLabels, Hidden: &c.HiddenLabels}[e.Kind]
	current := func() string {
		if list == nil {
			return c.Labels[e.Lang]
		}
		return valuesIn(*list, e.Lang)
	}
	preferred := c.Labels[e.Lang] == e.Text
	switch rec.Before = current(); {
	case e.Op == Label && list != nil && preferred:
		return fault("text", "it is the concept's preferred label")
	case e.Op == Label: // SKOS lets a label have only one kind
		c.AltLabels, c.HiddenLabels = without(c.AltLabels, label), without(c.HiddenLabels, label)
		if list == nil {
			c.Labels[e.Lang] = e.Text
		} else {
			*list = append(*list, label)
		}
	case list == nil && preferred:
		delete(c.Labels, e.Lang)
	case list != nil && slices.Contains(*list, label):
		*list = without(*list, label)
	default:
		return s.absent("text", "the concept has no such label")
	}
	rec.After = current()
	s.put(c)
	return nil
}

func without[T comparable](list []T, unwanted T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return item == unwanted })
}

func valuesIn(texts []graph.Text, lang string) string {
	var values []string
	for _, t := range texts {
		if t.Lang == lang {
			values = append(values, t.Value)
		}
	}
	return strings.Join(values, "; ")
}

func (s *State) define(rec *Record) *Error {
	e := &rec.Edit
	c, err := s.existing("concept", e.Concept)
	if err != nil {
		return err
	}
	if rec.Before, rec.After = valuesIn(c.Definitions, e.Lang), e.Text; e.Op == Undefine && rec.Before == "" {
		return s.absent("lang", "the concept has no definition in this language")
	}
	c.Definitions = slices.DeleteFunc(c.Definitions, func(t graph.Text) bool { return t.Lang == e.Lang })
	if e.Op == Define {
		c.Definitions = append(c.Definitions, graph.Text{Lang: e.Lang, Value: e.Text})
	}
	s.put(c)
	return nil
}

func (s *State) deprecate(rec *Record) *Error {
	e := &rec.Edit
	c, err := s.unmerged(e.Concept)
	if err != nil {
		return err
	}
	if e.Op == Undeprecate && !c.Deprecated {
		return s.absent("concept", "it is not deprecated")
	}
	var replacements []graph.Code
	if e.Replacement != "" {
		if err := s.usableOther("replacement", e.Replacement, c); err != nil {
			return err
		}
		replacements = append(replacements, e.Replacement)
	}
	rec.Before = s.status(c)
	c.Deprecated, c.ReplacedBy = e.Op == Deprecate, replacements
	rec.After = s.status(c)
	s.put(c)
	return nil
}

// unmerged gives the concept that an edit is about, unless another has merged it away.
func (s *State) unmerged(code graph.Code) (*graph.Concept, *Error) {
	if into, merged := s.mergedTo[code]; merged {
		return nil, fault("concept", "it was merged into %s; revert that first", into)
	}
	return s.existing("concept", code)
}

// usableOther is usable for the concept that is to take c's place.
func (s *State) usableOther(field string, code graph.Code, c *graph.Concept) *Error {
	if code == c.Code {
		return fault(field, "it must be another concept")
	}
	return s.usable(field, code)
}

func (s *State) status(c *graph.Concept) string {
	switch {
	case !c.Deprecated:
		return "in use"
	case len(c.ReplacedBy) > 0:
		return "deprecated for " + s.named(c.ReplacedBy...)
	}
	return "deprecated"
}

// Recorded gives an edit as [State.Apply] records it: with ja for a tag such as ja-jp,
// and a label's sense as the concept that it is.
func (s *State) Recorded(e Edit) Edit {
	if e.Op == Correct && e.Sense != "" && s.isLabels(e.Lexicon) {
		e.Concept, e.Sense = graph.Code(e.Sense), ""
	}
	c := cmp.Or(s.find(e.Concept), new(graph.Concept))
	if e.Kind != "" || e.Op == Define || e.Op == Undefine { // only preferred labels are kept apart by region
		c = new(graph.Concept)
	}
	e.Lang, e.Labels = plainLanguage(e.Lang, c), maps.Clone(e.Labels)
	for _, tag := range sortedKeys(e.Labels) {
		if plain := plainLanguage(tag, c); e.Labels[plain] == "" {
			e.Labels[plain] = e.Labels[tag]
			delete(e.Labels, tag)
		}
	}
	return e
}
