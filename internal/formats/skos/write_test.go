package skos_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/facts"
	"github.com/imichi-dev/imichi/internal/formats/skos"
	"github.com/imichi-dev/imichi/internal/formats/skos/rdf"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
)

func written(o *graph.Ontology, from *source.Source) string {
	var out strings.Builder
	if err := skos.Write(&out, o, from.Statements.Packed); err != nil {
		panic(err)
	}
	return out.String()
}

var namespace, blankLabel = regexp.MustCompile(`<[^>]*[/#:]|>`), regexp.MustCompile(`_:\w+`)

// statements lists those of a file in short, with all blank nodes alike.
func statements(turtle string) (all []string) {
	var src source.Source
	rdf.Read(&src, input("v.ttl", prefixes+turtle), func(t rdf.Triple) {
		line := fmt.Sprintf("%s <%s> %s", t.Subject, t.Predicate, t.Object)
		all = append(all, blankLabel.ReplaceAllString(namespace.ReplaceAllString(line, ""), "[]"))
	})
	slices.Sort(all)
	return all
}

// difference lists the statements that are gone, and then those that are new.
func difference(before, after string) (changes []string) {
	gained := statements(after)
	for _, s := range statements(before) {
		if i := slices.Index(gained, s); i >= 0 {
			gained = slices.Delete(gained, i, i+1)
		} else {
			changes = append(changes, "- "+s)
		}
	}
	for _, s := range gained {
		changes = append(changes, "+ "+s)
	}
	return changes
}

// A draft is an ontology that is being edited.
type draft struct {
	concepts  []graph.Concept
	relations []graph.Relation
}

func (d *draft) concept(code graph.Code) *graph.Concept {
	return &d.concepts[slices.IndexFunc(d.concepts, func(c graph.Concept) bool { return c.Code == code })]
}

func edited(o *graph.Ontology, edit func(*draft)) (*graph.Ontology, error) {
	d := draft{o.Concepts(), slices.Clone(o.Relations())}
	edit(&d)
	return graph.New(d.concepts, o.ExtraTypes(), d.relations)
}

func TestAnExportIsTheFilePlusTheEdit(t *testing.T) {
	for name, c := range map[string]struct {
		file string
		edit func(*draft)
		want []string
	}{
		"none":             {boats(), func(*draft) {}, nil},
		"none, to classes": {classes, func(*draft) {}, nil},
		"a label": {boats(), func(d *draft) { d.concept("yacht").Labels["en"] = `"sloop" .` },
			[]string{`- yacht prefLabel "yacht"@en`, `+ yacht prefLabel "\"sloop\" ."@en`}},
		"a move": {boats(), func(d *draft) { d.concept("yacht").Parents = []graph.Code{"ferry"} },
			[]string{"- boat narrower yacht", "- yacht broader boat", "+ ferry narrower yacht", "+ yacht broader ferry"}},
		"a move from the top": {boats(), func(d *draft) { d.concept("harbour").Parents = []graph.Code{"boat"} },
			[]string{"- harbour topConceptOf scheme", "- scheme hasTopConcept harbour", "+ boat narrower harbour", "+ harbour broader boat", "+ harbour inScheme scheme"}},
		"a move to the top": {boats(), func(d *draft) { d.concept("yacht").Parents = nil },
			[]string{"- boat narrower yacht", "- yacht broader boat", "+ scheme hasTopConcept yacht", "+ yacht topConceptOf scheme"}},
		"a new concept": {boats(), func(d *draft) {
			d.concepts = append(d.concepts, graph.Concept{Code: "F1", Labels: map[string]string{"en": "raft"}})
		}, []string{`+ F1 prefLabel "raft"@en`, "+ F1 type Concept"}},
		"a removal": {boats(), func(d *draft) { d.concepts = d.concepts[:4] },
			[]string{"- boat narrower yacht", "- yacht broader boat", "- yacht inScheme scheme", `- yacht prefLabel "yacht"@en`, "- yacht type Concept"}},
		"a new code": {boats(), func(d *draft) { d.concept("yacht").Code = "y" }, nil},
		"deprecation": {boats(), func(d *draft) {
			d.concept("yacht").Deprecated, d.concept("yacht").ReplacedBy = true, []graph.Code{"boat"}
		},
			[]string{`+ yacht deprecated "true"^^boolean`, "+ yacht isReplacedBy boat"}},
		"a note with a node of its own": {boats(), func(d *draft) { d.concept("ferry").Notes = d.concept("ferry").Notes[1:] },
			[]string{`- [] value "Split off cable ferries?"@en`, "- ferry editorialNote []"}},
		"no relation": {boats(), func(d *draft) { d.relations = nil }, []string{"- ferry related harbour", "- harbour related ferry"}},
		"a counted relation": {boats(), func(d *draft) {
			d.relations = append(d.relations, graph.Relation{Source: "yacht", Type: "location", Target: "harbour", Count: 2.5})
		}, []string{`+ [] count "2.5"^^decimal`, `+ [] relation "location"`, "+ [] source yacht", "+ [] target harbour"}},
		"a class": {classes, func(d *draft) {
			d.concept("Sail").Labels["en"], d.concept("Sail").Parents = "sail", []graph.Code{"Port"}
		},
			[]string{`+ Sail label "sail"@en`, "+ Sail subClassOf Port"}},
		"a restriction": {classes, func(d *draft) { d.relations[0].Target = "Boat" }, []string{"- [] someValuesFrom Port", "+ [] someValuesFrom Boat"}},
	} {
		t.Run(name, func(t *testing.T) {
			o, src := read(c.file)
			require.Equal(t, c.want, difference(c.file, written(must.Get(edited(o, c.edit)), src)))
		})
	}
}

