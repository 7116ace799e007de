package graph

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// MaxTypes is the most relation types that an ontology may have.
const MaxTypes = math.MaxUint16

// New builds an ontology, which does not depend on the order of the input.
//
// Concepts with one code are merged, and the counts of a repeated relation add
// up, as does its evidence; it is pooled only if each of its rows is. A relation
// of type [IsA] names one more parent; its count is ignored.
// extraTypes declares types beyond the 30 [RelationTypes].
//
// A fault in the input is a [*ConceptError], [*RelationError] or [*CycleError].
func New(concepts []Concept, extraTypes []RelationType, relations []Relation) (*Ontology, error) {
	c := content{codes: sortedCodes(concepts), types: sortedSet(append(RelationTypes(), extraTypes...))}
	if len(c.codes) > 0 && c.codes[0] == "" {
		return nil, &ConceptError{Reason: "the code is empty"}
	}
	if c.types[0] == "" {
		return nil, &RelationError{Reason: "a declared type has no name"}
	}
	if len(c.types) > MaxTypes {
		reason := fmt.Sprintf("more than %d types are declared", MaxTypes)
		return nil, &RelationError{Relation{Type: c.types[MaxTypes]}, reason}
	}
	if err := c.setLabels(concepts); err != nil {
		return nil, err
	}
	if err := c.setDetails(concepts); err != nil {
		return nil, err
	}
	parents, err := c.resolveParents(concepts)
	if err != nil {
		return nil, err
	}
	if err := c.setLinks(relations, parents); err != nil {
		return nil, err
	}
	c.setParents(parents)
	return derive(c)
}

func sortedSet[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}

func sortedCodes(concepts []Concept) []Code {
	codes := make([]Code, len(concepts))
	for i, concept := range concepts {
		codes[i] = concept.Code
	}
	return sortedSet(codes)
}

func (c *content) setLabels(concepts []Concept) error {
	byLang := map[string][]string{}
	for _, concept := range concepts {
		id, _ := c.lookup(concept.Code)
		for lang, label := range concept.Labels {
			if label == "" {
				continue
			}
			if byLang[lang] == nil {
				byLang[lang] = make([]string, len(c.codes))
			}
			if old := byLang[lang][id]; old != "" && old != label {
				return &ConceptError{concept.Code, fmt.Sprintf("two labels in %q: %q and %q", lang, old, label)}
			}
			byLang[lang][id] = label
		}
	}
	c.langs = slices.Sorted(maps.Keys(byLang))
	for _, lang := range c.langs {
		c.labels = append(c.labels, byLang[lang])
	}
	return nil
}

// resolveParents gives each concept's known parents, and reports an unknown one.
func (c *content) resolveParents(concepts []Concept) (parents [][]ID, err error) {
	parents = make([][]ID, len(c.codes))
	for _, concept := range concepts {
		id, _ := c.lookup(concept.Code)
		for _, code := range concept.Parents {
			if parent, ok := c.lookup(code); ok {
				parents[id] = append(parents[id], parent)
			} else if err == nil {
				err = &ConceptError{concept.Code, fmt.Sprintf("unknown parent %q", code)}
			}
		}
	}
	return parents, err
}

func (c *content) setParents(parents [][]ID) {
	c.parents.start = make([]int32, 1, len(parents)+1)
	for _, list := range parents {
		c.parents.push(sortedSet(list))
	}
}

// setLinks merges the counted relations, and adds those of type is-a to parents.
func (c *content) setLinks(relations []Relation, parents [][]ID) error {
	ids := make(map[Code]ID, len(c.codes))
	for id, code := range c.codes {
		ids[code] = ID(id)
	}
	rows := make([]givenLink, 0, len(relations))
	hasEvidence := false
	for i, r := range relations {
		from, knownSource := ids[r.Source]
		to, knownTarget := ids[r.Target]
		k, knownType := c.kindOf(r.Type)
		switch {
		case !knownSource:
			return &RelationError{r, "unknown source concept"}
		case !knownTarget:
			return &RelationError{r, "unknown target concept"}
		case !knownType:
			return &RelationError{r, "undeclared type"}
		case r.Type == IsA:
			parents[from] = append(parents[from], to)
		case !validCount(r.Count):
			return &RelationError{r, fmt.Sprintf("the count %v is not a positive number", r.Count)}
		default:
			rows, hasEvidence = append(rows, givenLink{from, to, k, r.Pooled, int32(i), r.Count}), hasEvidence || r.Evidence != ""
		}
	}
	links := bySource(rows, len(c.codes))
	c.links = lists[link]{start: make([]int32, 1, len(c.codes)+1), items: links.items[:0]} // merging only shortens
	for from := range ID(len(c.codes)) {
		c.links.push(mergeLinks(links.of(from)))
	}
	if hasEvidence {
		c.setEvidence(rows, relations)
	}
	return nil
}

// A givenLink is a counted relation, before repeats are merged.
type givenLink struct {
	from, to ID
	kind     kind
	pooled   bool
	row      int32 // its index among the relations that were given
	count    float64
}

// bySource lists each of n concepts' links by target, in linear time, which
// leaves [mergeLinks] little to sort.
func bySource(rows []givenLink, n int) lists[link] {
	all := lists[givenLink]{slices.Repeat([]int32{int32(len(rows))}, n+1), rows}
	all.start[0] = 0 // the first list has them all
	byTarget := invert(&all, func(_ ID, i int32) (ID, int32) { return rows[i].to, i })
	return invert(&byTarget, func(to ID, i int32) (ID, link) {
		r := &rows[byTarget.items[i]]
		return r.from, link{to: to, kind: r.kind, pooled: r.pooled, count: r.count}
	})
}

func validCount(n float64) bool { return n > 0 && n <= math.MaxFloat64 }

// mergeLinks adds up repeats, smallest first: floating-point sums depend on order.
func mergeLinks(row []link) []link {
	slices.SortFunc(row, func(a, b link) int {
		if order := a.compare(b); order != 0 {
			return order
		}
		return cmp.Compare(a.count, b.count)
	})
	merged := row[:0]
	for _, l := range row {
		if last := len(merged) - 1; last >= 0 && merged[last].compare(l) == 0 {
			merged[last].count += l.count
			merged[last].pooled = merged[last].pooled && l.pooled
		} else {
			merged = append(merged, l)
		}
	}
	return merged
}
