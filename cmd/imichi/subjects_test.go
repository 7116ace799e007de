package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	library "github.com/imichi-dev/imichi"
	"github.com/imichi-dev/imichi/internal/must"
)

func skyStore(t *testing.T) {
	t.Setenv("IMICHI_STORE", filepath.Join(t.TempDir(), "store"))
	imichi(t, "", "import", "../../testdata/sky.ttl").ends(0)
}

func TestAThesaurusTagsTextAsSoonAsItIsImported(t *testing.T) {
	t.Setenv("IMICHI_STORE", filepath.Join(t.TempDir(), "store"))
	imichi(t, "", "import").ends(0) // the starter, whose lexicons stay
	assert.Equal(t, "ja-starter", tag(t, "惑星を見た。").Lexicon)
	imichi(t, "", "import", "../../testdata/sky.ttl").ends(0)
	assert.Equal(t, "惑星", word(t, tag(t, "惑星を見た。"), "惑星").Sense.Concept.Label)
	assert.Equal(t, "Black holes", word(t, tag(t, "It is a BH."), "bh").Sense.Concept.Label)
}

func TestSubjectsAnswersEachFileInOrder(t *testing.T) {
	skyStore(t)
	t.Chdir(t.TempDir())
	write(t, "a.txt", "\uFEFFA black hole.\r\n")
	write(t, "b.html", `<p class="venus">행성</p>`)
	write(t, "c.txt", "\x98\x66\x90\xaf") // 惑星 in Shift JIS
	write(t, "empty.txt", "")
	r := imichi(t, "Metals", "subjects", "--json", "--label-lang", "en", "a.txt", "missing.txt", "b.html", "c.txt", "empty.txt", "-")
	r.ends(1, "missing.txt", "c.txt: it is not text in UTF-8", "empty.txt: it is empty", "3 of 6 documents got no answer")
	var found []string
	for line := range strings.Lines(r.out) {
		list := decode[library.SubjectList](t, line)
		for _, s := range list.Subjects {
			found = append(found, list.ID+" "+s.Label)
		}
	}
	assert.Equal(t, []string{"a.txt Black holes", "b.html Planets", "- Metals"}, found)
	imichi(t, "", "subjects", "--encoding", "shift-jis", "c.txt").ends(0, "100%", "惑星")
}

func TestSubjectsShowsTheFirstFew(t *testing.T) {
	skyStore(t)
	imichi(t, "Venus is a planet, and Venus is hot.", "subjects", "--limit", "1").ends(0, "2×  Venus", "and 1 more")
	imichi(t, "Venus is hot.", "subjects", "--implied").ends(0, "Planets", "implied by 7")
	imichi(t, "Hello.", "subjects").ends(0, "it mentions no concept")
	imichi(t, "", "subjects", "--limit", "-2").ends(exitUsage, "--limit")
	imichi(t, "", "subjects", "--lexicon", "none").ends(exitUsage, "en-labels")
}

func TestTheManualsSearchFindsAllThreeLanguages(t *testing.T) {
	for _, tool := range []string{"sh", "jq"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed", tool)
		}
	}
	example := regexp.MustCompile("(?s)```sh\n(.*?)```\\s*```text\n(.*?)```").FindStringSubmatch(strings.ReplaceAll(read(t, subjectsManual), "\r", ""))
	script := `imichi() { "$PROGRAM" "$@"; }` + "\n" + strings.ReplaceAll(example[1], "/tmp/", `"$SCRATCH"/`)
	shell := exec.CommandContext(t.Context(), "sh", "-ec", script)
	shell.Dir, shell.Env = "../../testdata", append(os.Environ(), asProgram+"=plain", "PROGRAM="+must.Get(os.Executable()), "SCRATCH="+t.TempDir())
	out, err := shell.CombinedOutput()
	assert.NoError(t, err)
	assert.Equal(t, example[2], string(out))
}

func TestLabelsFollowEditsWithoutTraining(t *testing.T) {
	skyStore(t)
	edit := func(lines string) result { return imichi(t, lines, "edit", "-", "--message", "more terms") }
	edit(`{"op": "label", "concept": "7", "lang": "en", "text": "Morning star"}
{"op": "add-concept", "concept": "C1", "parents": ["1"], "labels": {"en": "Comets", "ko": "혜성"}}`).ends(0)
	imichi(t, "A comet passed the morning star.", "subjects").ends(0, "C1", "Morning star")
	assert.Equal(t, "C1", string(word(t, tag(t, "혜성이 보인다."), "혜성").Sense.ID))
	edit(`{"op": "correct", "lexicon": "en-labels", "text": "Mercury is hot.", "start": 0, "end": 7, "concept": "9"}`).ends(0)
	assert.Equal(t, "9", string(word(t, tag(t, "Mercury is hot."), "mercury").Sense.ID))
	edit(`{"op": "deprecate", "concept": "9"}`).ends(0, "en-labels does not take it")
	imichi(t, "Mercury is hot.", "subjects").ends(0, "edit 1 of set 2 is kept but takes no effect")
}
