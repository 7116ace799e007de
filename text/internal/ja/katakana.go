package ja

import (
	"slices"
	"strings"

	"github.com/imichi-dev/imichi/text/internal/headfinal"
)

// proposeHiragana proposes hiragana for katakana that stands for it: the stem of a verb
// or adjective (ヤバかった), a word with its ending (ワカラナイ), or a whole sentence.
func proposeHiragana(s *headfinal.Sheet, proposals []headfinal.Respelling, sentence string) []headfinal.Respelling {
	// letterCost, for each letter, keeps a loanword or a name from being read as native words by chance.
	const letterCost = 700
	withHiragana := strings.ContainsFunc(sentence, isHiragana)
	for end := 0; ; {
		at := strings.IndexFunc(sentence[end:], isKatakana)
		if at < 0 {
			return proposals
		}
		at += end
		end = len(sentence) - len(strings.TrimLeftFunc(sentence[at:], isKatakana))
		run := sentence[at:end]
		cost := letterCost * len(run) / kanaSize
		if !withHiragana && isClause(s, run, at > 0) {
			return propose(proposals, 0, len(sentence), hiragana(sentence), cost)
		}
		if beginsPredicate(s, run, sentence[end:]) || hasEnding(run, clearEndings) && s.Lookup(run) == 0 {
			proposals = propose(proposals, at, end, hiragana(run), cost)
		}
	}
}

// beginsPredicate reports whether a short run, in hiragana and with some of the hiragana
// after it, is a verb or adjective. A particle there more likely follows a noun.
func beginsPredicate(s *headfinal.Sheet, run, after string) bool {
	const longestStem, longestEnding = 5 * kanaSize, 3 * kanaSize
	if len(run) > longestStem {
		return false
	}
	after = after[:min(len(after), longestEnding)]
	after = after[:len(after)-len(strings.TrimLeftFunc(after, isHiragana))]
	if after == "" || strings.ContainsAny(after[:kanaSize], "がのをにはもとでへやだ") {
		return false
	}
	stem := hiragana(run)
	inflects := func(m headfinal.Morpheme) bool { return m.Role == headfinal.Verb || m.Role == headfinal.Adjective }
	for n := len(after); n > 0; n -= kanaSize {
		if hasEntry(s, run+after[:n], inflects) {
			return false
		}
		if hasEntry(s, stem+after[:n], inflects) {
			return true
		}
	}
	return s.Lookup(run) == 0 && hasEntry(s, stem, inflects) // ワカリました
}

// These end sentences. Loanwords and names seldom end in the clear ones, and often in the others.
var (
	clearEndings = strings.Fields("マス マセン マシタ マショウ デス デシタ デショウ クダサイ ナサイ ナイ カッタ テイル ダヨ ダネ")
	otherEndings = strings.Fields("ダ タ ル イ ウ ク ス ム ツ ズ ヌ リ シ")
)

func hasEnding(run string, endings []string) bool {
	bare := strings.TrimRight(run, "カネヨ")
	return slices.ContainsFunc(endings, func(e string) bool { return strings.HasSuffix(run, e) || strings.HasSuffix(bare, e) })
}

// isClause reports whether a run of katakana seems to hold a particle or an ending.
// After other text, it may be no more than that.
func isClause(s *headfinal.Sheet, run string, afterText bool) bool {
	if afterText && (len(run) == kanaSize && strings.ContainsAny(run, "ハガヲニノヘデ") || slices.Contains(clearEndings, run)) {
		return true
	}
	withParticle := strings.ContainsAny(run[kanaSize:], "ハガニ") && hasEnding(run, otherEndings)
	return (withParticle || strings.Contains(run, "ヲ") || hasEnding(run, clearEndings)) && s.Lookup(run) == 0
}
