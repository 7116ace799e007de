package export

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/imichi-dev/imichi/graph"
)

// Graph writes the ontology as GraphML: a node a concept, with its code and
// labels, and an edge a relation, with its count, MI and penalty. An is-a edge
// leads from child to parent, and has no weights.
func Graph(w io.Writer, o *graph.Ontology) error {
	out := bufio.NewWriter(w)
	key := func(of, id, name, kind string) {
		fmt.Fprintf(out, "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n", escaped(id), of, escaped(name), kind)
	}
	data := func(id, value string) { fmt.Fprintf(out, `<data key="%s">%s</data>`, escaped(id), escaped(value)) }
	edge := func(from, to graph.ID, kind graph.RelationType) {
		fmt.Fprintf(out, `    <edge source="n%d" target="n%d">`, from, to)
		data("relation", string(kind))
	}

	fmt.Fprintln(out, xml.Header+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`)
	key("node", "code", "code", "string")
	key("node", "label", "label", "string")
	langs := o.Languages()
	for _, lang := range langs {
		key("node", "label-"+lang, "label:"+lang, "string")
	}
	key("edge", "relation", "relation", "string")
	for _, name := range []string{"count", "mi", "penalty"} {
		key("edge", name, name, "double")
	}
	key("edge", "evidence", "evidence", "string")
	key("edge", "pooled", "pooled", "boolean")
	fmt.Fprintln(out, `  <graph id="ontology" edgedefault="directed">`)
	for id, c := range o.Concepts() {
		fmt.Fprintf(out, `    <node id="n%d">`, id)
		data("code", string(c.Code))
		data("label", o.Label(graph.ID(id), "en"))
		for _, lang := range langs {
			if label := c.Labels[lang]; label != "" {
				data("label-"+lang, label)
			}
		}
		fmt.Fprintln(out, "</node>")
	}
	for id := range graph.ID(o.Len()) {
		for _, parent := range o.Parents(id) {
			edge(id, parent, graph.IsA)
			fmt.Fprintln(out, "</edge>")
		}
	}
	for e := range o.Edges() {
		edge(e.From, e.To, e.Type)
		data("count", number(e.Count))
		data("mi", number(e.MI))
		data("penalty", number(e.Penalty))
		if evidence := o.Evidence(e); evidence != "" {
			data("evidence", string(evidence))
		}
		if e.Pooled {
			data("pooled", "true")
		}
		fmt.Fprintln(out, "</edge>")
	}
	fmt.Fprintln(out, "  </graph>\n</graphml>")
	return out.Flush()
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func escaped(s string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(s)) // a Builder does not fail
	return b.String()
}
