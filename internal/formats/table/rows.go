package table

import (
	"errors"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/source"
)

// rows walks the rows below a header. It passes over blank rows, comments and
// repeated headers, and reports the rows that are malformed.
type rows struct {
	*header
	sheet    sheet
	findings *source.Findings
	needed   []int // the required columns

	at    source.Place
	cells []string
	count int   // rows so far, good or bad
	stray []int // for each unknown column, how many cells were filled

	repeats repeats
	pieces  bool // the file is read in pieces, each of which a kept cell would hold in memory
}

func newRows(s sheet, h *header, findings *source.Findings) *rows {
	r := &rows{header: h, sheet: s, findings: findings, at: source.Place{File: s.name}, stray: make([]int, len(h.unknown))}
	for _, column := range h.schema.required {
		r.needed = append(r.needed, slices.Index(h.schema.columns, column))
	}
	if text, ok := h.body.(*scanner); ok && !s.rest.Ended {
		text.more, r.pieces = s.rest, true
	}
	return r
}

// next moves to the next well-formed row.
func (r *rows) next() bool {
	for {
		var err error
		if r.cells, r.at.Line, err = r.body.next(); err != nil {
			r.count++
			r.report(faultCode(err), "%v", err)
		}
		if r.cells == nil {
			return false
		}
		if r.isComment() {
			continue
		}
		for i, cell := range r.cells {
			r.cells[i] = clean(cell)
		}
		if isBlank(r.cells) || len(r.cells) > 1 && slices.Equal(r.cells, r.headings) {
			continue
		}
		r.count++
		if !r.wellFormed() {
			continue
		}
		switch needed, err := r.repeats.admit(r.schema, r.cells, r.count); {
		case err != nil:
			r.report(source.TooLarge, "%v", err)
			return false
		case needed:
			for i := 0; r.pieces && i < len(r.cells); i++ {
				r.cells[i] = strings.Clone(r.cells[i])
			}
			return true
		}
	}
}

func faultCode(err error) source.Code {
	if errors.Is(err, errRowTooLarge) {
		return source.TooLarge
	}
	return source.BadSyntax
}

// isComment reports whether the row is a comment, or the fence of a table that
// was pasted from Markdown. In running text, # begins a hashtag.
func (r *rows) isComment() bool {
	first := r.cells[0]
	if len(r.cells) == 1 && strings.HasPrefix(first, "`") {
		return strings.TrimSpace(first) == "```"
	}
	return strings.HasPrefix(first, "#") && r.schema.columns[0] != "text" &&
		(strings.HasPrefix(first, "# ") || isBlank(r.cells[1:]))
}

func (r *rows) wellFormed() bool {
	if width := len(r.headings); len(r.cells) > width && !isBlank(r.cells[width:]) {
		r.report(source.ExtraCells, "the row has %d cells and the header %d; quote any cell that holds the separator, or name the column", len(r.cells), width)
		return false
	}
	for _, column := range r.needed {
		if r.get(column) == "" {
			r.report(source.MissingValue, "the row has no %s; fill it in or remove the row", r.schema.columns[column])
			return false
		}
	}
	for i, cell := range r.unknown {
		if r.cell(cell) != "" {
			r.stray[i]++
		}
	}
	return true
}

// reportLeftOut tells of the rows and columns that were not read.
func (r *rows) reportLeftOut() {
	at := source.Place{File: r.sheet.name, Line: r.line}
	if r.skipped > 0 {
		r.findings.Add(source.LeftOut, at, "left out %s above the header", source.Count(r.skipped, "row"))
	}
	known := r.schema.headings("LANG")
	if r.schema.name == "concepts" {
		known = append(known, detailHeadings()...)
	}
	for i, cell := range r.unknown {
		if r.stray[i] > 0 {
			r.findings.Add(source.LeftOut, at, "left out column %d, %q, with %s; a %s table has %s",
				cell+1, r.headings[cell], source.Count(r.stray[i], "value"), r.schema.name, strings.Join(known, ", "))
		}
	}
}

// headings gives the schema's header, with labels in those languages if it has labels.
func (s *schema) headings(langs ...string) []string {
	headings := slices.Clone(s.columns)
	if s.hasLabels() {
		for _, lang := range langs {
			headings = append(headings, labelColumn+":"+lang)
		}
	}
	return headings
}

// report adds a finding at the current row.
func (r *rows) report(code source.Code, format string, args ...any) {
	r.findings.Add(code, r.at, format, args...)
}

func (r *rows) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

// get gives the row's value in one of the schema's columns.
func (r *rows) get(column int) string { return r.cell(r.index[column]) }

// text is get by the column's name.
func (r *rows) text(column string) string { return r.get(slices.Index(r.schema.columns, column)) }

// has reports whether the header has one of the schema's columns.
func (r *rows) has(column string) bool { return r.index[slices.Index(r.schema.columns, column)] >= 0 }

func (r *rows) list(column string) []string { return splitList(r.text(column)) }

func (r *rows) codes(column string) []graph.Code {
	var codes []graph.Code
	for _, code := range r.list(column) {
		codes = append(codes, graph.Code(code))
	}
	return codes
}

// number reads a column that is not empty, and reports a value that is no number.
func (r *rows) number(column int) (float64, bool) {
	if r.sheet.stored != nil {
		if n, ok := r.sheet.stored(r.at.Line, r.index[column]); ok {
			return n, true
		}
	}
	text, isText := r.body.(*scanner)
	n, err := parseNumber(r.get(column), isText && text.separator == ';')
	if err != nil {
		r.report(source.BadNumber, "the %s %q %v", r.schema.columns[column], r.get(column), err)
	}
	return n, err == nil
}
