package edit_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/edit"
	"github.com/imichi-dev/imichi/internal/must"
)

const sample = "../../testdata/edits/river.jsonl"

func read(content string) (*edit.Listing, error) {
	return edit.Read(strings.NewReader(content), "f.jsonl", nil)
}

func written(edits []edit.Edit) string {
	var file bytes.Buffer
	if err := edit.Write(&file, edits); err != nil {
		panic(err)
	}
	return file.String()
}

func TestTheManualsFileIsWrittenAsItIsRead(t *testing.T) {
	content := string(must.Get(os.ReadFile(sample)))
	manual := string(must.Get(os.ReadFile("../../docs/editing.md")))
	assert.Contains(t, manual, content)
	for _, op := range edit.Ops() {
		assert.Contains(t, manual, "`"+op+"`")
	}
	for _, saved := range []string{content, "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n\r\n"), strings.TrimSpace(content), strings.Replace(content, `"start": 4`, `"as": null, "start": 4.0`, 1)} {
		assert.Equal(t, content, written(must.Get(read(saved)).Edits))
	}
}

func TestAFaultNamesItsLineAndField(t *testing.T) {
	const label, correct = `{"op": "label", "concept": "1", "lang": "en", `, `{"op": "correct", "lexicon": "en", "text": "a 語", `
	for line, want := range map[string]string{
		`label,1,en,x`:                      "at byte 1: invalid character",
		`[{"op": "label"}]`:                 "each line must be one JSON object",
		`{"op": "label"`:                    "unexpected EOF",
		`{}`:                                "op: it must be one of add-concept, label,",
		`{"op": "label", "concept": 311}`:   "concept: it must be a string, in quotes",
		`{"op": "move", "parents": "1"}`:    "parents: it must be a list of strings",
		`{"op": "move", "concept": "1"}`:    "parents: it is missing",
		`{"op": "label", "op": "label"}`:    "duplicate",
		label + `"txt": "x"}`:               `"txt" is no field of an edit`,
		label + `"text": " "}`:              "text: it is missing",
		label + `"text": "x", "count": 1}`:  "count: label takes only concept, lang, text, kind",
		label + `"text": "x", "kind": "x"}`: "kind: it must be preferred, alternative or hidden",
		label + `"text": "a\nb"}`:           "text: it must be one line",
		label + `"text": "a\u001b"}`:        "text: it has a control character",
		label + "\"text\": \"\xff\"}":       "not UTF-8",
		label + `"text": "` + strings.Repeat("x", edit.MaxName+1) + `"}`:                   "text: it has 1001 bytes, and the limit is 1000",
		`{"op": "define", "concept": "1", "lang": "English", "text": "x"}`:                 "lang: it must be a language tag",
		`{"op": "add-concept", "concept": "1", "labels": {}}`:                              "labels: there must be from 1 to 100",
		`{"op": "move", "concept": "1", "parents": ["2", "2"]}`:                            "parents[1]: it is empty, or given twice",
		`{"op": "relate", "source": "1", "relation": "theme", "target": "2"}`:              "count: it must be a number from",
		`{"op": "relate", "source": "1", "relation": "theme", "target": "2", "count": -1}`: "count: it must be a number from",
		`{"op": "relate", "source": "1", "relation": "is-a", "target": "2", "count": 1}`:   "count: is-a has none",
		`{"op": "add-sense", "lexicon": "en", "lemma": "x", "pos": "n", "gloss": "x"}`:     "pos: it must be one of",
		correct + `"start": 0.5, "end": 1, "as": "name"}`:                                  "start: it must be a whole number",
		correct + `"end": 1, "as": "name"}`:                                                "start: it is missing",
		correct + `"start": 0, "end": 1}`:                                                  "sense: give either sense or as",
		correct + `"start": 0, "end": 4, "as": "name"}`:                                    "end: offset 4 is outside the text",
		correct + `"start": 1, "end": 2, "as": "name"}`:                                    "start: the span has only spaces",
		correct + `"start": 1, "end": 1, "as": "name"}`:                                    "end: it must be greater than start",
		correct + `"start": 2, "end": 3, "offsets": "byte", "as": "name"}`:                 "end: offset 3, in byte units, splits a character",
	} {
		_, err := read(label + `"text": "x"}` + "\n\n" + line)
		assert.ErrorContains(t, err, "f.jsonl:3: ", line)
		assert.ErrorContains(t, err, want, line)
	}
}

func TestFilesThatAreEmptyLongOrOfAnotherKind(t *testing.T) {
	_, err := read("\n")
	assert.EqualError(t, err, "f.jsonl: it has no edits")
	_, err = read(strings.Repeat("a,b\n", 1000))
	assert.Equal(t, 10, strings.Count(err.Error(), "f.jsonl:"))
	_, err = read(strings.Repeat(`{"op":"deprecate","concept":"1"}`+"\n", edit.MaxSet+1))
	assert.ErrorContains(t, err, "f.jsonl:100001: the limit is 100000 edits")
}

func FuzzRead(f *testing.F) {
	for line := range strings.Lines(string(must.Get(os.ReadFile(sample)))) {
		f.Add(line)
	}
	f.Add(`{"op": "add-sense", "lexicon": "ja", "lemma": " か\u3099 ", "pos": "noun", "gloss": "<&>\t\u2028", "concepts": []}`)
	f.Fuzz(func(t *testing.T, content string) {
		listing, err := read(content)
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "f.jsonl:"), err)
			return
		}
		require.NotEmpty(t, listing.Edits[0].Thing())
		require.Equal(t, listing.Edits, must.Get(read(written(listing.Edits))).Edits)
	})
}
