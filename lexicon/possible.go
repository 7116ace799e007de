package lexicon

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
)

// EditedCoding is the Coding of a sense whose concepts an amendment gave.
const EditedCoding = "edit"

// Possible gives the amendments that can take effect in a lexicon with an ontology,
// and an error for each of the others. Lemmas gives the lexicon's words that have a sense
// with an id. In the result, each merge leads straight to the concept that remains,
// and no added sense or filing names a merged one.
func (a *Amendments) Possible(lemmas func(SenseID) []string, o *graph.Ontology) (possible Amendments, errs []AmendmentError) {
	c := checker{known: lemmas, changed: map[SenseID][]string{}, ontology: o}
	for _, w := range a.Withdrawn {
		had := c.lemmas(w.Sense)
		c.changed[w.Sense] = slices.DeleteFunc(slices.Clone(had), func(lemma string) bool { return w.Lemma == "" || lemma == w.Lemma })
		if len(c.changed[w.Sense]) < len(had) {
			possible.Withdrawn = append(possible.Withdrawn, w)
		}
	}
	possible.Merges = c.flatten(a.Merges)
	possible.Added = keep(&c, InAdded, a.Added, c.checkAdded)
	possible.Glosses = keep(&c, InGlosses, a.Glosses, func(g *GlossChange) string { return c.checkSense(g.Sense, g.Lemma) })
	possible.Filings = keep(&c, InFilings, a.Filings, func(f *Filing) string {
		f.Concepts = afterMerges(f.Concepts, c.merged)
		return cmp.Or(c.checkSense(f.Sense, f.Lemma), c.checkConcepts(f.Concepts...))
	})
	possible.Corrections = keep(&c, InCorrections, a.Corrections, c.checkCorrection)
	return possible, c.errs
}

// A checker's methods give the reason why an amendment is impossible, or "".
type checker struct {
	known    func(SenseID) []string
	changed  map[SenseID][]string // the lemmas of the ids that were withdrawn or added
	ontology *graph.Ontology
	merged   map[graph.Code]graph.Code
	errs     []AmendmentError
}

func (c *checker) lemmas(id SenseID) []string {
	if lemmas, ok := c.changed[id]; ok {
		return lemmas
	}
	return c.known(id)
}

// keep gives copies of the items that pass a check, which may change them.
func keep[T any](c *checker, list AmendmentList, items []T, check func(*T) string) (kept []T) {
	for i, item := range items {
		if reason := check(&item); reason != "" {
			c.errs = append(c.errs, AmendmentError{list, i, reason})
		} else {
			kept = append(kept, item)
		}
	}
	return kept
}

// flatten follows each merge to its end.
func (c *checker) flatten(merges []Merge) []Merge {
	next := map[graph.Code]graph.Code{}
	for _, m := range merges {
		next[m.From] = m.Into
	}
	c.merged = map[graph.Code]graph.Code{}
	keep(c, InMerges, merges, func(m *Merge) string {
		into := m.From
		for steps := 0; next[into] != ""; steps++ {
			if into = next[into]; steps > len(next) {
				return fmt.Sprintf("the merges of concept %s go round in a circle", m.From)
			}
		}
		reason := c.checkConcepts(into)
		if reason == "" && into != m.From {
			c.merged[m.From] = into
		}
		return reason
	})
	var flat []Merge
	for _, from := range slices.Sorted(maps.Keys(c.merged)) {
		flat = append(flat, Merge{from, c.merged[from]})
	}
	return flat
}

// afterMerges gives the codes that remain of some, each once.
func afterMerges(codes []graph.Code, merged map[graph.Code]graph.Code) []graph.Code {
	return lists.Unique(lists.Map(codes, func(code graph.Code) graph.Code { return cmp.Or(merged[code], code) }))
}

func (c *checker) checkConcepts(codes ...graph.Code) string {
	for _, code := range codes {
		if _, ok := c.ontology.Lookup(code); !ok {
			return fmt.Sprintf("the ontology has no concept %q", code)
		}
	}
	return ""
}

func (c *checker) checkAdded(s *Sense) string {
	*s = s.merging(c.merged)
	if s.ID == "" || s.POS == 0 || slices.ContainsFunc(s.Spellings(), text.IsBlank) {
		return "a sense needs an id, a part of speech and a lemma, and no spelling may be blank"
	}
	if reason := c.checkConcepts(s.Codes()...); reason != "" {
		return reason
	}
	if !slices.Contains(s.Marks, MarkAdded) {
		s.Marks = append(slices.Clip(s.Marks), MarkAdded)
	}
	if len(s.Concepts) > 0 {
		s.Coding = EditedCoding
	}
	c.changed[s.ID] = append(slices.Clip(c.lemmas(s.ID)), s.Lemma)
	return ""
}

func (c *checker) checkSense(id SenseID, lemma string) string {
	switch lemmas := c.lemmas(id); {
	case len(lemmas) == 0:
		return fmt.Sprintf("the lexicon has no sense %q", id)
	case lemma != "" && !slices.Contains(lemmas, lemma):
		return fmt.Sprintf("%s has no sense %q", lemma, id)
	}
	return ""
}

func (c *checker) checkCorrection(r *Correction) string {
	switch {
	case !utf8.ValidString(r.Text) || utf8.RuneCountInString(r.Text) > text.MaxLength:
		return fmt.Sprintf("the text must be UTF-8, of at most %d code points", text.MaxLength)
	case r.Start < 0 || r.End < r.Start || r.End > len(r.Text) || !utf8.ValidString(r.Surface()):
		return "the span is no stretch of the text's characters"
	case text.IsBlank(r.Surface()):
		return "the span is blank"
	case r.Kind == Word:
		return c.checkSense(r.Sense, "")
	case r.Kind != Name && r.Kind != Grammar || r.Sense != "":
		return "the answer must be one of a sense, a name and no word"
	}
	return ""
}
