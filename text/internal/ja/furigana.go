package ja

import (
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

// closers gives the closing bracket of each bracket that may hold furigana.
var closers = map[rune]string{'(': ")", '《': "》", '〈': "〉", '[': "]", '【': "】", '〔': "〕", '{': "}"}

// withCommas parts the readings in one bracket by commas alone.
var withCommas = strings.NewReplacer(" ", "", "、", ",", "/", ",")

// maxBase is how many bytes before a bracket are searched for the word that it reads.
const maxBase = 36

// Glosses finds furigana, and the bar that marks where its word begins (|東京《とうきょう》).
// Furigana is taken out with its brackets, so that 書《か》いた is read as 書いた. Where
// more follows in the brackets, such as a date, the furigana is left as an opaque token.
func (japanese) Glosses(s *headfinal.Sheet, normal string) []headfinal.Gloss {
	var glosses []headfinal.Gloss
	add := func(start, end int, with, reading string) {
		edit := text.Edit{Span: text.Span{Start: start, End: end}, With: with}
		glosses = append(glosses, headfinal.Gloss{Edit: edit, Reading: reading})
	}
	done := 0
	for at, r := range normal {
		if at < done || isKana(r) || isKanji(r) || closers[r] == "" {
			continue
		}
		from := at + utf8.RuneLen(r)
		rest := strings.TrimLeftFunc(normal[from:], func(r rune) bool { return isKana(r) || strings.ContainsRune(" 、,/", r) })
		kana := strings.TrimRight(normal[from:len(normal)-len(rest)], " 、,/")
		reading, _, _ := strings.Cut(withCommas.Replace(kana), ",")
		before := normal[max(done, at-maxBase):at]
		if !isFurigana(s, before, reading, r == '《') {
			continue
		}
		switch end := len(normal) - len(rest); {
		case strings.HasPrefix(rest, closers[r]):
			if bar := strings.LastIndexByte(before, '|'); bar >= 0 && r == '《' {
				add(at-len(before)+bar, at-len(before)+bar+1, "", "")
			}
			done = end + len(closers[r])
			add(at, done, "", hiragana(reading))
		case from+len(kana) < end: // a comma or a space ends it
			done = from + len(kana)
			add(from, done, headfinal.Placeholder, "")
		}
	}
	return glosses
}

// isFurigana reports whether kana in brackets is the reading of the text before it,
// and not a word of its own as in 果物(りんご). Some brackets hold little else.
func isFurigana(s *headfinal.Sheet, before, kana string, usual bool) bool {
	stem := strings.TrimRightFunc(before, isHiragana)
	word := stem[len(strings.TrimRightFunc(stem, isKanji)):]
	if word == "" || kana == "" || !strings.HasSuffix(kana, before[len(stem):]) {
		return false
	}
	const mostKana = 5 // of one kanji: 承《うけたまわ》る
	if utf8.RuneCountInString(kana) > mostKana*utf8.RuneCountInString(before) {
		return false
	}
	if usual || stem != before {
		return true
	}
	for at := range word {
		for m := range s.Entries(word[at:]) {
			if m.Reading() == hiragana(kana) {
				return true
			}
		}
	}
	if hiragana(kana) != kana {
		return false
	}
	// A compound that the dictionary reads otherwise has a remark, unless the kana
	// begins as the compound or its first kanji may: 生物(なまもの).
	_, size := utf8.DecodeRuneInString(word)
	if size == len(word) || !hasEntry(s, word, func(m headfinal.Morpheme) bool { return !m.Is(headfinal.Name) }) {
		return true
	}
	beginsAlike := func(m headfinal.Morpheme) bool { return strings.HasPrefix(m.Reading(), kana[:kanaSize]) }
	return hasEntry(s, word, beginsAlike) || hasEntry(s, word[:size], beginsAlike) ||
		s.Lookup(kana) == 0 && !hasEntry(s, kana, func(headfinal.Morpheme) bool { return true })
}

func hasEntry(s *headfinal.Sheet, surface string, suits func(headfinal.Morpheme) bool) bool {
	for m := range s.Entries(surface) {
		if suits(m) {
			return true
		}
	}
	return false
}

// applyFurigana gives each token the reading that follows it or stands inside it, and
// the dictionary entry that is read so: 通《かよ》った is of 通う.
func applyFurigana(s *headfinal.Sheet) {
	glosses := s.Glosses
	for i := 0; i < len(s.Tokens) && len(glosses) > 0; i++ {
		t := &s.Tokens[i]
		reading, at := "", t.Start
		for ; len(glosses) > 0 && glosses[0].Start <= t.End; glosses = glosses[1:] {
			if g := glosses[0]; g.Reading != "" && g.Start > at {
				base := s.Written(text.Span{Start: at, End: g.Start})
				if lead := base[:len(base)-len(strings.TrimLeftFunc(base, isKana))]; !strings.HasPrefix(g.Reading, lead) {
					reading += hiragana(lead)
				}
				reading, at = reading+g.Reading, min(g.End, t.End)
			}
		}
		if reading == "" {
			continue
		}
		rest := s.Written(text.Span{Start: at, End: t.End})
		reading = withoutEarlier(s, i, reading) + hiragana(rest)
		// Furigana for only some of the kanji says less than the dictionary does.
		if !strings.ContainsFunc(rest, isKanji) && (countKanji(t.Form) == 1 || !strings.HasSuffix(t.Reading, reading)) {
			setReading(s, i, reading)
		}
	}
}

// withoutEarlier takes from a reading the part that belongs to the tokens before i.
func withoutEarlier(s *headfinal.Sheet, i int, reading string) string {
	earlier := ""
	for j := i - 1; j >= 0 && len(earlier) < len(reading) && s.Tokens[j].End == s.Tokens[j+1].Start; j-- {
		if s.Marks[j].POS == text.NoPOS && s.Marks[j].Role != headfinal.Prefix || s.Tokens[j].Reading == "" {
			break
		}
		if own := s.Tokens[i].Reading; own != "" && strings.HasSuffix(reading, own) {
			return own
		}
		earlier = s.Tokens[j].Reading + earlier
		if own, ok := strings.CutPrefix(reading, earlier); ok && own != "" {
			return own
		}
	}
	return reading
}

func setReading(s *headfinal.Sheet, i int, reading string) {
	t := &s.Tokens[i]
	if t.Glossed = true; t.Reading == reading {
		return
	}
	t.Reading = reading
	for m := range s.Entries(t.Form) {
		if m.Reading() == reading && m.Inflection() == t.Inflection && m.POS != text.NoPOS && !m.Is(headfinal.Name) {
			adopt(s, i, m)
			return
		}
	}
}

// adopt makes token i another entry of the same surface.
func adopt(s *headfinal.Sheet, i int, m headfinal.Morpheme) {
	t := &s.Tokens[i]
	t.Lemma, t.Tag, t.Reading, s.Marks[i].Class = m.Lemma(), m.Tag(), m.Reading(), m.Class
}
