package bert

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/imichi-dev/imichi/internal/hub"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/subword"
)

// developmentTexts gives those of the development sets whose names begin with a pattern.
func developmentTexts(t *testing.T, pattern string) (texts []string) {
	for _, path := range must.Get(filepath.Glob(filepath.Join(testkit.Bench(t), pattern+"-*dev.jsonl.gz"))) {
		for records := json.NewDecoder(must.Get(gzip.NewReader(bytes.NewReader(must.Get(os.ReadFile(path)))))); records.More(); {
			var record struct{ Text string }
			require.NoError(t, records.Decode(&record))
			texts = append(texts, record.Text)
		}
	}
	return texts
}

// TestAgainstPyTorch downloads both default models, for itself and again for Python.
func TestAgainstPyTorch(t *testing.T) {
	python := os.Getenv("IMICHI_TEST_TORCH")
	if python == "" {
		t.Skip("IMICHI_TEST_TORCH is not set")
	}
	for lang, sets := range map[text.Lang]string{"en": "en", "ja": "[jk][ao]"} {
		texts := developmentTexts(t, sets)
		model := must.Get(hub.Client{Endpoint: os.Getenv("HF_ENDPOINT")}.Get(t.Context(), hub.Default(lang)))
		command := exec.CommandContext(t.Context(), python, "testdata/reference.py", hub.Default(lang), model.Revision, strconv.Itoa(len(texts)/300))
		command.Stdin, command.Stderr = bytes.NewReader(must.Get(json.Marshal(texts))), os.Stderr
		var references []struct {
			IDs    []int32
			States []float64
		}
		require.NoError(t, json.Unmarshal(must.Get(command.Output()), &references))
		require.Len(t, references, len(texts))

		e := must.Get(Open(must.Get(Read(model.Paths[hub.Config], model.Paths[hub.Tokenizer], model.Paths[hub.Tensors]))))
		var cosines []float64
		for i, want := range references {
			ids := lists.Map(e.weights.Tokenizer.Split(texts[i]), func(token subword.Token) int32 { return token.ID })
			require.Equal(t, want.IDs[1:len(want.IDs)-1], ids, texts[i])
			if want.States == nil {
				continue
			}
			states := lists.Map(new(workspace).forward(e.weights, e.layers, e.windows(texts[i])), func(x float32) float64 { return float64(x) })
			for at := 0; at < len(states); at += e.Width() {
				a, b := states[at:][:e.Width()], want.States[at:][:e.Width()]
				cosines = append(cosines, floats.Dot(a, b)/floats.Norm(a, 2)/floats.Norm(b, 2))
			}
		}
		slices.Sort(cosines)
		t.Logf("%s: the same ids for %d texts; cosines of %d tokens: mean %.4f, lowest 1%% under %.4f, lowest %.4f",
			hub.Default(lang), len(texts), len(cosines), stat.Mean(cosines, nil), cosines[len(cosines)/100], cosines[0])
		assert.Greater(t, cosines[len(cosines)/100], 0.99)
	}
}
