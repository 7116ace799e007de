package source_test

import (
	"fmt"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
)

func Example() {
	var src source.Source
	for i, code := range []graph.Code{"0", "00", "007"} {
		src.Concepts = append(src.Concepts, source.Concept{Place: source.Place{File: "concepts.tsv", Line: i + 2}, Concept: graph.Concept{Code: code}})
	}
	for _, c := range src.Ontology(nil).Concepts() {
		fmt.Println(c.Code, c.Parents)
	}

	relations := source.Relations{File: "relations.tsv"}
	relations.Add(graph.Relation{Source: "7", Type: "theme", Target: "00", Count: 1}, 2)
	src.Relations = append(src.Relations, relations)
	src.Ontology(nil)
	fmt.Println(src.Findings.Err())
	// Output:
	// 0 []
	// 00 [0]
	// 007 [00]
	// relations.tsv:2: error: the source 7 is no concept, but 007 is: a spreadsheet seems to have dropped its zeros; format the column as text and restore them [lost-zeros]
}
