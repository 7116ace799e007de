package console

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/imichi-dev/imichi/internal/lists"
)

// A table lines up rows of cells. A column that is empty throughout takes no room.
type table struct {
	indent int
	right  []int // the columns that are set flush right
	rows   [][]span
}

func (t *table) add(cells ...span) { t.rows = append(t.rows, cells) }

func (t *table) head(names ...string) {
	t.add(lists.Map(names, dim.of)...)
}

// table prints t. A row's last cell may run past its column, and wraps on a terminal.
func (p *Printer) table(t *table) {
	const gap = 2
	var widths []int
	for r, row := range t.rows {
		for len(row) > 0 && row[len(row)-1].text == "" {
			row = row[:len(row)-1]
		}
		t.rows[r] = row
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if i < len(row)-1 || slices.Contains(t.right, i) {
				widths[i] = max(widths[i], uniseg.StringWidth(cell.text))
			}
		}
	}
	for _, row := range t.rows {
		column, at := t.indent, 0
		for i, cell := range row {
			width, start := uniseg.StringWidth(cell.text), column
			if slices.Contains(t.right, i) {
				start += widths[i] - width
			}
			if i == len(row)-1 {
				p.wrap(cell, at, start, t.indent)
			} else {
				p.put(spaces(start-at), cell)
			}
			if at = start + width; widths[i] > 0 {
				column += widths[i] + gap
			}
		}
		p.line()
	}
}

func spaces(n int) span { return span{text: strings.Repeat(" ", n)} }

// wrap prints text from column start, with the cursor at column at. Where too
// little room is left for that, the text goes below, a little past indent.
func (p *Printer) wrap(s span, at, start, indent int) {
	const leastRoom = 24
	if p.width == 0 || start+uniseg.StringWidth(s.text) <= p.width {
		p.put(spaces(start-at), span{strings.TrimRight(s.text, " "), s.style})
		return
	}
	if p.width-start < leastRoom && at > 0 {
		p.line()
		at, start = 0, indent+4
	}
	p.put(spaces(start - at))
	at = start
	for rest, state := s.text, -1; rest != ""; {
		var piece string
		piece, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if at > start && at+uniseg.StringWidth(piece) > p.width {
			p.line()
			p.put(spaces(start))
			at = start
		}
		p.put(span{piece, s.style})
		at += uniseg.StringWidth(piece)
	}
}
