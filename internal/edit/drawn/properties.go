package drawn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/facts"
)

// labelKinds gives the kind of label that each field holds.
var labelKinds = map[facts.Field]edit.LabelKind{facts.Label: edit.Preferred, facts.Alt: edit.Alternative, facts.Hidden: edit.Hidden}

// values holds the properties of a concept's node, each as a list of texts.
type values map[string][]string

func valuesOf(properties map[string]any) values {
	all := values{}
	for name, value := range properties {
		if set, isBool := value.(bool); isBool && !set {
			continue
		}
		list := slices.Clone(As[[]string](value))
		if _, isList := value.([]any); !isList && list == nil {
			value = []any{value}
		}
		for _, item := range As[[]any](value) {
			list = append(list, textOf(item))
		}
		if list = slices.DeleteFunc(list, func(s string) bool { return s == "" }); len(list) > 0 {
			all[name] = list
		}
	}
	delete(all, "ontology")
	delete(all, "code")
	return all
}

// fieldOf reads the name of a property, such as alt_en or label_pt_br.
func fieldOf(name string) (_ facts.Field, lang string) {
	field, lang, _ := strings.Cut(name, "_")
	return facts.Field(field), strings.ReplaceAll(lang, "_", "-")
}

// compareConcept adds the changes to one concept, and gives those that must wait for all others.
func (c *Changes) compareConcept(node *concept, g Graph, o *graph.Ontology) (last []edit.Edit) {
	is, was := valuesOf(node.properties), values{}
	id, known := o.Lookup(node.code)
	if known {
		was = valuesOf(g.Properties(o, id))
	}
	// Neo4j Browser shows the name, so that is what a user may set for the English label.
	const name, english = "name", "label_en"
	if is[name] != nil && !slices.Equal(is[name], was[name]) && slices.Equal(is[english], was[english]) {
		is[english] = is[name]
	}
	delete(is, name)
	delete(was, name)
	if !known {
		was = c.addConcept(node, is)
	}

	const deprecated, replacedBy = "deprecated", "replaced_by"
	switch {
	case is[deprecated] == nil && was[deprecated] != nil:
		c.add(edit.Edit{Op: edit.Undeprecate, Concept: node.code})
	case is[deprecated] != nil && (was[deprecated] == nil || !slices.Equal(is[replacedBy], was[replacedBy])):
		last = []edit.Edit{{Op: edit.Deprecate, Concept: node.code, Replacement: graph.Code(cmp.Or(is[replacedBy]...))}}
	}
	for _, v := range []values{is, was} {
		maps.DeleteFunc(v, func(name string, _ []string) bool { return name == deprecated || name == replacedBy })
	}
	c.compareTexts(node.code, was, is)
	if known && !slices.Equal(node.parents, slices.Sorted(slices.Values(o.Concept(id).Parents))) {
		c.add(edit.Edit{Op: edit.Move, Concept: node.code, Parents: append([]graph.Code{}, node.parents...)})
	}
	return last
}

// addConcept adds a new node's concept, and gives the values that this sets.
func (c *Changes) addConcept(node *concept, is values) (set values) {
	set, labels := values{}, map[string]string{}
	for name, list := range is {
		if field, lang := fieldOf(name); field == facts.Label {
			set[name], labels[lang] = list, list[0]
		}
	}
	if len(labels) == 0 {
		labels["en"] = string(node.code)
	}
	c.add(edit.Edit{Op: edit.AddConcept, Concept: node.code, Parents: node.parents, Labels: labels})
	return set
}

// compareTexts adds the changes to a concept's labels and definitions.
func (c *Changes) compareTexts(code graph.Code, was, is values) {
	// A label can have only one kind, so it leaves the old before it gets the new.
	var removed, preferred, others []edit.Edit
	both := maps.Clone(was)
	maps.Copy(both, is)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		field, lang := fieldOf(name)
		kind, isLabel := labelKinds[field]
		labels := func(op edit.Op, texts, except []string) (edits []edit.Edit) {
			for _, s := range texts {
				if !slices.Contains(except, s) {
					edits = append(edits, edit.Edit{Op: op, Concept: code, Lang: lang, Kind: kind, Text: s})
				}
			}
			return edits
		}
		switch {
		case slices.Equal(was[name], is[name]):
		case field == facts.Label && is[name] != nil:
			preferred = append(preferred, labels(edit.Label, is[name][:1], nil)...)
		case isLabel:
			removed, others = append(removed, labels(edit.Unlabel, was[name], is[name])...), append(others, labels(edit.Label, is[name], was[name])...)
		case field == facts.Definition && is[name] == nil:
			removed = append(removed, edit.Edit{Op: edit.Undefine, Concept: code, Lang: lang})
		case field == facts.Definition && len(is[name]) == 1:
			others = append(others, edit.Edit{Op: edit.Define, Concept: code, Lang: lang, Text: is[name][0]})
		default:
			c.skip("concept %s: no edit makes this change to its property %s", code, name)
		}
	}
	c.add(slices.Concat(removed, preferred, others)...)
}
