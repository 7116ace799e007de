package packs

import (
	"cmp"
	"slices"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
)

// A numbering is what the whole Tanaka index shows of how its sense numbers were
// given. They are optional, and four words in five have none.
type numbering struct {
	moved  map[senseNumber]int
	counts map[*jmEntry]indexCount
}

// An indexCount counts an entry's occurrences in the index.
type indexCount struct {
	numbered, unnumbered int
	first                int // numbered as sense 1, but not to be the dictionary's example
}

func newNumbering(sentences []indexedSentence) numbering {
	n := numbering{findDrift(sentences), map[*jmEntry]indexCount{}}
	for _, s := range sentences {
		for _, w := range s.words {
			if w.entry == nil {
				continue
			}
			count := n.counts[w.entry]
			if w.number == 0 {
				count.unnumbered++
			} else {
				count.numbered++
			}
			if n.present(w) == 1 && !w.checked {
				count.first++
			}
			n.counts[w.entry] = count
		}
	}
	return n
}

// present gives the number that the word's sense has today, or 0.
func (n numbering) present(w indexWord) int {
	return cmp.Or(n.moved[senseNumber{w.entry, w.number}], w.number)
}

// exceptionRatio is how many unnumbered uses an entry needs for each numbered one
// before its numbers are taken for exceptions. With fewer, the unnumbered uses
// are more often ones that the annotators did not get to.
const exceptionRatio = 4

// numbersOnlyExceptions reports whether the annotators left sense 1 unnumbered
// and numbered the others, which alone would make those look like the common ones.
func (c indexCount) numbersOnlyExceptions() bool {
	return c.numbered > 0 && c.first == 0 && c.unnumbered >= exceptionRatio*c.numbered
}

func (n numbering) tags(b *builder, s indexedSentence) (tags []lexicon.Tag) {
	for _, w := range s.words {
		var senses []*jmSense
		switch {
		case w.span.Start == w.span.End:
			b.skip("Tanaka words in sentences edited since", 1)
		case w.entry == nil:
			b.skip("Tanaka words that fit no entry, or several", 1)
		case w.number == 0:
			senses = n.unnumbered(w, s.text)
		case w.entry.sense(n.present(w)) == nil:
			b.skip("Tanaka tags that name no sense", 1)
		default:
			senses = append(senses, w.entry.sense(n.present(w)))
		}
		if len(senses) > 0 {
			ids := lists.Map(senses, func(s *jmSense) lexicon.SenseID { return s.ID })
			tags = append(tags, lexicon.Tag{Span: w.span, Lemma: senses[0].Lemma, Senses: ids})
		}
	}
	return tags
}

// unnumbered gives the senses that a word without a number may have. Particles
// and auxiliaries get none: they would double the tags, and an analyser knows them.
func (n numbering) unnumbered(w indexWord, sentence string) []*jmSense {
	senses := lists.Filter(w.entry.senses, func(s *jmSense) bool { return s.allows(w.headword) })
	if len(senses) == 0 || senses[0].POS.Content() == 0 && senses[0].POS&jmGrammar != 0 {
		return nil
	}
	isExample := slices.ContainsFunc(senses[1:], func(s *jmSense) bool { return slices.Contains(s.Examples, sentence) })
	if n.counts[w.entry].numbersOnlyExceptions() && !isExample {
		return senses[:1]
	}
	return senses
}
