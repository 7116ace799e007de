package ko

import (
	_ "embed"
	"strings"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

func (korean) Read(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	m, spelling := s.Marks[last], s.Spelling(first, last)
	switch m.Role {
	case headfinal.Verb, headfinal.Adjective, headfinal.Light, headfinal.Auxiliary, headfinal.Copula:
		if full := uncontracted(s, first, last); s.Lookup(spelling) == 0 && full != "" {
			spelling = full
		} else if last == first+1 && s.Tokens[first].Tag == "XR" { // a root is no word without its 하다
			spelling = strings.ReplaceAll(spelling, " ", "")
		}
		if m.Role == headfinal.Adjective || m.Is(headfinal.Adjectival) {
			return s.Add(lemmas, spelling, text.Adj, text.Verb)
		}
		return s.Add(lemmas, spelling, text.Verb, text.Adj)
	case headfinal.Noun, headfinal.Suffix, headfinal.Adverb, headfinal.Determiner, headfinal.Conjunction:
		if first == last && m.Role == headfinal.Adverb {
			lemmas = s.Add(lemmas, s.Tokens[first].Form, m.POS) // the dictionary has some under a misspelt lemma
		}
		lemmas = s.Add(lemmas, spelling, m.POS)
		spaced := s.At(last, 1).Spaced
		if len(lemmas) > 0 && m.POS == text.Noun && !spaced || m.Role == headfinal.Determiner && spaced && first == last {
			return lemmas
		}
		return s.Add(lemmas, spelling, text.Noun, text.Adv, text.Adj)
	}
	return lemmas
}

func (korean) ReadLoosely(s *headfinal.Sheet, lemmas []text.Lemma, first, last int) []text.Lemma {
	m, t := s.Marks[last], &s.Tokens[last]
	if first == last && !mayBeContent(s, first) || m.Role == headfinal.None && m.Start >= s.Marks[max(last-1, 0)].End && first < last {
		return lemmas // the second is a final ending, with which 있다 would read as its own lemma
	}
	spelling := s.Spelling(first, last)
	if t.Tag[0] != 'E' || first == last {
		lemmas = s.Add(lemmas, spelling, headfinal.Content...)
	}
	if surface := s.Surface(first, last); t.Tag[0] == 'E' || m.Role == headfinal.Copula {
		lemmas = s.Add(lemmas, surface, text.Noun, text.Adv) // 장애인, cut as a noun and the copula
	}
	switch {
	case first == last && t.Tag == "XR": // 불쌍
		lemmas = s.Add(lemmas, spelling+"하다", text.Adj, text.Verb)
	case first == last:
		for _, other := range soundAlikes[t.Lemma] {
			lemmas = s.Add(lemmas, other, text.Verb, text.Adj)
		}
	case strings.Contains(spelling, " "): // 어이 없다
		lemmas = s.Add(lemmas, strings.ReplaceAll(spelling, " ", ""), headfinal.Content...)
	}
	return lemmas
}

// mayBeContent reports whether a token is no particle, ending or mark.
func mayBeContent(s *headfinal.Sheet, i int) bool {
	m, tag := s.Marks[i], s.Tokens[i].Tag
	if m.Role == headfinal.Light || m.Role == headfinal.Copula { // not where it ends a listed word
		return m.Role == headfinal.Light && s.Lookup(s.Spelling(max(i-1, 0), i)) == 0 || s.Tokens[i].Form == "인" || s.Tokens[i].Form == "면"
	}
	return m.POS != text.NoPOS || !strings.ContainsAny(tag[:1], "EJS")
}

// uncontracted gives the spelling of a compound verb with its first verb in full:
// 이루어지다 for 이뤄지다. It is empty for other tokens.
func uncontracted(s *headfinal.Sheet, first, last int) string {
	if last != first+2 || s.Marks[first].Role != headfinal.Verb || s.Marks[first+1].Start >= s.Marks[first].End || s.Marks[last].Spaced {
		return ""
	}
	return strings.TrimSuffix(s.Tokens[first].Lemma, "다") + s.Tokens[first+1].Lemma + s.Tokens[last].Lemma
}

//go:embed soundalikes.tsv
var soundAlikesTSV string

// soundAlikes gives the verbs that people may mean when they write another.
var soundAlikes = readLists(soundAlikesTSV)
