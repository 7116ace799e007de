package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/editing"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/store"
)

const (
	sampleTables = "../../testdata/river"
	sampleEdits  = "../../testdata/edits/river.jsonl"
)

func editedStore(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("IMICHI_STORE", dir)
	imichi(t, "", "import", sampleTables).ends(0)
	imichi(t, "", "edit", sampleEdits, "--dry-run", "--text", "The bank lends.").
		ends(0, "shore  ⇒  riverside", "31 lending ─agent→ F1 lender", "in “The bank lends.”", "Nothing was published")
	imichi(t, "", "edit", sampleEdits, "--message", "Tell them apart", "--author", "Ann").ends(0, "Published set 1")
	return dir
}

func TestEditsAreListedComparedExportedAndReverted(t *testing.T) {
	editedStore(t)
	imichi(t, "", "tag", "The bank keeps the flood out.").ends(0, "00 riverside")
	imichi(t, "", "diff").ends(0, `concepts ["70"]  ⇒  ["F1"]`, "in “The bank keeps the flood out.”: bank.2")
	imichi(t, "", "layers").ends(0, "edits")
	testkit.Equal(t, "the export", imichi(t, "", "edits", "--export").ends(0).out, read(t, sampleEdits))
	imichi(t, "", "edits", "--revert", "1", "--dry-run").ends(0, "riverside  ⇒  shore", "Nothing was published")
	imichi(t, "", "edits", "--revert", "1").ends(0, "Published set 2")
	sets := decode[[]editing.EditSet](t, imichi(t, "", "edits", "--json").ends(0).out)
	testkit.Equal(t, "the first set", sets[1].Author+": "+sets[1].Message, "Ann: Tell them apart")
	imichi(t, "", "edits", "--word", "bank").ends(0, "reverted by set 2", "Revert set 1")
	imichi(t, "", "rollback").ends(0, "lacks the last 1 set of edits")
}

func TestFaultsInEditing(t *testing.T) {
	editedStore(t)
	const label = `{"op": "label", "concept": "00", "lang": "en", "text": "coast"}` + "\n"
	imichi(t, label, "edit", "-").ends(2, "--message")
	imichi(t, label+"\n"+strings.Replace(label, "00", "000", 1), "edit", "-", "-m", "why").
		ends(1, "standard input:3: the label of concept 000 in en: concept: there is no such concept")
	imichi(t, label, "edit", "-", "-m", "why", "--seen", "0").ends(1, "Ann changed the label of concept 00 in en")
	imichi(t, "", "edits", "--revert", "9").ends(2, "--revert: there is no such set")
	imichi(t, "", "serve", "--edit", "--open", "--addr", "0.0.0.0:0").ends(2, "IMICHI_EDITOR")
	testkit.Equal(t, "sets", len(decode[[]editing.EditSet](t, imichi(t, "", "edits", "--json").out)), 1)
}

func TestEditsOutliveTheReplacementOfADamagedStore(t *testing.T) {
	dir := editedStore(t)
	active := decode[[]store.Entry](t, imichi(t, "", "versions", "--json").out)[0]
	testkit.Equal(t, "removing the ontology", os.Remove(filepath.Join(dir, active.Ontology+".imichi")), nil)
	imichi(t, "", "import", sampleTables).ends(1, "--replace")
	imichi(t, "", "import", sampleTables, "--replace").ends(0, "trained on its edits")
	imichi(t, "", "tag", "The bank keeps the flood out.").ends(0, "00 riverside")
}

func TestEditsOutliveTheReplacementOfADamagedCatalogue(t *testing.T) {
	catalogue := filepath.Join(editedStore(t), "imichi.json")
	write(t, catalogue, "{")
	imichi(t, "", "import", sampleTables, "--replace", "--dry-run").ends(0)
	testkit.Equal(t, "the catalogue after a dry run", read(t, catalogue), "{")
	imichi(t, "", "import", sampleTables, "--replace").ends(0)
	imichi(t, "", "edits").ends(0, "Tell them apart")
}

func TestSalvagedEditsDoNotGoToOtherConcepts(t *testing.T) {
	dir := editedStore(t)
	active := decode[[]store.Entry](t, imichi(t, "", "versions", "--json").out)[0]
	testkit.Equal(t, "removing the ontology", os.Remove(filepath.Join(dir, active.Ontology+".imichi")), nil)
	exchanged := editedRiver(t, "concepts.tsv", "shore\t물가", "water\t물", "water\t물", "shore\t물가")
	imichi(t, "", "import", exchanged, "--replace").ends(0, "the label of concept 00 in en, is kept but does not apply")
}

func TestASetThatARollbackLeftCanBePublishedAgain(t *testing.T) {
	editedStore(t)
	label := func(code, text string) string {
		imichi(t, `{"op": "label", "concept": "`+code+`", "lang": "en", "text": "`+text+`"}`, "edit", "-", "-m", "why").ends(0)
		return string(decode[[]store.Entry](t, imichi(t, "", "versions", "--json").out)[0].Version)
	}
	left := label("71", "riches")
	imichi(t, "", "rollback").ends(0, "--at "+left+" --set 2 --export")
	other := label("01", "waters")
	imichi(t, "", "rollback", left).ends(0, "--at "+other+" --set 2 --export")
	imichi(t, "", "rollback", other).ends(0)
	for i := range 11 {
		label("01", strings.Repeat("w", i+1))
	}
	imichi(t, imichi(t, "", "edits", "--at", left, "--set", "2", "--export").ends(0).out, "edit", "-", "-m", "again").ends(0, "riches")
}
