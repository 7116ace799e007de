package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go collects garbage once the heap has doubled. That is too seldom for an import, whose
// heap is gigabytes, and too often for tagging, whose models are mapped and not in the heap.

func userSetCollector() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// tightenCollector lets an import's heap grow by a quarter between collections, which
// keeps the training of a pack within 4 GB.
func tightenCollector() {
	if !userSetCollector() {
		debug.SetGCPercent(25)
	}
}

// These are the garbage, in bytes, that a server and a stream of lines may pile up
// between collections. Collecting more often would cost throughput.
const serverHeadroom, lineHeadroom = 48 << 20, 32 << 20

// paceCollector has the collector run after about headroom bytes of allocation.
// No fixed percentage or limit does as well for a server, whose heap is anything
// from megabytes to, with a large thesaurus, gigabytes.
func paceCollector(headroom uint64) {
	const leastPercent, mostPercent = 10, 800 // against constant collection of a huge heap, and waste on a tiny one
	if userSetCollector() {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * headroom / max(live[0].Value.Uint64(), 1)
	debug.SetGCPercent(int(min(max(percent, leastPercent), mostPercent)))
	runtime.AddCleanup(new(*byte), paceCollector, headroom) // again after the next collection
}
