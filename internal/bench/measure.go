package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// window is how long a rate is measured for.
const window = 1500 * time.Millisecond

// rate has some clients take steps, numbered from 0, until the time is up, and
// gives the steps a second. Each client takes at least one.
func (b *bench) rate(d time.Duration, clients int, step func(client, i int)) float64 {
	var steps atomic.Int64
	var running sync.WaitGroup
	errs := make([]error, clients)
	began, d := time.Now(), scaled(b, d)
	for client := range clients {
		running.Go(func() {
			errs[client] = try(func() {
				for more := true; more; more = time.Since(began) < d {
					check(b.ctx.Err())
					step(client, int(steps.Add(1)-1))
				}
			})
		})
	}
	running.Wait()
	check(cmp.Or(errs...))
	return float64(steps.Load()) / time.Since(began).Seconds()
}

// passes gives how many times a second all the texts are handled, after once to warm up.
func (b *bench) passes(texts []string, handle func(string)) float64 {
	pass := func(_, _ int) {
		for _, s := range texts {
			handle(s)
		}
	}
	pass(0, 0)
	return b.rate(window, 1, pass)
}

// A usage is what a piece of work took.
type usage struct{ time, memory quantity }

// typical repeats some work a few times, or for two windows if that is sooner,
// and gives its median usage.
func (b *bench) typical(work func() usage) usage {
	var runs []usage
	for began := time.Now(); len(runs) == 0 || len(runs) < 5 && time.Since(began) < scaled(b, 2*window); {
		runs = append(runs, work())
	}
	slices.SortFunc(runs, func(x, y usage) int { return cmp.Compare(x.time.value, y.time.value) })
	return runs[(len(runs)-1)/2]
}

// typicalTime is [bench.typical] for the time alone.
func (b *bench) typicalTime(work func()) quantity {
	return b.typical(func() usage { return usage{time: timed(work)} }).time
}

func median(figures []quantity) quantity {
	slices.SortFunc(figures, func(x, y quantity) int { return cmp.Compare(x.value, y.value) })
	return figures[(len(figures)-1)/2]
}

func timed(work func()) quantity {
	began := time.Now()
	work()
	return took(time.Since(began))
}

// oneCore keeps this process, its garbage collector included, to one core until
// the function that it returns is called.
func oneCore() (restore func()) {
	before := runtime.GOMAXPROCS(1)
	return func() { runtime.GOMAXPROCS(before) }
}

// procField reads a value from one of the files in /proc. It is empty if there is none.
func procField(file, name string) string {
	content, _ := os.ReadFile(filepath.Join("/proc", file))
	for line := range strings.Lines(string(content)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func fromKiB(figure string) quantity {
	var kib float64
	must(fmt.Sscan(figure, &kib))
	return quantity{kib * 1024 / 1e6, megabytes}
}
