package ko

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

// syllableSize is the length of any syllable in bytes.
const syllableSize = len("가")

// Glosses finds the hanja in brackets after a word, which is no word of its own.
func (korean) Glosses(_ *headfinal.Sheet, normal string) []headfinal.Gloss {
	var glosses []headfinal.Gloss
	for at := 0; ; {
		open := strings.IndexAny(normal[at:], "([")
		if open < 0 {
			return glosses
		}
		previous, _ := utf8.DecodeLastRuneInString(normal[:at+open])
		start := at + open + 1
		at = len(normal) - len(strings.TrimLeftFunc(normal[start:], func(r rune) bool { return unicode.Is(unicode.Han, r) }))
		if at > start && isSyllable(previous) {
			glosses = append(glosses, headfinal.Gloss{Edit: text.Edit{Span: text.Span{Start: start, End: at}, With: headfinal.Placeholder}})
		}
	}
}

func (korean) Respell(s *headfinal.Sheet, proposals []headfinal.Respelling, sentence string, first int) []headfinal.Respelling {
	word := 0 // where the latest run of syllables began
	for at, r := range sentence {
		if !isSyllable(r) {
			word = at + utf8.RuneLen(r)
			continue
		}
		switch final(r) {
		case '갓':
			proposals = proposePast(s, proposals, sentence, word, at, r)
		case '강', '갘', '갛':
			proposals = proposeNoCoda(s, proposals, sentence, word, at, r)
		case '갑':
			proposals = proposeFullStem(proposals, sentence, at, r)
		}
	}
	for i := first; i < len(s.Tokens); i++ {
		t := &s.Tokens[i]
		if unknown := !s.Known(i); unknown || t.Tag == "NNG" && s.Lookup(t.Lemma) == 0 {
			proposals = proposeHomophones(s, proposals, t.Form, s.InSentence(i), unknown)
		}
	}
	return proposals
}

func propose(proposals []headfinal.Respelling, at int, with string, cost int, tag string) []headfinal.Respelling {
	edit := text.Edit{Span: text.Span{Start: at, End: at + syllableSize}, With: with}
	return append(proposals, headfinal.Respelling{Edit: edit, Cost: cost, Tag: tag})
}

// withFinal gives a syllable with the last consonant of another.
func withFinal(r, other rune) rune { return r - final(r) + final(other) }

// vowel gives the syllable of the same vowel that has no consonant.
func vowel(r rune) rune { return '아' + withFinal(r, '가') - initial(r) }

// proposePast proposes ㅆ for a ㅅ before an ending, as the shift key is often missed: 먹엇다.
func proposePast(s *headfinal.Sheet, proposals []headfinal.Respelling, sentence string, word, at int, r rune) []headfinal.Respelling {
	const cost = 1000
	next, _ := utf8.DecodeRuneInString(sentence[at+syllableSize:])
	if !strings.ContainsRune("아어여애와워왜", vowel(r)) && r != '잇' && r != '겟' ||
		!strings.ContainsRune("다어는고지습네던더을으음죠겠겟었엇나냐니구군거긴기당엉슴소대잖", next) {
		return proposals
	}
	if s.Lookup(sentence[word:at+syllableSize]).Has(text.Noun) && (next == '을' || next == '으') {
		return proposals // 맛을
	}
	if at == word && isSpeltRight(s, sentence[:at], r, next) {
		return proposals
	}
	return propose(proposals, at, string(withFinal(r, '갔')), cost, "")
}

// isSpeltRight reports whether a word may begin with a verb whose stem ends in ㅅ: 낫다, 벗어.
// 잇다 is far rarer than 있다, and needs its object before it.
func isSpeltRight(s *headfinal.Sheet, before string, stem, next rune) bool {
	if stem == '잇' {
		last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, " "))
		return strings.ContainsRune("을를", last) && initial(next) != '아'
	}
	return s.Lookup(string(stem)+"다") != 0 && (stem != '낫' || initial(next) != '아') // its ㅅ drops before a vowel
}

