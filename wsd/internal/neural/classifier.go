package neural

import (
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// A classifier is the weights that are fitted to many words' uses. They remember what they were
// fitted to, so a trial is measured with some that have not seen its fold.
type classifier struct {
	// Projection takes a word's vector towards those that describe its sense, and so serves for
	// senses that have no uses. It is empty if there was too little to learn from.
	Projection simd.Matrix
	// Meanings has weights of their own for the synsets that lessons told apart, by profile.Meaning.
	Meanings bert.Vectors
	WordAxis bert.Vector
}

func (c *classifier) project(by *simd.Multiplier, word bert.Vector) bert.Vector {
	if len(c.Projection.Cells) == 0 || word.Scale == 0 {
		return bert.Vector{}
	}
	x := make([]float32, len(word.Cells))
	word.AddTo(x, 1)
	return bert.Pack(by.Apply(nil, &c.Projection, x))
}

// meaning gives the weights of a sense's synset, or the zero vector.
func (c *classifier) meaning(p *profile) bert.Vector {
	if p.Meaning == 0 || len(c.Meanings.Scales) == 0 {
		return bert.Vector{}
	}
	return c.Meanings.At(p.Meaning)
}

// descriptions gives the vectors whose sum the projection aims at.
func (t *Tables) descriptions(p *profile, d definition) [5]bert.Vector {
	return [...]bert.Vector{d.gloss, d.headword, t.Vectors.At(p.RelativesGloss), t.Vectors.At(p.RelativesUses), t.Vectors.At(t.EnglishGlosses[p.English].Whole)}
}

func (t *Tables) definitionOf(p *profile) definition {
	return definition{t.Vectors.At(p.Headword), t.Vectors.At(p.Gloss)}
}
