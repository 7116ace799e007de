// Package tsv reads the small tab-separated tables that are part of the program.
// Users' tables are read by package table.
package tsv

import (
	"slices"
	"strings"
)

// Rows gives the rows below the header, each with that many cells. It passes
// over blank lines and those that start with #.
func Rows(table string, width int) [][]string {
	var rows [][]string
	for line := range strings.Lines(table) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && line[0] != '#' {
			rows = append(rows, append(strings.Split(line, "\t"), make([]string, width)...)[:width])
		}
	}
	return rows[1:]
}

// Admits reports whether s begins with one of the prefixes that a cell lists. An empty cell admits anything.
func Admits(prefixes []string, s string) bool {
	return len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}
