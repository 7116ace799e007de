package packs

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/parallel"
	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/languages"
)

var krEmptyWords = table("krdict-empty-words.tsv", asPOSSet)

// genusWords is how many of a definition's last words are analysed.
const genusWords = 5

// linkHypernyms links each sense to its genus: the last noun or verb of its
// definition, in the likeliest of that word's senses.
func (l *krLinker) linkHypernyms(ctx context.Context) error {
	vocabulary := text.NewWordList()
	for _, n := range l.nodes {
		vocabulary.Add(n.Lemma, n.POS.Content())
	}
	parallel.For(len(l.nodes), func(i int) {
		if ctx.Err() != nil {
			return
		}
		n := l.nodes[i]
		if candidates, before := l.genus(n, vocabulary); len(candidates) > 0 {
			addLink(n.Sense, lexicon.Hypernym, best(candidates, func(c *krNode) float64 { return l.likelihood(n, c, before) }).ID)
		}
	})
	return ctx.Err()
}

// genus gives the senses of the word that heads n's definition, and the stems
// just before it. It passes over words that say nothing, as in "…하는 것" and
// "…을 이르는 말".
func (l *krLinker) genus(n *krNode, vocabulary text.Vocabulary) (senses []*krNode, before []string) {
	if pos := n.POS.Content(); pos == 0 || pos == text.Adv.Set() {
		return nil, nil
	}
	sentence, _, _ := strings.Cut(n.Gloss+" ", ". ")
	words := strings.Fields(sentence)
	korean, _ := languages.For("ko")
	a := korean.Analyse(strings.Join(words[max(0, len(words)-genusWords):], " ")+".", vocabulary)
	for i := len(a.Words) - 1; i >= 0; i-- {
		word := a.Words[i]
		lemma := word.Lemmas[0]
		switch {
		case i > 0 && krEmptyWords()[a.Text[a.Words[i-1].Start:word.Start]+lemma.Spelling].Has(lemma.POS):
			i--
		case krEmptyWords()[lemma.Spelling].Has(lemma.POS):
		case lemma.POS == text.Adv, slices.ContainsFunc(a.Tokens[word.First:], func(t text.Token) bool { return t.Negation }):
			return nil, nil
		case lemma.POS == text.Noun && !n.POS.Has(text.Noun) && i == len(a.Words)-1:
			return nil, nil // a predicate defined as "…한 상태이다" is no kind of 상태
		default:
			senses = lists.Filter(l.byLemma[lemma.Spelling], func(c *krNode) bool { return c.POS.Has(lemma.POS) && c.Entry != n.Entry })
			before = krStems(a.Text[:word.Start])
			return senses, before[max(0, len(before)-2):]
		}
	}
	return nil, nil
}

// likelihood scores c as the sense in which n's definition uses c's word, after
// the given stems. The weights are judged, not fitted: no data has these labels.
func (l *krLinker) likelihood(n, c *krNode, before []string) float64 {
	// Definitions use basic words, which have many senses, and mostly the first.
	score := 0.1*c.Frequency + 0.05*math.Log(float64(len(c.entry.Senses))) + c.primacy()
	score += bonus(0.15, c.entry.POS == n.entry.POS) + l.alike(n, c) + l.Cosine(n.meaning, c.usage)
	// A predicate's arguments tell its sense, where a noun's modifiers do not.
	for _, stem := range before {
		score += bonus(0.03*l.WeightIn(c.usage, stem), !c.POS.Has(text.Noun))
	}
	// The English definition tends to use an equivalent of the right homograph.
	translated := func(c *krNode) bool {
		return slices.ContainsFunc(c.Translations, func(t string) bool { return strings.Contains(n.explanation, " "+t+" ") })
	}
	return score + bonus(0.15, slices.ContainsFunc(l.byEntry[c.Entry], translated)) + bonus(0.05, translated(c))
}
