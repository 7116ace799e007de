package rdf

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
)

func parse(name, base, text string) (triples []Triple, err error) {
	err = syntaxes[path.Ext(name)].parse(strings.NewReader(text), base, newOutput(func(t Triple) { triples = append(triples, t) }))
	return triples, err
}

// read reads a file as an import does.
func read(name, text string) (triples []Triple, findings string) {
	var src source.Source
	Read(&src, source.Input{FS: fstest.MapFS{name: {Data: []byte(text)}}, Path: name, Name: name}, func(t Triple) { triples = append(triples, t) })
	return triples, source.Invalid(src.Findings.List()).Error()
}

func sample(ext string) string { return string(must.Get(os.ReadFile("testdata/every-form" + ext))) }

func nTriplesOf(triples []Triple) string {
	var b strings.Builder
	for _, t := range triples {
		fmt.Fprintf(&b, "%v <%s> %v .\n", t.Subject, t.Predicate, t.Object)
	}
	return b.String()
}

// canonical gives the statements in order and once each. A blank node is named
// by a hash of all around it, so that two labellings of one graph agree.
func canonical(triples []Triple) []string {
	names := map[Term]string{}
	name := func(t Term) string {
		if t.Kind == Blank {
			return "_:" + names[t]
		}
		return t.String()
	}
	lines := func(visit func(t Triple, line string)) {
		for _, t := range triples {
			visit(t, name(t.Subject)+" <"+t.Predicate+"> "+name(t.Object))
		}
	}
	sorted := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
	for known := -1; ; {
		around := map[Term][]string{}
		lines(func(t Triple, line string) {
			for side, node := range []Term{t.Subject, t.Object} {
				if node.Kind == Blank {
					around[node] = append(around[node], fmt.Sprint(side, line))
				}
			}
		})
		distinct := map[string]bool{}
		for node, list := range around {
			hash := fnv.New64()
			fmt.Fprint(hash, sorted(list))
			names[node] = fmt.Sprint(hash.Sum64())
			distinct[names[node]] = true
		}
		if len(distinct) == known {
			break
		}
		known = len(distinct)
	}
	var all []string
	lines(func(_ Triple, line string) { all = append(all, line) })
	return append(sorted(all), fmt.Sprint(len(names), " blank nodes"))
}

// byRapper gives the statements that Raptor's parser finds.
func byRapper(t *testing.T, name, base, text string) []Triple {
	if _, err := exec.LookPath("rapper"); err != nil {
		t.Skip("rapper is not installed")
	}
	syntax := map[string]string{".ttl": "turtle", ".nt": "ntriples", ".rdf": "rdfxml"}[path.Ext(name)]
	rapper := exec.CommandContext(t.Context(), "rapper", "-q", "-f", "noNet", "-i", syntax, "-o", "ntriples", "-", base)
	rapper.Stdin = strings.NewReader(text)
	out, _ := rapper.Output() // it fails after a mere warning, and a true failure shows in the statements
	triples, err := parse(".nt", "", string(bytes.TrimSpace(out)))
	require.NoError(t, err)
	return triples
}
