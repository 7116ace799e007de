package source

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

// Resolve joins the rows into a lexicon, on top of base if that is not nil, and
// checks their codes against o. It leaves base unchanged. A row that names a
// sense which is not there is an error, and is left out.
func (l *Lexicon) Resolve(base *lexicon.Lexicon, o *graph.Ontology, findings *Findings) *lexicon.Lexicon {
	if base == nil {
		base = &lexicon.Lexicon{Lang: l.language()}
	}
	lex := &lexicon.Lexicon{
		Name: cmp.Or(l.Name, l.Origin), Lang: base.Lang, Title: cmp.Or(l.Title, base.Title),
		Credits: addNew(base.Credits, l.Credits), Senses: slices.Clone(base.Senses),
		Tagged: slices.Clone(base.Tagged), Raw: addNew(base.Raw, l.Raw), English: base.English,
	}
	analyser, ok := languages.For(lex.Lang)
	switch {
	case !ok:
		findings.Add(UnknownLanguage, l.Place, "lexicon %s is in %q, and the languages are %s; state one in the lang column of a lexicon table", lex.Name, lex.Lang, languages.All())
		return lex
	case l.Lang != "" && l.Lang != lex.Lang:
		findings.Add(UnknownLanguage, l.Place, "lexicon %s is in %s, but extends one in %s; correct lang or extends", lex.Name, l.Lang, lex.Lang)
		return lex
	}
	r := &resolver{
		lex: lex, base: base, findings: findings, analyser: analyser, codes: newCodeCheck(o.Concepts(), findings),
		byID: make(map[lexicon.SenseID][]int, len(base.Senses)+len(l.Senses)+len(l.Words)),
	}
	r.codes.lenient = l.Lenient
	for i, s := range lex.Senses {
		r.byID[s.ID] = append(r.byID[s.ID], i)
	}
	r.addSenses(l.Senses)
	r.addWords(l.Words, o)
	r.addDetails(l.Additions)
	r.addTagged(l.Tagged)
	r.codes.finish()
	return lex
}

type resolver struct {
	lex, base *lexicon.Lexicon
	findings  *Findings
	analyser  text.Analyser
	codes     *codeCheck
	byID      map[lexicon.SenseID][]int
}

// index gives the position of the sense with that id and lemma, or -1.
func (r *resolver) index(id lexicon.SenseID, lemma string) int {
	for _, i := range r.byID[id] {
		if r.lex.Senses[i].Lemma == lemma {
			return i
		}
	}
	return -1
}

func (r *resolver) append(s lexicon.Sense) {
	if len(r.base.Senses) > 0 && !slices.Contains(s.Marks, lexicon.MarkAdded) {
		s.Marks = append(slices.Clip(s.Marks), lexicon.MarkAdded)
	}
	r.byID[s.ID] = append(r.byID[s.ID], len(r.lex.Senses))
	r.lex.Senses = append(r.lex.Senses, s)
}

func (r *resolver) addSenses(senses []Sense) {
	described := make(map[int]Place, len(senses))
	for row, s := range senses {
		if s.ID == "" {
			// From the meaning and not the position, so that it survives an insertion.
			sum := sha256.Sum256([]byte(s.Gloss))
			s.ID = lexicon.SenseID(fmt.Sprintf("%s.%x", s.Lemma, sum[:3]))
		}
		for _, code := range s.Concepts {
			r.codes.leaf(s.Place, "concept", code)
		}
		i := r.index(s.ID, s.Lemma)
		if earlier, twice := described[i]; twice {
			r.findings.Add(DuplicateSense, s.Place, "%s has sense %s already, at %s; give each sense an id and a gloss of its own (a spreadsheet turns 1.10 into 1.1 unless the column is text)", s.Lemma, s.ID, earlier)
			continue
		}
		if i < 0 && s.Amends {
			r.find(s.Place, s.ID, s.Lemma)
			continue
		}
		if i < 0 {
			i = len(r.lex.Senses)
			if s.AnyPOS {
				s.POS = text.AllContent
			}
			r.append(s.Sense)
		} else {
			r.lex.Senses[i] = overlay(r.lex.Senses[i], s.Sense)
			senses[row].Amends = s.Gloss == "" || s.AnyPOS
		}
		described[i] = s.Place
		for _, rare := range s.RareSpellings {
			if rare != s.Lemma && !slices.Contains(r.lex.Senses[i].Variants, rare) {
				r.findings.Add(BadValue, s.Place, "the rare spelling %q is neither the lemma %s nor one of its variants; add it to variants", rare, s.Lemma)
			}
		}
	}
}