func TestAnExportIsStoredAsItsFileWas(t *testing.T) {
	for _, file := range []string{boats(), classes, classes + `:Boat :p [ :q [ :r 1 ] ], _:x . _:y :r 1 . :Boat :p [ :q [ :r 1 ] ] . _:x :q _:y .`} {
		o, src := read(file)
		_, again := read(written(o, src))
		require.Equal(t, src.Statements, again.Statements)
	}
}

func TestAnyEditsSurviveAnExport(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		o, src := read(rapid.SampledFrom([]string{boats(), classes}).Draw(t, "file"))
		next, err := edited(o, func(d *draft) {
			for range rapid.IntRange(1, 6).Draw(t, "edits") {
				drawEdit(t, d, o.Types()[29:])
			}
		})
		if err != nil {
			t.Skip("the edits close a cycle")
		}
		again, src := read(written(next, src))
		require.NoError(t, src.Findings.Err())
		require.Equal(t, outline(next), outline(again))
		require.Equal(t, next.Relations(), again.Relations())
	})
}

func drawEdit(t *rapid.T, d *draft, types []graph.RelationType) {
	pick := func() *graph.Concept { return &d.concepts[rapid.IntRange(0, len(d.concepts)-1).Draw(t, "concept")] }
	c, other := pick(), pick()
	switch rapid.IntRange(0, 5).Draw(t, "kind") {
	case 0:
		d.concepts = append(d.concepts, graph.Concept{Code: graph.Code(fmt.Sprint("new/", len(d.concepts))), Parents: []graph.Code{c.Code}})
	case 1:
		c.Parents = []graph.Code{other.Code}[:rapid.IntRange(0, 1).Draw(t, "parents")]
	case 2:
		facts.Add(c, rapid.SampledFrom([]facts.Fact{
			{Field: facts.Label, Lang: "ko", Value: "배\n\\"}, {Field: facts.Alt, Lang: "en", Value: "<x>"}, {Field: facts.Hidden, Lang: "de", Value: "y"},
			{Field: facts.Note("history"), Lang: "en", Value: "z"}, {Field: facts.Mapping("close"), Value: "urn:z"},
			{Field: facts.Collection, Value: "by size"}, {Field: facts.Deprecated},
		}).Draw(t, "fact"))
	case 3:
		c.Details = graph.Details{IRI: c.IRI, Definitions: c.Definitions}
	case 4:
		count := rapid.SampledFrom([]float64{0.5, 1, 3}).Draw(t, "count")
		d.relations = append(d.relations, graph.Relation{
			Source: c.Code, Type: rapid.SampledFrom(types).Draw(t, "type"), Target: other.Code, Count: count,
			Evidence: rapid.SampledFrom([]graph.Evidence{"", "en:sail boats=2"}).Draw(t, "evidence"), Pooled: rapid.Bool().Draw(t, "pooled"),
		})
	default:
		d.relations = slices.DeleteFunc(d.relations, func(r graph.Relation) bool { return r.Source == c.Code })
	}
}

// FuzzVocabulary checks that whatever imports is exported with the same statements.
func FuzzVocabulary(f *testing.F) {
	f.Add(boats())
	f.Add(classes)
	f.Fuzz(func(t *testing.T, turtle string) {
		if o, src := read(turtle); o != nil {
			require.Equal(t, slices.Compact(statements(turtle)), slices.Compact(statements(written(o, src))))
		}
	})
}
