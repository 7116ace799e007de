package equivalents

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/lexicon"
	"github.com/imichi-dev/imichi/wsd"
)

// A meaning is a sense in the terms in which senses are compared.
type meaning struct {
	wsd.SenseSummary
	number     int
	headword   string   // the lemma, as [plain] gives it
	terms      []term   // the words that translate it; for an English sense, its own word too
	reviewed   []string // the words that a table names for it
	characters string   // its hanja or kanji
	commonness float64
	stems      []string // of all the English that is said of it
}

// A term is a word that says what a sense means.
type term struct {
	word, stem string
	weight     float64
}

const (
	// termDecay lowers the weight of each later translation: dictionaries put the nearest first.
	termDecay = 0.3
	// synonymWeight is that of another word of an English sense's synset, where its own has 1.
	synonymWeight = 0.4
	// borrowedWeight is that of a translation of another sense of the word.
	borrowedWeight = 0.5
	// mostTerms bounds the work on a sense; later translations weigh next to nothing.
	mostTerms = 12
	// By Zipf's law a word's count is inverse to its rank. Words past rareRank
	// count as rare, and those before commonRank as about equally common.
	rareRank, commonRank = 40_000, 500
	// unseenRank is the best rank of an entry's first sense that tagged text lacks:
	// its word may be common, but in another sense.
	unseenRank = 3000
)

// outline gives as much of a meaning as its keys need.
func (l *Lexicon) outline(number int) *meaning {
	m := &meaning{SenseSummary: l.model.Summary(number), number: number}
	m.headword = plain(m.Lemma)
	if l.isEnglish() {
		m.add(m.Lemma, 1)
	}
	for i, translation := range m.Translations {
		m.add(translation, 1/(1+termDecay*float64(i)))
	}
	if isLatin(m.Origin) && len(m.terms) == 0 {
		m.add(m.Origin, 1)
	}
	m.characters = cmp.Or(characters(m.Lemma), characters(m.Origin))
	return m
}

// meaning gives the whole meaning of a sense.
func (l *Lexicon) meaning(number int) *meaning {
	m := l.outline(number)
	if len(m.Translations) == 0 && !l.isEnglish() && !m.Has(lexicon.MarkBound) {
		l.borrowTerms(m)
	}
	m.commonness, m.reviewed = l.commonness(m), reviewedWords(m)
	said := slices.Concat(m.Translations, []string{m.Gloss})
	if l.isEnglish() {
		for _, synonym := range l.synonymsOf(l.model.FirstSynonym(number)) {
			m.add(synonym, synonymWeight)
			said = append(said, synonym)
		}
	}
	m.stems = appendStems(nil, strings.Join(said, " "))
	return m
}

// commonness is the logarithm of how many times commoner than a rare word a sense may be.
func (l *Lexicon) commonness(m *meaning) float64 {
	rank, ok := l.model.FrequencyRank(withoutLightVerb(m.spelling()))
	if !ok {
		return 0
	}
	if m.Tagged == 0 {
		rank = max(rank, unseenRank*(1+m.Rank))
	}
	return max(0, math.Log(rareRank/float64(rank+commonRank)))
}

// borrowTerms gives a sense that the dictionary leaves untranslated the first
// translation of its entry's first sense.
func (l *Lexicon) borrowTerms(m *meaning) {
	if first := l.model.Summary(m.number - m.Rank); first.Lemma == m.Lemma && len(first.Translations) > 0 {
		m.add(first.Translations[0], borrowedWeight)
	}
}

func (m *meaning) add(translation string, weight float64) {
	word := plain(translation)
	if word != "" && len(m.terms) < mostTerms && !slices.ContainsFunc(m.terms, func(t term) bool { return t.word == word }) {
		m.terms = append(m.terms, term{word, stem(word), weight})
	}
}

// keys gives what a sense is found by, and what it looks for.
func (m *meaning) keys() []string {
	keys := make([]string, 0, len(m.terms)+3)
	for _, t := range m.terms {
		keys = append(keys, t.stem)
	}
	if !isLatin(m.headword) {
		keys = append(keys, m.headword)
	}
	if kana := m.spelling(); kana != m.Lemma {
		keys = append(keys, kana)
	}
	if m.characters != "" && m.characters != m.headword {
		keys = append(keys, m.characters)
	}
	if m.Synset != "" {
		keys = append(keys, m.Synset)
	}
	return keys
}

// spelling gives the way in which the word is usually written.
func (m *meaning) spelling() string {
	if m.Has(lexicon.MarkKana) && m.Reading != "" && m.characters != "" {
		return m.Reading
	}
	return m.Lemma
}
