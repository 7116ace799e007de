package eval_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/ulikunitz/xz"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/eval"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

func trained(lex *lexicon.Lexicon) *kb.KnowledgeBase {
	o := must.Get(graph.New([]graph.Concept{{Code: "0"}}, nil, nil))
	return kb.New(o, []*kb.Volume{must.Get(kb.Train(context.Background(), lex, o, nil))}, nil)
}

func small() *kb.KnowledgeBase {
	noun := text.Noun.Set()
	return trained(&lexicon.Lexicon{Name: "small", Lang: "en", Senses: []lexicon.Sense{
		{ID: "bank.1", Lemma: "bank", POS: noun, Gloss: "a lender", Examples: []string{"The bank lends."}},
		{ID: "bank.2", Lemma: "bank", POS: noun, Gloss: "a shore"},
		{ID: "hotdog.1", Lemma: "hot dog", POS: noun, Gloss: "a sausage in a roll"},
	}})
}

func Example() {
	set := must.Get(eval.Read("testdata/tiny.data.xml", ""))
	results := must.Get(eval.Run(context.Background(), small(), []*eval.Set{set}, eval.Options{Methods: []wsd.Method{wsd.Baseline}}))
	fmt.Printf("%s: F %.1f\n", set.Records[0].Text, results.Report().Methods[0].F.Value)
	for _, m := range results.Mistakes() {
		fmt.Printf("line %d, [%d, %d): %s, not %s\n", m.Line, m.Start, m.End, m.GoldGloss, m.Gloss)
	}
	_ = results.WriteKey(os.Stdout)
	// Output:
	// Cafés & banks sell hot dogs: F 50.0
	// line 4, [8, 13): a shore, not a lender
	// d000.s000.t000 bank.1
	// d000.s000.t001 hotdog.1
}

