package ja

import (
	"slices"
	"sort"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/imichi-dev/imichi/text"
)

// maxPronounced is the length in bytes of the longest stretch that is read. No word comes near it.
const maxPronounced = 300

// Pronounce implements [text.Pronouncer]. The writer's own furigana comes first,
// then the reading of an affix or of a number with its counter, then that of the sense.
func (pronouncer) Pronounce(a *text.Analysis, span text.Span, hint text.Hint) (string, []text.Ruby) {
	if span.Start == span.End || span.End-span.Start > maxPronounced {
		return "", nil
	}
	if written := a.Text[span.Start:span.End]; strings.TrimLeftFunc(written, isSpelledKana) == "" {
		return hiragana(written), nil
	}
	var room [4]run
	runs := cutRuns(room[:0], a.Text, span)
	if !slices.ContainsFunc(runs, func(r run) bool { return !r.spelled }) {
		return joinRuns(runs), nil
	}
	if reading, ruby := givenReading(a.Text, span, hint.Given); reading != "" {
		return reading, ruby
	}
	reading, certain := analysedReading(a, span)
	if !certain && hint.Reading != "" {
		reading = meantReading(joinRuns(runs), reading, hint)
	}
	if reading == "" {
		return "", nil
	}
	return reading, alignRuby(runs, reading)
}

// givenReading reads a span by the writer's ruby, if that covers all that is not kana.
func givenReading(s string, span text.Span, given []text.Ruby) (reading string, ruby []text.Ruby) {
	given = given[sort.Search(len(given), func(i int) bool { return given[i].Start >= span.Start }):]
	at := span.Start
	for ; len(given) > 0 && given[0].End <= span.End; given = given[1:] {
		g := text.Ruby{Span: given[0].Span, Text: hiragana(text.Fold(given[0].Text))}
		reading += hiragana(text.Fold(s[at:g.Start])) + g.Text
		ruby, at = append(ruby, alignRuby(cutRuns(nil, s, g.Span), g.Text)...), g.End
	}
	if at == span.Start {
		return "", nil
	}
	if reading += hiragana(text.Fold(s[at:span.End])); !allKana(reading) {
		return "", nil
	}
	return reading, ruby
}

func allKana(s string) bool {
	for _, r := range s {
		if !isKana(r) {
			return false
		}
	}
	return true
}

// analysedReading joins the readings of a span's tokens. It is empty if one has none.
// It is certain if the text glosses the span, or the span is an affix, or a number with its counter.
func analysedReading(a *text.Analysis, span text.Span) (reading string, certain bool) {
	tokens := a.Tokens
	first := sort.Search(len(tokens), func(i int) bool { return tokens[i].End > span.Start })
	for i := first; i < len(tokens) && tokens[i].Start < span.End; i++ {
		t := &tokens[i]
		own := t.Reading
		switch {
		case t.Start < span.Start || t.End > span.End:
			if own = partOfToken(a.Text, t, span); own == "" {
				return "", false
			}
		case t.Glossed:
			certain = true
		case t.Number:
			last := i
			for text.ContinuesNumber(tokens, last+1) && tokens[last+1].End <= span.End {
				last++
			}
			number, _ := readCounted(tokens, i, last)
			if number == "" {
				break
			}
			if isCounter(tokens, i) && t.Reading != "" { // 百 after 六, where they are two words
				number = counterReading(tokens, i)[:kanaSize] + number[kanaSize:]
			}
			own, i, certain = number, last, certain || i == first && tokens[last].End == span.End && isCounter(tokens, last+1)
		case isCounter(tokens, i):
			own, certain = counterReading(tokens, i), certain || i == first
		case t.Span == span && (strings.HasPrefix(t.Tag, "名詞-接尾") || strings.HasPrefix(t.Tag, "接頭詞")) && strings.ContainsFunc(t.Form, isKanji):
			certain = true // the sense is often the free word's: 油 is あぶら, but ゆ as a suffix
		case allKana(t.Form) || !strings.ContainsFunc(t.Form, text.IsAlphanumeric):
			own = hiragana(t.Form)
		}
		if own == "" {
			return "", false
		}
		reading += own
	}
	return reading, certain
}

