package browse

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/tsv"
)

//go:embed types.tsv
var typesTSV string

var typeMeanings = sync.OnceValue(func() map[graph.RelationType]string {
	byType := map[graph.RelationType]string{}
	for _, row := range tsv.Rows(typesTSV, 2) {
		byType[graph.RelationType(row[0])] = row[1]
	}
	return byType
})

// Meaning says in a sentence what one of the 30 types means. A declared type has none.
func Meaning(t graph.RelationType) string { return typeMeanings()[t] }

func checkTypes(o *graph.Ontology, types []graph.RelationType) error {
	if len(types) == 0 {
		return nil
	}
	known := o.Types()
	for i, t := range types {
		if !slices.Contains(known, t) {
			return invalid("relations", "item %d is no relation type; the types are %q", i, known)
		}
	}
	return nil
}
