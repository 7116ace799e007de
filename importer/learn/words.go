package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
)

// A Share is the probability that a word stands for a concept.
type Share struct {
	Concept graph.ID
	Part    float32
}

// A word's shares are sharp: it has maxShares at most, none of them under
// minShare of the largest. Slivers would only relate everything to everything.
const maxShares, minShare = 4, 0.15

// A dictionary gives the concepts of a lexicon's words and senses.
type dictionary struct {
	ontology *graph.Ontology
	words    map[text.Lemma][]Share
	senses   map[lexicon.SenseID][]Share
	weights  map[lexicon.SenseID]float32 // how likely each sense is, against its word's others
}

func newDictionary(lex *lexicon.Lexicon, o *graph.Ontology) dictionary {
	d := dictionary{o, map[text.Lemma][]Share{}, make(map[lexicon.SenseID][]Share, len(lex.Senses)), make(map[lexicon.SenseID]float32, len(lex.Senses))}
	tags := map[lexicon.SenseID]float64{}
	for _, p := range lex.Tagged {
		for _, tag := range p.Tags {
			for _, id := range tag.Senses {
				tags[id] += 1 / float64(len(tag.Senses))
			}
		}
	}
	rank := 0
	for i, s := range lex.Senses {
		// Synsets come in no order of frequency, unlike the senses of an entry.
		if rank++; i == 0 || s.Entry == "" || s.Entry != lex.Senses[i-1].Entry {
			rank = 1
		}
		shares := d.coded(s.Concepts)
		d.senses[s.ID] = shares
		weight := float32((0.2 + s.Frequency + math.Pow(tags[s.ID], 0.9)) / math.Pow(float64(rank), 1.3))
		d.weights[s.ID] = weight
		for _, spelling := range spellings(&s) {
			for _, pos := range s.POS.Content().List() {
				l := text.Lemma{Spelling: spelling, POS: pos}
				d.words[l] = addShares(d.words[l], shares, weight)
			}
		}
	}
	for l, shares := range d.words {
		d.words[l] = sharpen(shares)
	}
	return d
}

func spellings(s *lexicon.Sense) []string { return lists.Map(s.Spellings(), text.Fold) }

// coded shares a count among codes, the likeliest first.
func (d dictionary) coded(codes []graph.Code) (shares []Share) {
	for i, code := range codes {
		if id, ok := d.ontology.Lookup(code); ok {
			shares = append(shares, Share{id, 1 / float32(1+i)})
		}
	}
	return sharpen(shares)
}

// tagged gives the concepts of a word that has one of the senses.
func (d dictionary) tagged(senses []lexicon.SenseID) (shares []Share) {
	for _, id := range senses {
		shares = addShares(shares, d.senses[id], d.weights[id])
	}
	return sharpen(shares)
}

func addShares(to, shares []Share, weight float32) []Share {
	for _, s := range shares {
		i := slices.IndexFunc(to, func(t Share) bool { return t.Concept == s.Concept })
		if i < 0 {
			i, to = len(to), append(to, Share{Concept: s.Concept})
		}
		to[i].Part += weight * s.Part
	}
	return to
}

// sharpen keeps the largest shares, in order, and makes them add up to 1.
func sharpen(shares []Share) []Share {
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Part, a.Part) })
	n, total := 0, float32(0)
	for ; n < min(len(shares), maxShares) && shares[n].Part >= minShare*shares[0].Part; n++ {
		total += shares[n].Part
	}
	for i := range shares[:n] {
		shares[i].Part /= total
	}
	return shares[:n]
}