// partOfToken reads the part of a token that is in a span, if the rest is kana.
func partOfToken(s string, t *text.Token, span text.Span) string {
	before, after := s[t.Start:max(t.Start, span.Start)], s[min(t.End, span.End):t.End]
	if inside := s[t.Start+len(before) : t.End-len(after)]; allKana(inside) {
		return hiragana(inside)
	}
	reading, begins := strings.CutPrefix(t.Reading, hiragana(before))
	reading, ends := strings.CutSuffix(reading, hiragana(after))
	if !begins || !ends {
		return ""
	}
	return reading
}

// maxNumberTokens bounds a number that is read as one. 九千九百九十九 has seven, and there are four such groups.
const maxNumberTokens = 32

func isCounter(tokens []text.Token, i int) bool {
	return 0 < i && i < len(tokens) && tokens[i-1].Number && tokens[i].Sentence == tokens[i-1].Sentence &&
		(strings.HasPrefix(tokens[i].Tag, "名詞-接尾") || isListedCounter(tokens[i].Form))
}

// counterReading reads token i as the number before it has it read.
func counterReading(tokens []text.Token, i int) string {
	first := i - 1
	for first > i-maxNumberTokens && text.ContinuesNumber(tokens, first) {
		first--
	}
	_, counter := readCounted(tokens, first, i-1)
	return counter
}

// readCounted reads the number in some tokens, and the counter after it if there is one.
func readCounted(tokens []text.Token, first, last int) (number, counter string) {
	if last-first >= maxNumberTokens {
		return "", ""
	}
	written := ""
	for i := first; i <= last; i++ {
		written += tokens[i].Form
	}
	if number = readNumber(written); !isCounter(tokens, last+1) {
		return number, ""
	}
	context := ""
	if last+3 < len(tokens) && tokens[last+2].Form == "の" && tokens[last+3].Number && tokens[last+1].Form == "分" {
		context = "fraction"
	} else if first > 0 && strings.HasSuffix(tokens[first-1].Form, "月") && !strings.ContainsAny(tokens[first-1].Form, "かカヶケヵ箇") {
		context = "date"
	}
	return count(number, tokens[last+1].Form, tokens[last+1].Reading, context)
}

// irregularStems are the ends of the lemmas whose kanji is read otherwise as they
// inflect, with their readings. The analyser knows each form.
var irregularStems = map[string]string{"来る": "くる", "為る": "する", "良い": "いい", "好い": "いい", "得る": "うる"}

// meantReading chooses between the analyser's reading of a surface and its sense's.
func meantReading(surface, analysed string, hint text.Hint) string {
	lemma, usual := hiragana(hint.Lemma), hiragana(hint.Reading)
	stem := strings.TrimRightFunc(lemma, isKana)
	ending, inflected := strings.CutPrefix(surface, stem)
	if stem == "" || !inflected || !allKana(ending) {
		return analysed // the lemma is spelled otherwise
	}
	stemReading, fits := strings.CutSuffix(usual, lemma[len(stem):])
	if !fits || stemReading == "" || !allKana(usual) {
		return analysed
	}
	if rest, ok := strings.CutPrefix(analysed, stemReading); ok && rest == ending {
		return analysed
	}
	meant := stemReading + ending
	if analysed == "" {
		return meant
	}
	for end, reading := range irregularStems {
		if strings.HasSuffix(lemma, end) && strings.HasSuffix(usual, reading) && surface != lemma {
			return analysed
		}
	}
	// A lone kanji's reading varies with its neighbours (何), which the analyser weighs. A compound's seldom does.
	if unvoiced(analysed) == meant || countKanji(stem) <= 1 && hint.Allows != nil && hint.Allows(strings.TrimSuffix(analysed, ending)+lemma[len(stem):]) {
		return analysed
	}
	return meant
}

// unvoiced undoes the voicing that a word's first sound takes in a compound: がいしゃ to かいしゃ.
func unvoiced(reading string) string {
	first := []rune(norm.NFD.String(reading[:min(len(reading), kanaSize)]))[0]
	return string(first) + reading[min(len(reading), kanaSize):]
}
