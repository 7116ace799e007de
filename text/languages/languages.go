// Package languages lists the analysers, and tells which one a text needs.
package languages

import (
	"unicode"

	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/en"
	"github.com/imichi-dev/imichi/text/internal/ja"
	"github.com/imichi-dev/imichi/text/internal/ko"
)

// analysers is sorted by language.
var analysers = []text.Analyser{
	en.Analyser{},
	ja.Analyser,
	ko.Analyser,
}

// For gives the analyser of a language, if there is one. It loads no dictionary.
func For(lang text.Lang) (text.Analyser, bool) {
	for _, a := range analysers {
		if a.Lang() == lang {
			return a, true
		}
	}
	return nil, false
}

// All gives the languages that have an analyser, sorted.
func All() []text.Lang {
	return lists.Map(analysers, text.Analyser.Lang)
}

// Detect chooses a language by script, once s is normalised:
//
//   - English, if it has more words in Latin letters than it has characters of
//     Hangul, kana and Han together, or none of those characters at all;
//   - otherwise Korean, if it has more Hangul than kana;
//   - otherwise Japanese, which so takes text that is all Han.
func Detect(s string) text.Lang {
	var hangul, kana, han, latinWords int
	inWord := false
	for _, r := range text.Normalise(s).Text {
		latin := unicode.Is(unicode.Latin, r)
		switch {
		case latin && !inWord:
			latinWords++
		case unicode.Is(unicode.Hangul, r):
			hangul++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			kana++
		case unicode.Is(unicode.Han, r):
			han++
		}
		inWord = latin
	}
	switch letters := hangul + kana + han; {
	case letters == 0 || latinWords > letters:
		return "en"
	case hangul > kana:
		return "ko"
	}
	return "ja"
}
