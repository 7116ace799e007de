package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/imichi-dev/imichi/internal/eval"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/store"
)

func versions(t *testing.T) []store.Entry {
	t.Helper()
	return decode[[]store.Entry](t, imichi(t, "", "versions", "--json").ends(0).out)
}

func TestSurvivingIDsKeepTheirMeaning(t *testing.T) {
	riverStore(t)
	const sentence = "We sat on the bank of the river."
	before := tag(t, sentence)
	next := editedRiver(t, "en/senses.tsv",
		"bank.1\t", "bank.3\tbank\tnoun\ta row of switches\t7\nbank.4\tbank\tnoun\ta store of blood\t7\n# bank.1\t")
	imichi(t, "", "diff", next, "--text", "The bank lends money.").ends(0, "Senses of en (3)", "a row of switches", "Answers (1)")
	testkit.Equal(t, "versions after a diff", len(versions(t)), 1)

	imichi(t, "", "import", next).ends(0, "replaced")
	after := tag(t, sentence)
	testkit.Equal(t, "a new version", after.Version != before.Version, true)
	for _, w := range []string{word(t, before, "bank").Sense.Gloss, word(t, after, "bank").Sense.Gloss} {
		testkit.Equal(t, "gloss", w, "the land beside a river")
	}
	testkit.Equal(t, "id", word(t, after, "bank").Sense.ID, "bank.2")
	for _, c := range word(t, after, "bank").Candidates {
		testkit.Equal(t, "the dropped sense is a candidate", c.ID == "bank.1", false)
	}
	testkit.Equal(t, "the old model", word(t, tag(t, "bank", "--at", "previous"), "bank").Sense.ID, "bank.1")

	imichi(t, "", "diff").ends(0, string(before.Version+" → "+after.Version), "removed")
	imichi(t, "", "versions", "--prune", "--keep", "0").ends(0, "active  "+string(after.Version), string(before.Version))
	imichi(t, "", "rollback").ends(0, string(before.Version))
	testkit.Equal(t, "after a rollback", tag(t, sentence).Version, before.Version)
	imichi(t, "", "rollback", string(after.Version[:6])).ends(0, string(after.Version))
}

func TestAFailedImportChangesNothing(t *testing.T) {
	riverStore(t)
	old := tag(t, "bank").Version
	badLastRow := editedRiver(t, "relations.tsv", "01\t4", "01\tmany")
	imichi(t, "", "validate", badLastRow).ends(exitFailed, "relations.tsv:5", "[bad-number]")
	imichi(t, "", "import", badLastRow).ends(exitFailed, "relations.tsv:5", "1 error")
	failed := decode[importResult](t, imichi(t, "", "import", "--json", badLastRow).ends(exitFailed).out)
	testkit.Equal(t, "findings", len(failed.Findings), 1)
	imichi(t, "", "import", write(t, filepath.Join(t.TempDir(), "concepts.tsv"), "")).ends(exitFailed, "[empty]")

	changed := editedRiver(t, "relations.tsv", "70\t4", "70\t")
	imichi(t, "", "validate", changed).ends(0, "valid, with 1 warning")
	imichi(t, "", "validate", changed, "--strict").ends(exitFailed, "[assumed]")
	imichi(t, "", "import", changed, "--dry-run").ends(0, "Nothing was published")
	imichi(t, "", "import").ends(0, "Nothing to import")
	imichi(t, "", "import", "../../testdata/river").ends(0, "active already")
	testkit.Equal(t, "version", tag(t, "bank").Version, old)
	testkit.Equal(t, "versions", len(versions(t)), 1)
}

