package finder

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd/internal/dict"
	"github.com/imichi-dev/imichi/wsd/internal/passage"
	"github.com/imichi-dev/imichi/wsd/internal/seq"
)

const (
	// likelier is the probability from which a stretch is taken to be a word, a name
	// or a word that the lexicon lacks, rather than not.
	likelier = 0.5
	// leastOwnShare is the part of that which one way to cut the stretch must have.
	leastOwnShare = 0.15
	// leastReading is the share of a word's probability that keeps one of its readings.
	leastReading = 0.01
)

// A group is the edges of one stretch.
type group struct {
	text.Span
	edges []edge
	mass  [Number]float32 // by kind
}

// choose picks the findings, the surest first, so that none overlap: listed words,
// then names and unlisted words in what is left, then numbers.
func (l *lattice) choose(taken []text.Span, rivals *[]Finding) []Finding {
	const fewMore = 4 // findings than the analyser has words, for numbers
	n := len(l.analysis.Text)
	c := &l.chooser
	*c = chooser{lattice: l, taken: seq.Zeroed(c.taken, n), mass: seq.Zeroed(c.mass, n), groups: c.groups[:0], readings: c.readings}
	c.findings = make([]Finding, 0, len(l.analysis.Words)+fewMore)
	for _, s := range taken {
		c.occupy(s)
	}
	for edges := range seq.Runs(l.edges, func(e edge) text.Span { return e.Span }) {
		g := group{Span: edges[0].Span, edges: edges}
		for _, e := range edges {
			g.mass[e.kind] += e.probability
			for i := e.Start; i < e.End; i++ {
				c.mass[i][e.kind] += e.probability
			}
		}
		if max(g.mass[Listed], g.mass[Name]+g.mass[Unlisted]) >= leastOwnShare*likelier {
			c.groups = append(c.groups, g)
		}
	}
	c.chooseListed(rivals)
	c.chooseOthers()
	c.addNumbers()
	c.addUnlistedWords()
	slices.SortFunc(c.findings, func(a, b Finding) int { return a.Start - b.Start })
	return c.findings
}

type chooser struct {
	*lattice
	taken    []bool            // by byte
	mass     [][Number]float32 // by byte and kind: the probability that such an edge covers it
	groups   []group
	readings []edge // of the group in hand
	findings []Finding
}

func (c *chooser) free(s text.Span) bool { return !slices.Contains(c.taken[s.Start:s.End], true) }

func (c *chooser) occupy(s text.Span) {
	for i := s.Start; i < s.End; i++ {
		c.taken[i] = true
	}
}

func (c *chooser) take(f Finding) {
	c.occupy(f.Span)
	f.Probability = min(f.Probability, 1)
	c.findings = append(c.findings, f)
}

// meanMass is the probability of a kind of edge, averaged over a stretch.
func (c *chooser) meanMass(s text.Span, kind Kind) (mean float32) {
	for _, mass := range c.mass[s.Start:s.End] {
		mean += mass[kind]
	}
	return mean / float32(s.End-s.Start)
}

func (c *chooser) chooseListed(rivals *[]Finding) {
	slices.SortStableFunc(c.groups, func(a, b group) int { return cmp.Compare(b.mass[Listed], a.mass[Listed]) })
	for _, g := range c.groups {
		own := g.mass[Listed]
		if own < leastOwnShare {
			continue
		}
		chosen := c.free(g.Span) && (own >= likelier || c.meanMass(g.Span, Listed) >= likelier)
		if !chosen && rivals == nil {
			continue
		}
		c.readings = append(c.readings[:0], g.edges...)
		readings := slices.DeleteFunc(c.readings, func(e edge) bool { return e.kind != Listed || e.probability < leastReading*own })
		slices.SortStableFunc(readings, func(a, b edge) int { return cmp.Compare(b.probability, a.probability) })
		best := &readings[0]
		found := Finding{
			Span: g.Span, At: best.at, Kind: Listed, Probability: c.Calibration.Apply(own + c.sameWordNearby(best)),
			Doubt:  1 - max(own, c.meanMass(g.Span, Listed)),
			Lemma:  text.Lemma{Spelling: c.dict.Spelling(best.word), POS: best.pos},
			Words:  lists.Map(readings, func(e edge) dict.WordNo { return e.word }),
			Shares: lists.Map(readings, func(e edge) float32 { return e.probability / own }),
		}
		if chosen {
			c.take(found)
		} else {
			found.Probability = min(found.Probability, 1)
			*rivals = append(*rivals, found)
		}
	}
}

