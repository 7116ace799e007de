package store

import (
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/imichitest/neo4jtest"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/migrations"
	"github.com/imichi-dev/imichi/wsd"
)

// The stores in testdata were written by a release, and are never made again.
// testdata/README.md says what is in them.

// The versions of format-1-pack, in the order of their imports.
const (
	withPack      wsd.Version = "0df22df4c3697d0c"
	withAdditions wsd.Version = "a5df9d298ead248c"
	withRevision  wsd.Version = "6648243d7436d822"
)

// oldFolder gives a copy of a folder in testdata.
func oldFolder(t *testing.T, name string) site {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	return folderSite(t, dir)
}

// oldDatabase loads a dump in testdata, in place of all that the server holds.
func oldDatabase(t *testing.T, server *neo4jtest.Server, name string) site {
	var dump struct {
		Nodes         [][]any // id, labels, properties
		Relationships [][]any // the ids of the ends, type, properties
	}
	for _, value := range []any{[]any{}, params{}, time.Time{}} {
		gob.Register(value)
	}
	file := must.Get(os.Open(filepath.Join("testdata", name+".neo4j.gob.gz")))
	defer file.Close()
	if err := gob.NewDecoder(must.Get(gzip.NewReader(file))).Decode(&dump); err != nil {
		t.Fatal(err)
	}
	for _, node := range dump.Nodes {
		properties := node[2].(params)
		for name, value := range properties {
			if moment, ok := value.(time.Time); ok {
				properties[name] = moment.UTC() // the driver cannot send the zone "Local"
			}
		}
	}
	site := neo4jSite(t, server)
	for _, cypher := range migrations.All()[0].Statements {
		if strings.Contains(cypher, "CREATE ") || strings.Contains(cypher, "CALL ") { // the schema, which a dump lacks
			server.Query(t, cypher, nil)
		}
	}
	server.Query(t, "UNWIND $rows AS row CREATE (n:$(row[1])) SET n = row[2], n.dumped = row[0]", params{"rows": dump.Nodes})
	server.Query(t, `UNWIND $rows AS row MATCH (a {dumped: row[0]}), (b {dumped: row[1]})
		CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]`, params{"rows": dump.Relationships})
	server.Query(t, "MATCH (n) REMOVE n.dumped", nil)
	return site
}

// rowsOf writes out all that format 1 holds of a version.
func rowsOf(knowledge *kb.KnowledgeBase) (rows []string) {
	add := func(values ...any) {
		rows = append(rows, strings.ReplaceAll(fmt.Sprintf("%#v", values), "[]interface {}", ""))
	}
	o := knowledge.Ontology
	for id := range graph.ID(o.Len()) {
		c := o.Concept(id)
		add("concept", c.Code, fmt.Sprint(c.Parents), fmt.Sprint(c.Labels))
	}
	for e := range o.Edges() {
		add("relation", o.Code(e.From), e.Type, o.Code(e.To), e.Count)
	}
	for _, v := range knowledge.Volumes {
		lex := must.Get(v.Lexicon())
		add("lexicon", lex.Name, lex.Lang, lex.Title, knowledge.Defaults[v.Lang] == v.Name)
		for _, c := range lex.Credits {
			add("credit", c.Source, c.Holder, c.Licence, c.URL, c.SHA256)
		}
		for _, s := range lex.Senses {
			addSense(add, s)
		}
		for _, p := range lex.Tagged {
			add("tagged", p.Text, p.Doc)
			for _, tag := range p.Tags {
				add("tag", tag.Start, tag.End, tag.Lemma, fmt.Sprint(tag.Senses))
			}
		}
		for _, sentence := range lex.Raw {
			add("raw", sentence)
		}
	}
	return rows
}

