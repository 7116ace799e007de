package ja

import (
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

// joinable reports whether the tokens may be one word if the vocabulary lists
// them. Dictionaries also list strings of function words, and phrases that mean
// just what their words do (電話をかける), which are better answered word by word.
func joinable(s *headfinal.Sheet, first, last int) bool {
	head, tail := s.Marks[first], s.Marks[last]
	if head.POS == text.NoPOS && head.Role != headfinal.Prefix || head.Role == headfinal.Suffix ||
		head.Is(headfinal.Formal) && !head.Is(headfinal.Figurative) || tail.Is(headfinal.Formal) && tail.Role != headfinal.Suffix {
		return false
	}
	phrase := false // its parts are separate phrases
	for _, m := range s.Marks[first:last] {
		if m.Role == headfinal.And || m.Role == headfinal.Copula || m.Role == headfinal.Determiner {
			return false // 夫と妻, 困難な仕事
		}
		phrase = phrase || m.Role == headfinal.Particle || m.Role == headfinal.Adverb || m.Is(headfinal.Manner)
	}
	switch tail.Role {
	case headfinal.Noun, headfinal.Suffix, headfinal.Adverb, headfinal.Causative:
		return true
	case headfinal.Verb, headfinal.Adjective, headfinal.Light:
		return !phrase || !tail.Is(headfinal.Plain) || head.Is(headfinal.Figurative)
	case headfinal.Auxiliary:
		if isVerbForm(s, last) {
			return true // 持って来る
		}
		return tail.Is(headfinal.Manner) || tail.Is(headfinal.Negation) && head.Role == headfinal.Noun // 非常に, 申し訳ない
	case headfinal.Focus:
		return head.Is(headfinal.Pronoun) || head.Role == headfinal.Adverb // 何か, なぜか
	case headfinal.Particle, headfinal.Topic, headfinal.And:
		if tail.Role == headfinal.Particle && isModified(s, first) {
			return false // 寝る前に
		}
		return !tail.Is(headfinal.Loose) && (head.Role == headfinal.Adverb || head.Is(headfinal.Adverbial|headfinal.Optional)) // 何も
	}
	return false
}

// isModified reports whether the word before token i, a noun, says which one it is.
func isModified(s *headfinal.Sheet, i int) bool {
	switch before := s.At(i, -1); before.Role {
	case headfinal.Genitive, headfinal.Determiner, headfinal.Noun, headfinal.Suffix, headfinal.Verb:
		return s.Marks[i].Role == headfinal.Noun && !before.Is(headfinal.Continuative|headfinal.Adverbial)
	}
	return false
}
