package table

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
)

// Repeated rows compress a thousandfold, so a tiny file can hold millions. The
// thresholds here keep them from filling memory, and cost ordinary tables little.
const (
	// manyRows is the row at which the search for repeats begins.
	manyRows = 10_000
	// manyRelations is the same for relations. The starter has fewer, so it loads without one.
	manyRelations = 250_000
	// A table that keeps every copy is refused once it has maxRepeats, and
	// repeatsPerRow for each distinct row. No corpus is so repetitive.
	maxRepeats, repeatsPerRow = 100_000, 9
)

// repeats counts the copies of each row of a table, by a hash of its cells.
type repeats struct {
	hash   maphash.Hash
	copies map[uint64]uint8 // up to 2
	total  int
}

// admit reports whether the nth row of a table needs to be read.
func (r *repeats) admit(s *schema, cells []string, n int) (bool, error) {
	if n < manyRows || s.name == "relations" { // see addUpRepeats
		return true, nil
	}
	if r.copies == nil {
		r.copies = map[uint64]uint8{}
	}
	r.hash.Reset()
	for _, cell := range cells {
		r.hash.WriteString(cell)
		r.hash.WriteByte(0) // which no text holds
	}
	row := r.hash.Sum64()
	earlier := r.copies[row]
	r.copies[row] = min(earlier+1, 2)
	switch {
	case earlier == 0:
		return true, nil
	case s.isSet():
		return earlier == 1, nil // the second copy may be a fault to report
	}
	if r.total++; r.total >= maxRepeats && r.total >= repeatsPerRow*len(r.copies) {
		return false, fmt.Errorf("%d of the rows so far repeat earlier ones; remove the copies", r.total)
	}
	return true, nil
}

// isSet reports whether further copies of a row add nothing to what the table says.
func (s *schema) isSet() bool {
	return slices.Contains(columns("concepts groups relation-types anchors lexicon senses words valency"), s.name)
}

// addUpRepeats makes one row of each relation's rows, on the line of the first.
// It leaves as much room as it uses, so that all its calls take linear time.
func addUpRepeats(set *source.Relations) {
	all, index, evidence := *set, map[graph.Relation]int{}, map[int][]graph.Evidence{}
	set.Rows, set.Lines = set.Rows[:0], set.Lines[:0]
	for i, r := range all.Rows {
		first, ok := index[r.Key()]
		if ok {
			sum := &set.Rows[first]
			sum.Count, sum.Pooled = sum.Count+r.Count, sum.Pooled && r.Pooled
		} else {
			first, index[r.Key()] = len(set.Rows), len(set.Rows)
			set.Add(r, all.Lines[i])
		}
		if r.Evidence != "" {
			evidence[first] = append(evidence[first], r.Evidence)
		}
	}
	for i, rows := range evidence {
		set.Rows[i].Evidence = graph.JoinEvidence(rows)
	}
	set.Rows = slices.Grow(set.Rows, len(set.Rows))
}
