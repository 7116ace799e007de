package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"runtime"
	"time"

	"github.com/imichi-dev/imichi/graph"
)

const (
	clients = 4 // connections, on each side

	// A warm-up takes its pairs from here on, so that none is asked for twice.
	warmPairs = 1 << 30

	queries = "/s"
	lifted  = "&max_repeat=-1&max_turns=-1&max_hops=-1"
)

// paths sets path queries beside Neo4j's, over the network and in process.
func (b *bench) paths() {
	var db *database
	if b.hasNeo4j("Neo4j's paths") {
		db = b.startPathPeer()
		defer db.close()
	}
	b.pathsOn("The store's", b.knowledgeBase().Ontology, db)
	b.pathsOn("WordNet", b.wordNet(1), db)
	b.pathsOn("Ten times Kang's", b.kang(10, 1), nil) // Neo4j takes seconds for each search here
}

// pathsOn measures one ontology. Without a database it measures imichi alone.
func (b *bench) pathsOn(name string, o *graph.Ontology, db *database) {
	s := b.serve(b.publish(b.tempDir(), o), runtime.NumCPU())
	defer s.stop()
	remote, remoteCapped := b.pathsOverHTTP(s, o, lifted), b.pathsOverHTTP(s, o, "")
	local, localCapped := b.pathsInProcess(o, graph.DefaultQuery().Uncapped()), b.pathsInProcess(o, graph.DefaultQuery())
	if db == nil {
		b.budget("Paths over HTTP, caps lifted", describe(name, o), remote, 0)
		b.budget("Paths over HTTP, default caps", name, remoteCapped, 0)
		b.budget("Paths in process, caps lifted", name, local, 0)
		b.budget("Paths in process, default caps", name, localCapped, 0)
		return
	}

	peer := db.loadPaths(name, o)
	embedded := peer.embedded()
	procedure, bolt, costs := peer.fastest()
	agree(s, o, costs)
	input := fmt.Sprintf("%s; %s costs agree", describe(name, o), grouped(len(costs)))
	b.compare("Paths over HTTP, caps lifted", input, remote, procedure, bolt, 20)
	b.compare("Paths over HTTP, default caps", name, remoteCapped, "the same", bolt, 0)
	b.compare("Paths in process, caps lifted", name, local, "embedded `GraphAlgoFactory.dijkstra`", embedded, 10)
	b.compare("Paths in process, default caps", name, localCapped, "the same", embedded, 0)
}

// queryRate warms up for half of a time, and then measures for all of it.
func (b *bench) queryRate(d time.Duration, clients int, ask func(client, pair int)) quantity {
	b.rate(d/2, clients, func(client, i int) { ask(client, warmPairs+i) })
	return quantity{b.rate(d, clients, ask), queries}
}

func (b *bench) pathsInProcess(o *graph.Ontology, q graph.Query) quantity {
	return b.queryRate(window, 1, func(_, i int) {
		from, to := pair(o, i)
		must(o.Paths(b.ctx, from, to, q))
	})
}

func (b *bench) pathsOverHTTP(s server, o *graph.Ontology, rules string) quantity {
	var connections [clients]connection
	for i := range connections {
		connections[i] = s.connect()
		defer connections[i].Close()
	}
	return b.queryRate(window, clients, func(client, i int) {
		connections[client].call(http.MethodGet, pathsURL(o, i)+rules, nil, io.Discard)
	})
}

func pathsURL(o *graph.Ontology, i int) string {
	from, to := pair(o, i)
	return "/v1/paths?from=" + url.QueryEscape(string(o.Code(from))) + "&to=" + url.QueryEscape(string(o.Code(to)))
}

// noPath is the cost of a pair that no path joins.
const noPath = -1.0

// agree fails unless the server finds the same cost for each numbered pair.
func agree(s server, o *graph.Ontology, costs map[int]float64) {
	c := s.connect()
	defer c.Close()
	for i, theirs := range costs {
		var body bytes.Buffer
		var answer struct{ Paths []struct{ Cost float64 } }
		c.call(http.MethodGet, pathsURL(o, i)+lifted, nil, &body)
		check(json.Unmarshal(body.Bytes(), &answer))
		ours := noPath
		if len(answer.Paths) > 0 {
			ours = answer.Paths[0].Cost
		}
		if math.Abs(ours-theirs) > 1e-6 {
			check(fmt.Errorf("%s costs %v here and %v in Neo4j", pathsURL(o, i), ours, theirs))
		}
	}
}
