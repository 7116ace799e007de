package auto

import (
	"iter"
	"slices"

	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// Definitions is the part of the senses' profiles that no use affects, so all
// the folds of validation share it. Its slices are by sense.
type Definitions struct {
	space                 *space.Space
	relatives             [][]relative
	contested             []bool // another sense shares a spelling with it
	words                 []*vectors.Packed
	gloss, relativesGloss []*vectors.Compact
}

// A relative is a sense that means something close to another.
type relative struct {
	sense  dict.SenseNo
	weight float32
}

// The weights of relatives, and of a synonym's word beside a definition. They
// were chosen on the development sets.
const (
	sameMeaning, closeMeaning, nearMeaning = 1, 0.6, 0.3
	synonymInGloss                         = 0.4
)

// Define places the senses' definitions in a space.
func Define(senses []lexicon.Sense, d *dict.Table, c *corpus.Corpus, sp *space.Space) *Definitions {
	n := len(senses)
	def := &Definitions{
		space: sp, relatives: findRelatives(senses, d), contested: findContested(d),
		words: make([]*vectors.Packed, n), gloss: make([]*vectors.Compact, n), relativesGloss: make([]*vectors.Compact, n),
	}
	words := parallel.Map(n, func(s int) vectors.Vector { return sp.Sum(&c.Lemmas[s]) })
	glosses := parallel.Map(n, func(s int) vectors.Vector { return sp.Sum(&c.Glosses[s]) })
	// A word's own vector is a blend of all its senses, so it tells the less
	// about one of them the more it has.
	addWord := func(v *vectors.Vector, s dict.SenseNo, weight float32) {
		if tokens := c.Lemmas[s].Tokens; len(tokens) > 0 && tokens[0].Word != dict.None {
			weight /= f32.Sqrt(float32(len(d.WordSenses.At(tokens[0].Word))))
		}
		v.Add(weight, &words[s])
	}
	parallel.For(n, func(s int) {
		if !def.contested[s] {
			return
		}
		gloss, relatives := glosses[s], vectors.Vector{}
		for _, r := range def.relatives[s] {
			if r.weight == sameMeaning {
				addWord(&gloss, r.sense, synonymInGloss)
			} else {
				relatives.Add(r.weight, &glosses[r.sense])
			}
			addWord(&relatives, r.sense, r.weight)
		}
		def.words[s], def.gloss[s], def.relativesGloss[s] = new(vectors.Packed), compact(&gloss), compact(&relatives)
		def.words[s].Set(&words[s])
	})
	return def
}

// Contested reports whether another sense shares a spelling with s.
func (def *Definitions) Contested(s dict.SenseNo) bool { return def.contested[s] }

// Relatives yields the senses that mean something close to s, and how close.
func (def *Definitions) Relatives(s dict.SenseNo) iter.Seq2[dict.SenseNo, float32] {
	return func(yield func(dict.SenseNo, float32) bool) {
		for _, r := range def.relatives[s] {
			if !yield(r.sense, r.weight) {
				return
			}
		}
	}
}

func findContested(d *dict.Table) []bool {
	contested := make([]bool, len(d.Senses))
	for spelling := range d.Spellings.Len() {
		start, _ := d.WordSenses.Range(d.FirstWord[spelling])
		_, end := d.WordSenses.Range(d.FirstWord[spelling+1] - 1)
		senses := d.WordSenses.Items[start:end]
		if slices.Min(senses) != slices.Max(senses) {
			for _, s := range senses {
				contested[s] = true
			}
		}
	}
	return contested
}

// findRelatives gives each sense the others of its synset, those linked to it in
// either direction, and those of their synsets.
func findRelatives(senses []lexicon.Sense, d *dict.Table) [][]relative {
	const maxSynsets, maxMembers = 60, 4 // a general term may have hundreds of hyponyms
	synsets := make([][]dict.SenseNo, len(d.Senses))
	for s, row := range d.Senses {
		synsets[row.Synset] = append(synsets[row.Synset], dict.SenseNo(s))
	}
	linked := make([]map[dict.SenseNo]float32, len(d.Senses)) // by synset
	order := make([][]dict.SenseNo, len(d.Senses))
	join := func(a, b dict.SenseNo, weight float32) {
		a, b = d.Senses[a].Synset, d.Senses[b].Synset
		if linked[a] == nil {
			linked[a] = map[dict.SenseNo]float32{}
		}
		if linked[a][b] == 0 && a != b {
			order[a] = append(order[a], b)
		}
		linked[a][b] = max(linked[a][b], weight)
	}
	weights := map[lexicon.LinkKind]float32{lexicon.Synonym: sameMeaning, lexicon.Related: closeMeaning, lexicon.Hypernym: nearMeaning}
	for s := range dict.SenseNo(len(d.Senses)) {
		for _, l := range senses[s].Links {
			if targets := d.SensesWithID(l.Target); len(targets) > 0 {
				join(s, targets[0], weights[l.Kind])
				join(targets[0], s, weights[l.Kind])
			}
		}
	}
	return parallel.Map(len(d.Senses), func(s int) (all []relative) {
		own := d.Senses[s].Synset
		for _, other := range seq.Sample(synsets[own], maxSynsets) {
			if other != dict.SenseNo(s) {
				all = append(all, relative{other, sameMeaning})
			}
		}
		for _, synset := range seq.Sample(order[own], maxSynsets) {
			members := seq.Sample(synsets[synset], maxMembers)
			for _, other := range members {
				all = append(all, relative{other, linked[own][synset] / f32.Sqrt(float32(len(members)))})
			}
		}
		return all
	})
}
