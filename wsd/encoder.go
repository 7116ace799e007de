package wsd

import (
	"context"
	"errors"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/model"
)

// An Encoder is a pretrained model of text. It is safe for concurrent use, and the
// requests of all the models that share one are encoded in common batches.
type Encoder struct{ bert *bert.Encoder }

// OpenEncoder opens stored weights. It shares their memory, so they must not change.
func OpenEncoder(weights []byte) (*Encoder, error) {
	e, err := bert.Open(weights)
	if err != nil {
		return nil, err
	}
	return &Encoder{e}, nil
}

// EncoderHeader is like [Header], for what a model learns with an encoder.
func EncoderHeader() []byte { return model.EncoderHeader() }

// Embed gives each text a vector of length 1: the mean of its tokens' last states.
func (e *Encoder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	encodings, err := e.bert.Encode(ctx, lists.Map(texts, func(s string) bert.Query { return bert.Query{Text: s} }))
	return lists.Map(encodings, func(encoding bert.Encoding) []float32 {
		vector := make([]float32, e.bert.Width())
		encoding.Whole.Unit().AddTo(vector, 1)
		return vector
	}), err
}

// UseEncoder gives a newly opened model the encoder that it was trained with, or one from
// [OpenLabels] any that knows its language. Without that, [Auto] is [Fast].
func (m *Model) UseEncoder(e *Encoder) error {
	if m.labels != nil {
		m.labels.UseEncoder(e.bert)
		return nil
	}
	if m.trained.Neural == nil {
		return errors.New("the model was trained without an encoder")
	}
	m.trained.Encoder = e.bert
	return nil
}

// Encoder gives the encoder that a trained lexicon answers with, or nil. It is always nil for a model from [OpenLabels].
func (m *Model) Encoder() *Encoder {
	if m.trained.Encoder == nil {
		return nil
	}
	return &Encoder{m.trained.Encoder}
}
