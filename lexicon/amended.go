package lexicon

import (
	"slices"

	"github.com/imichi-dev/imichi/graph"
)

// Amended gives a copy of the lexicon with those amendments that are possible, for
// training or export, and an error for each of the others. Corrections become tagged text.
func (lex *Lexicon) Amended(a Amendments, o *graph.Ontology) (*Lexicon, []AmendmentError) {
	if a.IsZero() {
		return lex, nil
	}
	d := draft{Lexicon: *lex}
	d.Senses, d.Tagged = slices.Clone(lex.Senses), slices.Clone(lex.Tagged)
	d.indexAll()
	a, errs := a.Possible(d.lemmas, o)
	d.withdraw(a.Withdrawn)
	d.merge(a.Merges)
	for _, s := range a.Added {
		if d.change(s.ID, s.Lemma, func(old *Sense) { old.Gloss, old.Concepts, old.Coding = s.Gloss, s.Concepts, s.Coding }) == 0 {
			d.Senses = append(d.Senses, s)
			d.index(len(d.Senses) - 1)
		}
	}
	for _, g := range a.Glosses {
		d.change(g.Sense, g.Lemma, func(s *Sense) { s.Gloss = g.Gloss })
	}
	for _, f := range a.Filings {
		d.change(f.Sense, f.Lemma, func(s *Sense) { s.Concepts, s.Coding = f.Concepts, EditedCoding })
	}
	d.tag(a.Corrections)
	return &d.Lexicon, errs
}

// A draft is a lexicon that is being amended.
type draft struct {
	Lexicon
	byID map[SenseID][]int
}

func (d *draft) indexAll() {
	d.byID = make(map[SenseID][]int, len(d.Senses))
	for i := range d.Senses {
		d.index(i)
	}
}

func (d *draft) index(sense int) {
	id := d.Senses[sense].ID
	d.byID[id] = append(d.byID[id], sense)
}

func (d *draft) lemmas(id SenseID) (lemmas []string) {
	d.change(id, "", func(s *Sense) { lemmas = append(lemmas, s.Lemma) })
	return lemmas
}

// change calls f for the senses with an id, and with the lemma unless that is empty. It counts them.
func (d *draft) change(id SenseID, lemma string, f func(*Sense)) (n int) {
	for _, i := range d.byID[id] {
		if s := &d.Senses[i]; lemma == "" || s.Lemma == lemma {
			f(s)
			n++
		}
	}
	return n
}

// withdraw removes senses, and the tags that then name none.
func (d *draft) withdraw(withdrawn []Withdrawal) {
	if len(withdrawn) == 0 {
		return
	}
	for _, w := range withdrawn {
		d.change(w.Sense, w.Lemma, func(s *Sense) { s.ID = "" })
	}
	d.Senses = slices.DeleteFunc(d.Senses, func(s Sense) bool { return s.ID == "" })
	d.indexAll()
	for i, p := range d.Tagged {
		d.Tagged[i].Tags = slices.DeleteFunc(slices.Clone(p.Tags), func(t Tag) bool {
			return slices.ContainsFunc(t.Senses, func(id SenseID) bool { return d.byID[id] == nil })
		})
	}
}

func (d *draft) merge(merges []Merge) {
	merged := map[graph.Code]graph.Code{}
	for _, m := range merges {
		merged[m.From] = m.Into
	}
	for i := range d.Senses {
		if s := &d.Senses[i]; slices.ContainsFunc(s.Codes(), func(code graph.Code) bool { return merged[code] != "" }) {
			*s = s.merging(merged)
		}
	}
}

// tag gives each correction's text its tag, in place of any that it overlaps. A text
// that is not tagged yet becomes a passage.
func (d *draft) tag(corrections []Correction) {
	byText := make(map[string][]int, len(d.Tagged))
	for i, p := range d.Tagged {
		byText[p.Text] = append(byText[p.Text], i)
	}
	for _, c := range corrections {
		tag := Tag{Span: c.Span, Kind: c.Kind}
		if c.Kind == Word {
			lemmas := d.lemmas(c.Sense)
			tag.Lemma, tag.Senses = lemmas[c.Closest(lemmas)], []SenseID{c.Sense}
		}
		if byText[c.Text] == nil {
			byText[c.Text] = []int{len(d.Tagged)}
			d.Tagged = append(d.Tagged, Passage{Text: c.Text, Sample: Chosen})
		}
		for _, i := range byText[c.Text] {
			p := &d.Tagged[i]
			p.Tags = append(slices.DeleteFunc(slices.Clone(p.Tags), func(t Tag) bool { return t.Overlaps(c.Span) }), tag)
			slices.SortStableFunc(p.Tags, func(a, b Tag) int { return a.Start - b.Start })
		}
	}
}
