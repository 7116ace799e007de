package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
)

// A hierarchy gathers the mentions of concepts, and remembers where each link was stated.
type hierarchy struct {
	findings *Findings
	concepts []graph.Concept
	places   []Place // of each concept's first mention
	index    map[graph.Code]int
	links    map[link]Place
	stated   map[graph.Code]bool // concepts of a file that gives parents, or says that there are none
}

// maxCode is the most bytes that a code may have. Stores index codes, and pages link to them.
const maxCode = 2000

type link struct{ child, parent graph.Code }

func newHierarchy(mentions []Concept, findings *Findings) *hierarchy {
	h := &hierarchy{findings: findings, index: make(map[graph.Code]int, len(mentions)), links: make(map[link]Place, len(mentions))}
	h.stated = make(map[graph.Code]bool, len(mentions))
	states := map[string]bool{}
	for _, m := range mentions {
		states[m.File] = states[m.File] || m.Top || len(m.Parents) > 0
	}
	for _, m := range mentions {
		if len(m.Code) > maxCode {
			findings.Add(TooLarge, m.Place, "the code %.30q… is longer than %d bytes; shorten it", m.Code, maxCode)
			continue
		}
		h.stated[m.Code] = h.stated[m.Code] || states[m.File]
		i, seen := h.index[m.Code]
		if !seen {
			h.index[m.Code] = len(h.concepts)
			h.concepts = append(h.concepts, graph.Concept{Code: m.Code, Labels: m.Labels, Details: m.Details})
			h.places = append(h.places, m.Place)
		} else if !h.merge(i, m) {
			continue
		}
		for _, parent := range m.Parents {
			h.link(m.Code, parent, m.Place)
		}
	}
	return h
}

// merge adds a later mention's labels to a concept, unless the two disagree.
func (h *hierarchy) merge(i int, m Concept) bool {
	c := &h.concepts[i]
	conflict := ""
	for _, lang := range slices.Sorted(maps.Keys(m.Labels)) {
		if old := c.Labels[lang]; old != "" && old != m.Labels[lang] && conflict == "" {
			conflict = fmt.Sprintf("is %q here and %q at %s", m.Labels[lang], old, h.places[i])
		}
	}
	if conflict == "" && c.IRI != "" && m.IRI != "" && c.IRI != m.IRI {
		conflict = fmt.Sprintf("is <%s> here and <%s> at %s", m.IRI, c.IRI, h.places[i])
	}
	if conflict == "" && m.File == h.places[i].File && (len(c.Parents) == 0) != (len(m.Parents) == 0) {
		conflict = fmt.Sprintf("has a parent in only one of its rows, this and %s", h.places[i])
	}
	if conflict == "" && m.File == h.places[i].File && len(m.Labels)+len(c.Labels) == 0 && mayLackZeros(m.Code) && h.repeats(m) {
		conflict = fmt.Sprintf("repeats its row at %s", h.places[i])
	}
	switch {
	case conflict == "":
		labels := map[string]string{}
		maps.Copy(labels, c.Labels)
		maps.Copy(labels, m.Labels)
		c.Labels, c.Details = labels, c.With(m.Details)
	case mayLackZeros(m.Code):
		h.findings.Add(LostZeros, m.Place, "code %[1]s %[2]s; if these were codes like 0%[1]s and 00%[1]s, a spreadsheet has dropped their leading zeros: %[3]s; if not, give each concept a code of its own",
			m.Code, conflict, restoreZeros)
	default:
		h.findings.Add(DuplicateConcept, m.Place, "code %s %s; give each concept a code of its own", m.Code, conflict)
	}
	return conflict == ""
}

// repeats reports whether the mention gives no new parent.
func (h *hierarchy) repeats(m Concept) bool {
	return !slices.ContainsFunc(m.Parents, func(parent graph.Code) bool {
		_, linked := h.links[link{m.Code, parent}]
		return !linked
	})
}

func (h *hierarchy) link(child, parent graph.Code, at Place) {
	if _, ok := h.links[link{child, parent}]; !ok {
		h.links[link{child, parent}] = at
		c := &h.concepts[h.index[child]]
		c.Parents = append(c.Parents, parent)
	}
}

// prefixOf gives the longest other code that the code begins with.
func (h *hierarchy) prefixOf(code graph.Code) (graph.Code, bool) {
	for n := len(code) - 1; n > 0; n-- {
		if _, ok := h.index[code[:n]]; ok {
			return code[:n], true
		}
	}
	return "", false
}

// linkByPrefix gives a parent to each concept whose file says nothing of
// parents, unless is-a rows are there to do that.
func (h *hierarchy) linkByPrefix(hasIsA bool) {
	for i, c := range h.concepts {
		if h.stated[c.Code] || len(c.Parents) > 0 {
			continue
		}
		if parent, ok := h.prefixOf(c.Code); ok && hasIsA {
			h.findings.Add(Assumed, h.places[i], "%s stands at the top and not under %s, since is-a rows give the hierarchy; add an is-a row if that is wrong", c.Code, parent)
		} else if ok {
			h.link(c.Code, parent, h.places[i])
		}
	}
}

func (h *hierarchy) has(code graph.Code) bool {
	_, ok := h.index[code]
	return ok
}

// check reports unknown parents and replacements, shared IRIs and cycles.
func (h *hierarchy) check() {
	iris := map[string]int{}
	for i, c := range h.concepts {
		if first, taken := iris[c.IRI]; taken {
			h.findings.Add(DuplicateConcept, h.places[i], "%s has the IRI of %s at %s; give each concept an IRI of its own", c.Code, h.concepts[first].Code, h.places[first])
		} else if c.IRI != "" {
			iris[c.IRI] = i
		}
		for _, successor := range c.ReplacedBy {
			if !h.has(successor) {
				reportUnknown(h.findings, h.places[i], "replacement", successor, h.has)
			}
		}
		for _, parent := range c.Parents {
			if !h.has(parent) {
				reportUnknown(h.findings, h.links[link{c.Code, parent}], "parent", parent, h.has)
			}
		}
	}
	for _, cycle := range graph.Cycles(h.concepts) {
		h.reportCycle(cycle)
	}
}

func (h *hierarchy) reportCycle(cycle []graph.Code) {
	const shown = 20
	var chain strings.Builder
	var at, first Place
	for i, child := range cycle {
		parent := cycle[(i+1)%len(cycle)]
		if at = h.links[link{child, parent}]; i == 0 {
			first = at
			chain.WriteString(string(child))
		}
		switch {
		case i == shown && i < len(cycle)-1:
			chain.WriteString(" …")
		case i > shown && i < len(cycle)-1:
		case at.Line == 0:
			fmt.Fprintf(&chain, " is-a %s (already stored)", parent)
		case at.File == first.File:
			fmt.Fprintf(&chain, " is-a %s (line %d)", parent, at.Line)
		default:
			fmt.Fprintf(&chain, " is-a %s (%s)", parent, at)
		}
		if first.Line == 0 {
			first = at
		}
	}
	h.findings.Add(Cycle, first, "the hierarchy has a cycle: %s; remove one of these links", chain.String())
}
