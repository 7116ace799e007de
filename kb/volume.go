package kb

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
	"github.com/imichi-dev/imichi/wsd/train"
)

// A Volume is a trained lexicon, in the two parts that a store keeps: the
// model, which answers, and the packed source, which export and retraining read.
type Volume struct {
	Info
	Model, Source Part
	Weights       Part // of its encoder, if it has one
	// Usable, which a store sets, gives Model unless that is outdated, and then
	// a model that was trained again.
	Usable func() (model []byte, retrained bool, err error)
	// Remote, which a store sets, says that fetching the model may take seconds.
	Remote bool
	// Details, if set, gives a fuller Info than was known before training.
	Details func() Info
}

// Describe gives all that is known of the volume. For one that is trained on
// demand, as the starter's are, it waits for that.
func (v *Volume) Describe() Info {
	if v.Details != nil {
		return v.Details()
	}
	return v.Info
}

// Info describes a volume without opening it. Stores keep it as JSON.
type Info struct {
	Name         string           `json:"name"`
	Lang         text.Lang        `json:"lang"`
	Title        string           `json:"title,omitempty"`
	Words        int              `json:"words"`
	Senses       int              `json:"senses" doc:"Each word of a synset counts."`
	Credits      []lexicon.Credit `json:"credits"`
	ModelDigest  string           `json:"model_digest"`
	SourceDigest string           `json:"source_digest"`
	Detached     Detached         `json:"detached,omitempty"`
	Encoder      *EncoderInfo     `json:"encoder,omitempty"`
}

// A Part fetches some bytes of a volume. Nobody changes them, and a model's
// must stay valid for as long as any answer made from it is in use.
type Part func() ([]byte, error)

// Digest gives the digest of a part, as [Info] holds it: SHA-256 in hexadecimal.
func Digest(part []byte) string {
	sum := sha256.Sum256(part)
	return hex.EncodeToString(sum[:])
}

// Train analyses the lexicon's text and trains every method on it. The same
// lexicon and ontology give the same volume. Progress may be nil.
func Train(ctx context.Context, lex *lexicon.Lexicon, o *graph.Ontology, progress func(stage string)) (*Volume, error) {
	return TrainWith(ctx, lex, o, nil, progress)
}

// TrainWith is like [Train], with an encoder unless that is nil.
func TrainWith(ctx context.Context, lex *lexicon.Lexicon, o *graph.Ontology, e *Encoder, progress func(stage string)) (*Volume, error) {
	encoder, err := e.forTraining()
	if err != nil {
		return nil, err
	}
	model, err := train.RunWith(ctx, lex, o, encoder, progress)
	if err != nil {
		return nil, err
	}
	source, err := lex.Pack()
	if err != nil {
		return nil, fmt.Errorf("packing lexicon %s: %w", lex.Name, err)
	}
	v := &Volume{
		Info: Info{
			Name: lex.Name, Lang: lex.Lang, Title: lex.Title, Credits: append([]lexicon.Credit{}, lex.Credits...),
			Words: model.Words, Senses: model.Senses, ModelDigest: Digest(model.Stored), SourceDigest: Digest(source),
		},
		Model:  func() ([]byte, error) { return model.Stored, nil },
		Source: func() ([]byte, error) { return source, nil },
	}
	if e != nil {
		v.Encoder, v.Weights, v.Credits = new(e.EncoderInfo), e.Weights, append(v.Credits, e.Credit)
	}
	return v, nil
}

// Lexicon unpacks the source, which has no edits.
func (v *Volume) Lexicon() (*lexicon.Lexicon, error) { return decode(v, v.Source, lexicon.Unpack) }

func (v *Volume) open(opener wsd.Opener, usable Part, encoders encoders) (*wsd.Model, error) {
	m, err := decode(v, usable, func(stored []byte) (*wsd.Model, error) {
		return opener.Open(v.Name, v.Lang, stored, slices.Collect(maps.Keys(v.Detached))...)
	})
	if err == nil {
		err = encoders.giveTo(m, v)
	}
	return m, err
}

// decode fetches a part and reads it, and names the lexicon in any error.
func decode[T any](v *Volume, part Part, read func([]byte) (*T, error)) (value *T, err error) {
	data, err := part()
	if err == nil {
		value, err = read(data)
	}
	if err != nil {
		return nil, fmt.Errorf("lexicon %s: %w", v.Name, err)
	}
	return value, nil
}
