package kb

import (
	"fmt"
	"sync"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
	"github.com/imichi-dev/imichi/wsd/train"
)

// EncoderInfo describes the pretrained encoder that a volume was trained with.
type EncoderInfo struct {
	Credit   lexicon.Credit `json:"credit"`
	Revision string         `json:"revision,omitempty" doc:"The commit on the model hub; absent for a folder."`
	Digest   string         `json:"digest" doc:"Of the weights as they are stored."`
}

// An Encoder is a pretrained encoder to train with.
type Encoder struct {
	EncoderInfo
	Weights Part
	Cache   string // as in [train.Encoder]
}

// TrainedWith gives the volume's encoder, or nil.
func (v *Volume) TrainedWith() *Encoder {
	if v.Encoder == nil {
		return nil
	}
	return &Encoder{EncoderInfo: *v.Encoder, Weights: v.Weights}
}

// forTraining fetches the weights. It gives nil for nil.
func (e *Encoder) forTraining() (*train.Encoder, error) {
	if e == nil {
		return nil, nil
	}
	weights, err := e.Weights()
	return &train.Encoder{Weights: weights, Cache: e.Cache}, err
}

// encoders opens each of a version's encoders once, by its digest, for all the volumes that use it.
type encoders map[string]func() (*wsd.Encoder, error)

func encodersOf(volumes []*Volume) encoders {
	all := encoders{}
	for _, v := range volumes {
		if v.Encoder != nil {
			all[v.Encoder.Digest] = sync.OnceValues(func() (*wsd.Encoder, error) { return decode(v, v.Weights, wsd.OpenEncoder) })
		}
	}
	return all
}

// giveTo gives a volume's newly opened model its encoder, if it has one.
func (all encoders) giveTo(m *wsd.Model, v *Volume) error {
	if v.Encoder == nil {
		return nil
	}
	e, err := all[v.Encoder.Digest]()
	if err != nil {
		return err
	}
	if err := m.UseEncoder(e); err != nil {
		return fmt.Errorf("lexicon %s: %w", v.Name, err)
	}
	return nil
}
