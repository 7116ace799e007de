package kb

import (
	"context"
	"fmt"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/wsd"
	"github.com/imichi-dev/imichi/wsd/train"
)

// UsableModel fetches the model that this release answers from, and tells
// whether that was trained again.
func (v *Volume) UsableModel() (model []byte, retrained bool, err error) {
	if v.Usable != nil {
		return v.Usable()
	}
	model, err = v.Model()
	return model, false, err
}

// RetrainedKey names the model that [Volume.Retrain] gives in this release, so
// that a store can keep it beside the outdated one. It has the form of a digest.
func (info Info) RetrainedKey(ontologyDigest string) string {
	content := fmt.Appendf(wsd.Header(info.Lang), "%s %s %s", info.ModelDigest, info.SourceDigest, ontologyDigest)
	if info.Encoder != nil {
		content = append(content, wsd.EncoderHeader()...)
	}
	return Digest(info.Detached.appendTo(content))
}

// Retrain gives the volume with a model that is trained afresh from its source,
// for the ontology of its version. Codes that were detached stay so.
func (v *Volume) Retrain(ctx context.Context, o *graph.Ontology, progress func(stage string)) (*Volume, error) {
	detached, err := v.DetachedCodes(o)
	if err != nil {
		return nil, err
	}
	lex, err := v.Lexicon()
	if err != nil {
		return nil, err
	}
	encoder, err := v.TrainedWith().forTraining()
	if err != nil {
		return nil, err
	}
	model, err := train.RunWith(ctx, lex.Without(detached.Repurposed(o)), o, encoder, progress)
	if err != nil {
		return nil, err
	}
	next := v.withModel(model.Stored, detached)
	next.Words, next.Senses = model.Words, model.Senses
	return next, nil
}

// Renewed gives the volume to carry from a stored version, whose ontology is o,
// into a new one: v itself, or if its model is outdated, a copy that has the
// store's retrained model as its own.
func (v *Volume) Renewed(o *graph.Ontology) (*Volume, error) {
	if v.Usable == nil {
		return v, nil
	}
	model, retrained, err := v.Usable()
	if err != nil || !retrained {
		return v, err
	}
	detached, err := v.DetachedCodes(o)
	if err != nil {
		return nil, err
	}
	return v.withModel(model, detached), nil
}

func (v *Volume) withModel(model []byte, detached Detached) *Volume {
	next := *v
	next.ModelDigest, next.Detached = Digest(model), detached
	next.Model, next.Usable = func() ([]byte, error) { return model, nil }, nil
	return &next
}
