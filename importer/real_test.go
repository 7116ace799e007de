package importer_test

import (
	"testing"

	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
)

func TestPublishedVocabularies(t *testing.T) {
	for path, want := range map[string][2]int{
		"en/skos/UAT.rdf.gz":               {2372, 2645},
		"en/skos/physh_skos_compat.ttl.gz": {3925, 4422},
		"en/wn-lmf/abwn.xml.gz":            {1475, 0},
		"en/wn-lmf/gwa-example.xml":        {3, 1},
	} {
		t.Run(path, func(t *testing.T) {
			_, report := mustBuild(t, nil, from(testkit.Data(t, path)))
			testkit.Equal(t, "concepts and is-a links", [2]int{report.Ontology.Concepts, report.Ontology.IsA}, want)
			t.Log(report.Findings)
		})
	}
}

func TestSerialisationsAgree(t *testing.T) {
	turtle, _ := mustBuild(t, nil, from(testkit.Data(t, "en/skos/physh.ttl.gz")))
	testkit.Equal(t, "concepts", turtle.Ontology.Len(), 3847)
	for _, path := range []string{"en/skos/physh.nt.gz", "en/skos/physh.rdf.gz"} {
		knowledge, _ := mustBuild(t, nil, from(testkit.Data(t, path)))
		testkit.Equal(t, path, knowledge.Version, turtle.Version)
	}
}

func TestWordNetSlices(t *testing.T) {
	for path, synsets := range map[string]int{"en/wn-lmf/wn-noun.motive.xml": 41, "en/wn-lmf/wn-verb.weather.xml": 81} {
		knowledge, report := mustBuild(t, nil, from(testkit.Data(t, path)))
		testkit.Equal(t, "concepts", knowledge.Ontology.Len(), synsets)
		testkit.Equal(t, "senses", len(lexiconNamed(t, knowledge, "ewn").Senses), report.Files[0].Rows)
		testkit.Contains(t, finding(t, report, source.LeftOut).Message, "leading out of the file")
	}
}
