package table

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/text"
)

// active holds the characters that make a cell a formula in a spreadsheet, or a
// row a comment here.
const active = "=+-@#"

func isActive(s string) bool {
	s = strings.TrimLeft(s, "'")
	return s != "" && s != noParent && strings.IndexByte(active, s[0]) >= 0
}

// guard puts an apostrophe before a cell that would not stay text. clean takes it off.
func guard(cell string) string {
	if isActive(cell) {
		return "'" + cell
	}
	return cell
}

// clean gives a cell's value.
func clean(cell string) string {
	if isPlain(cell) {
		return cell
	}
	cell = source.Clean(cell)
	if strings.HasPrefix(cell, "'") && isActive(cell) {
		return cell[1:]
	}
	return cell
}

// isPlain is the quick test for cells that need no cleaning, like codes and counts.
func isPlain(cell string) bool {
	for i := range len(cell) {
		if cell[i] <= '\'' || cell[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// splitList splits a cell at each | that no backslash escapes. Past the first
// hundred items, each is kept only once, so that repeats take no memory.
func splitList(cell string) []string {
	const unchecked = 100
	var items []string
	seen := map[string]bool{}
	for cell != "" {
		var item string
		item, _, cell = cutEscaped(cell, "|", `|\`)
		if item = strings.TrimSpace(item); item == "" || seen[item] {
			continue
		}
		if items = append(items, item); len(items) > unchecked {
			seen[item] = true
		}
	}
	return items
}

func joinList[S ~string](items []S) string {
	return strings.Join(lists.Map(items, func(item S) string { return escape(string(item), `|\`) }), "|")
}

// cutEscaped cuts s at the first of the stops, which is 0 if there is none. A
// backslash makes a special character plain, and is itself plain before any other.
func cutEscaped(s, stops, special string) (before string, stop byte, after string) {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && strings.IndexByte(special, s[i+1]) >= 0 {
			i++
		} else if strings.IndexByte(stops, s[i]) >= 0 {
			return b.String(), s[i], s[i+1:]
		}
		b.WriteByte(s[i])
	}
	return b.String(), 0, ""
}

func escape(s, special string) string {
	if !strings.ContainsAny(s, special) {
		return s
	}
	var b strings.Builder
	for i := range len(s) {
		if strings.IndexByte(special, s[i]) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

var (
	errNotNumber = errors.New("is not a number; write it like 12 or 0.5")
	errAmbiguous = errors.New("may have a decimal mark or a thousands mark; write it like 1234 or 1.2340")
)

// A notation is one way to mark thousands and decimals.
type notation struct {
	pattern        *regexp.Regexp
	group, decimal string
}

var notations = sync.OnceValue(func() []notation {
	return []notation{
		{regexp.MustCompile(`^\+?(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?(e[+-]?\d+)?$`), ",", "."},
		{regexp.MustCompile(`^\+?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?(e[+-]?\d+)?$`), ".", ","},
		{regexp.MustCompile(`^[1-9]\d{0,2}( \d{3})+(\.\d+)?$`), " ", "."},
		{regexp.MustCompile(`^[1-9]\d{0,2}( \d{3})+,\d+$`), " ", ","},
		{regexp.MustCompile(`^[1-9]\d{0,2}('\d{3})+(\.\d+)?$`), "'", "."},
	}
})

// parseNumber reads a number that is not negative, in any notation that gives
// it one value only. A point is a decimal point, unless the file's semicolons
// suggest a locale where it need not be.
func parseNumber(cell string, semicolons bool) (float64, error) {
	if n, err := strconv.ParseFloat(cell, 64); err == nil && !semicolons && n >= 0 && !math.IsInf(n, 0) {
		return n, nil
	}
	cell = strings.ReplaceAll(text.Fold(cell), "’", "'")
	value, err := 0.0, errNotNumber
	for _, notation := range notations() {
		if !notation.pattern.MatchString(cell) {
			continue
		}
		plain := strings.ReplaceAll(strings.ReplaceAll(cell, notation.group, ""), notation.decimal, ".")
		n, parseErr := strconv.ParseFloat(plain, 64)
		if parseErr != nil {
			continue
		}
		if err == nil && n != value {
			return 0, errAmbiguous
		}
		value, err = n, nil
	}
	return value, err
}
