package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/imichitest/neo4jtest"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

func span(w wsd.Word) [2]int { return [2]int{w.Start, w.End} }

func TestDecomposedTextGetsTheSameSense(t *testing.T) {
	const sentence = "그 부자는 돈이 많다."
	composed, decomposed := word(t, tag(t, sentence), "부자"), word(t, tag(t, norm.NFD.String(sentence)), "부자")
	testkit.Equal(t, "composed", span(composed), [2]int{2, 4})
	testkit.Equal(t, "decomposed", span(decomposed), [2]int{3, 7})
	testkit.Equal(t, "sense", decomposed.Sense.ID, composed.Sense.ID)
	testkit.Equal(t, "concept", composed.Sense.Concept.Code, "538") // the rich, and not father and son

	dir := t.TempDir()
	write(t, filepath.Join(dir, "senses.tsv"), norm.NFD.String("id\tlemma\tpos\tgloss\nrich\t부자\tnoun\t돈이 많은 사람\n"))
	t.Setenv("IMICHI_STORE", t.TempDir())
	imichi(t, "", "import", "../../testdata/river/concepts.tsv", dir).ends(0)
	testkit.Equal(t, "by a decomposed lexicon", word(t, tag(t, sentence), "부자").Sense.ID, "rich")
}

func TestOffsetsCountTheTextAsSent(t *testing.T) {
	answer := tag(t, "  간장을\t\t넣었다.\u2028국이 짜다.")
	testkit.Equal(t, "간장", span(word(t, answer, "간장")), [2]int{2, 4})
	testkit.Equal(t, "국", span(word(t, answer, "국")), [2]int{12, 13})
	testkit.Equal(t, "타다", word(t, tag(t, "배를 탔다."), "타다").Surface, "탔")

	legacy, err := korean.EUCKR.NewEncoder().String("배를 탔다.")
	testkit.Equal(t, "encoding", err, nil)
	testkit.Equal(t, "in EUC-KR", span(word(t, tag(t, legacy, "--encoding", "euc-kr"), "타다")), [2]int{3, 4})
	imichi(t, legacy, "tag", "--json").ends(exitFailed, "not UTF-8")
}

func TestALoneWordAlwaysFallsBack(t *testing.T) {
	check := func(t *testing.T) {
		lines := strings.Split(strings.TrimSpace(imichi(t, strings.Repeat(`{"text": "bank"}`+"\n", 50), "tag", "--jsonl").ends(0).out), "\n")
		testkit.Equal(t, "answers", len(lines), 50)
		for _, line := range lines {
			w := word(t, decode[wsd.Answer](t, line), "bank")
			testkit.Equal(t, "status", w.Status, wsd.Fallback)
			testkit.Equal(t, "sense", w.Sense.ID, "bank.1")
		}
	}
	t.Run("folder", func(t *testing.T) {
		riverStore(t)
		check(t)
	})
	t.Run("Neo4j", func(t *testing.T) {
		db := neo4jtest.Start(t, neo4jtest.Options{})
		t.Setenv("IMICHI_STORE", db.URI)
		t.Setenv("NEO4J_USERNAME", db.Username)
		t.Setenv("NEO4J_PASSWORD", db.Password)
		imichi(t, "", "tag", "bank").ends(exitFailed, "the store is empty")
		imichi(t, "", "import", "../../testdata/river").ends(0, "Published version")
		check(t)
	})
}

