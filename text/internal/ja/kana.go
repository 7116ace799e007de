package ja

import (
	"strings"
	"unicode"
)

// kanaSize is the length of any kana in bytes.
const kanaSize = len("あ")

func isHiragana(r rune) bool { return 'ぁ' <= r && r <= 'ゖ' }

func isKatakana(r rune) bool { return 'ァ' <= r && r <= 'ヶ' || r == 'ー' }

func isKana(r rune) bool { return isHiragana(r) || isKatakana(r) }

// isSpelledKana leaves out the ヶ and ヵ of 一ヶ月, which stand for a kanji.
func isSpelledKana(r rune) bool { return isKana(r) && r != 'ヶ' && r != 'ヵ' }

func isKanji(r rune) bool {
	return '一' <= r && r <= '鿿' || r >= '々' && !isKana(r) && unicode.Is(unicode.Han, r)
}

func countKanji(s string) int {
	n := 0
	for _, r := range s {
		if isKanji(r) {
			n++
		}
	}
	return n
}

// hiragana respells the katakana in s.
func hiragana(s string) string {
	if !strings.ContainsFunc(s, isKatakana) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if 'ァ' <= r && r <= 'ヶ' {
			return r - 'ァ' + 'ぁ'
		}
		return r
	}, s)
}

// katakana respells the hiragana in s.
func katakana(s string) string {
	return strings.Map(func(r rune) rune {
		if isHiragana(r) {
			return r - 'ぁ' + 'ァ'
		}
		return r
	}, s)
}

// rows holds the hiragana of each vowel, the vowel itself first.
var rows = []string{
	"あぁかがさざただなはばぱまやゃらわ", "いぃきぎしじちぢにひびぴみり", "うぅくぐすずつづぬふぶぷむゆゅる",
	"えぇけげせぜてでねへべぺめれ", "おぉこごそぞとどのほぼぽもよょろを",
}

// vowelOf gives the vowel that a hiragana ends in, or "".
func vowelOf(r rune) string {
	for _, row := range rows {
		if strings.ContainsRune(row, r) {
			return row[:kanaSize]
		}
	}
	return ""
}
