package learn

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/formats/wordnet"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
)

var (
	//go:embed data/pointers.tsv
	pointersTSV string
	//go:embed data/patterns.tsv
	patternsTSV string
)

// A sign is a pointer or a phrase that shows a relation.
type sign struct {
	outcome
	phrase string // that joins the two words, as evidence
}

func readSigns(table string) map[string]sign {
	signs := map[string]sign{}
	for _, row := range tsv.Rows(table, 4) {
		for name := range strings.SplitSeq(row[0], "|") {
			signs[name] = sign{outcome{graph.RelationType(row[1]), row[2] == reverse}, cmp.Or(row[3], name)}
		}
	}
	return signs
}

// The longest phrase of a pattern, and the furthest that its noun may be, in tokens.
const maxPhrase, maxGap = 3, 4

// minCertainty is the share that a pattern's noun must have in one concept.
const minCertainty = 0.75

// AddWordNet counts the relations that no case marks, like has-member and
// material-of: one for each pointer between two synsets, and one for each phrase
// like "made of wood" in a noun's definition, which english reads.
func (c *Counts) AddWordNet(db *wordnet.Database, concepts map[*wordnet.Synset]graph.ID, english *Reader) {
	pointers, patterns := readSigns(pointersTSV), readSigns(patternsTSV)
	for _, s := range db.Synsets {
		defined, ok := concepts[s]
		if !ok || s.POS != text.Noun {
			continue
		}
		for _, p := range s.Pointers {
			// The parts of one named book or the members of one genus say little of their concepts.
			if other, ok := concepts[p.Target]; ok && !isNamed(s) && !isNamed(p.Target) {
				c.addSign(pointers[string(p.Symbol)], defined, other, s.Words[0].Lemma, p.Target.Words[0].Lemma)
			}
		}
		words := strings.Fields(text.Fold(s.Definition))
		if !hasPattern(words, patterns) {
			continue // which spares analysing it
		}
		a := english.analyser.Analyse(s.Definition, english.vocabulary)
		words = words[:0]
		for _, t := range a.Tokens {
			words = append(words, t.Form)
		}
		for i := range words {
			if found, n := patternAt(words[i:], patterns); n > 0 {
				noun := english.nounAfter(a, i+n)
				if concept, ok := sureConcept(noun, db, concepts); ok {
					c.addSign(found, defined, concept, s.Words[0].Lemma, noun.Spelling)
				}
			}
		}
	}
}

func isNamed(s *wordnet.Synset) bool { return strings.ContainsFunc(s.Words[0].Lemma, unicode.IsUpper) }

// sureConcept gives a noun's concept, if its frequent sense is also its first.
// Definitions are literal: their "dough" is never money.
func sureConcept(noun Word, db *wordnet.Database, concepts map[*wordnet.Synset]graph.ID) (graph.ID, bool) {
	if len(noun.Shares) == 0 || noun.Shares[0].Part < minCertainty {
		return 0, false
	}
	senses := db.Senses(noun.Spelling, text.Noun)
	return noun.Shares[0].Concept, len(senses) == 0 || concepts[senses[0].Synset] == noun.Shares[0].Concept
}

// addSign counts a relation between two words' concepts. One between two senses of
// one word, such as the tree and the wood "cedar", says nothing of their concepts.
func (c *Counts) addSign(s sign, from, to graph.ID, first, second string) {
	if s.relation != "" && from != to && first != second {
		c.add(s.edge(from, to), unit, c.words.pair(Pair{Lang: "en", Governor: first, Case: text.Case(s.phrase), Dependent: second}))
	}
}

func hasPattern(words []string, patterns map[string]sign) bool {
	for i := range words {
		if _, n := patternAt(words[i:], patterns); n > 0 {
			return true
		}
	}
	return false
}

// patternAt gives the longest pattern that the words begin with, and its length.
func patternAt(words []string, patterns map[string]sign) (sign, int) {
	for n := min(len(words), maxPhrase); n > 0; n-- {
		if s, ok := patterns[strings.Join(words[:n], " ")]; ok {
			return s, n
		}
	}
	return sign{}, 0
}

// nounAfter gives the head of the first noun phrase from a token on.
func (r *Reader) nounAfter(a *text.Analysis, token int) Word {
	isNoun := func(w text.Word) bool { return w.Lemmas[0].POS == text.Noun }
	i := slices.IndexFunc(a.Words, func(w text.Word) bool { return w.First >= token && isNoun(w) })
	if i < 0 || a.Words[i].First > token+maxGap {
		return Word{}
	}
	for i+1 < len(a.Words) && isNoun(a.Words[i+1]) && a.Words[i+1].First == a.Words[i].Last+1 {
		i++
	}
	return r.word(a.Words[i].Lemmas[:1], a.Tokens[a.Words[i].Last].Name)
}
