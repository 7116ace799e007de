package en

import (
	"iter"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/syntax"
)

// An ending is a row of endings.tsv, for one tag.
type ending struct {
	cut   string
	stems []string
	add   string
}

// undo gives the lemma that the row makes of a form, or "" if it does not fit.
func (e *ending) undo(form string) string {
	stem, ok := strings.CutSuffix(form, e.cut)
	switch {
	case !ok || !e.fits(stem):
		return ""
	case e.add == "<":
		return stem[:len(stem)-1]
	}
	return stem + e.add
}

func (e *ending) fits(stem string) bool {
	for _, pattern := range e.stems {
		// Most patterns end in a plain letter, and most stems in another.
		if last := pattern[len(pattern)-1]; (last < 'a' || stem != "" && stem[len(stem)-1] == last) && endsLike(stem, pattern) {
			return true
		}
	}
	return false
}

func endsLike(stem, pattern string) bool {
	i := len(stem)
	for k := len(pattern) - 1; k >= 0; k-- {
		if i--; pattern[k] == '^' {
			return i < 0 || stem[i] == '-'
		}
		if i < 0 {
			return false
		}
		c := stem[i]
		vowel := c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u'
		switch p := pattern[k]; {
		case p == c, p == '.', p == 'V' && vowel, p == 'C' && !vowel && 'a' <= c && c <= 'z', p == 'D' && i > 0 && stem[i-1] == c:
		default:
			return false
		}
	}
	return true
}

// irregular gives the lemma of an irregular form, or "".
func (g *grammar) irregular(form string, tag syntax.Tag) string {
	const longestPrefix, shortestVerb = 5, 3
	info := &g.tags[tag]
	if lemma := info.irregular[form]; lemma != "" || info.suffix != "ed" {
		return lemma
	}
	for n := 2; n <= min(longestPrefix, len(form)-shortestVerb); n++ {
		if lemma := info.irregular[form[n:]]; lemma != "" && g.is(form[:n], verbPrefix) {
			return form[:n] + lemma
		}
	}
	return ""
}

// guess gives the lemma that the tables alone make of a form.
func (g *grammar) guess(form string, tag syntax.Tag) string {
	if lemma := g.irregular(form, tag); lemma != "" {
		return lemma
	}
	for i := range g.tags[tag].endings {
		if lemma := g.tags[tag].endings[i].undo(form); lemma != "" {
			return lemma
		}
	}
	return form
}

// addListed appends the readings of a form under one tag that the vocabulary
// has: the irregular one, the regular one, and the form as a word of its own.
func (s *sheet) addListed(lemmas []text.Lemma, form string, tag syntax.Tag) []text.Lemma {
	info := &s.tags[tag]
	if info.pos == text.NoPOS {
		return lemmas
	}
	if info.pos == text.Adj || info.pos == text.Adv { // "later" and "best" have senses of their own
		lemmas, _ = s.add(lemmas, form, info.pos)
	}
	lemmas = s.addUninflected(lemmas, form, tag)
	lemmas, _ = s.add(lemmas, form, info.pos)
	return lemmas
}

// addUninflected is addListed without the form itself, unless it is its own
// irregular form.
func (s *sheet) addUninflected(lemmas []text.Lemma, form string, tag syntax.Tag) []text.Lemma {
	info, irregular := &s.tags[tag], s.irregular(form, tag)
	lemmas, _ = s.add(lemmas, irregular, info.pos)
	if irregular == "" || info.pos == text.Noun && irregular != form {
		for i := range info.endings {
			var listed bool
			if lemmas, listed = s.add(lemmas, info.endings[i].undo(form), info.pos); listed {
				break
			}
		}
	}
	return lemmas
}

// add appends a reading if it is new and the vocabulary lists it, however spelled.
func (s *sheet) add(lemmas []text.Lemma, spelling string, pos text.POS) (_ []text.Lemma, listed bool) {
	for spelling := range respellings(spelling) {
		if s.vocabulary.Lookup(spelling).Has(pos) {
			if l := (text.Lemma{Spelling: spelling, POS: pos}); !slices.Contains(lemmas, l) {
				lemmas = append(lemmas, l)
			}
			return lemmas, true
		}
	}
	return lemmas, false
}

// respellings gives a spelling, unless it is empty, and then the others that a
// dictionary may have for it: ice-cream, ice cream, icecream; café, cafe.
func respellings(spelling string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if spelling == "" || !yield(spelling) || isSmallLetters(spelling) {
			return
		}
		if bare := unaccented(spelling); bare != spelling {
			if spelling = bare; !yield(bare) {
				return
			}
		}
		if !strings.ContainsAny(spelling, "- .") {
			return
		}
		for _, change := range [...][2]string{{"-", " "}, {"-", ""}, {" ", "-"}, {". ", "."}} {
			if strings.Contains(spelling, change[0]) && !yield(strings.ReplaceAll(spelling, change[0], change[1])) {
				return
			}
		}
		if bare, ok := strings.CutSuffix(spelling, "."); ok {
			_ = yield(bare) && yield(strings.ReplaceAll(bare, ".", ""))
		}
	}
}
