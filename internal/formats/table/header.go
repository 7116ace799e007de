package table

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/textfile"
)

const (
	headerDepth = 100              // how many rows may stand above a header
	maxColumns  = 16384            // as in a spreadsheet
	maxRow      = textfile.MaxLine // bytes
)

// A sheet is a file of delimited text, or a sheet of a workbook.
type sheet struct {
	name string // what findings call it
	size int    // about how many rows it has
	// open gives a cursor for each way in which the sheet may be split into cells.
	open func() []cursor
	// stored gives a cell's number as a workbook stores it, free of its display
	// format. It is nil for text files.
	stored func(line, column int) (float64, bool)
	// rest is a text file, from where the part that its cursors began with ends.
	rest *source.Text
}

// textSheet is a text file, of which the start has been read. The header must lie within that.
func textSheet(name, start string, rest *source.Text) sheet {
	return sheet{name: name, size: strings.Count(start, "\n"), rest: rest, open: func() []cursor {
		return []cursor{newScanner(start, '\t'), newScanner(start, ','), newScanner(start, ';'), newScanner(start, '|')}
	}}
}

// A header is the row that names a table's columns.
type header struct {
	schema   *schema
	body     cursor // the rows below
	line     int
	headings []string
	index    []int // for each of the schema's columns, its cell, or -1
	labels   []labelCell
	details  []detailCell
	unknown  []int  // cells whose heading names no column
	repeated string // a heading that names a column a second time
	skipped  int    // rows of content above
}

type labelCell struct {
	lang string
	cell int
}

// findHeader gives the row that names the most of the schema's columns, and all
// that it requires, or nil.
func (s sheet) findHeader(schema *schema) *header {
	var best *header
	for _, c := range s.open() {
		skipped := 0
		for range headerDepth {
			cells, line, err := c.next()
			if cells == nil || err != nil || best != nil && line > best.line && best.known() > 1 {
				break
			}
			h := parseHeader(schema, cells)
			if h.complete() && (best == nil || h.known() > best.known()) {
				h.body, h.line, h.skipped = c, line, skipped
				best = h
				break
			}
			if first := strings.TrimSpace(cells[0]); !isBlank(cells) && !strings.HasPrefix(first, "#") && !strings.HasPrefix(first, "sep=") {
				skipped++
			}
		}
	}
	return best
}

func parseHeader(schema *schema, cells []string) *header {
	h := &header{schema: schema, index: slices.Repeat([]int{-1}, len(schema.columns))}
	for i, cell := range cells {
		heading := strings.Clone(clean(cell)) // a label's language is kept, and would hold the text
		h.headings = append(h.headings, heading)
		lang, isLabel := labelLanguage(heading)
		detail, isDetail := detailNamed(heading)
		switch column := schema.column(heading); {
		case isLabel && schema.hasLabels():
			if slices.ContainsFunc(h.labels, func(l labelCell) bool { return l.lang == lang }) {
				h.repeated = heading
			}
			h.labels = append(h.labels, labelCell{lang, i})
		case column < 0 && isDetail && schema.name == "concepts":
			h.details = append(h.details, detailCell{detail, i})
		case column < 0:
			h.unknown = append(h.unknown, i)
		case h.index[column] >= 0:
			h.repeated = heading
		default:
			h.index[column] = i
		}
	}
	h.dropRegions()
	return h
}

// known counts the columns that tell which table it is. Details do not, since
// other tables have definitions, examples and notes too.
func (h *header) known() int { return len(h.headings) - len(h.unknown) - len(h.details) }

func (h *header) complete() bool {
	for i, column := range h.schema.columns {
		if h.index[i] < 0 && slices.Contains(h.schema.required, column) {
			return false
		}
	}
	return h.known() > 0
}

// identify gives the header of the one table that fits the sheet best, or nil.
func (s sheet) identify() *header {
	var best *header
	tied := false
	for _, schema := range schemas {
		switch h := s.findHeader(schema); {
		case h == nil || h.known() < 2:
		case best == nil || h.known() > best.known():
			best, tied = h, false
		case h.known() == best.known():
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// missingHeader adds the finding for a sheet that lacks its table's header.
func (s sheet) missingHeader(schema *schema, findings *source.Findings) {
	needed := strings.Join(schema.required, ", ")
	if needed == "" {
		needed = "any of " + strings.Join(schema.columns, ", ")
	}
	findings.Add(source.BadHeader, source.Place{File: s.name, Line: 1},
		"no row names the columns that a %s table needs (%s); add a header row, with tabs, commas or semicolons between its cells", schema.name, needed)
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
