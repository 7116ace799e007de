package ja

import (
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

func (japanese) Revise(s *headfinal.Sheet) {
	topicSeen := -1 // the latest sentence that has had one
	for i := range s.Marks {
		m, t, before := &s.Marks[i], &s.Tokens[i], s.At(i, -1)
		switch m.Role {
		case headfinal.Light:
			if !makesVerb(before) {
				m.POS, m.Role = text.Verb, headfinal.Verb
			} else if s.Tokens[i-1].Tag == "名詞-一般" && s.Lookup(s.Tokens[i-1].Lemma).Content() == text.Noun.Set() {
				m.POS = text.Verb // 変な顔している, with を left out
			}
		case headfinal.Verb:
			preferIntransitive(s, i)
		case headfinal.Adjective:
			if m.Is(headfinal.Negation) && endsPredicate(s, i) {
				m.POS, m.Role = text.NoPOS, headfinal.Auxiliary // 高くない, 本ではない
			}
		case headfinal.Auxiliary:
			if before.Role == headfinal.Verb && t.Tag == "動詞-非自立" && m.Is(headfinal.Optional) {
				m.POS = text.Verb // 読み続ける
			}
			if noun := s.At(i, -2); t.Lemma == "ない" && before.Role == headfinal.Topic && noun.Role == headfinal.Noun && !noun.Is(headfinal.Adjectival) {
				m.POS, m.Role = text.Adj, headfinal.Adjective // 時間はない
			}
		case headfinal.Suffix:
			if t.Lemma == "さ" && before.Role == headfinal.Adjective && s.At(i, 1).Role == headfinal.Auxiliary && s.Tokens[i+1].Lemma == "そう" {
				m.Role = headfinal.Auxiliary // よさそう
			}
		case headfinal.Topic:
			topicSeen = t.Sentence
		case headfinal.Particle:
			reviseParticle(s, i, topicSeen == t.Sentence)
		}
		if before.Is(headfinal.Adjectival) && before.POS == text.Noun && (m.Role == headfinal.Copula || m.Role == headfinal.Auxiliary) {
			s.Marks[i-1].POS = text.Adj
		}
	}
	applyFurigana(s)
}

// preferIntransitive reads a verb that has no object as the common intransitive verb
// of the same form, if there is one: 行った is then of 行く, and not of 行う.
func preferIntransitive(s *headfinal.Sheet, i int) {
	const reach = 12 // tokens in which to look for the object
	t := &s.Tokens[i]
	if t.Inflection != "連用タ接続" || s.Marks[i].Is(headfinal.Intransitive) || !strings.ContainsFunc(t.Form, isKanji) {
		return
	}
	if s.At(i, 2).Role == headfinal.Noun && !s.At(i, 2).Is(headfinal.Formal) {
		return // the object may be the noun that it modifies
	}
	for steps := -1; steps >= -reach && s.At(i, steps).Role != headfinal.Stop && s.At(i, steps).Role != headfinal.Verb; steps-- {
		if s.Tokens[i+steps].Lemma == "を" {
			return
		}
	}
	for m := range s.Entries(t.Form) {
		if m.Role == headfinal.Verb && m.Is(headfinal.Intransitive) && m.Inflection() == t.Inflection {
			adopt(s, i, m)
			return
		}
	}
}

// reviseParticle finds the uses of case particles that mark no case.
func reviseParticle(s *headfinal.Sheet, i int, afterTopic bool) {
	m, before, next := &s.Marks[i], s.At(i, -1), s.At(i, 1)
	switch lemma := s.Tokens[i].Lemma; {
	case lemma == "に" && before.Is(headfinal.Adjectival): // 静かに
		m.Role, m.Traits = headfinal.Auxiliary, headfinal.Continuative|headfinal.Manner
	case lemma == "と" && next.Role == headfinal.Topic && next.Is(headfinal.Loose) && !afterTopic: // 愛とは
		m.Role = headfinal.Focus
	case lemma == "で" && next.Role == headfinal.Comma && afterTopic: // 彼は医者で、
		m.Role, m.Traits = headfinal.Copula, headfinal.Continuative
	case lemma == "から" && before.Role == headfinal.Connective: // 見てから
		m.Role = headfinal.Focus
	}
}

// makesVerb reports whether する after the token forms one verb with it.
func makesVerb(before headfinal.Mark) bool {
	return (before.Role == headfinal.Noun || before.Role == headfinal.Suffix) &&
		!before.Is(headfinal.Adverbial|headfinal.Number|headfinal.Formal|headfinal.Pronoun)
}

// endsPredicate reports whether token i follows an adjective or copula that
// awaits its negation, with or without は or も between them.
func endsPredicate(s *headfinal.Sheet, i int) bool {
	before := s.At(i, -1)
	if before.Role == headfinal.Topic {
		before = s.At(i, -2)
	}
	return before.Is(headfinal.Continuative) && (before.Role == headfinal.Adjective || before.Role == headfinal.Copula)
}