func addSense(add func(...any), s lexicon.Sense) {
	list := func(items []string) string { return strings.Join(items, "|") }
	add("sense", s.ID, s.Lemma, fmt.Sprintf("%v", s.POS.List()), s.Gloss, fmt.Sprint(s.Concepts), s.Coding, list(s.Variants),
		s.Reading, list(s.Translations), s.Entry, s.Synset, s.Frequency, list(s.Examples), list(s.Notes))
	for _, c := range s.Conditions {
		add("condition", c.Kind, c.Value, c.Weight, c.Note)
	}
	for _, r := range s.Valency {
		add("valency", r.Case, fmt.Sprint(r.Concepts))
	}
	for _, link := range s.Links {
		add("link", link.Kind, link.Target)
	}
}

// senseIn gives the sense of a word in a sentence, and the label of its concept if it has one.
func senseIn(t *testing.T, knowledge *kb.KnowledgeBase, sentence, word string) string {
	t.Helper()
	answer, err := knowledge.Disambiguate(t.Context(), wsd.Request{Text: sentence})
	if err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, "the answer's version", answer.Version, knowledge.Version)
	i := slices.IndexFunc(answer.Words, func(w wsd.Word) bool { return w.Surface == word && w.Sense != nil })
	if i < 0 {
		t.Fatalf("%s has no sense in %+v", word, answer.Words)
	}
	sense := answer.Words[i].Sense
	if sense.Concept == nil {
		return string(sense.ID)
	}
	return fmt.Sprint(sense.ID, " ", sense.Concept.Label)
}

func TestFolderOfFormat1(t *testing.T) {
	knowledge := must.Get(oldFolder(t, "format-1").open(t, nil).Load(t.Context(), "96b112902bd68be3"))
	lex := must.Get(knowledge.Volumes[0].Lexicon())
	if knowledge.Ontology.NumRelations() != 10 || len(lex.Senses) != 6 || len(lex.Senses[0].Examples) != 3 || lex.Senses[0].Concepts[0] != "70" {
		t.Errorf("%d relations, and %+v", knowledge.Ontology.NumRelations(), lex)
	}
	testkit.Equal(t, "sense", senseIn(t, knowledge, "They sat on the bank.", "bank"), "bank.2 shore")
}

func TestFolderOfFormat1WithPack(t *testing.T) { testFormat1WithPack(t, oldFolder(t, "format-1-pack")) }

func testFormat1WithPack(t *testing.T, site site) {
	s := site.open(t, nil)
	wantWhole := func(version wsd.Version) *kb.KnowledgeBase {
		t.Helper()
		knowledge := must.Get(s.Load(t.Context(), version))
		want := string(must.Get(os.ReadFile(fmt.Sprintf("testdata/format-1-pack.%s.txt", knowledge.Version))))
		if diff := cmp.Diff(strings.FieldsFunc(want, func(r rune) bool { return r == '\n' || r == '\r' }), rowsOf(knowledge)); diff != "" {
			t.Errorf("version %s: %s", knowledge.Version, diff)
		}
		testkit.Equal(t, "sense", senseIn(t, knowledge, "수달이 조개를 깨며 강에서 헤엄을 친다.", "수달"), "1.2 물짐승")
		testkit.Equal(t, "sense", senseIn(t, knowledge, "She paid the money into her bank.", "bank"), "bank.1 firm")
		return knowledge
	}
	active := wantWhole("")
	testkit.Equal(t, "active version", active.Version, withRevision)
	testkit.Equal(t, "the user's sense", senseIn(t, active, "배달을 회사 수달에 주문했다.", "수달"), "mine.1 회사")
	testkit.Equal(t, "a sense whose code was given away", senseIn(t, active, "We stayed at the inn.", "inn"), "inn.1")
	testkit.Equal(t, "sense", senseIn(t, wantWhole(withPack), "We stayed at the inn.", "inn"), "inn.1 tavern")

	// A rollback writes the catalogue in today's format.
	testkit.Equal(t, "version rolled back to", must.Get(s.Activate(t.Context(), Previous)), withAdditions)
	must.Get(s.Prune(t.Context(), DefaultKeep))
	wantWhole("")
	wantWhole(withRevision[:6])
	testEditsOutliveMigration(t, s)
}
