package labels

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
)

const (
	// inexact is the prior of a label that is inflected or shortened, beside one that
	// is written in full. So "glasses" prefers Glasses to Glass, unless the context objects.
	inexact = 0.5
	// longestAccident is the most characters that neighbouring morphemes often spell by chance.
	longestAccident = 3
)

// A surface is a run of tokens that has a label's key.
type surface struct {
	*Text
	run
	span    text.Span
	written string // normalised
	words   []string
}

func (t *Text) surfaceOf(r run, span text.Span) surface {
	written := text.Normalise(t.Text[span.Start:span.End]).Text
	return surface{t, r, span, written, slices.Collect(words(written))}
}

// fit tells how closely the surface is written like an entry's label: 0 if it is
// something else with the same key, and at most 1.
func (s *surface) fit(e *entry) float64 {
	label := e.label
	if e.bare {
		label, _ = s.index.bare(label)
	}
	if s.index.capitals {
		label = strings.ToLower(label)
	}
	terms := slices.Collect(words(label))
	exact := strings.EqualFold(strings.Join(terms, ""), strings.Join(s.words, ""))
	if len(terms) == 1 && !s.keepsAcronym(terms[0]) || !s.keepsSymbols(terms, exact) || !s.holdsTogether(label, terms) ||
		s.first == s.last && !s.suitsToken(label, exact) {
		return 0
	}
	if !exact || e.bare {
		return inexact
	}
	return 1
}

// holdsTogether rejects tokens that spell a label by chance: across a dash, with a
// function word that the label lacks ("in formation"), or as a few morphemes of a phrase.
func (s *surface) holdsTogether(label string, terms []string) bool {
	if s.first == s.last {
		return true
	}
	for _, dash := range []string{" -", " –", "--", "—"} {
		if strings.Contains(s.written, dash) && !strings.Contains(label, dash) {
			return false
		}
	}
	split := len(s.words) > len(terms)
	length := utf8.RuneCountInString(label)
	short := startsWide(label) && length <= longestAccident
	if short && split && length < longestAccident {
		return false
	}
	if short && (s.is(s.first, text.Particle, text.Aux) || !s.recast && s.clipped == 0 && !s.endsAsNoun()) {
		return false
	}
	for i := s.first; split && i <= s.last; i++ {
		token, written := &s.Tokens[i], s.Text.written[i]
		if token.POS == text.NoPOS && !token.Number && slices.Contains(s.words, written) && !isAmong(written, terms) && !s.isHyphenated(i) {
			return false
		}
	}
	return true
}

// isHyphenated reports whether token i has no space between it and the rest of the surface.
func (s *surface) isHyphenated(i int) bool {
	return (i == s.first || s.Tokens[i-1].End == s.Tokens[i].Start) && (i == s.last || s.Tokens[i].End == s.Tokens[i+1].Start)
}

// is reports whether token i most likely has one of some parts of speech.
func (s *surface) is(i int, wanted ...text.POS) bool {
	parts := s.index.analyser.Morphology().PartsOfSpeech(s.Tokens, i)
	return len(parts) > 0 && slices.Contains(wanted, parts[0])
}

// endsAsNoun reports whether the last token may end a noun. The stem of a verb or an adjective may, if a
// particle follows it: one that is no ending, or after several tokens, whatever is spelled as one.
func (s *surface) endsAsNoun() bool {
	if !s.is(s.last, text.Verb, text.Adj) {
		return !s.is(s.last, text.Particle, text.Aux)
	}
	token, after := &s.Tokens[s.last], s.Text.Text[s.span.End:]
	end, _ := s.index.analyser.Morphology().Phrase(s.Analysis, text.Word{Span: token.Span, First: s.last, Last: s.last}, text.Lemma{POS: token.POS}, len(s.Text.Text))
	return end == token.End && s.last+1 < len(s.Tokens) && s.is(s.last+1, text.Particle) ||
		s.first < s.last && slices.Contains(s.index.particles, after[:wordLength(after)])
}

// suitsToken reports whether one token has a part of speech that the label may have.
// A label is a noun if it is a plural, or a possible noun with a capital, as headings are.
func (s *surface) suitsToken(label string, exact bool) bool {
	token, nouns := &s.Tokens[s.first], s.index.nouns
	switch {
	case s.clipped > 0:
		return utf8.RuneCountInString(label) > 1
	case token.Unknown && !token.Opaque, isAcronym(label), token.POS == text.Noun:
		return true
	case token.POS == text.NoPOS:
		return token.Opaque && exact || startsWide(label) && utf8.RuneCountInString(label) > 1 && s.is(s.first, text.Affix)
	case nouns == nil: // the stem of a verb is often spelled like a noun
		return strings.EqualFold(label, token.Lemma) || token.POS == text.Adv || s.endsAsNoun()
	case exact && (token.POS != text.Verb || token.Inflection == "present-participle"): // an adjective or a gerund
		return true
	}
	return !s.index.isPlural(label) && (!hasCapital(label) || !nouns.IsNoun(strings.ToLower(label)))
}

func (l *language) isPlural(word string) bool {
	word = strings.ToLower(word)
	return l.nouns != nil && l.nouns.Singular(word) != word
}
