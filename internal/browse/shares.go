package browse

import (
	"cmp"
	"math"
	"slices"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/kb"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
	"github.com/imichi-dev/imichi/wsd"
)

// wordUses says how a word's uses fall among concepts.
type wordUses struct {
	concepts []conceptUses
	total    float64 // with the uses of senses that have no concept
}

type conceptUses struct {
	id        graph.ID
	uses      float64
	sense     *Member // the one that gives it the most uses, in the first lexicon that has any
	senseUses float64
}

// countWord adds up the uses of a word, in any form, in the lexicons of the language that its script
// suggests. If those lack it, and anyLanguage is set, it opens the others.
func countWord(knowledge *kb.KnowledgeBase, word string, pos text.POS, anyLanguage bool) (w wordUses, _ error) {
	lang := languages.Detect(word)
	for _, likely := range []bool{true, false} {
		lexicons, err := modelsWhere(knowledge, func(v *kb.Volume) bool { return (v.Lang == lang) == likely })
		for _, m := range lexicons {
			w.add(knowledge.Ontology, m, usesOf(m, word, pos))
		}
		if len(w.concepts) > 0 || !anyLanguage || err != nil {
			return w, err
		}
	}
	return w, nil
}

// add counts one lexicon's senses, unless none of them has a concept. Of a sense's
// several concepts, which come the likeliest first, the nth gets 1/n as much as the first.
func (w *wordUses) add(o *graph.Ontology, m *wsd.Model, senses []wsd.SenseUses) {
	if !slices.ContainsFunc(senses, func(s wsd.SenseUses) bool { return len(s.Concepts) > 0 }) {
		return
	}
	for _, s := range senses {
		w.total += s.Uses
		var harmonic float64
		for n := range s.Concepts {
			harmonic += 1 / float64(n+1)
		}
		for n, concept := range s.Concepts {
			id, _ := o.Lookup(concept.Code)
			c, uses := w.of(id), s.Uses/float64(n+1)/harmonic
			if c.uses += uses; c.sense == nil || c.sense.Lexicon == m.Name && uses > c.senseUses {
				c.sense, c.senseUses = &Member{m.Name, m.Lang, s.SenseRef}, uses
			}
		}
	}
}

// of finds a concept's uses, or lists it with none.
func (w *wordUses) of(id graph.ID) *conceptUses {
	i := slices.IndexFunc(w.concepts, func(c conceptUses) bool { return c.id == id })
	if i < 0 {
		i, w.concepts = len(w.concepts), append(w.concepts, conceptUses{id: id})
	}
	return &w.concepts[i]
}

// resolution turns uses into shares. A concept that the word labels, but under which no
// lexicon files it, is as likely as its commonest: the caller may well mean the label.
func (w *wordUses) resolution(o *graph.Ontology, labelled []graph.ID, lang string) Resolution {
	commonestFirst := func(a, b conceptUses) int { return cmp.Compare(b.uses, a.uses) }
	most := slices.MinFunc(w.concepts, commonestFirst).uses
	for _, id := range labelled {
		if c := w.of(id); c.sense == nil {
			c.uses, w.total = most, w.total+most
		}
	}
	slices.SortStableFunc(w.concepts, commonestFirst)
	r := Resolution{"word", lists.Map(w.concepts, func(c conceptUses) End {
		odds := max(w.total/c.uses, 1) // sums in different orders may differ in the last bit
		return End{ref(o, c.id, lang), 1 / odds, math.Log2(odds), c.sense, c.id}
	})}
	if len(w.concepts) == len(labelled) {
		r.Matched = "label"
	}
	return r
}
