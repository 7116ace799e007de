package ja

import (
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

func (japanese) ReadLoosely(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	m, t := s.Marks[last], &s.Tokens[last]
	if first == last && !mayBeContent(s, first) {
		return lemmas
	}
	spelling := s.Spelling(first, last)
	lemmas = s.Add(lemmas, spelling, headfinal.Content...)
	switch {
	case first < last && s.Marks[last-1].Is(headfinal.Polite):
		return politeNegative(s, lemmas, first, last)
	case t.Inflection == "":
		if first == last && m.Role == headfinal.Noun {
			lemmas = nounAsVerb(s, lemmas, last)
			if s.Usual(last) != "" {
				lemmas = s.Add(lemmas, katakana(t.Form), text.Noun) // ばす
			}
		}
		return lemmas
	case t.Form != t.Lemma && mayBeBare(s, last):
		lemmas = s.Add(lemmas, s.Surface(first, last), text.Noun, text.Adv, text.Adj) // 例え, 相変わらず
	}
	if m.Role != headfinal.Verb {
		return lemmas
	}
	if first == last {
		for other := range s.Entries(t.Form) { // 行った
			if other.Role == headfinal.Verb && other.Inflection() == t.Inflection && other.Lemma() != t.Lemma {
				lemmas = s.Add(lemmas, other.Lemma(), text.Verb)
			}
		}
	}
	if last-first == 1 || last-first == 2 {
		lemmas = withOtherParticle(s, lemmas, first, last)
	}
	return withOtherEndings(s, lemmas, spelling, text.Verb) // 行ける
}

// mayBeContent reports whether a token is a content word, or a function word of a kind
// that the dictionary confuses with them. Particles and endings are of no such kind.
func mayBeContent(s *headfinal.Sheet, i int) bool {
	m, t := s.Marks[i], &s.Tokens[i]
	switch {
	case m.POS != text.NoPOS, m.Role == headfinal.Light:
		return true
	case strings.HasPrefix(t.Tag, "助動詞"):
		return (t.Lemma == "ない" || t.Lemma == "ある") && !s.At(i, -1).Is(headfinal.Continuative) && s.At(i, -1).Role != headfinal.Verb
	case strings.HasPrefix(t.Tag, "助詞"), strings.HasPrefix(t.Tag, "記号"), t.Tag == "動詞-接尾", m.Role == headfinal.Nominaliser:
		return strings.ContainsFunc(t.Form, isKanji)
	}
	return len(t.Lemma) > kanaSize || strings.ContainsFunc(t.Form, isKanji)
}

// mayBeBare reports whether no ending follows an inflected token, so that it may be a noun or an adverb.
func mayBeBare(s *headfinal.Sheet, i int) bool {
	switch s.At(i, 1).Role {
	case headfinal.Auxiliary, headfinal.Passive, headfinal.Causative, headfinal.Connective:
		return s.Tokens[i+1].Lemma == "き" // する, misread
	}
	return true
}

// isVerbForm reports whether a token is a verb, be it a main verb or an auxiliary.
func isVerbForm(s *headfinal.Sheet, i int) bool {
	return i < len(s.Tokens) && strings.HasPrefix(s.Tokens[i].Tag, "動詞")
}

// isHonorificStem reports whether a noun stands between お and になる, as 読み does in お読みになる.
func isHonorificStem(s *headfinal.Sheet, i int) bool {
	prefixed := strings.HasPrefix(s.Tokens[i].Form, "お") || s.At(i, -1).Role == headfinal.Prefix && s.Tokens[i-1].Form == "お"
	return prefixed && isVerbForm(s, i+2) && s.Tokens[i+1].Form == "に" && s.Tokens[i+2].Lemma == "なる"
}

// nounAsVerb appends the verbs whose stem a noun may be: 立ち, and お送り in お送りする.
func nounAsVerb(s *headfinal.Sheet, lemmas []text.Lemma, i int) []text.Lemma {
	stem := s.Tokens[i].Form
	if next := s.At(i, 1).Role; next != headfinal.Stop && isVerbForm(s, i+1) || isHonorificStem(s, i) {
		stem = strings.TrimPrefix(stem, "お")
	} else if next == headfinal.Particle || next == headfinal.Genitive || next == headfinal.Topic || strings.TrimRightFunc(stem, isHiragana) == stem {
		return lemmas
	}
	for m := range s.Entries(stem) {
		if m.Role == headfinal.Verb && m.Inflection() == "連用形" {
			lemmas = s.Add(lemmas, m.Lemma(), text.Verb)
		}
	}
	return lemmas
}

// withOtherParticle reads a noun and a verb as an idiom whose particle is left out, or has
// given way to は, も or の: 腹立つ and 腹も立つ are 腹が立つ.
func withOtherParticle(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	if s.Marks[first].Role != headfinal.Noun || first+1 < last && s.Marks[first+1].Role != headfinal.Topic && s.Tokens[first+1].Lemma != "の" {
		return lemmas
	}
	for _, particle := range []string{"が", "を"} {
		lemmas = s.Add(lemmas, s.Tokens[first].Form+particle+s.Tokens[last].Lemma, text.Verb)
	}
	return lemmas
}
