// Package drawn finds what Cypher has changed in the graph that Neo4j holds for a
// version, and states that as edits.
package drawn

import (
	"cmp"
	"fmt"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/edit"
)

// A Graph is where a version is drawn.
type Graph struct {
	// Query gives the rows of a statement that only reads.
	Query func(cypher string, parameters map[string]any) ([][]any, error)
	// Ontology is the key that the version's concepts have.
	Ontology string
	// Types gives the relationship type of each type of relation.
	Types map[graph.RelationType]string
	// Properties gives those that a concept's node was drawn with.
	Properties func(*graph.Ontology, graph.ID) map[string]any
}

// Changes are the differences of a graph from its version.
type Changes struct {
	// Edits make the version what the graph shows. They are in an order in which they can be applied.
	Edits []edit.Edit
	// Skipped describes the changes that no edit can state.
	Skipped []string
}

func (c *Changes) add(edits ...edit.Edit) {
	for _, e := range edits {
		if checked, fault := e.Checked(); fault != nil {
			c.Skip(e, fault)
		} else {
			c.Edits = append(c.Edits, checked)
		}
	}
}

// Skip notes an edit that cannot be made.
func (c *Changes) Skip(e edit.Edit, fault *edit.Error) { c.skip("%s: %s", e.Thing(), fault.Cause()) }

func (c *Changes) skip(format string, args ...any) {
	c.Skipped = append(c.Skipped, fmt.Sprintf(format, args...))
}

// As gives a value that came from Neo4j, or zero if it is null or of another type.
func As[T any](value any) T {
	t, _ := value.(T)
	return t
}

// textOf gives a property as text. Cypher lets a code such as 311 be written as a number.
func textOf(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// numberOf gives a property that is a number, of either type.
func numberOf(value any) float64 { return cmp.Or(As[float64](value), float64(As[int64](value))) }