func file(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func line(s string, start, end int, gold string) string {
	return fmt.Sprintf(`{"text": %q, "targets": [{"start": %d, "end": %d, "pos": "noun", "gold": [%q]}]}`+"\n", s, start, end, gold)
}

func TestFiguresMatchThoseWorkedOutByHand(t *testing.T) {
	set := must.Get(eval.Read(file(t, "set.jsonl",
		line("The bank lends.", 4, 8, "bank.1")+line("A steep bank.", 8, 12, "bank.2")+
			line("A hot dog.", 2, 9, "hotdog.1")+line("A florbix.", 2, 9, "florbix.1")), ""))
	options := eval.Options{Methods: []wsd.Method{wsd.Grammar}}
	report := must.Get(eval.Run(t.Context(), small(), []*eval.Set{set}, options)).Report(eval.Breakdowns()...)
	grammar, baseline := report.Methods[0], report.Methods[1]
	for what, pair := range map[string][2]float64{
		"precision":      {baseline.Precision.Value, 200.0 / 3},
		"recall":         {baseline.Recall.Value, 50},
		"its lower end":  {baseline.Recall.Low, 15.004}, // Wilson's, for 2 of 4
		"its upper end":  {baseline.Recall.High, 84.996},
		"F":              {baseline.F.Value, 400.0 / 7},
		"applicability":  {baseline.Applicability.Value, 75},
		"calibration":    {baseline.CalibrationError, 50.0 / 3}, // bank is 0.75 sure twice, and right once
		"grammar's F":    {grammar.F.Value, 40},
		"its gain":       {grammar.Gain.Value, -25},
		"the gain's end": {grammar.Gain.High, -25 + 25*1.96*math.Sqrt(0.75)},
		"trained on":     {float64(report.TrainedOn), 1},
		"out of reach":   {float64(report.OutOfReach), 1},
	} {
		if math.Abs(pair[0]-pair[1]) > 0.01 {
			t.Errorf("%s is %v, want %v", what, pair[0], pair[1])
		}
	}
	var rows []string
	for _, g := range report.Words {
		rows = append(rows, fmt.Sprint(g.Name, " ", g.Methods[1].Recall.Value))
	}
	for _, s := range report.Stages {
		rows = append(rows, fmt.Sprint(s.Stage, " ", s.Applicability.Value))
	}
	if got, want := strings.Join(rows, ", "), "bank noun 50, florbix noun 0, hot dog noun 100, single 25, abstained 50, unknown 25"; got != want {
		t.Errorf("the rows are %s, want %s", got, want)
	}
}

func TestBadSetsAreRefusedWithTheirLine(t *testing.T) {
	good := line("bank", 0, 4, "bank.1")
	for _, c := range []struct{ name, content, key, want string }{
		{"a.jsonl", good + "\n{", "", "a.jsonl:3: unexpected end"},
		{"a.jsonl", line("bank", 0, 5, "bank.1"), "", "a.jsonl:1: targets[0]: [0, 5) is no span"},
		{"a.jsonl", `{"text": "bank", "targets": [{"start": 0, "end": 4}]}`, "", `no "gold"`},
		{"a.jsonl", strings.Replace(good, `"end": 4`, `"end": 3.5`, 1), "", "a.jsonl:1: targets[0]: the offsets must be whole numbers"},
		{"a.jsonl", strings.Replace(good, `"end": 4`, `"end": "4"`, 1), "", "a.jsonl:1: targets.end must be a number"},
		{"a.jsonl", `{"text": "bank"}`, "", "has no targets"},
		{"a.jsonl", good + strings.Replace(good, `"gold"`, `"pos": "n", "gold"`, 1), "", "a.jsonl:2: targets[0].pos"},
		{"a.jsonl.gz", good, "", "gzip"},
		{"a.data.xml", "<corpus/>", "", "a.gold.key.txt"},
		{"a.xml", "<corpus>\n<sentence><instance id='x'>a</instance></sentence>", "testdata/tiny.gold.key.txt", `a.xml:2: the key file lacks instance "x"`},
		{"a.xml", "<corpus>", "testdata/tiny.gold.key.txt", "unexpected EOF"},
	} {
		set, err := eval.Read(file(t, c.name, c.content), c.key)
		if err == nil {
			_, err = eval.Run(t.Context(), small(), []*eval.Set{set}, eval.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %s", c.content, err, c.want)
		}
	}
}

func TestACompressedSetFindsItsKey(t *testing.T) {
	var packed bytes.Buffer
	w := must.Get(xz.NewWriter(&packed))
	must.Get(w.Write(must.Get(os.ReadFile("testdata/tiny.data.xml"))))
	require.NoError(t, w.Close())
	path := file(t, "a.data.xml.xz", packed.String())
	key := must.Get(os.ReadFile("testdata/tiny.gold.key.txt"))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "a.gold.key.txt"), key, 0o600))

	set, err := eval.Read(path, "")
	require.NoError(t, err)
	assert.Equal(t, must.Get(eval.Read("testdata/tiny.data.xml", "")).Records, set.Records)
}

func TestSpacesAndFloatOffsetsReadAsACleanSet(t *testing.T) {
	read := func(target string) []eval.Record {
		return must.Get(eval.Read(file(t, "a.jsonl", `{"text": "A bank.", "targets": [`+target+`]}`), "")).Records
	}
	assert.Equal(t, read(`{"start": 2, "end": 6, "lemma": "bank", "pos": "noun", "gold": ["bank.1"]}`),
		read(`{"start": 2.0, "end": 6.0, "lemma": " bank ", "pos": "NOUN ", "gold": [" bank.1"]}`))
}

func FuzzRead(f *testing.F) {
	f.Add(runningText)
	f.Fuzz(func(t *testing.T, content string) {
		set, err := eval.Read(file(t, "a.jsonl", content), "")
		if err != nil {
			return
		}
		for _, r := range set.Records {
			for _, target := range r.Targets {
				assert.True(t, 0 <= target.Start && target.Start < target.End && target.End <= len([]rune(r.Text)))
			}
		}
	})
}
