package en

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en/internal/syntax"
)

// describe fills in token i, once its sentence is parsed.
func (s *sheet) describe(i int) {
	t, form, tag := &s.tokens[i], s.forms[i], s.words[i].Tag
	info, classes := &s.tags[tag], s.classes[form]
	t.Tag, t.Inflection = tag.String(), info.inflection
	t.Name, t.Negation = (isName(tag) || s.followsTitle(i)) && s.looksLikeName(i), classes&negation != 0
	if s.lemmas = s.addListed(s.lemmas[:0], form, tag); len(s.lemmas) > 0 {
		t.Lemma = s.lemmas[0].Spelling
	} else {
		t.Lemma = s.guess(form, tag)
	}
	t.Number = !t.Opaque && isNumeral(form)
	t.Name = t.Name && !t.Opaque && !t.Number
	t.Unknown = s.words[i].Entries == syntax.Entries{} && classes == 0 && s.isWord(i) && !t.Number && s.irregular(form, tag) == ""
	if !s.isAuxiliary(i) && classes&function == 0 && s.isWord(i) {
		t.POS = info.pos
	}
}

// numeral matches a number in digits, with the ending of an ordinal, a decade
// or a scale: 1,200.50, 9:30, 21st, 1990s, 16bn.
var numeral = regexp.MustCompile(`^\d[\d.,:/⁄-]*(st|nd|rd|th|s|k|m|bn)?$`)

func isNumeral(form string) bool {
	return '0' <= form[0] && form[0] <= '9' && numeral.MatchString(form)
}

// isWord reports whether token i is written as a word, and so may have a sense.
func (s *sheet) isWord(i int) bool {
	return !s.tokens[i].Opaque && strings.ContainsFunc(s.forms[i], unicode.IsLetter)
}

// followsTitle reports whether token i is a noun after a title: Mr. RIVERS.
func (s *sheet) followsTitle(i int) bool {
	return i > 0 && s.pos(i) == text.Noun && isName(s.words[i-1].Tag) && s.is(strings.TrimSuffix(s.forms[i-1], "."), title)
}

// looksLikeName is false for a token in small letters, and for a word of the
// vocabulary that is a whole text: the tagger has seen too many signatures.
func (s *sheet) looksLikeName(i int) bool {
	return strings.ContainsFunc(s.written(i), unicode.IsUpper) && (len(s.tokens) > 1 || s.vocabulary.Lookup(s.forms[i]) == 0)
}

func (s *sheet) isAuxiliary(i int) bool {
	relation := s.words[i].Relation
	perfect := i+1 < len(s.forms) && s.forms[i+1] == "been"
	if relation == syntax.Passive && s.words[i].Head > i+1 && s.isHyphen(s.words[i].Head-1) && s.pos(s.words[i].Head-2) != text.Verb {
		return false // IS well-known
	}
	return (relation == syntax.Auxiliary || relation == syntax.Passive || perfect) && s.is(s.tokens[i].Lemma, auxiliary)
}

// Read implements [text.Joiner].
func (s *sheet) Read(lemmas []text.Lemma, first, last int) []text.Lemma {
	if first == last {
		s.lemmas = s.readToken(s.lemmas[:0], first)
	} else if s.lemmas = s.addPhrase(s.lemmas[:0], first, last, true); len(s.lemmas) > 0 {
		s.lemmas = s.addPhrase(s.lemmas, first, last, false)
		if last == first+1 {
			s.lemmas = s.addClosed(s.lemmas, first)
		}
	}
	return append(lemmas, s.lemmas...)
}

// readToken appends the readings of a content word of one token. If the
// vocabulary has none that the tagger finds plausible, the tagger's comes first,
// and then whatever the vocabulary has.
func (s *sheet) readToken(lemmas []text.Lemma, i int) []text.Lemma {
	t := &s.tokens[i]
	if t.POS == text.NoPOS {
		return lemmas
	}
	if lemmas = append(lemmas, s.readings[i]...); len(lemmas) == 0 {
		lemmas = s.addWithin(append(lemmas, text.Lemma{Spelling: t.Lemma, POS: t.POS}), i, math.MaxUint8)
	}
	return lemmas
}

// review lets the vocabulary settle a close call: a tag under which it lacks
// the word gives way to a rival under which it has it. Names are left alone.
func (s *sheet) review(i int) {
	w := &s.words[i]
	if s.pos(i) == text.NoPOS || isName(w.Tag) || len(s.addListed(s.lemmas[:0], s.forms[i], w.Tag)) > 0 {
		return
	}
	for k, rival := range w.Rivals {
		if s.tags[rival].pos != text.NoPOS && s.isListedAs(s.forms[i], rival) {
			w.Tag, w.Rivals[k] = rival, w.Tag
			return
		}
	}
}

func isName(tag syntax.Tag) bool { return strings.HasPrefix(tag.String(), "NNP") }
