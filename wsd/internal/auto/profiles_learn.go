package auto

import (
	"github.com/imichi-dev/imichi/internal/flat"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/classify"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
	"github.com/imichi-dev/imichi/wsd/internal/space"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// maxExemplars bounds the uses of one sense that are kept whole, since answering
// compares a phrase with each of them.
const maxExemplars = 24

func learnProfiles(set *classify.TrainingSet, def *Definitions) profiles {
	d := set.Dict
	exemplars := make([][]exemplar, len(d.Senses))
	sums := parallel.Map(len(d.Senses), func(s int) (sum *space.Surroundings) {
		sum, exemplars[s] = sumUses(set, def, dict.SenseNo(s))
		return sum
	})
	uses := parallel.Map(len(d.Senses), func(s int) useVectors { return def.useVectors(sums, s) })
	p := profiles{Senses: make([]profile, len(d.Senses)), Exemplars: flat.Join[dict.SenseNo](exemplars), Vectors: make([]vectors.Compact, 1)}
	kept := map[vectors.Compact]vectorNo{}
	keep := func(v *vectors.Compact) vectorNo {
		if v == nil {
			return 0
		}
		if kept[*v] == 0 { // the senses of a synset often have the same
			kept[*v], p.Vectors = vectorNo(len(p.Vectors)), append(p.Vectors, *v)
		}
		return kept[*v]
	}
	for s := range p.Senses {
		own := &p.Senses[s]
		for _, r := range def.relatives[s] {
			own.Synonyms += f32.Indicator(r.weight == sameMeaning)
		}
		if !def.contested[s] {
			continue
		}
		own.Topic, own.Phrase, own.RelativesUses = keep(uses[s].topic), keep(uses[s].phrase), keep(uses[s].relatives)
		own.Gloss, own.Relatives = keep(def.gloss[s]), keep(def.relativesGloss[s])
		own.TypicalGloss, own.TypicalUses = p.Vectors[own.Gloss].Cosine(def.words[s]), p.Vectors[own.Topic].Cosine(def.words[s])
		own.TypicalRelatives = p.Vectors[own.Relatives].Cosine(def.words[s])
	}
	// The other senses are seldom candidates. So one vector will do for each, and those
	// lie apart, in pages that a server need not hold.
	for s := range p.Senses {
		if own := &p.Senses[s]; !def.contested[s] {
			own.Phrase = keep(uses[s].phrase)
			own.Topic = own.Phrase
		}
	}
	for concept := range dict.ConceptNo(d.Members.Len()) {
		var phrases vectors.Vector
		for _, s := range d.Members.At(concept) {
			if sums[s] != nil {
				phrases.Add(1, &sums[s].Phrase)
			}
		}
		p.Concepts = append(p.Concepts, keep(compact(&phrases)))
	}
	return p
}

// useVectors are the directions of a sense's uses, and of its relatives'. Any may be nil.
type useVectors struct{ topic, phrase, relatives *vectors.Compact }

// useVectors takes the sums of all the senses' uses. A sense that is not contested gets only its phrase.
func (def *Definitions) useVectors(sums []*space.Surroundings, s int) (uses useVectors) {
	if sums[s] != nil {
		uses.phrase = compact(&sums[s].Phrase)
	}
	if !def.contested[s] {
		return uses
	}
	if sums[s] != nil {
		uses.topic = compact(&sums[s].Topic)
	}
	var relatives vectors.Vector
	for _, r := range def.relatives[s] {
		if sums[r.sense] != nil {
			relatives.Add(r.weight, &sums[r.sense].Phrase)
		}
	}
	uses.relatives = compact(&relatives)
	return uses
}

// sumUses adds up the surroundings of a sense's uses, or gives nil if it has none.
// The sum is scaled to the root of their number: more uses say more, but not in proportion.
func sumUses(set *classify.TrainingSet, def *Definitions, s dict.SenseNo) (_ *space.Surroundings, exemplars []exemplar) {
	uses := seq.Sample(set.BySense[s], classify.MaxUses)
	if len(uses) == 0 {
		return nil, nil
	}
	var sum, around space.Surroundings
	var links []passage.Link
	weight, step := 1/f32.Sqrt(float32(len(uses))), (len(uses)+maxExemplars-1)/maxExemplars
	for i, u := range uses {
		p := &set.Corpus.Passages[u.Text]
		if u.At != passage.Nowhere {
			links = p.AppendLinks(links[:0], u.At)
		}
		def.space.Around(&around, p, u.At, links)
		sum.Add(weight, &around)
		if def.contested[s] && i%step == 0 {
			exemplars = append(exemplars, exemplar{Phrase: around.Phrase.Compact(), Text: u.Text})
		}
	}
	return &sum, exemplars
}

// compact gives nil for the zero vector.
func compact(v *vectors.Vector) *vectors.Compact {
	if p := v.Compact(); p.Scale != 0 {
		return &p
	}
	return nil
}
