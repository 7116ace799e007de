package bert

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
	"github.com/imichi-dev/imichi/wsd/internal/subword"
)

// A config is what matters of a model's config.json.
type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Width        int     `json:"hidden_size"`
	Inner        int     `json:"intermediate_size"`
	Pieces       int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Pad          int     `json:"pad_token_id"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

// windowTokens bounds a window, whose cost grows with its square. The default
// models were trained on no longer ones.
const windowTokens = 128

// firstPosition is the row of the first token's position. RoBERTa counts from after its padding's id.
func (c *config) firstPosition() int {
	if c.Type == "xlm-roberta" {
		return c.Pad + 1
	}
	return 0
}

func readConfig(path string) (c config, _ error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	c = config{Activation: "gelu", PositionType: "absolute", Epsilon: 1e-12}
	switch err := json.Unmarshal(data, &c); {
	case err != nil:
		return c, err
	case c.Type != "bert" && c.Type != "xlm-roberta":
		return c, fmt.Errorf("model_type is %q, and must be bert or xlm-roberta", c.Type)
	case !slices.Contains([]string{"gelu", "gelu_new", "gelu_pytorch_tanh"}, c.Activation):
		return c, fmt.Errorf("hidden_act is %q, and must be gelu", c.Activation)
	case c.PositionType != "absolute":
		return c, fmt.Errorf("position_embedding_type is %q, and must be absolute", c.PositionType)
	case min(c.Layers, c.Heads, c.Width, c.Inner, c.Pieces, c.Segments, c.Pad+1) < 1 || c.Positions-c.firstPosition() < 3 || c.Epsilon <= 0:
		return c, errors.New("one of the model's sizes is missing or too small")
	case c.Width%simd.TileColumns != 0 || c.Inner%simd.TileColumns != 0 || c.Width%c.Heads != 0 || c.Width/c.Heads%simd.Block != 0:
		return c, fmt.Errorf("hidden_size and intermediate_size must be multiples of %d, and the size of a head of %d", simd.TileColumns, simd.Block)
	}
	return c, nil
}

// Read gives the stored form of a model, from the paths of its config.json,
// tokenizer.json and model.safetensors.
func Read(configPath, tokenizerPath, tensorsPath string) ([]byte, error) {
	c, err := readConfig(configPath)
	if err != nil {
		return nil, inFile(configPath, err)
	}
	w := weights{Layers: int32(c.Layers), Heads: int32(c.Heads), Width: int32(c.Width), Epsilon: c.Epsilon}
	data, err := os.ReadFile(tokenizerPath)
	if err == nil {
		w.Tokenizer, err = subword.Parse(data, c.Pieces)
	}
	if err != nil {
		return nil, inFile(tokenizerPath, err)
	}
	if err := readTensors(tensorsPath, func(t *tensors) { w.fill(&c, t) }); err != nil {
		return nil, inFile(tensorsPath, err)
	}
	return flat.Append([]byte(header), &w), nil
}

// inFile has an error name its file once.
func inFile(path string, err error) error {
	if _, named := errors.AsType[*os.PathError](err); named {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (w *weights) fill(c *config, t *tensors) {
	linear := func(m *simd.Matrix, name string, outputs, inputs int) {
		if weights, biases := t.floats(name+".weight", outputs, inputs), t.floats(name+".bias", outputs); t.err == nil {
			m.Append(weights, biases)
		}
	}
	normalisation := func(name string) {
		w.Gains = append(w.Gains, t.floats(name+".LayerNorm.weight", c.Width)...)
		w.Biases = append(w.Biases, t.floats(name+".LayerNorm.bias", c.Width)...)
	}
	positions := t.floats("embeddings.position_embeddings.weight", c.Positions, c.Width)
	segments := t.floats("embeddings.token_type_embeddings.weight", c.Segments, c.Width)
	if t.err != nil {
		return
	}
	for i, value := range positions[c.firstPosition()*c.Width : min(c.Positions, c.firstPosition()+windowTokens)*c.Width] {
		w.Positions = append(w.Positions, value+segments[i%c.Width])
	}
	for piece := range slices.Chunk(t.floats("embeddings.word_embeddings.weight", c.Pieces, c.Width), c.Width) {
		w.Pieces.Add(Pack(piece))
	}
	normalisation("embeddings")
	for l := 0; l < c.Layers && t.err == nil; l++ {
		layer := fmt.Sprintf("encoder.layer.%d.", l)
		for _, part := range []string{"query", "key", "value"} {
			linear(&w.Attend, layer+"attention.self."+part, c.Width, c.Width)
		}
		linear(&w.Merge, layer+"attention.output.dense", c.Width, c.Width)
		normalisation(layer + "attention.output")
		linear(&w.Expand, layer+"intermediate.dense", c.Inner, c.Width)
		linear(&w.Shrink, layer+"output.dense", c.Width, c.Inner)
		normalisation(layer + "output")
	}
}
