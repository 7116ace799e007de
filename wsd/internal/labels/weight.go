package labels

import "math"

// The weights of mentions, beside 1 for an acronym or a term of several words.
const (
	oneWordWeight   = 0.75 // one word is more often a passing remark, or meant in another sense
	scatteredWeight = 0.5  // the words may belong to other phrases
	gapDecay        = 0.9  // for each token between them
)

// Weight tells, from 0 to 1, how much a mention says that its text is about a concept. One word that
// is not the preferred label says least, since thesauri list general words as ways to their concepts.
func (m Mention) Weight(c Choice) float64 {
	weight := float64(c.Probability)
	switch {
	case m.Scattered:
		return weight * scatteredWeight * math.Pow(gapDecay, float64(max(m.Last-m.First+1-c.words, 0)))
	case m.First == m.Last && c.words == 1 && !c.acronym:
		return weight * oneWordWeight * standings[c.kind]
	}
	return weight
}
