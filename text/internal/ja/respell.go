package ja

import (
	"strings"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

func (japanese) Respell(s *headfinal.Sheet, proposals []headfinal.Respelling, sentence string, _ int) []headfinal.Respelling {
	proposals = proposeUnstretched(proposals, sentence)
	return proposeHiragana(s, proposals, sentence)
}

func propose(proposals []headfinal.Respelling, start, end int, with string, cost int) []headfinal.Respelling {
	return append(proposals, headfinal.Respelling{Edit: text.Edit{Span: text.Span{Start: start, End: end}, With: with}, Cost: cost})
}

// proposeUnstretched proposes, for the marks that draw out a syllable, nothing
// (ながーい), the syllable's vowel (おかーさん), or one mark for many (すっっごい).
func proposeUnstretched(proposals []headfinal.Respelling, sentence string) []headfinal.Respelling {
	const vowelCost = -1000 // as a shorter text has a cheaper cut whatever it says
	previous, end := ' ', 0
	for at, r := range sentence {
		if at < end {
			continue
		}
		if length := stretchLength(previous, r, sentence[at:]); length > 0 {
			end = at + length
			proposals = propose(proposals, at, end, "", 0)
			for _, with := range standIns(previous, r) {
				if with == "っ" {
					proposals = propose(proposals, at, end, with, -vowelCost) // it may be there only for emphasis
				} else if with != sentence[at:end] {
					proposals = propose(proposals, at, end, with, vowelCost)
				}
			}
		}
		previous = r
	}
	return proposals
}

// stretchLength gives the length of the marks that draw out the letter before s, or 0.
// The first character of s is r.
func stretchLength(letter, r rune, s string) int {
	marks := ""
	switch r {
	case 'ー', '〜', '~', 'ぁ', 'ぃ', 'ぅ', 'ぇ', 'ぉ':
		next, _ := utf8.DecodeRuneInString(s[utf8.RuneLen(r):])
		wave := r == '〜' || r == '~' // which also joins the ends of a range
		if isHiragana(letter) || isKanji(letter) && (!wave || next == 'い') || isKatakana(letter) && (next == r || wave && isKatakana(next)) {
			marks = "ー〜~ぁぃぅぇぉ"
		}
	case 'っ', 'ッ':
		if strings.HasPrefix(s[kanaSize:], s[:kanaSize]) {
			marks = "っッ"
		}
	case 'あ', 'い', 'う', 'え', 'お': // two are common in plain text: ほんとうにいい
		if vowel := s[:kanaSize]; strings.HasPrefix(s[kanaSize:], vowel) && strings.HasPrefix(s[2*kanaSize:], vowel) && vowelOf(letter) == vowel {
			marks = vowel
		}
	}
	return len(s) - len(strings.TrimLeft(s, marks))
}

// standIns gives what a run of marks that begins with mark may stand for after a letter.
func standIns(letter, mark rune) []string {
	switch vowel := vowelOf(letter); {
	case mark == 'っ' || mark == 'ッ':
		return []string{string(mark)}
	case isKatakana(letter):
		return []string{"ー"}
	case vowel == "え":
		return []string{vowel, "い"}
	case vowel == "お":
		return []string{vowel, "う"}
	case vowel != "":
		return []string{vowel}
	}
	return []string{"い", "う"} // after a kanji, as in 高ぇ
}
