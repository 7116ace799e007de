package graph

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An ontology keeps each concept's details in binary form, which takes far
// less memory, and unpacks them when asked. The form is a byte that is 1 for a
// deprecated concept, and then the fields in the order of [content.pack].

// Details returns a copy of a concept's details.
func (o *Ontology) Details(id ID) Details {
	if o.details == nil || o.details[id] == "" {
		return Details{}
	}
	d := decoder{rest: []byte(o.details[id])}
	return d.unpack(&o.content)
}

// HasDetails reports whether any concept has details.
func (o *Ontology) HasDetails() bool { return o.details != nil }

// Deprecated reports whether a concept is no longer to be used.
func (o *Ontology) Deprecated(id ID) bool {
	return o.details != nil && strings.HasPrefix(o.details[id], "\x01")
}

// Retired reports whether a concept is deprecated, and all those under it are
// too. A tree leaves such a concept out, and still leads to every live one.
func (o *Ontology) Retired(id ID) bool { return o.Deprecated(id) && o.succession().retired[id] }

// Replaces returns the deprecated concepts that name a concept as their replacement.
func (o *Ontology) Replaces(id ID) []ID { return o.succession().replaces[o.codes[id]] }

// A succession is what follows from deprecation.
type succession struct {
	retired  []bool
	replaces map[Code][]ID
}

func (o *Ontology) traceSuccession() succession {
	retired, replaces := make([]bool, o.Len()), map[Code][]ID{}
	var live []ID
	for id := range ID(o.Len()) {
		if retired[id] = o.Deprecated(id); !retired[id] {
			live = append(live, id)
			continue
		}
		for _, successor := range o.Details(id).ReplacedBy {
			replaces[successor] = append(replaces[successor], id)
		}
	}
	for i := 0; i < len(live); i++ {
		for _, parent := range o.Parents(live[i]) {
			if retired[parent] {
				retired[parent], live = false, append(live, parent)
			}
		}
	}
	return succession{retired, replaces}
}

// Groups returns the schemes and collections that have any concept, by ID.
func (o *Ontology) Groups() []Grouping { return o.groupings() }

func (o *Ontology) gatherGroups() []Grouping {
	all := make([]Grouping, len(o.groups))
	for i, g := range o.groups {
		all[i].Group = g
	}
	for id := ID(0); int(id) < o.Len() && len(all) > 0; id++ {
		d := o.Details(id)
		for i, group := range slices.Concat(d.Schemes, d.Collections) {
			g := &all[o.groupNumber(group.ID)]
			if g.IsScheme = g.IsScheme || i < len(d.Schemes); len(g.Members) == 0 || g.Members[len(g.Members)-1] != id {
				g.Members = append(g.Members, id)
			}
		}
	}
	return all
}

func (c *content) groupNumber(id string) int {
	i, _ := slices.BinarySearchFunc(c.groups, id, func(g Group, id string) int { return cmp.Compare(g.ID, id) })
	return i
}

func (c *content) setDetails(concepts []Concept) error {
	c.setGroups(concepts)
	var buffer []byte
	for i := range concepts {
		code, d := concepts[i].Code, concepts[i].Details
		if d.IsZero() {
			continue
		}
		if reason := c.faultOf(code, d); reason != "" {
			return &ConceptError{code, reason}
		}
		if c.details == nil {
			c.details = make([]string, len(c.codes))
		}
		id, _ := c.lookup(code)
		if c.details[id] != "" {
			earlier := (&decoder{rest: []byte(c.details[id])}).unpack(c)
			if earlier.IRI != "" && d.IRI != "" && earlier.IRI != d.IRI {
				return &ConceptError{code, fmt.Sprintf("two IRIs: %q and %q", earlier.IRI, d.IRI)}
			}
			d = d.With(earlier)
		}
		buffer = c.pack(buffer[:0], d)
		c.details[id] = string(buffer)
	}
	return nil
}

// faultOf says what is wrong with a concept's details, or gives "".
func (c *content) faultOf(code Code, d Details) string {
	for _, successor := range d.ReplacedBy {
		if _, ok := c.lookup(successor); !ok || successor == code {
			return fmt.Sprintf("it cannot be replaced by %q, which is no other concept", successor)
		}
	}
	for _, note := range d.Notes {
		if !slices.Contains(NoteKinds(), note.Kind) {
			return fmt.Sprintf("%q is no kind of note", note.Kind)
		}
	}
	for _, mapping := range d.Mappings {
		if !slices.Contains(MappingKinds(), mapping.Kind) {
			return fmt.Sprintf("%q is no kind of mapping", mapping.Kind)
		}
		if fault := faultOfIRI(mapping.IRI); fault != "" {
			return fault
		}
	}
	return faultOfIRI(d.IRI)
}

