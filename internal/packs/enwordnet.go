package packs

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/lexicon"
)

// WordNet's counts come from text of 1961, and most senses have none. So each of the commonest words
// gets as many uses again, and leastEstimatedUses more, in the shares that its senses have today.
var presentDayShares = table("wordnet-shares.tsv", asNumber)

// leastEstimatedUses lets the shares outweigh the handful of counts that a rarer word has.
const leastEstimatedUses = 30

func buildEnglishWordNet(b *builder) (err error) {
	type listed struct {
		spelling string
		*wordnet.Word
	}
	var words []listed
	counted := map[string]int{} // by spelling
	for _, s := range b.WordNet.Synsets {
		for _, w := range s.Words {
			if b.WordNet.Sense(w.Key) == w {
				words = append(words, listed{strings.ToLower(w.Lemma), w})
				counted[strings.ToLower(w.Lemma)] += w.Count
			} else {
				b.skip("words with no sense key of their own", 1)
			}
		}
	}
	slices.SortStableFunc(words, func(x, y listed) int {
		return cmp.Or(cmp.Compare(x.spelling, y.spelling), cmp.Compare(x.Synset.POS, y.Synset.POS), cmp.Compare(x.Number, y.Number))
	})
	b.Lexicon.Senses = make([]lexicon.Sense, len(words))
	for i, w := range words {
		b.Lexicon.Senses[i] = englishSense(w.Word)
		b.Lexicon.Senses[i].Frequency += presentDayShares()[w.Key] / 100 * float64(leastEstimatedUses+counted[w.spelling])
	}
	if b.Lexicon.Tagged, err = readSemCor(b); err != nil {
		return err
	}
	b.holdOut()
	return nil
}

// englishSense makes a word's sense. A pointer to a whole synset leads to the
// sense of its first word.
func englishSense(w *wordnet.Word) lexicon.Sense {
	synset := w.Synset
	s := lexicon.Sense{
		ID:        lexicon.SenseID(w.Key),
		Lemma:     w.Lemma,
		POS:       synset.POS.Set(),
		Synset:    string(synset.ID),
		Gloss:     synset.Definition,
		Frequency: float64(w.Count),
		Marks:     wordMarks(w),
		Examples:  slices.Clip(synset.Examples),
	}
	for _, frame := range w.Frames {
		s.Notes = lists.AppendNew(s.Notes, "frame: "+frame)
	}
	if w.Position != "" {
		s.Notes = append(s.Notes, "position: "+w.Position)
	}
	for _, above := range synset.Hypernyms {
		addLink(&s, lexicon.Hypernym, lexicon.SenseID(above.Words[0].Key))
	}
	for _, p := range synset.Pointers {
		if p.From == nil || p.From.Key == w.Key {
			addLink(&s, lexicon.Related, lexicon.SenseID(cmp.Or(p.To, p.Target.Words[0]).Key))
		}
	}
	return s
}

var usageMarks = table("wordnet-labels.tsv", asString[lexicon.Mark])

// synsetMarks gives the marks that hold for a synset in any language. Its usage
// domains are left out, since they are about the English words.
func synsetMarks(s *wordnet.Synset) (marks []lexicon.Mark) {
	if isNamed(s) {
		marks = append(marks, lexicon.MarkName)
	}
	if slices.ContainsFunc(s.Pointers, func(p wordnet.Pointer) bool { return p.Symbol == wordnet.TopicDomain && p.From == nil }) {
		marks = append(marks, lexicon.MarkSpecialist)
	}
	return slices.Clip(marks)
}

// wordMarks gives the marks of an English word.
func wordMarks(w *wordnet.Word) []lexicon.Mark {
	marks := synsetMarks(w.Synset)
	for _, p := range w.Synset.Pointers {
		if p.Symbol == wordnet.UsageDomain && (p.From == nil || p.From.Key == w.Key) {
			marks = lists.AppendNew(marks, usageMarks()[p.Target.Words[0].Lemma])
		}
	}
	return marks
}

// namedKinds are the lexicographer files in which capitals show a proper name.
// Elsewhere they mostly show a class, as in Frenchman, Monday and Alsatian.
var namedKinds = []string{"noun.group", "noun.location", "noun.object"}

// isNamed reports whether a synset is one bearer's name. WordNet makes persons
// and places instances, but files most organisations as classes.
func isNamed(s *wordnet.Synset) bool {
	inLowerCase := func(w *wordnet.Word) bool { return !strings.ContainsFunc(w.Lemma, unicode.IsUpper) }
	return slices.ContainsFunc(s.Pointers, func(p wordnet.Pointer) bool { return p.Symbol == wordnet.InstanceHypernym }) ||
		slices.Contains(namedKinds, s.Lexname) && !slices.ContainsFunc(s.Words, inLowerCase)
}
