// Package bert runs pretrained encoders of the BERT family (Devlin et al., 2019),
// with their weights in integers. It gives a vector for a text, and for any span of it.
package bert

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
	"github.com/imichi-dev/imichi/wsd/internal/subword"
)

// weights are an encoder as it is stored. A store cannot make them again, so their
// layout must not change without a new header and a reader for the old.
type weights struct {
	Layers, Heads, Width int32
	Epsilon              float32 // of layer normalisation
	Tokenizer            subword.Tokenizer
	Pieces               Vectors   // by token id
	Positions            []float32 // a vector for each place in a window, with the first segment's added
	// Each matrix has the columns of one layer after another.
	Attend, Merge  simd.Matrix // to queries, keys and values; from the heads' results
	Expand, Shrink simd.Matrix // the feed-forward network
	Gains, Biases  []float32   // of normalisation: the embeddings', then two for each layer
}

// header is four letters and the format's number.
const header = "imiw\x01\x00\x00\x00"

// Open gives the encoder whose stored form [Read] made. It shares the bytes' memory.
func Open(stored []byte) (*Encoder, error) {
	body, ok := bytes.CutPrefix(stored, []byte(header))
	if !ok {
		return nil, errors.New("the encoder's weights are not in a format that this release reads")
	}
	e := &Encoder{weights: new(weights), queue: newQueue()}
	if err := flat.Open(body, e.weights); err != nil {
		return nil, fmt.Errorf("the encoder's weights: %w", err)
	}
	e.layers = int(e.weights.Layers)
	return e, nil
}
