package neural

import (
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/bert"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/f32"
	"github.com/imichi-dev/imichi/wsd/internal/simd"
)

// placed is one sense's vectors in the space.
type placed struct {
	definition
	uses  []bert.Vector
	usage bert.Vector // the headword and the uses together
}

// learnProfiles learns the space, and keeps the vectors that contested senses have in it.
func (l *learner) learnProfiles() {
	l.Space = l.learnSpace()
	senses := l.Senses
	all := onAllCores(len(senses), func(by *simd.Multiplier, s int) placed { return l.placeSense(by, dict.SenseNo(s)) })
	relatives := parallel.Map(len(senses), func(s int) [2]bert.Vector { return l.sumRelatives(all, &senses[s]) })
	l.Vectors.Add(bert.Vector{Cells: make([]int8, l.width)})
	english := l.learnEnglish()
	sentences := map[corpus.TextNo]vectorNo{}
	var by simd.Multiplier
	for s, own := range all {
		var p profile
		var exemplars []exemplar
		if senses[s].Contested {
			p = profile{
				Gloss: l.keep(own.gloss), Headword: l.keep(own.headword),
				RelativesGloss: l.keep(relatives[s][0]), RelativesUses: l.keep(relatives[s][1]), English: english[senses[s].Synset],
			}
			for i, use := range l.uses[s] {
				if _, ok := sentences[use.Text]; !ok {
					_, sentence := l.at(use)
					sentences[use.Text] = l.keep(l.Space.place(&by, ofSentence, sentence))
				}
				exemplars = append(exemplars, exemplar{l.keep(own.uses[i]), sentences[use.Text], use.Text, use.Fold})
			}
		}
		l.Profiles = append(l.Profiles, p)
		l.Uses.Add(exemplars)
	}
}

func (l *learner) learnSpace() space {
	var byKind [kinds][]bert.Vector
	bySense := make([][]bert.Vector, len(l.uses))
	for s, uses := range l.uses {
		if headword, gloss := l.definition(dict.SenseNo(s)); gloss.Scale != 0 {
			byKind[ofHeadword], byKind[ofGloss] = append(byKind[ofHeadword], headword), append(byKind[ofGloss], gloss)
		}
		for _, use := range uses {
			word, sentence := l.at(use)
			byKind[ofWord], byKind[ofSentence], bySense[s] = append(byKind[ofWord], word), append(byKind[ofSentence], sentence), append(bySense[s], word)
		}
	}
	l.addEnglishVectors(&byKind)
	return learnSpace(l.width, byKind, bySense)
}

func (l *learner) placeSense(by *simd.Multiplier, s dict.SenseNo) (p placed) {
	headword, gloss := l.definition(s)
	p.definition = l.Space.placeDefinition(by, headword, gloss)
	for _, use := range l.uses[s] {
		word, _ := l.at(use)
		p.uses = append(p.uses, l.Space.place(by, ofWord, word))
	}
	if p.usage = p.headword; len(p.uses) > 0 {
		usage := sum(l.width, p.uses, 1/f32.Sqrt(float32(len(p.uses)))) // more uses say more, but not in proportion
		p.headword.AddTo(usage, 1)
		p.usage = bert.Pack(usage)
	}
	return p
}

// sumRelatives gives the glosses of a contested sense's relatives, and their usage. Another
// sense of its own headword is left out, since that is what it has to be told from.
func (l *learner) sumRelatives(all []placed, sense *Sense) (sums [2]bert.Vector) {
	if !sense.Contested || len(sense.Relatives) == 0 {
		return sums
	}
	glosses, usage := make([]float32, l.width), make([]float32, l.width)
	for _, r := range sense.Relatives {
		if l.Senses[r.Sense].Lemma != sense.Lemma {
			all[l.standIn(r.Sense)].gloss.AddTo(glosses, r.Weight)
			all[r.Sense].usage.AddTo(usage, r.Weight)
		}
	}
	return [2]bert.Vector{bert.Pack(glosses).Unit(), bert.Pack(usage).Unit()}
}
