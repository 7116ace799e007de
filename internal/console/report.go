package console

import (
	"strings"
	"time"

	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

// Findings prints an import's errors and warnings, one a line, as compilers do.
func (p *Printer) Findings(findings []source.Finding) {
	for _, f := range findings {
		colour := yellow
		if f.Severity == source.Error {
			colour = red
		}
		p.line(colour.of(f.String()))
	}
}

// Report prints what an import read, and what becomes of each part of the knowledge base.
func (p *Printer) Report(r importer.Report) {
	files := table{indent: 2, right: []int{0}}
	for _, f := range r.Files {
		files.add(plain.of(count(f.Rows)), plain.of(f.Content), dim.of(f.Name))
	}
	if len(r.Files) > 0 {
		p.line(bold.of("Read"))
		p.table(&files)
	}
	p.line(bold.of("Knowledge base"))
	o, parts := r.Ontology, table{indent: 2}
	parts.add(action(o.Action), plain.of("ontology"),
		plain.f("%s concepts, %s relations (%s is-a)", count(o.Concepts), count(o.Relations), count(o.IsA)))
	for _, l := range r.Lexicons {
		parts.add(action(l.Action), plain.of(l.Name), plain.f("%s senses (%s)", count(l.Senses), l.Lang))
		for _, note := range l.Notes {
			parts.add(span{}, span{}, dim.of(note))
		}
	}
	p.table(&parts)
	layers := table{indent: 2}
	for _, l := range r.Layers {
		layers.add(action(l.Action), plain.of(l.Name), plain.of(layerSize(l.Rows, l.Unapplied)))
	}
	if len(r.Layers) > 0 {
		p.line(bold.of("Layers"))
		p.table(&layers)
	}
}

func layerSize(rows, unapplied int) string {
	size := count(rows) + " rows"
	if rows == 1 {
		size = "1 row"
	}
	if unapplied > 0 {
		size += ", " + count(unapplied) + " not applied"
	}
	return size
}

// Layers lists a version's layers.
func (p *Printer) Layers(layers []kb.LayerInfo) {
	var t table
	t.head("layer", "kind", "size", "detached codes")
	for _, l := range layers {
		kind, detached := string(l.Kind), ""
		if l.Kind == kb.Extension {
			kind += " of " + l.Over
		}
		if len(l.Detached) > 0 {
			detached = count(len(l.Detached))
		}
		t.add(bold.of(l.Name), plain.of(kind), plain.of(layerSize(l.Rows, l.Unapplied)), yellow.of(detached))
	}
	p.table(&t)
}

func action(a importer.Action) span {
	colours := map[importer.Action]style{importer.Added: green, importer.Removed: red, importer.Replaced: yellow, importer.Changed: yellow}
	return colours[a].of(string(a))
}

// Versions lists a store's versions, and marks the active one.
func (p *Printer) Versions(entries []store.Entry) {
	t := table{right: []int{3, 4}}
	t.head("", "version", "published", "concepts", "relations", "lexicons")
	for _, e := range entries {
		var mark span
		if e.Active {
			mark = green.of("active")
		}
		names := lists.Map(e.Volumes, func(v kb.Info) string { return v.Name })
		t.add(mark, bold.of(string(e.Version)), plain.of(e.Published.Local().Format(time.DateTime)),
			plain.of(count(e.Concepts)), plain.of(count(e.Relations)), plain.of(strings.Join(names, ", ")))
	}
	p.table(&t)
}