func TestAnImportStoppedMidwayLeavesTheOldVersion(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process an interrupt")
	}
	riverStore(t)
	old := tag(t, "bank").Version
	source, raw := editedRiver(t, "relations.tsv", "01\t4", "01\t5"), []string{"text"}
	for i := range 3000 { // so that training is still under way when the signal comes
		raw = append(raw, fmt.Sprintf("We sat by the river for %d days and lent money to the bank.", i))
	}
	write(t, filepath.Join(source, "en", "raw.tsv"), strings.Join(raw, "\n"))

	for signal, want := range map[os.Signal]int{os.Interrupt: exitInterrupted, os.Kill: -1} {
		cmd := process(t, "plain", "import", source)
		progress, err := cmd.StderrPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		for lines := bufio.NewScanner(progress); lines.Scan() && !strings.Contains(lines.Text(), "building the ontology"); {
			t.Log(lines.Text())
		}
		testkit.Equal(t, "signalling", cmd.Process.Signal(signal), nil)
		_, _ = io.Copy(io.Discard, progress)
		if exit, ok := errors.AsType[*exec.ExitError](cmd.Wait()); !ok || exit.ExitCode() != want {
			t.Errorf("after %v the import ended with %v, want status %d", signal, exit, want)
		}
		testkit.Equal(t, "version", tag(t, "bank").Version, old)
	}
	imichi(t, "", "import", source).ends(0, "Published")
	testkit.Equal(t, "versions", len(versions(t)), 2)
}

func TestExportedTablesImportAsTheSameVersion(t *testing.T) {
	riverStore(t)
	out := filepath.Join(t.TempDir(), "out")
	imichi(t, "", "export", out).ends(0, "concepts.tsv")
	imichi(t, "", "export", out).ends(exitFailed)
	imichi(t, "", "diff", out, "--replace").ends(0, "Nothing differs")
}

func TestLearnedRelationsImport(t *testing.T) {
	riverStore(t)
	dir := t.TempDir()
	rules := write(t, filepath.Join(dir, "rules.tsv"), imichi(t, "", "learn", "--print-rules").ends(0).out)
	testkit.Equal(t, "the rules", strings.Contains(read(t, rules), "theme"), true)
	table := filepath.Join(dir, "relations.tsv")
	imichi(t, "She lends money.\nHe lends money.\n", "learn", "-o", table).ends(0)
	testkit.Equal(t, "counts", read(t, table), "source\trelation\ttarget\tcount\tevidence\n31\ttheme\t71\t2\ten:lend money=2\n")
	imichi(t, "", "import", table, "--remove", "ontology/relations").ends(0, "7 relations")
}

func TestLayersAreListedAndRemoved(t *testing.T) {
	riverStore(t)
	first := tag(t, "bank").Version
	table := write(t, filepath.Join(t.TempDir(), "relations-news.tsv"), "source\trelation\ttarget\n01\tcontains\t71\n")
	imichi(t, "", "import", table).ends(0, "11 relations", "added  ontology/relations-news  1 row")
	imichi(t, "", "layers").ends(0, "ontology/concepts", "ontology/relations-news")
	testkit.Equal(t, "layers before", len(decode[[]kb.LayerInfo](t, imichi(t, "", "layers", "--json", "--at", "previous").ends(0).out)), 3)

	imichi(t, "", "import", "--remove", "news").ends(exitFailed, "ontology/relations-news")
	imichi(t, "", "diff", "--remove", "ontology/relations-news").ends(0, "Layers (1)", "Relations (1)")
	imichi(t, "", "import", "--remove", "ontology/relations-news").ends(0, "removed")
	testkit.Equal(t, "version", tag(t, "bank").Version, first)
}

func TestEvalWarnsUntilTheTextIsHeldOut(t *testing.T) {
	riverStore(t)
	key := filepath.Join(t.TempDir(), "answers.key")
	imichi(t, "", "eval", "../../testdata/river.jsonl", "--method", "baseline,example", "--by", "word,stage", "--errors", "--write-key", key).
		ends(0, "1 of 2 targets are in text that the lexicon was trained on", "Ducks sat on the [bank]", "bank noun", "50.0")
	testkit.Equal(t, "key", read(t, key), "a.t000 bank.1\nb.t000 bank.1\n")

	other := write(t, filepath.Join(t.TempDir(), "more.txt"), "The bank keeps my money.\n")
	imichi(t, "", "import", "--holdout", "../../testdata", "--holdout", other, "../../testdata/river").ends(0, "held out 2 examples")
	imichi(t, "", "import", "../../testdata/river").ends(0, "Published")
	imichi(t, "", "import", "--holdout", "../../testdata", "--holdout", other).ends(0, "held out 2 examples")
	report := decode[eval.Report](t, imichi(t, "", "eval", "../../testdata/river.jsonl", "--json", "--method", "all").ends(0).out)
	testkit.Equal(t, "trained on", report.TrainedOn, 0)
	testkit.Equal(t, "methods", len(report.Methods), 13)
}
