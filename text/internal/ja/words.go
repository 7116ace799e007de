package ja

import (
	_ "embed"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/internal/must"
	"github.com/imichi-dev/imichi/internal/tsv"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

//go:embed variants.tsv
var variantsTSV string

// A variant is an ending that a dictionary may list in place of another.
type variant struct {
	pos          text.POS
	ending, with string
}

var variants = func() (variants []variant) {
	for _, f := range tsv.Rows(variantsTSV, 3) {
		variants = append(variants, variant{must.Get(text.ParsePOS(f[0])), f[1], f[2]})
	}
	return variants
}()

func (japanese) Read(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	if first < last && !joinable(s, first, last) {
		return lemmas
	}
	spelling := s.Spelling(first, last)
	if first < last && s.Marks[last-1].Is(headfinal.Polite) {
		return politeNegative(s, lemmas, first, last)
	}
	switch m := s.Marks[last]; m.Role {
	case headfinal.Light:
		if first == last {
			return s.Add(lemmas, spelling, text.Verb)
		}
		return verbalNoun(s, lemmas, first, last)
	case headfinal.Verb, headfinal.Adjective:
		if next := s.At(last, 1); m.Is(headfinal.Manner) && next.POS != text.NoPOS && !next.Is(headfinal.Intransitive) {
			lemmas = s.Add(lemmas, s.Surface(first, last), text.Adv) // 早く起きる, but not 早くなる
		}
		lemmas = s.Add(lemmas, spelling, m.POS, text.Verb, text.Adj)
	case headfinal.Auxiliary, headfinal.Causative:
		if m.Is(headfinal.Manner) {
			if lemmas = s.Add(lemmas, spelling, text.Adv); len(lemmas) > 0 {
				lemmas = s.Add(lemmas, s.Surface(first, last-1), text.Adj) // 静かに
			}
			return lemmas
		}
		return s.Add(lemmas, spelling, m.POS, text.Verb, text.Adj)
	case headfinal.Focus:
		return s.Add(lemmas, spelling, text.Noun, text.Adv) // 何か
	case headfinal.Determiner:
		return s.Add(lemmas, spelling, text.Adj)
	case headfinal.Conjunction, headfinal.Particle, headfinal.Topic, headfinal.And:
		return s.Add(lemmas, spelling, text.Adv)
	default:
		if first == last && strings.HasPrefix(spelling, "お") && s.At(last, 1).Role == headfinal.Auxiliary && isVerbForm(s, last+1) {
			lemmas = nounAsVerb(s, lemmas, last) // お待ちください
		}
		lemmas = uninflected(s, lemmas, spelling, last)
		if head := s.Marks[first]; len(lemmas) > 0 && first < last && head.Role == headfinal.Prefix && head.POS == text.NoPOS {
			lemmas = uninflected(s, lemmas, s.Spelling(first+1, last), last) // お風呂
		}
	}
	if len(lemmas) > 0 || s.Marks[last].Is(headfinal.Name) {
		return lemmas
	}
	return respelled(s, lemmas, first, last)
}

// verbalNoun reads 勉強する as itself, or else as 勉強 listed as a verb.
func verbalNoun(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	noun := s.Surface(first, last-1)
	if lemmas = s.Add(lemmas, noun+"する", text.Verb); len(lemmas) > 0 {
		return lemmas
	}
	return s.Add(lemmas, noun, text.Verb)
}

// politeNegative reads a phrase that ends in ません as it is listed, with ない:
// 仕方がありません is 仕方がない, and 手に負えません is 手に負えない.
func politeNegative(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	verb := last - 2
	if verb < first || !s.Marks[last].Is(headfinal.Negation) {
		return lemmas
	}
	t, phrase := &s.Tokens[verb], s.Surface(first, verb)
	stem := strings.TrimSuffix(phrase, t.Form)
	switch ending, size := utf8.DecodeLastRuneInString(t.Lemma); {
	case t.Lemma == "ある" || t.Lemma == "有る" || t.Lemma == "ござる":
		if verb == first {
			return lemmas
		}
		lemmas = s.Add(lemmas, stem+"ない", text.Adj, text.Verb)
		return s.Add(lemmas, stem+"無い", text.Adj, text.Verb)
	case len(t.Form) == len(t.Lemma) && negativeStems[ending] != "": // a consonant stem
		phrase = stem + t.Lemma[:len(t.Lemma)-size] + negativeStems[ending]
	}
	return s.Add(lemmas, phrase+"ない", text.Adj, text.Verb)
}

// negativeStems gives what the last kana of a verb with a consonant stem becomes before ない.
var negativeStems = map[rune]string{'う': "わ", 'く': "か", 'ぐ': "が", 'す': "さ", 'つ': "た", 'ぬ': "な", 'ぶ': "ば", 'む': "ま", 'る': "ら"}

// uninflected reads a word whose part of speech shows only in what follows it.
func uninflected(s *headfinal.Sheet, lemmas []text.Lemma, spelling string, last int) []text.Lemma {
	m, next := s.Marks[last], s.At(last, 1)
	if m.Is(headfinal.Adverbial|headfinal.Adjectival) && (next.Role == headfinal.Verb || next.Role == headfinal.Adjective) {
		lemmas = s.Add(lemmas, spelling, text.Adv) // 一番高い
	}
	lemmas = s.Add(lemmas, spelling, m.POS)
	if len(lemmas) > 0 && m.POS == text.Noun && (next.Role == headfinal.Particle || next.Role == headfinal.Topic) && !m.Is(headfinal.Adverbial) {
		return lemmas
	}
	return s.Add(lemmas, spelling, text.Noun, text.Adj, text.Adv)
}

// respelled reads a word that the vocabulary lacks as written: by another
// ending, and last of all by its reading.
func respelled(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	t, pos := &s.Tokens[last], s.Marks[last].POS
	lemmas = withOtherEndings(s, lemmas, s.Spelling(first, last), pos)
	if first == last {
		lemmas = s.Add(lemmas, s.Usual(last), pos, text.Noun, text.Adj, text.Adv)
	}
	if len(lemmas) > 0 || first < last || s.Marks[last].Is(headfinal.Optional) {
		return lemmas
	}
	if reading := lemmaReading(t); utf8.RuneCountInString(reading) > 1 {
		lemmas = s.Add(lemmas, reading, pos)
	}
	return lemmas
}

// withOtherEndings appends the listed words that differ from a spelling as variants.tsv allows.
func withOtherEndings(s *headfinal.Sheet, lemmas []text.Lemma, spelling string, pos text.POS) []text.Lemma {
	for _, v := range variants {
		if v.pos != pos {
			continue
		}
		if stem, ok := strings.CutSuffix(spelling, v.ending); ok && stem != "" {
			lemmas = s.Add(lemmas, stem+v.with, pos)
		}
	}
	return lemmas
}

// lemmaReading gives the reading of a token's dictionary form: かく for 書い.
func lemmaReading(t *text.Token) string {
	form, lemma := t.Form, t.Lemma
	for form != "" {
		r, size := utf8.DecodeRuneInString(form)
		if !strings.HasPrefix(lemma, string(r)) {
			break
		}
		form, lemma = form[size:], lemma[size:]
	}
	if stem, ok := strings.CutSuffix(t.Reading, form); ok && stem != "" {
		return stem + lemma
	}
	return hiragana(t.Lemma)
}
