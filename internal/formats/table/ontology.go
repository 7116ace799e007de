package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text"
)

// noParent in the parent column says outright that a concept is at the top.
const noParent = "-"

func (r *reader) concepts(rows *rows) {
	first := len(r.src.Concepts)
	for rows.next() {
		c := source.Concept{Place: rows.at, Top: rows.text("parent") == noParent}
		c.Code = graph.Code(rows.text("code"))
		if parent := rows.text("parent"); parent != "" && !c.Top {
			c.Parents = []graph.Code{graph.Code(parent)}
		}
		c.Labels = rows.readLabels()
		rows.readDetails(&c.Concept)
		if len(rows.labels) > 0 && len(c.Labels) == 0 && rows.text("parent") == "" && strings.Contains(string(c.Code), " ") {
			rows.report(source.Assumed, "%q is taken for a concept with no label; if it is a remark, begin it with \"# \"", excerpt(string(c.Code)))
		}
		r.src.Concepts = append(r.src.Concepts, c)
	}
	if rows.has("parent") {
		heedEmptyParents(r.src.Concepts[first:])
	}
}

// heedEmptyParents takes a parent column that is empty throughout at its word,
// so that c10 does not fall under c1, nor the twelfth concept under the first.
// Only class marks, like 4, 43 and 430, are left to nest by their prefixes.
func heedEmptyParents(concepts []source.Concept) {
	if slices.ContainsFunc(concepts, func(c source.Concept) bool { return len(c.Parents) > 0 }) || areClassMarks(concepts) {
		return
	}
	for i := range concepts {
		concepts[i].Top = true
	}
}

// areClassMarks reports whether the codes are all numbers, and not just counted up.
func areClassMarks(concepts []source.Concept) bool {
	var serials []int
	for _, c := range concepts {
		code := string(c.Code)
		if strings.Trim(code, "0123456789.") != "" {
			return false
		}
		if n, err := strconv.Atoi(code); err == nil && strconv.Itoa(n) == code {
			serials = append(serials, n)
		}
	}
	return len(serials) < len(concepts) || len(serials) > 0 && slices.Max(serials)-slices.Min(serials) >= len(serials)
}

func (r *reader) types(rows *rows) {
	for rows.next() {
		r.src.Types = append(r.src.Types, source.TypeNamed(rows.text("relation")))
	}
}

// relations takes columns by number, since its tables are the longest.
func (r *reader) relations(rows *rows) {
	const sourceColumn, typeColumn, targetColumn, countColumn, evidenceColumn, pooledColumn = 0, 1, 2, 3, 4, 5
	room := min(rows.sheet.size, manyRelations)
	set := source.Relations{File: rows.sheet.name, Rows: make([]graph.Relation, 0, room), Lines: make([]int, 0, room)}
	types := map[string]graph.RelationType{}
	var counted, uncounted, lastLine int
	var lastUncounted source.Place
	for rows.next() {
		name := rows.get(typeColumn)
		kind, ok := types[name]
		if !ok {
			kind = source.TypeNamed(name)
			types[name] = kind
		}
		count := 1.0
		switch {
		case kind == graph.IsA || rows.index[countColumn] < 0:
		case rows.get(countColumn) == "":
			rows.report(source.Assumed, "the row has no count, and counts as 1")
			uncounted, lastUncounted = uncounted+1, rows.at
		default:
			counted++
			if count, ok = rows.number(countColumn); !ok {
				continue
			}
		}
		if count == 0 {
			rows.report(source.BadNumber, "the count is 0; give a count above 0, or remove the row")
			continue
		}
		if lastLine = rows.at.Line; len(set.Rows) >= manyRelations && len(set.Rows) == cap(set.Rows) {
			addUpRepeats(&set)
		}
		set.Add(graph.Relation{
			Source: graph.Code(rows.get(sourceColumn)), Type: kind, Target: graph.Code(rows.get(targetColumn)), Count: count,
			Evidence: graph.Evidence(rows.get(evidenceColumn)), Pooled: rows.get(pooledColumn) != "" && rows.flag("pooled", false),
		}, rows.at.Line)
	}
	if counted > 0 && uncounted == 1 && lastUncounted.Line == lastLine {
		r.src.Findings.Add(source.MissingValue, lastUncounted, "only the last row has no count, as if the file were cut short; fill it in or remove the row")
	}
	r.src.Relations = append(r.src.Relations, set)
}

var synsetPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{8}-[nvasr]$`) })

func (r *reader) anchors(rows *rows) {
	for rows.next() {
		synset := text.Fold(rows.text("synset"))
		if !synsetPattern().MatchString(synset) {
			rows.report(source.BadValue, "%q is no synset; write WordNet 3.0's offset and part of speech, like 01775164-v", synset)
			continue
		}
		synset = strings.Replace(synset, "-s", "-a", 1)
		r.src.Anchors = append(r.src.Anchors, source.Anchor{Place: rows.at, Concept: graph.Code(rows.text("concept")), Synset: synset})
	}
}