func TestABadLineFailsAlone(t *testing.T) {
	riverStore(t)
	cases := []struct{ line, want string }{
		{"\ufeff" + `{"id": "a", "text": "bank"}` + "\r", `"offsets":"byte"`},
		{`{"id": "b", "text": "bank", "offsets": "utf16"}`, `"offsets":"utf16"`},
		{`{"id": "c", "text": "bank", "metod": "svm"}`, `{"id":"c","line":3,"error":"bad JSON: unknown field \"metod\""}`},
		{`bank`, `"line":4,"error":"the line must be a JSON object`},
		{`{"text": 7}`, `"line":5,"error":"text: it cannot be a JSON number"`},
		{`{"text": "bank"} {}`, `"line":6,"error":"the line goes on`},
		{"{\"text\": \"\xff\"}", `"line":7,"error":"the text is not UTF-8"`},
		{strings.Repeat("x", textfile.MaxLine+1), `"line":8,"error":"the line is longer`},
		{`{"text": "bank", "targets": [{"start": 0, "end": 9}]}`, `"line":9,"error":"targets[0].end`},
		{`{"id": "last", "text": "bank"}`, `{"id":"last","version"`},
	}
	var input []string
	for _, c := range cases {
		input = append(input, c.line)
	}
	r := imichi(t, strings.Join(input, "\n"), "tag", "--jsonl", "--offsets", "byte").ends(exitFailed, "7 of 10 lines", "line 3")
	for i, line := range strings.SplitN(r.out, "\n", len(cases)) {
		if !strings.Contains(line, cases[i].want) {
			t.Errorf("line %d is %s, want %s in it", i+1, line, cases[i].want)
		}
	}
}

func TestEachAnswerComesBeforeTheNextRequest(t *testing.T) {
	riverStore(t)
	stdin, requests := io.Pipe()
	answers, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- run(t.Context(), []string{"tag", "--jsonl"}, stdin, stdout, os.Stderr)
		stdout.Close()
	}()
	lines := bufio.NewScanner(answers)
	for _, id := range []string{"1", "2", "3"} {
		fmt.Fprintf(requests, `{"id": %q, "text": "bank"}`+"\n", id)
		lines.Scan()
		testkit.Equal(t, "id", decode[wsd.Answer](t, lines.Text()).ID, id)
	}
	requests.Close()
	testkit.Equal(t, "status", <-status, 0)
}

func TestTagForPeople(t *testing.T) {
	riverStore(t)
	imichi(t, "", "tag", "They", "sat", "on", "the", "bank", "of", "a", "river.").ends(0, "sat (sit)", "00 shore", "the land beside a river")
	imichi(t, "", "tag", "--explain", "--method", "ontology", "They sat on the bank.").ends(0, "evidence", "30 sitting ─location→ 00 shore", "cost 2.30")

	r := imichi(t, "a \x1b[2Jbank\n\n\xff\nriver", "tag").ends(exitFailed, `a \x1b[2Jbank`, "line 3: the text is not UTF-8", "a wide stream")
	testkit.Equal(t, "an escape in the output", strings.Contains(r.out+r.err, "\x1b"), false)
	imichi(t, strings.Repeat("a", 4*text.MaxLength+1), "tag", "--json").ends(exitFailed, "limit of 100000")
}

func TestTheEmptyDefaultStoreAnswersFromTheStarter(t *testing.T) {
	testkit.Equal(t, "messages", imichi(t, "", "tag", "bank").ends(0, "en-starter").err, "")
}

func TestTextAsAppsHaveIt(t *testing.T) {
	imichi(t, "<p class=\"a long class\">\n<b>電\n話</b>を</p>", "tag", "--format", "html", "--words", "all").ends(0, "電話を  (ja", "particle")
	testkit.Equal(t, "a wrapped word", span(word(t, tag(t, "電\n話", "--line-breaks", "ignore"), "電話")), [2]int{0, 3})
	imichi(t, `{"text": "<i>食べた</i>", "targets": [{"at": 5}]}`, "tag", "--jsonl", "--format", "html").
		ends(0, `"reading":"たべ"`, `"phrase":{"start":3,"end":6}`)
}

func TestLanguagesMayHaveAnyCaseAndRegion(t *testing.T) {
	want := imichi(t, "", "tag", "--json", "--lang", "en", "--equivalents", "ja", "a river").ends(0, `"ja":`).out
	testkit.Equal(t, "flags", imichi(t, "", "tag", "--json", "--lang", "en-US", "--equivalents", "JA_jp", "a river").ends(0).out, want)
	imichi(t, `{"text": "a river", "lang": "EN", "equivalents": ["ja-JP"]}`, "tag", "--jsonl").ends(0, `"lang":"en"`, `"ja":`)
	imichi(t, "", "tag", "--equivalents", "ja-JP", "a river").ends(0, "川")
	imichi(t, "", "tag", "--lang", "fr-FR", "a river").ends(exitUsage, "must be one of")
}