func faultOfIRI(iri string) string {
	if strings.ContainsAny(iri, "<>\"{}|^`\\") || strings.ContainsFunc(iri, func(r rune) bool { return r <= ' ' }) {
		return fmt.Sprintf("%q is no IRI: spaces, quotes and the like must be percent-encoded", iri)
	}
	return ""
}

// setGroups gathers the schemes and collections. Of two labels for a group in
// one language, the first in byte order stays.
func (c *content) setGroups(concepts []Concept) {
	labels := map[string]map[string]string{}
	for i := range concepts {
		for _, groups := range [...][]Group{concepts[i].Schemes, concepts[i].Collections} {
			for _, g := range groups {
				if labels[g.ID] == nil {
					labels[g.ID] = map[string]string{}
				}
				for lang, label := range g.Labels {
					labels[g.ID][lang] = min(label, cmp.Or(labels[g.ID][lang], label))
				}
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(labels)) {
		c.groups = append(c.groups, Group{id, labels[id]})
	}
}

func (c *content) pack(b []byte, d Details) []byte {
	if b = append(b, 0); d.Deprecated {
		b[len(b)-1] = 1
	}
	b = appendString(b, d.IRI)
	for _, texts := range [...][]Text{d.AltLabels, d.HiddenLabels, d.Readings, d.Definitions} {
		b = appendRows(b, texts, func(t Text) []string { return []string{t.Lang, t.Value} })
	}
	b = appendRows(b, d.Notes, func(n Note) []string { return []string{n.Kind, n.Lang, n.Value} })
	b = appendRows(b, d.Mappings, func(m Mapping) []string { return []string{m.Kind, m.IRI} })
	for _, groups := range [...][]Group{d.Schemes, d.Collections} {
		places := make([]int, len(groups))
		for i, g := range groups {
			places[i] = c.groupNumber(g.ID)
		}
		places = sortedSet(places)
		b = appendInt(b, len(places))
		for _, place := range places {
			b = appendInt(b, place)
		}
	}
	return appendStrings(b, sortedSet(slices.Clone(d.ReplacedBy)))
}

// appendRows writes each item as a row of strings, sorted and without repeats.
func appendRows[T any](b []byte, items []T, rowOf func(T) []string) []byte {
	rows := make([][]string, len(items))
	for i, item := range items {
		rows[i] = rowOf(item)
	}
	slices.SortFunc(rows, slices.Compare)
	rows = slices.CompactFunc(rows, slices.Equal)
	b = appendInt(b, len(rows))
	for _, row := range rows {
		for _, s := range row {
			b = appendString(b, s)
		}
	}
	return b
}

func (d *decoder) unpack(c *content) Details {
	next := func() string { return string(d.bytes()) }
	text := func() Text { return Text{next(), next()} }
	group := func() Group {
		if i := d.below(len(c.groups)); !d.failed {
			return c.groups[i]
		}
		return Group{}
	}
	return Details{
		Deprecated:   d.below(2) == 1,
		IRI:          next(),
		AltLabels:    readItems(d, text),
		HiddenLabels: readItems(d, text),
		Readings:     readItems(d, text),
		Definitions:  readItems(d, text),
		Notes:        readItems(d, func() Note { return Note{next(), next(), next()} }),
		Mappings:     readItems(d, func() Mapping { return Mapping{next(), next()} }),
		Schemes:      readItems(d, group),
		Collections:  readItems(d, group),
		ReplacedBy:   readItems(d, func() Code { return Code(next()) }),
	}
}

func readItems[T any](d *decoder, item func() T) (items []T) {
	for range d.length() {
		items = append(items, item())
	}
	return items
}

func (c *content) appendDetails(b []byte) []byte {
	b = appendInt(b, len(c.groups))
	for _, g := range c.groups {
		b = appendRows(appendString(b, g.ID), slices.Collect(maps.Keys(g.Labels)), func(lang string) []string { return []string{lang, g.Labels[lang]} })
	}
	return appendStrings(b, c.details)
}

func (d *decoder) details(c *content) {
	c.groups = readItems(d, func() Group {
		g := Group{string(d.bytes()), map[string]string{}}
		for range d.length() {
			lang := string(d.bytes())
			g.Labels[lang] = string(d.bytes())
		}
		return g
	})
	for i := 1; i < len(c.groups); i++ {
		d.require(c.groups[i-1].ID < c.groups[i].ID)
	}
	d.require(d.length() == len(c.codes))
	c.details = make([]string, len(c.codes))
	for id := range c.details {
		one := decoder{rest: d.bytes()}
		if c.details[id] = string(one.rest); len(one.rest) > 0 {
			fault := c.faultOf(c.codes[id], one.unpack(c))
			d.require(fault == "" && !one.failed && len(one.rest) == 0)
		}
	}
}