// addWords gives each word a sense under its concept, unless it has one.
func (r *resolver) addWords(words []Word, o *graph.Ontology) {
	if len(words) == 0 {
		return
	}
	type filing struct {
		lemma   string
		concept graph.Code
	}
	filed := map[filing]text.POSSet{}
	for _, s := range r.lex.Senses {
		for _, code := range s.Concepts {
			for _, spelling := range s.Spellings() {
				filed[filing{spelling, code}] |= s.POS
			}
		}
	}
	for _, w := range words {
		id := lexicon.SenseID(fmt.Sprintf("%s.%s.%s", w.Lemma, w.POS, w.Concept))
		if !r.codes.leaf(w.Place, "concept", w.Concept) || filed[filing{w.Lemma, w.Concept}].Has(w.POS) || r.index(id, w.Lemma) >= 0 {
			continue
		}
		concept, _ := o.Lookup(w.Concept)
		r.append(lexicon.Sense{ID: id, Lemma: w.Lemma, POS: w.POS.Set(), Gloss: o.Label(concept, string(r.lex.Lang)), Concepts: []graph.Code{w.Concept}})
	}
}

// find gives the senses with the id, and with the lemma if there is one. It
// adds a finding if there are none.
func (r *resolver) find(at Place, id lexicon.SenseID, lemma string) []int {
	if lemma != "" {
		if i := r.index(id, lemma); i >= 0 {
			return []int{i}
		}
		r.findings.Add(UnknownSense, at, "%s has no sense %q in lexicon %s; correct the id or the lemma, or add the sense", lemma, id, r.lex.Name)
		return nil
	}
	if len(r.byID[id]) == 0 {
		r.findings.Add(UnknownSense, at, "lexicon %s has no sense %q; correct the id, or add the sense", r.lex.Name, id)
	}
	return r.byID[id]
}

func (r *resolver) addDetails(additions []Addition) {
	before := map[int]*lexicon.Sense{}
	for _, a := range additions {
		for _, i := range r.find(a.Place, a.Sense, a.Lemma) {
			s := &r.lex.Senses[i]
			if before[i] == nil {
				before[i] = new(*s)
				s.Examples, s.Conditions, s.Links = slices.Clip(s.Examples), slices.Clip(s.Conditions), slices.Clip(s.Links)
				s.Valency = slices.Clone(s.Valency)
			}
			r.addDetail(s, before[i], a)
		}
	}
}

// addTagged adds passages. One with the text and document of a passage of the
// base takes its place.
func (r *resolver) addTagged(passages []Passage) {
	if len(passages) == 0 {
		return
	}
	type key struct{ text, doc string }
	inBase := make(map[key]int, len(r.base.Tagged))
	for i, p := range r.base.Tagged {
		inBase[key{p.Text, p.Doc}] = i
	}
	for _, p := range passages {
		faults := r.findings.errors
		p.Tags = slices.Clone(p.Tags)
		for i, tag := range p.Tags {
			p.Tags[i].Lemma = r.lemmaOf(tag, p.Text[tag.Start:tag.End], p.Place)
		}
		if r.findings.errors > faults {
			continue
		}
		if i, ok := inBase[key{p.Text, p.Doc}]; ok {
			r.lex.Tagged[i] = p.Passage
		} else {
			r.lex.Tagged = append(r.lex.Tagged, p.Passage)
		}
	}
}

// lemmaOf checks a tag's senses, and gives the lemma of the first. The others
// may be of other words, as where two entries share a spelling.
func (r *resolver) lemmaOf(tag lexicon.Tag, surface string, at Place) string {
	if len(tag.Senses) == 0 {
		return ""
	}
	for _, id := range tag.Senses[1:] {
		r.find(at, id, "")
	}
	var lemmas []string
	for _, i := range r.find(at, tag.Senses[0], tag.Lemma) {
		lemmas = append(lemmas, r.lex.Senses[i].Lemma)
	}
	if len(lemmas) == 0 {
		return ""
	}
	chosen := 0
	if len(lemmas) > 1 {
		chosen = slices.IndexFunc(lemmas, func(lemma string) bool { return text.Fold(lemma) == text.Fold(surface) })
	}
	if chosen < 0 {
		r.findings.Add(AmbiguousSense, at, "sense %s belongs to %s; say which is meant, as in [%s|%s@%s]", tag.Senses[0], strings.Join(lemmas, ", "), surface, tag.Senses[0], lemmas[0])
		return ""
	}
	return lemmas[chosen]
}
