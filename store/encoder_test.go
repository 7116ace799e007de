package store

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/testkit/tinybert"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
	training "github.com/imichi-dev/imichi/wsd/train"
)

func testEncoderIsStoredWithItsLexicon(t *testing.T, site site) {
	weights := must.Get(training.ReadEncoder(tinybert.Files(tinybert.New("sea animal walrus", "wax stamp").Write(t))))
	encoder := &kb.Encoder{EncoderInfo: kb.EncoderInfo{Digest: kb.Digest(weights)}, Weights: func() ([]byte, error) { return weights, nil }}
	o := ontologyOf(t, 1)
	lex := &lexicon.Lexicon{Name: "seals", Lang: "en", Senses: []lexicon.Sense{noun("stamp", "seal", "wax stamp", o.Code(0)), noun("animal", "seal", "sea animal", o.Code(0))}}
	v, s := must.Get(kb.TrainWith(t.Context(), lex, o, encoder, nil)), site.open(t, nil)
	var n trainings
	wantAnswer := func() {
		must.Get(s.Prune(t.Context(), 0))
		loaded := must.Get(site.open(t, n.hear).Load(t.Context(), ""))
		require.EqualValues(t, "animal", must.Get(loaded.Disambiguate(t.Context(), wsd.Request{Text: "seal and walrus"})).Words[0].Sense.ID)
	}
	first := kb.New(o, []*kb.Volume{v}, nil)
	publish(t, s, first)
	wantAnswer()

	// Another release's tables are trained again, from the stored weights.
	old, model := *v, slices.Clone(must.Get(v.Model()))
	model[len(wsd.EncoderHeader())-1]++
	old.ModelDigest, old.Model = kb.Digest(model), func() ([]byte, error) { return model, nil }
	require.NoError(t, s.Publish(t.Context(), kb.New(o, []*kb.Volume{&old}, nil), first.Version))
	wantAnswer()
	wantAnswer()
	require.EqualValues(t, 1, n.Load())

	for _, damage := range site.partDamage {
		damage(encoder.Digest)
		break // any one will do
	}
	_, err := s.Activate(t.Context(), first.Version)
	require.ErrorIs(t, err, ErrDamaged)
	require.ErrorContains(t, err, "the encoder of seals")
}
