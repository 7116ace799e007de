package main

import (
	_ "embed"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/tsv"
)

//go:embed rejected.tsv
var rejectedTSV string

// rejectedInReview gives the keys of the relations that pass every test of their counts, and
// still read as noise: no count tells "a long sword" from "a large cigar".
func rejectedInReview() map[graph.Relation]bool {
	rejected := map[graph.Relation]bool{}
	for _, row := range tsv.Rows(rejectedTSV, 3) {
		for target := range strings.FieldsSeq(row[2]) {
			rejected[graph.Relation{Source: graph.Code(row[0]), Type: graph.RelationType(row[1]), Target: graph.Code(target)}] = true
		}
	}
	return rejected
}
