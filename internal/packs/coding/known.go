package coding

import (
	"iter"
	"math"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/text"
)

// A knownWord has some sense under the concept.
type knownWord struct {
	text.Lemma
	concept graph.ID
}

func (g Guide) knownWords(lang text.Lang) iter.Seq[knownWord] {
	return func(yield func(knownWord) bool) {
		for _, lex := range g.Known {
			for _, s := range lex.Senses {
				if lex.Lang != lang || len(s.Concepts) == 0 {
					continue
				}
				concept, ok := g.Ontology.Lookup(s.Concepts[0])
				for _, pos := range s.POS.List() {
					if ok && !yield(knownWord{text.Lemma{Spelling: s.Lemma, POS: pos}, concept}) {
						return
					}
				}
			}
		}
	}
}

// The weights of a known word's ballot: on the sense that it most likely means,
// and on the word's other senses, which may be homographs.
const claimWeight, namesakeWeight = 2.5, 0.2

// claim lets each known word vote on the senses that are spelled like it.
func (e *election) claim() {
	namesakes := map[string][]int{}
	for w := range e.knownWords(e.pack.Lexicon.Lang) {
		namesakes[w.Spelling] = nil
	}
	for i, s := range e.senses {
		for _, spelling := range s.Spellings() {
			if list, ok := namesakes[spelling]; ok {
				namesakes[spelling] = append(list, i)
			}
		}
	}
	for w := range e.knownWords(e.pack.Lexicon.Lang) {
		vote := shares{{w.concept, 1}}
		meant, best, count := -1, 0.0, 0
		for _, i := range namesakes[w.Spelling] {
			if !e.senses[i].POS.Has(w.POS) {
				continue
			}
			count++
			e.ballots[i] = append(e.ballots[i], ballot{vote, namesakeWeight, byKnownWord})
			if fit := e.fit(i, w); fit > best {
				meant, best = i, fit
			}
		}
		if count > 0 && (count == 1 || e.support(e.results[meant], w.concept) > 0) {
			e.ballots[meant] = append(e.ballots[meant], ballot{vote, claimWeight, byKnownWord})
		}
	}
}

// fit scores sense i as the one that a known word means. Known words are
// everyday ones, so common senses and the first of an entry come first.
func (e *election) fit(i int, w knownWord) float64 {
	s := &e.senses[i]
	fit := (0.02 + math.Sqrt(float64(e.support(e.results[i], w.concept)))) * math.Sqrt(1+s.Frequency)
	if !e.continuesEntry(i) {
		fit *= 1.5
	}
	return fit
}
