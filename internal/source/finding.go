package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
)

// A Place is where something was read.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"` // from 1; 0 for the file as a whole
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Severity says whether a finding stops an import.
type Severity string

// An error stops an import, and a warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is something wrong with a source, or something that was left out.
type Finding struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Place
	Message string `json:"message"` // the cause and the fix
}

func (f Finding) String() string {
	s := fmt.Sprintf("%s: %s [%s]", f.Severity, f.Message, f.Code)
	if f.File == "" {
		return s
	}
	return f.Place.String() + ": " + s
}

// listed is how many findings of one code are kept for one file. The rest are counted.
const listed = 10

// Findings collects findings. The zero value is ready for use.
type Findings struct {
	list    []Finding
	counts  map[group]int
	errors  int
	ignored []Code
}

type group struct {
	code Code
	file string
}

// Ignore has later findings of the code passed over.
func (f *Findings) Ignore(code Code) { f.ignored = append(f.ignored, code) }

// Add records a finding, at the severity that its code has.
func (f *Findings) Add(code Code, at Place, format string, args ...any) {
	if slices.Contains(f.ignored, code) {
		return
	}
	if f.counts == nil {
		f.counts = map[group]int{}
	}
	if code.Severity() == Error {
		f.errors++
	}
	g := group{code, at.File}
	if f.counts[g]++; f.counts[g] <= listed {
		f.list = append(f.list, Finding{code.Severity(), code, at, fmt.Sprintf(format, args...)})
	}
}

// Failed reports whether any finding is an error.
func (f *Findings) Failed() bool { return f.errors > 0 }

// List gives the findings by file and line. Where a file has many of one code,
// the last one listed says how many more there are.
func (f *Findings) List() []Finding {
	list := slices.Clone(f.list)
	seen := map[group]int{}
	for i, finding := range list {
		g := group{finding.Code, finding.File}
		if seen[g]++; seen[g] == listed && f.counts[g] > listed {
			list[i].Message += fmt.Sprintf(" (and %d more of this kind)", f.counts[g]-listed)
		}
	}
	slices.SortStableFunc(list, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return list
}

// Err gives the errors as an [Invalid], or nil if there are none.
func (f *Findings) Err() error {
	if !f.Failed() {
		return nil
	}
	return Invalid(slices.DeleteFunc(f.List(), func(f Finding) bool { return f.Severity != Error }))
}

// Invalid is the error of a source that cannot be imported. It reads one finding a line.
type Invalid []Finding

func (e Invalid) Error() string {
	return strings.Join(lists.Map(e, Finding.String), "\n")
}

// Count gives a number with its noun, for messages: "1 row", "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// A Tally counts what a reader leaves out, by kind.
type Tally map[string]int

// String lists the kinds with their counts, the commonest first.
func (t Tally) String() string {
	const shown = 12
	kinds := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
	var parts []string
	rest := 0
	for i, kind := range kinds {
		if i < shown {
			parts = append(parts, fmt.Sprintf("%d %s", t[kind], kind))
		} else {
			rest += t[kind]
		}
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("%d of other kinds", rest))
	}
	return strings.Join(parts, ", ")
}
