// Package tinybert makes a BERT model that is small enough for any test.
package tinybert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
	"github.com/stretchr/testify/require"
)

// The model's sizes.
const (
	Layers    = 2
	Heads     = 2
	Width     = 64
	Inner     = 128
	Positions = 40
)

// A Model is the contents of a model's three files, which a test may change.
type Model struct {
	Config, Tokenizer map[string]any
	Tensors           map[string]Tensor
	IDs               map[string]int // of the pieces
}

// A Tensor has its values row by row.
type Tensor struct {
	Shape  []uint64
	Values []float32
}

// New gives a model that knows of the world only that the words of each topic, which
// spaces separate, belong together. It spells any other word in ASCII letters.
// Its weights are random, but attention passes each token some of its neighbours.
func New(topics ...string) *Model {
	m := &Model{Tensors: map[string]Tensor{}, IDs: map[string]int{}}
	random := rand.New(rand.NewPCG(1, 1))
	noise := func(n int, spread float64) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(spread * random.NormFloat64())
		}
		return values
	}
	// put adds a tensor of noise, with more on its diagonal, or throughout a vector.
	put := func(name string, rows, columns int, spread float64, more float32) {
		t := Tensor{[]uint64{uint64(rows), uint64(columns)}, noise(max(rows, 1)*columns, spread)}
		step := columns + 1
		if rows == 0 {
			t.Shape, step = t.Shape[1:], 1
		}
		for i := 0; i < len(t.Values); i += step {
			t.Values[i] += more
		}
		m.Tensors[name] = t
	}
	var pieces []float32
	addPieces := func(topic []float32, spellings ...string) {
		for _, spelling := range spellings {
			m.IDs[spelling] = len(m.IDs)
			for d, own := range noise(Width, 0.3) {
				pieces = append(pieces, topic[d]+own)
			}
		}
	}
	addPieces(make([]float32, Width), "[UNK]", "[CLS]", "[SEP]", ".", ":")
	for letter := 'a'; letter <= 'z'; letter++ {
		addPieces(make([]float32, Width), string(letter), "##"+string(letter))
	}
	for _, topic := range topics {
		addPieces(noise(Width, 1), strings.Fields(topic)...)
	}
	m.Tensors["embeddings.word_embeddings.weight"] = Tensor{[]uint64{uint64(len(m.IDs)), Width}, pieces}
	put("embeddings.position_embeddings.weight", Positions, Width, 0.05, 0)
	put("embeddings.token_type_embeddings.weight", 2, Width, 0.05, 0)
	linear := func(name string, outputs, inputs int, spread float64, identity float32) {
		put(name+".weight", outputs, inputs, spread, identity)
		put(name+".bias", 0, outputs, 0.02, 0)
	}
	normalisation := func(name string) {
		put(name+".LayerNorm.weight", 0, Width, 0.05, 1)
		put(name+".LayerNorm.bias", 0, Width, 0.02, 0)
	}
	normalisation("embeddings")
	for l := range Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", l)
		linear(layer+"attention.self.query", Width, Width, 0.08, 0)
		linear(layer+"attention.self.key", Width, Width, 0.08, 0)
		linear(layer+"attention.self.value", Width, Width, 0.02, 1)
		linear(layer+"attention.output.dense", Width, Width, 0.02, 1)
		normalisation(layer + "attention.output")
		linear(layer+"intermediate.dense", Inner, Width, 0.1, 0)
		linear(layer+"output.dense", Width, Inner, 0.05, 0)
		normalisation(layer + "output")
	}
	m.Config = map[string]any{
		"model_type": "bert", "hidden_size": Width, "intermediate_size": Inner, "num_attention_heads": Heads, "num_hidden_layers": Layers,
		"vocab_size": len(m.IDs), "max_position_embeddings": Positions, "type_vocab_size": 2,
	}
	m.Tokenizer = map[string]any{
		"normalizer":    map[string]any{"type": "BertNormalizer", "lowercase": true, "handle_chinese_chars": true},
		"pre_tokenizer": map[string]any{"type": "BertPreTokenizer"},
		"model":         map[string]any{"vocab": m.IDs, "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100},
	}
	return m
}

// Write gives a new folder with the model's files.
func (m *Model) Write(t testing.TB) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "tiny-bert")
	require.NoError(t, os.Mkdir(dir, 0o755))
	write := func(name string) func([]byte, error) {
		return func(data []byte, err error) {
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
		}
	}
	views := map[string]safetensors.TensorView{}
	for name, tensor := range m.Tensors {
		data, err := binary.Append(nil, binary.LittleEndian, tensor.Values)
		require.NoError(t, err)
		views[name], err = safetensors.NewTensorView(safetensors.F32, tensor.Shape, data)
		require.NoError(t, err)
	}
	write("config.json")(json.Marshal(m.Config))
	write("tokenizer.json")(json.Marshal(m.Tokenizer))
	write("model.safetensors")(safetensors.Serialize(views, nil))
	return dir
}

// Files gives the paths of the three files in a model's folder.
func Files(dir string) (config, tokenizer, tensors string) {
	return filepath.Join(dir, "config.json"), filepath.Join(dir, "tokenizer.json"), filepath.Join(dir, "model.safetensors")
}
