package space

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/wsd/internal/corpus"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/vectors"
)

// maxTerms bounds the lemmas that get a vector, the most frequent, to 13 MB.
const maxTerms = 50_000

// Learn learns the vectors, and gives the corpus's tokens their terms.
func Learn(c *corpus.Corpus, d *dict.Dictionary) (s Space) {
	sentences := lemmaLists(c, d)
	counts := map[passage.Key]int{}
	for _, sentence := range sentences {
		for _, lemma := range sentence {
			counts[lemma]++
		}
	}
	lemmas := slices.SortedFunc(maps.Keys(counts), func(a, b passage.Key) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	lemmas = lemmas[:min(len(lemmas), maxTerms)]
	s.Weights = lists.Map(lemmas, func(lemma passage.Key) float32 { return inverseFrequency(counts[lemma], len(sentences)) })
	s.Terms = passage.NewTerms(lemmas)
	learned := vectors.Learn(parallel.Map(len(sentences), func(i int) (numbers []int32) {
		for _, lemma := range sentences[i] {
			if term := s.Terms.Find(lemma); term != dict.None {
				numbers = append(numbers, int32(term))
			}
		}
		return numbers
	}), len(lemmas))
	s.Vectors = make([]vectors.Packed, len(learned))
	for term := range learned {
		s.Vectors[term].Set(&learned[term])
	}
	for _, passages := range [][]passage.Passage{c.Passages, c.Glosses, c.Lemmas} {
		for i := range passages {
			passages[i].SetTerms(s.Terms)
		}
	}
	return s
}

// inverseFrequency is near 0 for a lemma that is in over a tenth of the
// sentences. It stops growing below 20 uses, where a vector is mostly noise.
func inverseFrequency(uses, sentences int) float32 {
	return float32(math.Log1p(float64(sentences) / float64(10*(uses+20))))
}

// lemmaLists gives the content lemmas of each text. Each definition counts as a
// text too, with its headword, its concept and that concept's parent, which ties
// together words that the text does not.
func lemmaLists(c *corpus.Corpus, d *dict.Dictionary) [][]passage.Key {
	texts := make([][]passage.Key, 0, len(c.Passages)+len(c.Glosses))
	for _, p := range c.Passages {
		texts = append(texts, appendLemmas(nil, p))
	}
	for s := range c.Glosses {
		lineage := d.Lineage(d.Concepts.At(dict.SenseNo(s))...)
		concepts := lists.Map(lineage[:min(2, len(lineage))], func(c dict.ConceptNo) passage.Key { return passage.Key(c) })
		texts = append(texts, appendLemmas(appendLemmas(concepts, c.Lemmas[s]), c.Glosses[s]))
	}
	return texts
}

func appendLemmas(lemmas []passage.Key, p passage.Passage) []passage.Key {
	for _, t := range p.Tokens {
		if t.Content {
			lemmas = append(lemmas, t.Lemma)
		}
	}
	return lemmas
}