// proposeFullStem proposes to write out the ㄹ that a stem drops before ㅂ니다, as
// the dictionary lacks most such forms: 엽니다 is read as 열습니다.
func proposeFullStem(proposals []headfinal.Respelling, sentence string, at int, r rune) []headfinal.Respelling {
	const cost = 4000 // 갑니다 is seldom of 갈다
	if !strings.HasPrefix(sentence[at+syllableSize:], "니") || strings.ContainsRune("습합입됩", r) {
		return proposals
	}
	return propose(proposals, at, string(withFinal(r, '갈'))+"습", cost, "E")
}

// proposeNoCoda proposes to drop the consonant that chat adds to a last ending: 좋아용, 간닼.
func proposeNoCoda(s *headfinal.Sheet, proposals []headfinal.Respelling, sentence string, word, at int, r rune) []headfinal.Respelling {
	// Sentences end in such endings, but nouns that end in ㅇ may stand anywhere.
	const atEnd, inside = 0, 5000
	if !strings.ContainsRune("아어여애와워왜요에이야", vowel(r)) {
		return proposals
	}
	end := at + syllableSize
	next, _ := utf8.DecodeRuneInString(sentence[end:])
	if unicode.IsLetter(next) || at == word && strings.ContainsRune("아이", vowel(r)) || s.Lookup(sentence[word:end]) != 0 {
		return proposals
	}
	cost := atEnd
	if after := strings.TrimLeft(sentence[end:], " "); after != "" && !strings.ContainsAny(after[:1], ".!?~^;\n") && !strings.HasPrefix(after, headfinal.Placeholder) {
		if at-word > syllableSize && s.Lookup(sentence[at-syllableSize:end]) != 0 {
			return proposals // a compound noun
		}
		cost = inside
	}
	return propose(proposals, at, string(withFinal(r, '가')), cost, "E")
}

// Syllables that differ in one of these ways sound the same, or nearly so. Each letter
// is shown in a syllable, and what is meant follows what is written.
var (
	likeVowels = map[rune]string{'애': "에", '에': "애예", '왜': "외웨", '외': "왜웨", '웨': "왜외", '예': "에", '얘': "애"}
	likeFinals = map[rune]string{'갓': "갔가갖갗같", '갖': "갗갓", '갗': "갖같", '같': "갗", '간': "갆", '갑': "값갚", '각': "갂"}
)

// proposeHomophones proposes like-sounding syllables in a token that the dictionary or the
// vocabulary lacks, and that begins at start. It must become a listed noun or, if it is unknown, a verb.
func proposeHomophones(s *headfinal.Sheet, proposals []headfinal.Respelling, form string, start int, unknown bool) []headfinal.Respelling {
	const (
		shortest = 3 * syllableSize // a shorter noun has a homophone by chance
		longest  = 8 * syllableSize
		verbCost = 4000  // most unknown words are names
		nounCost = -1000 // the dictionary has some misspellings, at a low cost
	)
	if len(form) > longest {
		return proposals
	}
	for at, r := range form {
		if !isSyllable(r) || r == '씨' { // 김씨
			break
		}
		for _, other := range homophones(r) {
			switch {
			case len(form) >= shortest && s.Lookup(form[:at]+string(other)+form[at+syllableSize:]).Has(text.Noun):
				proposals = propose(proposals, start+at, string(other), nounCost, "")
			case unknown && at == 0:
				proposals = propose(proposals, start, string(other), verbCost, "V")
			}
		}
	}
	return proposals
}

// homophones gives the syllables that may be meant by one.
func homophones(r rune) []rune {
	var meant []rune
	for _, other := range likeVowels[vowel(r)] {
		meant = append(meant, r+other-vowel(r))
	}
	for _, other := range likeFinals[final(r)] {
		meant = append(meant, withFinal(r, other))
	}
	return meant
}
