package pages_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
)

func visitThesaurus(t *testing.T, path string) visitor {
	knowledge, _, err := importer.Build(t.Context(), nil, importer.Options{Sources: []string{path}})
	require.NoError(t, err)
	return visit(t, knowledge)
}

const boats = "../../../testdata/boats.ttl"

func TestAConceptShowsItsRecord(t *testing.T) {
	v := visitThesaurus(t, boats)
	page := v.get("/concept?code=ferry")
	equal(t, page.text(".meaning"), "A boat that carries people to and fro between two shores.")
	testkit.Contains(t, page.text(".record"), "RoRo", "フェリー ja", "わたしぶね", "Not for cruise ships.", "Related", "harbor", "packet boat",
		"Boats and harbours", "http://example.com/transport/ferry", "http://example.org/boats/ferry", "Split off cable ferries?")
	require.NotContains(t, page.text("main"), "ferrie ")
	equal(t, v.get("/concept?code=ferry&lang=ja").text(".meaning"), "両岸を往復して人を運ぶ船。")
}

func TestADeprecatedConceptIsMarkedAndOutOfTheTree(t *testing.T) {
	v := visitThesaurus(t, boats)
	equal(t, v.get("/tree").text(".tree bdi"), "boat | harbor")
	page := v.get("/concept?code=packet")
	equal(t, page.text("h1 .deprecated"), "packet boat")
	equal(t, v.get(page.all(".notice a")[0].attr("href")).text("h1"), "ferry")
	equal(t, v.get("/deprecated").text(".listing bdi"), "packet boat | ferry")
	testkit.Contains(t, v.get("/search?q=packet").text(".entries li"), "Use ferry", "deprecated")
}

func TestConceptsAreListedByLetterAndByGroup(t *testing.T) {
	v := visitThesaurus(t, boats)
	equal(t, v.get("/index").text(".letters a"), "B | F | H | R | Y")
	equal(t, v.get("/index?letter=f").text(".listing li"), "ferry | ferryboat → ferry")
	equal(t, v.get("/index?lang=ja").text(".letters a"), "Y | は | わ | 漢")
	equal(t, v.get(address("index", "lang", "ja", "letter", "は")).text(".listing li"), "フェリー → 渡し船 | 船")
	equal(t, v.get(address("index", "lang", "ko", "letter", "ㅂ")).text(".listing li"), "배")
	groups := v.get("/groups")
	equal(t, groups.text(".entries a"), "Boats and harbours | public transport")
	equal(t, v.get(groups.all(".entries a")[1].attr("href")).text(".listing bdi"), "ferry | harbor")
	v.expect(http.StatusNotFound, "/groups?group=none")
	equal(t, v.get("/search?q=roro").text(".entries .found"), "RoRo")
}

func TestTheAPIHasTheRecordToo(t *testing.T) {
	v := visitThesaurus(t, boats)
	for target, want := range map[string]string{
		"/v1/concepts/packet": `"deprecated":true,"replaced_by":["ferry"]`,
		"/v1/concepts/ferry":  `"hidden_labels":[{"lang":"en","value":"ferrie"}]`,
		"/v1/search?q=roro":   `"found_by":{"lang":"en","value":"RoRo"}`,
		"/v1/index?letter=R":  `"items":[{"code":"ferry","label":"ferry","alt_label":"RoRo"}]`,
		"/v1/groups":          `"kind":"collection","label":"public transport","concepts":2`,
		"/v1/deprecated":      `"items":[{"code":"packet","label":"packet boat","children":0,"deprecated":true}]`,
		"/v1/concepts?group=http://example.org/boats/public": `"total":2`,
	} {
		require.Contains(t, v.send(http.MethodGet, target, "").Body.String(), want)
	}
}

func TestDetailsStayText(t *testing.T) {
	for _, s := range hostile {
		texts := []graph.Text{{Lang: "en", Value: s}}
		v := visit(t, kb.New(must.Get(graph.New([]graph.Concept{{Code: "0", Labels: map[string]string{"en": "zero"}, Details: graph.Details{
			IRI: "javascript:alert(1)", AltLabels: texts, Definitions: texts, Schemes: []graph.Group{{ID: s}},
		}}}, nil, nil)), nil, nil))
		page := v.get("/concept?code=0")
		equal(t, page.text(".meaning"), s)
		equal(t, page.text(".terms bdi"), s)
		equal(t, page.all(".iri")[0].Data, "code")
		equal(t, v.get(page.all(".record a")[0].attr("href")).text("h2"), s)
	}
}

func TestTheAstronomyThesaurus(t *testing.T) {
	v := visitThesaurus(t, testkit.Data(t, "en/skos/UAT.rdf.gz"))
	require.Len(t, v.get("/tree").all(".tree .concept"), 11)
	var hits browse.Page[browse.Hit]
	require.NoError(t, json.Unmarshal(v.send(http.MethodGet, "/v1/search?q=MHD", "").Body.Bytes(), &hits))
	equal(t, hits.Items[0].Label, "Magnetohydrodynamics")
}
