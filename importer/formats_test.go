package importer_test

import (
	"archive/tar"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/ulikunitz/xz"

	"github.com/imichi-dev/imichi/export"
	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/importer"
	"github.com/imichi-dev/imichi/internal/formats/archive"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/source"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
)

func fixture(name string) string { return filepath.Join("testdata", "formats", name) }

func fixtureText(name string) string { return string(must.Get(os.ReadFile(fixture(name)))) }

// saved writes a file, with xz if its name ends so.
func saved(t *testing.T, name, content string) string {
	if strings.HasSuffix(name, ".xz") {
		content = compress(t, content)
	}
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func compress(t *testing.T, content string) string {
	var b bytes.Buffer
	w := must.Get(xz.NewWriter(&b))
	must.Get(w.Write([]byte(content)))
	require.NoError(t, w.Close())
	return b.String()
}

// tarOf takes names, each followed by its content.
func tarOf(t *testing.T, entries ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for i := 0; i < len(entries); i += 2 {
		require.NoError(t, w.WriteHeader(&tar.Header{Name: entries[i], Size: int64(len(entries[i+1]))}))
		must.Get(w.Write([]byte(entries[i+1])))
	}
	require.NoError(t, w.Close())
	return b.String()
}

func refusal(t *testing.T, path string) string {
	_, err := importer.Validate(t.Context(), nil, from(path))
	require.ErrorAs(t, err, new(source.Invalid), path)
	return err.Error()
}

func conceptOf(t *testing.T, knowledge *kb.KnowledgeBase, code graph.Code) graph.Concept {
	id, ok := knowledge.Ontology.Lookup(code)
	require.True(t, ok, code)
	return knowledge.Ontology.Concept(id)
}

func TestJSONLDAndXZAreRead(t *testing.T) {
	knowledge, _ := mustBuild(t, nil, from(fixture("skos.jsonld")))
	assert.Equal(t, []graph.Code{"boat"}, conceptOf(t, knowledge, "ferry").Parents)
	_, report := mustBuild(t, nil, from(fixture("lmf.xml.xz")))
	assert.Equal(t, "WN-LMF", report.Files[0].Content)
	knowledge, _ = mustBuild(t, nil, from(saved(t, "concepts.TSV.xz", "code\n0\n00\n")))
	assert.Equal(t, 2, knowledge.Ontology.Len())
	_, err := export.Write(t.Context(), t.TempDir(), knowledge, export.LMF)
	assert.ErrorContains(t, err, "a wordnet needs words")
}

func TestWrongFilesAreNamedForWhatTheySeem(t *testing.T) {
	for path, want := range map[string]string{
		fixture("rdfxml-named.ttl"):           "seems to be RDF/XML",
		fixture("turtle-named.rdf"):           "seems to be Turtle",
		fixture("webpage.ttl"):                "seems to be a web page",
		fixture("jmdict-official.xml"):        "JMdict; import that dictionary with --pack ja-jmdict",
		fixture("krdict-official.xml"):        "(krdict) has it, and not WN-LMF; import that dictionary with --pack ko-krdict",
		fixture("concepts-float-parents.tsv"): ":3: error: the parent 0.0 is no concept: a spreadsheet",

		saved(t, "a.xml", fixtureText("lmf.xml.xz")):                                   "seems to be compressed with xz",
		saved(t, "a.ttl", "\x1f\x8b\x08\x00"):                                          "seems to be compressed with gzip",
		saved(t, "a.nt", "version https://git-lfs.github.com/spec/v1\n"):               "Git LFS pointer",
		saved(t, "a.owl", "Prefix(:=<urn:x:>)\nOntology()"):                            "functional",
		saved(t, "a.owl", `<?xml version="1.0"?><Ontology xmlns="x" ontologyIRI="y">`): "OWL/XML",
		saved(t, "a.XZ.gz", "x"):                                                       "gives no format",
		saved(t, "a.ttl.XZ", "plain"):                                                  "not compressed that way",
		saved(t, "a.xml.XZ", fixtureText("lmf.xml.xz")[:100]):                          "cannot read it",
		saved(t, "a.jsonld", " \n"):                                                    "the file is empty",
	} {
		testkit.Contains(t, refusal(t, path), want)
	}
}

func TestOpenMultilingualWordnet(t *testing.T) {
	en, ja := fixture("lmf-pivot-en.xml"), fixture("lmf-requires-ja.xml")
	together, _ := mustBuild(t, nil, from(ja, en))
	alone, _ := mustBuild(t, nil, from(en))
	later, _ := mustBuild(t, alone, from(ja))
	for _, knowledge := range []*kb.KnowledgeBase{together, later} {
		sense := senseOf(t, knowledge, "omw-ja", "ja1")
		assert.Equal(t, "愛好する [omw-en-1-v]", fmt.Sprint(sense.Lemma, " ", sense.Concepts))
		assert.Equal(t, "omw-en omw-ja", names(knowledge))
	}
	release := tarOf(t, "omw/index.toml", "", "omw/omw-en/README.txt", "Read me.", "omw/omw-en/._omw-en.xml", "\x00",
		"omw/omw-en/omw-en.xml", fixtureText("lmf-pivot-en.xml"), "omw/omw-ja/omw-ja.xml.xz", compress(t, fixtureText("lmf-requires-ja.xml")))
	archived, report := mustBuild(t, nil, from(saved(t, "omw.tar.xz", release)))
	assert.Empty(t, report.Findings)
	assert.Equal(t, together.Version, archived.Version)

	again, _ := mustBuild(t, nil, from(exported(t, together, export.LMF)))
	assert.Equal(t, together.Ontology.Digest(), again.Ontology.Digest())
}

func TestArchiveOfTables(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	path := saved(t, "mine.tar.xz", tarOf(t, "./concepts.tsv", "code\n0\n", "./words.tsv", "concept\tnoun\n0\t川\n"))
	knowledge, _ := mustBuild(t, nil, from(path))
	assert.Equal(t, "mine", names(knowledge))
	assert.Empty(t, must.Get(os.ReadDir(os.TempDir())))
}

func TestFaultyArchives(t *testing.T) {
	var many []string
	for i := range archive.MaxEntries + 1 {
		many = append(many, fmt.Sprint(i), "")
	}
	header := func(h tar.Header) string {
		var b bytes.Buffer
		require.NoError(t, tar.NewWriter(&b).WriteHeader(&h))
		return b.String()
	}
	for want, content := range map[string]string{
		filepath.Join("a.tar", "b", "concepts.tsv") + ":3: error": tarOf(t, "b/concepts.tsv", "code\tparent\n0\n1\t2\n"),

		"leads out of the archive": tarOf(t, "../concepts.tsv", "code\n0\n"),
		"holds concepts.tsv twice": tarOf(t, "concepts.tsv", "code\n0\n", "./concepts.tsv", "code\n1\n"),
		"is a link":                header(tar.Header{Name: "concepts.tsv", Typeflag: tar.TypeSymlink, Linkname: "other.tsv"}),
		"more than 1024 MiB":       header(tar.Header{Name: "concepts.tsv", Size: source.MaxFileSize + 1}),
		"more than 10000 entries":  tarOf(t, many...),
		"unexpected EOF":           tarOf(t, "concepts.tsv", "code\n0\n")[:515],
		"holds no table":           tarOf(t, "LICENSE", "x"),
	} {
		testkit.Contains(t, refusal(t, saved(t, "a.tar", content)), want)
	}
}

func TestXZIsRefusedByTheSizeThatItStates(t *testing.T) {
	// The start of a sound file, an index of one block of 2 GiB, and a footer that points to it.
	const index, footer = "\x00\x01\x01\x80\x80\x80\x80\x08" + "hash", "hash" + "\x02\x00\x00\x00" + "\x00\x04YZ"
	testkit.Contains(t, refusal(t, saved(t, "concepts.tsv.XZ", compress(t, "code\n0\n")+index+footer)), "more than 1024 MiB")
}

func TestAnnifSubjectLists(t *testing.T) {
	want, report := mustBuild(t, nil, from(saved(t, "subjects.csv",
		"uri,notation,label_ja\nhttp://example.org/boat,01,渡し船\nhttp://example.org/gps,02,GPS\nhttp://example.org/old,03,\n")))
	assert.Equal(t, map[string]string{"ja": "GPS"}, conceptOf(t, want, "02").Labels)
	assert.Equal(t, 3, report.Ontology.Concepts)
	assert.True(t, conceptOf(t, want, "03").Deprecated)
	assert.Equal(t, "http://example.org/boat", conceptOf(t, want, "01").IRI)
	const list = "<http://example.org/boat>\t渡し船\t01\r\n<http://example.org/gps>\tGPS\t02\r\n<http://example.org/old>\t\t03\r\n"
	resaved := strings.NewReplacer("\t", ",", "<", "", ">", "").Replace(list)
	for name, content := range map[string]string{"ships-ja.tsv": "\ufeff" + list, "concepts.tsv": list, "ships.tsv.xz": list, "ships.csv": resaved} {
		got, report := mustBuild(t, nil, from(saved(t, name, content)))
		assert.Equal(t, want.Ontology.Digest(), got.Ontology.Digest(), name)
		testkit.Contains(t, finding(t, report, source.Assumed).Message, "taken to be in ja")
	}
	testkit.Contains(t, refusal(t, saved(t, "a.tsv", list+"<http://example.org/x> spaced\n")), "a.tsv:4: error", "is no URI")
	testkit.Contains(t, refusal(t, saved(t, "a.tsv", list+list)), "a.tsv:4: error", "on line 1 too")
}
