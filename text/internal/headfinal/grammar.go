package headfinal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
)

// A Role is the part that a morpheme plays in its phrase.
type Role uint8

// The roles, which the data files name in lower case.
const (
	None        Role = iota
	Noun             // heads a noun phrase
	Verb             // heads a predicate
	Adjective        // heads a predicate
	Adverb           // modifies a predicate
	Determiner       // modifies a noun, and does not inflect
	Conjunction      // begins a clause
	Prefix           // of a noun
	Suffix           // of a noun
	Light            // makes a predicate of a noun: する, 하다
	Copula           // だ, 이다
	Auxiliary        // adds to a predicate without changing its cases
	Passive          // れる
	Causative        // せる
	Particle         // marks a case
	Genitive         // の, 의
	Topic            // stands in for a case particle: は, 도
	Focus            // leaves the case as it is: だけ, 만
	And              // joins nouns
	Adnominal        // an ending that leads to a noun
	Connective       // an ending that leads to another clause
	Nominaliser      // an ending that makes a noun of a clause
	Comma
	Open  // a quotation mark or bracket
	Close // a quotation mark or bracket
	Stop
)

var roleNames = []string{
	"", "noun", "verb", "adjective", "adverb", "determiner", "conjunction", "prefix", "suffix", "light",
	"copula", "auxiliary", "passive", "causative", "particle", "genitive", "topic", "focus", "and",
	"adnominal", "connective", "nominaliser", "comma", "open", "close", "stop",
}

// Traits are further facts about a morpheme.
type Traits uint32

// The traits, which the data files name in lower case.
const (
	Name         Traits = 1 << iota // a proper name
	Negation                        // negates its clause
	Optional                        // a word only if the vocabulary has it
	Formal                          // a noun with little meaning of its own: こと, 것
	Adverbial                       // a noun that needs no particle: 今日, 오늘
	Adjectival                      // a noun that inflects as an adjective: 静か
	Number                          // a numeral or counter
	Continuative                    // an inflection that leads to another predicate
	Loose                           // ends a clause that a topic does not reach past
	Aside                           // a bracket whose content is no part of the sentence
	Figurative                      // a noun that makes idioms: 腹, 気
	Plain                           // a verb whose phrases with other nouns are no idioms
	Intransitive                    // a predicate that takes no object
	Receptive                       // a light verb that makes a passive: 되다
	Modal                           // with a formal noun, adds to the clause before: ことがある, 수 있다
	Bound                           // a verb that serves as a postposition: 基づく, 통하다
	Manner                          // an ending that makes an adverb of an adjective: 게
	Opaque                          // has no sense: a URL, an emoji
	Polite                          // an auxiliary that a listed phrase leaves out: ます
	Pronoun                         // 彼, どこ
	Numeral                         // a number, in digits or in words
)

var traitNames = []string{
	"name", "negation", "optional", "formal", "adverbial", "adjectival", "number", "continuative",
	"loose", "aside", "figurative", "plain", "intransitive", "receptive", "modal", "bound", "manner",
	"opaque", "polite", "pronoun", "numeral",
}

// A Class is what a language's data says of a morpheme.
type Class struct {
	POS    text.POS
	Role   Role
	Traits Traits
}

// Is reports whether the class has any of the traits.
func (c Class) Is(t Traits) bool { return c.Traits&t != 0 }

// A grammar is the content of a language's data files.
type grammar struct {
	rules  []rule
	lemmas map[string]bool // those that the rules name
	cases  map[string]text.Case
	// The cases that a topic, a voice or a relative clause may stand for.
	subject, object, dative, genitive, comitative, agent text.Case
}

type rule struct {
	tags, lemmas, inflections []string
	Class
}

// newGrammar reads a language's morphemes.tsv and cases.tsv, whose headers say
// what they hold. As they are part of the program, a fault in them is a panic.
func newGrammar(morphemes, cases string) *grammar {
	g := &grammar{lemmas: map[string]bool{}, cases: map[string]text.Case{}}
	for _, f := range tsv.Rows(morphemes, 6) {
		pos, err := text.ParsePOS(f[3])
		if err != nil {
			panic(fmt.Sprintf("morphemes.tsv: %q: %v", f, err))
		}
		r := rule{strings.Fields(f[0]), strings.Fields(text.Fold(f[1])), strings.Fields(f[2]), Class{POS: pos}}
		r.Role = Role(indexOf(roleNames, f[4]))
		for name := range strings.FieldsSeq(f[5]) {
			r.Traits |= 1 << indexOf(traitNames, name)
		}
		for _, lemma := range r.lemmas {
			g.lemmas[lemma] = true
		}
		g.rules = append(g.rules, r)
	}
	for _, f := range tsv.Rows(cases, 2) {
		for marker := range strings.FieldsSeq(text.Fold(f[1])) {
			g.cases[marker] = text.Case(f[0])
		}
	}
	g.subject, g.object, g.dative = g.caseOf("subject"), g.caseOf("object"), g.caseOf("dative")
	g.genitive, g.comitative, g.agent = g.caseOf("genitive"), g.caseOf("comitative"), g.caseOf("agent")
	return g
}

func indexOf(names []string, name string) int {
	i := slices.Index(names, name)
	if i < 0 {
		panic(fmt.Sprintf("morphemes.tsv: %q is not one of %q", name, names))
	}
	return i
}

func (g *grammar) caseOf(lemma string) text.Case {
	if c, ok := g.cases[lemma]; ok {
		return c
	}
	return text.Case(lemma)
}

// classify takes the part of speech and role from the first matching rule that
// has a role, and the traits from that rule and the matching ones before it.
func (g *grammar) classify(tag, inflection, lemma string) Class {
	var c Class
	for _, r := range g.rules {
		if !tsv.Admits(r.tags, tag) || !tsv.Admits(r.inflections, inflection) ||
			len(r.lemmas) > 0 && !slices.Contains(r.lemmas, lemma) {
			continue
		}
		if c.Traits |= r.Traits; r.Role != None {
			c.POS, c.Role = r.POS, r.Role
			break
		}
	}
	return c
}
