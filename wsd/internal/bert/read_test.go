package bert

import (
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit/tinybert"
)

func TestStoredLayoutStays(t *testing.T) {
	require.Equal(t, uint64(0x374e9f32129ddaeb), flat.Fingerprint[weights](), "stores hold weights in this layout, and cannot make them again")
}

func TestFaultsNameTheirFile(t *testing.T) {
	const bias = "encoder.layer.1.output.dense.bias"
	for want, spoil := range map[string]func(*tinybert.Model){
		`config.json: model_type is "mpnet"`:               func(m *tinybert.Model) { m.Config["model_type"] = "mpnet" },
		`config.json: hidden_act is "relu"`:                func(m *tinybert.Model) { m.Config["hidden_act"] = "relu" },
		"config.json: one of the model's sizes":            func(m *tinybert.Model) { delete(m.Config, "num_attention_heads") },
		"config.json: hidden_size and":                     func(m *tinybert.Model) { m.Config["num_attention_heads"] = 4 },
		"tokenizer.json: its ids are not all below":        func(m *tinybert.Model) { m.IDs["more"] = len(m.IDs) },
		"tokenizer.json: it is neither":                    func(m *tinybert.Model) { delete(m.Tokenizer, "normalizer") },
		"model.safetensors: it has no tensor " + bias:      func(m *tinybert.Model) { delete(m.Tensors, bias) },
		"model.safetensors: tensor " + bias + " holds NaN": func(m *tinybert.Model) { m.Tensors[bias].Values[3] = float32(math.NaN()) },
		"shape [128 64], but config.json makes it [64 64]": func(m *tinybert.Model) { m.Config["intermediate_size"] = 64 },
	} {
		m := tiny()
		spoil(m)
		_, err := Read(tinybert.Files(m.Write(t)))
		require.ErrorContains(t, err, want)
	}
}

func TestOtherNamesAndPositionsGiveTheSameWeights(t *testing.T) {
	m := tiny()
	want := must.Get(Read(tinybert.Files(m.Write(t))))
	const name = "embeddings.position_embeddings.weight"
	m.Config["model_type"], m.Config["pad_token_id"], m.Config["max_position_embeddings"] = "xlm-roberta", 1, tinybert.Positions+2
	m.Tensors[name] = tinybert.Tensor{
		Shape: []uint64{tinybert.Positions + 2, tinybert.Width}, Values: append(make([]float32, 2*tinybert.Width), m.Tensors[name].Values...),
	}
	for _, name := range slices.Collect(maps.Keys(m.Tensors)) {
		m.Tensors["roberta."+strings.Replace(name, "LayerNorm.weight", "LayerNorm.gamma", 1)] = m.Tensors[name]
		delete(m.Tensors, name)
	}
	require.Equal(t, want, must.Get(Read(tinybert.Files(m.Write(t)))))
}

func FuzzTensors(f *testing.F) {
	f.Add([]byte("\x38\x00\x00\x00\x00\x00\x00\x00" + `{"a":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}  abcd`))
	f.Add([]byte("version https://git-lfs.github.com/spec/v1"))
	path := f.TempDir() + "/model.safetensors"
	f.Fuzz(func(t *testing.T, data []byte) {
		require.NoError(t, os.WriteFile(path, data, 0o644))
		var values []float32
		if readTensors(path, func(t *tensors) { values = t.floats("a", 1) }) == nil {
			require.Len(t, values, 1)
		}
	})
}
