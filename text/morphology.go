package text

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/imichi-dev/imichi/internal/tsv"
)

// A Morphology says what a language's tokens do in a phrase: which are endings of
// the word before them, what their inflections are called, and which are function words.
type Morphology struct {
	rules []morphologyRule
	byTag sync.Map // from each tag that has been met to the rules that admit it
}

type morphologyRule struct {
	tags, lemmas, forms, after []string // conditions; an empty one holds of any token
	pos                        []POS
	inflects, ending, makes    bool
	names                      []string
}

// NewMorphology reads a language's morphology.tsv. As that is part of the program,
// a fault in it is a panic. The first row that matches a token decides. Its columns are:
//
//   - tags: the token's tag begins with one of these;
//   - lemmas: its lemma is one of these;
//   - forms: the analyser's name for its form begins with one of these;
//   - after: the token before has one of these lemmas, or its tag begins with one;
//   - pos: its parts of speech as a word of its own, the likeliest first;
//   - role: a "stem" takes endings, as any verb or adjective does; an "ending" joins one;
//     a "maker" is an ending that joins any word, as する joins a noun;
//   - names: what it adds to its phrase's inflection.
func NewMorphology(table string) *Morphology {
	m := new(Morphology)
	for _, f := range tsv.Rows(table, 7) {
		role := f[5]
		if !slices.Contains([]string{"", "stem", "ending", "maker"}, role) {
			panic(fmt.Sprintf("morphology.tsv: %q has an unknown role", f))
		}
		r := morphologyRule{
			tags: strings.Fields(f[0]), lemmas: strings.Fields(Fold(f[1])), forms: strings.Fields(f[2]), after: strings.Fields(f[3]),
			inflects: role != "", ending: role == "ending", makes: role == "maker", names: strings.Fields(f[6]),
		}
		for name := range strings.FieldsSeq(f[4]) {
			pos, err := ParsePOS(name)
			if err != nil {
				panic(fmt.Sprintf("morphology.tsv: %q: %v", f, err))
			}
			r.pos = append(r.pos, pos)
		}
		m.rules = append(m.rules, r)
	}
	return m
}

var noRule morphologyRule

func (m *Morphology) ruleFor(tokens []Token, i int) *morphologyRule {
	t := &tokens[i]
	for _, r := range m.rulesFor(t.Tag) {
		if tsv.Admits(r.forms, t.Inflection) && (len(r.lemmas) == 0 || slices.Contains(r.lemmas, t.Lemma)) &&
			(len(r.after) == 0 || i > 0 && (slices.Contains(r.after, tokens[i-1].Lemma) || tsv.Admits(r.after, tokens[i-1].Tag))) {
			return r
		}
	}
	return &noRule
}

// rulesFor gives the rules that admit a tag. A language has a hundred tags at most.
func (m *Morphology) rulesFor(tag string) (rules []*morphologyRule) {
	if known, ok := m.byTag.Load(tag); ok {
		return known.([]*morphologyRule)
	}
	for i := range m.rules {
		if tsv.Admits(m.rules[i].tags, tag) {
			rules = append(rules, &m.rules[i])
		}
	}
	m.byTag.Store(tag, rules)
	return rules
}

// PartsOfSpeech gives those that token i may have as a word of its own, the
// likeliest first. The caller must not change them.
func (m *Morphology) PartsOfSpeech(tokens []Token, i int) []POS {
	if pos := m.ruleFor(tokens, i).pos; pos != nil || tokens[i].POS == NoPOS {
		return pos
	}
	return []POS{tokens[i].POS}
}

// maxEndings bounds a phrase. 食べさせられたくなかったでしょう has seven.
const maxEndings = 16

// Phrase gives the end of a word with its endings, which stop at limit, and the
// names of its inflections in order. What its lemma has already is no inflection.
func (m *Morphology) Phrase(a *Analysis, word Word, lemma Lemma, limit int) (end int, inflection []string) {
	tokens, head := a.Tokens, word.Last
	end = word.End
	r := m.ruleFor(tokens, head)
	inflects := lemma.POS == Verb || lemma.POS == Adj || r.inflects && !lemma.POS.IsContent()
	switch t := &tokens[head]; {
	case lemma.POS == Verb && !r.inflects: // the verb of "gave up" comes first
		inflection = append(inflection, m.ruleFor(tokens, word.First).names...)
	case r.ending && word.First < head, t.Form != t.Lemma && strings.HasSuffix(lemma.Spelling, t.Form): // 分からない, glasses
	default:
		inflection = append(inflection, r.names...)
	}
	for i := head + 1; i < min(len(tokens), head+1+maxEndings); i++ {
		t := &tokens[i]
		if t.End > max(limit, word.End) || t.Sentence != tokens[head].Sentence || t.POS != NoPOS && t.End > end {
			break
		}
		if r = m.ruleFor(tokens, i); !r.makes && (!r.ending || !inflects) {
			break
		}
		end, inflects = max(end, t.End), true
		inflection = append(inflection, r.names...)
	}
	return end, slices.Compact(inflection)
}

// Sentences gives the span of each sentence, from its first token to its last.
func (a *Analysis) Sentences() []Span {
	var sentences []Span
	for i := range a.Tokens {
		if t := &a.Tokens[i]; i == 0 || t.Sentence != a.Tokens[i-1].Sentence && t.Start >= a.Tokens[i-1].End {
			sentences = append(sentences, t.Span)
		} else {
			sentences[len(sentences)-1].End = t.End
		}
	}
	return sentences
}
