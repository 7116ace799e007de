package main

import (
	"fmt"
	"io"
	"log"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A quantity is a figure with its unit.
type quantity struct {
	value float64
	unit  string
}

const (
	seconds   = " s"
	megabytes = " MB"
	times     = "×"
)

func took(d time.Duration) quantity { return quantity{d.Seconds(), seconds} }

func (q quantity) over(base quantity) quantity { return quantity{q.value / base.value, times} }

// String keeps three significant digits.
func (q quantity) String() string {
	if q.unit == seconds && math.Abs(q.value) < 1 {
		q = quantity{1000 * q.value, " ms"}
	}
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", q.value), 64)
	if rounded >= 1000 {
		return grouped(int(rounded)) + q.unit
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64) + q.unit
}

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// A report collects the lines of the tables, and logs each as it comes.
type report struct {
	comparisons, budgets, omissions []string
}

// compare records a rate or a time beside the peer's. The target is how many
// times as fast imichi should be, or 0 if there is none.
func (r *report) compare(work, input string, ours quantity, peer string, theirs quantity, target float64) {
	ratio := ours.over(theirs)
	if ours.unit == seconds {
		ratio = theirs.over(ours)
	}
	goal, met := verdict(quantity{target, times}, ratio.value >= target)
	r.comparisons = add(r.comparisons, work, input, ours.String(), peer, theirs.String(), ratio.String(), goal, met)
}

// budget records a figure beside the most that it should be, or 0 if there is no limit.
func (r *report) budget(work, input string, measured quantity, most float64) {
	goal, met := verdict(quantity{most, measured.unit}, measured.value <= most)
	r.budgets = add(r.budgets, work, input, measured.String(), goal, met)
}

// floor records a figure beside the least that it should be.
func (r *report) floor(work, input string, measured quantity, least float64) {
	goal, met := verdict(quantity{least, measured.unit}, measured.value >= least)
	r.budgets = add(r.budgets, work, input, measured.String(), "at least "+goal, met)
}

// omit records work that was not measured.
func (r *report) omit(work, why string) { r.omissions = add(r.omissions, work, why) }

func verdict(target quantity, reached bool) (goal, met string) {
	switch {
	case target.value == 0:
		return "", ""
	case reached:
		return target.String(), "yes"
	}
	return target.String(), "**no**"
}

func add(lines []string, cells ...string) []string {
	for i, cell := range cells {
		cells[i] = strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell)
	}
	line := "| " + strings.Join(cells, " | ") + " |"
	log.Println(line)
	return append(lines, line)
}

func (r *report) print(w io.Writer) {
	table := func(header string, lines []string) {
		if len(lines) > 0 {
			rule := strings.Repeat("|---", strings.Count(header, "|")-1) + "|"
			fmt.Fprintf(w, "\n%s\n%s\n%s\n", header, rule, strings.Join(lines, "\n"))
		}
	}
	table("| Work | Input | imichi | Peer | Its figure | Ratio | Target | Met |", r.comparisons)
	table("| Work | Input | Measured | Budget | Met |", r.budgets)
	table("| Not measured | Why |", r.omissions)
}

func machine() string {
	return fmt.Sprintf("%s, %d cores, %.0f GB, %s/%s, %s", procField("cpuinfo", "model name"), runtime.NumCPU(),
		fromKiB(procField("meminfo", "MemTotal")).value/1000, runtime.GOOS, runtime.GOARCH, runtime.Version())
}