// sameWordNearby is the probability of the edges that read the same senses from
// the same start to another end, such as a verbal noun with and without its verb.
func (c *chooser) sameWordNearby(e *edge) (mass float32) {
	first, _ := slices.BinarySearchFunc(c.edges, e.Start, func(e edge, start int) int { return e.Start - start })
	for _, other := range c.edges[first:] {
		if other.Start != e.Start {
			break
		}
		if other.End != e.End && other.kind == Listed && c.dict.WordSenses.At(other.word)[0] == c.dict.WordSenses.At(e.word)[0] {
			mass += other.probability
		}
	}
	return mass
}

func (c *chooser) chooseOthers() {
	own := func(g group) float32 { return g.mass[Name] + g.mass[Unlisted] }
	slices.SortStableFunc(c.groups, func(a, b group) int { return cmp.Compare(own(b), own(a)) })
	for _, g := range c.groups {
		if own(g) < leastOwnShare*likelier || !c.free(g.Span) {
			continue
		}
		name, unlisted := c.meanMass(g.Span, Name), c.meanMass(g.Span, Unlisted)
		if name+unlisted+c.meanMass(g.Span, Listed) < likelier {
			continue
		}
		run := &g.edges[slices.IndexFunc(g.edges, func(e edge) bool { return e.kind != Listed })]
		f := Finding{Span: g.Span, At: run.at, Kind: Name, Probability: name, Lemma: c.surfaceLemma(g.Span, text.Noun)}
		if unlisted > name {
			f.Kind, f.Probability = Unlisted, unlisted
			if o, ok := c.offerAt(run); ok {
				f.Lemma = o.Lemmas[0]
			}
		}
		c.take(f)
	}
}

func (c *chooser) surfaceLemma(s text.Span, pos text.POS) text.Lemma {
	return text.Lemma{Spelling: text.Fold(c.analysis.Text[s.Start:s.End]), POS: pos}
}

// addNumbers takes each run of numerals that is part of nothing else.
func (c *chooser) addNumbers() {
	tokens := c.analysis.Tokens
	free := func(i int) bool { return !tokens[i].Opaque && c.free(tokens[i].Span) }
	for first := 0; first < len(tokens); first++ {
		if !tokens[first].Number || !free(first) {
			continue
		}
		last := first
		for text.ContinuesNumber(tokens, last+1) && free(last+1) {
			last++
		}
		if !tokens[last].Number { // the digits after this point or comma are part of a word
			last--
		}
		span := text.Span{Start: tokens[first].Start, End: tokens[last].End}
		c.take(Finding{
			Span: span, At: passage.Place{First: int32(first), Last: int32(last)}, Kind: Number, Lemma: c.surfaceLemma(span, text.NoPOS),
			Probability: 1 - c.meanMass(span, Listed) - c.meanMass(span, Name),
		})
		first = last
	}
}

// addUnlistedWords takes the analyser's content words that the lexicon lacks and
// that nothing else covers, so that a gap in the lexicon is never passed over in silence.
func (c *chooser) addUnlistedWords() {
	for i := range c.analysis.Words {
		if w := &c.analysis.Words[i]; c.free(w.Span) && c.dict.Lookup(w.Lemmas[0].Spelling) == 0 {
			c.take(Finding{Span: w.Span, At: passage.PlaceOf(w), Kind: Unlisted, Lemma: w.Lemmas[0]})
		}
	}
}
