package coding

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/packs"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
)

// An election codes a dictionary that has no synsets. Its slices have an item
// for each sense.
type election struct {
	Guide
	tree
	pack     *packs.Result
	filed    filings
	reviewed verdicts
	senses   []lexicon.Sense
	byID     map[lexicon.SenseID]int
	ballots  [][]ballot // from the sense's own evidence
	results  []shares   // of the latest round
	telling  []float32  // by concept: how much it says as the head of a definition
}

func newElection(g Guide, pack *packs.Result, filed filings, reviewed verdicts) *election {
	senses := pack.Lexicon.Senses
	e := &election{Guide: g, tree: newTree(g.Ontology), pack: pack, filed: filed, reviewed: reviewed, senses: senses, byID: make(map[lexicon.SenseID]int, len(senses))}
	for i, s := range senses {
		e.byID[s.ID] = i
	}
	return e
}

// hold votes in rounds. Each sense is first judged alone. Then known words
// find their senses, and then, twice, each sense hears those that are linked to
// it or share a clue with it. A reviewed sense keeps its concept throughout.
//
// A pronoun hears only reviewed senses and known words: other evidence is about things.
func (e *election) hold() {
	n, english := len(e.senses), newTranslator(e.pack.WordNet, e.filed)
	alone := func(i int) shares { return e.judge(i, e.ballots[i]) }
	precedents := e.indexPrecedents()
	e.ballots = parallel.Map(n, func(i int) []ballot {
		s := &e.senses[i]
		if s.POS.Content() == 0 {
			return nil
		}
		ballots := e.precedentBallots(precedents, i)
		if isPronoun(s) {
			return ballots
		}
		hints := e.hints(s)
		return slices.Concat(english.ballots(s, e.pack.Explanations[s.ID], hints), []ballot{e.hinted(i, hints)}, ballots)
	})
	e.weighHeads()
	e.results = parallel.Map(n, alone)
	e.claim()
	e.results = parallel.Map(n, alone)
	clues := e.tallyClues()
	all := func(i int) []ballot {
		if isPronoun(&e.senses[i]) {
			return e.ballots[i]
		}
		return slices.Concat(e.ballots[i], e.discount(append(e.linked(i), clues.ballots(i, e.continuesEntry(i))...)))
	}
	// A head word or a clue may have had no concept until now.
	e.results = parallel.Map(n, func(i int) shares { return e.judge(i, all(i)) })
	parallel.For(n, func(i int) { e.declare(i, all(i)) })
}

// judge gives the verdict of the review of sense i, or else what the ballots agree on.
func (e *election) judge(i int, ballots []ballot) shares {
	if verdict, ok := e.reviewed.of[e.senses[i].ID]; ok {
		return verdict
	}
	return e.count(ballots)
}

// commonHead is the part of all definitions from which a head begins to say less.
const commonHead = 0.002

// weighHeads finds the concepts that head so many definitions, like "person" and
// "state", that they only roughly place a sense.
func (e *election) weighHeads() {
	heads, total := make([]float32, e.Ontology.Len()), float32(0)
	for _, ballots := range e.ballots {
		for _, b := range ballots {
			if b.by == byHeadWord && len(b.shares) > 0 {
				heads[b.shares[0].concept] += b.weight
				total += b.weight
			}
		}
	}
	e.telling = make([]float32, len(heads))
	for concept, n := range heads {
		e.telling[concept] = min(1, float32(math.Sqrt(float64((1+commonHead*total)/(1+n)))))
	}
	for _, ballots := range e.ballots {
		e.discount(ballots)
	}
}

// discount lowers the weights of the ballots that come from a vague head.
func (e *election) discount(ballots []ballot) []ballot {
	for i, b := range ballots {
		if (b.by == byHeadWord || b.by == byDefinition || b.by == byTopic) && len(b.shares) > 0 {
			ballots[i].weight *= e.telling[b.shares[0].concept]
		}
	}
	return ballots
}

// hints gives the synsets that the sense's lemma is linked to, or else its first
// variant that is, unless that is only its reading.
func (e *election) hints(s *lexicon.Sense) []wordnet.ID {
	hints := e.pack.Hints[s.Lemma]
	for _, variant := range s.Variants {
		if len(hints) == 0 && variant != s.Reading {
			hints = e.pack.Hints[variant]
		}
	}
	return hints
}

// hinted gives the ballot of the hints, which most likely mean an entry's first sense.
func (e *election) hinted(i int, hints []wordnet.ID) ballot {
	b := ballot{weight: 0.45, by: byHint}
	if e.continuesEntry(i) {
		b.weight = 0.15
	}
	for _, id := range hints {
		if f, ok := e.filed[e.pack.WordNet.Synset(id)]; ok && e.senses[i].POS.Has(f.synset.POS) {
			b.shares = b.add(f.concept, 1)
		}
	}
	b.shares = b.top()
	return b
}

// continuesEntry reports whether sense i is not the first of its entry.
func (e *election) continuesEntry(i int) bool {
	return i > 0 && e.senses[i-1].Entry == e.senses[i].Entry
}

// linked gives a ballot for each kind of link that the sense has.
func (e *election) linked(i int) []ballot {
	ballots := []ballot{{nil, 0.6, byHeadWord}, {nil, 0.6, byLink}, {nil, 0.35, byLink}}
	for _, l := range e.senses[i].Links {
		if target, ok := e.byID[l.Target]; ok {
			b := &ballots[slices.Index([]lexicon.LinkKind{lexicon.Hypernym, lexicon.Synonym, lexicon.Related}, l.Kind)]
			for _, x := range e.results[target] {
				b.shares = b.add(x.concept, x.part)
			}
		}
	}
	for i := range ballots {
		ballots[i].shares = ballots[i].top()
	}
	return ballots
}

const (
	// runnerUp is the part of the winner's share from which a second concept is kept.
	runnerUp = 0.6
	// methodSeparator joins the methods of a coding, the strongest first.
	methodSeparator = ", "
)

// declare writes the outcome into the sense. A function word stands for no
// concept, unless a review gives it one.
func (e *election) declare(i int, ballots []ballot) {
	s, result := &e.senses[i], e.judge(i, ballots)
	_, reviewed := e.reviewed.of[s.ID]
	if len(result) == 0 || s.POS.Content() == 0 && !reviewed {
		return
	}
	s.Concepts = []graph.Code{e.Ontology.Code(result[0].concept)}
	if reviewed {
		s.Coding = string(byReview)
		return
	}
	if len(result) > 1 && result[1].part >= runnerUp*result[0].part {
		s.Concepts = append(s.Concepts, e.Ontology.Code(result[1].concept))
	}
	for j := range ballots {
		ballots[j].weight = e.vote(ballots[j], result[0].concept)
	}
	slices.SortStableFunc(ballots, func(a, b ballot) int { return cmp.Compare(b.weight, a.weight) })
	var methods []string
	for _, b := range ballots {
		if b.weight >= ballots[0].weight/3 {
			methods = lists.AppendNew(methods, string(b.by))
		}
	}
	s.Coding = strings.Join(methods, methodSeparator)
}
